"""What counts as solved, however a learner leaves and returns, and what a bad value in the file costs."""

import json
import random
from datetime import UTC, datetime, timedelta

import pytest

from code9cli.learn.course import Course, idea_to_practise, lesson_exercise, progress_by_idea
from code9cli.learn.exercises import built_in_puzzles
from code9cli.learn.lessons import LESSONS
from code9cli.learn.progress import ProgressFile
from code9cli.learn.training import Exercise
from support import ROOT

NOW = datetime.now(UTC)
LATER = NOW + timedelta(minutes=11)
RELEASED = ROOT / "tests/releases/1.2.0/progress.json"
MISSED = "CDS:............/............/......2H4D9S/........9C../......AS9D../............"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "progress.json"


def act(path, exercise, action, now=NOW):
    """As a trainer does that has just been started."""
    if action == "solve":
        for move in exercise.puzzle.moves[:: len(exercise.puzzle.order)]:
            exercise.move(move)
    else:
        getattr(exercise, action)()
    return Course(ProgressFile(path), "Ana").save(exercise, now)


def ana(path):
    return ProgressFile(path).learner("Ana")


@pytest.mark.parametrize("aid", ["hint", "answer", "skip"])
def test_a_puzzle_solved_just_after_help_is_still_missed(path, aid):
    puzzle = built_in_puzzles()[0]
    act(path, Exercise(puzzle), aid)
    assert "doesn't count" in str(act(path, again := Exercise(puzzle), "solve")) and not again.is_unaided
    assert ana(path).puzzles[str(puzzle.start)].solved is False
    assert Course(ProgressFile(path), "Ana").next(now=LATER).puzzle.start == puzzle.start
    assert act(path, Exercise(puzzle), "solve", LATER) is None and ana(path).puzzles[str(puzzle.start)].solved


def test_several_misses_of_one_puzzle_lower_the_level_once(path):
    ProgressFile(path).update("Ana", lambda learner: setattr(learner, "level", 3.0))
    exercise = Exercise(built_in_puzzles()[0])
    for action in ("hint", "hint", "answer"):
        act(path, exercise, action)
    assert ana(path).level == 2.55


def test_showing_every_answer_does_no_lesson_and_they_come_back(path):
    course = Course(ProgressFile(path), "Ana")
    for lesson in LESSONS:
        exercise = course.next(now=NOW)
        assert exercise.lesson == lesson
        act(path, exercise, "answer")
    assert act(path, lesson_exercise(LESSONS[0]), "solve") and ana(path).lessons == []
    act(path, course.next(now=LATER), "solve", LATER)
    assert ana(path).lessons == [LESSONS[0].name]


def test_a_lesson_solved_after_a_hint_is_done_but_not_at_the_first_try(path):
    act(path, lesson_exercise(LESSONS[0]), "hint")
    again = Course(ProgressFile(path), "Ana").next(now=NOW)
    assert act(path, again, "solve") is None and not again.is_unaided
    act(path, lesson_exercise(LESSONS[0]), "answer")
    assert (ana(path).lessons, ana(path).missed_lessons) == ([LESSONS[0].name], {})


@pytest.mark.parametrize("seed", range(10))
def test_nothing_becomes_solved_within_ten_minutes_of_its_answer(path, seed):
    choose, now, shown = random.Random(seed).choice, NOW, {}
    makers = [lambda: lesson_exercise(LESSONS[0]), lambda: Exercise(built_in_puzzles()[0])]
    tabs = [[make() for _tab in range(2)] for make in makers]

    def is_counted(kind):
        return (
            bool(ana(path).lessons) if kind == 0 else any(each.solved for each in ana(path).puzzles.values())
        )

    for _step in range(20):
        kind, tab, action = choose([0, 1]), choose([0, 1]), choose(["solve", "solve", "hint", "answer"])
        now += timedelta(minutes=choose([0, 1, 6]))
        was_counted = is_counted(kind)
        act(path, tabs[kind][tab], action, now)
        if is_counted(kind) and not was_counted:
            assert action == "solve" and (kind not in shown or now - shown[kind] >= timedelta(minutes=10))
        if action == "answer":
            shown[kind] = now
        if tabs[kind][tab].is_over or choose([False, True]):
            tabs[kind][tab] = makers[kind]()


def test_the_idea_to_practise_is_the_most_missed(path):
    assert idea_to_practise(ana(path)) is None
    for idea, count in (("race", 1), ("block", 2)):
        for puzzle in [each for each in built_in_puzzles() if each.tags["Idea"] == idea][:count]:
            act(path, Exercise(puzzle), "hint")
    assert idea_to_practise(ana(path)).idea == "block"


def with_repeat(path, **values):
    stored = json.loads(RELEASED.read_text("utf-8"))
    stored["learners"][0]["puzzles"][MISSED]["repeat"] |= values
    path.write_text(json.dumps(stored))
    return ProgressFile(path)


@pytest.mark.parametrize(
    "damage", [{"stability": 0}, {"difficulty": 11}, {"due": "soon"}, {"last_review": "2026-01-01T00:00:00"}]
)
def test_a_bad_value_in_a_schedule_resets_only_that_schedule(path, damage):
    whole = with_repeat(path).learners()
    file = with_repeat(path, **damage)
    learners, course = file.learners(), Course(file, "Ana")
    assert "Only that part is reset" in str(file.notices[0]) and path.with_suffix(".damaged-1.json").exists()
    assert str(course.next().puzzle.start) == MISSED
    learners[0].puzzles[MISSED].repeat = whole[0].puzzles[MISSED].repeat
    assert learners == whole


def test_a_bad_value_in_a_learner_costs_only_itself(path):
    stored = json.loads(RELEASED.read_text("utf-8"))
    stored["learners"][0] |= {"level": 99, "lessons": ["leave", 7]}
    stored["learners"].insert(0, "nobody")
    path.write_text(json.dumps(stored))
    first, second = ProgressFile(path).learners()
    assert (first.level, first.lessons, len(first.puzzles), second.name) == (1.0, ["leave"], 3, "Budi")


def test_a_puzzle_last_reviewed_in_the_future_is_asked_again(path):
    course = Course(with_repeat(path, due="2099-01-01T00:10:00Z", last_review="2099-01-01T00:00:00Z"), "Ana")
    assert sum(row.due for row in progress_by_idea(course.learner)) == 1
    act(path, course.next(), "solve")
    assert NOW < ana(path).puzzles[MISSED].repeat.due < NOW + timedelta(days=30)


def test_a_puzzle_that_is_missed_and_put_right_days_later_is_scheduled(path):
    puzzle = built_in_puzzles()[0]
    for days, action in enumerate(["answer", "solve", "answer", "solve"]):
        act(path, Exercise(puzzle), action, now := NOW + timedelta(days=3 * days))
    assert ana(path).puzzles[str(puzzle.start)].repeat.due >= now + timedelta(days=1)
