"""A reason must be true whichever two moves are compared, so these tests need no search."""

from pathlib import Path
from random import Random

import pytest

import code9cli as c9
from code9cli.game.cards import CARD_BY_NAME, SQUARE_NAMES
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import board_at
from code9cli.record.record import cut_after
from code9cli.review.comparison import compare
from code9cli.review.explainer import Cause, Explainer, why_wrong
from code9cli.review.facts import Facts
from code9cli.review.ideas import IDEAS
from code9cli.review.journeys import Play
from code9cli.review.moments import all_moments, key_moments
from code9cli.review.purpose import missed_merit, purpose
from code9cli.review.reasons import mistake_in, parse_reason
from code9cli.review.sentences import KINDS
from code9cli.view.story import key_way, why_in_words
from support import claims, played

EXAMPLES = Path(__file__).with_name("reason_examples.txt")
GIFT = c9.Position("DC:............/....9D....../....5C....../............/............/AD........9C")
EDGES = c9.Position("HS:..9H......../............/............/............/............/..9S........")
DEADLOCK = c9.Position("HS:9H9D4D....AH/9C9SAS4C..../3C2S5C....../..6C....7C../......8C2H2D/........2C..")


def codes(moves):
    return [MOVE_BY_NAME[move] for move in moves]


def position_with(cards):
    """From the order of play and each card with its square, as in "HS:9H@a3 9S@c4"."""
    order, places = cards.split(":")
    on = {place[3:]: place[:2] for place in places.split()}
    return c9.Position(f"{order}:{''.join(on.get(square, '..') for square in SQUARE_NAMES)}")


def why(position, worse, better, seen=(), cause=None):
    """The reason, once it is checked against the grid."""
    reason = why_wrong(board_at(position), codes(worse), codes(better), cause or Cause(is_race=True), seen)
    case = claims.Case(position, worse[0], better[0], seen, better[1:], worse[1:])
    assert claims.is_true(str(reason.phrase()), case), (reason, case)
    assert parse_reason(str(reason)) == reason
    return reason


def about(**turns):
    """A cause in which the search has put so many turns down to each card."""
    return Cause(weigh=lambda _cards: {CARD_BY_NAME[card]: share for card, share in turns.items()})


def all_that_can_be_said(position, worse, better):
    """Each reason against `worse` or for the first move of `better`, with what its reader sees."""
    now, lines = Facts(board_at(position)), (codes(worse), codes(better))
    causes = (Cause(rival=suit, is_rivals_gain=True) for suit in now.rivals)
    found = [reason for cause in causes for reason in Explainer(now.board, *lines).reasons(cause, ())]
    for card in now.inner_cards(*now.suits):
        each = compare(*(Play(now.board, line) for line in lines), card)
        found += filter(
            None,
            [each.harm(), each.remedy(), each.delay(), missed_merit(now, lines[1][0], lines[0][0], card)],
        )
    found = [part for reason in found for part in reason.parts]
    merits = {purpose(now.board, codes(better)[0], codes(worse)[0], idea) for idea in (None, *IDEAS)}
    against = claims.Case(position, worse[0], better[0], (), better[1:], worse[1:])
    return dict.fromkeys(found, against) | dict.fromkeys(merits, claims.Case(position, better[0], better[0]))


def random_line(position, first, dice):
    line = [first]
    while len(line) < 16 and dice.random() < 0.97 and (position := position.play(line[-1])).legal_moves():
        line.append(dice.choice(position.legal_moves()))
    return line


def examples():
    rows = (line.split(" | ") for line in EXAMPLES.read_text().splitlines() if not line.startswith("#"))
    return {reason.split()[0]: (reason, *rest) for reason, *rest in rows}


def test_every_kind_of_reason_has_an_example():
    tested_below = {
        "missed-win",
        "deadlock",
        "repeats",
        "missed-repeat",
        "general",
        "gift",
        "sways",
        "passes",
    }
    assert {kind for kind in KINDS if not kind.startswith("clue-")} - tested_below == examples().keys()


@pytest.mark.parametrize("kind", examples())
def test_each_example_is_found_and_is_true(kind):
    reason, cards, worse, better = examples()[kind]
    found = all_that_can_be_said(position_with(cards), worse.split(), better.split())
    assert claims.is_true(str(parse_reason(reason).phrase()), found[parse_reason(reason)])


