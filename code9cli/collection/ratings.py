"""Ratings for tables of two, three and four.

A player's expected share of the point is their strength over the sum of the strengths at the table (Luce's
choice model, which for two is Elo's). The ratings are the most likely ones, given all the games at once.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import exp, log, sqrt

from code9cli.collection.estimates import Estimate, Z
from code9cli.collection.matrices import Matrix, dot, inverse_diagonal, solve

AVERAGE = 1500
ELO = 400 / log(10)
"""Rating points for one unit of skill, which is the logarithm of strength."""
PRIOR_SPREAD = 350
"""How far from the average an unknown player is taken to be. This keeps an unbeaten one finite."""

_PRIOR_WEIGHT = (ELO / PRIOR_SPREAD) ** 2
_MOST_STEPS = 100

_Tables = list[tuple[list[int], int]]


def rate(tables: Mapping[tuple[str, ...], int], points: Mapping[str, float]) -> dict[str, Estimate]:
    """From the number of games at each table of players, and each player's points in those games."""
    players = sorted({player for table in tables for player in table})
    index = {player: at for at, player in enumerate(players)}
    seated = [([index[player] for player in table], games) for table, games in sorted(tables.items())]
    skills, information = _fit(seated, [points[player] for player in players])
    ratings = {}
    for player, skill, variance in zip(players, skills, inverse_diagonal(information), strict=True):
        # The average is fixed, so doubt about the level of all the players together is no part of this.
        margin = Z * ELO * sqrt(max(0.0, variance - 1 / _PRIOR_WEIGHT / len(players)))
        rating = AVERAGE + ELO * skill
        ratings[player] = Estimate(rating, rating - margin, rating + margin)
    return ratings


def _fit(tables: _Tables, points: Sequence[float]) -> tuple[list[float], Matrix]:
    """Newton's method, with long steps cut short so that they can't overshoot far."""
    skills = [0.0] * len(points)
    for _ in range(_MOST_STEPS):
        slope, information = _derivatives(tables, points, skills)
        step = solve(information, slope)
        if dot(step, slope) < 1e-10:
            break
        scale = min(1.0, 0.5 / max(map(abs, step)))
        skills = [skill + scale * change for skill, change in zip(skills, step, strict=True)]
    return skills, information


def _derivatives(tables: _Tables, points: Sequence[float], skills: list[float]) -> tuple[list[float], Matrix]:
    """The slope and the curvature of the logarithm of the likelihood."""
    strengths = [exp(skill) for skill in skills]
    slope = [won - _PRIOR_WEIGHT * skill for won, skill in zip(points, skills, strict=True)]
    information = [{player: _PRIOR_WEIGHT} for player in range(len(skills))]
    for table, games in tables:
        total = sum([strengths[player] for player in table])
        for player in table:
            slope[player] -= games * strengths[player] / total
        for one, other in combinations(table, 2):
            if one != other:
                weight = games * strengths[one] * strengths[other] / (total * total)
                information[one][one] += weight
                information[other][other] += weight
                information[one][other] = information[other][one] = information[one].get(other, 0) - weight
    return slope, information
