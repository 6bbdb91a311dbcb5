import random
import statistics
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from code9cli.collection.groupings import Summary
from code9cli.collection.statistics import Samples, share
from support.collections import game


def samples_of(values):
    samples = Samples()
    for value in values:
        samples.add(value)
    return samples


def coverage(estimate, truth):
    dice = random.Random(1)
    return statistics.mean(low <= truth <= high for _, low, high in (estimate(dice) for _ in range(1500)))


def test_wilsons_interval():
    assert share(0.8, 10) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)
    assert share(1, 5) == pytest.approx((1, 0.5655, 1), abs=1e-4)


@pytest.mark.parametrize("games", [10, 100])
@pytest.mark.parametrize("chance", [0.25, 0.5, 0.9])
def test_a_score_is_covered(games, chance):
    def estimate(dice):
        return share(sum(dice.random() < chance for _ in range(games)) / games, games)

    assert 0.92 <= coverage(estimate, chance) <= 0.99


@pytest.mark.parametrize("games", [2, 7, 40])
def test_a_mean_is_covered(games):
    assert (
        0.93 <= coverage(lambda dice: samples_of(dice.gauss(80, 5) for _ in range(games)).mean(), 80) <= 0.97
    )


@pytest.mark.parametrize("deals", [3, 12, 100])
def test_matchpoints_are_covered_though_most_deals_tie(deals):
    def estimate(dice):
        return samples_of(dice.choices([0, 0.5, 1], [0.1, 0.65, 0.25], k=deals)).mean_share()

    assert coverage(estimate, 0.575) >= 0.93


@given(st.lists(st.integers(1, 120) | st.integers(1, 100_000), min_size=1))
def test_the_histogram_holds_every_finished_game_with_moves_once(lengths):
    summary, drawn = Summary(), game("Ana", "Budi", draw=True)
    summary.add(game("Ana", "Budi"))
    summary.add(drawn)
    for plies in lengths:
        summary.add(replace(drawn, moves=("pass",) * plies))
    bars = summary.histogram()
    assert len(bars) <= 12
    assert [bar.first for bar in bars[1:]] == [bar.last + 1 for bar in bars[:-1]]
    assert sum(bar.games for bar in bars) == len(lengths)
    assert summary.median_length() == statistics.median(lengths)
    assert summary.mean_length().value == pytest.approx(statistics.mean(lengths))


def test_a_perfect_score_lies_inside_its_interval():
    for samples in range(1, 200):
        assert share(1.0, samples).high == 1 and share(0.0, samples).low == 0
