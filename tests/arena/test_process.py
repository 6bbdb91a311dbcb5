"""Real child processes that do their worst."""

import io
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import code9cli as c9
from code9cli.arena import protocol
from code9cli.arena.process import Process
from support import spawn

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")


def rogue(how):
    return shlex.join([sys.executable, "-S", str(Path(__file__).with_name("rogue.py")), how])


def is_running(process):
    if os.name == "nt":
        listing = subprocess.run(["tasklist", "/FI", f"PID eq {process}", "/FO", "CSV"], capture_output=True)
        return f'"{process}"'.encode() in listing.stdout
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    return True


def survivors(folder):
    processes = [int(file.stem) for file in folder.glob("*.pid")]
    assert processes
    return [process for process in processes if is_running(process)]


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize(
    ("how", "reason", "jobs"),
    [
        ("mute", "did not answer c9i with ready within 2 s", 1),
        ("hang", "did not move in time (400 ms)", 1),
        ("late", "did not move in time (400 ms)", 1),
        ("chatter", "did not move in time (400 ms)", 1),
        ("crash", "exited with status 1", 1),
        ("crash", "exited with status 1", 2),
        pytest.param("segfault", "was killed by SIGSEGV", 1, marks=posix_only),
        ("close", "closed its output", 1),
        ("flood", "flooded its standard output", 1),
        ("flood-line", "flooded its standard output", 1),
        ("flood-errors", "flooded its standard error", 1),
        ("illegal", "played the illegal move '9D}x{\x1b[2J\ufffd[C9N \"1\"]'", 1),
        ("empty", "played the illegal move ''", 1),
    ],
)
def test_a_fault_costs_one_game(code9, tmp_path, monkeypatch, how, reason, jobs):
    monkeypatch.setattr(protocol, "SECONDS_TO_GREET", 2)
    time_a_move = 400 if "time" in reason else 2000
    call = code9(
        "match", rogue(how), "greedy", "--games", 4, "--seed", 1, "--time", time_a_move, "--jobs", jobs
    )
    assert survivors(tmp_path) == []
    assert call.status == 0
    assert code9("validate", "--strict", stdin=call.out).status == 0
    records = list(c9.read(io.StringIO(call.out)))
    assert [sorted(record.players.values()) for record in records] == [["greedy", "rogue"]] * 4
    (lost,) = [record for record in records if record.tags.get("Termination") == "forfeit"]
    assert lost.players[lost.result[0]] == "greedy"
    assert lost.notes[len(lost.moves)].comment.startswith(f"rogue forfeits: it {reason}")
    assert "rogue forfeits" in call.err
    assert "\x1b" not in call.out + call.err
    assert how != "crash" or "| out of \\u{1B}[31mideas" in call.err


def test_a_program_that_never_reads_blocks_nothing():
    deaf = Process([sys.executable, "-S", "-c", "import time; print('move x', flush=True); time.sleep(120)"])
    for _ in range(1000):
        deaf.send("go " * 100)
    assert deaf.receive("move", 30) == "x"
    assert deaf.close() == ""


def test_with_three_the_others_share_the_point(code9):
    call = code9("match", "greedy", rogue("crash"), "random", "--games", 1, "--time", 5000)
    record = c9.loads(call.out)
    assert record.result == f"{record.order[1]}-loses"
    assert [line.split()[0] for line in call.err.splitlines() if "% to" in line] == ["50.0%", "0.0%", "50.0%"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_that_stays_is_ended_with_its_children(code9, tmp_path, jobs):
    call = code9("match", rogue("children"), "random", "--games", 2, "--time", 5000, "--jobs", jobs)
    assert survivors(tmp_path) == []
    assert call.status == 0
    assert "forfeit" not in call.out


@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_a_stopped_match_leaves_whole_games_and_no_process(tmp_path, jobs, ending):
    arguments = ["match", rogue("stall"), "greedy", "--games", 999, "--seed", "a b", "--time", 100_000]
    games = tmp_path / "games.c9n"
    with games.open("wb") as out:
        options = {"stdout": out, "stderr": subprocess.PIPE, "cwd": tmp_path, "start_new_session": True}
        match = spawn(*arguments, "--jobs", jobs, **options)
    wait_until(lambda: (tmp_path / "stalled").exists() and games.stat().st_size)
    (os.killpg if ending == "SIGINT" else os.kill)(match.pid, getattr(signal, ending))
    err = match.communicate(timeout=30)[1].decode()
    records = list(c9.read(games))
    assert all(record.result != "*" and "forfeit" not in record.tags.values() for record in records)
    if ending == "SIGINT":
        assert survivors(tmp_path) == []
        assert match.returncode == 130
        assert f"to carry on: --seed 'a b' --start {len(records) + 1} --games {999 - len(records)}\n" in err
    else:
        wait_until(lambda: not survivors(tmp_path))


@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(("script", "cause"), [("#!/no/such/shell\n", "#! line"), ("\0\0", "#!/bin/sh")])
def test_a_command_that_cannot_start_is_an_error_before_any_game(code9, tmp_path, jobs, script, cause):
    (tmp_path / "bot").write_text(script)
    (tmp_path / "bot").chmod(0o755)
    call = code9("match", rogue("children"), "./bot", "--jobs", jobs)
    assert (call.status, call.out) == (2, "")
    assert call.err.startswith("code9: error: cannot start './bot': ")
    assert cause in call.err
    assert survivors(tmp_path) == []
