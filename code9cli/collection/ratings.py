"""Ratings for tables of two, three and four.

A player's expected share of the point is their strength over the sum of the strengths at the table (Luce's
choice model, which for two is Elo's). The ratings are the most likely ones, given all the games at once.
"""

from collections.abc import Iterator, Mapping
from itertools import accumulate, pairwise, permutations
from math import log
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from code9cli.collection.statistics import Estimate, Z

AVERAGE = 1500
ELO = 400 / log(10)
"""Rating points for one unit of skill, which is the logarithm of strength."""
PRIOR_SPREAD = 350
"""How far from the average an unknown player is taken to be. This keeps an unbeaten one finite."""
LARGEST_EXACT_BLOCK = 500
"""Solving takes cubic time, so more players than this who are linked by games are solved in blocks."""

_PRIOR_WEIGHT = (ELO / PRIOR_SPREAD) ** 2
_MAX_STEPS = 200

_Floats = NDArray[Any]


def rate(tables: Mapping[tuple[str, ...], int], points: Mapping[str, float]) -> dict[str, Estimate]:
    """From the number of games at each table of players, and each player's points in those games."""
    if not tables:
        return {}
    groups = _linked_groups(tables)
    players = [player for group in groups for player in group]
    fit = _Fit(tables, players, [len(group) for group in groups])
    skills = fit.skills(np.array([points[player] for player in players]))
    # The average is fixed, so doubt about the level of all the players together is no part of a margin.
    margins = Z * ELO * np.sqrt(np.maximum(0, fit.variances() - 1 / _PRIOR_WEIGHT / len(players)))
    ratings = zip(players, (AVERAGE + ELO * skills).tolist(), margins.tolist(), strict=True)
    return {player: Estimate(rating, rating - margin, rating + margin) for player, rating, margin in ratings}


def _linked_groups(tables: Mapping[tuple[str, ...], int]) -> list[list[str]]:
    rivals: dict[str, list[str]] = {}
    for table in sorted(tables):
        for player in table:
            rivals.setdefault(player, []).extend(table)
    groups = []
    for first in sorted(rivals):
        if first in rivals:
            group, seen = [first], {first}
            for player in group:
                fresh = [rival for rival in dict.fromkeys(rivals.pop(player)) if rival not in seen]
                seen.update(fresh)
                group += fresh
            groups.append(group)
    return groups


class _Fit:
    """Newton's method. Players who are linked stand together, so the curvature is in blocks."""

    def __init__(self, tables: Mapping[tuple[str, ...], int], players: list[str], groups: list[int]) -> None:
        index = {player: at for at, player in enumerate(players)}
        seated = [[index[player] for player in table] for table in sorted(tables)]
        self._games = np.array([tables[table] for table in sorted(tables)])
        self._seats = np.array([(at, player) for at, table in enumerate(seated) for player in table]).T
        pairs = [(at, *pair) for at, table in enumerate(seated) for pair in permutations(table, 2)]
        self._pairs = np.array(sorted((pair for pair in pairs if pair[1] != pair[2]), key=itemgetter(1))).T
        self._group_of = np.repeat(np.arange(len(groups)), groups)
        self._group_sizes = np.array(groups)[self._group_of]
        self._edges = [0]  # of the blocks
        for start, end in pairwise(accumulate(groups, initial=0)):
            if end - self._edges[-1] > LARGEST_EXACT_BLOCK // 5:
                self._edges += [*range(start + LARGEST_EXACT_BLOCK, end, LARGEST_EXACT_BLOCK), end]
        self._edges += [len(players)] * (self._edges[-1] < len(players))

    def skills(self, points: _Floats) -> _Floats:
        skills = np.zeros(len(points))
        for _ in range(_MAX_STEPS):
            slope = points - self._expected_points(np.exp(skills)) - _PRIOR_WEIGHT * skills
            step = np.concatenate([np.linalg.solve(block, slope[part]) for part, block in self._blocks()])
            if step @ slope < 1e-10:
                break
            # Long steps are cut short, so that they can't overshoot far. Each group averages 0 in the end.
            skills += step * min(1, 0.5 / np.abs(step).max())
            skills -= np.bincount(self._group_of, skills)[self._group_of] / self._group_sizes
        return skills

    def variances(self) -> _Floats:
        """In a group that is cut into blocks: for a shift of it all, and for each player's own rivals."""
        _, one, other = self._pairs
        links, place = np.unique(one * len(self._diagonal) + other, return_inverse=True)
        one, other = np.divmod(links, len(self._diagonal))
        through_rivals = np.bincount(one, np.bincount(place, self._weights) ** 2 / self._diagonal[other])
        rough = 1 / (self._group_sizes * _PRIOR_WEIGHT) + 1 / (self._diagonal - through_rivals)
        exact = np.concatenate([np.linalg.inv(block).diagonal() for _, block in self._blocks()])
        return np.where(self._group_sizes > LARGEST_EXACT_BLOCK, rough, exact)

    def _expected_points(self, strengths: _Floats) -> _Floats:
        """It leaves the curvature at these strengths in `_weights` and `_diagonal`."""
        table, player = self._seats
        totals = np.bincount(table, strengths[player])
        at, one, other = self._pairs
        self._weights = self._games[at] * strengths[one] * strengths[other] / totals[at] ** 2
        self._diagonal = _PRIOR_WEIGHT + np.bincount(one, self._weights)
        return np.bincount(player, self._games[table] * strengths[player] / totals[table]).astype(float)

    def _blocks(self) -> Iterator[tuple[slice, _Floats]]:
        _, one, other = self._pairs
        for start, end in pairwise(self._edges):
            rows = np.arange(*np.searchsorted(one, [start, end]))
            rows = rows[(start <= other[rows]) & (other[rows] < end)]
            block = np.diag(self._diagonal[start:end])
            np.subtract.at(block, (one[rows] - start, other[rows] - start), self._weights[rows])
            yield slice(start, end), block
