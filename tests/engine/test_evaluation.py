from math import exp
from random import Random

import numpy as np
import pytest
from librt.vecs import vec
from mypy_extensions import i64

from code9cli.engine.evaluation import CERTAIN, LOGIT, exp_minus
from code9cli.engine.features import Features
from code9cli.engine.move_features import MoveFeatures
from code9cli.engine.network import LARGEST_WEIGHT, Network, forward_in_numpy, tables_of, weights_file
from code9cli.game.moves import PASS
from code9cli.game.position import board_at
from support import played

every_size = pytest.mark.parametrize("players", [2, 3, 4])


@every_size
@pytest.mark.parametrize("weights", ["fitted", "largest", "extreme"])
def test_the_kernel_and_its_twin_give_the_same_integers(players, weights):
    pytest.importorskip("code9cli.engine.kernel")
    numbers, dice = np.fromfile(weights_file(players), "<i2"), Random(players)
    if weights != "fitted":
        signs = [1] if weights == "largest" else [-1, 1]
        numbers = np.array(dice.choices(signs, k=len(numbers)), "<i2") * LARGEST_WEIGHT
    network, tables = Network(numbers.tobytes()), tables_of(numbers.tobytes())
    record = played(players, players, 80)
    for position in list(record.positions())[:-1]:
        board = board_at(position)
        features = Features(board)
        features.describe(board)
        moves = [move for move in board.legal_moves() if move != PASS]
        move_features = MoveFeatures(features)
        move_features.describe(board, vec[i64](moves), len(moves))
        for count in (0, move_features.count):
            arguments = memoryview(features.inputs), players, memoryview(move_features.terms), count
            assert network.forward(*arguments) == forward_in_numpy(tables, *arguments)


@every_size
def test_the_weights_keep_to_the_bound_that_rules_out_overflow(players):
    tables = tables_of(weights_file(players).read_bytes())
    assert max(abs(table).max() for table in tables.values()) <= LARGEST_WEIGHT
    assert tables["sharpness"][1:].min() > 0


def test_odds_follow_the_exponential():
    for gap in range(0, 8 * LOGIT, 37):
        assert exp_minus(gap) == pytest.approx(CERTAIN * exp(-gap / LOGIT), rel=1e-4, abs=1)
    assert exp_minus(10**9) > 0
