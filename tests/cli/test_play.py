import gzip

import pytest

import code9cli as c9
from code9cli.cli.prompts import prompt
from code9cli.files.write import rewrite

ROWS = "/............" * 4
CORNERS = f'[Position "HS:9H..........{ROWS}/..........9S"]\n[Hearts "Ana"]\n[Spades "Budi"]\n*\n'


@pytest.fixture
def file(tmp_path):
    return tmp_path / "g.c9n"


@pytest.fixture
def play(code9, file, monkeypatch):
    """Types the lines. One that is a function stands for another writer, who acts while the prompt waits."""
    monkeypatch.setattr("code9cli.play.hints._NODES", 300)

    def call(*lines, flags="", people=False):
        waiting = list(lines)

        def ask(*_):
            while waiting and callable(waiting[0]):
                waiting.pop(0)()
            if not waiting:
                raise EOFError
            return waiting.pop(0)

        seats = ["--seat", "Ana", "--seat", "Budi"] if people else []
        seed = [] if file.exists() else ["--seed", 42]
        with monkeypatch.context() as patch:
            patch.setattr(prompt.Prompt, "ask", ask)
            return code9("play", file.name, *seats, *seed, *flags.split())

    return call


def saved(file):
    (record,) = c9.read(file)
    return record


def other_writer(file, *moves):
    return lambda: rewrite(str(file), lambda readings: [(one, one.record.play(*moves)) for one in readings])


def test_with_no_file_the_game_gets_one_of_its_own(code9, tmp_path):
    assert "nothing was saved" in code9("play").out
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "game-1.c9n").write_text("mine")
    call = code9("play", "--seed", 42, stdin=b"\xff\n9Dx3C\r\n")
    assert (call.status, call.err) == (0, "")
    assert call.out.endswith("To carry on: code9 play game-2.c9n\n")
    record = saved(tmp_path / "game-2.c9n")
    assert (record.moves[0], len(record.moves)) == ("9Dx3C", 2)
    assert record.players == {"D": "Player", "C": "computer:2"}
    assert (tmp_path / "game-1.c9n").read_text() == "mine"


@pytest.mark.parametrize("typed", ["9Dx3C", "9♦×3♣", "9 wajik makan 3 keriting"])
def test_a_move_is_played_in_notation_or_in_words(play, file, typed):
    play(typed, people=True)
    assert saved(file).moves == ("9Dx3C",)


def test_a_mark_and_a_comment_are_kept(play, file):
    play("9Dx3C!? {a try}", "9CxAS", people=True)
    assert saved(file).notes == {1: c9.Note("!?", "a try")}


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("6Dx6C", "6D cannot capture 6C: it only takes lower cards\n6D can play 6Dx4C or 6Dx5S\n"),
        ("ad off", "cards leave from an edge square"),
        ("9CxAS", "it is Diamonds' turn"),
        ("6d", "6D can play 6Dx4C or 6Dx5S"),
        ("e6", "9D can play 9Dx3C"),
        ("ah", "AH is not one of your cards"),
        ("9Dx3C 9CxAS", "one move at a time"),
        ("resing", "did you mean resign?"),
        ("\x1b[2J[/x]", "is not a"),
        ("{", "comment"),
        ("undo", "no move of yours"),
        ("resign now please", "nobody in this game"),
        ("level 9", "up to level 6"),
        ("rules", "the 9 goes last"),
        ("?", "suggest a move"),
    ],
)
def test_what_is_not_a_move_gets_a_reply_and_changes_nothing(play, file, typed, reply):
    call = play(typed)
    assert reply in call.out
    assert "\x1b" not in call.out
    assert (call.status, saved(file).moves, saved(file).result) == (0, (), "*")


def test_a_hint_is_legal_and_is_not_played(play, file):
    hint = play("hint").out.partition("Hint: ")[2].split()[0]
    assert hint in saved(file).start.legal_moves()
    assert saved(file).moves == ()


