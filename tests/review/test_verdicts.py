import pytest

from code9cli.engine.engine import Analysis, Line, Win
from code9cli.review.outlook import Outlook, percentages
from code9cli.review.verdicts import Turn, accuracy_of, mark_of

PLAYED, OTHER = 1, 2


def scores(share):
    return {"H": share, "S": 1000 - share}


def outlook(share):
    return Outlook(scores(share), {0: Win("S", 5), 1000: Win("H", 5)}.get(share))


def turn(before, after, *, best=OTHER, searched=None, next_best=None, is_forced=False):
    lines = [Line((best,), scores(before), None)]
    if next_best is not None:
        lines.append(Line((OTHER,), scores(next_best), None))
    included = None if searched is None else Line((PLAYED,), scores(searched), None)
    found = Analysis(tuple(lines), included, scores(before), None, 0)
    return Turn("H", PLAYED, is_forced, outlook(before), outlook(after), found)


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
    assert mark_of(turn(before, after)) == mark


def test_the_engines_own_choice_and_a_forced_move_are_never_mistakes():
    assert mark_of(turn(900, 100, best=PLAYED)) == ""
    assert mark_of(turn(900, 100, is_forced=True)) == ""


def test_both_searches_must_see_the_loss_unless_it_is_proven():
    assert mark_of(turn(700, 300, searched=680)) == ""
    assert mark_of(turn(700, 680, searched=300)) == ""
    assert mark_of(turn(700, 0, searched=680)) == "??"


def test_credit_is_for_the_only_move_that_holds():
    assert mark_of(turn(700, 700, best=PLAYED, next_best=200)) == "!"
    assert mark_of(turn(700, 700, best=PLAYED, next_best=480)) == ""
    assert mark_of(turn(990, 990, best=PLAYED, next_best=600)) == ""
    assert mark_of(turn(700, 250, best=PLAYED, next_best=200)) == ""


def test_accuracy():
    perfect, slip, blunder = turn(500, 500), turn(600, 500), turn(900, 100)
    assert [accuracy_of([each]) for each in (perfect, slip, blunder)] == [100, 64, 0]
    assert accuracy_of([perfect, blunder]) == 50
    assert accuracy_of([blunder, turn(0, 0, is_forced=True)]) == 0
    assert accuracy_of([blunder] + [turn(0, 0)] * 10) == 50


def test_only_a_certainty_is_written_as_100():
    assert percentages({"H": 999, "S": 0, "C": 1}) == {"H": 99, "S": 0, "C": 1}
    assert percentages({"H": 1000, "S": 0}) == {"H": 100, "S": 0}
    assert percentages({"H": 334, "S": 333, "C": 333}) == {"H": 34, "S": 33, "C": 33}
