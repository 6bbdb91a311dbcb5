"""Picks each player's key moments from a reviewed record: the worst mistakes, and a good move."""

from collections.abc import Mapping
from typing import NamedTuple

from code9cli.game.position import Position
from code9cli.record.record import Record
from code9cli.record.stripping import is_review_stale
from code9cli.record.tree import note_at
from code9cli.record.values import MISTAKE_MARKS, better_line, chances_in, cost_in, win_in
from code9cli.view.story import LOST_BELOW, effect_in_words, named_cards, why_in_words

_MAX_MISTAKES = 3
_MAX_FOLLOWING_MOVES = 2
_POINTS_PER_TURN = 2
"""Ranks a wasted turn against lost chances. It is small, since chances matter far more."""


class Moment(NamedTuple):
    """One move of the main line. Moves are in written form, and texts are in the player's language."""

    ply: int
    position: Position
    """Before the move."""
    move: str
    mark: str
    """The review's: `!` for the good move, else `??`, `?`, `?!`, or empty if it only wasted a turn."""
    better: str
    """The move to play instead. Empty for the good move."""
    following: tuple[str, ...]
    """At most two moves expected after `better`."""
    reason: str
    """It may be a user's own text, so whoever shows it must make it safe."""
    cards: list[str]
    """Those that the reason names."""
    effect: str
    """What the move did to the chances and the race. It holds players' names, which must be made safe."""
    was_lost: bool
    """Whether the player had next to no chance even before the move."""

    @property
    def round(self) -> int:
        return (self.ply - 1) // len(self.position.order) + 1


def key_moments(record: Record, suit: str, names: Mapping[str, str] | None = None) -> list[Moment]:
    """A suit's three mistakes that mattered most, worst first, and then its first `!` move, if it has one.

    Mistakes in a game that was already lost come after all others, and no two have the same better move.
    The list is empty if the record has no review, or its moves have changed since.
    `names`, by suit, stand in for the players' own.
    """
    if is_review_stale(record):
        return []
    moments = [
        moment
        for ply, position in zip(range(1, len(record.moves) + 1), record.positions(), strict=False)
        if position.turn == suit and (moment := _moment_at(record, ply, position, names))
    ]
    mistakes: dict[str, Moment] = {}
    for moment in sorted(moments, key=lambda each: (each.was_lost, -_importance(record, each))):
        if moment.better:
            mistakes.setdefault(moment.better, moment)
    good = [moment for moment in moments if not moment.better]
    return list(mistakes.values())[:_MAX_MISTAKES] + good[:1]


def _moment_at(
    record: Record, ply: int, position: Position, names: Mapping[str, str] | None
) -> Moment | None:
    note, before = note_at(record, ply), note_at(record, ply - 1)
    mark, line = note.values.get("mark", "").strip(), better_line(note, position)
    if line is None and mark != "!":
        return None
    better, *following = line.moves if line else [""]
    chances, win = chances_in(before, record.order), win_in(before, record.order)
    was_lost = win[0] != position.turn if win else bool(chances and chances[position.turn] < LOST_BELOW)
    return Moment(
        ply,
        position,
        record.moves[ply - 1],
        mark if not line or mark in MISTAKE_MARKS else "",
        better,
        tuple(following[:_MAX_FOLLOWING_MOVES]),
        why_in_words(note),
        named_cards(note),
        effect_in_words(record, position.turn, before, note, names) if line else "",
        was_lost,
    )


def _importance(record: Record, moment: Moment) -> float:
    """The points of chances that the move lost, plus a few for each turn that it wasted."""
    before, after = (chances_in(note_at(record, ply), record.order) for ply in (moment.ply - 1, moment.ply))
    suit = moment.position.turn
    loss = max(0, before[suit] - after[suit]) if before and after and moment.mark else 0
    return loss + _POINTS_PER_TURN * cost_in(note_at(record, moment.ply))
