"""A program written against code9 1.0.0. It must run, unedited, against every later release.

It uses what docs/commands.md says a script may rely on, and so no wording and none of the engine's opinions.
"""

import csv
import dataclasses
import io
import json
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

import code9cli as c9

RECORDS = Path(__file__).with_name("records")
START = "DC:AH2H5H3C9D3D/7CAD5C8C9S6S/2C6H6C6D5S2S/8S4D8H4C9C4H/8DAC3H4SAS7D/2D7S5D7H3S9H"
RACE = "HS:............/....9H....../............/............/........9S../............"
ILLEGAL = '[Seed "42"] [Order "DC"] 1. 9Dx3C 9Dx5H *'


def code9(*arguments, stdin="", status=0):
    command = [sys.executable, "-P", "-m", "code9cli", *map(str, arguments)]
    done = subprocess.run(command, input=stdin.encode(), capture_output=True)
    assert done.returncode == status, (arguments, done.returncode, done.stderr)
    return done.stdout.decode("utf-8")


def objects(text):
    return [json.loads(line) for line in text.splitlines()]


def records(text):
    return list(c9.read(io.StringIO(text)))


def raised(kind, function, *arguments, **options):
    try:
        function(*arguments, **options)
    except kind as error:
        return error
    raise AssertionError(f"{function} raised no {kind}")


def use_records():
    record = c9.deal("42", players=["Ana", "Budi"]).play("9Dx3C", "9c-down")
    assert (str(record.start), record.order, record.result) == (START, ("D", "C"), "*")
    assert record.moves == ("9Dx3C", "9CxAS")
    assert json.dumps([record.players, record.tags]) == '[{"D": "Ana", "C": "Budi"}, {"Seed": "42"}]'
    assert list(record.positions())[-1] == record.position
    record = record.annotate(-1, mark="?!", comment="Soon.").play("9Cx5S", ply=1)
    assert record.notes[2] == c9.Note("?!", "Soon.", {}, (c9.Line(("9Cx5S",), {}),))
    assert dataclasses.asdict(record.notes[2])["variations"][0]["moves"] == ("9Cx5S",)
    record = record.with_tags(Event="Club", Clubs=None).finish("C-wins", "resignation")
    assert record.tags == {"Event": "Club", "Seed": "42", "Termination": "resignation"}
    assert c9.dumps(record).endswith("1. 9Dx3C 9CxAS?! {Soon.} (1... 9Cx5S)\nC-wins\n\n")
    assert c9.loads(c9.dumps(record, format="json")) == pickle.loads(pickle.dumps(record)) == record
    assert dataclasses.replace(record, notes={}).notes == {}
    assert c9.deal("kept").start == next(c9.read(RECORDS / "forfeited.c9n")).start


def use_positions():
    position = c9.Position(START)
    assert (position.turn, position.order, position.result) == ("D", ("D", "C"), "*")
    assert position.cards["e6"] == "9D"
    assert position.legal_moves()[:2] == ["4DxAC", "5Dx3H"]
    assert len({position, c9.Position(START), position.play("e6d6")}) == 2


def catch_errors():
    error = raised(c9.IllegalMove, c9.Position(START).play, "6Dx6C")
    assert isinstance(error, c9.Code9Error) and isinstance(error, ValueError)
    assert error.code == "capture-too-high" and error.message and error.help
    assert raised(c9.Code9Error, c9.Position, "DC:").code == "bad-position"
    assert raised(c9.Code9Error, c9.loads, "").code == "no-records"
    assert raised(IndexError, c9.deal("42").annotate, 1, comment="x")
    assert raised(OSError, list, c9.read(RECORDS / "missing.c9n"))
    found = raised(c9.BadRecord, c9.loads, ILLEGAL).diagnostic
    assert (found.line, found.column, found.record, found.severity) == (1, 35, 1, "error")
    assert found == c9.Diagnostic(found.file, 1, 35, 1, "error", "out-of-turn", found.message, found.help)
    seen = []
    assert not list(c9.read(io.BytesIO(ILLEGAL.encode()), on_diagnostic=seen.append, encoding="utf-8"))
    assert [each.code for each in seen] == ["out-of-turn"]


def keep_a_game(folder):
    game = folder / "game.c9n"
    game.write_bytes(code9("new", "Ana", "Budi", "--seed", 42, "--tag", "Date=2026-07-12").encode())
    code9("move", game, "9d-left", "9CxAS")
    code9("move", game, "6Dx6C", status=1)
    code9("move", game, "--undo", "9Cx5S")
    code9("move", game, "--ply", 1, "9CxAS")
    code9("annotate", game, "--ply", 2, "--mark", "good", "--comment", "Yes.", "--write")
    code9("play", game, "--seat", "Ana", "--seat", "Budi", stdin="7DxAS\nquit\n")
    code9("move", game, "--resign", "Budi")
    assert game.read_text("utf-8").endswith("1. 9Dx3C 9Cx5S! {Yes.} (1... 9CxAS)\n2. 7DxAS\nD-wins\n\n")
    assert code9("moves", game, "--ply", 0).split() == c9.Position(START).legal_moves()
    assert "9Cx5S" in code9("show", game, "--game", 1, "--ply", 1)
    code9("fmt", game, "--check")
    code9("show", folder / "missing.c9n", status=2)


