import random

import pytest

import code9cli as c9
from code9cli.game.cards import CARD_NAMES
from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES
from code9cli.game.position import board_at, position_of
from code9cli.game.race import greedy_moves
from code9cli.game.referee import Referee
from support import played
from support.naive_rules import successors

OPEN = c9.Position("DC:9D........../............/............/............/............/..........9C")


def crowded_endings(count):
    """Positions where the players have few cards among many of nobody's, so that passes occur."""
    dice = random.Random(1)
    for _ in range(count):
        cards = [card for card in CARD_NAMES[:36] if card[1] in "SH" or card[0] in "9A2"]
        cards += [".."] * (36 - len(cards))
        dice.shuffle(cards)
        yield c9.Position("DC:" + "".join(cards))


def test_the_board_agrees_with_the_naive_rules():
    positions = [position for players in (2, 3, 4) for position in played("rules", players).positions()]
    for position in [*positions, *crowded_endings(60)]:
        expected = successors(str(position))
        assert position.legal_moves() == sorted(expected)
        board = board_at(position)
        assert sorted(name for move, name in MOVE_NAMES.items() if board.is_legal(move)) == sorted(expected)
        for name, after in expected.items():
            origin = board.make(MOVE_BY_NAME[name])
            assert str(position_of(board)) == after
            board.unmake(MOVE_BY_NAME[name], origin)
            assert position_of(board) == position


def verdicts(position, moves):
    board = board_at(position)
    referee = Referee(board)
    for move in moves:
        board.make(MOVE_BY_NAME[move])
        yield referee.observe(board)


def test_the_third_occurrence_is_a_repetition():
    assert list(verdicts(OPEN, ["9D-b6", "9C-e1", "9D-a6", "9C-f1"] * 2)) == [None] * 7 + ["repetition"]


def test_thirty_quiet_rounds_reach_the_move_limit():
    diamonds = ["b6", "c6", "d6", "e6", "e5", "d5", "c5", "b5", "a5", "a6"] * 3
    clubs = ["e1", "d1", "c1", "c2", "d2", "e2", "f2", "f1"] * 4
    moves = [move for one, two in zip(diamonds, clubs, strict=False) for move in (f"9D-{one}", f"9C-{two}")]
    assert list(verdicts(OPEN, moves)) == [None] * 59 + ["move-limit"]


def test_greedy_takes_a_win_and_otherwise_shortens_its_race():
    assert [MOVE_NAMES[move] for move in greedy_moves(board_at(OPEN))] == ["9D-off"]
    inside = c9.Position("DC:............/..9D2C....../............/............/............/..........9C")
    assert sorted(MOVE_NAMES[move] for move in greedy_moves(board_at(inside))) == ["9D-a5", "9D-b6"]


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        ("9Dx3C 9CxAS 6Dx6C", "6D cannot capture 6C: it only takes lower cards (6D can play 6Dx4C or 6Dx5S)"),
        ("9Dx3C 3C-c6", "3C was captured in round 1, with 9Dx3C (ply 1)"),
        ("9Dx3C 9CxAS 9Dx9S", "9D last moved in round 1, with 9Dx3C (ply 1)"),
        ("9Dx3C 9Dx5H", "it is Clubs' turn"),
        ("9Dx3G", "did you mean 9Dx3C?"),
        ("H5-c4", "write 5H"),
        ("2D-off", "2D cannot leave before AD"),
    ],
)
def test_an_illegal_move_is_explained(moves, said):
    with pytest.raises(c9.IllegalMove) as refusal:
        c9.deal("42").play(*moves.split())
    assert said in str(refusal.value)
