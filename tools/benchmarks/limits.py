"""How reading grows with hard input, and how fast it refuses input past the limits.

python tools/benchmarks/limits.py
"""

import gzip
import re
import tempfile
from collections.abc import Callable, Iterable
from itertools import repeat
from pathlib import Path

from measuring import CODE9, measure

CAP = 512
START = "DC:9D........../............/............/............/............/..........9C"
HEAD = f'[C9N "1"]\n[Position "{START}"]\n'
JSON_HEAD = f'{{"c9n": 1, "result": "*", "start": "{START}", '
GOOD = f"\n{HEAD}*\n"
SHUFFLE = "9D-b6 9C-e1 9D-a6 9C-f1\n"
MEGABYTE = 1 << 20

GROWING: dict[str, tuple[int, Callable[[int], str]]] = {
    "plies": (10_000, lambda size: HEAD + SHUFFLE * (size // 4) + "*"),
    "characters in a comment": (1_500_000, lambda size: HEAD + "{" + "word " * (size // 5) + "} *"),
    "comments on a move": (50_000, lambda size: HEAD + "9D-b6 " + "{a} " * size + "*"),
    "tags": (50_000, lambda size: HEAD + "".join(f'[T{number} "x"]\n' for number in range(size)) + "*"),
    "variations of a move": (9_000, lambda size: HEAD + "9D-b6 " + "(9D-a5) " * size + "*"),
    "variations 100 deep": (90, lambda size: HEAD + "9D-b6 " + ("(9D-b6 " * 100 + ")" * 100) * size + "*"),
    "bad records": (2_000, lambda size: (HEAD + "9D-c6 *\n") * size),
    "plies in JSON": (10_000, lambda size: JSON_HEAD + '"moves": ' + _json_moves(size) + "}"),
    "broken JSON lines": (2_000, lambda size: (JSON_HEAD + '"moves": [}\n') * size),
}
REFUSED: dict[str, Callable[[], Iterable[str]]] = {
    "100,001 plies": lambda: [HEAD, SHUFFLE * 25_000, "9D-b6 *"],
    "2 million plies": lambda: [HEAD, *repeat(SHUFFLE * 500, 1000), "*"],
    "variations a million deep": lambda: [HEAD, "9D-b6 ", *repeat("(9D-b6 " * 1000, 1000)],
    "a 100 MB line": lambda: [HEAD, "{", *repeat("a" * MEGABYTE, 100), "} *"],
    "100 MB of brackets": lambda: [HEAD, *repeat("[" * MEGABYTE, 100)],
    "100 MB of tags": lambda: [HEAD, *repeat('[Event "a long day"]\n' * 50_000, 100), "*"],
    "a 100 MB JSON line": lambda: [JSON_HEAD, '"comment": "', *repeat("a" * MEGABYTE, 100), '"}'],
    "15 MB of JSON lists": lambda: [JSON_HEAD, '"moves": [', *repeat("[]," * 50_000, 100), "[]]}"],
    "JSON a million deep": lambda: [JSON_HEAD, '"moves": ', "[" * 900_000],
    "gzip of 200 MB of moves": lambda: [HEAD, *repeat(SHUFFLE * 43_000, 200)],
    "gzip of 200 MB of blank lines": lambda: repeat("\n" * MEGABYTE, 200),
}


def _json_moves(plies: int) -> str:
    return str(SHUFFLE.split() * (plies // 4)).replace("'", '"')


def growth(folder: Path) -> None:
    file = folder / "input"
    file.write_text(GOOD)
    idle = min(measure([*CODE9, "fmt", file]) for _ in range(3))
    print(f"fmt, beyond the {idle.cpu_seconds:.2f} s and {idle.megabytes:.0f} MB of one short record")
    for name, (size, text) in GROWING.items():
        cells = []
        for count in (size, size * 10):
            file.write_text(text(count))
            run = min(measure([*CODE9, "fmt", file], CAP) for _ in range(2))
            assert run.status == name.startswith(("bad", "broken")), name
            extra = run.cpu_seconds - idle.cpu_seconds, run.megabytes - idle.megabytes
            cells.append(f"{count:>12,}: {extra[0]:5.2f} s {extra[1]:4.0f} MB")
        print(f"  {name:24}", *cells)


def refusals(folder: Path) -> None:
    print(f"validate under a {CAP} MB cap, with a good record after the bad one")
    file, report = folder / "input", folder / "report"
    for name, parts in REFUSED.items():
        with gzip.open(file, "wt", compresslevel=1) if "gzip" in name else file.open("w") as stream:
            stream.writelines([*parts(), GOOD])
        run = measure([*CODE9, "validate", file], CAP, str(report))
        said = report.read_text()
        codes = " ".join(re.findall(r"error\[(.*?)\]", said))
        print(
            f"  {name:30} {run.cpu_seconds:5.2f} s {run.megabytes:4.0f} MB  {codes}; {said.splitlines()[-1]}"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        growth(Path(scratch))
        refusals(Path(scratch))
