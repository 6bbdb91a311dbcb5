"""The analysis board's two lists in the replay viewer: the engine's best moves, and each card's way out."""

from collections.abc import Iterator
from typing import NamedTuple

from rich.segment import Segment

from code9cli.game.position import Position
from code9cli.game.wording import turns_phrase
from code9cli.language import _, ngettext
from code9cli.record.record import Record
from code9cli.review.analysis import Analysis, Candidate, percentages
from code9cli.view.story import outlook_in_words, signed
from code9cli.view.terminal.layout import Row, padded, restyled, rule
from code9cli.view.terminal.position import short_name
from code9cli.view.terminal.theme import BOLD, FAINT, SUIT_STYLES, Theme, move_row
from code9cli.view.ways import WayOut, ways_out

_MOVE_WIDTH = len("AH-off ")
_MOVES_IN_A_LINE = 6


class Aids(NamedTuple):
    """Which of the lists are switched on."""

    shows_best_moves: bool = False
    shows_ways: bool = False
    analysis: Analysis | None = None
    """Of the position on the screen. None until the engine has answered."""


def aid_rows(aids: Aids, record: Record, position: Position, theme: Theme, width: int) -> Iterator[Row]:
    """The rows may be too wide, and are for the caller to cut."""
    if aids.shows_best_moves:
        name = short_name(record, position.turn, theme)
        yield rule(_("Best moves for {name}", name=name), width, theme)
        yield from _best_moves(aids.analysis, position.turn, theme)
    if aids.shows_ways:
        yield rule(_("Ways out"), width, theme)
        rows = [_way(way, theme) for way in ways_out(position)]
        yield from rows or [[Segment(_("Every card is on the edge."), FAINT)]]


def _best_moves(analysis: Analysis | None, mover: str, theme: Theme) -> Iterator[Row]:
    if analysis is None or not analysis.lines:
        yield [Segment(_("The game is over.") if analysis else _("Thinking") + theme.signs("…"), FAINT)]
        return
    for line in analysis.lines:
        row = padded(restyled(move_row(line.moves[0]), BOLD), _MOVE_WIDTH)
        row.append(Segment(f"{percentages(line.chances)[mover]:>3}% {signed(line.lead[mover]):>5}"))
        if outlook := _short_outlook(line, mover):
            row.append(Segment(f" {outlook}", BOLD))
        yield [*row, Segment("".join(f" {move}" for move in line.moves[1:_MOVES_IN_A_LINE]), FAINT)]


def _short_outlook(line: Candidate, mover: str) -> str:
    """A proof without its player's name, so that the number fits in the panel."""
    if line.win is None:
        return outlook_in_words(line, {})
    suit, turns = line.win
    return (
        _("wins within {turns}", turns=turns_phrase(turns))
        if suit == mover
        else _("loses within {turns}", turns=turns_phrase(turns))
    )


def _way(way: WayOut, theme: Theme) -> Row:
    row = [Segment(theme.card(way.card), SUIT_STYLES[way.card[1]] + BOLD), Segment(f" {way.square}  ", FAINT)]
    if way.path:
        steps = ngettext("{number} step", "{number} steps", len(way.path))
        return [*row, Segment(f"{steps}: {' '.join(way.path)}")]
    walls = (Segment(f" {theme.card(wall)}", SUIT_STYLES[wall[1]]) for wall in way.walls)
    return [*row, Segment(_("shut in by")), *walls]
