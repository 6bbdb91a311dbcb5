"""Picks each player's key moments from a reviewed record: the worst mistakes, and a good move."""

from collections.abc import Sequence
from typing import NamedTuple

from code9cli.game.position import Position
from code9cli.record.record import Record
from code9cli.record.stripping import is_review_stale
from code9cli.record.tree import Note, note_at
from code9cli.record.values import MISTAKE_MARKS, better_line, chances_in, cost_in, refutation_line, win_in
from code9cli.review.reasons import Reason, reason_in

_MAX_MISTAKES = 3
_POINTS_PER_TURN = 2
"""Ranks a wasted turn against lost chances. It is small, since chances matter far more."""


class Moment(NamedTuple):
    """One move of the main line. Moves are in written form."""

    ply: int
    position: Position
    """Before the move."""
    move: str
    mark: str
    """The review's: `!` for the good move, else `??`, `?`, `?!`, or empty if it only wasted a turn."""
    better: str
    """The move to play instead. Empty for the good move."""
    following: tuple[str, ...]
    """The moves expected after `better`."""
    refutation: tuple[str, ...]
    """The best play after `move`, from the next player's reply on. Empty if the review stores none."""
    note_before: Note
    note: Note
    is_worst: bool = False
    """Whether it is the worst of several mistakes by its player."""

    @property
    def round(self) -> int:
        return (self.ply - 1) // len(self.position.order) + 1

    @property
    def replies(self) -> tuple[str, ...]:
        """As much of the refutation as shows the reason."""
        return telling_replies(reason_in(self.note), self.position.play(self.move), self.refutation)

    @property
    def plan(self) -> tuple[str, ...]:
        """The better line, up to the later move that the reason speaks of. Empty if it speaks of none."""
        reason = reason_in(self.note)
        remedy = reason.parts[-1] if reason else None
        # Where no other card has a part in it, the grid after the better move shows it all.
        if not (remedy and remedy.is_about_the_better_move and {"other", "wall"} & remedy.named.keys()):
            return ()
        line = _as_far_as(remedy, self.position, (self.better, *self.following))
        return line if len(line) > 1 else ()

    @property
    def loss(self) -> int:
        """By how many points of 100 the move lowered its player's chances."""
        before, after = (chances_in(note, self.position.order) for note in (self.note_before, self.note))
        return max(0, before[self.position.turn] - after[self.position.turn]) if before and after else 0


def all_moments(record: Record, suit: str) -> list[Moment]:
    """Each of a suit's moves that the review marks or finds wasteful, unless its loss was already proven.

    The list is empty if the record has no review, or its moves have changed since.
    """
    if is_review_stale(record):
        return []
    moments = [
        moment
        for ply, position in zip(range(1, len(record.moves) + 1), record.positions(), strict=False)
        if position.turn == suit and (moment := _moment_at(record, ply, position))
    ]
    mistakes = [moment for moment in moments if moment.better]
    worst = max(mistakes, key=_importance).ply if len(mistakes) > 1 else None
    return [moment._replace(is_worst=moment.ply == worst) for moment in moments]


def key_moments(record: Record, suit: str) -> list[Moment]:
    """A suit's three mistakes that mattered most and its first `!` move, in the order of play.

    No two have the same better move.
    """
    moments = all_moments(record, suit)
    mistakes: dict[str, Moment] = {}
    for moment in sorted(moments, key=_importance, reverse=True):
        if moment.better:
            mistakes.setdefault(moment.better, moment)
    good = [moment for moment in moments if not moment.better]
    return sorted(list(mistakes.values())[:_MAX_MISTAKES] + good[:1], key=lambda moment: moment.ply)


def _moment_at(record: Record, ply: int, position: Position) -> Moment | None:
    note, before = note_at(record, ply), note_at(record, ply - 1)
    mark, line = note.values.get("mark", "").strip(), better_line(note, position)
    win = win_in(before, record.order)
    if (line is None and mark != "!") or (win and win[0] != position.turn):
        return None
    better, *following = line.moves if line else [""]
    mark = mark if not line or mark in MISTAKE_MARKS else ""
    move = record.moves[ply - 1]
    refutation = refutation_line(note, position.play(move))
    replies = refutation.moves if refutation else ()
    return Moment(ply, position, move, mark, better, tuple(following), replies, before, note)


def _importance(moment: Moment) -> float:
    """The points of chances that the move lost, plus a few for each turn that it wasted."""
    return (moment.loss if moment.mark else 0) + _POINTS_PER_TURN * cost_in(moment.note)


def telling_replies(reason: Reason | None, after: Position, refutation: Sequence[str]) -> tuple[str, ...]:
    """The refutation, up to the rival's move that the reason speaks of. Empty if it speaks of none."""
    if not reason or reason.is_about_the_better_move:
        return ()
    return _as_far_as(reason, after, refutation)


def _as_far_as(part: Reason, position: Position, line: Sequence[str]) -> tuple[str, ...]:
    """The line, up to the move or capture that one sentence speaks of. Empty if it speaks of none."""
    named = part.named
    card, square = named.get("card"), named.get("exit")
    if "square" in named:
        card, square = named.get("other", card), named["square"]
    victim = named.get("wall", card) if part.idea == "no capture" else None
    for ply, move in enumerate(line, 1):
        position = position.play(move)
        if move[3:] == victim or (square and move[:2] == card == position.cards.get(square)):
            return tuple(line[:ply])
    return ()
