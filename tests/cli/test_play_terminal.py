import shlex
import signal

import pytest

import code9cli as c9
from support import CODE9
from support.terminal import CTRL_C, CTRL_D, ENTER, TAB, Terminal

TWO_PEOPLE = "code9 play g.c9n --seed 42 --seat Ana --seat Budi"


def moves_in(folder):
    return next(c9.read(folder / "g.c9n")).moves


def test_tab_completes_and_the_grid_stays_in_view(tmp_path):
    with Terminal("code9 play g.c9n --seed 42", cwd=tmp_path) as terminal:
        assert "Moves: 4DxAC 5Dx3H" in terminal.wait_for("Player>")
        terminal.send("6d", TAB, TAB, ENTER)
        terminal.wait_for(lambda text: "computer:2 played" in text and text.endswith("Player>\n"))
        assert moves_in(tmp_path)[0] == "6Dx5S"
        terminal.send("ad off", ENTER)
        screen = terminal.wait_for(lambda text: "from an edge square" in text and text.endswith("Player>\n"))
        assert "a    b    c    d    e    f" in screen
        terminal.send(CTRL_D)
        assert terminal.wait_for_exit() == 0
        assert "To carry on: code9 play g.c9n" in terminal.text
        assert terminal.is_restored


@pytest.mark.parametrize("ending", ["ctrl-c", "hang up"])
def test_no_move_is_lost_when_the_terminal_goes(tmp_path, ending):
    with Terminal(TWO_PEOPLE, cwd=tmp_path) as terminal:
        terminal.wait_for("Ana>")
        terminal.send("9Dx3C", ENTER, "9CxAS", ENTER)
        terminal.wait_for(lambda text: "Ply 2" in text and text.endswith("Ana>\n"))
        if ending == "ctrl-c":
            terminal.send(CTRL_C)
            assert terminal.wait_for_exit() == 130
            assert "The game is saved" in terminal.text
            assert terminal.is_restored
    assert moves_in(tmp_path) == ("9Dx3C", "9CxAS")
    assert [file.name for file in tmp_path.iterdir()] == ["g.c9n"]


def test_a_move_from_elsewhere_shows_without_a_key(tmp_path, code9):
    with Terminal(TWO_PEOPLE, cwd=tmp_path) as terminal:
        terminal.wait_for("Ana>")
        code9("move", "g.c9n", "9Dx3C")
        assert "Ply 1: 9Dx3C" in terminal.wait_for("Budi>")


def test_a_dumb_ascii_terminal_gets_no_escape_from_a_name(tmp_path):
    command = "code9 play g.c9n --seed 42 --seat $'[b]Zo\\xc3\\xab\\e[2J' --seat Budi"
    with Terminal(command, cwd=tmp_path, TERM="dumb", PYTHONIOENCODING="ascii") as terminal:
        terminal.wait_for("D [b]Zo\\u{EB}\\u{1B}[2J>")
        terminal.send("9Dx3C", ENTER, "quit", ENTER)
        assert terminal.wait_for_exit() == 0
        assert b"\x1b" not in terminal.raw
    assert moves_in(tmp_path) == ("9Dx3C",)


def test_being_terminated_puts_the_terminal_back(tmp_path):
    with Terminal(f"exec {shlex.join(CODE9)} play game.c9n --seed 42", cwd=tmp_path) as terminal:
        terminal.wait_for("Player>")
        terminal.child.kill(signal.SIGTERM)
        assert terminal.wait_for_exit() == 143 and terminal.is_restored
        assert "To carry on" in terminal.text
