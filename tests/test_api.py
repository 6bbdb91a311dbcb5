import copy
import gzip
import io
import json
import pickle

import pytest

import code9cli as c9
from support import EXAMPLES, played

GAME = c9.deal("42", players=["Ana", "Budi"]).play("9Dx3C", "9CxAS")
BAD = c9.dumps(GAME).replace("9CxAS", "9Cx9S")


def test_a_record_describes_its_game():
    assert (GAME.order, GAME.players, GAME.tags) == (("D", "C"), {"D": "Ana", "C": "Budi"}, {"Seed": "42"})
    assert (GAME.moves, GAME.result) == (("9Dx3C", "9CxAS"), "*")
    assert [position.turn for position in GAME.positions()] == ["D", "C", "D"]
    assert GAME.position.cards["d6"] == "9D"
    assert "e6" not in GAME.position.cards
    assert c9.Position(str(GAME.position)) == GAME.position == GAME.start.play("e6d6").play("9c-down")


def test_a_deal_with_no_seed_records_a_fresh_one():
    first, second = c9.deal(), c9.deal()
    assert first.start != second.start
    assert c9.deal(first.tags["Seed"]) == first


def test_the_winning_move_sets_the_result():
    won = played("won")
    assert won.result == f"{won.moves[-1][1]}-wins"
    assert won.position.legal_moves() == []
    assert c9.deal("won").play(*won.moves[:-1], won.moves[-1] + "#") == won


@pytest.mark.parametrize(
    ("ply", "move", "written"),
    [
        (0, "7DxAS", "1. 9Dx3C (1. 7DxAS) 9CxAS\n"),
        (1, "9Cx5S", "1. 9Dx3C 9CxAS (1... 9Cx5S)\n"),
        (-1, "9Dx5H", "1. 9Dx3C 9CxAS (1... 9CxAS 2. 9Dx5H)\n"),
    ],
)
def test_a_variation_leaves_the_game_alone(ply, move, written):
    varied = GAME.play(move, ply=ply)
    assert varied.moves == GAME.moves
    assert written in c9.dumps(varied)


def test_notes_are_set_and_removed():
    noted = GAME.annotate(-1, comment="Hm", mark="?!")
    assert noted.notes == {2: c9.Note(mark="?!", comment="Hm")}
    assert noted.annotate(2, mark="").annotate(2, comment="") == GAME


def test_tags_are_set_and_removed():
    tagged = GAME.with_tags(date="25 Dec 2026", Diamonds=None, Clubs="Chen", Table="3")
    assert (tagged.tags, tagged.players) == (
        {"Seed": "42", "Date": "2026-12-25", "Table": "3"},
        {"C": "Chen"},
    )


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: GAME.with_tags(Order="C D"), "conflicting-tags"),
        (lambda: GAME.with_tags(Seed="43"), "seed-mismatch"),
        (lambda: GAME.with_tags(Hearts="Chen"), "player-not-playing"),
        (lambda: GAME.with_tags(**{"no name": ""}), "bad-tag"),
        (lambda: GAME.with_tags(Termination="resignation"), "result-mismatch"),
        (lambda: GAME.annotate(0, mark="!"), "bad-mark"),
        (lambda: GAME.annotate(1, comment="\udc80"), "bad-encoding"),
        (lambda: GAME.finish("D-wins"), "unfinished-win"),
        (lambda: GAME.finish("draw").play("9Dx5H"), "game-over"),
        (lambda: c9.deal(""), "bad-seed"),
        (lambda: c9.deal("42", players=5), "bad-order"),
        (lambda: c9.Position("DC:"), "bad-position"),
        (lambda: c9.loads(" "), "no-records"),
        (lambda: c9.loads(c9.dumps(GAME) * 2), "several-records"),
    ],
)
def test_a_wrong_call_raises_with_a_code(call, code):
    with pytest.raises(c9.Code9Error) as error:
        call()
    assert error.value.code == code


def test_a_ply_past_the_end_is_an_index_error():
    with pytest.raises(IndexError, match="ply 0 to ply 2"):
        GAME.annotate(3, comment="x")


def test_read_takes_paths_folders_and_streams(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "b/game.c9n.gz").write_bytes(gzip.compress(c9.dumps(GAME).encode()))
    (tmp_path / "a.c9n").write_text(c9.dumps(c9.deal("1")))
    (tmp_path / "notes.txt").write_text("not a record")
    assert list(c9.read(tmp_path)) == [c9.deal("1"), GAME]
    assert list(c9.read(str(tmp_path / "b/game.c9n.gz"))) == [GAME]
    assert list(c9.read(io.StringIO(c9.dumps(GAME, format="json")))) == [GAME]
    with pytest.raises(FileNotFoundError):
        next(c9.read(tmp_path / "none.c9n"))


