"""The sequential test of whether one bot is better than another, with a deal's games as one sample.

It is the generalised sequential probability ratio test, as in fishtest and fastchess: each hypothesis fixes
only the mean score, and is given the likeliest spread of results that has this mean.
"""

from collections import Counter
from collections.abc import Mapping
from math import log, log10

ERROR_RATE = 0.05
BOUND = log(1 / ERROR_RATE)
"""A little wider than Wald's log(19), which allows for no error in its own approximation."""
LARGEST_ELO = 1000

_HALVINGS = 40
_DEALS_TO_STALL = 100
_HOPELESS_DEALS = 10_000


def score_at(elo: float, players: int) -> float:
    """The expected score of a bot that is so much stronger than each of the others."""
    return float(1 / (1 + (players - 1) * 10 ** (-elo / 400)))


def elo_at(score: float | None) -> float | None:
    """For two players. A score of nothing or everything has none."""
    return 400 * log10(score / (1 - score)) if score is not None and 0 < score < 1 else None


class Sprt:
    """Is the first bot `elo1` better than the others, or only `elo0`? Once settled, it stays so."""

    def __init__(self, elo0: float, elo1: float) -> None:
        self.elo0, self.elo1 = elo0, elo1
        self.llr = 0.0
        """The logarithm of the likelihood ratio."""
        self.scores: Counter[float] = Counter()

    def add(self, score: float, players: int) -> None:
        """`score` is the first bot's mean over one deal."""
        if self.is_better is None:
            self.scores[score] += 1
            means = score_at(self.elo0, players), score_at(self.elo1, players)
            self.llr = _evidence_against(means[0], self.scores) - _evidence_against(means[1], self.scores)

    @property
    def is_better(self) -> bool | None:
        """None until the test is settled."""
        return None if abs(self.llr) < BOUND else self.llr > 0

    @property
    def is_stalled(self) -> bool:
        """Whether many deals all had one score, so near the middle of the bounds that no end is in sight."""
        deals = self.scores.total()
        is_hopeless = abs(self.llr) * _HOPELESS_DEALS < BOUND * deals
        return len(self.scores) == 1 and deals >= _DEALS_TO_STALL and is_hopeless and self.is_better is None


def _evidence_against(mean: float, scores: Mapping[float, int]) -> float:
    """How much less likely the scores are, at best, if their true mean is this: Owen's empirical likelihood.

    The ends of the search allow for scores of 0 and 1 that have not been seen yet.
    """
    gaps = [(score - mean, times) for score, times in scores.items()]
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(_HALVINGS):
        tilt = (low + high) / 2
        if sum(times * gap / (1 + tilt * gap) for gap, times in gaps) > 0:
            low = tilt
        else:
            high = tilt
    return sum(times * log(1 + tilt * gap) for gap, times in gaps)
