"""What a result is worth to each seat, and the running total of a player or a seat."""

from dataclasses import dataclass, field
from functools import cache

from code9cli.collection.estimates import Estimate, Samples, share

POINT = 12
"""One point, in units that two, three or four share exactly, so that sums are the same in any order."""


@cache
def points_of(result: str, order: str) -> tuple[int, ...] | None:
    """Each seat's part of the point, or None if the game is unfinished."""
    if result == "*":
        return None
    if result == "draw":
        sharing = order
    else:
        sharing = result[0] if result.endswith("-wins") else order.replace(result[0], "")
    return tuple(POINT // len(sharing) if suit in sharing else 0 for suit in order)


@dataclass
class Standing:
    """`games` are the finished ones. A draw is any game in which the point was shared."""

    games: int = 0
    wins: int = 0
    losses: int = 0
    unfinished: int = 0
    points: int = 0
    par_points: int = 0
    accuracy: Samples = field(default_factory=Samples)

    def add(self, points: tuple[int, ...] | None, seat: int) -> None:
        if points is None:
            self.unfinished += 1
            return
        won = points[seat]
        self.games += 1
        self.wins += won == POINT
        self.losses += won == 0
        self.points += won
        self.par_points += POINT // len(points)

    @property
    def draws(self) -> int:
        return self.games - self.wins - self.losses

    @property
    def par(self) -> float | None:
        """The score of an average player at tables of these sizes."""
        return self.par_points / POINT / self.games if self.games else None

    def score(self, samples: float | None = None) -> Estimate | None:
        """Points a game. `samples` is how many independent games these are worth, if not all."""
        return share(self.points / POINT / self.games, samples or self.games) if self.games else None
