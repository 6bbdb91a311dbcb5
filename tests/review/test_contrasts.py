"""A contrast must be true of any two lines, so these tests need no search."""

from random import Random

import pytest

import code9cli as c9
from code9cli.game.cards import SUITS
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import board_at
from code9cli.review.contrasts import Fork
from support import claims, played


def clearest(position, worse, better, rival):
    codes = ([MOVE_BY_NAME[move] for move in line] for line in (worse, better))
    return Fork(board_at(position), *codes, SUITS.index(rival)).clearest()


def random_line(position, first, dice):
    line = [first]
    while len(line) < 5 and dice.random() < 0.8 and (position := position.play(line[-1])).legal_moves():
        line.append(dice.choice(position.legal_moves()))
    return line


def test_every_kind_of_contrast_is_true_of_its_position():
    dice, said = Random(1), set()
    for seed in range(45):
        for position in played(seed, 2 + seed % 3, plies=24).positions():
            if len(position.legal_moves()) > 1:
                moves = dice.sample(position.legal_moves(), 2)
                lines = [random_line(position, move, dice) for move in moves]
                if why := clearest(position, *lines, dice.choice(position.order[1:])):
                    said.update(claims.check(why, claims.Case(position, *moves)))
    assert said == claims.ON_THE_GRID


GIFT = c9.Position("DC:............/....9D....../....5C....../............/............/AD........9C")


def test_a_capture_is_counted_in_the_rivals_turns():
    assert clearest(GIFT, ["9Dx5C"], ["AD-off"], "C") == "Capturing 5C takes three turns off Clubs' race."


def test_a_capture_is_not_blamed_when_the_better_move_makes_it_too():
    position = c9.Position("DC:............/....9D....../..8D5C....../............/............/..........9C")
    assert "Capturing" not in (clearest(position, ["9Dx5C"], ["8Dx5C"], "C") or "")


@pytest.mark.parametrize(
    "lie",
    [
        "Capturing 5C takes two turns off Clubs' race.",
        "9Dx5C leaves AD shut in.",
        "AD-off would have won at once.",
        "Clubs can now win in at most no turns.",
        "This looks risky.",
    ],
)
def test_the_checks_catch_a_lie(lie):
    with pytest.raises(AssertionError):
        claims.check(lie, claims.Case(GIFT, "9Dx5C", "AD-off"))
