"""`replay` in a real pseudo-terminal."""

import re
import signal

import pytest

import code9cli as c9
from code9cli.cli.commands.replay.games import MAX_CACHED_GAMES
from support import CODE9
from support.stories import DEAL, ILLEGAL, REVIEWED, awkward, shuffle
from support.terminal import CTRL_C, DOWN, END, HOME, LEFT, RIGHT, TAB, UP, Terminal


@pytest.fixture
def shell(tmp_path):
    texts = {"reviewed": REVIEWED, "illegal": ILLEGAL, "deal": DEAL + "*\n", "long": shuffle(600) + "*\n"}
    for name, text in (texts | {"awkward": c9.dumps(awkward()), "broken": '[Deal "AH"]\n*\n'}).items():
        (tmp_path / name).write_text(text, "utf-8")
    return lambda command, **options: Terminal(command, tmp_path, **options)


def test_keys_work_when_the_record_came_by_pipe(shell, snapshot):
    with shell("cat reviewed | code9 replay") as terminal:
        terminal.wait_for("Ply 0")
        for keys, wanted in [
            (RIGHT, "Ply 1: 9Dx3C"),
            (END + LEFT + DOWN, "Ply 5: 9Dx2H"),
            (TAB + RIGHT, "Ply 6: 9C-e2"),
            (UP + HOME, "Ply 0"),
            ("mm", "Ply 5: 9Dx5C??"),
        ]:
            terminal.send(keys)
            terminal.wait_for(wanted)
        assert terminal.text == snapshot
        moved, unmoved = terminal.screen.buffer[4][12], terminal.screen.buffer[4][7]
        assert (moved.data, moved.bg, unmoved.bg) == ("9", "ffff87", "ffffff")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0 and terminal.is_restored


def test_the_engines_moves_follow_the_position_also_while_moves_are_tried(shell):
    with shell("code9 move - 9Dx3C < deal | code9 replay") as terminal:
        terminal.wait_for("Ply 0")
        terminal.send("e")
        assert "Best moves for Ana" in terminal.wait_for("%")
        terminal.send("t9Dx3C\r")
        terminal.wait_for("Best moves for Budi")
        terminal.send("\x17")  # Ctrl-W
        terminal.wait_for("shut in by")


def test_the_viewer_opens_at_the_end_of_a_pipeline(shell):
    steps = "new --seed 42 | code9 move - 9Dx3C | code9 annotate --ply 1 --comment hello"
    with shell(f"code9 {steps} | code9 replay", NO_COLOR="1") as terminal:
        terminal.wait_for("Ply 0")
        terminal.send(RIGHT)
        assert "║9♦║" in terminal.wait_for("hello")
        assert not re.search(rb"\x1b\[[0-9;]*\b[349][0-8][;m]", terminal.raw)


def test_no_fast_key_is_dropped_even_before_the_first_screen(shell):
    with shell("code9 replay deal deal long") as terminal:
        terminal.send("nn", RIGHT * 200)
        terminal.wait_for("Ply 200:")
        terminal.send(RIGHT * 300, LEFT * 7)
        assert "game 3" in terminal.wait_for("Ply 493:")


def test_ctrl_c_restores_the_terminal(shell):
    with shell("code9 replay reviewed") as terminal:
        terminal.wait_for("Ply 0")
        assert not terminal.is_restored
        terminal.send(CTRL_C)
        assert terminal.wait_for_exit() == 130 and terminal.is_restored and b"Traceback" not in terminal.raw


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_being_terminated_restores_the_terminal(shell, name):
    with shell(f"exec {' '.join(map(repr, CODE9))} replay reviewed") as terminal:
        terminal.wait_for("Ply 0")
        terminal.child.kill(getattr(signal, name))
        assert terminal.wait_for_exit() == 128 + getattr(signal, name) and terminal.is_restored


def test_autoplay_starts_at_the_game_and_ply_given(shell):
    with shell("code9 replay deal long --game 2 --ply -4 --auto 0.01") as terminal:
        assert "game 2" in terminal.wait_for("Ply 600:")
        assert b"Ply 0" not in terminal.raw


def test_an_endless_input_is_read_only_as_far_as_it_is_looked_at(shell):
    with shell(f'code9 replay --game {MAX_CACHED_GAMES + 5} < <(yes "$(cat deal)")') as terminal:
        terminal.wait_for(f"game {MAX_CACHED_GAMES + 5}")
        terminal.send("nnp")
        terminal.wait_for(f"game {MAX_CACHED_GAMES + 6}")
        terminal.send("p" * MAX_CACHED_GAMES)
        terminal.wait_for("is no longer held")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0


def test_a_slow_producer_holds_up_neither_keys_nor_quitting(shell, tmp_path):
    producer = "cat reviewed illegal; until [ -e go ]; do sleep 0.05; done; cat deal; sleep 60"
    with shell(f"code9 replay < <({producer})") as terminal:
        terminal.wait_for("Ply 0")
        terminal.send("n")
        terminal.wait_for("Waiting for game 2")
        (tmp_path / "go").touch()
        terminal.wait_for("Ana v Budi")
        terminal.send("q")
        assert terminal.wait_for_exit() == 1 and b"Fatal" not in terminal.raw


def test_faults_are_shown_in_place_and_reported_at_the_end(shell):
    with shell("code9 replay illegal missing broken --ply -1") as terminal:
        assert "Ply 2" in terminal.wait_for("The record has an error")
        terminal.send("n")
        terminal.wait_for("Game 2 can't be shown")
        assert b"cannot read" not in terminal.raw
        terminal.send("q")
        assert terminal.wait_for_exit() == 2
        after = terminal.raw.rpartition(b"\x1b[?1049l")[2]
        assert after.count(b"error[") == 2 and b"cannot read missing" in after


@pytest.mark.parametrize(
    ("command", "status", "wanted"),
    [
        ("code9 replay deal", 0, "code9 match engine:nodes=1000 greedy --games 1 | code9 replay"),
        ("code9 replay broken broken", 1, "error["),
        ("code9 replay reviewed --ply 7", 2, "there is no ply 7"),
        ("TERM=dumb code9 replay reviewed", 0, "Turning point"),
    ],
)
def test_no_viewer_opens_with_nothing_to_step_through(shell, command, status, wanted):
    with shell(command) as terminal:
        assert terminal.wait_for_exit() == status
        assert wanted in terminal.text and b"\x1b[?1049h" not in terminal.raw


def test_awkward_names_fit_a_window_that_is_resized(shell):
    with shell("code9 replay awkward --ply 5") as terminal:
        terminal.wait_for("Ply 5")
        assert [line[0] for line in terminal.lines[1:19:3]] == list("654321")
        assert terminal.screen.title == "" and "\u202e".encode() not in terminal.raw
        terminal.resize(60, 16)
        terminal.wait_for(lambda text: "▄▄▄▄ ▄▄▄▄" not in text and "q quit" in text)
        assert [line[0] for line in terminal.lines[1:7]] == list("654321")


def test_an_ascii_terminal_gets_only_ascii(shell):
    with shell("code9 replay awkward --ply 5", PYTHONIOENCODING="ascii") as terminal:
        terminal.wait_for("Ply 5")
        assert terminal.raw.isascii() and "+--+" in terminal.text
