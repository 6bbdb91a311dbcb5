"""The files that a path stands for."""

import glob
import os
from collections.abc import Callable

_SUFFIXES = (".c9n", ".c9n.gz")


def record_files(path: str, on_error: Callable[[OSError], None]) -> list[str]:
    """The path itself or, for a folder, every `*.c9n` and `*.c9n.gz` below it, sorted."""
    if os.name == "nt" and "*" in path:
        # Windows shells leave patterns to the program.
        return sorted(glob.glob(path)) or [path]
    if not os.path.isdir(path):
        return [path]
    found = [
        os.path.join(folder, name)
        for folder, _, names in os.walk(path, onerror=on_error)
        for name in names
        if name.lower().endswith(_SUFFIXES)
    ]
    return sorted(found, key=lambda file: file.split(os.sep))