def test_a_resumed_game_keeps_its_seats_and_goes_as_it_would_have(play, file):
    play(flags="--seat computer:1 --seat Ana --seat computer --level 3")
    assert list(saved(file).players.values()) == ["computer:1", "Ana", "computer:3"]
    play(move := saved(file).position.legal_moves()[0])
    whole = saved(file)
    assert len(whole.moves) == 4
    play("undo")
    assert saved(file).moves == whole.moves[:1]
    play(move)
    assert saved(file) == whole


def test_the_level_can_change(play, file):
    play("level 4")
    assert saved(file).players["C"] == "computer:4"
    play(flags="--level 1")
    assert saved(file).players["C"] == "computer:1"


def test_the_computer_takes_the_seats_without_a_name(play, file):
    file.write_text(c9.dumps(c9.deal("1", players=["", "Ana", ""])))
    play()
    assert list(saved(file).players.values()) == ["computer:2", "Ana", "computer:2"]


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_computers_alone_play_to_the_end(play, code9, file, seats):
    assert "The game is over" in play(flags="--level 1" + " --seat computer" * seats).out
    assert code9("validate", "--strict", file).status == 0
    before = file.read_bytes()
    assert "The game is over" in play("undo").out
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("lines", "result", "termination"),
    [
        (["9H-off#"], "H-wins", None),
        (["resign"], "S-wins", "resignation"),
        (["draw"], "draw", None),
        (["9H-b6", "9S-e1", "9H-a6", "9S-f1"] * 2, "draw", "repetition"),
    ],
)
def test_each_ending_is_saved_with_its_termination(play, file, lines, result, termination):
    file.write_text(CORNERS)
    play(*lines)
    assert (saved(file).result, saved(file).tags.get("Termination")) == (result, termination)


def test_the_computer_takes_a_draw_only_if_it_is_not_ahead(play, file):
    file.write_text(CORNERS.replace("Budi", "computer").replace("9H..", "9H8H"))
    assert "rather play on" in play("draw").out
    file.write_text(CORNERS.replace("Budi", "computer").replace("..9S", "8S9S"))
    play("draw")
    assert saved(file).result == "draw"


def test_a_forced_pass_is_made_for_you_and_undone_with_the_move_before(play, file):
    grid = "9H9D......../9CAH2C....../..2D......../............/............/8S........9S"
    file.write_text(f'[Position "SH:{grid}"] *')
    assert "Budi has no move, and passes." in play("8S-off", people=True).out
    assert saved(file).moves == ("8S-off", "pass")
    play("undo")
    assert saved(file).moves == ()


@pytest.mark.parametrize(
    ("typed", "moves", "variations"),
    [
        ("9CxAS", ("9Dx3C", "9CxAS"), []),
        ("9Dx3C", ("9Dx3C",), []),
        ("6Dx4C", ("9Dx3C",), [("6Dx4C",)]),
        ("undo", ("9Dx3C",), []),
        ("resign", ("9Dx3C",), []),
    ],
)
def test_no_move_is_lost_to_another_writer(play, file, typed, moves, variations):
    assert "changed from elsewhere" in play(other_writer(file, "9Dx3C"), typed, people=True).out
    record = saved(file)
    assert (record.moves, record.result) == (moves, "*")
    assert [line.moves for note in record.notes.values() for line in note.variations] == variations


def test_a_file_that_goes_missing_is_written_again(play, file):
    play("9Dx3C", file.unlink, "9CxAS", people=True)
    assert saved(file).moves == ("9Dx3C", "9CxAS")


def test_a_file_that_goes_bad_is_left_alone(play, file):
    bad = c9.dumps(c9.deal("42")) + "6Dx6C\n"
    call = play(lambda: file.write_text(bad), "9Dx3C")
    assert (call.status, file.read_text()) == (1, bad)
    assert "capture-too-high" in call.err
    assert (play("9Dx3C").status, file.read_text()) == (1, bad)


