from random import Random

import pytest

from code9cli.engine.chances import WHOLE, apportion, calibrated, draw_chance


def test_apportioned_scores_add_up():
    assert apportion([1, 1, 1], 1000) == [334, 333, 333]
    assert apportion([14, 0, 15, 71], 10) == [1, 0, 2, 7]


@pytest.mark.parametrize(
    ("chances", "scores"),
    [
        ([30_000, 30_000], [500, 500]),
        ([7_500, 52_500], [118, 882]),
        ([30_000, 20_000, 10_000], [470, 333, 197]),
        ([60_000, 0, 0, 0], [999, 1, 0, 0]),
    ],
)
def test_a_small_lead_shrinks_and_a_large_one_grows(chances, scores):
    assert calibrated(chances) == scores


@pytest.mark.parametrize("players", [2, 3, 4])
def test_calibration_keeps_the_order_and_promises_nothing(players):
    dice = Random(players)
    for _ in range(2_000):
        chances = sorted(int(dice.random() ** dice.choice([0.01, 1, 9]) * 65_536) + 1 for _ in range(players))
        scores = calibrated(chances)
        assert sum(scores) == WHOLE > max(scores)
        # Rounding may give one of two near equals the odd thousandth.
        assert all(scores[seat] <= scores[seat + 1] + 1 for seat in range(players - 1))


def test_a_draw_is_certain_only_at_even_scores_with_no_wins_left():
    assert draw_chance(500, WHOLE) == WHOLE > draw_chance(500, WHOLE - 1)
    assert (draw_chance(300, WHOLE), draw_chance(300, 500), draw_chance(0, 500)) == (600, 450, 0)
    assert draw_chance(0, 0) == 0
