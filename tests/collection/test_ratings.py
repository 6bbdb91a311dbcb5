import random
from collections import Counter
from itertools import pairwise
from math import log10

import pytest

from code9cli.collection import ratings as ratings_module
from code9cli.collection.ratings import rate


def season(dice, ratings, games, sizes, draws=0.0):
    """Tables and points for players whose true ratings are known."""
    tables, points = Counter(), Counter()
    for _ in range(games):
        table = sorted(dice.sample(sorted(ratings), dice.choice(sizes)))
        strengths = [10 ** (ratings[player] / 400) for player in table]
        tables[tuple(table)] += 1
        # Two winners, drawn apart, share the point in a way that keeps each player's expected score.
        winners = dice.choices(table, strengths, k=2 if dice.random() < draws else 1)
        for winner in winners:
            points[winner] += 1 / len(winners)
    return tables, points


def test_for_two_players_it_is_the_elo_scale():
    ratings = rate({("a", "b"): 100_000}, {"a": 75_000, "b": 25_000})
    assert ratings["a"].value - ratings["b"].value == pytest.approx(400 * log10(3), abs=0.1)
    assert ratings["a"].value + ratings["b"].value == pytest.approx(3000)


def test_an_even_share_is_average_at_any_size_of_table():
    tables = {("a", "b"): 120, ("b", "c", "d"): 120, ("b", "e", "f", "g"): 120}
    points = {"a": 60, "b": 130, "c": 40, "d": 40, "e": 30, "f": 30, "g": 30}
    assert [rating.value for rating in rate(tables, points).values()] == pytest.approx([1500] * 7)


def test_beating_the_strong_counts_for_more():
    tables = {("a", "strong"): 20, ("b", "weak"): 20, ("strong", "weak"): 20}
    ratings = rate(tables, {"a": 10, "b": 10, "strong": 28, "weak": 12})
    assert ratings["a"].value > ratings["b"].value + 100


@pytest.mark.parametrize("games", [1, 10, 10**6])
def test_a_chain_of_unbeaten_players_is_finite_and_in_order(games):
    names = "abcdefgh"
    ratings = rate(dict.fromkeys(pairwise(names), games), Counter(dict.fromkeys(names[:-1], games)))
    values = [ratings[name].value for name in names]
    assert values == sorted(values, reverse=True)
    assert values == pytest.approx([3000 - value for value in reversed(values)], abs=0.1)
    assert ratings["a"].low < values[0] < ratings["a"].high < 10_000


def test_groups_that_never_met_stay_uncertain_against_each_other():
    ratings = rate({("a", "b"): 10**6, ("c", "d"): 10**6}, dict.fromkeys("abcd", 500_000))
    assert ratings["a"].high - ratings["a"].low > 600


@pytest.mark.parametrize(
    ("games", "sizes", "draws"),
    [(15, [2], 0), (150, [2], 0), (150, [3], 0), (150, [4], 0), (150, [2, 3, 4], 0.3)],
)
def test_the_intervals_hold_the_true_rating_95_times_in_100(games, sizes, draws):
    dice, held = random.Random(games), []
    for _ in range(150):
        truth = {player: dice.gauss(0, 200) for player in "abcdef"}
        ratings = rate(*season(dice, truth, games, sizes, draws))
        shift = 1500 - sum(truth[player] for player in ratings) / len(ratings)
        held += [low <= truth[player] + shift <= high for player, (_, low, high) in ratings.items()]
    assert 0.93 <= sum(held) / len(held) <= 0.995


def test_the_estimate_for_a_large_pool_is_close_to_the_exact_interval(monkeypatch):
    dice = random.Random(1)
    games = season(dice, {str(player): dice.gauss(0, 200) for player in range(60)}, 600, [2, 3, 4])
    exact = rate(*games)
    monkeypatch.setattr(ratings_module, "LARGEST_EXACT_GROUP", 10)
    rough = rate(*games)
    assert rough != exact
    for player, (value, _, high) in exact.items():
        assert rough[player].value == pytest.approx(value, abs=0.1)
        assert rough[player].high - value == pytest.approx(high - value, rel=0.05)
