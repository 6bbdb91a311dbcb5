"""`play --bot`: a program takes a seat, and whatever it does, the game is kept."""

import shlex
import sys
from pathlib import Path

import pytest

import code9cli as c9

BOT = r"""
import sys
name, fault = sys.argv[1:]
turns = 0
for line in sys.stdin:
    word, *rest = line.split()
    with open("heard.log", "a") as log:
        print(word, file=log)
    turns += word == "go"
    if turns == 2 and fault == "crash":
        sys.exit("out of ideas")
    if turns == 2 and fault == "illegal":
        print("move 9H-a9", flush=True)
    elif not (turns == 2 and fault == "hang"):
        print("ready " + name if word == "c9i" else "move " + "".join(rest[-1:]), flush=True)
"""


def bot(name="ada", fault="none"):
    return shlex.join([sys.executable, "-S", "-c", BOT, name, fault])


def game():
    return c9.loads(Path("g.c9n").read_text("utf-8"))


def line_of_play(plies):
    """The game of seed 42 in which everyone plays as the bot does."""
    record = c9.deal("42")
    for _ in range(plies):
        record = record.play(max(record.position.legal_moves()))
    return record.moves


def play(code9, *options, typed=()):
    return code9("play", "g.c9n", *options, stdin="".join(f"{line}\n" for line in typed))


def test_a_bot_answers_each_move_and_its_command_stays_out_of_the_record(code9):
    moves = line_of_play(4)
    call = play(code9, "--seed", 42, "--bot", bot(), typed=moves[::2])
    assert call.status == 0 and f"ada played {moves[1]}" in call.out
    assert game().moves == moves and list(game().players.values()) == ["Player", "ada"]
    assert sys.executable not in Path("g.c9n").read_text("utf-8")
    assert Path("heard.log").read_text().split() == ["c9i", "go", "go", "quit"]


@pytest.mark.parametrize(
    ("fault", "said"),
    [("crash", "| out of ideas"), ("illegal", "the illegal move '9H-a9'"), ("hang", "did not move in time")],
)
def test_a_failed_bot_leaves_the_game_saved_and_says_how_to_carry_on(code9, monkeypatch, fault, said):
    moves = line_of_play(4)
    with monkeypatch.context() as patch:
        if fault == "hang":
            patch.setattr("code9cli.arena.seated_bot._GRACE_MILLISECONDS", 0)
        call = play(code9, "--seed", 42, "--bot", bot(fault=fault), "--time", 700, typed=moves[::2])
    assert call.status == 1 and "the bot ada failed" in call.err and said in call.err
    assert (game().moves, game().result) == (moves[:3], "*")
    assert "To carry on: code9 play g.c9n --bot " in call.out and call.out.endswith("--time 700\n")
    assert play(code9, "--bot", bot()).status == 0 and game().moves == moves


def test_undo_takes_back_your_move_and_begins_a_new_game_for_the_bot(code9):
    moves = line_of_play(2)
    play(code9, "--seed", 42, "--bot", bot(), typed=[moves[0], "undo", moves[0]])
    assert game().moves == moves
    assert Path("heard.log").read_text().split() == ["c9i", "go", "c9i", "go", "quit"]


@pytest.mark.parametrize(
    ("options", "names"),
    [
        (["--seat", "ada", "--seat", "Ana", "--bot", bot()], ["ada", "Ana"]),
        (["--seat", "Ana", "--seat", "computer:1", "--bot", f"new={bot()}"], ["Ana", "computer:1", "new"]),
        (["--bot", bot(), "--bot", bot(), "--bot", "greedy"], ["Player", "ada", "ada-2", "greedy"]),
        (["--bot", bot("computer:6")], ["Player", Path(sys.executable).stem]),
    ],
)
def test_a_bot_takes_the_seat_of_its_name_or_else_the_next(code9, options, names):
    assert play(code9, "--seed", 42, *options).status == 0
    assert list(game().players.values()) == names


def test_bots_alone_play_to_the_end(code9):
    call = play(code9, "--seed", 42, "--seat", "a", "--seat", "b", "--bot", "a=greedy", "--bot", f"b={bot()}")
    assert call.status == 0 and game().result != "*"


def test_a_name_in_a_record_is_never_run(code9):
    Path("ada.py").write_text("open('ran', 'w')")
    for name in ("ada.py", f"{sys.executable} ada.py"):
        Path("g.c9n").write_text(c9.dumps(c9.deal("42").with_tags(Diamonds=name, Clubs=name)))
        assert play(code9).status == 0
        assert not game().moves and not Path("ran").exists()


def test_a_bot_takes_over_no_seat_that_has_moved_unless_it_is_named_for_it(code9):
    play(code9, "--seed", 42, typed=line_of_play(1))
    before = Path("g.c9n").read_bytes()
    call = play(code9, "--bot", bot())
    assert call.status == 2 and "no seat of this game is named ada" in call.err
    assert Path("g.c9n").read_bytes() == before
    call = play(code9, "--ply", 0, "--bot", bot(), typed=line_of_play(1))
    assert list(c9.loads(Path("game-1.c9n").read_text()).players.values()) == ["Player", "ada"]


@pytest.mark.parametrize(
    ("command", "status"), [("./nothing", 2), (shlex.join([sys.executable, "-c", ""]), 1)]
)
def test_a_bot_that_cannot_greet_makes_no_file(code9, command, status):
    assert play(code9, "--bot", command).status == status and not Path("g.c9n").exists()
