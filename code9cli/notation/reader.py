"""Reads every record of a stream, good or bad, with its diagnostics. Start here.

The splitter cuts out one record's text. The text reader or the JSON reader parses it into a builder, which
checks the tags and the moves. A Fault that any of them raises becomes a diagnostic with a line and a column.
"""

# mypyc: compile

from collections.abc import Iterator
from typing import Final, Literal, final

from code9cli.game.errors import Fault
from code9cli.game.patterns import lazy_pattern
from code9cli.game.wording import Phrase
from code9cli.notation.damage import with_cause
from code9cli.notation.grammar import line_end, tag_end, unify_line_ends
from code9cli.notation.json_decoding import decode_json
from code9cli.notation.json_reader import read_json
from code9cli.notation.splitter import Piece, Splitter
from code9cli.notation.text_reader import read_text, warn_of_fence
from code9cli.record import limits
from code9cli.record.builder import Builder
from code9cli.record.diagnostics import Diagnostic, Finding
from code9cli.record.record import Record
from code9cli.record.tags import is_unicode

_UNDECODED: Final = lazy_pattern(r"[\ud800-\udfff]")
_WINDOWS_1252: Final = {
    byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 160)
}


@final
class Reading:
    """The outcome of reading one record: the record if it is good, and its errors and warnings."""

    def __init__(self, file: str, number: int, piece: Piece) -> None:
        self.file = file
        self.number = number
        """Its number in its file, from 1."""
        self.piece = piece
        self.builder: Builder | None = None
        """Only if the record is good. The Record is built on demand, since `validate` needs none."""
        self.built: Record | None = None
        self.unread = ""
        """The text of a bad record that `good_part` doesn't hold."""
        self.findings: list[Finding] = []
        self.encoding_is_guessed = False
        self.has_conflict = False
        """Whether the record is good, but holds a `[%conflict]` value."""

    @property
    def record(self) -> Record | None:
        """None if the record is bad."""
        return None if self.builder is None else self.good_part

    @property
    def good_part(self) -> Record | None:
        """The record or, if it is bad, the game up to the fault. None if the fault is in the tags."""
        if self.built is None and self.builder is not None:
            self.built = self.builder.record()
        return self.built


@final
class Reader:
    """An iterator of Readings. Bytes that could not be decoded come in `chunks` as lone surrogates.

    With `guess_encoding`, a record that holds some is read as Windows-1252; without, it is bad.
    """

    def __init__(
        self, chunks: Iterator[str], file: str, guess_encoding: bool = False, earlier: int = 0
    ) -> None:
        """`earlier` is how many records the file has before these."""
        self.splitter = Splitter(chunks)
        self._file = file
        self._guess_encoding = guess_encoding
        self._count = earlier
        self._in_foreign_text = False

    def __iter__(self) -> "Reader":
        return self

    def __next__(self) -> Reading:
        piece = self.splitter.next_piece()
        if piece is None:
            raise StopIteration
        return self.read(piece)

    def read(self, piece: Piece) -> Reading:
        """One piece, which may come from another splitter."""
        self._count += 1
        reading, builder = Reading(self._file, self._count, piece), Builder()
        try:
            self._read(reading, builder)
            reading.builder, self._in_foreign_text = builder, False
            reading.has_conflict = builder.walker is not None and builder.walker.has_conflict
        except Fault as fault:
            self._report_error(reading, builder, fault.detached())
        if builder.warnings:
            reading.findings[:0] = [finding_in(reading, each, "warning") for each in builder.warnings]
        return reading

    def _read(self, reading: Reading, builder: Builder) -> None:
        piece = reading.piece
        is_long = len(piece.text) > limits.MAX_BYTES // 4
        if is_long and len(piece.text.encode(errors="replace")) > limits.MAX_BYTES:
            raise limits.too_large().placed(0)
        if not is_unicode(piece.text):
            self._decode_again(piece, builder)
            reading.encoding_is_guessed = is_unicode(piece.text)
        if "`" in piece.lead:
            warn_of_fence(builder, 0)
        if piece.fault is not None:
            raise piece.fault.placed(len(parsed_text(piece)))
        if piece.is_json:
            read_json(piece.data, piece.text, builder)
        else:
            read_text(parsed_text(piece), builder, piece.is_followed)

    def _decode_again(self, piece: Piece, builder: Builder) -> None:
        """Reads the piece as Windows-1252 or, if its encoding is known, gives it a fault."""
        undecoded = _UNDECODED.search(piece.text)
        at = len(unify_line_ends(piece.text[: undecoded.start()])) if undecoded else 0
        # This surrogate marks the bad bytes of an encoding other than UTF-8.
        if not self._guess_encoding or chr(0xD800) in piece.text:
            message = Phrase("these bytes are not valid in the input's encoding")
            piece.fault = piece.fault or Fault("bad-encoding", message, Phrase("check --encoding")).placed(at)
            return
        # The BOM at the end is that of the next file joined on.
        piece.text = as_windows_1252(piece.text.rstrip("\ufeff"))
        piece.text_with_lf = unify_line_ends(piece.text)
        if piece.is_json and piece.fault is None:
            piece.data = decode_json(piece.text)[0]
        message = Phrase("the record is not UTF-8, so it was read as Windows-1252")
        builder.warn("guessed-encoding", message, Phrase("name its encoding with --encoding"), at)

    def _report_error(self, reading: Reading, builder: Builder, found: Fault) -> None:
        text, walker = parsed_text(reading.piece), builder.walker
        reading.unread = text
        if walker is not None and not found.code.startswith("too-"):
            reading.built = builder.good_part()
            if not reading.piece.is_json:
                open_lines = [*walker.outer[1:], walker.line] if walker.outer else []
                reading.unread = text[open_lines[0].at if open_lines else found.at :]
        fault = with_cause(found, text)
        # A file of chess games gets one error, not one for each game.
        was_foreign, self._in_foreign_text = self._in_foreign_text, fault.code == "not-c9n"
        if self._in_foreign_text or fault is not found:
            builder.warnings.clear()
        if not (was_foreign and self._in_foreign_text):
            reading.findings.append(finding_in(reading, fault, "error"))


