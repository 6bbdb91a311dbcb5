"""Compares the compilers, and one core with all of them.

python tools/benchmarks/builds.py compilers   # builds with GCC, Clang and Zig, and times each engine
python tools/benchmarks/builds.py cores       # reviews many games with the installed package
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from measuring import CODE9

ROOT = Path(__file__).resolve().parents[2]
COMPILERS = {"gcc": "gcc", "clang": "clang", "zig": "/no/compiler"}
# Prints the nodes a second, and then all that the engine found, which must be the same in every build.
SEARCH = """
import sys, time, code9cli as c9
from code9cli.build import IS_COMPILED
assert IS_COMPILED
games = [c9.deal(f"builds/{number}", players=int(sys.argv[1])) for number in range(4)]
c9.analyse(games[0], nodes=10)
began = time.process_time()
found = [c9.analyse(game, nodes=50_000) for game in games]
print(sum(each.nodes for each in found) / (time.process_time() - began), found)
"""


def timed(command: list[object], **options: object) -> tuple[bytes, str]:
    """The command's output, and how long it took."""
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    output = subprocess.check_output(list(map(str, command)), **options)
    seconds, after = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    busy = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return output, f"{seconds:.1f} s, and {busy:.1f} s of processor time"


def build(compiler: str, folder: Path) -> None:
    pip = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT]
    print(f"building with {compiler}:", timed(pip, env=os.environ | {"CC": COMPILERS[compiler]})[1])
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder)


def compilers(folder: Path, names: list[str]) -> None:
    for name in names:
        if not (folder / name).exists():
            build(name, folder / name)
    for players in (2, 3, 4):
        rates, answers = dict.fromkeys(names, 0.0), set()
        for name in names * 5:
            call = [sys.executable, "-P", "-c", SEARCH, str(players)]
            output = subprocess.check_output(call, env=os.environ | {"PYTHONPATH": str(folder / name)})
            rate, answer = output.split(maxsplit=1)
            rates[name] = max(rates[name], float(rate))
            answers.add(answer)
        assert len(answers) == 1, "the builds disagree"
        shares = (f"{name} {rate:,.0f} ({rate / rates[names[0]]:.2f})" for name, rate in rates.items())
        print(f"nodes a second for {players}:", ", ".join(shares))


def cores(games: int) -> None:
    match = [*CODE9, "match", "greedy", "computer:1", "--seed", "builds", "--games", str(games)]
    records = subprocess.check_output(match, stderr=subprocess.DEVNULL)
    outputs = set()
    for options in (["--jobs", 1], []):
        output, taken = timed([*CODE9, "annotate", *options], input=records)
        outputs.add(output)
        print(f"{games} reviews with {'one job' if options else 'the default'}: {taken}")
    assert len(outputs) == 1, "the reviews differ"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=["compilers", "cores"])
    parser.add_argument("--compilers", nargs="+", choices=COMPILERS, default=list(COMPILERS))
    parser.add_argument("--keep", type=Path, help="a folder for the builds; those that it has are used again")
    parser.add_argument("--games", type=int, default=24)
    options = parser.parse_args()
    if options.part == "cores":
        cores(options.games)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            compilers((options.keep or Path(scratch)).resolve(), options.compilers)


if __name__ == "__main__":
    main()
