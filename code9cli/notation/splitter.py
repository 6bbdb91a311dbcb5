"""Splits a stream of text into the texts of its records, holding little more than one record at a time.

It does not parse C9N: it finds where each record ends, by the rules under "Record boundaries" in
spec/reading.md. JSON is decoded here, since that is how its end is found. A function that looks for an end
returns -1 if it needs more text.
"""

# mypyc: compile

import re
from collections.abc import Iterator
from typing import Final, final

from code9cli.game.errors import Fault
from code9cli.game.patterns import lazy_pattern
from code9cli.game.spelling import INVISIBLE
from code9cli.game.wording import Phrase
from code9cli.notation import grammar, short_cuts
from code9cli.notation.grammar import (
    BLANK,
    JSON_OPENING,
    LINE_SPACES,
    MOVE_OR_RESULT,
    NEVER_PROSE,
    QUOTE,
    RESULT,
    SPACE,
    TAG_OPENING,
    unify_line_ends,
)
from code9cli.notation.json_decoding import decode_json
from code9cli.record import limits
from code9cli.record.tags import TAG_NAME

_BETWEEN_JSON: Final = lazy_pattern(rf"[\s,{INVISIBLE}]*")
_ARRAY_OPENING: Final = lazy_pattern(r"\[\s*[{\]]")
_OBJECT_OPENING: Final = lazy_pattern(r'\{\s*(?:"[^"\r\n]{0,200}"\s*:|(?:"c?9?\{\s*|\{\s*)?"c9n|\}\s*\Z)')
JSON_FENCE: Final = lazy_pattern(r"`{3,}\w*\r?\n?")
_FENCED_JSON: Final = lazy_pattern(r'`{3,}\w*\s*(?:\[\s*)?\{\s*"')
_SMALL_RECORD: Final = 1 << 16
_OVERLAP: Final = 256  # kept between two searches, so that no match is cut in two


@final
class Piece:
    """One record's text, with the line and column where it starts."""

    def __init__(self, lead: str, text: str, line: int, column: int) -> None:
        self.lead = lead
        """The text before it: blank space and, around JSON, an array's punctuation and Markdown fences."""
        self.text = text
        self.text_with_lf = unify_line_ends(text)
        self.line = line
        self.column = column
        self.indents = b""
        """In a Markdown fence: how many characters stand before each line of the text."""
        self.is_json = False
        self.is_followed = False
        """Whether another record comes right after it."""
        self.data: object = None
        """The decoded JSON."""
        self.fault: Fault | None = None
        """A fault that splitting has already found."""


@final
class Splitter:
    """Call `next_piece` until it gives None. If `chunks` raises a Fault, the last piece carries it."""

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
                return self._end_of_input(in_array)
            if len(text) - self._start > limits.MAX_BYTES + _OVERLAP:
                return self._skip_oversized(start)
            self._read_more()

    def _skip_lead(self) -> tuple[int, bool]:
        """Where the next record starts, and whether that is inside a JSON array."""
        text, position, in_array = self._text, self._start, self._in_array
        if (start := short_cuts.record_start(text, position, self._in_json)) != short_cuts.MISS:
            return start, in_array
        while True:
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
                return position, in_array
            position += 1

    def _cut(self, start: int, in_array: bool) -> Piece | None:
        """The record at `start`, or None if its end has not arrived yet."""
        text = self._text
        if self._in_json or in_array:
            is_json = text[start] == "{" or TAG_OPENING.match(text, start) is None
        else:
            is_json = text[start] == "{" and _OBJECT_OPENING.match(text, start) is not None
        if is_json:
            return self._cut_json(start, in_array)
        end = _text_record_end(text, start)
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
            data, end = decode_json(text, start)
            if end == len(text) and not self._ended and not isinstance(data, dict):
                return None
        except Fault as fault:
            # An error this near the end may be only a cut escape or keyword.
            if fault.at >= len(text.rstrip()) - 6 and not self._ended:
                return None
            lead = text[self._start : start]
            end = _broken_json_end(text, start, len(lead) - len(lead.rstrip(" \t")))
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
            self._count_lines(unify_line_ends(lead))
        piece = Piece(lead, self._text[start:end], self._line, self._column)
        self._count_lines(piece.text_with_lf)
        self._start = end
        return piece

    def _count_lines(self, text: str) -> None:
        """The text must have LF line ends."""
        lines = text.count("\n") if "\n" in text else 0  # far quicker for a line of JSON
        self._line += lines
        self._column = len(text) - text.rfind("\n") if lines else self._column + len(text)

    def _end_of_input(self, in_array: bool) -> Piece | None:
        fault, self._stream_fault = self._stream_fault, None
        if fault is None and in_array:
            fault = Fault("bad-json", Phrase("the JSON array is never closed: it may have been cut short"))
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
        room = limits.MAX_BYTES + _OVERLAP + 1 - held
        wanted = 1 if held < _SMALL_RECORD else 7 * held if 14 * held < room else room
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
        """Drops a record that is too large, a chunk at a time. Its piece has the fault, and no text."""
        piece = self._take(start, start)
        piece.lead = ""
        piece.fault = limits.too_large()
        # No record begins in the part already searched.
        searched = max(start, len(self._text) - _OVERLAP)
        self._count_lines(unify_line_ends(self._text[start:searched]))
        text = self._text[searched:]
        while (resume := _next_sure_start(text)) < 0 and not self._ended:
            cut = max(0, len(text) - _OVERLAP)
            if cut and text.startswith("\r\n", cut - 1):
                cut -= 1
            self._count_lines(unify_line_ends(text[:cut]))
            text = text[cut:] + self._next_chunk()
        self._text, self._start = text, len(text) if resume < 0 else resume
        self._count_lines(unify_line_ends(text[: self._start]))
        self._in_json = self._in_array = False
        return piece


