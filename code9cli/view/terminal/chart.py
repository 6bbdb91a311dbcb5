"""The chances or the lead over time: for two players, bars above and below the middle.

With three or four, the chances get a band each, and the lead is drawn as the leader's alone.
"""

from collections.abc import Mapping, Sequence
from math import ceil

from rich.segment import Segment
from rich.style import Style

from code9cli.language import _
from code9cli.record.record import Record
from code9cli.record.tree import note_at
from code9cli.record.values import MISTAKE_MARKS, shown_mark
from code9cli.view.story import Story
from code9cli.view.terminal.layout import Row
from code9cli.view.terminal.theme import BOLD, FAINT, MARK_STYLES, SUIT_STYLES, Theme

_MARGIN = 7
_WIDEST_PLY = 6
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_REVERSE = Style(reverse=True)


class Chart:
    def __init__(
        self, record: Record, story: Story, theme: Theme, width: int, *, of_lead: bool = False
    ) -> None:
        self._record, self._story, self._theme = record, story, theme
        self._series: Sequence[Mapping[str, float] | None] = story.chances
        self._labels, self._is_of_lead = {100: "100%", 50: "50%", 0: "0%"}, of_lead
        if of_lead:
            # Leads are drawn as shares are, with level at 50.
            most = ceil(max(1, *(abs(lead) for leads in story.leads if leads for lead in leads.values())))
            self._series = [
                leads and {suit: 50 + 50 * leads[suit] / most for suit in leads} for leads in story.leads
            ]
            self._labels = {100: f"+{most}", 50: "0"}
        self._last = max(len(record.moves), 1)
        self._columns = max(min(width - _MARGIN, self._last * _WIDEST_PLY + 1), 2)

    def _column_of(self, ply: int) -> int:
        return round(ply * (self._columns - 1) / self._last)

    def _shares(self, suit: str) -> list[float | None]:
        """One for each column: a ply's own on its column, and a slope between plies."""
        chances, shares = self._series, list[float | None]()
        for column in range(self._columns):
            at = column * self._last / (self._columns - 1)
            at = round(at) if self._column_of(round(at)) == column else at
            before, after = (chances[min(ply, len(chances) - 1)] for ply in (int(at), int(at) + 1))
            shares.append(
                before[suit] + ((after or before)[suit] - before[suit]) * (at % 1) if before else None
            )
        return shares

    def bars(self, height: int) -> list[Row]:
        """At most `height` rows, but no fewer than there are players."""
        order = self._record.order
        each = max(height // len(order), 1)
        if len(order) > 2 and self._is_of_lead:
            return self._leaders(max(height, len(order)) - 1)
        if len(order) > 2:
            return [row for suit in order for row in self._rising(suit, 0, each)]
        return self._rising(order[0], 50, each) + self._hanging(order[1], each)

    def _leaders(self, rows: int) -> list[Row]:
        """A bar for whoever is ahead at each column, over a row that says who that is."""
        heights = {suit: self._heights(suit, 50, rows) for suit in self._record.order}
        picture = [self._axis(self._labels[100]), *(self._axis("") for _row in range(rows - 1))]
        picture.append(self._axis(_("leader")))
        for column in range(self._columns):
            height, suit = max((heights[suit][column] or 0, suit) for suit in heights)
            signs = [_EIGHTHS[min(max(height - level * 8, 0), 8)] for level in reversed(range(rows))]
            signs = [*map(self._theme.signs, signs), self._theme.suit(suit) if height else " "]
            for row, sign in zip(picture, signs, strict=True):
                row.append(Segment(sign, SUIT_STYLES[suit]))
        return picture

    def _heights(self, suit: str, floor: int, rows: int) -> list[int | None]:
        """In eighths of a row."""
        scale = rows * 8 / (100 - floor)
        return [None if share is None else round((share - floor) * scale) for share in self._shares(suit)]

    def _rising(self, suit: str, floor: int, rows: int) -> list[Row]:
        heights, picture = self._heights(suit, floor, rows), []
        for level in reversed(range(rows)):
            if level == rows - 1:
                row = self._axis(self._labels[100] if level else "", suit)
            else:
                row = self._axis("" if level else self._labels[floor])
            for height in heights:
                eighths = min(max((height or 0) - level * 8, 0), 8)
                if eighths or level or height is None:
                    row.append(Segment(self._theme.signs(_EIGHTHS[eighths]), SUIT_STYLES[suit]))
                else:
                    row.append(Segment("_", FAINT))
            picture.append(row)
        return picture

    def _hanging(self, suit: str, rows: int) -> list[Row]:
        heights, style, theme = self._heights(suit, 50, rows), SUIT_STYLES[suit], self._theme
        picture = []
        for level in range(rows):
            row = self._axis(self._labels[100], suit) if level == rows - 1 else self._axis("")
            for height in heights:
                eighths = min(max((height or 0) - level * 8, 0), 8)
                # Fonts have eighths that rise but not that hang: those are the others in reverse video.
                if 0 < eighths < 8 and theme.has_colours and theme.has_signs:
                    row.append(Segment(_EIGHTHS[8 - eighths], style + _REVERSE))
                else:
                    row.append(Segment(theme.signs(" ▀█"[(eighths + 2) // 4]), style))
            picture.append(row)
        return picture

    def _axis(self, share: str, suit: str = "") -> Row:
        sign = [Segment(self._theme.suit(suit), SUIT_STYLES[suit] + BOLD)] if suit else []
        label = share.rjust(_MARGIN - 1 - len(sign))
        return [*sign, Segment(self._theme.signs(label + ("┤" if share else "│")), FAINT)]

    def marks(self, ply: int | None = None) -> Row:
        """A pointer under `ply`, and the mistakes' marks under theirs: the worst, where they are crowded."""
        cells = [Segment(" ")] * self._columns
        marked = {(shown_mark(note_at(self._record, at)), self._column_of(at)) for at in self._story.mistakes}
        taken: set[int] = set()
        if ply is not None:
            cells[self._column_of(ply)] = Segment(self._theme.signs("▲"), BOLD)
            taken.add(self._column_of(ply))
        for mark, column in sorted(marked, key=lambda each: (-MISTAKE_MARKS.index(each[0]), each[1])):
            column = min(column, self._columns - len(mark))
            if taken.isdisjoint(range(column, column + len(mark))):
                cells[column : column + len(mark)] = [Segment(sign, MARK_STYLES[mark]) for sign in mark]
                taken.update(range(column - 1, column + len(mark) + 1))
        return [Segment(" " * _MARGIN), *cells]

    def plies(self) -> Row:
        """Round ply numbers, as many as fit."""
        steps = (digit * 10**power for power in range(7) for digit in (1, 2, 5))
        step = next(step for step in steps if step > self._last or self._column_of(step) > 5 + len(str(step)))
        text = ""
        for ply in range(0, self._last + 1, step):
            if self._column_of(ply) + len(str(ply)) <= self._columns:
                text = text.ljust(self._column_of(ply)) + str(ply)
        return [Segment(f"{_('ply')} ".rjust(_MARGIN) + text, FAINT)]
