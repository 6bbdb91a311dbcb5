"""The two promises to users. Each release has a folder here, which is never edited.

`program.py` was written against that release, and `surface/` lists its names. All else was written by it.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import code9cli as c9
from code9cli.learn.course import Course
from code9cli.learn.lessons import LESSONS
from code9cli.learn.progress import ProgressFile
from code9cli.review.reasons import mistake_in
from code9cli.view.story import why_in_words
from support import ROOT, environment

HERE = Path(__file__).parent


def each(pattern):
    paths = sorted(HERE.glob(pattern))
    assert paths, pattern
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.relative_to(HERE).as_posix())


@each("*/records/*")
def test_stored_records_open_whole(path):
    found = []
    records = list(c9.read(path, on_diagnostic=found.append))
    assert found == []
    for suffix, form in ((".c9n", "c9n"), (".jsonl", "json")):
        written = "".join(c9.dumps(record, format=form) for record in records)
        assert written == path.with_suffix(suffix).read_text("utf-8")


@each("*/records/*")
def test_stored_records_can_be_shown_and_counted(code9, path):
    for call in (["show"], ["replay"], ["stats"], ["convert", "--to", "html"], ["convert", "--to", "csv"]):
        status, out, err = code9(*call, path)
        assert (status, err) == (0, "") and out


@each("*/records/*")
def test_every_stored_reason_is_still_understood(path):
    notes = (step.note for record in c9.read(path) for step in record.walk())
    for note in notes:
        assert "reason" not in note.values or why_in_words(note)
        assert "reason" not in note.values or "best" not in note.values or mistake_in(note)


@each("*/progress.json")
def test_stored_progress_opens_whole_and_training_goes_on(path, tmp_path):
    file = ProgressFile(Path(shutil.copy(path, tmp_path)))
    for stored in json.loads(path.read_text("utf-8"))["learners"]:
        course = Course(file, stored["name"])
        assert (course.learner.lessons, course.learner.level) == (stored["lessons"], stored["level"])
        assert course.learner.puzzles.keys() == stored["puzzles"].keys()
        assert set(stored["lessons"]) <= {lesson.name for lesson in LESSONS}
        course.save(course.next())
    assert file.notices == []


@each("*/season")
def test_a_stored_season_has_the_same_standings(code9, path):
    now = json.loads(code9("stats", path, "--format", "json").out)["players"]
    stored = json.loads(path.with_name("standings.json").read_text("utf-8"))["players"]
    assert [{key: new[key] for key in old} for new, old in zip(now, stored, strict=True)] == stored


@each("*/evening")
def test_taps_that_a_correction_cut_return_with_the_next(code9, path):
    (file,) = (file for file in path.iterdir() if "%cut" in file.read_text("utf-8"))
    corrected = c9.loads(code9("edit", file, "--replace", "1=9Dx3C").out)
    assert (corrected.moves, corrected.notes) == (("9Dx3C", "9CxAS", "9D-e6", "9C-e3"), {})


@each("*/program.py")
def test_a_program_written_against_a_release_still_runs(path):
    done = subprocess.run([sys.executable, "-P", path], env=environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def entries(path):
    """Each line with the heading that it is indented under. A signature may grow at its end."""
    heading = ""
    for line in path.read_text("utf-8").splitlines():
        heading = heading if line.startswith(" ") else line
        yield f"{heading.partition('(')[0]} {line.strip().removesuffix(')')}"


@each("*/surface/*")
def test_no_public_name_is_gone(path):
    today = list(entries(ROOT / "tests/__snapshots__/test_surface" / f"test_{path.name}"))
    for entry in entries(path):
        assert any(now == entry or now.startswith((f"{entry},", f"{entry}|")) for now in today), entry
