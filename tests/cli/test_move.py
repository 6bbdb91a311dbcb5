from pathlib import Path

import pytest

import code9cli as c9

DEAL = c9.deal("42", players=["Ana", "Budi"])
GAME = DEAL.play("9Dx3C", "9CxAS", "9Dx5H")
FILE = Path("game.c9n")


@pytest.fixture
def move(code9):
    """Runs `move` on a file that holds `record`, and gives the call and the file's new text."""

    def call(record, *arguments):
        FILE.write_bytes((record if isinstance(record, str) else c9.dumps(record)).encode())
        return code9("move", FILE, *arguments), FILE.read_bytes().decode()

    return call


@pytest.mark.parametrize(
    "typed", [["9Dx3C", "9CxAS", "9Dx5H"], ["1. e6d6, 9♣×1♠", "2)", "9d–left"], ["9DXD6 9c-e2\xa0D6xC6"]]
)
def test_moves_in_any_spelling(move, typed):
    assert move(DEAL, *typed) == ((0, "", ""), c9.dumps(GAME))


def test_marks_and_comments_come_with_the_moves(move):
    assert move(DEAL, "9Dx3C!", "{Bold}")[1] == c9.dumps(
        DEAL.play("9Dx3C").annotate(1, comment="Bold", mark="!")
    )


def test_all_moves_or_none(move):
    call, text = move(DEAL, "9Dx3C", "9Cx9S")
    assert (call.status, text) == (1, c9.dumps(DEAL))
    assert call.err.startswith("<arguments>:1:7: error[not-adjacent]")


def test_standard_input(code9):
    assert code9("move", "-", *GAME.moves, stdin=c9.dumps(DEAL)) == (0, c9.dumps(GAME), "")
    assert code9("move", "-", "pass", stdin=c9.dumps(DEAL))[:2] == (1, "")


def test_a_variation(move):
    assert move(GAME, "--ply", 1, "9Cx5S")[1] == c9.dumps(GAME.play("9Cx5S", ply=1))


def test_undo_prints_what_it_removes(move):
    noted = GAME.annotate(3, comment="Hm").play("7Dx4H", ply=2)
    assert move(noted, "--undo") == (
        (0, "removed: 2. 9Dx5H {Hm}\n", ""),
        c9.dumps(DEAL.play(*GAME.moves[:2]).play("7Dx4H", ply=2)),
    )
    assert move(GAME, "--undo", "--ply", 0) == ((0, "removed: 1. 9Dx3C 9CxAS 2. 9Dx5H\n", ""), c9.dumps(DEAL))
    assert move(GAME, "--undo", "7Dx4H")[1] == c9.dumps(DEAL.play(*GAME.moves[:2], "7Dx4H"))


def test_undo_takes_back_a_resignation_first(move):
    call, text = move(GAME.finish("D-wins", "resignation"), "--undo")
    assert (call.out, text) == ("removed: D-wins (Ana wins by resignation)\n", c9.dumps(GAME))


def test_undo_takes_back_a_fault(move):
    last_is_bad = c9.dumps(GAME) + "9Cx9S\n"
    assert move(last_is_bad, "--undo") == ((0, "removed: 9Cx9S\n", ""), c9.dumps(GAME))
    more_follows = last_is_bad + "9Dx2H\n"
    call, text = move(more_follows, "--undo")
    assert (call.status, text) == (1, more_follows)
    assert "--undo --ply 3" in call.err
    call, text = move(more_follows, "--undo", "--ply", 2)
    assert (call.out, text) == ("removed: 2. 9Dx5H 9Cx9S\n9Dx2H\n", c9.dumps(DEAL.play(*GAME.moves[:2])))


