"""The picture that `analyse` draws: the position, and the best moves with their chances and lines."""

from collections.abc import Iterator
from dataclasses import replace

from rich.segment import Segment

from code9cli.language import _, thousands
from code9cli.record.figures import format_shares
from code9cli.record.record import Record
from code9cli.record.tree import note_at
from code9cli.review.analysis import Analysis, Candidate, draw_percentage, percentages
from code9cli.view.scene import scene_at
from code9cli.view.story import RARE_DRAW, outlook_in_words, signed
from code9cli.view.terminal.layout import Row, flowed, padded, restyled, words
from code9cli.view.terminal.position import position_rows, short_name
from code9cli.view.terminal.theme import BOLD, FAINT, SUIT_STYLES, Theme, move_row

_BAR = 20
_MOVE_COLUMN = 12
_LONGEST_LINE = 9


def analysis_rows(record: Record, found: Analysis, theme: Theme) -> Iterator[Row]:
    scene = scene_at(record)
    values = {"eval": format_shares(percentages(found.chances)), "lead": format_shares(found.lead)}
    if found.draw is not None:
        values["draw"] = str(draw_percentage(found.draw))
    note = replace(note_at(record, scene.ply), values=values)
    yield from position_rows(record, scene, theme, note, small=True)
    if not found.lines:
        return
    yield []
    mover = scene.position.turn
    for place, option in enumerate(found.lines, 1):
        yield from _option_rows(record, option, place, mover, theme)
    yield []
    summary = _(
        "Chances and lead in turns for {name}, after {nodes} nodes.",
        name=short_name(record, mover, theme),
        nodes=thousands(found.nodes),
    )
    if any(draw_percentage(option.draw or 0) >= RARE_DRAW for option in found.lines):
        summary += " " + _("In the chances, a draw counts as half a win.")
    yield from flowed(words(summary, FAINT), theme.width, [])


def _option_rows(record: Record, option: Candidate, place: int, mover: str, theme: Theme) -> Iterator[Row]:
    chances = percentages(option.chances)
    share = chances[mover]
    filled = (share * _BAR + 50) // 100
    move = padded([Segment(f"{place:>2}. ", FAINT), *restyled(move_row(option.moves[0]), BOLD)], _MOVE_COLUMN)
    pieces = [[Segment(f"{share:>3}% {signed(option.lead[mover]):>5}", BOLD)]]
    if theme.width > _MOVE_COLUMN + _BAR + len("100% -10.5 "):
        bar = theme.signs("█" * filled), theme.signs("·" * (_BAR - filled))
        pieces.append([Segment(bar[0], SUIT_STYLES[mover]), Segment(bar[1], FAINT)])
    outlook = outlook_in_words(option, {suit: short_name(record, suit, theme) for suit in record.order})
    if option.win is not None:
        pieces += words(outlook, SUIT_STYLES[option.win[0]] + BOLD)
    elif option.draw is not None:
        pieces += words(outlook)
    else:
        others = (suit for suit in record.order if suit != mover)
        pieces += ([Segment(f"{theme.suit(suit)} {chances[suit]}%", SUIT_STYLES[suit])] for suit in others)
    yield from flowed(pieces, theme.width, move)
    if sequel := option.moves[1 : _LONGEST_LINE + 1]:
        yield from flowed(
            map(move_row, sequel), theme.width, [Segment(f"{_('then')} ".rjust(_MOVE_COLUMN + 1), FAINT)]
        )
