"""Whether each command is linear in the number of games: its CPU time for ten times as many.

python tools/benchmarks/growth.py [--games 2000] [--only TEXT]

The time to start is taken off both runs, so a linear command shows about 10 and a quadratic one about 100.
"""

import argparse
import os
import re
import subprocess
import tempfile
from pathlib import Path

from measuring import CODE9, measure

CALLS = """
validate games.c9n
validate games.md
validate folder
fmt games.c9n
fmt games.c9n --diff
fmt games.md --check
filter games.c9n --winner greedy
filter games.c9n --unique
stats games.c9n
stats games.c9n --by seat
stats games.c9n --by deal
stats games.c9n --by match
stats folder
convert games.c9n --to json
convert games.c9n --to csv
convert games.c9n --to csv --by move
convert games.c9n --to html
convert games.c9n --to markdown
show games.c9n
replay games.c9n --format json
edit games.c9n --rename greedy=Ana
edit --merge --base games.c9n rounds.c9n copy.c9n
annotate reviewed.c9n --check
annotate reviewed.c9n --strip
annotate reviewed.c9n --skip-reviewed
review reviewed.c9n --format json
review reviewed.c9n --player greedy
move copy.c9n --game 1 --undo
pair games.c9n --names names.txt --seed 1
pair rounds.c9n --names names.txt --seed 1
"""
REVIEWED = 20
"""Reviewing is slow, so this many games are repeated."""


def generate(folder: Path, count: int) -> None:
    def code9(*arguments: object, text: str | None = None) -> list[str]:
        call = [*CODE9, *map(str, arguments)]
        output = subprocess.check_output(call, input=text, stderr=subprocess.DEVNULL, encoding="utf-8")
        return re.split(r"(?=\[C9N )", output)[1:]

    games = code9("match", "greedy", "random", "--games", count, "--seed", 1)
    reviewed = code9("annotate", "--nodes", 20, text="".join(games[:REVIEWED]))
    plain = [re.sub(r"\[Round .*\n", "", game) for game in games]
    files = {
        "games.c9n": games,
        "copy.c9n": games,
        "names.txt": "greedy\nrandom\nAna\nBudi\n",
        "games.md": (f"A game:\n\n```c9n\n{game.rstrip()}\n```\n\n" for game in games),
        "reviewed.c9n": (reviewed[number % len(reviewed)] for number in range(count)),
        "rounds.c9n": (
            game.replace("\n", f'\n[Round "{at}"]\n[Table "1"]\n', 1) for at, game in enumerate(plain, 1)
        ),
    } | {f"folder/{number}.c9n": [game] for number, game in enumerate(games)}
    (folder / "folder").mkdir(parents=True)
    for name, parts in files.items():
        (folder / name).write_text("".join(parts), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--only", default="", help="run the calls that match this regular expression")
    options = parser.parse_args()
    counts = (2, options.games, options.games * 10)
    with tempfile.TemporaryDirectory() as scratch:
        for count in counts:
            generate(Path(scratch, str(count)), count)
        for call in filter(re.compile(options.only).search, CALLS.strip().splitlines()):
            runs = []
            for count in counts:
                os.chdir(Path(scratch, str(count)))
                runs.append(measure([*CODE9, *call.split()]))
            start, few, many = (run.cpu_seconds for run in runs)
            growth = (many - start) / max(few - start, 0.01)
            failure = f"  status {runs[-1].status}" if runs[-1].status else ""
            print(f"{call:40} {few:6.2f} s {many:6.2f} s  x{growth:4.1f}{failure}", flush=True)
        os.chdir(Path(scratch).parent)


if __name__ == "__main__":
    main()
