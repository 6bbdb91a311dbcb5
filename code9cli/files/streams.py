"""Tells a pipe, a device or an inherited descriptor from a regular file, which can be replaced."""

import os
import stat
from typing import IO

_MOST_LINKS = 40


def open_stream(path: str) -> IO[bytes] | None:
    """The pipe, device or descriptor at `path`, open for writing. None for a file, a folder or nothing."""
    if (descriptor := _descriptor_named(path)) is not None:
        # Opening the path afresh would lose the shell's offset, and with it the appending of `>> log`.
        return open(os.dup(descriptor), "wb")
    try:
        mode = os.stat(path).st_mode
    except (FileNotFoundError, NotADirectoryError):
        return None
    return None if stat.S_ISREG(mode) or stat.S_ISDIR(mode) else open(path, "wb")


def _descriptor_named(path: str) -> int | None:
    """N for /dev/fd/N and for links to it, such as /dev/stdout."""
    for _ in range(_MOST_LINKS):
        folder, name = os.path.split(path)
        if name.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(name) if os.path.exists(path) else None
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None
