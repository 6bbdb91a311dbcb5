"""What `stats` says of any collection: how many games, how they ended and how long they ran."""

from collections import Counter
from itertools import count
from math import isqrt
from typing import NamedTuple

from code9cli.collection.estimates import Estimate, Samples
from code9cli.record.record import Record

_MOST_BARS = 12


class Bar(NamedTuple):
    """The games of `first` to `last` plies."""

    first: int
    last: int
    games: int


class Summary:
    """Lengths are those of finished games. One with no moves written down has none."""

    def __init__(self) -> None:
        self.finished = 0
        self.unfinished = 0
        self.drawn = 0
        self._lengths: Counter[int] = Counter()

    def add(self, record: Record) -> None:
        if record.result == "*":
            self.unfinished += 1
        else:
            self.drawn += record.result == "draw"
            self.finished += 1
            if record.moves:
                self._lengths[len(record.moves)] += 1

    def mean_length(self) -> Estimate | None:
        samples = Samples()
        for plies, games in self._lengths.items():
            samples.add(plies, games)
        return samples.mean()

    def median_length(self) -> float | None:
        games = self._lengths.total()
        return (self._length_at((games - 1) // 2) + self._length_at(games // 2)) / 2 if games else None

    def histogram(self) -> list[Bar]:
        """Bars of one round width. The longest twentieth of the games may share a wider last one."""
        if not self._lengths:
            return []
        shortest, longest = min(self._lengths), max(self._lengths)
        usual = self._length_at((self._lengths.total() - 1) * 19 // 20)
        most = min(_MOST_BARS, 4 + isqrt(self._lengths.total()))
        widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
        width = next(each for each in widths if usual // each - shortest // each + 1 < most)
        firsts = range(shortest - shortest % width, longest + 1, width)[:most]
        lasts = [first - 1 for first in firsts[1:]] + [max(longest, firsts[-1] + width - 1)]
        return [
            Bar(first, last, sum(games for plies, games in self._lengths.items() if first <= plies <= last))
            for first, last in zip(firsts, lasts, strict=True)
        ]

    def _length_at(self, place: int) -> int:
        for plies in sorted(self._lengths):
            place -= self._lengths[plies]
            if place < 0:
                break
        return plies
