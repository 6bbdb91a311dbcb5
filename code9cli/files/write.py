"""Changes the records in a file, atomically. Gzip and the JSON form stay as they were."""

import errno
import gzip
import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from hashlib import sha256
from typing import IO

from code9cli.files.atomic import replacing
from code9cli.files.read import Source
from code9cli.game.errors import Code9Error, Fault
from code9cli.language import _
from code9cli.notation.grammar import unify_line_ends
from code9cli.notation.json_writer import json_text, write_json
from code9cli.notation.reader import Reading
from code9cli.notation.splitter import JSON_FENCE
from code9cli.notation.text_writer import write_text
from code9cli.record import limits
from code9cli.record.record import Record
from code9cli.record.tags import is_unicode

Change = Callable[[Iterator[Reading]], Iterable[tuple[Reading, Record | None]]]
"""Gives back every reading, in order, with the record to write in its place, or None to leave its text.

To add a record, give the last reading again.
"""

_NOT_HELD_WHOLE = ("too-large", "damaged-gzip", "bad-encoding", "not-c9n")


class Unrewritable(Code9Error):
    """Writing the file again could lose some of it, so it was left alone."""


def rewrite(
    path: str, change: Change, encoding: str | None = None, on_wait: Callable[[str], None] = lambda path: None
) -> bool:
    """Returns whether the file changed. If `change` raises, the file stays as it was."""
    with replacing(path, on_wait) as replacement, open(path, "rb") as old:
        before, after = sha256(), sha256()
        source = Source(old, path, encoding, on_bytes=before.update)
        reader, composer = source.reader(), Composer()
        with zipped_if(source.is_gzip, replacement.stream) as new:

            def write(text: str) -> None:
                content = text.encode()
                after.update(content)
                new.write(content)

            has_record = False
            for reading, record in change(reader):
                has_record = has_record or record is not None
                require_whole(reading)
                try:
                    write(composer.compose(reading, record))
                except Fault as fault:
                    raise Unrewritable(fault.code, fault.phrases[0]) from None
            write(composer.close(reader.splitter.tail))
        replacement.wanted = has_record and before.digest() != after.digest()
    return replacement.wanted


def create(path: str, record: Record) -> None:
    """Writes a new file of one record. Raises FileExistsError rather than lose what a file holds."""
    with replacing(path) as replacement:
        if os.path.exists(path) and os.path.getsize(path):
            raise FileExistsError(errno.EEXIST, _("the file already exists"))
        with zipped_if(path.endswith(".gz"), replacement.stream) as new:
            new.write(write_text(record).encode())


def zipped_if(is_gzip: bool, stream: IO[bytes]) -> AbstractContextManager[IO[bytes] | gzip.GzipFile]:
    return (
        gzip.GzipFile("", "wb", compresslevel=6, fileobj=stream, mtime=0) if is_gzip else nullcontext(stream)
    )


def require_whole(reading: Reading) -> None:
    if reading.encoding_is_guessed:
        advice = _("name it, as in --encoding windows-1252")
        raise Unrewritable("guessed-encoding", _("its encoding is only a guess"), advice)
    piece = reading.piece
    if (piece.fault and piece.fault.code in _NOT_HELD_WHOLE) or not is_unicode(piece.text):
        raise Unrewritable(
            piece.fault.code if piece.fault else "bad-encoding", _("some of it could not be read")
        )


class Composer:
    def __init__(self) -> None:
        self._line_is_open = False
        self._previous: Reading | None = None

    def compose(self, reading: Reading, record: Record | None) -> str:
        """What stands in the place of `reading`: the record or, for None, the text as it was."""
        piece = reading.piece
        if record is None:
            lead, text = piece.lead, piece.text
        elif piece.is_json:
            lead = _tidy(piece.lead)
            if reading is self._previous:
                lead = ",\n" if "[" in lead or "," in lead else "\n"
            text = json_text(json.loads(write_json(record)), indent=2 if "\n" in piece.text else None)
            text = limits.within_size(text.replace("\n", "\n" + " " * (len(lead) - len(lead.rstrip(" ")))))
        else:
            lead, text = (
                _tidy(piece.lead) if piece.lead.strip() and reading is not self._previous else "",
                write_text(record),
            )
        if record and not piece.is_json and self._line_is_open:
            lead += "\n"
        self._line_is_open, self._previous = not text.endswith(("\n", "\r")), reading
        return lead + text

    def close(self, tail: str) -> str:
        return _tidy(tail)


def _tidy(punctuation: str) -> str:
    return unify_line_ends(JSON_FENCE.sub("", punctuation)).replace("\ufeff", "")
