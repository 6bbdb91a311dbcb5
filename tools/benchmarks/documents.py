"""The time and memory of `validate` on hard Markdown documents, each just below the size limit.

python tools/benchmarks/documents.py [MEGABYTES]
"""

import sys
import tempfile
from pathlib import Path

from measuring import CODE9, measure

GAME = '[Seed "42"] [Order "DC"] 9Dx3C 9CxAS *\n'
FENCE = f"```c9n\n{GAME}```\n"
# A start, a part that is repeated, and an end. One emoji makes Python keep four bytes for every character.
DOCUMENTS = {
    "a list": ("", "- a\n", FENCE),
    "a list, with an emoji and CRLF": ("😀\r\n", "- a\r\n", FENCE),
    "quotations in one line": ("", "> ", "\n\n" + FENCE),
    "prose and no fence": ("😀\n", "Some *words*.\n", ""),
    "other fences, never closed": ("", "```a\n", FENCE),
    "empty fences": ("😀\n", "```c9n\n```\n", FENCE),
    "a fence for each game": ("😀\n", FENCE, ""),
    "one fence of games, in a quotation": ("😀\r\n> ```c9n\n", "> " + GAME, "> ```\n"),
    "one fence of blank lines, in a list": ("😀\n- ```c9n\n", "\n", f"  {GAME}  ```\n"),
    "one comment, in a list": (
        '- ```c9n\r\n  [Seed "42"] [Order "DC"] {😀',
        "  word\n",
        "  } *\n  ```\n",
    ),
}


def main(megabytes: float) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "notes.md")
        for name, (start, part, end) in DOCUMENTS.items():
            with path.open("w", encoding="utf-8", newline="") as file:
                file.write(start)
                file.writelines(part * 100 for _ in range(int(megabytes * 2**20) // len(part) // 100 - 1))
                file.write(end)
            run = measure([*CODE9, "validate", path])
            print(
                f"{name:40} {run.cpu_seconds:6.2f} s {run.megabytes:4.0f} MB, status {run.status}", flush=True
            )


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 15.99)
