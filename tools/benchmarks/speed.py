"""Reading and writing beside pgn-extract and python-chess: whole processes, on one core."""

import argparse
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

from measuring import CODE9, least_seconds, measure

READ_CHESS = """
import sys, chess.pgn
with open(sys.argv[1], encoding="utf-8") as games:
    while game := chess.pgn.read_game(games):
        assert not game.errors
"""
READ_OURS = "import sys, code9cli; assert sum(len(game.moves) for game in code9cli.read(sys.argv[1]))"
# Each prints the moves that it made and took back in a second, in a walk of the tree.
PUSH_AND_POP = """
import time
{}
def walk(depth):
    made = 0
    for move in legal():
        board.push(move)
        made += 1 + (walk(depth - 1) if depth > 1 else 0)
        board.pop()
    return made
began = time.process_time()
print(walk(depth) / (time.process_time() - began))
"""
OUR_BOARD = "import code9cli as c9; board = c9.Board(c9.deal('1').start); legal, depth = board.legal_moves, 6"
CHESS_BOARD = "import chess; board = chess.Board(); legal, depth = lambda: list(board.legal_moves), 4"

PEERS = {
    "validate": ("pgn-extract -r", "python-chess"),
    "fmt": ("pgn-extract, rewriting",),
    "filter": ("pgn-extract, rewriting",),
    "filter --has": ("filter",),
    "convert --to json": ("pgn-extract, rewriting",),
    "validate JSON": ("pgn-extract, rewriting",),
    "JSON --to c9n": ("pgn-extract, rewriting",),
    "convert --to csv": ("pgn-extract, rewriting",),
    "stats": ("validate",),
    "code9cli.read": ("validate",),
    "validate, plain build": ("python-chess",),
}


