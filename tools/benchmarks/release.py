"""This build beside another release, command by command: whole processes, on one core."""

import argparse
import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from measuring import CODE9, least_seconds, measure

CALLS = """
new
validate one.c9n
fmt one.c9n
show one.c9n
stats one.c9n
validate games.c9n
fmt games.c9n
filter games.c9n --players 2
stats games.c9n
convert games.c9n --to json
convert games.c9n --to csv
convert games.c9n --to html
convert games.json --to c9n
review one.c9n
match greedy random --games 200 --seed 1
"""
MERGE = "edit --merge --base games.c9n ours.c9n theirs.c9n"


def generate(folder: Path, games: int) -> None:
    import corpus

    import code9cli as c9

    corpus.write_code9(folder / "one.c9n", 1)
    corpus.write_code9(folder / "games.c9n", games)
    subprocess.run(
        [*CODE9, "convert", "games.c9n", "--to", "json", "-o", "games.json"], cwd=folder, check=True
    )
    for side, tag in (("ours", "Site"), ("theirs", "Annotator")):
        tagged = (record.with_tags(**{tag: side}) for record in c9.read(folder / "games.c9n"))
        (folder / f"{side}.c9n").write_text("".join(map(c9.dumps, tagged)), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", metavar="PYTHON", help="a Python that has the other release")
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--only", default="", help="run the calls that hold this text")
    options = parser.parse_args()
    builds = {"this": CODE9, "other": [options.other, *CODE9[1:]]}
    versions = [
        subprocess.check_output([*build, "--version"], text=True).strip() for build in builds.values()
    ]
    print("{} beside {}".format(*versions))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with ProcessPoolExecutor(1) as elsewhere:
            elsewhere.submit(generate, folder, options.games).result()
        for call in [*CALLS.strip().splitlines(), MERGE]:
            if options.only not in call:
                continue
            words = [folder / word if "." in word else word for word in call.split()]
            commands = {name: [*build, *words] for name, build in builds.items()}
            first = {name: measure(each, output=str(folder / name)) for name, each in commands.items()}
            rounds = 1 if call == MERGE else 21 if first["this"].seconds < 0.3 else 7
            seconds = least_seconds(commands, rounds)
            figures = [
                f"{seconds[name]:6.3f} s {run.megabytes:4.0f} MB {(folder / name).stat().st_size:10,} bytes"
                for name, run in first.items()
            ]
            print(
                f"{call:50}{seconds['other'] / seconds['this']:.2f} as fast  {' | '.join(figures)}",
                flush=True,
            )


if __name__ == "__main__":
    main()
