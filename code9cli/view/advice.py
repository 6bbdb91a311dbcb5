"""The picture that `analyse` draws: the position, and the best moves with their chances and lines."""

from collections.abc import Iterator
from dataclasses import replace

from rich.segment import Segment

from code9cli.engine import Win
from code9cli.record.record import Record
from code9cli.record.tree import note_at
from code9cli.record.values import format_shares
from code9cli.review.advice import Advice, Option
from code9cli.view.look import BOLD, FAINT, SUIT_STYLES, Look, move_row
from code9cli.view.rows import Row, flowed, padded, restyled, words
from code9cli.view.scene import scene_at
from code9cli.view.table import short_name, table_rows

_BAR = 20
_MOVE_COLUMN = 12
_LONGEST_LINE = 9


def advice_rows(record: Record, advice: Advice, look: Look) -> Iterator[Row]:
    scene = scene_at(record)
    note = replace(note_at(record, scene.ply), values={"eval": format_shares(advice.chances)})
    yield from table_rows(record, scene, look, note, small=True)
    if not advice.options:
        return
    yield []
    mover = scene.position.turn
    for place, option in enumerate(advice.options, 1):
        yield from _option_rows(record, option, place, mover, look)
    yield []
    summary = f"Chances for {short_name(record, mover, look)}, after {advice.nodes:,} nodes."
    yield from flowed(words(summary, FAINT), look.width, [])


def _option_rows(record: Record, option: Option, place: int, mover: str, look: Look) -> Iterator[Row]:
    share = option.chances[mover]
    filled = (share * _BAR + 50) // 100
    move = padded([Segment(f" {place}. ", FAINT), *restyled(move_row(option.moves[0]), BOLD)], _MOVE_COLUMN)
    pieces = [[Segment(f"{share:>3}%", BOLD)]]
    if look.width > _MOVE_COLUMN + _BAR + len("100% "):
        bar = look.signs("█" * filled), look.signs("·" * (_BAR - filled))
        pieces.append([Segment(bar[0], SUIT_STYLES[mover]), Segment(bar[1], FAINT)])
    if option.win is not None:
        pieces += words(_proven(record, option.win, look), SUIT_STYLES[option.win.suit] + BOLD)
    elif len(record.order) > 2:
        others = (suit for suit in record.order if suit != mover)
        pieces += (
            [Segment(f"{look.suit(suit)} {option.chances[suit]}%", SUIT_STYLES[suit])] for suit in others
        )
    yield from flowed(pieces, look.width, move)
    if sequel := option.moves[1 : _LONGEST_LINE + 1]:
        yield from flowed(
            map(move_row, sequel), look.width, [Segment("then ".rjust(_MOVE_COLUMN + 1), FAINT)]
        )


def _proven(record: Record, win: Win, look: Look) -> str:
    when = "one turn" if win.turns == 1 else f"at most {win.turns} turns"
    return f"{short_name(record, win.suit, look)} wins in {when}"
