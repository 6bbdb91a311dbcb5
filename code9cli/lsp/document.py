"""An editor's text as games, each of which is read only when its own text has changed.

Offsets count the characters of a game's text. Positions are the editor's: a line, and units along it.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from lsprotocol.types import Position, Range

from code9cli.game.errors import Fault
from code9cli.notation.fences import Fence, find_fences
from code9cli.notation.grammar import unify_line_ends
from code9cli.notation.markdown import pieces_of
from code9cli.notation.reader import Reader, Reading
from code9cli.notation.recovery import all_findings
from code9cli.notation.splitter import Piece, Splitter
from code9cli.record import limits
from code9cli.record.diagnostics import Finding


class Problem(NamedTuple):
    finding: Finding
    start: int
    end: int


def read_alone(piece: Piece) -> Reading:
    piece.line = piece.column = 1
    return Reader(iter(()), "").read(piece)


def _problems_in(piece: Piece) -> tuple[Problem, ...]:
    findings = all_findings(read_alone(piece))
    starts = _line_starts(piece.text) if findings else []

    def offset(line: int, column: int) -> int:
        return starts[line - 1] + column - 1

    def problem(finding: Finding) -> Problem:
        # A command reports a missing tag at the record's start. In an editor it belongs at the misspelt one.
        if misspelt := misspelt_tag(finding, piece.text):
            return Problem(finding, *misspelt[1])
        place = finding.diagnostic.line, finding.diagnostic.column
        return Problem(finding, offset(*place), offset(*(finding.end or place)))

    return tuple(map(problem, findings))


def misspelt_tag(finding: Finding, text: str) -> tuple[str, tuple[int, int]] | None:
    """The tag that was probably meant, and the span of the name that was typed for it."""
    if not (finding.fault and finding.fault.misspelt_tag):
        return None
    typed, meant = finding.fault.misspelt_tag
    name = re.search(rf"\[\s*({re.escape(typed)})\b", text)
    return (meant, name.span(1)) if name else None


def _line_starts(text: str) -> list[int]:
    return list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))[:-1]


class _Region:
    """A Markdown fence, or the whole of any other document."""

    def __init__(self, fence: Fence, lines: list[str], encoding: str) -> None:
        self.fence, self._lines, self._encoding = fence, lines, encoding

    @cached_property
    def _starts(self) -> list[int]:
        return _line_starts(self.fence.text)

    def position(self, offset: int) -> Position:
        row = bisect_right(self._starts, offset)
        line, column = self.fence.place(row, offset - self._starts[row - 1] + 1)
        # A fence that is never closed ends with the document.
        line = min(line, len(self._lines))
        return Position(line - 1, _units(self._lines[line - 1][: column - 1], self._encoding))

    def offset(self, position: Position) -> int | None:
        """None outside the region."""
        row = position.line - self.fence.line
        # After the last line end comes the closing line or, if there is none, one more line to type on.
        rows = self.fence.source.count("\n") + (self.fence.line == 0 or not self.fence.is_closed)
        if not 0 <= row < rows or position.line >= len(self._lines):
            return None
        widths = accumulate(_units(each, self._encoding) for each in self._lines[position.line])
        column = bisect_right(list(widths), position.character)
        return self._starts[row] + max(0, column - (self.fence.place(row + 1, 1)[1] - 1))


def _units(text: str, encoding: str) -> int:
    if text.isascii() or encoding == "utf-32":
        return len(text)
    if encoding == "utf-8":
        return len(text.encode("utf-8", "surrogatepass"))
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class GameText(NamedTuple):
    piece: Piece
    region: _Region
    start: int
    """Its offset in the region."""
    problems: tuple[Problem, ...]

    @property
    def text(self) -> str:
        return self.piece.text

    def range(self, start: int, end: int) -> Range:
        return Range(self.region.position(self.start + start), self.region.position(self.start + end))

    def whole(self) -> Range:
        return self.range(0, len(self.text.rstrip()))


_Read = list[tuple[Piece, int, tuple[Problem, ...]]]
"""Each game of a region: its piece, its offset and its problems."""
_RegionKey = tuple[str, str, bool]


class OpenDocument:
    """`encoding` is the one in which the editor counts along a line."""

    def __init__(
        self, text: str, is_markdown: bool, encoding: str, before: "OpenDocument | None" = None
    ) -> None:
        self.source, self.is_markdown, self._encoding = text, is_markdown, encoding
        self._known: dict[_RegionKey, _Read] = before._known if before else {}
        self.fault: Fault | None = limits.document_too_large() if len(text) > limits.MAX_BYTES else None

    @cached_property
    def text(self) -> str:
        return unify_line_ends(self.source)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def start_of_line(self, line: int) -> Position:
        """The end of the document stands in for the line after its last."""
        if line < len(self.lines):
            return Position(line, 0)
        return Position(len(self.lines) - 1, _units(self.lines[-1], self._encoding))

    def whole_line(self, line: int) -> Range:
        return Range(self.start_of_line(line), self.start_of_line(line + 1))

    @cached_property
    def regions(self) -> list[_Region]:
        if self.fault:
            return []
        fences = find_fences(self.text) if self.is_markdown else [Fence(0, self.text)]
        return [_Region(fence, self.lines, self._encoding) for fence in fences]

    @cached_property
    def games(self) -> list[GameText]:
        """A region that the last version had is not even split again, nor is a game read again."""
        fences = [region.fence for region in self.regions]
        keys = [(fence.source, fence.margin, fence.is_closed) for fence in fences]
        earlier = self._known
        self._known = {key: earlier[key] for key in keys if key in earlier}
        problems = {
            (piece.text, piece.is_followed): found
            for key, read in earlier.items()
            if key not in self._known
            for piece, _start, found in read
            if piece.fault is None
        }
        for key, fence in zip(keys, fences, strict=True):
            if key not in self._known:
                self._known[key] = _read(fence, problems)
        return [
            GameText(piece, region, start, found)
            for key, region in zip(keys, self.regions, strict=True)
            for piece, start, found in self._known[key]
        ]

    def games_on(self, lines: Range) -> list[GameText]:
        """Those that have text on any of the range's lines."""
        first = bisect_left(self.games, lines.start.line, key=lambda game: game.whole().end.line)
        return self.games[
            first : bisect_right(self.games, lines.end.line, key=lambda game: game.whole().start.line)
        ]

    def game_at(self, position: Position) -> tuple[GameText, int] | None:
        """The game under the cursor, and the cursor's offset in it. Blank space is an empty game."""
        for region in self.regions:
            if (offset := region.offset(position)) is not None:
                for game in reversed(self.games):
                    if game.region is region and game.start <= offset <= game.start + len(game.text):
                        return game, offset - game.start
                return GameText(Piece("", "", 1, 1), region, offset, ()), 0
        return None


def _read(fence: Fence, known: Mapping[tuple[str, bool], tuple[Problem, ...]]) -> _Read:
    read, offset = [], 0
    for piece in pieces_of(fence, Splitter(iter([fence.text]))):
        problems = known.get((piece.text, piece.is_followed)) if piece.fault is None else None
        start = offset + len(piece.lead)
        read.append((piece, start, _problems_in(piece) if problems is None else problems))
        offset = start + len(piece.text)
    return read
