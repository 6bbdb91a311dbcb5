"""How a position stands, and what one position's proof says of its neighbours."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from code9cli.engine.engine import WHOLE, Win
from code9cli.engine.evaluation import apportion


class Outlook(NamedTuple):
    scores: Mapping[str, int]
    """Each player's expected share of the game, in thousandths and in order of play."""
    win: Win | None = None
    """In no turns, once the 9 is off."""
    is_drawn: bool = False
    """Whether the game was stopped here by a rule that draws it."""

    @property
    def is_settled(self) -> bool:
        return self.is_drawn or self.win is not None

    def knowing(self, win: Win | None) -> "Outlook":
        """The same position, once `win` is proven of it as well."""
        if win is None or self.is_drawn or (self.win is not None and self.win.turns <= win.turns):
            return self
        return Outlook({suit: WHOLE if suit == win.suit else 0 for suit in self.scores}, win)


def drawn(order: Sequence[str]) -> Outlook:
    return Outlook(dict(zip(order, apportion([1] * len(order), WHOLE), strict=True)), is_drawn=True)


def win_before(win: Win | None, mover: str, was_forced: bool) -> Win | None:
    """What a win after a move proves of the position before it."""
    if win is not None and win.suit == mover:
        return Win(mover, win.turns + 1)
    return win if was_forced else None


def win_after(win: Win | None, mover: str) -> Win | None:
    """A win that is proven of a move, with its turns counted from the position after that move."""
    return Win(mover, win.turns - 1) if win is not None and win.suit == mover else win


def percentages(scores: Mapping[str, int]) -> dict[str, int]:
    """Whole numbers that add up to 100. Rounding never makes a certainty of what is only likely."""
    shares = list(scores.values())
    parts = apportion(shares, 100)
    if 100 in parts and WHOLE not in shares:
        runner_up = max((seat for seat, part in enumerate(parts) if part == 0), key=shares.__getitem__)
        parts[parts.index(100)], parts[runner_up] = 99, 1
    return dict(zip(scores, parts, strict=True))
