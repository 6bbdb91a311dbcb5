"""A program written against what code9 1.3.0 added. It must run, unedited, against every later release."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import code9cli as c9

HERE = Path(__file__).resolve().parent
CODE9 = [sys.executable, "-P", "-m", "code9cli"]
HEAD = '[Seed "42"] [Order "DC"] '


def code9(*arguments, stdin="", status=0):
    variables = os.environ | {"CODE9_LANG": "en"}
    done = subprocess.run(
        [*CODE9, *map(str, arguments)], input=stdin.encode(), capture_output=True, env=variables
    )
    assert done.returncode == status, (arguments, done.returncode, done.stderr)
    return done.stdout.decode("utf-8-sig")


def points(*arguments):
    players = json.loads(code9("stats", *arguments, "--format", "json"))["players"]
    return {player["name"]: player["points"] for player in players}


def run_an_evening(folder):
    season, names = folder / "season", folder / "club.txt"
    season.mkdir()
    names.write_text("Ana\nBudi\nCitra\nDewi\nEko\nFajar\nKartka\n")
    options = ("--names", names, "--seed", 1, "--players", 4, "--tag", "Date=2027-01-31")
    code9("pair", *options, "-o", season / "round-1.c9n")
    tables = list(c9.read(season / "round-1.c9n"))
    assert [(each.tags["Round"], each.tags["Table"]) for each in tables] == [("1", "1"), ("1", "2")]
    winner = next(name for name in tables[0].players.values() if name != "Kartka")
    code9("move", season / "round-1.c9n", "--game", 1, "--winner", winner)
    code9("move", season / "round-1.c9n", "--game", 2, "--draw")
    code9("pair", *options, "-o", season / "round-1.c9n", status=2)
    code9("pair", season, *options, "--absent", "Budi", "-o", season / "round-2.c9n")
    seated = [name for table in c9.read(season / "round-2.c9n") for name in table.players.values()]
    assert sorted(seated) == ["Ana", "Citra", "Dewi", "Eko", "Fajar", "Kartka"]
    code9("edit", season, "--rename", "Kartka=Kartika", "--write")
    standings = points(season, "--evening", "last")
    assert standings[winner] == 1 and "Kartika" in standings and "Kartka" not in standings
    assert "Kartika" in code9("stats", season, "--evening", "last", "--format", "html")


def go_on_with_a_season(folder):
    season = shutil.copytree(HERE / "season", folder / "old")
    before = points(season)
    seating = code9("pair", season, "--tag", "Date=2027-01-09")
    assert seating.count('[Round "1"]') == 2 and all(name in seating for name in before)
    assert points(season) == before


def keep_notes(folder):
    notes, prose = folder / "notes.md", folder / "prose.md"
    notes.write_text(f"# Notes\n\n```c9n\n{HEAD}9d-left *\n```\n")
    prose.write_text("No games here.\n")
    code9("fmt", notes, "--write")
    assert notes.read_text().startswith("# Notes\n") and next(c9.read(notes)).moves == ("9Dx3C",)
    code9("validate", notes, prose, "--skip-unfenced")
    found = code9("validate", "--format", "json", stdin=HEAD + "9Dx3C (9D-a1) 9Cx9H *", status=1)
    assert [json.loads(line)["record"] for line in found.splitlines()] == [1, 1]


def set_homework():
    puzzles = code9("puzzles", HERE / "records/reviewed.c9n", "--player", "random", "--mistakes")
    assert "[Idea " in puzzles
    assert code9("convert", "--to", "html", "--answers", stdin=puzzles).startswith("<!doctype html>")
    assert code9("match", "computer:1", "random", "--games", 1, "--seed", 1).count("computer:1") == 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        run_an_evening(Path(scratch))
        go_on_with_a_season(Path(scratch))
        keep_notes(Path(scratch))
    set_homework()
