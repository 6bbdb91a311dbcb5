import re
import subprocess

import pytest
from rich.cells import cell_len

import code9cli as c9
from support import CODE9, EXAMPLES, environment, played, spawn
from support.stories import DEAL, ILLEGAL, REVIEWED, awkward, shuffle

COLOUR = re.compile(r"\x1b\[[0-9;]*[34]8;")


def shown(text, **variables):
    """By a real process, for what depends on the stream."""
    done = subprocess.run(
        [*CODE9, "show"], input=text.encode(), env=environment(**variables), capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


@pytest.mark.parametrize(
    "text", [DEAL + "*", REVIEWED, c9.dumps(awkward())], ids=["deal", "reviewed", "four-awkward"]
)
def test_sheet(code9, snapshot, text):
    assert code9("show", stdin=text).out == snapshot


def test_plain_ascii_where_suits_cannot_be_shown(snapshot):
    text = shown(REVIEWED.replace("Budi", "João"), PYTHONIOENCODING="ascii")
    assert text.isascii()
    assert text == snapshot


def test_colour_follows_the_environment():
    assert "\x1b" not in shown(REVIEWED)
    assert COLOUR.search(shown(REVIEWED, FORCE_COLOR="1"))
    without = shown(REVIEWED, FORCE_COLOR="1", NO_COLOR="1")
    assert not COLOUR.search(without) and "╔══╗" in without


@pytest.mark.parametrize("command", ["show", "replay"])
@pytest.mark.parametrize("columns", [20, 40, 59, 80, 200])
def test_users_text_neither_acts_nor_breaks_the_layout(code9, monkeypatch, command, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    record = awkward().with_tags(Event="山" * 200 + "\x1b[2J", **{"Long" * 30: "a\nb\x9b"})
    lines = code9(command, stdin=c9.dumps(record) + REVIEWED).out.split("\n")
    assert max(map(cell_len, lines)) <= columns
    assert all(line.isprintable() for line in lines)
    assert "[bold][/x]:smile:" in "".join(line.strip() for line in lines)


@pytest.mark.parametrize("command", ["show", "replay"])
def test_every_example(code9, command):
    call = code9(command, EXAMPLES / "games")
    assert (call.status, call.err) == (0, "")
    assert all(path.name in call.out.replace("\n", "") for path in (EXAMPLES / "games").glob("*.c9n"))


def test_game_and_ply_pick(code9):
    out = code9("show", "--game", 2, "--ply", -4, stdin=DEAL + "*\n" + REVIEWED + ILLEGAL).out
    assert re.findall(r"Game \d|Ply \d", out) == ["Game 2", "Ply 3"]
    assert "► 3 9Dx5H!" in out


def test_a_game_too_short_for_the_ply_costs_no_other(code9):
    call = code9("show", "--ply", 3, stdin=DEAL + "*\n" + REVIEWED)
    assert call.status == 2 and "game 1: there is no ply 3" in call.err and "Game 2" in call.out


@pytest.mark.parametrize("command", ["show", "replay"])
def test_a_bad_record_is_shown_up_to_its_fault(code9, command):
    call = code9(command, stdin=ILLEGAL + '[Deal "AH"]\n*\n' + REVIEWED)
    assert call.status == 1 and call.err.count("error[") == 2
    assert "shown up to ply 2" in call.out and "6Dx6C" not in call.out
    assert re.findall(r"Game \d", call.out) == ["Game 1", "Game 3"]


@pytest.mark.parametrize("command", ["show", "replay"])
def test_nothing_to_show(code9, command):
    call = code9(command)
    assert (call.status, call.out) == (1, "") and "holds no record" in call.err
    call = code9(command, "--game", 2, stdin=REVIEWED)
    assert (call.status, call.out) == (2, "") and "there is no game 2" in call.err


def test_values_that_make_no_sense_are_shown_as_written(code9):
    values = "[%eval D:900] [%win H 2] [%mark bad] [%best 9CxAS] [%accuracy D:1] [%flag]"
    call = code9("show", stdin=f"{DEAL}9Dx3C {{{values}}} *")
    assert call.status == 0 and values in " ".join(call.out.split())


def test_deep_wide_and_long(code9):
    text = shuffle(2000) + "(9H-e2 " * 100 + ")" * 100 + "(9H-e2)" * 1000 + "{a" + " " * 200_000 + "\nz} *"
    out = code9("show", stdin=text).out
    assert out.count(" 2000 9H-e2") == 1100 and "100│" in out


def test_each_game_is_shown_as_it_comes_and_a_closed_pipe_is_quiet():
    pipe = subprocess.PIPE
    with spawn("show", stdin=pipe, stdout=pipe, stderr=pipe) as process:
        process.stdin.write(c9.dumps(played(1)).encode() * 2)
        process.stdin.flush()
        assert process.stdout.readline().startswith(b"Game 1")
        process.stdout.close()
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
