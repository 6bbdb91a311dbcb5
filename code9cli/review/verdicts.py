"""What a move gave away, in chances and in turns, and from that its mark and its player's accuracy.

Chances are in thousandths, and turns in the engine's units, of which TURN make one.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from code9cli.engine.chances import WHOLE
from code9cli.engine.engine import RootMove, SearchResult, Win
from code9cli.engine.evaluation import TURN
from code9cli.review.analysis import percentages

DUBIOUS, MISTAKE, BLUNDER = 100, 200, 300
ONLY_MOVE = "!"
WASTED_TURN = TURN * 3 // 4
"""From here on a cost is written as a whole turn, and gets a reason."""

_MAX_WASTE_MARKS = 3
_NOISE = TURN // 8
"""A loss so small that it may be only the search's error."""


class Assessment(NamedTuple):
    """How a position stands, by suit in order of play."""

    scores: dict[str, int]
    leads: dict[str, int]
    win: Win | None = None
    """In no turns, once the 9 is off."""
    is_drawn: bool = False
    """Whether the game was stopped here by a rule that draws it."""
    drawn_share: int = 0
    """With two players, how much of the lower score comes from draws, out of WHOLE."""

    @property
    def is_settled(self) -> bool:
        return self.is_drawn or self.win is not None


class Verdict(NamedTuple):
    """A move beside the best one. Both come from one search, at one depth."""

    mover: str
    found: SearchResult
    """It has the move `included`."""
    after: Assessment
    """By the searches that follow. Where they and `found` disagree about the move, the kinder one counts."""
    average_loss: int = 0
    """What the average legal move would give away, as `total_loss` counts it."""
    kingmaker: str = ""
    """A rival with no chance left, on whose choice it depends whether the move was a mistake."""

    @property
    def best(self) -> RootMove:
        return self.found.lines[0]

    @property
    def played(self) -> RootMove:
        assert self.found.included
        return self.found.included

    @property
    def is_best(self) -> bool:
        return self.played.moves[0] == self.best.moves[0]

    @property
    def loss(self) -> int:
        """Of the mover's chances."""
        return max(0, -self.gain(self.mover))

    @property
    def rival_gain(self) -> int:
        """The most that any rival gains. With three or four players, that need not come from the mover."""
        return max(self.gain(suit) for suit in self.after.scores if suit != self.mover)

    def gain(self, suit: str) -> int:
        if self.is_best:
            return 0
        gains = [self.after.scores[suit] - self.best.scores[suit]]
        if not self.after.is_settled:
            gains.append(self.played.scores[suit] - self.best.scores[suit])
        return max(gains) if suit == self.mover else min(gains)

    @property
    def cost(self) -> int:
        """Of the mover's lead. Turns spent on better chances, or on the quickest proven win, are not lost."""
        best, played, mover = self.best, self.played, self.mover
        cost = best.leads[mover] - max(played.leads[mover], self.after.leads[mover])
        if best.win and played.win and best.win.suit == played.win.suit == mover:
            delay = (played.win.turns - best.win.turns) * TURN
            return max(cost, delay) if delay else 0
        return 0 if self.is_best or self.gain(mover) >= DUBIOUS // 2 else max(0, cost)

    @property
    def total_loss(self) -> int:
        return total_loss_of(self.cost, self.loss)

    @property
    def is_only_move(self) -> bool:
        """Whether the move holds, and the next best would have been a blunder that does not."""
        if not self.is_best or len(self.found.lines) < 2:
            return False
        kept = min(self.best.scores[self.mover], self.after.scores[self.mover])
        otherwise = self.found.lines[1].scores[self.mover]
        return kept - otherwise >= BLUNDER and otherwise <= WHOLE // 2

    @property
    def mark(self) -> str:
        """For what it did to the chances. `marks_of` has the last word."""
        # Letting a proven win go, or walking into a proven loss, is no matter of opinion: less is enough.
        loss = self.loss * (2 if self.best.win or self.after.win else 1)
        if self.loss >= BLUNDER:
            return "??"
        if loss >= MISTAKE or (self.rival_gain >= BLUNDER and loss >= DUBIOUS):
            return "?"
        if loss >= DUBIOUS or self.rival_gain >= MISTAKE:
            return "?!"
        return ONLY_MOVE if self.is_only_move else ""


def total_loss_of(cost: int, loss: int) -> int:
    """Both measures as one: ten points of chances count as a turn."""
    return max(cost, loss * TURN // DUBIOUS, 0)


def marks_of(verdicts: Sequence[Verdict], assessments: Sequence[Assessment]) -> list[str]:
    """`assessments` are those before and after each move, as they will be shown.

    Of the moves that only wasted turns, each player's few costliest are marked, so as to bury nothing.
    """
    marks = [
        _graded(verdict, *around) for verdict, around in zip(verdicts, pairwise(assessments), strict=True)
    ]
    wasteful = [at for at, verdict in enumerate(verdicts) if not marks[at] and verdict.cost >= WASTED_TURN]
    wasteful.sort(key=lambda at: -verdicts[at].cost)
    for suit in {verdict.mover for verdict in verdicts}:
        for at in [at for at in wasteful if verdicts[at].mover == suit][:_MAX_WASTE_MARKS]:
            marks[at] = "?!"
    return marks


def _graded(verdict: Verdict, before: Assessment, after: Assessment) -> str:
    """Two searches must agree that a move is a mistake. How bad it is goes by the figures that are shown."""
    fall = (
        (percentages(before.scores)[verdict.mover] - percentages(after.scores)[verdict.mover]) * WHOLE // 100
    )
    if verdict.is_best or (fall < DUBIOUS and "?" not in verdict.mark):
        return verdict.mark
    if fall >= BLUNDER:
        return "??"
    return "?" if fall >= MISTAKE or verdict.mark in ("?", "??") else "?!"


def accuracy_of(verdicts: Iterable[Verdict]) -> int:
    """A percentage for one player's moves: each earns from all, for the best, to nothing, for an average one.

    A move where every choice is much the same counts for little, and one that lost chances counts for more.
    """
    earned = possible = 0
    for verdict in verdicts:
        weight = min(verdict.average_loss, TURN) + verdict.loss * TURN // DUBIOUS
        scale = min(max(verdict.average_loss, TURN // 2), 3 * TURN // 2)
        earned += weight * max(0, scale - max(0, verdict.total_loss - _NOISE)) * WHOLE // scale
        possible += weight * WHOLE
    return (200 * earned + possible) // (2 * possible) if possible else 100
