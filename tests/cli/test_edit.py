from pathlib import Path

import pytest

import code9cli as c9
from support import played

HEAD = '[Seed "42"] [Order "D C"] [Diamonds "Jose"] [Clubs "Budi"] '
GAME = HEAD + "{Start.} 9Dx3C! {First.} 9CxAS (9Cx5S {Other.} 9Dx5H (9D-e6 {Deep.})) 9Dx5H? {Last.} *"


def edited(code9, *flags, text=GAME):
    call = code9("edit", *flags, stdin=text)
    assert call.status == 0, call.err
    return c9.loads(call.out), call.err


def like(moves):
    return c9.loads(f"{HEAD}{moves} *")


def test_tags_and_names_change_across_a_folder(code9):
    Path("games").mkdir()
    for name in "ab":
        Path(f"games/{name}.c9n").write_text(GAME)
    call = code9("edit", "games", "--rename", "JOSE=José", "--tag", "Event=Club", "--tag", "Seed=", "--write")
    assert (call.status, call.err) == (0, "2 files changed\n")
    for record in c9.read("games"):
        assert (record.players, record.tags) == ({"D": "José", "C": "Budi"}, {"Event": "Club"})
        assert record.notes == c9.loads(GAME).notes


def test_a_name_that_nobody_has_is_pointed_out(code9):
    assert 'did you mean "Budi"' in edited(code9, "--rename", "Budy=B")[1].replace("'", '"')


def test_stripping_says_what_went(code9):
    record, said = edited(code9, "--strip", "comments", "--strip", "marks")
    assert record == like("9Dx3C 9CxAS (9Cx5S 9Dx5H (9D-e6)) 9Dx5H")
    assert said == "removed 5 comments and 2 marks\n"
    record, said = edited(code9, "--strip", "variations")
    assert not record.notes.get(2) and "2 comments" in said and "2 variations" in said


def test_a_replaced_move_keeps_the_rest_with_its_notes(code9):
    record, said = edited(code9, "--replace", "2=9c-up", text=HEAD + "9Dx3C 9CxAS {Slip.} 9Dx5H? {Last.} *")
    assert (record, said) == (like("9Dx3C 9Cx5S {Slip.} 9Dx5H? {Last.}"), "")


def test_what_a_replacement_makes_illegal_stays_as_a_variation(code9):
    record, said = edited(code9, "--replace", "1=8DxAC", text=HEAD + "9Dx3C 9CxAS 9Dx5H {Last.} *")
    assert record == like("8DxAC (9Dx3C 9CxAS 9Dx5H {Last.}) 9CxAS") and "kept as a variation" in said


def test_promoting_twice_gives_back_the_game(code9):
    once, _ = edited(code9, "--promote", "2.1")
    assert once.moves == ("9Dx3C", "9Cx5S", "9Dx5H") and once.notes[3].variations
    assert once.promote("2.1") == c9.loads(GAME)


def test_a_variation_is_deleted_whole_or_from_a_place(code9):
    assert edited(code9, "--delete", "2.1.3.1") == (
        like("{Start.} 9Dx3C! {First.} 9CxAS (9Cx5S {Other.} 9Dx5H) 9Dx5H? {Last.}"),
        "removed 1 comment and 1 variation\n",
    )
    assert c9.loads(GAME).delete("2.1.3").notes[2].variations[0].moves == ("9Cx5S",)


def test_records_of_one_deal_become_one_tree(code9):
    texts = [f"{HEAD}{moves} *\n" for moves in ("9Dx3C {A.} 9CxAS", "9Dx3C {B.} 9Cx5S", "9Dx3C 9CxAS 9Dx5H")]
    record, _ = edited(code9, "--merge", text="".join(texts))
    assert record.moves == ("9Dx3C", "9CxAS", "9Dx5H") and record.notes[2].variations[0].moves == ("9Cx5S",)
    assert record.notes[1].comment.split() == ["A.", "B."] and record.merge(record) == record


@pytest.mark.parametrize(
    ("flags", "status", "said"),
    [
        (("--replace", "9=9Dx3C"), 2, "no ply 9"),
        (("--replace", "0=9Dx3C"), 2, "no move stands"),
        (("--replace", "1=9H-off"), 1, "9H"),
        (("--promote", "2"), 2, "on the main line"),
        (("--promote", "2.2"), 2, "has 1 variation"),
        (("--delete", "2.1.9"), 2, "from ply 2 to ply 3"),
        (("--delete", "two"), 2, "not a place"),
        (("--tag", "Seed=43"), 2, "eed"),
        ((), 2, "no edit"),
    ],
)
def test_a_wrong_edit_changes_nothing(code9, flags, status, said):
    Path("g.c9n").write_text(GAME)
    call = code9("edit", "g.c9n", "--write", *flags)
    assert call.status == status and said in call.err
    assert Path("g.c9n").read_text() == GAME


def test_different_deals_are_not_merged(code9):
    Path("g.c9n").write_text(text := GAME + "\n" + c9.dumps(played(1)))
    call = code9("edit", "g.c9n", "--merge", "--write")
    assert call.status == 2 and "another deal" in call.err and Path("g.c9n").read_text() == text


def test_one_way_of_naming_a_place_serves_every_command(code9):
    Path("g.c9n").write_text(GAME)
    deep = c9.deal("42").play("9Dx3C", "9Cx5S", "9D-e6").position
    assert code9("move", "g.c9n", "--ply", "2.1.3.1", deep.legal_moves()[0]).status == 0
    assert code9("annotate", "g.c9n", "--ply", "2.1.3.1.4", "--comment", "Here.", "--write").status == 0
    line = next(c9.read("g.c9n")).notes[2].variations[0].notes[2].variations[0]
    assert (line.moves[1], line.notes[2].comment) == (deep.legal_moves()[0], "Here.")
    assert "Ply 3: 9D-e6" in code9("show", "g.c9n", "--ply", "2.1.3.1").out
    assert code9("moves", "g.c9n", "--ply", "2.1.3.1").out.split() == deep.legal_moves()


def test_the_library_sets_values_and_starts_from_a_position():
    position = played(1, plies=5).position
    record = c9.deal(position).play(position.legal_moves()[0]).annotate(1, values={"clock": "0:05", "x": "]"})
    assert c9.loads(c9.dumps(record)) == record and record.start == position
    assert record.annotate(1, values={"x": None}).notes[1].values == {"clock": "0:05"}
