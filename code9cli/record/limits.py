"""The stated limits of a record. They are far above real use, and bound the time and memory of reading."""

from collections.abc import Iterable
from typing import Final

from code9cli.game.errors import Fault
from code9cli.game.wording import Phrase

MAX_PLIES: Final = 100_000
DEEPEST_VARIATION: Final = 100
MAX_BYTES: Final = 16 * 1024 * 1024


def too_many_plies() -> Fault:
    message = Phrase("the record passes the limit of 100,000 plies, variations included")
    return Fault("too-many-plies", message)


def too_deep() -> Fault:
    message = Phrase("variations are nested past the limit of {number} deep", number=DEEPEST_VARIATION)
    return Fault("too-deep", message)


def too_large() -> Fault:
    message = Phrase("the record passes the size limit of {number} MiB", number=MAX_BYTES >> 20)
    return Fault("too-large", message)


def document_too_large() -> Fault:
    message = Phrase("the document passes the size limit of {number} MiB", number=MAX_BYTES >> 20)
    return Fault("too-large", message)


def whole_text(chunks: Iterable[str]) -> str:
    """Raises a Fault past the size limit."""
    parts, size = [], 0
    for chunk in chunks:
        parts.append(chunk)
        if (size := size + len(chunk)) > MAX_BYTES:
            raise document_too_large()
    return "".join(parts)


def within_size(text: str) -> str:
    """Returns a written record, or raises a Fault if a reader would refuse it for its size."""
    if len(text) > MAX_BYTES // 4 and len(text.strip().encode(errors="replace")) > MAX_BYTES:
        raise Fault("too-large", Phrase("written out, {message}", message=too_large().phrases[0]))
    return text
