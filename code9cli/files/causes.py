"""Says in the player's language why a file could not be read or written."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager

from code9cli.game.wording import Phrase
from code9cli.language import _, worded

_CAUSES = {
    errno.ENOENT: Phrase("no such file or directory"),
    errno.EACCES: Phrase("permission denied"),
    errno.EPERM: Phrase("operation not permitted"),
    errno.EISDIR: Phrase("is a directory"),
    errno.ENOTDIR: Phrase("not a directory"),
    errno.ENOSPC: Phrase("no space left on device"),
    errno.EDQUOT: Phrase("disk quota exceeded"),
    errno.EFBIG: Phrase("file too large"),
    errno.EROFS: Phrase("read-only file system"),
    errno.ENAMETOOLONG: Phrase("file name too long"),
    errno.ELOOP: Phrase("too many levels of symbolic links"),
    errno.ENOEXEC: Phrase("not a program that this system can run"),  # Windows' own words hold a "%1"
    errno.EIO: Phrase("input/output error"),
}


def cause_of(error: OSError) -> str:
    """The error as the end of a sentence, without the path. A rare one keeps the system's words."""
    text = worded(_CAUSES.get(error.errno or 0) or error.strerror or error)
    return text[:1].lower() + text[1:]


class WriteError(OSError):
    """Its text is a whole message, with the path and the cause."""


@contextmanager
def write_errors(path: str) -> Iterator[None]:
    try:
        yield
    except WriteError:
        raise
    except OSError as error:
        raise WriteError(_("cannot write {path}: {cause}", path=path, cause=cause_of(error))) from None


def is_broken_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL)
