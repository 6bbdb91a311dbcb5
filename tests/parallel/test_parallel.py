import io
import os
import shlex
import signal
import subprocess
import sys
import threading
from contextlib import closing
from itertools import count, islice

import pytest

from code9cli.parallel import ordered_map, usable_cores
from code9cli.parallel.pool import Pool
from code9cli.parallel.worker import WorkerKilled
from support import environment

posix_only = pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")

KILLED = "a worker process was killed, perhaps for lack of memory"

SLEEPERS = """
import os, sys, time
from code9cli.parallel import ordered_map

def work(line):
    os.write(1, b"%b %d\\n" % (line.strip(), os.getpid()))
    time.sleep(60)
    os.write(1, b"overslept\\n")

def cleanup():
    os.write(1, b"cleaned\\n")

if __name__ == "__main__":
    try:
        list(ordered_map(work, iter(sys.stdin.buffer.readline, b""), 2, cleanup=cleanup))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(str(error))
"""

MORTALS = """
import os, sys, time
from multiprocessing.connection import Connection
from pathlib import Path
from code9cli.parallel import ordered_map

def die():
    Path("dying").touch()
    os.kill(os.getpid(), 9)

def send_or_die(pipe, answer, send=Connection.send_bytes):
    if b"answering" not in answer:
        return send(pipe, answer)
    os.write(pipe.fileno(), len(answer).to_bytes(4, "big") + answer[: len(answer) // 2])
    die()

def work(fate):
    if fate == "working":
        die()
    while fate == "outlive" and not Path("dying").exists():
        time.sleep(0.01)
    return fate

if __name__ == "__main__":
    try:
        for _, result in ordered_map(work, sys.argv[1:], 2):
            print(result)
    except OSError as error:
        sys.exit(str(error))
else:
    Connection.send_bytes = send_or_die
"""


def run_script(folder, text, *arguments):
    (folder / "script.py").write_text(text)
    command = [sys.executable, "script.py", *arguments]
    done = subprocess.run(command, cwd=folder, env=environment(), capture_output=True, text=True, timeout=120)
    return done.returncode, done.stdout, done.stderr


def test_one_job_runs_here_and_needs_no_pickling():
    cleaned = []
    results = ordered_map(lambda item: os.getpid(), "ab", 1, cleanup=lambda: cleaned.append(True))
    assert list(results) == [("a", os.getpid()), ("b", os.getpid())]
    assert cleaned == [True]


def test_results_keep_their_order_and_items_need_not_pickle(tmp_path, monkeypatch):
    (tmp_path / "signal.py").write_text("raise SystemExit('a file in the current folder was imported')")
    monkeypatch.chdir(tmp_path)
    items = [(threading.Lock(), -number) for number in range(100)]
    assert list(ordered_map(abs, items, 2, send=lambda item: item[1])) == list(
        zip(items, range(100), strict=True)
    )


@pytest.mark.parametrize("items", [[], [1], [0, 1, 0], [0] * 50])
def test_no_worker_starts_for_one_item_that_needs_work(items, monkeypatch):
    monkeypatch.setattr("code9cli.parallel.pool.Pool", None)
    results = ordered_map(abs, items, 2, needs_work=bool, run_here=lambda item: "here")
    assert list(results) == [(item, "here") for item in items]


def test_workers_get_only_the_items_that_need_work():
    results = list(ordered_map(abs, [0, -1, 0, -2, -3, 0] * 9, 2, needs_work=bool, run_here=str))
    assert [int(result) for _, result in results] == [abs(item) for item, _ in results]
    assert {result for item, result in results if not item} == {"0"}
    assert results[-2] == (-3, 3)


@pytest.mark.parametrize(("limit", "cores"), [("max 100000", 8), ("150000 100000", 2), ("5000 100000", 1)])
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has such containers")
def test_a_container_gets_only_as_many_workers_as_it_may_use_cores(limit, cores, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: set(range(8)))
    monkeypatch.setattr("code9cli.parallel.open", lambda path: io.StringIO(limit), raising=False)
    assert usable_cores() == cores


def test_an_endless_input_is_read_only_a_little_ahead():
    numbers = count()
    with closing(ordered_map(abs, numbers, 2)) as results:
        assert [result for _, result in islice(results, 50)] == list(range(50))
    assert next(numbers) < 70


def test_a_result_is_passed_on_while_the_producer_waits():
    seen = threading.Event()

    def slow():
        yield -1
        yield -2 if seen.wait(30) else 0

    results = ordered_map(abs, slow(), 2)
    assert next(results) == (-1, 1)
    seen.set()
    assert list(results) == [(-2, 2)]


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("where", ["function", "producer"])
def test_an_error_comes_after_the_results_before_it(jobs, where):
    items = ["1", "x", "3"] if where == "function" else map(int, ["1", "x", "3"])
    results = ordered_map(int, items, jobs)
    assert next(results)[1] == 1
    with pytest.raises(ValueError, match="'x'"):
        next(results)


def test_an_error_in_a_worker_tells_where_it_arose():
    with pytest.raises(ValueError, match="No closing quotation") as raised:
        list(ordered_map(shlex.split, ["'"], 2))
    assert "shlex.py" in raised.value.__notes__[0]


def test_a_result_that_cannot_be_sent_is_an_error():
    with pytest.raises(TypeError, match="cannot pickle"):
        list(ordered_map(memoryview, [b"x"], 2))


def test_a_map_left_open_lets_the_program_end(tmp_path):
    script = "from code9cli.parallel import ordered_map\n"
    script += "if __name__ == '__main__': print(next(results := ordered_map(abs, range(-99, 0), 2)))"
    assert run_script(tmp_path, script) == (0, "(-99, 99)\n", "")


@posix_only
@pytest.mark.parametrize("moment", ["working", "answering"])
@pytest.mark.parametrize("before", [[], ["outlive"], ["outlive", "quick", "quick"]])
def test_a_killed_worker_is_reported_after_the_results_before_it(tmp_path, before, moment):
    status, out, err = run_script(tmp_path, MORTALS, *before, moment)
    assert (status, out.split(), err) == (1, before, KILLED + "\n")


@posix_only
@pytest.mark.parametrize(
    ("ending", "status", "message", "cleaned"),
    [("ctrl-c", 130, "", 2), ("main killed", -9, "", 2), ("worker killed", 1, KILLED, 1)],
)
def test_no_worker_is_left(tmp_path, ending, status, message, cleaned):
    script = tmp_path / "sleepers.py"
    script.write_text(SLEEPERS)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, script], env=environment(), start_new_session=True, bufsize=0, **pipes
    ) as main:
        main.stdin.write(b"first\nsecond\n")
        workers = dict(main.stdout.readline().split() for _ in range(2))
        if ending == "ctrl-c":
            os.killpg(main.pid, signal.SIGINT)
        else:
            os.kill(main.pid if ending == "main killed" else int(workers[b"first"]), signal.SIGKILL)
        # The pipes end only when every process that holds them has.
        out, err = main.stdout.read(), main.stderr.read()
        main.wait()
    assert (main.returncode, err.decode().strip(), out) == (status, message, b"cleaned\n" * cleaned)


def test_a_call_that_comes_after_the_pool_has_closed_fails_like_one_that_was_cut_off():
    pool = Pool(1)
    pool.close()
    assert isinstance(pool.submit(dict).future.exception(), WorkerKilled)
