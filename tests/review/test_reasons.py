"""A reason must be true whichever two moves are compared, so these tests need no search."""

from random import Random

import pytest

import code9cli as c9
from code9cli.game.cards import SUITS
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import board_at
from code9cli.record.reason_texts import parse_reason
from code9cli.review.reasons import purpose, why_wrong
from support import claims, played

GIFT = c9.Position("DC:............/....9D....../....5C....../............/............/AD........9C")
EDGES = c9.Position("HS:..9H......../............/............/............/............/..9S........")
DEADLOCK = c9.Position("HS:9H9D4D....AH/9C9SAS4C..../3C2S5C....../..6C....7C../......8C2H2D/........2C..")


def why(position, worse, better, seen=()):
    codes = ([MOVE_BY_NAME[move] for move in line] for line in (worse, better))
    reason = why_wrong(board_at(position), *codes, [SUITS.index(suit) for suit in position.order[1:]], seen)
    assert claims.is_true(reason, claims.Case(position, worse[0], better[0], seen, better[1:])), (
        reason,
        position,
        worse,
        better,
    )
    assert parse_reason(str(reason)) == reason and len(str(reason.phrase())) <= 110
    return reason


def random_line(position, first, dice):
    line = [first]
    while len(line) < 5 and dice.random() < 0.8 and (position := position.play(line[-1])).legal_moves():
        line.append(dice.choice(position.legal_moves()))
    return line


def positions(games):
    reached = (position for seed in range(games) for position in played(seed, 2 + seed % 3, 50).positions())
    return (position for position in reached if len(position.legal_moves()) > 1)


def test_every_kind_of_fault_is_true_of_its_position():
    dice, said = Random(1), set()
    for position in positions(45):
        lines = [random_line(position, move, dice) for move in dice.sample(position.legal_moves(), 2)]
        said.add(why(position, *lines).kind)
    assert said | {"deadlock", "repeats", "missed-repeat", "missed-win"} == set(claims.FAULTS)


def test_every_kind_of_merit_is_true_of_its_position():
    dice, said = Random(1), set()
    for position in [*positions(15), EDGES]:
        move = "9H-off" if position == EDGES else dice.choice(position.legal_moves())
        reason = purpose(board_at(position), MOVE_BY_NAME[move])
        assert claims.is_true(reason, claims.Case(position, move, move)), (reason, position)
        said.add(reason.kind)
    assert said == set(claims.MERITS)


def test_a_capture_is_counted_in_the_rivals_turns():
    reason = why(GIFT, ["9Dx5C"], ["AD-off"])
    assert str(reason.phrase()) == "Capturing 5C takes 3 turns off Clubs' race."
    assert (reason.mistake, reason.cards) == ("gift", ["5C"])


def test_a_capture_is_not_blamed_when_the_better_move_makes_it_too():
    position = c9.Position("DC:............/....9D....../..8D5C....../............/............/..........9C")
    assert why(position, ["9Dx5C"], ["8Dx5C"]).kind != "gift"


def test_the_ways_in_which_a_game_ends():
    earlier = (EDGES.play("9H-a6"),)
    assert why(EDGES, ["9H-a6"], ["9H-c6"], earlier).kind == "repeats"
    assert why(EDGES, ["9H-c6"], ["9H-a6"], earlier).kind == "missed-repeat"
    assert why(EDGES, ["9H-a6"], ["9H-c6"]).kind == "general"
    assert why(EDGES, ["9H-a6"], ["9H-off"]).kind == "missed-win"
    assert why(DEADLOCK, ["AH-off"], ["AH-e6"]).kind == "deadlock"


@pytest.mark.parametrize(
    "lie", ["gift 5C 2", "shuts-in 9Dx5C AD 9C", "missed-win AD-off", "retreat AD-off", "shuts AD-off 5C"]
)
def test_the_checks_catch_a_lie(lie):
    assert not claims.is_true(lie, claims.Case(GIFT, "9Dx5C", "AD-off"))


@pytest.mark.parametrize(
    "text", ["", "gift", "gift 5C", "gift 5C 99", "gift <b> 1", "retreat 5C", "novel 5C", "shuts-in 9Dx5C AD"]
)
def test_a_reason_that_is_not_ours_is_no_reason(text):
    assert parse_reason(text) is None