def test_a_bad_record_raises_unless_diagnostics_are_taken():
    text = c9.dumps(GAME) + BAD + c9.dumps(GAME)
    with pytest.raises(c9.BadRecord, match=r"<stream>:18:10: error\[not-adjacent\]") as error:
        list(c9.read(io.StringIO(text)))
    found = []
    assert list(c9.read(io.StringIO(text), on_diagnostic=found.append)) == [GAME, GAME]
    assert found == [error.value.diagnostic]
    assert found[0].record == 2


def test_records_and_errors_can_cross_to_another_process():
    record = next(c9.read(EXAMPLES / "games/annotated.c9n"))
    assert pickle.loads(pickle.dumps(record)) == copy.deepcopy(record) == record
    for call in (lambda: c9.loads(BAD), lambda: GAME.play("pass")):
        with pytest.raises(c9.Code9Error) as error:
            call()
        again = pickle.loads(pickle.dumps(error.value))
        assert (type(again), str(again), again.code) == (error.type, str(error.value), error.value.code)


def test_no_record_can_change_another():
    record = c9.deal("42", players=["Ana", "Budi"]).play("9Dx3C").annotate(1, comment="Hm")
    for mapping in (record.notes[1].values, record.notes, record.players, record.tags):
        for change in (
            lambda it: it.__setitem__("a", "b"),
            lambda it: it.update(a="b"),
            lambda it: it.clear(),
        ):
            with pytest.raises(TypeError):
                change(mapping)
    given = {"a": "b"}
    note = c9.Note(values=given)
    given.clear()
    assert note.values == {"a": "b"}
    assert json.dumps(record.players) == '{"D": "Ana", "C": "Budi"}'
    assert copy.deepcopy(record) == record


def test_walk_yields_every_move_with_a_place_that_position_at_takes():
    record = c9.loads('[Seed "42"] [Order "DC"] 9Dx3C 9CxAS (9Cx5S {Up.} 9Dx5H (9D-e6)) 9Dx5H *')
    steps = list(record.walk())
    assert [step.place for step in steps] == ["1", "2", "2.1.2", "2.1.3", "2.1.3.1.3", "3"]
    assert (steps[2].move, steps[2].note.comment) == ("9Cx5S", "Up.")
    assert all(record.position_at(step.place) == step.position for step in steps)
    assert steps[4].position == c9.deal("42").play("9Dx3C", "9Cx5S", "9D-e6").position
    with pytest.raises(IndexError):
        record.position_at("2.2")


def test_a_reviews_figures_are_numbers():
    values = "[%review code9 1] [%accuracy D:80] [%eval D:50 C:50]} 9Dx3C "
    values += "{[%eval D:38 C:62] [%lead D:-1.5 C:1.5] [%cost 2]"
    record = c9.loads(f'[Seed "42"] [Order "DC"] {{{values}}} *')
    note = record.notes[1]
    assert (note.chances, note.lead, note.cost) == ({"D": 0.38, "C": 0.62}, {"D": -1.5, "C": 1.5}, 2)
    assert record.accuracy == {"D": 80}
    assert (c9.Note().chances, c9.Note().lead, c9.Note().cost, c9.deal("1").accuracy) == (
        None,
        None,
        None,
        {},
    )


def test_a_notebook_finds_the_pictures():
    from IPython.core.formatters import DisplayFormatter

    record = c9.deal("42")
    assert "text/html" in DisplayFormatter().format(record)[0]
    assert "image/svg+xml" in DisplayFormatter().format(record.position)[0]


def test_records_and_positions_draw_themselves():
    from xml.etree import ElementTree

    from rich.console import Console

    record = c9.deal("42", players=["<b>Ana", "[red]Budi"]).play("9Dx3C").annotate(1, comment="<i>\x1b[2J")
    assert str(record.position) in ElementTree.fromstring(record.position._repr_svg_()).itertext()
    html = record._repr_html_()
    assert "9Dx3C" in html and "Ana" in html and "<b>Ana" not in html and "<i>" not in html
    console = Console(file=io.StringIO(), width=80)
    console.print(record, record.position)
    printed = console.file.getvalue()
    assert "[red]Budi" in printed and "9♦" in printed and "\x1b" not in printed
    assert "Ply 0" not in printed


@pytest.mark.parametrize(
    "call",
    [
        lambda game: c9.annotate(game.position),
        lambda game: c9.dumps([game]),
        lambda game: c9.loads(b"bytes"),
        lambda game: game.annotate(0, values={"a": 0}),
        lambda game: game.annotate(0, comment=1),
        lambda game: game.with_tags(Round=3),
        lambda game: game.play(["9Dx3C"]),
        lambda game: game.merge("text"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named_at_the_call(call):
    with pytest.raises(TypeError, match="must be a"):
        call(c9.deal("42"))
