"""A reason must be true whichever two moves are compared, so these tests need no search."""

from random import Random

import pytest

import code9cli as c9
from code9cli.game.cards import SUITS
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import board_at
from code9cli.review.comparison import Comparison
from code9cli.review.explainer import purpose, why_wrong
from code9cli.review.facts import Facts
from code9cli.review.ideas import IDEAS
from code9cli.review.reasons import KINDS, mistake_in, parse_reason
from code9cli.view.story import why_in_words
from support import claims, played

GIFT = c9.Position("DC:............/....9D....../....5C....../............/............/AD........9C")
EDGES = c9.Position("HS:..9H......../............/............/............/............/..9S........")
DEADLOCK = c9.Position("HS:9H9D4D....AH/9C9SAS4C..../3C2S5C....../..6C....7C../......8C2H2D/........2C..")


def why(position, worse, better, seen=()):
    """The reason, once it is checked against the grid."""
    codes = ([MOVE_BY_NAME[move] for move in line] for line in (worse, better))
    reason = why_wrong(board_at(position), *codes, [SUITS.index(suit) for suit in position.order[1:]], seen)
    case, sentence = claims.Case(position, worse[0], better[0], seen, better[1:]), str(reason.phrase())
    assert claims.is_true(sentence, case), (sentence, position, worse, better)
    assert parse_reason(str(reason)) == reason and len(sentence) <= 110
    return reason


def random_line(position, first, dice):
    line = [first]
    while len(line) < 8 and dice.random() < 0.9 and (position := position.play(line[-1])).legal_moves():
        line.append(dice.choice(position.legal_moves()))
    return line


def positions(games):
    reached = (position for seed in range(games) for position in played(seed, 2 + seed % 3, 50).positions())
    return (position for position in reached if len(position.legal_moves()) > 1)


def test_every_reason_against_a_move_is_true_of_its_position():
    """Not only the weightiest, so that every kind is met."""
    dice, kinds = Random(1), set()
    for position in positions(24):
        worse, better = (random_line(position, move, dice) for move in dice.sample(position.legal_moves(), 2))
        codes = ([MOVE_BY_NAME[move] for move in line] for line in (worse, better))
        rivals = [SUITS.index(suit) for suit in position.order[1:]]
        for _weight, reason in Comparison(Facts(board_at(position)), *codes, rivals).reasons():
            case = claims.Case(position, worse[0], better[0], (), better[1:])
            assert claims.is_true(str(reason.phrase()), case), (reason, case)
            kinds.add(reason.kind)
    faults = {name for name, kind in KINDS.items() if kind.mistake not in ("", "ending")}
    assert faults - kinds == {"general"}


def test_every_reason_for_a_move_is_true_of_its_position():
    dice, kinds = Random(1), set()
    for position in [*positions(18), EDGES]:
        move, instead = ("9H-off", "9H-a6") if position == EDGES else dice.sample(position.legal_moves(), 2)
        for idea in IDEAS:
            reason = purpose(board_at(position), MOVE_BY_NAME[move], MOVE_BY_NAME[instead], idea)
            assert claims.is_true(str(reason.phrase()), claims.Case(position, move, move)), (reason, position)
            kinds.add(reason.kind)
    assert {name for name, kind in KINDS.items() if not kind.mistake} - kinds == {"sways"}


def test_a_capture_is_counted_in_the_rivals_turns():
    reason = why(GIFT, ["9Dx5C"], ["AD-off"])
    assert str(reason.phrase()) == "Capturing 5C takes 3 turns off Clubs' race."
    assert (reason.mistake, reason.cards) == ("gift", ["5C"])


def test_a_capture_is_not_blamed_when_the_better_move_makes_it_too():
    position = c9.Position("DC:............/....9D....../..8D5C....../............/............/..........9C")
    assert why(position, ["9Dx5C"], ["8Dx5C"]).kind != "gift"


def test_a_card_whose_row_is_empty_is_not_said_to_have_no_straight_way_out():
    position = c9.Position(
        "SDH:8D8H9H7S4D6S/......4S..6D/9S6H......3H/5D....5S2H7H/8S5H8C....AD/9C9D..3D7D.."
    )
    for better in set(position.legal_moves()) - {"5S-d2"}:
        assert "straight" not in str(why(position, ["5S-d2"], [better]).phrase())


def test_a_move_is_not_said_to_be_prevented_when_the_better_line_captures_on_its_square():
    position = c9.Position("DH:....6D....../......8H..../............/............/............/9D........9H")
    assert "prevented" not in str(why(position, ["9D-a2", "8H-d6"], ["6D-d6", "8Hx6D"]).phrase())


def test_a_higher_card_is_not_said_to_go_before_the_ace():
    position = c9.Position("SH:AS........../............/....3S....../............/............/9S........9H")
    sentence = str(why(position, ["AS-off"], ["3S-b4"]).phrase())
    assert sentence == "AS-off could have waited. 3S is still inside, and 3S-b4 brings it nearer the edge."


def test_a_missed_win_a_deadlock_and_a_repetition_come_before_other_reasons():
    earlier = (EDGES.play("9H-a6"),)
    assert why(EDGES, ["9H-a6"], ["9H-c6"], earlier).kind == "repeats"
    assert why(EDGES, ["9H-c6"], ["9H-a6"], earlier).kind == "missed-repeat"
    assert why(EDGES, ["9H-a6"], ["9H-c6"]).kind == "general"
    assert why(EDGES, ["9H-a6"], ["9H-off"]).kind == "missed-win"
    assert why(DEADLOCK, ["AH-off"], ["AH-e6"]).kind == "deadlock"


@pytest.mark.parametrize(
    "lie",
    [
        "Capturing 5C takes 2 turns off Clubs' race.",
        "9Dx5C leaves AD shut in by 9C.",
        "AD-off would have won at once.",
        "AD-off steps away from the edge, and the card has to come back.",
        "AD-off would have shut in Clubs' 5C.",
        "AD has no straight way out, and AD-off starts it on the way round.",
    ],
)
def test_the_checker_catches_a_lie(lie):
    assert not claims.is_true(lie, claims.Case(GIFT, "9Dx5C", "AD-off"))


def test_a_retired_kind_shows_its_stored_sentence_and_still_counts():
    note = c9.Note(values={"reason": "allows-shut 8H-d6 2S", "why": "Now 8H-d6 shuts in 2S."})
    assert (why_in_words(note), mistake_in(note)) == ("Now 8H-d6 shuts in 2S.", ("blocked", "order"))


def test_a_stored_reason_that_points_to_an_earlier_round_is_shown_in_full():
    values = {"reason": "again 5 missed-shut 5D-b1 2S", "why": "The advice is the same as in round 5."}
    assert why_in_words(c9.Note(values=values)) == "5D-b1 would have shut in Spades' 2S."


@pytest.mark.parametrize(
    "text",
    [
        *("", "gift", "gift 5C", "gift 5C 99", "gift <b> 1", "retreat 5C", "novel 5C", "shuts-in 9Dx5C AD"),
        *("again 5", "again x gift 5C 1"),
    ],
)
def test_a_reason_that_is_not_ours_is_no_reason(text):
    assert parse_reason(text) is None
