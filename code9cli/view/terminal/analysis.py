"""The picture that `analyse` draws: the position, and the best moves with their chances and lines."""

from collections.abc import Iterator
from dataclasses import replace

from rich.segment import Segment

from code9cli.engine.engine import Win
from code9cli.record.record import Record
from code9cli.record.tree import note_at
from code9cli.record.values import format_shares
from code9cli.review.analysis import Advice, Option
from code9cli.view.scene import scene_at
from code9cli.view.terminal.layout import Row, flowed, padded, restyled, words
from code9cli.view.terminal.position import position_rows, short_name
from code9cli.view.terminal.theme import BOLD, FAINT, SUIT_STYLES, Theme, move_row

_BAR = 20
_MOVE_COLUMN = 12
_LONGEST_LINE = 9


def advice_rows(record: Record, advice: Advice, theme: Theme) -> Iterator[Row]:
    scene = scene_at(record)
    note = replace(note_at(record, scene.ply), values={"eval": format_shares(advice.chances)})
    yield from position_rows(record, scene, theme, note, small=True)
    if not advice.options:
        return
    yield []
    mover = scene.position.turn
    for place, option in enumerate(advice.options, 1):
        yield from _option_rows(record, option, place, mover, theme)
    yield []
    summary = f"Chances for {short_name(record, mover, theme)}, after {advice.nodes:,} nodes."
    yield from flowed(words(summary, FAINT), theme.width, [])


def _option_rows(record: Record, option: Option, place: int, mover: str, theme: Theme) -> Iterator[Row]:
    share = option.chances[mover]
    filled = (share * _BAR + 50) // 100
    move = padded([Segment(f" {place}. ", FAINT), *restyled(move_row(option.moves[0]), BOLD)], _MOVE_COLUMN)
    pieces = [[Segment(f"{share:>3}%", BOLD)]]
    if theme.width > _MOVE_COLUMN + _BAR + len("100% "):
        bar = theme.signs("█" * filled), theme.signs("·" * (_BAR - filled))
        pieces.append([Segment(bar[0], SUIT_STYLES[mover]), Segment(bar[1], FAINT)])
    if option.win is not None:
        pieces += words(_proven(record, option.win, theme), SUIT_STYLES[option.win.suit] + BOLD)
    elif len(record.order) > 2:
        others = (suit for suit in record.order if suit != mover)
        pieces += (
            [Segment(f"{theme.suit(suit)} {option.chances[suit]}%", SUIT_STYLES[suit])] for suit in others
        )
    yield from flowed(pieces, theme.width, move)
    if sequel := option.moves[1 : _LONGEST_LINE + 1]:
        yield from flowed(
            map(move_row, sequel), theme.width, [Segment("then ".rjust(_MOVE_COLUMN + 1), FAINT)]
        )


def _proven(record: Record, win: Win, theme: Theme) -> str:
    when = "one turn" if win.turns == 1 else f"at most {win.turns} turns"
    return f"{short_name(record, win.suit, theme)} wins in {when}"
