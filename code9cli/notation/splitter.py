"""Cuts a stream of text into the texts of its records, holding little more than one record at a time."""

# mypyc: compile

from collections.abc import Iterator
from typing import Final, final

from code9cli.game.errors import Fault
from code9cli.game.patterns import lazy_pattern
from code9cli.game.spelling import INVISIBLE
from code9cli.notation import boundaries, json_syntax
from code9cli.notation.lexicon import BLANK, TAG_OPENING, unify_line_ends
from code9cli.record import limits

_BETWEEN_JSON: Final = lazy_pattern(rf"[\s,{INVISIBLE}]*")
_ARRAY_OPENING: Final = lazy_pattern(r"\[\s*[{\]]")
_OBJECT_OPENING: Final = lazy_pattern(r'\{\s*(?:"[^"\r\n]{0,200}"\s*:|(?:"c?9?\{\s*|\{\s*)?"c9n|\}\s*\Z)')
JSON_FENCE: Final = lazy_pattern(r"`{3,}\w*\r?\n?")
_FENCED_JSON: Final = lazy_pattern(r'`{3,}\w*\s*(?:\[\s*)?\{\s*"')
_SMALL: Final = 1 << 16
_OVERLAP: Final = 256


@final
class Piece:
    """One record's text, as it stood, and where."""

    def __init__(self, lead: str, text: str, line: int, column: int) -> None:
        self.lead = lead
        """What stands before it: blank space and, round JSON, array punctuation and fences."""
        self.text = text
        self.line = line
        self.column = column
        self.is_json = False
        self.is_followed = False
        """Whether the next record is what ended this one."""
        self.data: object = None
        """The decoded JSON."""
        self.fault: Fault | None = None
        """A fault that splitting has already found."""

    def decode_again(self) -> None:
        """After a change to `text`."""
        if self.is_json and self.fault is None:
            self.data = json_syntax.decode(self.text)[0]


@final
class Splitter:
    """`chunks` may raise a Fault, as a damaged gzip does. The last piece then carries it."""

    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks = chunks
        self._text = ""
        self._start = 0
        self._ended = False
        self._stream_fault: Fault | None = None
        self._line = 1
        self._column = 1
        self._in_json = False
        self._in_array = False
        self.tail = ""
        """What follows the last record, once `next_piece` has returned None."""

    def next_piece(self) -> Piece | None:
        while True:
            start, in_array = self._skip_lead()
            text = self._text
            if start < len(text):
                piece = self._cut(start, in_array)
                if piece is not None:
                    return piece
            elif self._ended:
                return self._last_words(in_array)
            if len(text) - self._start > limits.MOST_BYTES + _OVERLAP:
                return self._skip_oversized(start)
            self._read_more()

    def _skip_lead(self) -> tuple[int, bool]:
        text, position, in_array = self._text, self._start, self._in_array
        while not text.startswith('[C9N "', position):
            between = (_BETWEEN_JSON if self._in_json or in_array else BLANK).match(text, position)
            position = between.end() if between else position
            if in_array and text.startswith("]", position):
                in_array = False
            elif not in_array and _ARRAY_OPENING.match(text, position):
                in_array = True
            elif (fence := JSON_FENCE.match(text, position)) and (
                self._in_json or _FENCED_JSON.match(text, position)
            ):
                position = fence.end() - 1
            else:
                break
            position += 1
        return position, in_array

    def _cut(self, start: int, in_array: bool) -> Piece | None:
        text = self._text
        if self._in_json or in_array:
            is_json = TAG_OPENING.match(text, start) is None
        else:
            is_json = text[start] == "{" and _OBJECT_OPENING.match(text, start) is not None
        if is_json:
            return self._cut_json(start, in_array)
        end = boundaries.text_record_end(text, start)
        if end < 0 and not self._ended:
            return None
        self._in_json = self._in_array = False
        piece = self._take(start, len(text) if end < 0 else end)
        piece.is_followed = end >= 0
        if end < 0:
            piece.fault, self._stream_fault = self._stream_fault, None
        return piece

    def _cut_json(self, start: int, in_array: bool) -> Piece | None:
        text = self._text
        data: object = None
        broken: Fault | None = None
        try:
            data, end = json_syntax.decode(text, start)
            if end == len(text) and not self._ended and not isinstance(data, dict):
                return None
        except Fault as fault:
            if fault.at >= len(text.rstrip()) - 6 and not self._ended:
                return None
            lead = text[self._start : start]
            end = boundaries.broken_json_end(text, start, len(lead) - len(lead.rstrip(" \t")))
            if end < 0 and not self._ended:
                return None
            if end < 0:
                end, in_array = len(text), False
                broken, self._stream_fault = self._stream_fault, None
            end = start + len(text[start:end].rstrip())
            fault.at = min(fault.at, end) - start
            broken = broken or fault
        self._in_json, self._in_array = True, in_array
        piece = self._take(start, end)
        piece.is_json, piece.data, piece.fault = True, data, broken
        return piece

    def _take(self, start: int, end: int) -> Piece:
        lead = self._text[self._start : start]
        if lead:
            self._pass_over(lead)
        piece = Piece(lead, self._text[start:end], self._line, self._column)
        self._pass_over(piece.text)
        self._start = end
        return piece

    def _pass_over(self, text: str) -> None:
        if "\r" in text:
            text = unify_line_ends(text)
        lines = text.count("\n")
        self._line += lines
        self._column = len(text) - text.rfind("\n") if lines else self._column + len(text)

    def _last_words(self, in_array: bool) -> Piece | None:
        fault, self._stream_fault = self._stream_fault, None
        if fault is None and in_array:
            fault = Fault("bad-json", "the JSON array is never closed: it may have been cut short")
        if fault is None:
            self.tail = self._text[self._start :]
            return None
        self._in_array = False
        piece = self._take(len(self._text), len(self._text))
        piece.fault = fault
        return piece

    def _read_more(self) -> None:
        """A large record is searched again only once it has grown eightfold, which keeps the time linear."""
        parts = [self._text[self._start :]]
        held = len(parts[0])
        room = limits.MOST_BYTES + _OVERLAP + 1 - held
        wanted = 1 if held < _SMALL else 7 * held if 14 * held < room else room
        while wanted > 0 and not self._ended:
            parts.append(self._next_chunk())
            wanted -= len(parts[-1])
        self._text = "".join(parts)
        self._start = 0

    def _next_chunk(self) -> str:
        try:
            chunk = next(self._chunks, None)
        except Fault as fault:
            self._stream_fault, chunk = fault, None
        self._ended = chunk is None
        return chunk or ""

    def _skip_oversized(self, start: int) -> Piece:
        piece = self._take(start, start)
        piece.lead = ""
        piece.fault = limits.too_large()
        # No record begins in the part already searched.
        searched = max(start, len(self._text) - _OVERLAP)
        self._pass_over(self._text[start:searched])
        text = self._text[searched:]
        while (resume := boundaries.next_sure_start(text)) < 0 and not self._ended:
            kept = max(0, len(text) - _OVERLAP)
            kept -= text.startswith("\r\n", kept - 1) and kept > 0
            self._pass_over(text[:kept])
            text = text[kept:] + self._next_chunk()
        self._text, self._start = text, len(text) if resume < 0 else resume
        self._pass_over(text[: self._start])
        self._in_json = self._in_array = False
        return piece
