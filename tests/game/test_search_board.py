import copy
import pickle
from random import Random

import pytest

import code9cli as c9
from support import claims, played

SHUFFLE = c9.Position("HS:9H" + "." * 68 + "9S")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_board_agrees_with_position_on_every_push_and_pop(players):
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
def test_a_board_is_drawn_at_the_third_repetition_or_after_thirty_quiet_rounds(seed):
    dice, board, seen = Random(seed), c9.Board(SHUFFLE), [SHUFFLE]
    while not board.is_drawn():
        board.push(dice.choice([move for move in board.legal_moves() if "off" not in move]))
        seen.append(board.position)
        times = seen.count(board.position)
        assert (board.repetitions(), board.is_drawn()) == (times, times == 3 or len(seen) == 61)
    board.pop()
    assert not board.is_drawn()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_keys_are_equal_just_when_positions_are(players):
    record = played(players, players)
    board, keys = c9.Board(record.start), {}
    for move in record.moves:
        board.push(move)
        assert board.key == c9.Board(board.position).key
        keys[board.position] = board.key
    assert len(set(keys.values())) == len(keys)
    grid = str(c9.deal("1").start).partition(":")[2]
    assert len({c9.Board(f"{order}:{grid}").key for order in ("SH", "HS", "SD", "SHD", "SDH")}) == 5


def test_a_board_starts_from_a_record_or_a_word_and_finds_cards_and_squares():
    record = c9.deal("42").play("9Dx3C")
    board = c9.Board(record, ["9CxAS"])
    assert [board.card_at("d6"), board.card_at("e6"), board.square_of("9D"), board.square_of("3C")] == [
        "9D",
        None,
        "d6",
        None,
    ]
    assert eval(repr(board), {"Board": c9.Board}).position == board.position
    assert [board.pop(), board.pop()] == ["9CxAS", "9Dx3C"]
    for call, wrong in ((board.card_at, "g7"), (board.square_of, ".."), (board.race, "X")):
        with pytest.raises(KeyError, match="is not a"):
            call(wrong)


def test_an_illegal_move_changes_nothing():
    board = c9.Board(SHUFFLE)
    for move in ("9S-f2", "9H-c3", "pass", "nonsense"):
        with pytest.raises(c9.IllegalMove):
            board.push(move)
    assert board.position == SHUFFLE


@pytest.mark.parametrize(
    "copier", [copy.copy, copy.deepcopy, lambda board: pickle.loads(pickle.dumps(board))]
)
def test_a_copy_has_the_history_and_is_independent(copier):
    board = c9.Board(SHUFFLE, ["9H-b6"])
    assert copier(board).pop() == "9H-b6" == board.pop()