@pytest.mark.parametrize("seed", range(6))
def test_all_that_can_be_said_of_random_moves_is_true(seed):
    dice = Random(seed)
    for position in played(seed, 2 + seed % 3, 50).positions():
        if len(position.legal_moves()) > 1:
            moves = dice.sample(position.legal_moves(), 2)
            worse, better = (random_line(position, move, dice) for move in moves)
            for reason, case in all_that_can_be_said(position, worse, better).items():
                assert claims.is_true(str(reason.phrase()), case), (reason, case)
                assert parse_reason(str(reason)) == reason


def test_where_the_lines_show_two_causes_the_search_chooses():
    position = position_with("HS:9H@b6 AS@b5 9D@a5 9C@c5 8C@b4 4H@e2 8S@f1 9S@a1 8D@e1 7D@e3 7C@d2")
    worse, better = ["9H-c6", "AS-b6", "9H-d6", "8S-f2"], ["4H-f2", "9S-a2", "4H-off", "9S-a1"]
    assert str(why(position, worse, better, cause=about(AS=3))) == "lets-out 9H AS b6"
    assert why(position, worse, better, cause=about(**{"4H": 3})).card == "4H"


def test_a_way_out_that_the_better_line_never_uses_is_not_the_reason():
    position = c9.Position(
        "HCSD:8C4D..6D8S8D/9S7H5CAH..9D/7S7C....2H8H/......9C3C6C/9H..2D6S..3S/..5D..7DAS5S"
    )
    worse = "9H-a3 9C-c3 AS-off 2D-c1 8Hx6C 9C-c2 3S-off 2D-off 7Hx5C 3C-e2 5S-off 4D-off"
    worse += " 7H-b5 9C-b2 6S-d3 5D-off AH-c5 9C-a2 6S-d2 6D-off AH-c6"
    better = "7Hx5C 9C-c3 AS-off 2D-c1 7H-b5 9C-c2 3S-off 2D-off AH-c5 3C-e2 5S-off 4D-off AH-c6"
    reason = why(position, worse.split(), better.split(), cause=Cause())
    assert str(reason) == "wastes 9H-a3 + starts-digging 7Hx5C AH c6"


def test_a_capture_of_the_movers_card_is_no_reason_unless_the_better_move_brings_it_about():
    position = position_with("CH:6C@a2 7H@a1 2C@d2 9C@f2 9H@f6")
    assert why(position, ["9C-f1", "9H-e6"], ["2C-d1", "7Hx6C"], cause=Cause()).kind != "gets-captured"
    position = position_with("CH:6C@a2 7H@a1 9C@f2 9H@f6")
    reason = why(position, ["6C-off", "9H-e6"], ["9C-f1", "7Hx6C"], cause=Cause())
    assert str(reason) == "can-wait 6C-off + gets-captured 9C-f1 6C 7H"


def test_a_reason_is_spelt_out_for_the_player_who_moved():
    reason = parse_reason("can-shut 3C d4 2H + missed-edge 2H 2H-f4")
    assert reason.in_words("H", "this move") == (
        "Now the 3 of clubs can go to d4 and shut in your 2 of hearts. "
        "The better move would have put your 2 of hearts on the edge, where nobody can block it."
    )
    assert str(reason.clue.phrase()) == "Now 3C can go to d4 and shut in 2H."


def test_a_move_is_not_praised_for_opening_a_way_that_the_move_played_opens_too():
    position = position_with("CH:2C@c2 8C@c1 9C@b2 9H@f6 9D@d2 9S@c3")
    told = all_that_can_be_said(position, ["9C-b3"], ["8C-d1"])
    assert {reason.kind for reason in told if reason.mistake and reason.card == "2C"} == {"missed-shortcut"}


def test_a_pass_is_advised_in_words():
    position = c9.Position("HS:9H9S......../9D2H9C....../..3S......../" + "/".join(["." * 12] * 3))
    assert str(purpose(board_at(position), MOVE_BY_NAME["pass"]).phrase()) == "You have no move, so pass."


def test_a_capture_is_counted_in_the_rivals_turns():
    reason = why(GIFT, ["9Dx5C"], ["AD-off"])
    assert str(reason.phrase()) == "Capturing 5C helps Clubs: it saves them 3 turns."
    assert (reason.mistake, reason.cards) == ("gift", ["5C"])


def test_a_capture_is_not_blamed_when_the_better_move_makes_it_too():
    position = c9.Position("DC:............/....9D....../..8D5C....../............/............/..........9C")
    assert why(position, ["9Dx5C"], ["8Dx5C"]).mistake != "gift"


def test_a_higher_card_is_not_said_to_go_before_the_ace():
    position = c9.Position("SH:AS........../............/....3S....../............/............/9S........9H")
    sentence = str(why(position, ["AS-off"], ["3S-b4"]).phrase())
    assert (
        sentence == "AS-off could have waited. 3S-b4 would have taken 3S a step along its shortest way out."
    )


