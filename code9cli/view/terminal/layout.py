"""A picture for a terminal is a list of rows of styled text. These measure, cut, wrap and join them.

rich's own `Text` would do, but takes too long over a game of many thousand plies.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, zip_longest

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from code9cli.view.terminal.theme import BOLD, FAINT, Theme

Row = list[Segment]

_WORD = re.compile(r" *[^ ]+")

_COLUMN_GAP = 2
_ROOM_FOR_A_NAME = 12
FIGURE_PAD = "\u2800"
"""Pads a figure in a table on the right, where rich would strip spaces."""


def width_of(row: Row) -> int:
    return sum(cell_len(segment.text) for segment in row)


def padded(row: Row, width: int) -> Row:
    return [*row, Segment(" " * (width - width_of(row)))]


def clipped(row: Row, width: int, theme: Theme) -> Row:
    """The row, cut short with a sign if it is wider than `width`."""
    if width_of(row) <= width:
        return row
    kept, room = Row(), width - 1
    for text, style, _ in row:
        if cell_len(text) > room:
            return [*kept, Segment(set_cell_size(text, room) + theme.signs("…"), style)] if width > 0 else []
        kept.append(Segment(text, style))
        room -= cell_len(text)
    return kept


def trimmed(row: Row) -> Row:
    """The row without the spaces at its end that nobody would see."""
    for end in reversed(range(len(row))):
        text, style, _ = row[end]
        if text and style and (style.bgcolor or style.reverse):
            return row[: end + 1]
        if text := text.rstrip(" "):
            return [*row[:end], Segment(text, style)]
    return []


def restyled(row: Row, style: Style) -> Row:
    return [Segment(text, style + own) for text, own, _ in row]


def words(text: str, style: Style | None = None) -> Iterator[Row]:
    """Safe text as pieces for `flowed`."""
    for word in _WORD.finditer(text.rstrip(" ")):
        yield [Segment(word[0].removeprefix(" "), style)]


def flowed(pieces: Iterable[Row], width: int, first: Row, rest: Row | None = None) -> Iterator[Row]:
    """The pieces, a space apart, after the margins `first` and `rest`. Only one wider than a row is split."""
    margin = width_of(first)
    rest = [Segment(" " * margin)] if rest is None else rest
    room = max(width - max(margin, width_of(rest)), 2)
    row, used = list(first), 0
    for piece in pieces:
        size = width_of(piece)
        for part, part_size in [(piece, size)] if size <= room else _chopped(piece, room):
            if used and used + 1 + part_size > room:
                yield row
                row, used = list(rest), 0
            row += [Segment(" "), *part] if used else part
            used += part_size + bool(used)
    yield row


def _chopped(piece: Row, room: int) -> Iterator[tuple[Row, int]]:
    for text, style, _ in piece:
        for part in chop_cells(text, room):
            yield [Segment(part, style)], cell_len(part)


def paragraphs(text: str, theme: Theme, width: int, first: Row, style: Style | None = None) -> Iterator[Row]:
    """A user's text, wrapped, with its own line breaks kept."""
    for line in text.replace("\r\n", "\n").split("\n"):
        yield from flowed(words(theme.safe(line), style), width, first)
        first = [Segment(" " * width_of(first))]


def rule(title: str, width: int, theme: Theme) -> Row:
    """A heading, which must be safe text, on a line across the width."""
    dash = theme.signs("─")
    row = [
        Segment(f"{dash} ", FAINT),
        Segment(title, BOLD),
        Segment(" " + dash * (width - cell_len(title) - 3), FAINT),
    ]
    return clipped(row, width, theme)


def beside(left: list[Row], right: list[Row], column: int) -> list[Row]:
    """Two pictures side by side, the second from `column` on."""
    pairs = zip_longest(left, right, fillvalue=Row())
    return [padded(one, column) + other if other else one for one, other in pairs]


def table(columns: Mapping[str, Sequence[Row]], theme: Theme, *, names: str) -> Iterator[Row]:
    """Figures under their headings, and the column `names`, which is set to the left.

    Empty columns are left out, and those that don't fit follow in a table of their own.
    """
    from rich.table import Table

    cells = {heading: [[Segment(heading, BOLD)], *rows] for heading, rows in columns.items() if any(rows)}
    widths = {heading: max(map(width_of, rows)) for heading, rows in cells.items()}
    room = theme.width - min(widths[names], _ROOM_FOR_A_NAME)
    waiting, console = (
        [heading for heading in cells if heading != names],
        Console(width=max(theme.width, 200), legacy_windows=False),
    )
    while waiting:
        ends = accumulate(widths[heading] + _COLUMN_GAP for heading in waiting)
        fitting = max(1, sum(end <= room for end in ends))
        shown = [heading for heading in cells if heading == names or heading in waiting[:fitting]]
        grid = Table.grid(padding=(0, _COLUMN_GAP))
        for heading in shown:
            grid.add_column(justify="left" if heading == names else "right", no_wrap=True)
        # A long name has a row to itself: two that were cut short could look alike.
        widest = max(
            _ROOM_FOR_A_NAME, theme.width - sum(widths[each] + _COLUMN_GAP for each in waiting[:fitting])
        )
        short = cells | {names: [name if width_of(name) <= widest else [] for name in cells[names]]}
        for row in zip(*(short[heading] for heading in shown), strict=True):
            grid.add_row(*(Text.assemble(*((text, style or "") for text, style, _ in cell)) for cell in row))
        for name, line in zip(cells[names], console.render_lines(grid, pad=False), strict=True):
            yield from [name] * (width_of(name) > widest)
            yield [Segment(text.replace(FIGURE_PAD, " "), style) for text, style, _ in line]
        waiting = waiting[fitting:]
        if waiting:
            yield []


def texts(column: Iterable[str]) -> list[Row]:
    return [[Segment(text)] if text else [] for text in column]
