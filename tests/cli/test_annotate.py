import gzip
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import code9cli as c9
from code9cli.build import IS_COMPILED
from code9cli.cli.commands.annotate.reviewer import Reviewer
from code9cli.cli.inputs import Inputs
from support import CODE9, environment, played, spawn

QUICK = ("--nodes", 60)
ENDLESS = ("--nodes", 10**12)
GAMES = [c9.dumps(played(seed, 2 + seed % 3, plies=6)) for seed in range(4)]
BAD = '[Order "D C"]\n[Seed "42"]\n\n1. 9Dx9S   {as typed}\n*\n\n'
FINISHED = (
    '[Position "HS:9H........../............/............/............/............/............"]\n*\n'
)
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and terminals")


def write(name, text):
    Path(name).write_bytes(text.encode())


def read(name):
    return Path(name).read_bytes().decode()


def test_a_record_gets_the_same_review_alone_in_a_stream_and_in_a_worker(code9):
    alone = [code9("annotate", *QUICK, stdin=text).out for text in GAMES]
    stream = "".join([*GAMES[:2], BAD, *GAMES[2:]])
    one, two = (code9("annotate", *QUICK, "--jobs", jobs, stdin=stream) for jobs in (1, 2))
    assert one == two and one.out == "".join([*alone[:2], BAD, *alone[2:]])
    assert one.status == 1 and one.err.count("error[") == 1
    assert all("[%review" in text for text in alone)


def test_strip_gives_what_fmt_made(code9):
    typed = (
        '[seed "42"] [order "dc"] {Hi [%clock 1]} e6-d6?! {Hm} (e6-e5 {[%eval D:1 C:99]}) 9cxas *'.replace(
            "e6-e5", "9Dx3C"
        )
    )
    reviewed = code9("annotate", *QUICK, stdin=typed)
    assert reviewed.status == 0
    assert code9("annotate", "--strip", stdin=reviewed.out).out == code9("fmt", stdin=typed).out
    assert code9("annotate", *QUICK, stdin=reviewed.out).out == reviewed.out


def test_game_picks_one_record_and_passes_the_others_on(code9):
    second = code9("annotate", *QUICK, stdin=GAMES[1]).out
    assert (
        code9("annotate", *QUICK, "--game", 2, stdin="".join(GAMES[:3])).out == GAMES[0] + second + GAMES[2]
    )
    assert code9("annotate", "--strip", "--game", 1, stdin=second * 2).out == GAMES[1] + second
    assert "there is no game 3" in code9("annotate", "--game", 3, stdin=GAMES[0]).err


@pytest.mark.parametrize("jobs", [1, 2])
def test_write_reviews_each_file_in_its_own_form(code9, jobs):
    reviewed = [code9("annotate", *QUICK, stdin=text).out for text in GAMES]
    os.mkdir("games")
    write("games/a.c9n", GAMES[0] + BAD + GAMES[1])
    Path("games/b.c9n").write_bytes(
        ('[Event "Caf\xe9"]\n' + GAMES[2].partition("\n")[2]).encode("cp1252") * 2
    )
    Path("games/c.c9n.gz").write_bytes(gzip.compress(GAMES[2].encode()))
    write("d.json", code9("convert", "--to", "json", stdin=GAMES[3]).out)
    call = code9("annotate", "games", "missing.c9n", "d.json", "--write", *QUICK, "--jobs", jobs)
    assert (call.status, call.out) == (2, "") and call.err.endswith("3 files changed\n")
    assert call.err.count("missing.c9n") == 1 and "b.c9n was left as it is" in call.err
    assert read("games/a.c9n") == reviewed[0] + BAD + reviewed[1]
    assert gzip.decompress(Path("games/c.c9n.gz").read_bytes()).decode() == reviewed[2]
    assert "review" in json.loads(read("d.json"))["values"] and code9("fmt", "d.json").out == reviewed[3]


