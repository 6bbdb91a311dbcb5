"""Picks each player's key moments from a reviewed record: the worst mistakes, and a good move."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from code9cli.game.cards import CARD_BY_NAME
from code9cli.game.position import Position, board_at
from code9cli.game.race import steps_out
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
        reason, line = reason_in(self.note), (self.better, *self.following)
        remedy = reason.parts[-1] if reason else None
        if not (remedy and remedy.kind.startswith(("line-", "plan-", "then-"))):
            return ()
        named, positions = remedy.named, accumulate(line, Position.play, initial=self.position)
        for ply, (move, position) in enumerate(zip(line, list(positions)[1:], strict=True), 1):
            steps = steps_out(board_at(position), CARD_BY_NAME[named["card"]])
            has_happened = {
                "then-clears": move[3:] == named.get("wall"),
                "line-blocker": position.cards.get(named.get("square", "")) == move[:2] == named.get("own"),
                "then-reaches": steps == 0,
                "line-offer": steps == 0,
            }
            if ply > 1 and has_happened.get(remedy.kind, move == named.get("later")):
                return line[:ply]
        return ()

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
    return [
        moment
        for ply, position in zip(range(1, len(record.moves) + 1), record.positions(), strict=False)
        if position.turn == suit and (moment := _moment_at(record, ply, position))
    ]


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
    named = reason.named if reason else {}
    card, shown = named.get("rival", named.get("card", "")), 0
    if card[1:] not in after.order[:-1]:
        return ()
    position = after
    for ply, move in enumerate(refutation, 1):
        position = position.play(move)
        if move[:2] != card:
            continue
        if position.cards.get(named.get("square", "")) == card or move[3:] == named.get("wall"):
            return tuple(refutation[:ply])
        shown = shown or ply
    return tuple(refutation[:shown])
