"""Replaces a file so that, whatever happens, it holds either all of the old bytes or all of the new."""

import errno
import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import file_digest, sha256
from itertools import count
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout

_SECONDS_TO_WAIT_IN_SILENCE = 0.5
_PAUSES_BETWEEN_TRIES = (0.01, 0.05, 0.2, 0.5, 1)


class Replacement:
    """Write to `stream`, and set `wanted` to False to keep the old file after all."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.stream = stream
        self.wanted = True


class ChangedMeanwhile(OSError):
    """Another program changed the file while it was being replaced. `kept` is where the new bytes are."""

    def __init__(self, kept: Path) -> None:
        super().__init__(
            errno.EBUSY, f"another program changed it meanwhile, so this result is in {kept.name}"
        )
        self.kept = kept


@contextmanager
def replacing(path: str, on_wait: Callable[[str], None] = lambda _: None) -> Iterator[Replacement]:
    """Holds the file against our other writers until the block ends, so read it inside the block.

    The file need not exist. It keeps its mode and owner, and a symlink to it stays a symlink. Editors know
    nothing of our lock: if one has changed the file, it is left alone and ChangedMeanwhile is raised.
    """
    target = Path(os.path.realpath(path))
    _require_writable(target)
    # The names are fixed, so that the next write takes over whatever a killed one left behind.
    stem = (
        target.name if len(os.fsencode(target.name)) < 200 else sha256(os.fsencode(target.name)).hexdigest()
    )
    draft = target.with_name(f".{stem}.code9-new")
    with _locked(target.with_name(f".{stem}.code9-lock"), lambda: on_wait(path)):
        before = _fingerprint(target)
        try:
            draft.unlink(missing_ok=True)
            with draft.open("xb") as stream:
                _copy_permissions(target, draft)
                replacement = Replacement(stream)
                yield replacement
                stream.flush()
                if replacement.wanted:
                    os.fsync(stream.fileno())
            if replacement.wanted and _fingerprint(target) != before:
                raise ChangedMeanwhile(_set_aside(draft, stem))
            if replacement.wanted and not _swap(draft, target):
                kept = _set_aside(draft, stem).name
                cause = f"another program has it open, or it is protected, so this result is in {kept}"
                raise OSError(errno.EBUSY, cause)
        finally:
            draft.unlink(missing_ok=True)


def _swap(draft: Path, target: Path) -> bool:
    """Windows refuses while any program has the file open, which a virus scanner does for a moment."""
    for pause in (0, *_PAUSES_BETWEEN_TRIES):
        time.sleep(pause)
        with suppress(PermissionError):
            draft.replace(target)
            return True
    return False


def _set_aside(draft: Path, stem: str) -> Path:
    spares = (draft.with_name(f"{stem}.unsaved-{number}") for number in count(1))
    return draft.rename(next(spare for spare in spares if not spare.exists()))


def _fingerprint(target: Path) -> tuple[bytes, int] | None:
    """The content, since clocks are too coarse to tell, and then the size, in case it has grown since."""
    try:
        with target.open("rb") as stream:
            return file_digest(stream, "sha256").digest(), target.stat().st_size
    except FileNotFoundError:
        return None


def _require_writable(target: Path) -> None:
    if not target.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
    if target.exists() and not target.is_file():
        raise OSError(errno.EINVAL, "not a regular file")
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    if not os.access(target.parent, os.W_OK):
        raise PermissionError(errno.EACCES, "its folder is read-only")


def _copy_permissions(target: Path, draft: Path) -> None:
    with suppress(FileNotFoundError):
        old = target.stat()
        if hasattr(os, "chown"):
            for owner in (-1, old.st_uid):
                with suppress(PermissionError):
                    os.chown(draft, owner, old.st_gid)
        draft.chmod(stat.S_IMODE(old.st_mode))


@contextmanager
def _locked(lock_file: Path, on_wait: Callable[[], None]) -> Iterator[None]:
    lock = FileLock(lock_file)
    try:
        lock.acquire(timeout=_SECONDS_TO_WAIT_IN_SILENCE)
    except Timeout:
        on_wait()
        lock.acquire()
    try:
        yield
    finally:
        with suppress(OSError):
            lock_file.unlink()
        lock.release()
