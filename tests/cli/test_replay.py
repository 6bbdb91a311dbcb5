"""`replay` into a pipe."""

import json
import re

import pytest

import code9cli as c9
from support import played
from support.stories import DEAL, ILLEGAL, REVIEWED


def objects(call):
    return [json.loads(line) for line in call.out.splitlines()]


def test_every_ply_is_printed(code9, snapshot):
    assert code9("replay", stdin=REVIEWED) == (0, snapshot, "")


def test_a_piped_game_is_printed_to_its_result(code9):
    text = code9("new", "--seed", 42).out
    text = code9("move", "-", "9Dx3C", stdin=text).out
    text = code9("annotate", "--ply", 1, "--comment", "hello", stdin=text).out
    assert re.findall("Ply 0|Ply 1: 9Dx3C|hello", code9("replay", stdin=text).out) == [
        "Ply 0",
        "Ply 1: 9Dx3C",
        "hello",
    ]


def test_game_and_ply_say_where_to_start(code9):
    out = code9("replay", "--game", 2, "--ply", 5, stdin=ILLEGAL + REVIEWED * 2).out
    assert re.findall(r"Game \d|Ply \d", out) == ["Game 2", "Ply 5", "Ply 6"]
    assert "Chances for Ana fall from 65% to 20%" in " ".join(out.split())


def test_a_record_with_no_moves_says_how_to_get_a_game(code9):
    call = code9("replay", stdin=DEAL + "*")
    assert (
        call.status == 0
        and "Ply 0" in call.out
        and "code9 match engine:nodes=1000 greedy --games 1" in call.err
    )


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf"])
def test_a_senseless_pace_is_refused(code9, seconds):
    call = code9("replay", "--auto", seconds, stdin=REVIEWED)
    assert call.status == 2 and "--auto takes" in call.err


def test_json_has_every_ply(code9):
    record = played(5, 3)
    found = objects(code9("replay", "--format", "json", stdin=c9.dumps(record)))
    assert [list(each) for each in found[:1]] == [
        ["record", "ply", "move", "position", "legal", "result", "file", "game"]
    ]
    assert [(each["ply"], each["move"]) for each in found] == list(enumerate([None, *record.moves]))
    assert [each["position"] for each in found] == [str(position) for position in record.positions()]
    assert [each["result"] for each in found] == ["*"] * len(record.moves) + [record.result]
    assert found[0]["legal"] == record.start.legal_moves() and found[-1]["legal"] == []


def test_json_counts_records_through_all_files_bad_ones_too(code9, tmp_path):
    (tmp_path / "a.c9n").write_text('[Deal "AH"]\n*\n' + ILLEGAL)
    (tmp_path / "b.c9n").write_text(REVIEWED)
    call = code9("replay", "a.c9n", "b.c9n", "--format", "json", "--ply", -1)
    assert call.status == 1
    found = [(each["record"], each["ply"], each["result"], bool(each["legal"])) for each in objects(call)]
    assert found == [(2, 2, "*", True), (3, 6, "C-wins", True)]