@pytest.mark.parametrize(
    ("record", "options", "ending"),
    [
        (GAME, ["--resign", "clubs"], ("D-wins", "resignation")),
        (GAME, ["--resign", "Ana"], ("C-wins", "resignation")),
        (c9.deal("42", players=3), ["--resign", "H"], ("H-loses", "resignation")),
        (GAME, ["--winner", "♣"], ("C-wins", "adjudication")),
        (GAME, ["--draw"], ("draw",)),
    ],
)
def test_ending_a_game(move, record, options, ending):
    assert move(record, *options)[1] == c9.dumps(record.finish(*ending))


def test_one_game_of_several_is_changed_and_the_rest_stay_as_typed(move):
    typed, bad = '[seed "1"] [order "DC"] *\r\n', c9.dumps(GAME).replace("9Dx5H", "oops")
    call, text = move(typed + c9.dumps(DEAL) + bad, "--game", 2, *GAME.moves)
    assert (call.status, text) == (0, typed + c9.dumps(GAME) + bad)


@pytest.mark.parametrize(
    ("text", "options", "status", "said"),
    [
        (c9.dumps(DEAL) * 2, ["9Dx3C"], 2, "--game N"),
        (c9.dumps(DEAL), ["9Dx3C", "--game", 2], 2, "there is no game 2"),
        (c9.dumps(DEAL), ["9Dx3C", "--ply", 1], 2, "there is no ply 1"),
        (c9.dumps(DEAL), [], 2, "no move is given"),
        (c9.dumps(DEAL), ["--undo"], 1, "no move to take back"),
        (c9.dumps(DEAL), ["--resign", "H"], 2, "nobody plays Hearts"),
        (c9.dumps(DEAL), ["9Dx3C; 9CxAS"], 1, "does not separate moves"),
        (c9.dumps(DEAL), ["9D", "x", "3C"], 1, "with no space inside"),
        (c9.dumps(DEAL), ["draw"], 1, "is a result, not a move"),
        (c9.dumps(DEAL.finish("draw")), ["9Dx3C"], 1, "game-over"),
        (c9.dumps(DEAL.finish("draw")), ["--resign", "D"], 1, "already over"),
        (c9.dumps(DEAL) + "pass", ["9Dx3C"], 1, "the record has an error"),
        ("", ["9Dx3C"], 1, "no record"),
    ],
)
def test_a_refusal_changes_nothing(move, text, options, status, said):
    call, after = move(text, *options)
    assert (call.status, after) == (status, text)
    assert said in call.err


def test_a_move_in_place_of_the_file_gets_the_right_call(code9):
    call = code9("move", "9Dx3C", "9CxAS")
    assert call.status == 2
    assert "code9 move game.c9n 9Dx3C" in call.err
    assert not list(Path().iterdir())


def test_moves_lists_nothing_after_an_agreed_end(code9):
    text = c9.dumps(DEAL.finish("draw"))
    assert code9("moves", stdin=text) == (0, "", "")
    assert code9("moves", "--ply", -1, stdin=text).out.split() == DEAL.start.legal_moves()


def test_moves_lists_a_position(code9):
    text = c9.dumps(GAME)
    assert code9("moves", stdin=text).out.split() == GAME.position.legal_moves()
    assert code9("moves", "--ply", 0, stdin=text).out.split() == DEAL.start.legal_moves()
    assert code9("moves", "--position", DEAL.start).out.split() == DEAL.start.legal_moves()
    assert code9("moves", "--game", 2, stdin=text + c9.dumps(DEAL)).out.split() == DEAL.start.legal_moves()
    assert [code9("moves", stdin=bad).status for bad in ("", text + "pass", text * 2)] == [1, 1, 2]


def test_a_note_is_added_to_what_is_there(code9):
    noted = code9("annotate", "--ply", 1, "--comment", "One.", "--mark", "blunder", stdin=c9.dumps(GAME)).out
    noted = code9("annotate", "--ply", -3, "--comment", "{Two}", stdin=noted).out
    assert "1. 9Dx3C?? {One. \\{Two\\}} 9CxAS" in noted
    assert code9("annotate", "--ply", 1, "--comment", "", "--mark", "none", stdin=noted).out == c9.dumps(GAME)


