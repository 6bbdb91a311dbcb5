"""Reading and writing beside pgn-extract and python-chess: whole processes, on one core.

python benchmarks/speed.py            # a million moves each, and memory up to 100,000 records
python benchmarks/speed.py --full     # memory up to a million records
"""

import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from pathlib import Path

from measuring import CODE9, measure

MOVES = 1_000_000
PYTHON_CHESS_GAMES = 2_500
ROUNDS = 5
READ_CHESS = """
import sys, chess.pgn
with open(sys.argv[1], encoding="utf-8") as games:
    while game := chess.pgn.read_game(games):
        assert not game.errors
"""


def generate(folder: Path) -> dict[str, int]:
    """Writes the inputs, and returns the moves in each and our number of games."""
    import corpus

    import code9cli

    games, moves = corpus.write_code9(folder / "games.c9n", MOVES)
    corpus.write_code9(folder / "one.c9n", 1)
    corpus.write_chess(folder / "one.pgn", 1)
    # The installed package without its compiled modules is the plain build.
    plain = folder / "plain/code9cli"
    shutil.copytree(Path(code9cli.__file__).parent, plain, ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    subprocess.run([sys.executable, "-m", "compileall", "-q", plain], check=True)
    return {
        "games": games,
        "games.c9n": moves,
        "games.pgn": corpus.write_chess(folder / "games.pgn", MOVES // corpus.CHESS_PLIES),
        "some.pgn": corpus.write_chess(folder / "some.pgn", PYTHON_CHESS_GAMES),
    }


def median_seconds(commands: dict[str, list[object]], rounds: int) -> dict[str, float]:
    """The commands take turns, so that a slow spell of the machine falls on all alike."""
    seconds: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            run = measure(command)
            assert run.status == 0, f"{name} failed"
            seconds[name].append(run.seconds)
    return {name: statistics.median(times) for name, times in seconds.items()}


def throughput(folder: Path, sizes: dict[str, int], pgn_extract: str) -> None:
    plain = ["env", f"PYTHONPATH={folder / 'plain'}", *CODE9]
    assert b"plain Python" in subprocess.check_output([*plain, "--version"])
    programs = {
        "validate": ([*CODE9, "validate"], "games.c9n"),
        "fmt": ([*CODE9, "fmt"], "games.c9n"),
        "validate, plain build": ([*plain, "validate"], "games.c9n"),
        "pgn-extract -r": ([pgn_extract, "-r", "-s", "--quiet"], "games.pgn"),
        "pgn-extract, rewriting": ([pgn_extract, "-s", "--quiet"], "games.pgn"),
        "python-chess": ([sys.executable, "-c", READ_CHESS], "some.pgn"),
    }
    seconds = median_seconds(
        {name: [*call, folder / file] for name, (call, file) in programs.items()}, ROUNDS
    )
    rates = {name: sizes[file] / seconds[name] for name, (_, file) in programs.items()}
    for name, rate in rates.items():
        print(f"{name:24}{rate:12,.0f} moves a second")
    for ours, peer, target in [
        ("validate", "pgn-extract -r", 1),
        ("validate", "python-chess", 30),
        ("fmt", "pgn-extract, rewriting", 1),
        ("validate, plain build", "python-chess", 5),
    ]:
        print(f"{ours} / {peer}: {rates[ours] / rates[peer]:.2f} (target {target})")


def start_up(folder: Path) -> None:
    peer = "python-chess, one game"
    commands: dict[str, list[object]] = {
        "new": [*CODE9, "new"],
        "validate, one game": [*CODE9, "validate", folder / "one.c9n"],
        peer: [sys.executable, "-c", READ_CHESS, folder / "one.pgn"],
    }
    seconds = median_seconds(commands, 4 * ROUNDS + 1)
    for name, taken in seconds.items():
        print(f"{name:24}{taken * 1000:6.0f} ms, {taken / seconds[peer]:.2f} of python-chess's")


def memory(folder: Path, games: int, counts: list[int]) -> None:
    many = folder / "many.c9n"
    for count in counts:
        with many.open("wb") as sink:
            for _ in range(-(-count // games)):
                with (folder / "games.c9n").open("rb") as source:
                    shutil.copyfileobj(source, sink)
        calls = (["validate"], ["fmt"], ["convert", "--to", "json"])
        peaks = [f"{call[0]} {measure([*CODE9, *call, many]).megabytes:.1f} MB" for call in calls]
        print(f"peak memory, {-(-count // games) * games:,} records: {', '.join(peaks)}")


def main() -> None:
    pgn_extract = shutil.which("pgn-extract", path=os.pathsep.join([os.environ["PATH"], "/usr/games"]))
    if pgn_extract is None:
        sys.exit("this needs pgn-extract, which is a Debian package")
    build = subprocess.check_output([*CODE9, "--version"], text=True).strip()
    print(f"{build}, Python {platform.python_version()}, python-chess {version('chess')}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with ProcessPoolExecutor(1) as elsewhere:
            sizes = elsewhere.submit(generate, folder).result()
        print(f"{sizes['games']:,} games of {sizes['games.c9n'] / sizes['games']:.0f} plies on average")
        throughput(folder, sizes, pgn_extract)
        start_up(folder)
        memory(folder, sizes["games"], [100_000, 1_000_000] if "--full" in sys.argv else [100_000])


if __name__ == "__main__":
    main()
