"""The lessons, the built-in puzzles, and what the course remembers."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

import code9cli as c9
from code9cli.learn.course import Course, add_reviewed_game, fixed_course, progress_by_idea, rating_of
from code9cli.learn.exercises import built_in_puzzles
from code9cli.learn.lessons import LESSONS
from code9cli.learn.progress import ProgressFile
from code9cli.learn.training import Exercise
from code9cli.review.ideas import IDEAS

NOW = datetime.now(UTC)
GRID = "HS:9H........../9DAS9C....6H/..8C......7H/..........8H/............/..........9S"


def solved(exercise):
    for move in exercise.puzzle.moves[:: len(exercise.puzzle.order)]:
        feedback = exercise.move(move)
    assert feedback.kind == "solved" and feedback.sentences
    return exercise


def skipped(exercise):
    exercise.skip()
    return exercise


@pytest.fixture
def path(tmp_path):
    return tmp_path / "progress.json"


@pytest.fixture
def course(path):
    """Ana's, after the lessons."""
    file = ProgressFile(path)
    file.update("Ana", lambda learner: learner.lessons.extend(lesson.name for lesson in LESSONS))
    return Course(file, "ana")


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_a_lessons_move_is_the_engines_and_wins(lesson):
    puzzle = lesson.puzzle()
    best = c9.analyse(puzzle.start, nodes=5000).lines[0]
    assert (
        best.moves[0] in (each.split()[0] for each in lesson.solution.split("|")) and best.chances["H"] > 0.8
    )


def test_every_exercise_can_be_solved_and_every_idea_has_lessons():
    assert len([solved(exercise) for exercise in fixed_course()]) >= len(LESSONS) + 300
    assert min(Counter(lesson.idea for lesson in LESSONS)[idea] for idea in IDEAS) >= 2


def test_the_built_in_puzzles_are_varied():
    puzzles = built_in_puzzles()
    assert (
        len({each.tags["Source"] for each in puzzles})
        == len({each.start for each in puzzles})
        == len(puzzles)
    )
    assert min(Counter(each.tags["Difficulty"] for each in puzzles)[level] for level in "12345") >= 30
    assert sum(len(each.order) > 2 for each in puzzles) >= 40
    sizes = [len(each.start.cards) for each in puzzles]
    assert min(sizes) <= 6 and max(sizes) == 36 and {each.tags["Idea"] for each in puzzles} == set(IDEAS)


def test_a_wrong_move_is_played_out_and_changes_nothing():
    exercise = Exercise(LESSONS[6].puzzle(), LESSONS[6])
    feedback = exercise.move("6H-off")
    assert (feedback.kind, feedback.moves[:2], exercise.record.moves) == ("wrong", ("6H-off", "AS-b6"), ())
    assert "ace of spades" in " ".join(feedback.sentences) and not exercise.is_unaided


def test_each_learner_carries_on_where_they_stopped(path):
    course = Course(ProgressFile(path), "Ana")
    course.save(solved(course.next()))
    assert Course(ProgressFile(path), "ANA").next().lesson == LESSONS[1]
    assert Course(ProgressFile(path), "Budi").next().lesson == LESSONS[0]
    assert progress_by_idea(course.learner)[0].lessons_done == 1


def test_puzzles_get_harder_with_success_and_easier_with_failure(course):
    first = course.next()
    for _ in range(20):
        course.save(solved(course.next()))
    harder = course.next()
    for _ in range(5):
        course.save(skipped(course.next()))
    assert rating_of(first.puzzle) + 2 < rating_of(harder.puzzle) > rating_of(course.next().puzzle) + 1


def test_a_missed_puzzle_comes_back_at_growing_intervals(course):
    missed = course.next()
    missed.answer()
    course.save(missed, NOW)
    times = [NOW]
    for _ in range(4):
        times.append(course.learner.puzzles[str(missed.puzzle.start)].repeat.due)
        assert course.next(now=times[-1] - timedelta(seconds=1)).puzzle.start != missed.puzzle.start
        again = course.next(now=times[-1])
        assert again.puzzle.start == missed.puzzle.start
        course.save(solved(again), times[-1])
    gaps = [later - earlier for earlier, later in pairwise(times)]
    assert gaps == sorted(set(gaps))


def test_a_learners_mistake_in_a_game_comes_first(course):
    game = c9.deal(c9.Position(GRID), players=["Ana", "Budi"]).play("6H-off", "AS-b6")
    add_reviewed_game(course.file, c9.annotate(game))
    assert "The move in the game was 6 of hearts off" in course.next().task
    assert [learner.name for learner in course.file.learners()] == ["Ana"]


def test_trainers_at_once_lose_nothing(path):
    def train(lesson):
        Course(ProgressFile(path), "Ana").save(solved(Exercise(lesson.puzzle(), lesson)))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(train, LESSONS))
    assert set(ProgressFile(path).learner("Ana").lessons) == {lesson.name for lesson in LESSONS}


@pytest.mark.parametrize("damage", [b"", b"\xff\x00", b'{"version": 1, "learners": [{"na', b'{"version": 1}'])
def test_a_damaged_file_is_set_aside_and_reported(path, damage):
    for number in (1, 2):
        path.write_bytes(damage)
        file = ProgressFile(path)
        assert file.learners() == [] and f"damaged-{number}" in str(file.notices[0])
        assert path.with_suffix(f".damaged-{number}.json").read_bytes() == damage


def test_a_later_versions_file_is_left_alone_and_training_goes_on(path):
    path.write_text(text := json.dumps({"version": 3}))
    course = Course(ProgressFile(path), "Ana")
    course.save(solved(course.next()))
    assert course.next().lesson == LESSONS[1] and path.read_text() == text and len(course.file.notices) == 1