def test_one_game_of_a_zipped_json_file_is_played_and_the_rest_kept(play, file):
    games = [c9.deal(seed, players=["Ana", "Budi"]) for seed in ("1", "42")]
    file.write_bytes(gzip.compress("".join(c9.dumps(game, format="json") for game in games).encode()))
    assert "--game" in play().err
    assert play("9Dx3C", flags="--game 2").out.endswith("code9 play g.c9n --game 2\n")
    assert list(c9.read(file)) == [games[0], games[1].play("9Dx3C")]
    assert gzip.decompress(file.read_bytes()).startswith(b"{")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-", "needs a file"),
        (".", "is a folder"),
        ("Ana", "--seat Ana"),
        ("nowhere/g.c9n", "cannot save the game in nowhere/g.c9n"),
        ("--seat computer:9", "computer:1 to computer:6"),
        ("--seat a --seat b --level 3", "no seat is the computer's"),
        ("--seat a " * 5, "two to four"),
        ("--game 2", "no game 2"),
        ("old.c9n --seed 2", "already holds a game"),
        ("old.c9n --seat a --seat b --seat c", "this game is for 2"),
        ("", "moves are read here, not a record"),
    ],
)
def test_a_wrong_call_says_what_to_do(code9, tmp_path, arguments, message):
    (tmp_path / "old.c9n").write_text(CORNERS)
    call = code9("play", *arguments.split(), stdin=CORNERS if arguments else c9.dumps(c9.deal()))
    assert call.status == 2
    assert message in call.err
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("old.c9n", CORNERS)]


def test_history_lists_the_moves_with_the_numbers_that_replace_takes(play, file):
    call = play("history", "9Dx3C", "9CxAS", "9Dx5H", "riwayat", "replace 2 9 of clubs up", people=True)
    assert "No move has been made yet." in call.out
    assert "  1 9Dx3C    2 9CxAS    3 9Dx5H\n" in call.out
    assert "Move 2 is now 9Cx5S, not 9CxAS." in call.out
    assert saved(file).moves == ("9Dx3C", "9Cx5S", "9Dx5H")


def test_a_refused_move_points_at_the_slip_and_its_advice_can_be_typed(play, file):
    call = play("9Dx3C", "9Cx5S", "9Dx5H", "9 of clubs takes 7 of diamonds", people=True)
    assert "9C last moved in round 1, with 9Cx5S (ply 2)" in call.out
    advice = call.out.split("type: ")[1].splitlines()[0]
    play(advice, "9 of clubs takes 7 of diamonds")
    assert saved(file).moves == ("9Dx3C", advice.split()[-1], "9Dx5H", "9Cx7D")


@pytest.mark.parametrize("refused", ["9Cx7D", "9 of clubs takes 7 of diamonds"])
def test_a_slip_is_pointed_at_once(play, refused):
    assert play("9Dx3C", "9Cx5S", "9Dx5H", refused, people=True).out.count("9C last moved") == 1


@pytest.mark.parametrize(("rival", "is_offered"), [("Budi", True), ("computer:1", False)])
def test_only_a_persons_move_is_taken_for_a_slip(code9, file, rival, is_offered):
    file.write_text(c9.dumps(c9.deal("42", players=["Ana", rival]).play("9Dx3C", "9CxAS")))
    said = code9("play", file, stdin="7DxAS\n").out
    assert "AS was captured" in said and ("replace 2" in said) == is_offered


def test_a_replacement_that_breaks_a_later_move_names_it_and_keeps_the_old_line(play, file):
    call = play(
        "9Dx3C", "9CxAS", "9Dx5H", "ganti 1 9d-bawah", "replace 1 9Dx3D", "replace 1 6Dx4C", people=True
    )
    assert "Move 3, 9Dx5H, no longer works" in call.out
    assert saved(file).moves == ("6Dx4C", "9CxAS") and "9Dx5H" in file.read_text()


@pytest.mark.parametrize(
    "line", ["replace", "replace 0 9Dx3C", "replace 2 9CxAS", "replace 9Dx3C", "replace 1"]
)
def test_replace_needs_a_move_that_was_made(play, file, line):
    assert "Type history for the numbers." in play("9Dx3C", line, people=True).out
    assert saved(file).moves == ("9Dx3C",)
