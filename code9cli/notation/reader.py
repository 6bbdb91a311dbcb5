"""The streaming reader: every record of a stream, good or bad, with its diagnostics."""

# mypyc: compile

from collections.abc import Iterator
from typing import Final, Literal, final

from code9cli.game.errors import Fault
from code9cli.game.patterns import lazy_pattern
from code9cli.notation.damage import with_cause
from code9cli.notation.grammar import line_end, unify_line_ends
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
    """One record as it was read."""

    def __init__(self, file: str, number: int, piece: Piece) -> None:
        self.file = file
        self.number = number
        """Its place in its file, from 1."""
        self.piece = piece
        self.finished: Builder | None = None
        """What gathered the record, if it is good. `validate` never asks it for more."""
        self.kept: Record | None = None
        self.unread = ""
        """The text of a bad record that `good_part` doesn't hold."""
        self.findings: list[Finding] = []
        self.encoding_is_guessed = False

    @property
    def record(self) -> Record | None:
        """None if the record is bad."""
        return None if self.finished is None else self.good_part

    @property
    def good_part(self) -> Record | None:
        """The record or, if it is bad, the game up to the fault. None if the fault is in the tags."""
        if self.kept is None and self.finished is not None:
            self.kept = self.finished.record()
        return self.kept


@final
class Reader:
    """Bytes that could not be decoded come in `chunks` as lone surrogates.

    With `guess_encoding`, a record that holds some is read as Windows-1252; without, it is bad.
    """

    def __init__(self, chunks: Iterator[str], file: str, guess_encoding: bool = False) -> None:
        self.splitter = Splitter(chunks)
        self._file = file
        self._guess_encoding = guess_encoding
        self._count = 0
        self._in_foreign_text = False

    def __iter__(self) -> "Reader":
        return self

    def __next__(self) -> Reading:
        piece = self.splitter.next_piece()
        if piece is None:
            raise StopIteration
        self._count += 1
        reading = Reading(self._file, self._count, piece)
        builder = Builder()
        text = piece.text
        try:
            if len(text) > limits.MOST_BYTES // 4 and len(text.encode(errors="replace")) > limits.MOST_BYTES:
                raise limits.too_large().placed(0)
            if not is_unicode(text):
                text = self._settle_encoding(piece, builder)
                reading.encoding_is_guessed = is_unicode(text)
            if "`" in piece.lead:
                warn_of_fence(builder, 0)
            if piece.fault is not None:
                raise piece.fault.placed(len(text))
            if piece.is_json:
                read_json(piece.data, text, builder)
            else:
                if "\r" in text:
                    text = unify_line_ends(text)
                read_text(text, builder)
                if builder.last_comment_at >= 0 and piece.is_followed:
                    message = "this comment follows a result, so it goes with that game's last move"
                    advice = "if it is about the next game, put it after that game's tags"
                    builder.warn("stray-text", message, advice, builder.last_comment_at)
            reading.finished = builder
            self._in_foreign_text = False
        except Fault as found:
            self._keep_good_part(reading, builder, text, found)
            fault = with_cause(found, text)
            # A file of chess games gets one line, not one for each game.
            was_foreign, self._in_foreign_text = self._in_foreign_text, fault.code == "not-c9n"
            if self._in_foreign_text or fault is not found:
                builder.warnings.clear()
            if not (was_foreign and self._in_foreign_text):
                reading.findings.append(finding_at(fault, "error", text, piece, self._file, self._count))
        if builder.warnings:
            warnings = [
                finding_at(each, "warning", text, piece, self._file, self._count) for each in builder.warnings
            ]
            reading.findings = warnings + reading.findings
        return reading

    def _settle_encoding(self, piece: Piece, builder: Builder) -> str:
        undecoded = _UNDECODED.search(piece.text)
        at = len(unify_line_ends(piece.text[: undecoded.start()])) if undecoded else 0
        # This surrogate marks the bad bytes of an encoding other than UTF-8.
        if not self._guess_encoding or chr(0xD800) in piece.text:
            fault = Fault(
                "bad-encoding", "these bytes are not valid in the input's encoding", "check --encoding"
            )
            piece.fault = piece.fault or fault.placed(at)
            return unify_line_ends(piece.text)
        # The BOM at the end is that of the next file joined on.
        raw = piece.text.rstrip("\ufeff").encode(errors="surrogateescape")
        piece.text = raw.decode("latin-1").translate(_WINDOWS_1252)
        piece.decode_again()
        message = "the record is not UTF-8, so it was read as Windows-1252"
        builder.warn("guessed-encoding", message, "name its encoding with --encoding", at)
        return piece.text

    def _keep_good_part(self, reading: Reading, builder: Builder, text: str, fault: Fault) -> None:
        walker = builder.walker
        reading.unread = text
        if walker is not None and not fault.code.startswith("too-"):
            reading.kept = builder.good_part()
            if not reading.piece.is_json:
                open_lines = [*walker.outer[1:], walker.line] if walker.outer else []
                reading.unread = text[open_lines[0].at if open_lines else fault.at :]


_WHOLE_LINE = 140
_CONTEXT = 32
# These concern a whole input, which may be anything: an excerpt would be noise.
_NO_EXCERPT = ("not-c9n", "damaged-gzip", "too-large")


def finding_at(
    fault: Fault, severity: Literal["error", "warning"], text: str, piece: Piece, file: str, record: int
) -> Finding:
    at = max(0, fault.at)
    if "\r" in text:
        at, text = len(unify_line_ends(text[:at])), unify_line_ends(text)
    start, end = text.rfind("\n", 0, at) + 1, line_end(text, at)
    line = piece.line + text.count("\n", 0, at)
    column = at - start + (piece.column if start == 0 else 1)
    diagnostic = Diagnostic(file, line, column, record, severity, fault.code, fault.message, fault.help)
    if fault.code in _NO_EXCERPT:
        return Finding(diagnostic)
    first, last = (
        (start, end) if end - start <= _WHOLE_LINE else (max(start, at - _CONTEXT), min(end, at + _CONTEXT))
    )
    before, after = "..." * (first > start), "..." * (last < end)
    width = max(1, min(fault.width, last - at))
    return Finding(diagnostic, before + text[first:last] + after, len(before) + at - first, width, fault)