def test_a_note_on_a_bad_record_loses_nothing(code9):
    bad = c9.dumps(GAME).replace("9CxAS", "9Cx9S")
    assert code9("annotate", "--ply", 1, "--comment", "x", stdin=bad)[:2] == (1, bad)


H = '[Seed "42"] [Order "DC"] '


@pytest.mark.parametrize(
    ("before", "arguments", "after"),
    [
        ("9Dx3C 9CxAS (9Cx5S)", "--undo", "9Dx3C (9Dx3C 9Cx5S)"),
        ("9Dx3C 9CxAS (9Cx5S {a}) (9Cx4H)", "--undo", "9Dx3C (9Dx3C 9Cx5S {a} (9Cx4H))"),
        ("9Dx3C 9CxAS 9Dx5H (7Dx4H) 9Cx4S", "--undo --ply 1", "9Dx3C (9Dx3C 9CxAS 7Dx4H)"),
        ("9Dx3C (7DxAS)", "--undo", "{(7DxAS)}"),
        ("9Dx3C 9CxAS (9Cx5S)", "--ply 1 9Cx5S 7DxAS", "9Dx3C 9CxAS (9Cx5S 7DxAS)"),
        ("9Dx3C 9CxAS (9Cx5S 9Dx5H)", "--ply 1 9Cx5S 7DxAS", "9Dx3C 9CxAS (9Cx5S 9Dx5H (7DxAS))"),
        ("9Dx3C 9CxAS (9Cx5S)", "--ply 0 9Dx3C 9Cx5S 7DxAS", "9Dx3C 9CxAS (9Cx5S 7DxAS)"),
        ("9Dx3C 9CxAS (9Cx5S! {a})", "--ply 1 9Cx5S? {b}", "9Dx3C 9CxAS (9Cx5S! {a / ? b})"),
        ("9Dx3C (9Dx3C 9Cx5S)", "--ply 1 9Cx5S 7DxAS", "9Dx3C (9Dx3C 9Cx5S 7DxAS)"),
    ],
)
def test_variations_are_kept_and_extended(move, before, arguments, after):
    call, text = move(f"{H}{before} *", *arguments.split())
    assert (call.status, text) == (0, c9.dumps(c9.loads(f"{H}{after} *")))


def test_the_library_extends_a_variation_too():
    record = c9.loads(f"{H}9Dx3C 9CxAS (9Cx5S) *").play("9Cx5S", "7DxAS", ply=1)
    assert [line.moves for line in record.notes[2].variations] == [("9Cx5S", "7DxAS")]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--winner", "Dewi"], "'Dewi' did not play\n   help: the players are Ana (D) and O'Neil (C)"),
        (["--resign", "H"], "nobody plays Hearts"),
        (["9d lefft"], "'lefft' is not a direction"),
        (["9d-rihgt"], "did you mean 9d-right?"),
        (["2D-a1"], "2D already stands on a1"),
    ],
)
def test_a_slip_is_named(move, arguments, said):
    call, _ = move(c9.deal("42", players=["Ana", "O'Neil"]), *arguments)
    assert call.status and said in call.err


def test_a_player_is_found_under_any_spelling_of_the_name(move):
    assert move(c9.deal("42", players=["Ana", "O'Neil"]), "--winner", "o’neil")[1].endswith("C-wins\n\n")


@pytest.mark.parametrize("moves", [["9Dx3C"], ["9Dx3C", "9CxAS"]])
def test_a_move_in_the_place_of_the_file_shows_how_to_pipe(code9, moves):
    assert "code9 move - 9Dx3C" in code9("move", *moves, stdin=c9.dumps(DEAL)).err


def test_a_pass_may_be_typed_in_indonesian(move):
    english, indonesian = (move(f"{H}*", word)[0] for word in ("pass", "pas"))
    assert "needless-pass" in english.err and "needless-pass" in indonesian.err
