import json
import os
import re
import shutil
import subprocess

import pytest

import code9cli as c9
from support import EXAMPLES, ROOT, environment
from support.programs import find_or_skip

GAMES = sorted(EXAMPLES.glob("games/*.c9n"))


def pipeline(name, *arguments):
    if os.name != "posix":
        pytest.skip("needs a POSIX shell")
    call = [EXAMPLES / "pipelines" / name, *arguments]
    return c9.loads(subprocess.check_output(call, env=environment(), encoding="utf-8"))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.stem)
def test_a_game_is_whole_and_in_written_form(code9, game):
    assert code9("validate", "--strict", game).status == 0
    assert code9("fmt", game).out == game.read_text("utf-8")
    (record,) = c9.read(game)
    assert record.result.endswith("-wins")
    for command in ("show", "replay"):
        call = code9(command, game)
        assert call.status == 0
        assert record.moves[-1] in call.out


def test_there_are_games_for_every_number_of_players():
    assert {len(record.order) for record in c9.read(EXAMPLES / "games")} == {2, 3, 4}


def test_record_a_game():
    written = c9.dumps(pipeline("record-a-game.sh"))
    assert "1. 9Dx3C 9CxAS?! {The 5 was there to take.} (1... 9Cx5S)\n*" in written


def test_first_legal_move():
    record = pipeline("first-legal-move.sh", "42", "3")
    assert list(record.moves) == [position.legal_moves()[0] for position in record.positions()][:3]


@pytest.mark.skipif(not shutil.which("jq"), reason="needs jq")
def test_anonymise():
    game = EXAMPLES / "games/annotated.c9n"
    record = pipeline("anonymise.sh", game)
    assert (record.players, record.moves) == ({}, next(c9.read(game)).moves)
    assert not any(note.comment for note in record.notes.values())
    assert record.notes[2].variations


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
def test_the_study_group_checks_its_games_and_reports_each_new_one(tmp_path):
    for program in ("git", "jq", "bash"):
        find_or_skip(program)
    folder = shutil.copytree(EXAMPLES / "study-group", tmp_path / "group")

    def shell(line):
        return subprocess.run(line, shell=True, cwd=folder, env=environment(), capture_output=True, text=True)

    def add(name, record):
        with (folder / "games" / name).open("a", encoding="utf-8") as file:
            file.write(c9.dumps(record))

    commit = "git add . && git -c user.name=A -c user.email=a@example.org commit -qm Games"
    first = shell(f"git init -q && {commit} && git tag base && ./check.sh base")
    assert (first.returncode, first.stdout) == (0, "")

    reviewed = next(c9.read(EXAMPLES / "games/reviewed.c9n"))
    add("week-1.c9n", reviewed)
    add("week 2.c9n", reviewed.without("review"))
    refused = shell(f"{commit} && ./check.sh base")
    assert refused.returncode == 1 and "week 2.c9n:1: game 1: there is no review" in refused.stderr

    (folder / "games/week 2.c9n").write_text(c9.dumps(reviewed), "utf-8")
    report = shell(f"{commit} && ./check.sh base").stdout.splitlines()
    assert [line.split(" --ply")[0] for line in report[1::2]] == [
        "  code9 replay 'games/week 2.c9n' --game 1",
        "  code9 replay 'games/week-1.c9n' --game 3",
    ]
    for verdict, command in zip(report[::2], report[1::2], strict=True):
        shown = json.loads(shell(f"{command} --format json").stdout.splitlines()[0])
        assert verdict.startswith(f"Worst move: {shown['move']}?")

    assert shell("git tag later && git mv games/week-1.c9n games/w1.c9n").returncode == 0
    add("w1.c9n", c9.deal("1"))
    assert shell(f"{commit} && ./check.sh later").stdout.splitlines() == [
        "The review found no mistake.",
        "  code9 replay 'games/w1.c9n' --game 4 --ply 0",
    ]


def test_the_strategy_page_shows_the_positions_and_moves_of_its_games():
    games, page = list(c9.read(EXAMPLES / "strategy.c9n")), (ROOT / "docs/strategy.md").read_text("utf-8")
    diagrams = re.findall(r"--game (\d) --ply (\d+)`.*?```text\n(.*?)```(.*?)\n## ", page, re.DOTALL)
    assert len(diagrams) == 5
    for number, ply, grid, text in diagrams:
        game = games[int(number) - 1]
        position = list(game.positions())[int(ply)]
        assert (
            "/".join("".join(row.split()[1:]) for row in grid.splitlines()[:6]) == str(position).split(":")[1]
        )
        assert f"`{game.moves[int(ply)]}`" in text and game.result == f"{position.turn}-wins"