def test_a_missed_win_a_deadlock_and_a_repetition_come_before_other_reasons():
    earlier = (EDGES.play("9H-a6"),)
    assert why(EDGES, ["9H-a6"], ["9H-c6"], earlier).kind == "repeats"
    assert why(EDGES, ["9H-c6"], ["9H-a6"], earlier).kind == "missed-repeat"
    assert why(EDGES, ["9H-a6"], ["9H-c6"]).kind == "wastes"
    assert why(GIFT, ["9D-c6"], ["AD-a2"]).kind == "general"
    assert why(EDGES, ["9H-a6"], ["9H-off"]).kind == "missed-win"
    assert why(DEADLOCK, ["AH-off"], ["AH-e6"]).kind == "deadlock"


@pytest.mark.parametrize(
    "lie",
    [
        "Capturing 5C helps Clubs: it saves them 2 turns.",
        "9Dx5C closes the last way out for AD.",
        "AD-off would have won at once.",
        "AD-off steps away from the edge, and the card has to come back.",
        "AD-off would have shut in Clubs' 5C.",
        "Capturing 5C helps Clubs: it saves them 3 turns. AD-off would have won at once.",
        "9D was keeping 9C in. Now it can get out by c5.",
        "After AD-off, 9D gets to d4 in time to block 5C.",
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
        *("", "gift", "gift 5C", "gift 5C 99", "gift <b> 1", "retreat 5C", "novel 5C", "digs-out 9Dx5C AD"),
        *(
            "again 5",
            "again x gift 5C 1",
            "gift 5C 1 + ",
            "can-move AS g9",
            "gift 5C 1 + gift 5C 1 + gift 5C 1",
        ),
    ],
)
def test_a_reason_that_is_not_ours_is_no_reason(text):
    assert parse_reason(text) is None


def test_a_plan_is_shown_as_far_as_the_move_that_the_reason_speaks_of():
    start = position_with("HS:3H@b5 8H@a3 9H@f1 5D@a5 9D@b6 7C@c5 6C@b4 9S@e3")
    values = "[%mark ?] [%best 8H-a4 9S-e2 8Hx5D 9S-e1 8H-a6 9S-e2 3H-a5 9S-e1]"
    values += " [%reason digs-out 8H-a4 3H 8H a5 5D]"
    (moment,) = key_moments(c9.loads(f'[Position "{start}"] 9H-e1 {{{values}}} *'), "H")
    assert moment.plan == ("8H-a4", "9S-e2", "8Hx5D", "9S-e1", "8H-a6", "9S-e2", "3H-a5")


def test_of_several_mistakes_the_worst_says_so():
    moves = ["9H-a6", "9S-a1", "9H-b6", "9S-b1", "9H-a6"]
    better = {0: "9H-off", 2: "9H-off", 4: "9H-off"}
    costs = {0: 1, 2: 3, 4: 2}
    text = " ".join(
        f"{move} {{[%best {better[ply]}] [%cost {costs[ply]}]}}" if ply in better else move
        for ply, move in enumerate(moves)
    )
    record = c9.loads(f'[Position "{EDGES}"] {text} *')
    assert [moment.is_worst for moment in all_moments(record, "H")] == [False, True, False]
    assert [moment.is_worst for moment in all_moments(cut_after(record, 2), "H")] == [False]


def test_the_way_that_is_drawn_is_the_one_that_the_reason_names():
    position = position_with("HS:3H@b4 9H@b3 9S@b5 9D@c5")
    ways = {
        square: key_way(c9.Note(values={"reason": f"walks-out 3H-c4 3H {square}"}), position)
        for square in ("a4", "f4")
    }
    assert {square: way.path for square, (way,) in ways.items()} == {
        "a4": ("a4",),
        "f4": ("c4", "d4", "e4", "f4"),
    }
    assert key_way(c9.Note(values={"reason": "walks-out 3H-c4 3H b6"}), position) == []


def test_a_block_that_the_better_move_allows_too_is_not_blamed():
    position = position_with("HS:3H@c3 9H@f6 8S@b1 9S@f1")
    worse = ["9H-e6", "8S-c1", "3H-c2", "9S-f2", "3H-d2", "9S-f1", "3H-d1"]
    reason = why(position, worse, ["3H-c2", "9S-f2", "3H-c1"], cause=Cause())
    assert str(reason) == "wastes 9H-e6 + walks-out 3H-c2 3H c1"
