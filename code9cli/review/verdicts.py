"""From the chances that a move gave up to its mark, and to its player's accuracy. All in thousandths."""

from collections.abc import Iterable
from typing import NamedTuple

from code9cli.engine.engine import WHOLE, Analysis, Line
from code9cli.review.outlook import Outlook

DUBIOUS, MISTAKE, BLUNDER = 100, 200, 300
ONLY_MOVE = "!"
_DECIDED = 950
_WORTHLESS = 500


class Turn(NamedTuple):
    """A move, and what is known of the positions on either side of it."""

    mover: str
    move: int
    is_forced: bool
    before: Outlook
    after: Outlook
    found: Analysis
    """The deepest search of the position before. If the move was in doubt, it is `included`."""

    @property
    def best(self) -> Line:
        return self.found.lines[0]

    @property
    def played(self) -> Line:
        """The move with the play expected after it, if it was searched."""
        return self.found.included or Line((self.move,), dict(self.after.scores), None)

    @property
    def loss(self) -> int:
        """What the mover gave up. Where two searches have judged the move, the kinder one counts."""
        if self.is_forced or self.move == self.best.moves[0]:
            return 0
        kept = self.after.scores[self.mover]
        if not self.after.is_settled:
            kept = max(kept, self.played.scores[self.mover])
        return max(0, min(self.before.scores[self.mover], self.best.scores[self.mover]) - kept)

    @property
    def is_only_move(self) -> bool:
        """Whether the move holds, and the next best would have been a blunder that does not."""
        if self.move != self.best.moves[0] or len(self.found.lines) < 2:
            return False
        kept = min(self.best.scores[self.mover], self.after.scores[self.mover])
        otherwise = self.found.lines[1].scores[self.mover]
        return kept - otherwise >= BLUNDER and otherwise <= WHOLE // 2


def mark_of(turn: Turn) -> str:
    # Letting a proven win go, or walking into a proven loss, is no matter of opinion: less is enough.
    weight = 2 if turn.before.win is not None or turn.after.win is not None else 1
    if turn.loss >= BLUNDER:
        return "??"
    if turn.loss * weight >= MISTAKE:
        return "?"
    if turn.loss * weight >= DUBIOUS:
        return "?!"
    return ONLY_MOVE if turn.is_only_move else ""


def accuracy_of(turns: Iterable[Turn]) -> int:
    """A percentage for one player's moves. Those that could not go wrong count for little or nothing."""
    earned = possible = 0
    for turn in turns:
        if not turn.is_forced:
            weight = 1 if _changes_nothing(turn) else 10
            earned += weight * max(0, _WORTHLESS - turn.loss) ** 2
            possible += weight * _WORTHLESS**2
    return (200 * earned + possible) // (2 * possible) if possible else 100


def _changes_nothing(turn: Turn) -> bool:
    scores = turn.before.scores[turn.mover], turn.after.scores[turn.mover]
    return min(scores) >= _DECIDED or max(scores) <= WHOLE - _DECIDED
