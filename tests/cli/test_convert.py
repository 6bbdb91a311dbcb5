import csv
import io
import json
import subprocess
import sys
from xml.etree import ElementTree

import pandas
import pytest

import code9cli as c9
from support import environment, played
from support.collections import HOSTILE, game, text_of

SVG = "{http://www.w3.org/2000/svg}"
SHORT = """[Order "D C"] [Diamonds "Zoë"] [Clubs "李, \\"Li\\""] [Seed "42"]
[Board "2"] [Termination "resignation"]
{[%accuracy D:71 C:90]} 1. 9Dx3C? {[%eval D:38 C:62] [%best 9Dx9X] [%why Slow.] Two
lines} 9CxAS D-wins
"""


def frame(text):
    return pandas.read_csv(io.BytesIO(text.encode()))


def test_csv_by_game_opens_in_pandas(code9):
    text = code9("convert", "--to", "csv", stdin=SHORT + c9.dumps(played(1, players=4))).out
    assert text.startswith("\ufeffgame,")
    games = frame(text)
    assert games.iloc[0].dropna().to_dict() == {
        "game": 1,
        "players": 2,
        "order": "D C",
        "diamonds": "Zoë",
        "clubs": '李, "Li"',
        "seed": 42,
        "result": "D-wins",
        "winner": "Zoë",
        "termination": "resignation",
        "plies": 2,
        "accuracy_diamonds": 71,
        "accuracy_clubs": 90,
        "start": str(c9.deal("42").start),
        "moves": "9Dx3C 9CxAS",
        "other_tags": '{"Board": "2"}',
        "file": "<stdin>",
        "game_in_file": 1,
    }
    assert list(games.players) == [2, 4]


def test_csv_by_move_opens_in_pandas(code9):
    other = played(1, players=3)
    moves = frame(code9("convert", "--to", "csv", "--by", "move", stdin=SHORT + c9.dumps(other)).out)
    assert moves.iloc[0].dropna().to_dict() == {
        "game": 1,
        "ply": 1,
        "round": 1,
        "suit": "D",
        "player": "Zoë",
        "move": "9Dx3C",
        "card": "9D",
        "from": "e6",
        "to": "d6",
        "captured": "3C",
        "position": str(c9.deal("42").play("9Dx3C").position),
        "mark": "?",
        "comment": "Two\nlines",
        "eval_diamonds": 38,
        "eval_clubs": 62,
        "best": "9Dx9X",
        "why": "Slow.",
        "position_before": str(c9.deal("42").start),
        "result": "D-wins",
        "outcome": 1,
        "file": "<stdin>",
        "game_in_file": 1,
    }
    assert list(moves[moves.game == 2].position) == list(map(str, other.positions()))[1:]


@pytest.mark.parametrize("by", ["game", "move"])
@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "\r=1", "\n=1", "＝1"])
def test_no_cell_is_a_formula(code9, by, text):
    tags = dict.fromkeys(("Event", "Site", "Date", "Round", "Other"), text)
    record = c9.deal(text, players=[text, text]).with_tags(**tags)
    record = record.play(record.start.legal_moves()[0]).annotate(1, comment=text)
    record = record.finish(f"{record.order[0]}-wins", "resignation")
    out = code9("convert", "--to", "csv", "--by", by, stdin=c9.dumps(record)).out
    _, row = csv.reader(io.StringIO(out, newline=""))
    assert any(text.strip() in cell for cell in row)
    assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in row)


def test_hostile_text_keeps_to_its_cell(code9):
    games = frame(code9("convert", "--to", "csv", stdin=c9.dumps(game(*HOSTILE))).out)
    assert games.shape[0] == 1
    assert {HOSTILE[0], HOSTILE[1], HOSTILE[3]} < set(games.iloc[0])


def test_empty_input_is_an_empty_result_but_for_a_picture(code9):
    assert code9("convert", "--to", "json") == code9("convert", "--to", "c9n") == (0, "", "")
    assert frame(code9("convert", "--to", "csv").out).empty
    assert code9("convert", "--to", "html").status == 0
    assert code9("convert", "--to", "svg")[:2] == (1, "")


@pytest.mark.parametrize("ply", [0, 5, -1])
def test_svg_draws_the_position_picked(code9, ply):
    record = played(2, players=3)
    out = code9("convert", "--to", "svg", "--game", 2, "--ply", ply, stdin=text_of([played(1), record])).out
    picture, position = ElementTree.fromstring(out), list(record.positions())[ply]
    drawn = [title.text for title in picture.findall(f"{SVG}g/{SVG}title")]
    assert drawn == [f"{card} on {square}" for square, card in position.cards.items()]
    known = {f"#{element.get('id')}" for element in picture.iter()}
    assert {use.get("href") for use in picture.iter(f"{SVG}use")} <= known


def test_svg_keeps_hostile_names_as_text(code9):
    picture = ElementTree.fromstring(
        code9("convert", "--to", "svg", stdin=c9.dumps(game(*HOSTILE, loser=0))).out
    )
    assert HOSTILE[0] in picture.find(f"{SVG}title").text
    assert not [element for element in picture.iter() if element.tag.endswith(("script", "img"))]


def test_game_picks_one_record_for_any_form(code9):
    out = code9("convert", "--to", "json", "--game", 2, stdin=text_of(map(played, range(3)))).out
    assert json.loads(out)["tags"]["Seed"] == "1"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["svg"], "several records"),
        (["svg", "--game", 1, "--ply", 3], "no ply 3"),
        (["html", "--ply", 1], "--to svg only"),
        (["json", "--by", "move"], "--to csv only"),
    ],
)
def test_a_wrong_call_names_its_cause(code9, options, cause):
    call = code9("convert", "--to", *options, stdin=SHORT * 2)
    assert (call.status, call.out) == (2, "")
    assert cause in call.err


def test_json_loads_nothing_of_the_other_forms():
    script = (
        "import sys; from code9cli.cli.main import run; run(['convert', '--to', 'json']); print(*sys.modules)"
    )
    command = [sys.executable, "-P", "-c", script]
    modules = subprocess.check_output(command, input=SHORT.encode(), env=environment()).decode().split()
    assert "code9cli.notation.json_writer" in modules
    assert not {"rich", "csv", "code9cli.view.web", "code9cli.view.story"} & set(modules)


def test_an_unknown_file_type_is_named_with_those_that_work(code9):
    call = code9("convert", "-o", "game.png", stdin=c9.dumps(c9.deal("42")))
    assert call.status == 2 and "does not write '.png' files" in call.err and ".svg" in call.err


def test_an_empty_page_is_not_written_in_silence(code9):
    assert "the page is empty" in code9("convert", "--to", "html").err
