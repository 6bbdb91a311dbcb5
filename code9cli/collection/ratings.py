"""Ratings for tables of two, three and four.

The model is Luce's choice model, which for two players is Bradley-Terry, or Elo. Each player has a *skill*,
and their expected share of a game's point is the softmax of the skills at the table. A normal prior pulls
skills towards 0.

The ratings are the maximum a posteriori skills given all the games at once, found by Newton's method. Their
intervals are the Laplace approximation: the variances are on the diagonal of the inverse of the precision
matrix, which is the Hessian of minus the log posterior.
"""

from collections.abc import Iterable, Mapping
from itertools import permutations
from math import log
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from code9cli.collection.statistics import Estimate, Z

AVERAGE = 1500
ELO = 400 / log(10)
"""Rating points for one unit of skill, which is the logarithm of strength."""
PRIOR_SPREAD = 350
"""How far from the average an unknown player is taken to be. This keeps an unbeaten one finite."""
LARGEST_EXACT_GROUP = 500
"""Inverting a matrix takes cubic time, so a larger group of linked players has its intervals estimated."""

_PRIOR_PRECISION = (ELO / PRIOR_SPREAD) ** 2
_MAX_STEPS = 200
_LONGEST_STEP = 0.5
"""In skill. Far from the answer, a full Newton step can overshoot."""

_Array = NDArray[Any]


def rate(tables: Mapping[tuple[str, ...], int], points: Mapping[str, float]) -> dict[str, Estimate]:
    """From the number of games at each table of players, and each player's points in those games."""
    if not tables:
        return {}
    groups = _linked_groups(sorted(tables))
    players = [player for group in groups for player in group]
    games = _Games(tables, players)
    skills = _most_likely_skills(games, np.array([points[player] for player in players]))
    variances = _variances(games.precision(skills), [len(group) for group in groups])
    # The average is fixed, so doubt about the level of all the players together is no part of a margin.
    margins = Z * ELO * np.sqrt(np.maximum(0, variances - 1 / _PRIOR_PRECISION / len(players)))
    ratings = zip(players, (AVERAGE + ELO * skills).tolist(), margins.tolist(), strict=True)
    return {player: Estimate(rating, rating - margin, rating + margin) for player, rating, margin in ratings}


def _linked_groups(tables: Iterable[tuple[str, ...]]) -> list[list[str]]:
    """The connected components: players who have met, directly or through others."""
    rivals: dict[str, list[str]] = {}
    for table in tables:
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


class _Precision(NamedTuple):
    """A sparse symmetric matrix with a row for each player. Off its diagonal, only rivals have an entry."""

    diagonal: _Array
    rows: _Array
    """In ascending order."""
    columns: _Array
    entries: _Array

    def times(self, vector: _Array) -> _Array:
        off_diagonal = np.bincount(self.rows, self.entries * vector[self.columns], len(vector))
        return np.asarray(self.diagonal * vector + off_diagonal)

    def solve(self, wanted: _Array) -> _Array:
        """By preconditioned conjugate gradients, since a dense solver would take cubic time."""
        solution, direction, residual = np.zeros_like(wanted), np.zeros_like(wanted), wanted
        first_error = last_error = wanted @ (wanted / self.diagonal)
        while (error := residual @ (residual / self.diagonal)) > first_error * 1e-12:
            direction = residual / self.diagonal + direction * error / last_error
            change = self.times(direction)
            length = error / (direction @ change)
            solution, residual, last_error = solution + length * direction, residual - length * change, error
        return solution

    def dense(self, start: int, end: int) -> _Array:
        """The rows and columns of one linked group."""
        inside = slice(*np.searchsorted(self.rows, [start, end]))
        matrix = np.diag(self.diagonal[start:end])
        matrix[self.rows[inside] - start, self.columns[inside] - start] = self.entries[inside]
        return matrix


class _Games:
    """Who sat with whom and how often, as arrays of the numbers of tables and of players."""

    def __init__(self, tables: Mapping[tuple[str, ...], int], players: list[str]) -> None:
        number = {player: at for at, player in enumerate(players)}
        seated = [[number[player] for player in table] for table in sorted(tables)]
        self._counts = np.array([tables[table] for table in sorted(tables)])
        self._seats = np.array([(at, player) for at, table in enumerate(seated) for player in table]).T
        meetings = [(at, *pair) for at, table in enumerate(seated) for pair in permutations(table, 2)]
        self._meetings = np.array([each for each in meetings if each[1] != each[2]]).T
        # Two players may meet at several tables, but have one entry in the matrix.
        _, player, rival = self._meetings
        pairs, self._pair_of_meeting = np.unique(player * len(players) + rival, return_inverse=True)
        self._pairs = np.divmod(pairs, len(players))

    def expected_points(self, skills: _Array) -> _Array:
        table, player = self._seats
        shares = np.exp(skills)[player] / self._table_strengths(skills)[table]
        return np.bincount(player, self._counts[table] * shares)

    def precision(self, skills: _Array) -> _Precision:
        """Each game between two players adds the product of their expected shares to their link."""
        table, player, rival = self._meetings
        products = np.exp(skills[player] + skills[rival]) / self._table_strengths(skills)[table] ** 2
        links = np.bincount(self._pair_of_meeting, self._counts[table] * products)
        rows, columns = self._pairs
        return _Precision(_PRIOR_PRECISION + np.bincount(rows, links, len(skills)), rows, columns, -links)

    def _table_strengths(self, skills: _Array) -> _Array:
        table, player = self._seats
        return np.bincount(table, np.exp(skills)[player])


def _most_likely_skills(games: _Games, points: _Array) -> _Array:
    skills = np.zeros(len(points))
    for _ in range(_MAX_STEPS):
        gradient = points - games.expected_points(skills) - _PRIOR_PRECISION * skills
        step = games.precision(skills).solve(gradient)
        if step @ gradient < 1e-10:
            break
        skills += step * min(1, _LONGEST_STEP / np.abs(step).max())
    return skills


def _variances(precision: _Precision, group_sizes: list[int]) -> _Array:
    """Groups that never met say nothing about each other, so each has a matrix of its own."""
    diagonal, rows, columns, entries = precision
    # The estimate lets only a player's own rivals be uncertain too (a Schur complement).
    among_rivals = 1 / (diagonal - np.bincount(rows, entries**2 / diagonal[columns], len(diagonal)))
    variances, start = [], 0
    for size in group_sizes:
        if size <= LARGEST_EXACT_GROUP:
            variances.append(np.linalg.inv(precision.dense(start, start + size)).diagonal())
        else:
            of_the_whole_group = 1 / (size * _PRIOR_PRECISION)
            variances.append(of_the_whole_group + among_rivals[start : start + size])
        start += size
    return np.concatenate(variances)
