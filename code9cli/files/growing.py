"""The games or the transcript of a long run: appended as each game ends, so that a kill loses none."""

import gzip
import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from code9cli.files.atomic import copy_permissions, locked, replacing_locked, set_aside
from code9cli.files.causes import write_errors


class Notices(NamedTuple):
    """How the file tells the user of something that is no error."""

    waiting: Callable[[str], None]
    """Takes the path of a file that another command has locked."""
    note: Callable[[str], None]
    warn: Callable[[str], None]


class GrowingFile:
    """A regular file, locked against our other writers until `close`.

    Unless it is `resumed`, the first write replaces it, and the old file is kept beside it until `finish`.
    """

    def __init__(self, path: str, resumed: bool, notices: Notices) -> None:
        self.path = path
        self.notices = notices
        self._is_begun = resumed
        self._old: Path | None = None
        with write_errors(path), ExitStack() as stack:
            self._target = stack.enter_context(locked(path, notices.waiting))
            self.size = self._size_on_disk()
            self._lock = stack.pop_all()

    def packed(self, data: bytes) -> bytes:
        """In a `.gz` file each write is a gzip member of its own, so the file is whole after every one."""
        return gzip.compress(data, 6, mtime=0) if self.path.endswith(".gz") else data

    def write(self, data: bytes) -> None:
        """Appends all of the data, or else none of it and raises WriteError."""
        with write_errors(self.path):
            if self._is_begun or not self._size_on_disk():
                self._append(self.packed(data))
            else:
                self._begin_anew(self.packed(data))
        self._is_begun = True

    def rewrite(self, writes: Iterable[bytes]) -> None:
        with write_errors(self.path):
            with replacing_locked(self._target) as replacement:
                replacement.stream.writelines(map(self.packed, writes))
            self.size = self._size_on_disk()

    def finish(self) -> None:
        with write_errors(self.path), suppress(FileNotFoundError):
            with self._target.open("r+b") as stream:
                os.fsync(stream.fileno())
            if self._old:
                self._old.unlink()

    def isatty(self) -> bool:
        return False

    def close(self) -> None:
        self._lock.close()

    def _begin_anew(self, data: bytes) -> None:
        old, self.size = set_aside(self._target, self._target, "old"), 0
        try:
            self._target.touch(0o600)
            copy_permissions(old, self._target)
            self._append(data)
        except OSError:
            old.replace(self._target)
            raise
        self._old = old
        self.notices.note(
            f"replacing {self.path}; until this run finishes, the old file is kept as {old.name}"
        )

    def _append(self, data: bytes) -> None:
        # Opened each time, since an editor that saves the file puts a new one in its place.
        with self._target.open("ab", buffering=0) as stream:
            start, rest = stream.tell(), memoryview(data)
            if self._is_begun and start != self.size:
                self.notices.warn(f"another program has changed {self.path} during this run")
            try:
                while rest:
                    rest = rest[stream.write(rest) :]
            except OSError:
                with suppress(OSError):
                    stream.truncate(start)
                raise
        self.size = start + len(data)

    def _size_on_disk(self) -> int:
        try:
            return self._target.stat().st_size
        except FileNotFoundError:
            return 0
