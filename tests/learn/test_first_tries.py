"""What a coach is told of a learner, and what becomes of it in a rename, a join and a migration."""

import json
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from code9cli.learn.course import Course, idea_to_practise, lesson_exercise, progress_by_idea
from code9cli.learn.exercises import built_in_puzzles
from code9cli.learn.lessons import LESSONS
from code9cli.learn.progress import ProgressFile
from code9cli.learn.training import Exercise
from support import ROOT


@pytest.fixture
def file(tmp_path):
    return ProgressFile(tmp_path / "progress.json")


def solve(course, exercise, *, with_hint=False, now=None):
    if with_hint:
        exercise.hint()
        course.save(exercise, now)
    for move in exercise.puzzle.moves[:: len(exercise.puzzle.order)]:
        exercise.move(move)
    course.save(exercise, now)


def puzzles_on(idea, count):
    return [Exercise(each) for each in built_in_puzzles() if each.tags["Idea"] == idea][:count]


def first_tries(learner):
    rows = progress_by_idea(learner)
    return sum(row.right_at_first for row in rows), sum(row.first_tries for row in rows)


def test_a_pupil_who_fumbled_every_lesson_differs_from_one_who_knew_them(file):
    for name in ("Ana", "Budi"):
        for lesson in LESSONS:
            solve(Course(file, name), lesson_exercise(lesson), with_hint=name == "Budi")
    ana, budi = file.learners()
    assert ana.lessons == budi.lessons
    assert (first_tries(ana), first_tries(budi)) == ((len(LESSONS), len(LESSONS)), (0, len(LESSONS)))
    assert idea_to_practise(ana) is None and idea_to_practise(budi).idea


def test_the_advice_goes_by_the_share_of_misses(file):
    course = Course(file, "Ana")
    for number, exercise in enumerate(puzzles_on("race", 18)):
        solve(course, exercise, with_hint=number < 4)
    for exercise in puzzles_on("block", 3):
        solve(course, exercise, with_hint=True)
    assert first_tries(course.learner) == (14, 21) and idea_to_practise(course.learner).idea == "block"


def test_solving_a_puzzle_later_does_not_change_its_first_try(file):
    course = Course(file, "Ana")
    solve(course, *puzzles_on("race", 1), with_hint=True)
    solve(course, *puzzles_on("race", 1), now=datetime.now(UTC) + timedelta(days=1))
    (history,) = course.learner.puzzles.values()
    assert (history.solved, history.first_try) == (True, False)


def test_a_course_follows_its_learner_when_two_swap_names(file):
    ana, budi = Course(file, "Ana"), Course(file, "Budi")
    solve(ana, lesson_exercise(LESSONS[0]))
    solve(budi, lesson_exercise(LESSONS[1]))
    ProgressFile(file.path).rename({"Ana": "Budi", "Budi": "Ana"})
    solve(ana, lesson_exercise(LESSONS[2]))
    lessons = {each.name: each.lessons for each in file.learners()}
    assert lessons == {"Ana": [LESSONS[1].name], "Budi": [LESSONS[0].name, LESSONS[2].name]}


@pytest.mark.parametrize(("old", "new"), [("Ana", "Anna"), ("Anna", "Ana")])
def test_joining_keeps_all_the_work_and_every_miss(file, old, new):
    for name, count in (("Ana", 1), ("Anna", 2)):
        for exercise in [*puzzles_on("race", count), lesson_exercise(LESSONS[count])]:
            solve(Course(file, name), exercise, with_hint=name == "Ana")
    file.rename({old: new})
    (learner,) = file.learners()
    assert (learner.name, len(learner.lessons), first_tries(learner)) == (new, 2, (2, 4))
    assert sum(each.repeat is not None for each in learner.puzzles.values()) == 1


@pytest.mark.parametrize(("release", "name", "tries"), [("1.2.0", "Ana", (2, 3)), ("1.3.0", "Citra", (0, 3))])
def test_a_released_file_is_migrated_whole(file, release, name, tries):
    shutil.copy(ROOT / "tests/releases" / release / "progress.json", file.path)
    before = json.loads(file.path.read_text("utf-8"))["learners"]
    file.rename({"nobody": "Nobody"})
    after = json.loads(file.path.read_text("utf-8"))
    for learner in after["learners"]:
        for puzzle in learner["puzzles"].values():
            del puzzle["first_try"]
    assert [
        {key: new[key] for key in old} for old, new in zip(before, after["learners"], strict=True)
    ] == before
    assert (after["version"], first_tries(file.find(name)), file.notices) == (2, tries, [])
