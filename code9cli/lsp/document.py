"""An editor's text as games, each of which is read only when its own text has changed.

Offsets count the characters of a game's text. Positions are the editor's: a line, and units along it.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from lsprotocol.types import Position, Range

from code9cli.game.errors import Fault
from code9cli.game.wording import Phrase
from code9cli.notation.fences import Fence, find_fences
from code9cli.notation.grammar import unify_line_ends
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
        if finding.fault:
            # The problem is remembered, and a traceback would keep this whole version of the document too.
            finding.fault.__traceback__ = finding.fault.__context__ = finding.fault.__cause__ = None
        # A command reports a missing tag at the record's start. In an editor it belongs where it is mended.
        if misspelt := misspelt_tag(finding, piece.text):
            return Problem(finding, *misspelt[1])
        place = finding.diagnostic.line, finding.diagnostic.column
        return Problem(finding, offset(*place), offset(*(finding.end or place)))

    return tuple(map(problem, findings))


def misspelt_tag(finding: Finding, text: str) -> tuple[str, tuple[int, int]] | None:
    """The tag that the finding's help suggests, and the span of the name that was typed for it."""
    for advice in finding.fault.phrases if finding.fault else ():
        if isinstance(advice, Phrase) and advice.values.keys() == {"typed", "tag"}:
            name = re.search(rf"\[\s*({re.escape(str(advice.values['typed']))})\b", text)
            return (str(advice.values["tag"]), name.span(1)) if name else None
    return None


def _line_starts(text: str) -> list[int]:
    return list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))[:-1]


class _Region:
    """A Markdown fence, or the whole of any other document."""

    def __init__(self, fence: Fence, lines: list[str], encoding: str) -> None:
        self.fence, self._lines, self._encoding = fence, lines, encoding
        self._starts = _line_starts(fence.text)

    def position(self, offset: int) -> Position:
        row = bisect_right(self._starts, offset)
        line, column = self.fence.place(row, offset - self._starts[row - 1] + 1)
        # A fence that is never closed ends with the document.
        line = min(line, len(self._lines))
        return Position(line - 1, _units(self._lines[line - 1][: column - 1], self._encoding))

    def offset(self, position: Position) -> int | None:
        """None outside the region."""
        row = position.line - self.fence.line
        rows = len(self._starts)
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


class Game(NamedTuple):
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


class Document:
    """`encoding` is the one in which the editor counts along a line."""

    def __init__(self, text: str, is_markdown: bool, encoding: str, before: "Document | None" = None) -> None:
        self.source, self.is_markdown, self._encoding = text, is_markdown, encoding
        self._known: dict[tuple[str, bool], tuple[Problem, ...]] = before._known if before else {}
        self.fault: Fault | None = limits.document_too_large() if len(text) > limits.MAX_BYTES else None

    @cached_property
    def lines(self) -> list[str]:
        return unify_line_ends(self.source).split("\n")

    def whole(self) -> Range:
        return Range(Position(0, 0), Position(len(self.lines) - 1, _units(self.lines[-1], self._encoding)))

    @cached_property
    def regions(self) -> list[_Region]:
        if self.fault:
            return []
        text = unify_line_ends(self.source)
        fences = find_fences(text) if self.is_markdown else [Fence(0, text)]
        return [_Region(fence, self.lines, self._encoding) for fence in fences]

    @cached_property
    def games(self) -> list[Game]:
        earlier, self._known = self._known, {}
        return [game for region in self.regions for game in self._games_in(region, earlier)]

    def _games_in(
        self, region: _Region, earlier: dict[tuple[str, bool], tuple[Problem, ...]]
    ) -> Iterator[Game]:
        splitter, offset = Splitter(iter([region.fence.text])), 0
        while piece := splitter.next_piece():
            key, start = (piece.text, piece.is_followed), offset + len(piece.lead)
            problems = earlier.get(key) if piece.fault is None else None
            self._known[key] = problems = _problems_in(piece) if problems is None else problems
            yield Game(piece, region, start, problems)
            offset = start + len(piece.text)

    def game_at(self, position: Position) -> tuple[Game, int] | None:
        """The game under the cursor, and the cursor's offset in it. Blank space is an empty game."""
        for region in self.regions:
            if (offset := region.offset(position)) is not None:
                for game in reversed(self.games):
                    if game.region is region and game.start <= offset <= game.start + len(game.text):
                        return game, offset - game.start
                return Game(Piece("", "", 1, 1), region, offset, ()), 0
        return None
