import copy
import pickle
from random import Random

import pytest

import code9cli as c9
from code9cli.game.position import board_at
from code9cli.game.referee import Referee
from support import claims, played

SHUFFLE = c9.Position("HS:9H" + "." * 68 + "9S")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_it_follows_the_immutable_position_there_and_back(players):
    record = played(players, players)
    positions, board = list(record.positions()), c9.Board(record.start)
    for position, move in zip(positions, record.moves, strict=False):
        assert (board.position, board.turn, sorted(board.legal_moves())) == (
            position,
            position.turn,
            position.legal_moves(),
        )
        assert board.race(position.turn) == claims.race(position, position.turn)
        if move != "pass":
            card, origin, target, captured = board.parts(move)
            assert (position.cards[origin], position.cards.get(target)) == (card, captured)
            assert target == "off" or position.play(move).cards[target] == card
        board.push(move.lower())
    assert board.result == record.result
    assert [board.pop() for _ in record.moves] == list(
        reversed(record.moves)
    ) and board.position == record.start
    with pytest.raises(IndexError):
        board.pop()


@pytest.mark.parametrize("seed", range(8))
def test_repetitions_and_draws_are_the_referees(seed):
    dice, board, referee, seen = Random(seed), c9.Board(SHUFFLE), Referee(board_at(SHUFFLE)), [SHUFFLE]
    ruling = None
    while not ruling:
        board.push(dice.choice([move for move in board.legal_moves() if "off" not in move]))
        seen.append(board.position)
        now = board_at(c9.Position("HS" + str(board.position)[2:]))
        now.seat = "HS".index(board.turn)
        ruling = referee.observe(now)
        assert (board.repetitions(), board.is_drawn()) == (seen.count(board.position), bool(ruling))


def test_an_illegal_move_changes_nothing():
    board = c9.Board(SHUFFLE)
    for move in ("9S-f2", "9H-c3", "pass", "nonsense"):
        with pytest.raises(c9.IllegalMove):
            board.push(move)
    assert board.position == SHUFFLE


@pytest.mark.parametrize(
    "copier", [copy.copy, copy.deepcopy, lambda board: pickle.loads(pickle.dumps(board))]
)
def test_a_copy_has_the_history_and_stands_apart(copier):
    board = c9.Board(SHUFFLE, ["9H-b6"])
    assert copier(board).pop() == "9H-b6" == board.pop()
