"""What a puzzle says of every legal move, checked against the grid by an independent reader."""

from collections import Counter
from functools import cache

import pytest

import code9cli as c9
from code9cli.learn.exercises import built_in_puzzles, mistakes_in
from code9cli.learn.lessons import LESSONS
from code9cli.learn.solution import steps_of, wrong_move
from code9cli.review.annotation import review
from code9cli.review.ideas import IDEAS
from code9cli.review.reasons import reason_in
from support import claims, played


@cache
def steps():
    return [step for puzzle in built_in_puzzles() for step in steps_of(puzzle)]


def test_no_wrong_move_is_told_anything_false_and_few_are_told_nothing():
    told = [
        (why, claims.Case(step.position, move, next(iter(step.right)), refutation=shown[1:]))
        for step in steps()
        for move in step.position.legal_moves()
        if move not in step.right
        for why, shown in [wrong_move(step, [move])]
    ]
    assert [(why, case) for why, case in told if why and not claims.is_true_in_words(why, case)] == []
    assert sum(not why for why, _case in told) < len(told) / 10


def test_every_right_move_is_told_why_and_truly():
    for step in steps():
        for move, right in step.right.items():
            assert claims.is_true_in_words(right.explanation, claims.Case(step.position, move, move))


@pytest.mark.parametrize(
    ("name", "move", "wanted"),
    [
        (
            "shut in 2",
            "7H-a2",
            "Your 7 of hearts was keeping the 4 of spades in. Now it can get moving, by b2.",
        ),
        ("order 1", "AH-off", "Now the 9 of spades can go to a5 and shut in your 4 of hearts."),
    ],
)
def test_the_trap_of_a_lesson_is_told_what_the_lesson_is_about(name, move, wanted):
    (lesson,) = [lesson for lesson in LESSONS if lesson.name == name]
    assert wrong_move(steps_of(lesson.puzzle(), lesson.card)[0], [move]).explanation == wanted


def test_a_puzzle_from_a_mistake_has_a_hint_that_fits_and_an_answer_with_a_reason():
    games = [review(played(seed, 2, plies=16), 300) for seed in range(3)]
    first_steps = [steps_of(puzzle)[0] for game in games for puzzle in mistakes_in(game, list(game.order))]
    assert len(first_steps) > 5
    for step in first_steps:
        own = [card for card in step.position.cards.values() if card[1] == step.position.turn]
        assert "shut in?" not in step.hints[0] or any(claims.walls(step.position, card) for card in own)
        assert next(iter(step.right.values())).explanation


def test_each_idea_has_25_puzzles():
    counts = Counter(puzzle.tags["Idea"] for puzzle in built_in_puzzles())
    assert counts.keys() == IDEAS.keys() and min(counts.values()) >= 25


def test_a_card_that_was_just_captured_is_not_said_to_need_stopping():
    position = c9.Position("DH:......9H..../..5S5C6D..../..9D6H....../............/............/............")
    (step,) = [step for step in steps() if step.position == position]
    assert (
        wrong_move(step, ["9Dx6H"]).explanation
        == "Capturing the 6 of hearts helps Hearts: it saves them 3 turns."
    )


def test_each_tempting_move_of_a_built_in_puzzle_has_a_reviews_reason_that_fits_its_line():
    for puzzle in built_in_puzzles():
        for ply, note in puzzle.notes.items():
            (line,) = note.variations
            reason, position = reason_in(line.notes[1]), list(puzzle.positions())[ply - 1]
            case = claims.Case(position, line.moves[0], puzzle.moves[ply - 1], refutation=line.moves[1:])
            assert reason.mistake and reason.parts[-1].named.get("best", case.best) == case.best
            assert reason.named.get("move", case.played) == case.played
            # The puzzle doesn't hold the better line, so only reasons that need none are checked.
            if reason.mistake in ("gift", "release"):
                assert claims.is_true(str(reason.parts[0].phrase()), case), (reason, case)