def generate(folder: Path, games: int) -> dict[str, int]:
    """Writes the inputs, and returns the moves in each. The slower programs get a tenth of the games."""
    import corpus

    import code9cli

    sizes = {"games": games, "some": games // 10, "one": 1}
    moves = {f"{name}.c9n": corpus.write_code9(folder / f"{name}.c9n", size) for name, size in sizes.items()}
    for name in sizes:
        chess_games = -(-moves[f"{name}.c9n"] // corpus.CHESS_PLIES)
        moves[f"{name}.pgn"] = corpus.write_chess(folder / f"{name}.pgn", chess_games)
    corpus.write_reviewed(folder / "reviewed.c9n", games // 5)
    to_json = ["convert", folder / "games.c9n", "--to", "json", "-o", folder / "games.json"]
    subprocess.run([*CODE9, *to_json], check=True)
    # The installed package without its compiled modules is the plain build.
    plain = folder / "plain/code9cli"
    shutil.copytree(Path(code9cli.__file__).parent, plain, ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    subprocess.run([sys.executable, "-m", "compileall", "-q", plain], check=True)
    return moves | {"games.json": moves["games.c9n"]}


def throughput(folder: Path, moves: dict[str, int], pgn_extract: str) -> None:
    plain = ["env", f"PYTHONPATH={folder / 'plain'}", *CODE9]
    assert b"plain Python" in subprocess.check_output([*plain, "--version"])
    programs = {
        "pgn-extract -r": ([pgn_extract, "-r", "-s", "--quiet"], "games.pgn"),
        "validate": ([*CODE9, "validate"], "games.c9n"),
        "reviewed": ([*CODE9, "validate"], "reviewed.c9n"),
        "stats": ([*CODE9, "stats"], "games.c9n"),
        "code9cli.read": ([sys.executable, "-P", "-c", READ_OURS], "games.c9n"),
        "pgn-extract, rewriting": ([pgn_extract, "-s", "--quiet"], "games.pgn"),
        "fmt": ([*CODE9, "fmt"], "games.c9n"),
        "filter": ([*CODE9, "filter", "--players", 2], "games.c9n"),
        "filter --has": ([*CODE9, "filter", "--has", "9?@a1 8H@??"], "games.c9n"),
        "convert --to json": ([*CODE9, "convert", "--to", "json"], "games.c9n"),
        "validate JSON": ([*CODE9, "validate"], "games.json"),
        "JSON --to c9n": ([*CODE9, "convert", "--to", "c9n"], "games.json"),
        "convert --to csv": ([*CODE9, "convert", "--to", "csv"], "games.c9n"),
        "convert --to html": ([*CODE9, "convert", "--to", "html"], "some.c9n"),
        "validate, plain build": ([*plain, "validate"], "some.c9n"),
        "python-chess": ([sys.executable, "-c", READ_CHESS], "some.pgn"),
    }
    seconds = least_seconds({name: [*call, folder / file] for name, (call, file) in programs.items()}, 7)
    rates = {name: moves[file] / seconds[name] for name, (_, file) in programs.items() if file in moves}
    for name, rate in rates.items():
        ratios = [f"{rate / rates[peer]:.2f} of {peer}" for peer in PEERS.get(name, ()) if peer in rates]
        print(f"{name:26}{rate:12,.0f} moves a second  {'; '.join(ratios)}")
    noted, bare = (
        (folder / programs[name][1]).stat().st_size / seconds[name] for name in ("reviewed", "validate")
    )
    print(f"validate, reviewed games: {noted / 1e6:.0f} MB a second, {noted / bare:.2f} of that on bare ones")


def push_and_pop() -> None:
    calls = [[sys.executable, "-P", "-c", PUSH_AND_POP.format(board)] for board in (OUR_BOARD, CHESS_BOARD)]
    rounds = [[float(subprocess.check_output(call)) for call in calls] for _ in range(5)]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    print(f"push and pop: {ours:,.0f} a second, {ours / theirs:.1f} of python-chess's {theirs:,.0f}")


def start_up(folder: Path) -> None:
    commands: dict[str, list[object]] = {
        "importing Typer": [sys.executable, "-c", "import typer"],
        "python-chess, one game": [sys.executable, "-c", READ_CHESS, folder / "one.pgn"],
        "new": [*CODE9, "new"],
    }
    for name in ("validate", "fmt", "show", "stats"):
        commands[f"{name}, one game"] = [*CODE9, name, folder / "one.c9n"]
    seconds = least_seconds(commands, 21)
    typer, chess = seconds["importing Typer"], seconds["python-chess, one game"]
    for name, taken in seconds.items():
        ratios = f"{taken / typer:.2f} of importing Typer, {taken / chess:.2f} of python-chess's"
        print(f"{name:26}{taken * 1000:6.0f} ms, {ratios}")


def memory(folder: Path) -> None:
    calls = ["validate", "fmt", "filter", "stats", *(f"convert --to {form}" for form in ("json", "html"))]
    for call in calls:
        few, many = (measure([*CODE9, *call.split(), folder / f"{name}.c9n"]) for name in ("some", "games"))
        print(f"{call:26}{many.megabytes:4.0f} MB at most, and {few.megabytes:.0f} for a tenth of the games")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    options = parser.parse_args()
    pgn_extract = shutil.which("pgn-extract", path=os.pathsep.join([os.environ["PATH"], "/usr/games"]))
    if pgn_extract is None:
        sys.exit("this needs pgn-extract, which is a Debian package")
    build = subprocess.check_output([*CODE9, "--version"], text=True).strip()
    print(f"{build}, Python {platform.python_version()}, python-chess {version('chess')}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with ProcessPoolExecutor(1) as elsewhere:
            moves = elsewhere.submit(generate, folder, options.games).result()
        print(f"{options.games:,} games, {moves['games.c9n']:,} moves")
        throughput(folder, moves, pgn_extract)
        push_and_pop()
        start_up(folder)
        memory(folder)


if __name__ == "__main__":
    main()
