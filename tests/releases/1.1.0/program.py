"""A program written against what code9 1.1.0 added. It must run, unedited, against every later release.

It uses what docs/commands.md says a script may rely on, and of the engine's opinions only its proofs.
"""

import csv
import io
import json
import os
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

import code9cli as c9
from code9cli.pettingzoo import env

RECORDS = Path(__file__).resolve().with_name("records")
RACE = "HS:............/....9H....../............/............/........9S../............"
STUDY = '[Seed "42"] [Order "DC"] [Clubs "Jose"] 9Dx3C 9CxAS! (9Cx5S {Safer.} 7DxAS) 9Dx5H *'


def code9(*arguments, stdin="", status=0, language="en"):
    command = [sys.executable, "-P", "-m", "code9cli", *map(str, arguments)]
    variables = os.environ | {"CODE9_LANG": language}
    done = subprocess.run(command, input=stdin.encode(), capture_output=True, env=variables)
    assert done.returncode == status, (arguments, done.returncode, done.stderr)
    return done.stdout.decode("utf-8", "replace")


def use_the_engine():
    found = c9.analyse(c9.Position(RACE), nodes=2000, lines=2)
    assert isinstance(found, c9.Analysis) and pickle.loads(pickle.dumps(found)) == found
    assert (found.best, found.chances, found.win) == ("9H-c6", {"H": 1, "S": 0}, ("H", 2))
    best, second = found.lines
    assert (best.moves[0], best.win, second.chances["H"]) == ("9H-c6", ("H", 2), 0)
    assert found.lead["H"] > 0 > second.lead["H"] and found.nodes > 0
    reviewed = c9.annotate(c9.deal(c9.Position(RACE)).play("9H-c4"), nodes=2000, variations=True)
    values = json.loads(c9.dumps(reviewed, format="json"))["moves"][0]["values"]
    assert values["cost"] > 0 > values["lead"]["H"] and values["reason"]
    call = ("analyse", "--position", RACE, "--nodes", 2000, "--lines", 4, "--format", "json")
    assert [line["lead"]["H"] > 0 for line in json.loads(code9(*call))["lines"]] == [True, *[False] * 3]


def search():
    board = c9.Board(c9.deal("42").start, ["9d-kiri"])
    assert (board.turn, board.result, board.race("C"), board.repetitions()) == ("C", "*", 16, 1)
    assert sorted(board.legal_moves()) == board.position.legal_moves() and not board.is_drawn()
    parts = board.parts("9CxAS")
    assert (parts.card, parts.origin, parts.target, parts.captured) == ("9C", "e3", "e2", "AS")
    board.push("9c-down")
    assert (board.pop(), board.pop()) == ("9CxAS", "9Dx3C")


def learn():
    game = env(players=3)
    game.reset(seed=42)
    seen = game.observe("player_0")
    assert (seen["observation"].shape, seen["action_mask"].shape) == ((6, 6, 37), (46,))
    assert seen["action_mask"][8 * 5 + 1]
    game.step(8 * 5 + 1)
    assert (game.record().moves, game.agent_selection) == (("9Dx3C",), "player_1")
    rows = code9("convert", RECORDS / "reviewed.c9n", "--to", "csv", "--by", "move").lstrip("\ufeff")
    row = next(csv.DictReader(io.StringIO(rows)))
    assert row["position_before"] == str(next(c9.read(RECORDS / "reviewed.c9n")).start)
    added = {"lead_clubs", "cost", "kind", "eval_before_hearts", "lead_before_spades", "result", "outcome"}
    assert added | {"time", "info"} <= row.keys()


def edit():
    study = c9.loads(STUDY)
    assert study.promote("2.1").moves == ("9Dx3C", "9Cx5S", "7DxAS")
    assert study.delete("2.1") == study.without("variations")
    assert study.replace_move(3, "3D-e6").moves[-1] == "3D-e6"
    assert study.without("variations").merge(study) == study
    noted = study.annotate("2.1.3", values={"clock": "5"})
    assert noted.notes[2].variations[0].notes[2].values == {"clock": "5"}
    for flags, edited in [
        (["--promote", "2.1"], study.promote("2.1")),
        (["--delete", "2.1.3"], study.delete("2.1.3")),
        (["--replace", "3=3D-e6"], study.replace_move(3, "3D-e6")),
        (["--strip", "marks", "--strip", "comments"], study.without("marks", "comments")),
        (["--tag", "Event=Club", "--rename", "Jose=Ana"], study.with_tags(Event="Club", Clubs="Ana")),
        (["--merge"], study),
    ]:
        assert code9("edit", *flags, stdin=STUDY, language="id") == c9.dumps(edited)
    code9("edit", "--promote", "2.7", stdin=STUDY, status=2)


def train(folder):
    assert code9("rules") and code9("train", RECORDS / "puzzles.c9n", "--start", 2, stdin="hint\nanswer\n")
    found = code9("puzzles", "--nodes", 2000, stdin=f'[Position "{RACE}"] 9H-c4 *')
    assert {"Position", "Difficulty", "Source", "Played"} <= c9.loads(found).tags.keys()
    game = folder / "game.c9n"
    code9("fmt", "-o", game, stdin=STUDY)
    code9("fmt", game, "--output", game, status=2)
    assert list(c9.read(game)) == [c9.loads(STUDY)]


def run_bots(folder):
    games, summary = folder / "games.c9n", folder / "summary.json"
    test = ("--sprt", "0,200", "--seed", 1, "--strict", "--grace", 500)
    code9("match", "new=greedy", "old=random", *test, "--summary", summary, "-o", games)
    code9("match", "random", "greedy", *test, status=1)
    figures = json.loads(summary.read_text("utf-8"))
    assert figures == json.loads(code9("stats", games, "--by", "match", *test[:2], "--format", "json"))
    assert {"games", "repeats", "elo"} <= figures.keys() and figures["sprt"]["better"] is True
    assert {"elo0", "elo1", "deals", "llr", "bound"} <= figures["sprt"].keys()
    first = figures["bots"][0]
    assert (first["name"], first["forfeits"], first["against"]) == (
        "new",
        0,
        {"old": first["score"]["value"]},
    )
    field = code9("tournament", "a=greedy", "b=random", "c=random", "--games", 2, "--seed", 1, "--gauntlet")
    assert [game.tags["Round"] for game in c9.read(io.StringIO(field))] == ["1.1", "1.2", "2.1", "2.2"]
    standings = csv.DictReader(io.StringIO(code9("stats", "--format", "csv", stdin=field).lstrip("\ufeff")))
    assert next((row["name"], row["wins"]) for row in standings) == ("a", "4")


if __name__ == "__main__":
    use_the_engine()
    search()
    learn()
    edit()
    with tempfile.TemporaryDirectory() as scratch:
        train(Path(scratch))
        run_bots(Path(scratch))
