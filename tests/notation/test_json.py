import json
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given

import code9cli as c9
from code9cli.notation.json_writer import json_text
from support.laws import read_all
from support.strategies import records

GAME = c9.deal("42", players=["Ana", "Zoë"]).play("9Dx3C", "9CxAS")
DATA = json.loads(c9.dumps(GAME, format="json"))
LINE = json.dumps(DATA)


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff{LINE}\r\n\r\n\ufeff{LINE}\r\n",
        f"{LINE}{LINE}",
        f"[{LINE},{LINE}]",
        f"[{LINE}]\n[]\n[{LINE}]",
        json.dumps(DATA, indent=2) * 2,
        json.dumps([DATA, DATA], indent="\t", sort_keys=True),
        json.dumps([DATA | {"c9n": 1.0, "comment": None}] * 2, indent=0),
        f"{LINE}\n{c9.dumps(GAME)}",
        f"{c9.dumps(GAME)}{LINE}\n",
    ],
)
def test_any_layout_gives_the_same_records(text):
    assert read_all(text) == ([GAME, GAME], [])
    assert read_all(text.encode("utf-16")) == ([GAME, GAME], [])


@pytest.mark.parametrize(
    ("change", "code", "pointed_at", "said"),
    [
        ({"c9n": 2, "new": 1}, "unknown-version", "2,", "version '2'"),
        ({"moves": "9Dx3C"}, "wrong-type", '"9Dx3C"', "'moves' must be a list, not text"),
        ({"moves": ["9Dx3C", 7]}, "wrong-type", "7\n", "each item of 'moves' must be an object"),
        ({"moves": ["9Dx3C", "9Cx9S"]}, "not-adjacent", '"9Cx9S"', "cannot reach"),
        ({"moves": [{"mark": "!"}]}, "missing-key", "{", "no 'move'"),
        ({"moves": [{"move": "9Dx3C", "coment": "x"}]}, "unknown-key", '"x"', "did you mean 'comment'?"),
        (
            {"moves": [{"move": "9Dx3C", "variations": [{"moves": ["pass"]}]}]},
            "needless-pass",
            '"pass"',
            "pass",
        ),
        ({"values": {"eval": {"D": "most"}}}, "wrong-type", "{", "percentages by suit"),
        ({"order": ["C", "D"]}, "conflicting-tags", '"DC:', "'order' has CD"),
        ({"players": {"H": "Chen"}}, "player-not-playing", '"Chen"', "Hearts"),
        ({"tags": {"Seed": "43"}}, "seed-mismatch", '"43"', "seed '43'"),
        ({"comment": "\ud800"}, "bad-encoding", '"\\ud800"', "not Unicode"),
        ({"result": "D-wins"}, "unfinished-win", '"D-wins"', "no 9"),
    ],
)
def test_a_fault_is_pointed_at_and_costs_no_other_record(change, code, pointed_at, said):
    text = json.dumps([DATA, DATA | change, DATA], indent=2)
    good, (found,) = read_all(text)
    assert good == [GAME, GAME]
    assert (found.code, found.record) == (code, 2)
    assert text.splitlines(keepends=True)[found.line - 1][found.column - 1 :].startswith(pointed_at)
    assert said in f"{found.message} {found.help}"


@pytest.mark.parametrize(
    ("broken", "code"),
    [
        (LINE[:-1], "bad-json"),
        (LINE[:40], "bad-json"),
        (LINE.replace('"', "'"), "bad-json"),
        (LINE.replace('"result"', '"moves": [], "result"'), "bad-json"),
        ("oops", "bad-json"),
        ("42", "wrong-type"),
        ('{"name": "other"}', "not-c9n"),
    ],
)
def test_a_broken_line_costs_no_other_record(broken, code):
    good, (found,) = read_all(f"{LINE}\n{broken}\n{LINE}\n")
    assert (good, found.code, found.line) == ([GAME, GAME], code, 2)


def test_a_broken_item_of_an_indented_array_costs_no_other_record():
    text = json.dumps([DATA, DATA | {"comment": "here"}, DATA], indent=2).replace('"here"', "here")
    good, found = read_all(text)
    assert (good, [each.code for each in found]) == ([GAME, GAME], ["bad-json"])


def test_an_array_cut_off_between_records_is_reported():
    good, found = read_all(f"[{LINE},\n")
    assert (good, [each.code for each in found]) == ([GAME], ["bad-json"])


@given(records())
def test_a_record_is_written_as_the_json_module_would_write_it(record):
    line = c9.dumps(record, format="json")
    assert line == json_text(json.loads(line)) + "\n"


def test_text_that_msgspec_refuses_is_still_written():
    class Name(str):
        pass

    for name, written in ((Name("Ana"), "Ana"), ("A\udcff", "A\ufffd")):
        line = c9.dumps(replace(GAME, players={"D": name}), format="json")
        assert json.loads(line)["players"] == {"D": written}


def test_msgspec_is_not_imported_for_text():
    program = "import sys, code9cli as c9; c9.loads(c9.dumps(c9.deal())); sys.exit('msgspec' in sys.modules)"
    subprocess.run([sys.executable, "-P", "-c", program], check=True)