def test_a_move_added_after_the_workers_read_ahead_is_kept(code9, monkeypatch):
    longer = c9.dumps(played(0, plies=7))
    read_ahead = Reviewer._read_ahead

    def read_then_move(reviewer):
        readings = list(read_ahead(reviewer))
        write("game.c9n", longer)
        return iter(readings)

    write("game.c9n", GAMES[0])
    monkeypatch.setattr(Reviewer, "_read_ahead", read_then_move)
    assert code9("annotate", "game.c9n", "--write", *QUICK, "--jobs", 2).status == 0
    assert read("game.c9n") == code9("annotate", *QUICK, stdin=longer).out


def test_only_the_plain_build_says_that_it_is_slow(code9):
    assert ("plain Python" in code9("annotate", stdin=FINISHED).err) == (not IS_COMPILED)
    assert code9("annotate", *QUICK, stdin=FINISHED).err == ""


def test_no_records_are_an_empty_result(code9):
    assert code9("annotate", "--nodes", 1) == (0, "", "")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--ply", 1], "a review covers the whole game"),
        (["--strip", "--nodes", 5], "can't be used together"),
        (["--strip", "--mark", "good"], "can't be used together"),
        (["--comment", "", "--nodes", 5], "can't be used together"),
        (["--write", "--jobs", 2], "standard input can't be changed in place"),
        (["a.c9n", "b.c9n", "--write", "--game", 1], "one file"),
    ],
)
def test_wrong_calls(code9, arguments, complaint):
    call = code9("annotate", *arguments, stdin=GAMES[0])
    assert (call.status, call.out) == (2, "") and complaint in call.err


@pytest.mark.parametrize("arguments", [["--strip"], ["--comment", "Hi"]])
def test_what_needs_no_search_loads_no_engine(arguments):
    command = [CODE9[0], "-X", "importtime", *CODE9[1:], "annotate", *arguments]
    done = subprocess.run(
        command, input=GAMES[0], env=environment(), capture_output=True, text=True, check=True
    )
    assert "code9cli.cli.changing" in done.stderr and "code9cli.engine" not in done.stderr


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_review_is_passed_on_while_the_producer_still_runs(jobs):
    with spawn("annotate", *QUICK, "--jobs", jobs, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write((GAMES[0] + GAMES[1]).encode())
        process.stdin.flush()
        assert any(b"[%review" in line for line in iter(process.stdout.readline, b""))
        process.communicate()
    assert process.returncode == 0


@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_during_write_leaves_every_file_whole(tmp_path, jobs):
    """The first file needs no search, and the second is caught in an endless one."""
    files = {"a.c9n": FINISHED, "b.c9n": GAMES[0] + FINISHED, "c.c9n": GAMES[1]}
    for name, text in files.items():
        write(tmp_path / name, text)
    arguments = ("annotate", tmp_path, "--write", *ENDLESS, "--jobs", jobs)
    process = spawn(*arguments, stderr=subprocess.PIPE, start_new_session=True)
    try:
        deadline = time.monotonic() + 30
        while not any(path.name.startswith(".b.c9n") for path in tmp_path.iterdir()):
            assert time.monotonic() < deadline and process.poll() is None
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT)
        # Standard error closes only once the workers have gone too.
        said = process.communicate(timeout=20)[1].strip()
        assert said.endswith(b"--skip-reviewed") and b"\n" not in said and process.returncode == 130
    finally:
        process.kill()
    assert sorted(path.name for path in tmp_path.iterdir()) == list(files)
    assert "review" in c9.loads(read(tmp_path / "a.c9n")).notes[0].values
    assert [read(tmp_path / name) for name in ("b.c9n", "c.c9n")] == [files["b.c9n"], files["c.c9n"]]