_LOOK_BEHIND: Final = 3
_DAMAGED_TAG: Final = r'(?m:^\[[^[\n]*"\]$)'  # a * in it is no result
_BRACKETS: Final = rf"(?P<tag>{TAG_OPENING.pattern})|(?P<comment>\{{)|;.*|{_DAMAGED_TAG}"
_MOVES_AFTER_TAGS: Final = lazy_pattern(rf"{_BRACKETS}|(?P<moves>{MOVE_OR_RESULT})", re.IGNORECASE)
_MOVES_BEFORE_TAGS: Final = lazy_pattern(
    rf"{_BRACKETS}|^{SPACE}*(?P<moves>{NEVER_PROSE})", re.IGNORECASE | re.MULTILINE
)
_ENDS_IN_RESULT: Final = lazy_pattern(rf"{RESULT}\Z", re.IGNORECASE)
_JSON_RECORD: Final = lazy_pattern(JSON_OPENING)
_AFTER_BROKEN_JSON: Final = lazy_pattern(rf'\{{\s*"c9n"|\n(?:(?P<indent>[ \t]*)\{{|{TAG_OPENING.pattern})')
_SURE_STARTS: Final = [
    lazy_pattern(rf"(?P<start>\[)[Cc]9[Nn]{SPACE}*{QUOTE}"),
    lazy_pattern(rf'\n(?<!\]\n)(?<!\]\r\n)(?P<start>\[){TAG_NAME} "'),
    lazy_pattern(r'\n(?P<start>\{)\s*"(?:c9n|tags|order|start)"'),
]


def _text_record_end(text: str, start: int) -> int:
    """The end of the C9N record that begins at `start`."""
    end = short_cuts.record_end(text, start)
    if end == short_cuts.MISS:
        end = _next_record_tag(text, start)
    stop = len(text) if end < 0 else end
    brace = text.find("{", start, stop)
    if brace >= 0 and text.find('"', brace, stop) >= 0:
        for json in _JSON_RECORD.finditer(text, start + 1, stop):
            before = text[max(start, json.start() - 64) : json.start()]
            # Right after the tags it is the opening comment, whatever it looks like.
            if before.endswith(("\n", "\r")) and not before.rstrip().endswith("]"):
                return json.start()
    return end


def _next_record_tag(text: str, start: int) -> int:
    """The first tag after `start` that begins another record."""
    has_tags = has_version = False
    position = no_moves_until = start
    while tag := TAG_OPENING.search(text, position):
        at = tag.start()
        position = tag.end()
        if _is_escaped(text, start, at):
            continue
        is_version = tag[1].upper() == "C9N"
        if is_version and has_version:
            return at
        if is_version or _may_begin_record(text, start, at):
            if no_moves_until < at and _has_moves(text[no_moves_until:at], has_tags):
                return at
            no_moves_until = short_cuts.skip_tags(text, at)
            position = max(position, no_moves_until)
        has_tags = True
        has_version = has_version or is_version
    return -1


def _is_escaped(text: str, start: int, at: int) -> bool:
    first = at
    while first > start and text[first - 1] == "\\":
        first -= 1
    return (at - first) % 2 == 1


def _may_begin_record(text: str, start: int, at: int) -> bool:
    """Whether the tag at `at` opens a line or follows a result."""
    while at > start and text[at - 1] in LINE_SPACES:
        at -= 1
    if at == start or text[at - 1] in "\r\n":
        return True
    return text[at - 1] != "]" and _ENDS_IN_RESULT.search(text, max(start, at - 16), at) is not None


def _has_moves(text: str, after_tags: bool) -> bool:
    """Whether the text holds a move or a result outside its tags and comments."""
    text = unify_line_ends(text)
    pattern = _MOVES_AFTER_TAGS if after_tags else _MOVES_BEFORE_TAGS
    position = 0
    while found := pattern.search(text, position):
        if found["moves"]:
            return True
        position = found.end()
        try:
            if found["comment"]:
                position = grammar.comment_end(text, found.start())
            elif found["tag"] and (opening := TAG_OPENING.match(text, found.start())):
                position = grammar.read_tag(text, opening)[1]
        except Fault:
            if found["tag"]:
                position = grammar.line_end(text, position)
    return False


def _broken_json_end(text: str, start: int, indent: int) -> int:
    """The start of the record after broken JSON, which begins at `start` and is indented by `indent`."""
    for found in _AFTER_BROKEN_JSON.finditer(text, start + 1):
        if found["indent"] is None:
            return found.start()
        if len(found["indent"]) <= indent or text.startswith('"c9n"', found.end()):
            return found.end() - 1
    return -1


def _next_sure_start(text: str) -> int:
    """Where to resume reading, in text from the middle of a record that is too large to keep."""
    if '"' not in text and text.isascii():
        return -1
    found = [pattern.search(text, _LOOK_BEHIND) for pattern in _SURE_STARTS]
    return min([sure.start("start") for sure in found if sure], default=-1)
