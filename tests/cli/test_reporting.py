"""Diagnostics on and off a terminal."""

import subprocess
import sys

import pytest

from support import CODE9, environment
from support.stories import ILLEGAL
from support.terminal import Terminal


@pytest.mark.parametrize(
    "command", ["validate game.c9n 2>/dev/null", "fmt game.c9n >/dev/null"], ids=["stdout", "stderr"]
)
def test_on_a_terminal_an_illegal_move_comes_with_the_grid(tmp_path, snapshot, command):
    (tmp_path / "game.c9n").write_text(ILLEGAL.replace("2. 6D", "2. {山\x1b[2J} 6D"), "utf-8")
    with Terminal(f"code9 {command}", tmp_path, columns=100) as terminal:
        assert terminal.wait_for_exit() == 1
        assert terminal.text == snapshot
        assert terminal.screen.buffer[0][terminal.lines[0].index("error")].fg == "ff0000"


def test_off_a_terminal_there_is_no_grid_and_rich_is_not_loaded():
    call = [sys.executable, "-X", "importtime", *CODE9[1:], "validate"]
    done = subprocess.run(call, input=ILLEGAL, env=environment(), capture_output=True, text=True)
    assert "error[capture-too-high]" in done.stdout and "to move" not in done.stdout
    assert "code9cli.cli.output.reporting" in done.stderr and " rich.console" not in done.stderr