@pytest.mark.parametrize("moment", ["in a review", "between reviews"])
@pytest.mark.parametrize("name", ["a.c9n", "a.md"])
def test_ctrl_c_keeps_the_finished_reviews_of_the_file_that_it_is_in(code9, monkeypatch, moment, name):
    typed = '[Seed "42"] [Order "DC"] 9d-left *\n'
    text = GAMES[0] + GAMES[1] + GAMES[2] + typed
    write(name, f"Notes\n\n```c9n\n{text}```\n" if name.endswith(".md") else text)
    write("b.c9n", GAMES[3])
    owner, method = (Reviewer, "review") if moment == "in a review" else (Inputs, "check")
    original = getattr(owner, method)

    def interrupted(*arguments):
        if arguments[-1].number == 3:
            signal.raise_signal(signal.SIGINT)
        return original(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(owner, method, interrupted)
        assert code9("annotate", name, "b.c9n", "--write", *QUICK, "--jobs", 1).status == 130
    assert [bool(each.notes) for each in c9.read(name)] == [True, True, False, False]
    assert typed in read(name) and read("b.c9n") == GAMES[3]
    code9("annotate", name, "--write", "--skip-reviewed", *QUICK)
    assert code9("annotate", name, "--check").status == 0


@posix_only
def test_a_terminal_gets_a_bar_that_leaves_no_trace(tmp_path):
    from support.terminal import CTRL_C, Terminal

    write(tmp_path / "games.c9n", FINISHED + GAMES[0])
    with Terminal("code9 annotate games.c9n --nodes 1000000000000", cwd=tmp_path) as terminal:
        text = terminal.wait_for("Reviewing game 2")
        assert "[%review" in text and "game 1" not in text
        terminal.send(CTRL_C)
        assert terminal.wait_for_exit() == 130
        assert terminal.is_restored and "Traceback" not in terminal.text


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_current_review_is_skipped_or_else_replaced_aloud(code9, jobs):
    reviewed = c9.annotate(played(1, plies=4), nodes=30)
    stale = reviewed.play(reviewed.position.legal_moves()[0])
    Path("g.c9n").write_text(c9.dumps(reviewed) + c9.dumps(stale))
    call = code9("annotate", "g.c9n", "--nodes", 5, "--jobs", jobs, "--skip-reviewed", "--write")
    assert list(c9.read("g.c9n")) == [reviewed, c9.annotate(stale, nodes=5)]
    assert "game 2: a deeper review (--nodes 30)" in call.err and "game 1" not in call.err
    assert "game 1: a deeper review" in code9("annotate", "g.c9n", "--nodes", 5, "--jobs", jobs).err


def test_a_deeper_review_is_kept_unless_nodes_or_the_moves_say_otherwise(code9):
    deep = code9("annotate", *QUICK, stdin=GAMES[0]).out.replace(f" {QUICK[1]}]", " 9000000]", 1)
    assert "9000000" in deep
    assert code9("annotate", stdin=deep * 2).out == deep * 2
    assert "9000000" not in code9("annotate", *QUICK, stdin=deep).out
    longer = c9.loads(deep)
    longer = c9.dumps(longer.play(longer.position.legal_moves()[0]))
    assert "9000000" not in code9("annotate", stdin=longer).out


def test_both_builds_review_with_the_same_effort():
    script = "from code9cli.review import DEFAULT_NODES; print(DEFAULT_NODES)"
    found = subprocess.check_output(
        [sys.executable, "-P", "-c", script], env=environment(CODE9_TEST_QUICKLY="")
    )
    assert int(found) >= 10_000


@pytest.mark.parametrize(("first", "joined"), [("first", "first / second"), ("First.", "First. second")])
def test_a_comment_is_added_once_and_apart_from_the_earlier_one(code9, first, joined):
    text = c9.dumps(c9.deal("42").play("9Dx3C").annotate(1, comment=first))
    for _ in range(2):
        text = code9("annotate", "--ply", 1, "--comment", "second", stdin=text).out
    assert c9.loads(text).notes[1].comment == joined
