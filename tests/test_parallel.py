import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing
from itertools import count, islice

import pytest

from code9cli.parallel import ordered_map
from support import environment

posix_only = pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")

SLEEPERS = """
import os, sys, time
from code9cli.parallel import ordered_map

def work(line):
    os.write(1, b"%d\\n" % os.getpid())
    time.sleep(60)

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


@posix_only
@pytest.mark.parametrize("ending", ["ctrl-c", "main killed", "worker killed"])
def test_no_worker_is_left(tmp_path, ending):
    script = tmp_path / "sleepers.py"
    script.write_text(SLEEPERS)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, script], env=environment(), start_new_session=True, bufsize=0, **pipes
    ) as main:
        main.stdin.write(b"1\n2\n")
        workers = [int(main.stdout.readline()) for _ in range(2)]
        began = time.monotonic()
        if ending == "ctrl-c":
            os.killpg(main.pid, signal.SIGINT)
        else:
            os.kill(main.pid if ending == "main killed" else workers[0], signal.SIGKILL)
        # The pipes end only when every process that holds them has.
        out, err = main.stdout.read(), main.stderr.read()
    assert time.monotonic() - began < 30
    assert out.count(b"cleaned") == (1 if ending == "worker killed" else 2)
    if ending == "ctrl-c":
        assert (main.returncode, err) == (130, b"")
    elif ending == "worker killed":
        assert err == b"a worker process was killed, perhaps for lack of memory\n"
    else:
        assert err == b""
