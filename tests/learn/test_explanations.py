"""What a puzzle says of every legal move, checked against the grid by an independent reader."""

from collections import Counter
from functools import cache

import code9cli as c9
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import board_at
from code9cli.learn.exercises import built_in_puzzles
from code9cli.learn.solution import steps_of, wrong_move
from code9cli.review.explainer import purpose
from code9cli.review.ideas import IDEAS
from support import claims


@cache
def steps():
    return [step for puzzle in built_in_puzzles() for step in steps_of(puzzle)]


def test_no_wrong_move_is_told_anything_false_and_few_are_told_nothing():
    told = [
        (wrong_move(step, [move]).explanation, claims.Case(step.position, move, next(iter(step.right))))
        for step in steps()
        for move in step.position.legal_moves()
        if move not in step.right
    ]
    assert [(why, case) for why, case in told if why and not claims.is_true_in_words(why, case)] == []
    assert sum(not why for why, _case in told) < len(told) / 10


def test_every_right_move_is_told_why_and_truly():
    for step in steps():
        for move, right in step.right.items():
            assert claims.is_true_in_words(right.explanation, claims.Case(step.position, move, move))


def test_a_puzzle_stores_the_reason_that_a_solver_is_given():
    for puzzle in built_in_puzzles():
        for ply, step in zip(
            range(1, len(puzzle.moves) + 1, len(puzzle.order)), steps_of(puzzle), strict=True
        ):
            move, tempting = (MOVE_BY_NAME[next(iter(moves))] for moves in (step.right, step.wrong))
            reason = purpose(board_at(step.position), move, tempting, step.idea)
            assert (reason.as_values(), reason.idea) == (puzzle.notes[ply].values, step.idea)


def test_each_idea_has_25_puzzles():
    counts = Counter(puzzle.tags["Idea"] for puzzle in built_in_puzzles())
    assert counts.keys() == IDEAS.keys() and min(counts.values()) >= 25


def test_a_card_that_was_just_captured_is_not_said_to_need_stopping():
    position = c9.Position("DH:......9H..../..5S5C6D..../..9D6H....../............/............/............")
    (step,) = [step for step in steps() if step.position == position]
    assert (
        wrong_move(step, ["9Dx6H"]).explanation == "Capturing the 6 of hearts takes 3 turns off Hearts' race."
    )
