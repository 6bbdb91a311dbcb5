from random import Random

import pytest

from code9cli.engine.state import SearchState
from code9cli.game.board import Mailbox
from code9cli.game.deal import seeded_deal
from code9cli.game.grid import parse_position
from code9cli.game.moves import OFF, target_of
from code9cli.game.referee import QUIET_ROUNDS, Referee

SPARSE = ":9H........../............/......9D..../............/9C........../..........9S"


def quiet_move(board, dice):
    return dice.choice([move for move in board.legal_moves() if target_of(move) < OFF])


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_key_depends_on_the_position_alone(players):
    dice, state = Random(players), SearchState(Mailbox(*seeded_deal("keys", players)), [])
    for _ in range(60):
        key, move = state.key, dice.choice(state.board.legal_moves())
        state.unmake(move, state.make(move))
        assert state.key == key
        state.make(move)
        assert state.key == SearchState(state.board, []).key != key


def test_the_next_move_is_drawn_when_the_referee_says_so():
    rulings = set()
    for seed in range(40):
        start = Mailbox(*parse_position(("HS", "HSD")[seed % 2] + SPARSE))
        dice, board, referee, moves, ruling = Random(seed), start.copy(), Referee(start), [], None
        while ruling is None:
            state = SearchState(start, moves)
            moves.append(quiet_move(board, dice))
            state.make(moves[-1])
            board.make(moves[-1])
            ruling = referee.observe(board)
            assert state.is_drawn() == (ruling is not None)
        rulings.add(ruling)
    assert rulings == {"repetition", "move-limit"}


def test_a_game_that_went_past_the_limit_is_not_held_to_it():
    start = Mailbox(*parse_position("HSDC" + SPARSE))
    dice, board, moves = Random(0), start.copy(), []
    for _ in range(4 * QUIET_ROUNDS + 1):
        moves.append(quiet_move(board, dice))
        board.make(moves[-1])
    state = SearchState(start, moves[:-1])
    state.make(moves[-1])
    assert not state.is_drawn()
