from math import exp
from random import Random

import pytest
from librt.vecs import vec
from mypy_extensions import i64

from code9cli.engine import weights as stored
from code9cli.engine.engine import calibrated
from code9cli.engine.evaluation import CERTAIN, LOGIT, apportion, odds_behind
from code9cli.engine.features import (
    CARD_GROUPS,
    CARD_ROWS,
    PHASES,
    RELATIONS,
    SEAT_GROUPS,
    SEAT_ROWS,
    Features,
    first_row,
    groups_used,
)
from code9cli.engine.network import Network
from code9cli.engine.weights import CARD_UNITS, SEAT_UNITS, fitted_weights
from code9cli.game.board import Board
from code9cli.game.deal import seeded_deal

every_size = pytest.mark.parametrize("players", [2, 3, 4])


def add_rows(table, width, rows):
    return [sum(table[row * width + unit] for row in rows) for unit in range(width)]


def times(values, table):
    return [
        sum(value * table[row * SEAT_UNITS + unit] for row, value in enumerate(values)) for unit in range(12)
    ]


def plain_strengths(weights, features, players):
    """The network with one number to a unit, in place of several to a word."""
    sums, card = [], 0
    for seat in range(players):
        sums.append([0] * CARD_UNITS)
        for _ in range(features.inner_cards[seat]):
            square = features.card_squares[card]
            values = [
                features.card_values[card * CARD_GROUPS + group] for group in range(groups_used(square))
            ]
            assert all(0 <= value < RELATIONS for value in values)
            rows = [first_row(square) + group * RELATIONS + value for group, value in enumerate(values)]
            for unit, value in enumerate(add_rows(weights.cards, CARD_UNITS, rows)):
                sums[seat][unit] += max(value, 0)
            card += 1
    shared = times([sum(unit) for unit in zip(*sums, strict=True)], weights.everyone)
    for seat in range(players):
        rows = [features.seat_rows[seat * SEAT_GROUPS + group] for group in range(SEAT_GROUPS)]
        parts = zip(
            shared, times(sums[seat], weights.own), add_rows(weights.seats, SEAT_UNITS, rows), strict=True
        )
        units = [
            max(a + b + c * stored.CARD_SCALE, 0) / stored.CARD_SCALE / stored.MIX_SCALE for a, b, c in parts
        ]
        saved = (
            sum(unit * worth for unit, worth in zip(units, weights.output, strict=True)) / stored.OUTPUT_SCALE
        )
        yield (saved - features.plies_to_go[seat] / players) * weights.sharpness[features.phase]


@every_size
def test_packed_arithmetic_gives_the_networks_value(players):
    weights, dice, strengths = fitted_weights(players), Random(players), vec[i64]([0] * 4)
    network = Network(weights)
    for game in range(4):
        board = Board(*seeded_deal(f"network/{game}", players))
        features = Features(board)
        for _ in range(12):
            features.describe(board)
            network.judge(features, players, strengths)
            assert list(strengths)[:players] == pytest.approx(
                list(plain_strengths(weights, features, players)), abs=LOGIT / 16
            )
            for _ in range(7):
                if not board.is_over():
                    board.make(dice.choice(board.legal_moves()))


@every_size
def test_the_weights_fit_the_network_and_its_bounds(players):
    weights = fitted_weights(players)
    mixes = CARD_UNITS * SEAT_UNITS
    sizes = [CARD_ROWS * CARD_UNITS, mixes, mixes, SEAT_ROWS * SEAT_UNITS, SEAT_UNITS, PHASES]
    assert list(map(len, weights)) == sizes
    assert max(map(abs, weights.cards)) <= stored.LARGEST_CARD_WEIGHT
    assert max(map(abs, weights.own + weights.everyone)) <= stored.LARGEST_MIX_WEIGHT
    assert max(map(abs, weights.seats)) <= stored.LARGEST_SEAT_WEIGHT
    assert min(weights.sharpness[1:]) > 0


def test_odds_follow_the_exponential():
    for gap in range(0, 8 * LOGIT, 37):
        assert odds_behind(gap) == pytest.approx(CERTAIN * exp(-gap / LOGIT), rel=1e-4, abs=1)
    assert odds_behind(10**9) > 0


def test_apportioned_scores_add_up():
    assert apportion([1, 1, 1], 1000) == [334, 333, 333]
    assert apportion([14, 0, 15, 71], 10) == [1, 0, 2, 7]


@every_size
def test_calibration_shrinks_a_lead_but_keeps_more_as_more(players):
    leads = []
    for share in range(1200 // players, 1201, 20):
        shares = [share] + [(1200 - share) // (players - 1)] * (players - 1)
        leads.append(apportion(calibrated(shares), 1200)[0])
        assert 1200 // players <= leads[-1] <= share + players
    assert leads == sorted(leads)
    assert leads[10] < 1200 // players + 170
    assert leads[-1] == 1200
