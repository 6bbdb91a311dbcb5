"""A program written against what code9 1.2.0 added. It must run, unedited, against every later release."""

import csv
import io
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import code9cli as c9
from code9cli.pettingzoo import env

RECORDS = Path(__file__).resolve().with_name("records")
CODE9 = [sys.executable, "-P", "-m", "code9cli"]
STUDY = '[Seed "42"] [Order "DC"] 9Dx3C 9CxAS?? {Greedy.} (9Cx5S 7DxAS) (9Cx4H) 9Dx5H *'


def code9(*arguments, stdin="", status=0):
    variables = os.environ | {"CODE9_LANG": "en"}
    done = subprocess.run(
        [*CODE9, *map(str, arguments)], input=stdin.encode(), capture_output=True, env=variables
    )
    assert done.returncode == status, (arguments, done.returncode, done.stderr)
    return done.stdout.decode("utf-8-sig")


def use_the_library():
    study = c9.loads(STUDY)
    steps = {step.place: step for step in study.walk()}
    assert (steps["2.1.3"].move, steps["2"].note.comment) == ("7DxAS", "Greedy.")
    assert study.position_at("2.1.3") == steps["2.1.3"].position
    assert "<svg" in study.position._repr_svg_() and study._repr_html_()
    reviewed = next(c9.read(RECORDS / "reviewed.c9n"))
    note = reviewed.notes[1]
    assert reviewed.accuracy.keys() == note.chances.keys() == note.lead.keys() and note.cost >= 0
    board = c9.Board(study)
    assert (board.card_at("c6"), board.square_of("9D"), board.square_of("AS")) == ("9D", "c6", None)
    assert board.key == c9.Board(str(study.position)).key
    game = env()
    game.reset(options={"position": study.position})
    move = study.position.legal_moves()[0]
    assert game.move_of(game.action_of(move)) == move


def search():
    for flags, found in [
        (["--has", "9D@d? ?C@e2"], 1),
        (["--move", "9?x*", "--mark", "??", "--ply", "1-2"], 1),
        (["--mark", "??", "--ply", "3-"], 0),
    ]:
        assert code9("filter", "--count", *flags, stdin=STUDY) == f"{found}\n"
    club = code9("new", "Ana", "Budi", "--winner", "Ana") + code9("new", "Ana", "Budi", "--draw")
    assert json.loads(code9("stats", "--format", "json", stdin=club))["players"][0]["points"] == 1.5
    games = code9("match", "greedy", "random", "--games", 6, "--seed", 1)
    table = code9("stats", "--by", "deal", "--sort", "plies", "--top", 2, "--format", "csv", stdin=games)
    assert len(list(csv.DictReader(io.StringIO(table)))) == 2


def edit(folder):
    study = c9.loads(STUDY)
    assert c9.loads(code9("edit", "--swap", "AH=2H", stdin=STUDY)).start.cards["a6"] == "2H"
    assert c9.loads(code9("edit", "--cut", 1, stdin=STUDY)).moves == ("9Dx3C",)
    reviewed = (RECORDS / "reviewed.c9n").read_text("utf-8")
    assert code9("annotate", "--skip-reviewed", stdin=reviewed) == reviewed
    assert "[%eval" not in code9("edit", "--strip", "review", stdin=reviewed)
    ours, theirs = study.annotate(2, comment=""), study.annotate(3, mark="!")
    for name, record in {"base": study, "ours": ours, "theirs": theirs}.items():
        (folder / name).write_text(c9.dumps(record))
    code9("edit", "--merge", "--base", folder / "base", folder / "ours", folder / "theirs", "--write")
    assert next(c9.read(folder / "ours")) == ours.annotate(3, mark="!")


def resume(folder):
    match = ("match", "greedy", "random", "--seed", 1)
    code9(*match, "--games", 3, "-o", folder / "games.c9n")
    code9(*match, "--games", 6, "-o", folder / "games.c9n", "--resume")
    assert (folder / "games.c9n").read_text("utf-8") == code9(*match, "--games", 6)


def learn_and_serve(folder):
    assert code9("review", RECORDS / "reviewed.c9n", "--game", 1, "--player", "Ana")
    assert code9("train", "--learner", "Ana", "--idea", "block", stdin="answer\n")
    assert int(code9("filter", "--tag", "Idea=block", "--count", stdin=code9("puzzles", "--builtin"))) > 0
    with subprocess.Popen(
        [*CODE9, "serve", folder, "--no-browser", "--port", "0"], stdout=subprocess.PIPE
    ) as server:
        link = server.stdout.readline()
        server.terminate()
    assert link.startswith(b"http://")


if __name__ == "__main__":
    use_the_library()
    search()
    with tempfile.TemporaryDirectory() as scratch:
        edit(Path(scratch))
        resume(Path(scratch))
        learn_and_serve(Path(scratch))
