"""Replaces a file so that, whatever happens, it holds either all of the old bytes or all of the new."""

import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import file_digest, sha256
from itertools import count
from pathlib import Path
from typing import IO

from code9cli.language import _

_SECONDS_TO_WAIT_IN_SILENCE = 0.5
_PAUSES_BETWEEN_TRIES = (0.01, 0.05, 0.2, 0.5, 1)
_LONGEST_STEM = 200  # bytes; leaves room for a suffix within the usual limit of 255


class Replacement:
    """Write to `stream`, and set `wanted` to False to keep the old file after all."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.stream = stream
        self.wanted = True


class ChangedMeanwhile(OSError):
    """Another program changed the file while it was being replaced. `kept` is where the new bytes are."""

    def __init__(self, kept: Path) -> None:
        super().__init__(
            _("another program changed it meanwhile, so this result is in {path}", path=kept.name)
        )
        self.kept = kept


@contextmanager
def replacing(path: str, on_wait: Callable[[str], None] = lambda path: None) -> Iterator[Replacement]:
    """Holds the file against our other writers until the block ends, so read it inside the block.

    The file need not exist. It keeps its mode and owner, and a symlink to it stays a symlink. Editors know
    nothing of our lock: if one has changed the file, it is left alone and ChangedMeanwhile is raised.
    """
    with locked(path, on_wait) as target, replacing_locked(target) as replacement:
        yield replacement


@contextmanager
def locked(path: str, on_wait: Callable[[str], None]) -> Iterator[Path]:
    """Keeps our other writers out. Gives the real path, or raises OSError if that can't be replaced."""
    from filelock import FileLock, Timeout  # which imports asyncio, and so is slow

    target = _writable_target(path)
    lock_file = hidden_beside(target, "lock")
    lock = FileLock(lock_file)
    try:
        lock.acquire(timeout=_SECONDS_TO_WAIT_IN_SILENCE)
    except Timeout:
        on_wait(path)
        lock.acquire()
    try:
        yield target
    finally:
        with suppress(OSError):
            lock_file.unlink()
        lock.release()


@contextmanager
def replacing_locked(target: Path) -> Iterator[Replacement]:
    """`replacing`, for a caller that holds the lock."""
    before, draft = _fingerprint(target), hidden_beside(target, "new")
    draft.unlink(missing_ok=True)
    stream = draft.open("xb")
    try:
        copy_permissions(target, draft)
        replacement = Replacement(stream)
        yield replacement
        if replacement.wanted:
            stream.flush()
            os.fsync(stream.fileno())
            stream.close()
            copy_permissions(target, draft)  # again, since a chmod may have come in between
            if _fingerprint(target) != before:
                raise ChangedMeanwhile(set_aside(draft, target))
            if not _swap(draft, target):
                cause = _(
                    "another program has it open, or it is protected, so this result is in {path}",
                    path=set_aside(draft, target).name,
                )
                raise OSError(cause)
    finally:
        with suppress(OSError):  # on a full disk, closing would fail as the write did
            stream.close()
        draft.unlink(missing_ok=True)


def hidden_beside(target: Path, purpose: str) -> Path:
    """The name is fixed, so that the next write takes over whatever a killed one left behind."""
    return target.with_name(f".{_stem(target)}.code9-{purpose}")


def set_aside(file: Path, target: Path, suffix: str = "unsaved") -> Path:
    """Renames the file to the first free `TARGET.SUFFIX-N`, and returns that."""
    spares = (target.with_name(f"{_stem(target)}.{suffix}-{number}") for number in count(1))
    return file.rename(next(spare for spare in spares if not spare.exists()))


def _stem(target: Path) -> str:
    name = os.fsencode(target.name)
    return target.name if len(name) < _LONGEST_STEM else sha256(name).hexdigest()


def _swap(draft: Path, target: Path) -> bool:
    """Windows refuses while any program has the file open, which a virus scanner does for a moment."""
    for pause in (0, *_PAUSES_BETWEEN_TRIES):
        time.sleep(pause)
        with suppress(PermissionError):
            draft.replace(target)
            return True
    return False


def _fingerprint(target: Path) -> tuple[bytes, int] | None:
    """The content, since clocks are too coarse to tell, and then the size, in case it has grown since."""
    try:
        with target.open("rb") as stream:
            return file_digest(stream, "sha256").digest(), target.stat().st_size
    except FileNotFoundError:
        return None


def _writable_target(path: str) -> Path:
    target = Path(os.path.realpath(path))
    if not path:
        raise FileNotFoundError(_("the name is empty"))
    if target.is_dir() or os.path.basename(path) in ("", os.curdir, os.pardir):
        raise IsADirectoryError(_("that names a folder, not a file"))
    if not target.parent.is_dir():
        raise FileNotFoundError(_("there is no folder {path}", path=os.path.dirname(path) or target.parent))
    if target.exists() and not target.is_file():
        raise OSError(_("not a regular file"))
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(_("the file is read-only"))
    if not os.access(target.parent, os.W_OK):
        raise PermissionError(_("its folder is read-only"))
    return target


def copy_permissions(target: Path, draft: Path) -> None:
    with suppress(FileNotFoundError):
        old = target.stat()
        if hasattr(os, "chown"):
            for owner in (-1, old.st_uid):
                with suppress(PermissionError):
                    os.chown(draft, owner, old.st_gid)
        draft.chmod(stat.S_IMODE(old.st_mode))
