"""The files that a path stands for."""

import glob
import os
import stat
from collections.abc import Callable
from contextlib import suppress
from typing import IO

_SUFFIXES = (".c9n", ".c9n.gz")


def record_files(path: str, on_error: Callable[[OSError], None]) -> list[str]:
    """The path itself or, for a folder, every `*.c9n` and `*.c9n.gz` below it, sorted."""
    if os.name == "nt" and "*" in path:
        # Windows shells leave patterns to the program.
        return sorted(filter(_holds_records, glob.glob(path))) or [path]
    if not os.path.isdir(path):
        return [path]
    found = [
        os.path.join(folder, name)
        for folder, _, names in os.walk(path, onerror=on_error)
        for name in names
        if name.lower().endswith(_SUFFIXES) and _holds_records(os.path.join(folder, name))
    ]
    return sorted(found, key=lambda file: file.split(os.sep))


def _holds_records(path: str) -> bool:
    """Not what macOS or Emacs leaves beside a file, nor a FIFO. A broken link counts, to be reported."""
    is_special = os.path.exists(path) and not os.path.isfile(path)
    return not os.path.basename(path).startswith(("._", ".#")) and not is_special


def size_of(stream: IO[bytes]) -> int | None:
    """How much of a file to read, so that one to which our own output is being added comes to an end."""
    with suppress(OSError):
        status = os.fstat(stream.fileno())
        if stat.S_ISREG(status.st_mode) and status.st_size:
            return status.st_size
    return None
