import json
import signal
import sys

import pytest

import code9cli as c9
from support import played

RACE = "HS:............/....9H....../............/............/........9S../............"
DEADLOCK = "HS:9H9D4D....../9C9SAS4C..../3C2S5C....../..6C....7C../......8CAH2D/........2C.."


def analyse(code9, *arguments, **options):
    call = code9("analyse", "--format", "json", *arguments, **options)
    assert (call.status, call.err, call.out.count("\n")) == (0, "", 1)
    return json.loads(call.out)


def test_a_proven_win(code9):
    found = analyse(code9, "--position", RACE, "--nodes", 3000)
    assert list(found) == ["position", "best", "eval", "lead", "draw", "win", "lines", "nodes"]
    assert (found["position"], found["best"], found["win"]) == (RACE, "9H-c6", {"suit": "H", "turns": 2})
    assert [line["eval"] for line in found["lines"]] == [{"H": 100, "S": 0}] + [{"H": 0, "S": 100}] * 2


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_lines_are_legal_and_the_best_comes_first(code9, players):
    games = [played(0, plies=2), played(1, players, plies=9)]
    found = analyse(code9, "--game", 2, "--ply", 5, "--nodes", 600, stdin="".join(map(c9.dumps, games)))
    position = list(games[1].positions())[5]
    assert found["position"] == str(position) and found["best"] == found["lines"][0]["moves"][0]
    assert len({line["moves"][0] for line in found["lines"]}) == 3
    for line in found["lines"]:
        c9.loads(f'[Position "{position}"] *').play(*line["moves"])
        assert tuple(line["eval"]) == games[1].order and sum(line["eval"].values()) == 100
    shares = [line["eval"][position.turn] for line in found["lines"]]
    assert shares[0] >= max(shares) - 1


@pytest.mark.parametrize(("position", "hearts"), [(DEADLOCK, 50), (RACE.replace("9S", ".."), 0)])
def test_a_finished_game_has_no_best_move(code9, position, hearts):
    found = analyse(code9, "--position", position, "--nodes", 100)
    assert (found["best"], found["lines"], found["win"], found["eval"]["H"]) == (None, [], None, hearts)
    assert code9("analyse", "--position", position).status == 0


def test_a_forced_pass(code9):
    position = "HS:9H9S......../9D2H9C....../..3S......../............/............/............"
    assert analyse(code9, "--position", position, "--nodes", 200)["best"] == "pass"
    assert " 1. pass" in code9("analyse", "--position", position, "--nodes", 200).out


def test_whichever_effort_ends_first_ends_the_search(code9):
    deal = c9.dumps(c9.deal("42"))
    assert analyse(code9, "--time", 20, "--nodes", 10**15, stdin=deal)["nodes"] < 10**7
    assert analyse(code9, "--time", 10**400, "--nodes", 500, stdin=deal)["nodes"] < 1000


@pytest.mark.parametrize("columns", [80, 30])
def test_the_picture(code9, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    text = code9("analyze", "--nodes", 3000, stdin=f'[Position "{RACE}"] [Hearts "[b]Ana"] *').out
    assert max(map(len, text.splitlines())) <= columns
    flowing = " ".join(text.replace("█", "").split())
    assert "1. 9H-c6 100% +0.5 [b]Ana wins in at most 2 turns" in flowing and "[b]Ana to move" in flowing


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX pseudo-terminal")
def test_ctrl_c_ends_a_search(tmp_path):
    from support.terminal import CTRL_C, Terminal

    (tmp_path / "game.c9n").write_text(c9.dumps(c9.deal("42")).replace("*", ""))
    with Terminal("code9 analyse game.c9n --nodes 1000000000000", cwd=tmp_path) as terminal:
        terminal.wait_for("warning")  # of the missing result, so the search comes next
        terminal.send(CTRL_C)
        assert terminal.wait_for_exit() == 128 + signal.SIGINT
        assert "Traceback" not in terminal.text
