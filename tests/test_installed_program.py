"""The README's jobs from start to end, by the installed `code9` program and with no shell.

This needs nothing that Windows lacks, so it is the heart of what `tools/test_on_wine.sh` runs.
"""

import shutil
import subprocess
import sysconfig

import pytest

import code9cli as c9
from support import EXAMPLES, environment, played


@pytest.fixture
def code9(tmp_path):
    program = shutil.which("code9", path=sysconfig.get_path("scripts"))

    def call(line, typed=""):
        options = {"cwd": tmp_path, "env": environment(), "capture_output": True, "encoding": "utf-8"}
        done = subprocess.run([program, *line.split()], input=typed, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return call


def test_learn_and_play(code9):
    assert "Solved 1 of 1" in code9("train", "9h off\n")
    assert "Hint:" in code9("play first.c9n --seed 1", "hint\n")


def test_record_a_game_and_review_it(code9, tmp_path):
    code9("new José Budi --seed 42 -o game.c9n")
    code9("move game.c9n 9Dx3C 9CxAS")
    code9("validate game.c9n")
    assert "José" in code9("show game.c9n")
    assert "accuracy" in code9("review game.c9n")
    code9("convert game.c9n --to html -o game.html")
    assert "Budi" in (tmp_path / "game.html").read_text("utf-8")


def test_replay_a_reviewed_game(code9):
    assert "wins" in code9("replay", (EXAMPLES / "games/reviewed.c9n").read_text("utf-8"))


def test_seat_a_round_and_count_the_results(code9, tmp_path):
    (tmp_path / "club.txt").write_text("Ana\nBudi\nCitra\nJosé\n", "utf-8")
    code9("pair --names club.txt -o round.c9n")
    seated = [name for game in c9.read(tmp_path / "round.c9n") for name in game.players.values()]
    assert sorted(seated) == ["Ana", "Budi", "Citra", "José"]
    assert "Ana" in code9("stats", code9("new Ana Budi --winner Ana"))


def test_workers_give_the_same_bytes_as_one_process(code9):
    games = "".join(c9.dumps(played(seed, plies=6)) for seed in range(3))
    for job, typed in [("annotate --nodes 50", games), ("match greedy random --games 4 --seed 1", "")]:
        assert code9(f"{job} --jobs 2", typed) == code9(f"{job} --jobs 1", typed) != ""
