from random import Random

import pytest

from code9cli.collection.statistics import Score


def estimate(deals):
    score = Score()
    for number, games in enumerate(deals, 1):
        for points in games:
            score.add(number, (points, 12 - points), 0)
    return score.estimate()


def width(deals):
    _, low, high = estimate(deals)
    return high - low


def test_a_deal_is_one_sample():
    """The same 100 wins and 100 losses say much more when the luck of each deal cancels."""
    assert width([(12, 12), (0, 0)] * 50) == pytest.approx(0.192, abs=0.001)
    assert 0 < width([(12, 0)] * 100) < 0.03


def test_a_clean_sweep_is_not_certainty():
    assert estimate([(12, 12)] * 10) == pytest.approx((1, 0.722, 1), abs=0.001)
    assert width([(12,)]) > 0.75


def test_the_score_is_the_mean_of_the_games_even_in_part_of_a_deal():
    assert estimate([(12, 6), (0,)]).value == 0.5


@pytest.mark.parametrize(("luck", "truth"), [(0.0, 0.5), (0.6, 0.5), (0.3, 0.8)])
def test_the_interval_covers_the_truth_about_95_times_in_100(luck, truth):
    """A share `luck` of the deals is won by the same seat both times; skill decides the other games."""
    dice, skill = Random(1), (truth - luck / 2) / (1 - luck)

    def deal():
        return (12, 0) if dice.random() < luck else [12 * (dice.random() < skill) for _ in range(2)]

    intervals = [estimate(deal() for _ in range(50)) for _ in range(1000)]
    assert 930 <= sum(low <= truth <= high for _, low, high in intervals) <= 975
