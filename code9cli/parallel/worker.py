"""A worker process. Each has a pipe of its own, so that the death of one is seen at once and harms no other.

Workers are spawned, never forked, so they behave alike on every platform.
"""

import atexit
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import get_context, resource_tracker
from multiprocessing.connection import wait
from typing import Any

from code9cli.parallel import do_nothing

# Keeps a worker from importing a `random.py` that lies in the current folder. The value marks it as ours.
_SAFE_PATH, _OURS = "PYTHONSAFEPATH", "code9"
_READY = b"ready"
_environment_lock = threading.Lock()
_callers: list[Any] = []
"""In a worker, the pipe to the process that started it."""


class WorkerKilled(OSError):
    def __init__(self) -> None:
        super().__init__("a worker process was killed, perhaps for lack of memory")


class Worker:
    """One process, which runs one call at a time. It ends when it is closed, or this one dies in any way."""

    def __init__(self, cleanup: Callable[[], None] = do_nothing, niceness: int = 0) -> None:
        """`cleanup` runs in the worker as it ends. A higher `niceness` lowers its priority."""
        self.has_died = self._is_ready = False
        context = get_context("spawn")
        self._pipe, their_end = context.Pipe()
        lifeline, self._lifeline = context.Pipe(duplex=False)
        self.process = context.Process(target=_serve, args=(their_end, lifeline, cleanup, niceness))
        with _environment_lock, _starting(), their_end, lifeline:
            self.process.start()
        # Python waits at exit for a worker that was never closed.
        atexit.register(self.stop)

    def call(self, request: bytes, on_progress: Callable[..., object] = do_nothing) -> Any:
        """Runs a pickled function that takes no arguments, and raises what it raises, or WorkerKilled."""
        try:
            self._wait_until_ready()
            self._pipe.send_bytes(request)
            while (answer := pickle.loads(self._pipe.recv_bytes()))[0] == "progress":
                on_progress(*answer[1])
        except (EOFError, OSError):
            self.has_died = True
            raise WorkerKilled from None
        kind, value = answer
        if kind == "error":
            raise value
        return value

    def _wait_until_ready(self) -> None:
        """On Windows we hold both ends of the pipe until the worker is up, so it hides an early death."""
        if not self._is_ready:
            if self._pipe not in wait([self._pipe, self.process.sentinel]):
                raise EOFError
            self._is_ready = self._pipe.recv_bytes() == _READY

    def stop(self) -> None:
        """Tells the worker to end at once. A call under way raises WorkerKilled."""
        self._lifeline.close()
        atexit.unregister(self.stop)

    def close(self) -> None:
        """Stops the worker and waits for it. No call may be under way."""
        self.stop()
        self.process.join()
        self._pipe.close()


def report_progress(*values: object) -> None:
    """In a worker: has the caller's `on_progress` called with these values."""
    _callers[0].send_bytes(pickle.dumps(("progress", values)))


@contextmanager
def _starting() -> Iterator[None]:
    """A process started here is deaf to Ctrl-C until it is ready for it."""
    os.environ.setdefault(_SAFE_PATH, _OURS)
    try:
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # or else the first worker starts it, which lifts the mask
        _mask_interrupts(True)
        yield
    finally:
        _restore_environment()
        _mask_interrupts(False)


def _restore_environment() -> None:
    if os.environ.get(_SAFE_PATH) == _OURS:
        del os.environ[_SAFE_PATH]


def _mask_interrupts(masked: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if masked else signal.SIG_UNBLOCK, [signal.SIGINT])


def _serve(pipe: Any, lifeline: Any, cleanup: Callable[[], None], niceness: int) -> None:
    """A worker's life. The lifeline closes when it is stopped, or when the main process dies in any way."""

    def watch() -> None:
        with suppress(OSError):
            lifeline.poll(None)
        try:
            cleanup()
        finally:
            os._exit(1)

    # The main process decides when to stop, so that `cleanup` always runs.
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: None)
    _mask_interrupts(False)
    _restore_environment()
    _callers.append(pipe)
    if hasattr(os, "nice"):
        os.nice(niceness)
    watcher = threading.Thread(target=watch)
    watcher.start()
    with pipe, suppress(EOFError, OSError):
        pipe.send_bytes(_READY)
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes()))
    watcher.join()


def _answer(request: bytes) -> bytes:
    try:
        return pickle.dumps(("result", pickle.loads(request)()))
    except BaseException as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return pickle.dumps(("error", error))
