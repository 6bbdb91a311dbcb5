"""Changes the records in a file, atomically. Gzip, the JSON form and Markdown stay as they were."""

import errno
import gzip
import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from hashlib import sha256
from itertools import chain, groupby, islice
from pathlib import Path
from typing import IO, NamedTuple

from code9cli.files.atomic import replacing
from code9cli.files.decoding import encode_again, encode_like
from code9cli.files.read import Source, is_markdown
from code9cli.game.errors import Code9Error, Fault
from code9cli.language import _
from code9cli.notation.fences import Fence, find_fences
from code9cli.notation.grammar import unify_line_ends
from code9cli.notation.json_writer import json_text, write_json
from code9cli.notation.markdown import Document
from code9cli.notation.reader import Reader, Reading
from code9cli.notation.splitter import JSON_FENCE
from code9cli.notation.text_writer import write_text
from code9cli.record import limits
from code9cli.record.record import Record
from code9cli.record.tags import is_unicode

Change = Callable[[Iterator[Reading]], Iterable[tuple[Reading, Record | None]]]
"""Gives back every reading, in order, with the record to write in its place, or None to leave its text.

To add a record, give the last reading again. To remove one, leave its reading out.
"""

_NOT_HELD_WHOLE = ("too-large", "damaged-gzip", "bad-encoding", "not-c9n")


class Unrewritable(Code9Error):
    """Writing the file again could lose some of it, so it was left alone."""


def rewrite(
    path: str, change: Change, encoding: str | None = None, on_wait: Callable[[str], None] = lambda path: None
) -> bool:
    """Returns whether the file changed. If `change` raises, the file stays as it was."""
    has_record = is_emptied = False

    def checked(readings: Iterator[Reading]) -> Iterator[tuple[Reading, Record | None]]:
        nonlocal has_record, is_emptied
        first = list(islice(readings, 1))
        is_emptied = bool(first)
        for reading, record in change(chain(first, readings)):
            has_record, is_emptied = has_record or record is not None, False
            require_whole(reading)
            yield reading, record

    with replacing(path, on_wait) as replacement, open(path, "rb") as old:
        revision = Revision(old, path, encoding)
        with zipped_if(revision.is_gzip, replacement.stream) as new:
            for part in revision.parts(checked):
                new.write(part.content)
        replacement.wanted = (has_record or is_emptied) and revision.differs()
    return replacement.wanted


class Part(NamedTuple):
    """A stretch of a file: its text, the text that takes its place, and the bytes to write."""

    old: str
    new: str
    content: bytes


class Revision:
    """What a change makes of one file. In a Markdown document, no byte outside the `c9n` fences changes."""

    def __init__(self, stream: IO[bytes], name: str, encoding: str | None) -> None:
        self._before, self._after = sha256(), sha256()
        self._document = bytearray() if is_markdown(name) else None
        self._encoding = encoding
        self._source = Source(stream, name, encoding, on_bytes=self._on_bytes)
        self.is_gzip = self._source.is_gzip

    def parts(self, change: Change) -> Iterator[Part]:
        """Raises Unrewritable."""
        reader = self._source.reader()
        try:
            for part in (
                self._of_document(reader, change)
                if isinstance(reader, Document)
                else self._of_records(reader, change)
            ):
                self._after.update(part.content)
                yield part
        except Fault as fault:
            raise Unrewritable(fault.code, fault.phrases[0]) from None

    def differs(self) -> bool:
        """Whether any byte changes, once all the parts have been taken."""
        return self._before.digest() != self._after.digest()

    def _on_bytes(self, chunk: bytes) -> None:
        self._before.update(chunk)
        if self._document is not None:
            self._document += chunk

    def _of_records(self, reader: Reader, change: Change) -> Iterator[Part]:
        composer = _Composer()
        for reading, record in change(reader):
            if self._document is not None:
                _refuse_prose(reading)
            text = composer.compose(reading, record)
            yield Part(reading.piece.lead + reading.piece.text, text, encode_again(text, self._encoding))
        # The [ of a JSON list stands before its first record, so with no record its ] goes too.
        tail = _tidy(reader.splitter.tail)
        tail = tail if composer.previous or "[" in tail else ""
        yield Part(reader.splitter.tail, tail, tail.encode())

    def _of_document(self, document: Document, change: Change) -> Iterator[Part]:
        contents = _new_fence_contents(document, change)
        parts = document.replace_fences(contents)
        text = "".join(new for old, new in parts)
        expected = [contents.get(index, fence.text) for index, fence in enumerate(document.fences)]
        if [fence.text for fence in find_fences(unify_line_ends(text))] != [
            each for each in expected if each is not None
        ]:
            raise Unrewritable("markdown-fence", _("a line of the record would end its Markdown fence"))
        content = encode_like(bytes(self._document or b""), document.text, text, self._encoding)
        if content is None:
            advice = _("save it as UTF-8 first")
            raise Unrewritable("bad-encoding", _("it can't be written again in its own encoding"), advice)
        yield from (Part(old, new, b"") for old, new in parts)
        yield Part("", "", content)


