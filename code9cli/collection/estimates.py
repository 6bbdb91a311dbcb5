"""Figures with their 95% intervals."""

from dataclasses import dataclass
from math import inf, sqrt
from typing import NamedTuple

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
    return Estimate(mean, max(0.0, middle - margin), min(1.0, middle + margin))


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


def _student_t(freedom: int) -> float:
    if freedom <= len(_STUDENT_T):
        return _STUDENT_T[freedom - 1]
    # The Cornish-Fisher series, within 0.3% from here on.
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
