import pytest

from code9cli.engine.engine import RootMove, SearchResult, Win
from code9cli.engine.evaluation import TURN
from code9cli.review.analysis import percentages
from code9cli.review.verdicts import Assessment, Verdict, accuracy_of, marks_of

PLAYED, OTHER = 1, 2


def line(move, share, lead=0):
    win = {0: Win("S", 5), 1000: Win("H", 5)}.get(share)
    scores = {"H": share, "S": 1000 - share}
    return RootMove((move,), scores, {"H": lead, "S": -lead}, win, scores)


def assessment(share):
    return Assessment(*line(PLAYED, share)[1:4])


def verdict(before, after, *, best=OTHER, searched=None, next_best=None, cost=0, average_loss=TURN):
    lines = (line(best, before, cost), *([] if next_best is None else [line(OTHER, next_best)]))
    found = SearchResult(lines, line(PLAYED, after if searched is None else searched), *lines[0][1:4], 0)
    return Verdict("H", found, Assessment(*line(PLAYED, after)[1:4]), average_loss)


@pytest.mark.parametrize(
    ("before", "after", "mark"),
    [
        (600, 700, ""),
        (600, 501, ""),
        (600, 500, "?!"),
        (600, 400, "?"),
        (600, 300, "??"),
        (1000, 850, "?"),
        (150, 0, "?"),
        (60, 0, "?!"),
        (1000, 990, ""),
        (20, 0, ""),
    ],
)
def test_marks_go_by_the_chances_given_up(before, after, mark):
    assert verdict(before, after).mark == mark


def test_the_engines_own_choice_is_never_a_mistake():
    own = verdict(900, 100, best=PLAYED, cost=TURN)
    assert (own.mark, own.cost) == ("", 0)


def test_both_searches_must_see_the_loss_unless_it_is_proven():
    assert verdict(700, 300, searched=680).mark == ""
    assert verdict(700, 680, searched=300).mark == ""
    assert verdict(700, 0, searched=680).mark == "??"


def test_credit_is_for_the_only_move_that_holds():
    assert verdict(700, 700, best=PLAYED, next_best=200).mark == "!"
    assert verdict(700, 700, best=PLAYED, next_best=480).mark == ""
    assert verdict(990, 990, best=PLAYED, next_best=600).mark == ""
    assert verdict(700, 250, best=PLAYED, next_best=200).mark == ""


def test_a_move_that_hands_the_game_to_a_third_player_is_marked():
    even = dict.fromkeys("HSD", 0)
    best = RootMove((OTHER,), {"H": 20, "S": 900, "D": 80}, even, None, {})
    played = RootMove((PLAYED,), {"H": 10, "S": 90, "D": 900}, even, None, {})
    assert Verdict("H", SearchResult((best,), played, *best[1:4], 0), Assessment(*played[1:4])).mark == "?!"


def test_turns_spent_on_better_chances_are_not_lost():
    assert verdict(600, 600, cost=2 * TURN).cost == 2 * TURN
    assert verdict(600, 700, cost=2 * TURN).cost == 0


def test_only_the_costliest_waste_is_marked():
    wasted = [verdict(990, 990, cost=turns * TURN) for turns in (1, 4, 0, 2, 3, 1)]
    shown = [*[assessment(990)] * 7, assessment(300)]
    assert marks_of([*wasted, verdict(990, 300)], shown) == ["", "?!", "", "?!", "?!", "", "??"]


@pytest.mark.parametrize(
    ("before", "after", "searched", "mark"),
    [
        (780, 80, 650, "??"),
        (780, 560, 650, "?"),
        (780, 650, 80, "?!"),
        (596, 304, 304, "??"),
        (594, 304, 304, "?"),
    ],
)
def test_a_mark_agrees_with_the_figures_that_are_shown(before, after, searched, mark):
    shown = [assessment(before), assessment(after)]
    assert marks_of([verdict(before, after, searched=searched)], shown) == [mark]


def test_accuracy_counts_turns_where_the_chances_are_settled():
    perfect, waste, blunder = verdict(990, 990), verdict(990, 990, cost=2 * TURN), verdict(900, 100)
    assert [accuracy_of([each]) for each in (perfect, waste, blunder)] == [100, 0, 0]
    assert accuracy_of([perfect, waste]) == 50 > accuracy_of([perfect, blunder])


def test_moves_without_a_choice_earn_nothing():
    assert accuracy_of([verdict(900, 100), *[verdict(0, 0, average_loss=0)] * 10]) == 0


def test_only_a_certainty_is_written_as_100():
    assert percentages({"H": 999, "S": 0, "C": 1}) == {"H": 99, "S": 0, "C": 1}
    assert percentages({"H": 1000, "S": 0}) == {"H": 100, "S": 0}
    assert percentages({"H": 334, "S": 333, "C": 333}) == {"H": 34, "S": 33, "C": 33}
