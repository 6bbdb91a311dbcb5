"""Trying moves in `replay`, in a real pseudo-terminal."""

import pytest

import code9cli as c9
from support.terminal import ENTER, ESCAPE, Terminal

RACE = "HS:............/..9H......../............/............/........9S../............"
GAME = f'[Position "{RACE}"] 9H-a5 9S-f2 *\n'


@pytest.fixture
def trying(tmp_path):
    (tmp_path / "g.c9n").write_text(GAME)
    with Terminal("code9 replay g.c9n", cwd=tmp_path) as terminal:
        terminal.wait_for("Ply 0")
        terminal.send("t", "9h right", ENTER)
        yield terminal


def test_a_tried_move_gets_a_verdict_and_nothing_is_written(trying, tmp_path):
    screen = trying.wait_for("Best reply: 9S-")
    assert "9H-c5??" in screen and "brings no card nearer the edge" in " ".join(screen.split())
    trying.send("9s-a1", ENTER)
    trying.wait_for("9S")
    trying.send(ESCAPE)
    trying.wait_for("Dropped")
    trying.send("q")
    assert trying.wait_for_exit() == 0 and trying.is_restored
    assert (tmp_path / "g.c9n").read_text() == GAME


def test_a_line_is_kept_with_its_notes(trying, tmp_path):
    trying.send(ENTER.join(["comment Too slow.", "mark ?", "e2 f2", "9h up", "undo", "keep", ""]))
    trying.wait_for("Kept at 1.1.2")
    kept = c9.loads(GAME.replace("9H-a5", "9H-a5 (9H-c5? {Too slow.} 9S-f2)"))
    assert next(c9.read(tmp_path / "g.c9n")) == kept