def as_windows_1252(text: str) -> str:
    """Decodes again what was taken for UTF-8, and holds the bad bytes as surrogates."""
    return text.encode(errors="surrogateescape").decode("latin-1").translate(_WINDOWS_1252)


def parsed_text(piece: Piece) -> str:
    """The text that a fault's offset counts in: with LF line ends, except for JSON that could be decoded."""
    return piece.text if piece.is_json and is_unicode(piece.text) else piece.text_with_lf


def finding_in(reading: Reading, fault: Fault, severity: Literal["error", "warning"]) -> Finding:
    piece = reading.piece
    return finding_at(fault, severity, parsed_text(piece), piece, reading.file, reading.number)


_WHOLE_LINE = 140
_CONTEXT = 32
# These concern a whole input, which may be anything: an excerpt would be noise.
_NO_EXCERPT = ("not-c9n", "damaged-gzip", "too-large")


def finding_at(
    fault: Fault, severity: Literal["error", "warning"], text: str, piece: Piece, file: str, record: int
) -> Finding:
    """Turns a fault's offset in `text` into a line, a column and an excerpt, counting from `piece`."""
    at, stop = span_of(fault, text)
    if "\r" in text:
        at, stop = len(unify_line_ends(text[:at])), len(unify_line_ends(text[:stop]))
        text = unify_line_ends(text)
    start, end = text.rfind("\n", 0, at) + 1, line_end(text, at)
    line, column = _line_and_column(text, at, piece)
    diagnostic = Diagnostic(file, line, column, record, severity, fault.code, fault.message, fault.help)
    if fault.code in _NO_EXCERPT:
        return Finding(diagnostic, end=_line_and_column(text, stop, piece))
    first, last = (
        (start, end) if end - start <= _WHOLE_LINE else (max(start, at - _CONTEXT), min(end, at + _CONTEXT))
    )
    before, after = "..." if first > start else "", "..." if last < end else ""
    width = max(1, min(stop, last) - at)
    excerpt, caret = before + text[first:last] + after, len(before) + at - first
    return Finding(diagnostic, excerpt, caret, width, fault, _line_and_column(text, stop, piece))


def span_of(fault: Fault, text: str) -> tuple[int, int]:
    """The offsets where a fault starts and ends. One that points at a tag covers the whole tag."""
    at = max(0, fault.at)
    if text[at : at + 1] in ("", "\n"):
        return at, at
    return at, max(min(at + fault.width, len(text)), tag_end(text, at))


def _line_and_column(text: str, at: int, piece: Piece) -> tuple[int, int]:
    start = text.rfind("\n", 0, at) + 1
    below = text.count("\n", 0, at)
    indent = piece.indents[below] if below < len(piece.indents) else 0
    return piece.line + below, at - start + (piece.column if start == 0 else 1 + indent)
