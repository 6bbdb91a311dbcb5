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


def test_repeated_options_name_the_places_as_they_were(code9):
    text = f"{HEAD}9Dx3C (5Dx3H) (8DxAC) (4DxAC) 9CxAS 9Dx5H *"
    assert edited(code9, "--delete", "1.1", "--delete", "1.2", text=text)[0] == like(
        "9Dx3C (4DxAC) 9CxAS 9Dx5H"
    )
    record, _ = edited(code9, "--reorder", "1.3", "--reorder", "1.2", text=text)
    assert [line.moves[0] for line in record.notes[1].variations] == ["4DxAC", "8DxAC", "5Dx3H"]
    record, _ = edited(code9, "--replace", "2=9Cx5S", "--replace", "3=9Dx8C", text=text)
    assert record.moves == ("9Dx3C", "9Cx5S", "9Dx8C")


def test_cutting_names_the_moves_the_notes_and_the_result(code9):
    record, said = edited(code9, "--cut", "1", text=GAME.replace("*", "draw"))
    assert record == like("{Start.} 9Dx3C! {First.}")
    assert said == (
        "removed: 1... 9CxAS 2. 9Dx5H\nthe result was draw, and is now *\n"
        "removed 3 comments, 1 mark and 2 variations\n"
    )


def test_stripping_the_review_keeps_what_people_wrote(code9):
    text = c9.dumps(c9.annotate(c9.loads(GAME), nodes=5))
    assert edited(code9, "--strip", "review", text=text) == (c9.loads(GAME), "removed 1 review\n")


def test_swapped_cards_change_the_layout_and_drop_the_seed(code9):
    record, said = edited(code9, "--swap", "AH=2H")
    assert (record.start.cards["a6"], record.start.cards["b6"]) == ("2H", "AH")
    assert record.notes == c9.loads(GAME).notes and "Seed" in said and "Seed" not in record.tags


def test_a_merge_names_what_it_leaves_out_and_keeps_the_rest(code9):
    first, second = (
        f'[Event "A"] {HEAD}9Dx3C {{not good}} *',
        f'[Event "B"] [Date "2026.01.02"] {HEAD}9Dx3C {{good}} *',
    )
    record, said = edited(code9, "--merge", text=f"{first}\n{second}\n{HEAD}draw")
    assert record.tags == {"Event": "A", "Date": "2026-01-02", "Seed": "42"} and record.result == "draw"
    assert record.notes[1].comment == "not good / good"
    assert said == "code9: warning: <stdin>, game 2: left out Event 'B'\n"


def test_a_merge_is_written_to_the_first_file_unless_an_encoding_is_a_guess(code9):
    Path("a").write_text(first := f"{HEAD}9Dx3C *")
    Path("b").write_bytes(f"{HEAD}9Dx3C {{José}} *".encode("cp1252"))
    assert code9("edit", "--merge", "a", "b", "--write").status == 2 and Path("a").read_text() == first
    assert code9("edit", "--merge", "a", "b", "--write", "--encoding", "cp1252").status == 0
    assert next(c9.read("a")) == like("9Dx3C {José}")


def test_nothing_past_the_size_limit_is_written(code9):
    for name in "ab":
        Path(name).write_text(f"{HEAD}9Dx3C {{{name * 9_000_000}}} *")
    for where in (["-o", "c"], ["--write"], []):
        call = code9("edit", "--merge", "a", "b", *where)
        assert call.status != 0 and "size limit" in call.err and not call.out
    assert not Path("c").exists() and Path("a").stat().st_size < 10**7


@pytest.mark.parametrize("call", ["edit in --game 2 --replace 2=6Dx6C", "move in --game 2 6Dx6C"])
def test_a_command_that_stops_early_leaves_the_old_output(code9, call):
    for name in ("in", "out"):
        Path(name).write_text(f"{GAME}\n" * 3)
    assert code9(*call.split(), "-o", "out").status == 1 and Path("out").read_text() == f"{GAME}\n" * 3
