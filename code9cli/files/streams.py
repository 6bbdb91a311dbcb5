"""Tells a pipe, a device or an inherited descriptor from a regular file, which can be replaced."""

import os
import stat
from contextlib import suppress
from typing import IO, Protocol

_MAX_LINKS = 40


class _Open(Protocol):
    def fileno(self) -> int: ...


def is_stream(path: str) -> bool:
    """Whether the path is to be written to as it is. `-` is standard output."""
    is_special = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    return is_special or _descriptor_named(path) is not None


def open_stream(path: str) -> IO[bytes]:
    # Opening /dev/stdout afresh would lose the shell's offset, and with it the appending of `>> log`.
    descriptor = _descriptor_named(path)
    return open(path if descriptor is None else os.dup(descriptor), "wb")


def file_id(file: str | _Open | None) -> tuple[int, int] | None:
    """The device and inode of a regular file, which all its names share. None for anything else."""
    with suppress(OSError, ValueError):
        status = os.stat(file if isinstance(file, str) else file.fileno() if file else "")
        if stat.S_ISREG(status.st_mode) and status.st_ino:
            return status.st_dev, status.st_ino
    return None


def stamp_of(path: str) -> object:
    """Changes whenever the file does. None if it is not there."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _descriptor_named(path: str) -> int | None:
    """N for /dev/fd/N and for links to it, such as /dev/stdout."""
    if path == "-":
        return 1
    for _ in range(_MAX_LINKS):
        folder, name = os.path.split(path)
        if name.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(name)
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None
