from collections import Counter
from math import log
from random import Random

import numpy as np
import pytest
from scipy.optimize import minimize

from code9cli.collection.sprt import Sprt, _evidence_against, elo_at, score_at

SCORES = np.array([0, 0.25, 0.5, 0.75, 1])


@pytest.mark.parametrize("counts", [(3, 10, 60, 15, 7), (0, 0, 9, 0, 0), (0, 0, 4, 0, 2)])
@pytest.mark.parametrize("mean", [0.45, 0.55])
def test_the_evidence_is_that_of_the_likeliest_distribution(counts, mean):
    rules = [{"type": "eq", "fun": lambda odds: [odds.sum() - 1, odds @ SCORES - mean]}]
    best = minimize(
        lambda odds: -(counts @ np.log(odds)), np.full(5, 0.2), bounds=[(1e-9, 1)] * 5, constraints=rules
    )
    free = sum(times * log(times / sum(counts)) for times in counts if times)
    seen = {score: times for score, times in zip(SCORES, counts, strict=True) if times}
    assert _evidence_against(mean, seen) == pytest.approx(free + best.fun, abs=1e-3)


@pytest.mark.parametrize(("elo", "right"), [(0, False), (100, True)])
def test_it_is_seldom_wrong(elo, right):
    dice, verdicts = Random(elo), Counter()
    for _ in range(150):
        test = Sprt(0, 100)
        while test.is_better is None:
            test.add(sum(dice.random() < score_at(elo, 2) for _ in range(2)) / 2, 2)
        verdicts[test.is_better] += 1
    assert verdicts[right] >= 138


def test_bots_that_only_share_every_deal_are_not_better():
    test = Sprt(0, 30)
    for _ in range(40):
        test.add(0.5, 2)
    assert test.is_better is False and test.scores.total() < 40


def test_elo_and_score():
    assert elo_at(score_at(120, 2)) == pytest.approx(120)
    assert (score_at(0, 4), elo_at(1), elo_at(0)) == (0.25, None, None)