def _new_fence_contents(document: Document, change: Change) -> dict[int, str | None]:
    """The text of each fence that changes, by its index. None for one whose records are all removed."""
    by_fence = groupby(change(document), lambda pair: document.fence_index(pair[0]))
    given = {index: list(pairs) for index, pairs in by_fence}
    contents: dict[int, str | None] = dict.fromkeys(document.fences_read() - given.keys())
    for index, pairs in given.items():
        if any(record for reading, record in pairs):
            _require_closed(document.fences[index], [reading for reading, record in pairs])
            composer = _Composer()
            text = "".join(composer.compose(*pair) for pair in pairs) + _tidy(document.tails.get(index, ""))
            # The blank line after a record is not needed before the closing fence.
            if (text := text.rstrip("\n") + "\n") != document.fences[index].text:
                contents[index] = text
    return contents


def _require_closed(fence: Fence, readings: list[Reading]) -> None:
    """Past a closing line that is missing or misplaced, the document's prose would become a comment."""
    codes = {finding.diagnostic.code for reading in readings for finding in reading.findings}
    if "markdown-fence" in codes or ("stray-text" in codes and fence.is_ragged()):
        advice = _("indent the closing ``` like the opening one")
        raise Unrewritable("markdown-fence", _("one of its c9n fences is not closed"), advice)


def _refuse_prose(reading: Reading) -> None:
    """Written as a record, a Markdown document's prose would become a comment."""
    if any(finding.diagnostic.code in ("stray-text", "markdown-fence") for finding in reading.findings):
        advice = _("put each record between a line of ```c9n and a line of ```")
        raise Unrewritable("stray-text", _("it is a Markdown document with no c9n fence"), advice)


def create(path: str, record: Record) -> None:
    """Writes a new file of one record. Raises FileExistsError rather than lose what a file holds."""
    with replacing(path) as replacement:
        if os.path.exists(path) and os.path.getsize(path):
            raise FileExistsError(errno.EEXIST, _("the file already exists"))
        with zipped_if(path.endswith(".gz"), replacement.stream) as new:
            new.write(write_text(record).encode())


def write_conflict(path: str, other_path: str) -> bool:
    """Puts both files in the first, between git's conflict markers. Returns whether it did.

    As in git, a file that is not plain text is left as it is.
    """
    with replacing(path) as replacement:
        ours, theirs = (Path(each).read_bytes().rstrip(b"\n") for each in (path, other_path))
        replacement.stream.write(b"\n".join([b"<<<<<<< ours", ours, b"=======", theirs, b">>>>>>> theirs\n"]))
        replacement.wanted = b"\0" not in ours + theirs
    return replacement.wanted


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


class _Composer:
    def __init__(self) -> None:
        self._line_is_open = False
        self.previous: Reading | None = None

    def compose(self, reading: Reading, record: Record | None) -> str:
        """What stands in the place of `reading`: the record or, for None, the text as it was."""
        piece = reading.piece
        if record is None:
            lead, text = piece.lead, piece.text
        elif piece.is_json:
            lead = _tidy(piece.lead)
            if reading is self.previous:
                lead = ",\n" if "[" in lead or "," in lead else "\n"
            text = json_text(json.loads(write_json(record)), indent=2 if "\n" in piece.text else None)
            text = limits.within_size(text.replace("\n", "\n" + " " * (len(lead) - len(lead.rstrip(" ")))))
        else:
            lead = _tidy(piece.lead) if piece.lead.strip() and reading is not self.previous else ""
            text = write_text(record)
        if record and not piece.is_json and self._line_is_open:
            lead += "\n"
        self._line_is_open, self.previous = not text.endswith(("\n", "\r")), reading
        return lead + text


def _tidy(punctuation: str) -> str:
    return unify_line_ends(JSON_FENCE.sub("", punctuation)).replace("\ufeff", "")
