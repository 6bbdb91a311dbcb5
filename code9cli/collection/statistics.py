"""What a result is worth, and every figure's 95% interval."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from math import inf, sqrt
from typing import NamedTuple

from code9cli.record.record import Record
from code9cli.record.results import winner_of
from code9cli.review.losses import Losses, losses_of

Z = 1.959964
"""95% of a normal distribution lies within this many standard deviations of its mean."""

_STUDENT_T = (12.706, 4.303, 3.182, 2.776, 2.571)


class Estimate(NamedTuple):
    """`low` and `high` are None where one sample is all there is to go on."""

    value: float
    low: float | None
    high: float | None


def share(mean: float, samples: float) -> Estimate:
    """Wilson's interval, for scores from 0 to 1. It holds for few games and for a perfect score."""
    weight = Z * Z / samples
    middle = (mean + weight / 2) / (1 + weight)
    margin = sqrt(mean * (1 - mean) * weight + weight * weight / 4) / (1 + weight)
    # Rounding must not leave a perfect score outside its own interval.
    return Estimate(mean, min(mean, max(0.0, middle - margin)), max(mean, min(1.0, middle + margin)))


@dataclass
class Samples:
    """What the mean of a stream of numbers needs."""

    count: int = 0
    total: float = 0
    squares: float = 0

    def add(self, value: float, times: int = 1) -> None:
        self.count += times
        self.total += value * times
        self.squares += value * value * times

    def mean(self, ceiling: float = inf) -> Estimate | None:
        """With Student's interval, for values that can't be below 0 or above `ceiling`."""
        if self.count < 2:
            return Estimate(self.total, None, None) if self.count else None
        mean, margin = self.total / self.count, _student_t(self.count - 1) * self._error()
        return Estimate(mean, max(0.0, mean - margin), min(ceiling, mean + margin))

    def mean_share(self) -> Estimate:
        """For values from 0 to 1 that are often equal. One more at each end keeps the interval open."""
        padded = Samples(self.count + 2, self.total + 1, self.squares + 1)
        mean, middle, margin = self.total / self.count, padded.total / padded.count, Z * padded._error()
        return Estimate(mean, max(0.0, min(mean, middle - margin)), min(1.0, max(mean, middle + margin)))

    def _error(self) -> float:
        spread = max(0.0, self.squares - self.total * self.total / self.count)
        return sqrt(spread / (self.count - 1) / self.count)


@dataclass
class Ratio:
    """A total over a count, such as turns over moves, in which each pair that is added is one sample."""

    samples: int = 0
    total: float = 0
    count: int = 0
    _products: tuple[float, float, float] = (0, 0, 0)

    def add(self, total: float, count: int) -> None:
        self.samples, self.total, self.count = self.samples + 1, self.total + total, self.count + count
        totals, mixed, counts = self._products
        self._products = totals + total * total, mixed + total * count, counts + count * count

    def estimate(self) -> Estimate | None:
        if self.samples < 2:
            return Estimate(self.total / self.count, None, None) if self.samples else None
        ratio, (totals, mixed, counts) = self.total / self.count, self._products
        squares = max(0.0, totals - 2 * ratio * mixed + ratio * ratio * counts)
        margin = _student_t(self.samples - 1) * sqrt(squares * self.samples / (self.samples - 1)) / self.count
        return Estimate(ratio, max(0.0, ratio - margin), ratio + margin)


def _student_t(freedom: int) -> float:
    if freedom <= len(_STUDENT_T):
        return _STUDENT_T[freedom - 1]
    # The Cornish-Fisher series, within 0.3% from here on.
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)


POINT = 12
"""One point, in units that two, three or four share exactly, so that sums are the same in any order."""


@cache
def points_of(result: str, order: str) -> tuple[int, ...] | None:
    """Each seat's part of the point, or None if the game is unfinished."""
    if result == "*":
        return None
    sharing = order if result == "draw" else winner_of(result) or order.replace(result[0], "")
    return tuple(POINT // len(sharing) if suit in sharing else 0 for suit in order)


class Review(NamedTuple):
    """What a game's review says of each suit."""

    accuracy: dict[str, int]
    losses: dict[str, Losses]


def review_of(record: Record) -> Review | None:
    """None unless the game has a review that still fits its moves."""
    if 0 not in record.notes:
        return None
    review = Review(record.accuracy, losses_of(record))
    return review if review.accuracy or review.losses else None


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
    turns_lost: Ratio = field(default_factory=Ratio)
    mistakes: Counter[str] = field(default_factory=Counter)
    ideas: Counter[str] = field(default_factory=Counter)

    def add(self, points: tuple[int, ...] | None, seat: int, games: int = 1) -> None:
        if points is None:
            self.unfinished += games
            return
        won = points[seat]
        self.games += games
        if won == POINT:
            self.wins += games
        elif won == 0:
            self.losses += games
        self.points += games * won
        self.par_points += games * (POINT // len(points))

    def add_review(self, review: Review, suit: str) -> None:
        if suit in review.accuracy:
            self.accuracy.add(review.accuracy[suit])
        if losses := review.losses.get(suit):
            self.turns_lost.add(losses.turns, losses.moves)
            self.mistakes.update(losses.mistakes)
            self.ideas.update(losses.ideas)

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


class Score:
    """Add the games in order, so that those of one deal come together. Memory is flat."""

    def __init__(self) -> None:
        self.standing = Standing()
        self.deals = 0
        self._deal = self._deal_games = self._deal_points = 0
        # Sums over the deals, of: points squared, points times games, games squared.
        self._pp = self._pg = self._gg = 0

    def add(self, deal: int, points: tuple[int, ...] | None, seat: int) -> None:
        """`deal` is the deal's number, from 1, and `points` is what each seat got."""
        if deal != self._deal:
            self._deal, self._deal_games, self._deal_points = deal, 0, 0
            self.deals += 1
        self.standing.add(points, seat)
        self._count_deal(-1)
        self._deal_games += 1
        self._deal_points += points[seat] if points else 0
        self._count_deal(+1)

    def _count_deal(self, sign: int) -> None:
        self._pp += sign * self._deal_points**2
        self._pg += sign * self._deal_points * self._deal_games
        self._gg += sign * self._deal_games**2

    def estimate(self) -> Estimate:
        """Wilson's interval, for as many independent games as would give the spread seen between deals.

        One imagined deal of the widest possible spread is counted in, so that a few deals which happen to
        agree claim no certainty.
        """
        games, points = self.standing.games, self.standing.points
        mean, score = points / games, points / (games * POINT)
        squares = max(0.0, self._pp - 2 * mean * self._pg + mean * mean * self._gg) / POINT**2
        widest = score * (1 - score) * (games / self.deals) ** 2
        spread = (squares / widest + 1) / self.deals if widest else 1.0
        return share(score, self.deals / min(spread, 1.0))