def check_and_convert():
    (found,) = objects(code9("validate", "--format", "json", stdin=ILLEGAL, status=1))
    assert (found["code"], found["line"], found["column"], found["record"]) == ("out-of-turn", 1, 35, 1)
    assert found.keys() >= {"file", "severity", "message", "help"}
    assert code9("validate", "--format", "github", stdin=ILLEGAL, status=1).startswith("::error file=")
    code9("validate", "--strict", stdin='[Seed "42"] [Order "DC"]', status=1)
    assert "\n+1. 9Dx3C\n" in code9("fmt", "--diff", stdin='[Seed "42"] [Order "DC"] e6d6 *\n', status=1)
    games = RECORDS / "variations.c9n"
    row = next(csv.DictReader(io.StringIO(code9("convert", games, "--to", "csv").lstrip("\ufeff"))))
    assert (row["game"], row["diamonds"], row["result"], row["plies"]) == ("1", "José", "draw", "3")
    table = code9("convert", games, "--to", "csv", "--by", "move").lstrip("\ufeff")
    row = next(csv.reader(table.splitlines()[1:]))
    assert row[:10] == ["1", "1", "1", "D", "José", "9Dx3C", "9D", "e6", "d6", "3C"]
    assert "<svg" in code9("convert", games, "--to", "svg", "--game", 1, "--ply", 2)
    assert "<html" in code9("convert", games, "--to", "html")
    first = objects(code9("replay", games, "--format", "json"))[0]
    legal = c9.Position(START).legal_moves()
    wanted = {"record": 1, "ply": 0, "move": None, "position": START, "legal": legal, "result": "*"}
    assert {key: first[key] for key in wanted} == wanted


def review():
    (found,) = objects(code9("analyse", "--position", RACE, "--nodes", 2000, "--format", "json"))
    assert (found["best"], found["eval"]) == ("9H-c6", {"H": 100, "S": 0})
    assert found["win"] == found["lines"][0]["win"] == {"suit": "H", "turns": 2}
    assert found["lines"][0]["moves"][0] == "9H-c6" and found["position"] == RACE and found["nodes"] > 0
    game = code9("fmt", stdin=f'[Position "{RACE}"] 9H-c4 9S-f2 *')
    reviewed = code9("annotate", "--nodes", 500, "--jobs", 1, stdin=game)
    (data,) = objects(code9("convert", "--to", "json", stdin=reviewed))
    values = data["moves"][0]["values"]
    assert (values["mark"], values["best"][0], values["eval"]) == ("??", "9H-c6", {"H": 0, "S": 100})
    assert values["why"] and data["values"]["accuracy"].keys() == {"H", "S"}
    assert code9("annotate", "--strip", stdin=reviewed) == game
    kept = records(code9("annotate", RECORDS / "reviewed.c9n", "--strip"))
    assert [record.notes for record in kept] == [{}, {}, {}]
    (figures,) = objects(code9("stats", RECORDS / "reviewed.c9n", "--format", "json"))
    assert all(player["accuracy"]["value"] >= 0 for player in figures["players"])


def run_bots():
    games = code9("match", "greedy", "random", "--games", 4, "--seed", 1, "--min-score", 0.5)
    assert [(len(game.moves), game.result) for game in records(games)] == [
        (33, "D-wins"),
        (76, "H-wins"),
        (27, "C-wins"),
        (50, "S-wins"),
    ]
    assert games.endswith(code9("match", "greedy", "random", "--start", 3, "--games", 2, "--seed", 1))
    code9("match", "random", "greedy", "--games", 2, "--seed", 1, "--min-score", 0.5, status=1)
    dealt = records(code9("new", "greedy", "random", "--seed", 1, "--count", 2, "--duplicate"))
    assert [(game.start, game.players) for game in dealt] == [(g.start, g.players) for g in records(games)]
    picked = code9("filter", "--winner", "greedy", "--max-plies", 40, "--unique", stdin=games)
    assert [game.tags["Round"] for game in records(picked)] == ["1", "3"]
    (figures,) = objects(code9("stats", "--format", "json", stdin=games))
    best = figures["players"][0]
    assert (figures["games"], figures["plies"]["median"], best["name"], best["wins"]) == (
        4,
        41.5,
        "greedy",
        4,
    )
    assert best["score"]["low"] < best["score"]["value"] == 1 and best["rating"]["value"] > 1500
    assert len(objects(code9("stats", "--by", "seat", "--format", "json", stdin=games))[0]["seats"]) == 2
    assert len(objects(code9("stats", "--by", "deal", "--format", "json", stdin=games))[0]["deals"]) == 2
    answers = code9("bot", stdin=f"c9i 1\ngo {RACE} 2000 9H-b5 9H-c4 9H-c6 9H-d5\nquit\n").splitlines()
    assert [line for line in answers if line.startswith(("ready", "move"))] == ["ready code9", "move 9H-c6"]


if __name__ == "__main__":
    use_records()
    use_positions()
    catch_errors()
    with tempfile.TemporaryDirectory() as scratch:
        keep_a_game(Path(scratch))
    check_and_convert()
    review()
    run_bots()
