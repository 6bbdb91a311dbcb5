"""How a Position and a Record draw themselves, in a notebook and with rich."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rich.console import Console, ConsoleOptions
from rich.segment import Segment

from code9cli.game.position import Position
from code9cli.notation.text_writer import write_moves
from code9cli.record.record import Record, deal
from code9cli.record.stripping import strip_review
from code9cli.view.safe_text import visible
from code9cli.view.scene import Scene
from code9cli.view.terminal.layout import Row, trimmed
from code9cli.view.terminal.position import position_rows
from code9cli.view.terminal.sheet import sheet_rows
from code9cli.view.terminal.theme import Theme
from code9cli.view.web.page import game_label, last_position_img
from code9cli.view.web.picture import position_svg
from code9cli.view.web.words import markup


def position_as_svg(position: Position) -> str:
    return position_svg(deal(position), 0)


def record_as_html(record: Record) -> str:
    """The grid is an `img`, since notebooks strip inline SVG from a file that isn't trusted."""
    moves = visible(write_moves(strip_review(record), 0, len(record.order)))
    # The two classes keep MathJax from reading a comment's dollar signs as mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="display:flex;flex-wrap:wrap;gap:1em">'
        f"<div>{last_position_img(record)}</div>"
        f'<div style="flex:1 1 16em"><b>{markup(game_label(record))}</b>'
        f'<pre style="white-space:pre-wrap;word-break:normal">{markup(moves)}</pre></div></div>'
    )


def position_for_rich(position: Position, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
    theme = _theme(console, options)
    return _segments(position_rows(deal(position), Scene(position), theme, small=True, has_ply=False))


def record_for_rich(record: Record, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
    return _segments(sheet_rows(record, "", (len(record.moves),), _theme(console, options), is_cut=False))


def _theme(console: Console, options: ConsoleOptions) -> Theme:
    return replace(Theme.of(console), width=max(options.max_width, 1))


def _segments(rows: Iterable[Row]) -> Iterator[Segment]:
    return (segment for row in rows for segment in [*trimmed(row), Segment.line()])
