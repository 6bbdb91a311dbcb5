"""Worker processes, each with a pipe of its own, so that the death of one is seen at once and harms no other.

Not a ProcessPoolExecutor: it can overlook the death of its newest worker, waits for ever on one that dies in
the middle of an answer, and drops the others' results. Workers are spawned, never forked, so they behave
alike on every platform.
"""

import atexit
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import get_context, resource_tracker
from queue import SimpleQueue
from typing import Any

# Keeps a worker from importing a `random.py` that lies in the current folder. The value marks it as ours.
_SAFE_PATH, _OURS = "PYTHONSAFEPATH", "code9"


@contextmanager
def workers(jobs: int, cleanup: Callable[[], None]) -> Iterator[Callable[..., Future[Any]]]:
    """Gives `submit(function, argument)`, whose first `jobs` calls each start a worker."""
    context = get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    idle: SimpleQueue[Any] = SimpleQueue()
    askers = ThreadPoolExecutor(jobs)
    started = 0

    def submit(function: Callable[[Any], Any], argument: object) -> Future[Any]:
        nonlocal started
        if started < jobs:
            started += 1
            ours, theirs = context.Pipe()
            ending.enter_context(ours)
            process = context.Process(target=_serve, args=(theirs, lifeline, cleanup))
            with _starting(), theirs:
                process.start()
                ending.callback(process.join)
            idle.put(ours)
        return askers.submit(_ask, idle, pickle.dumps((function, argument)))

    # Python waits at exit for the workers of a map that was never closed.
    atexit.register(our_end.close)
    with lifeline, ExitStack() as ending:
        try:
            yield submit
        finally:
            our_end.close()
            atexit.unregister(our_end.close)
            askers.shutdown(cancel_futures=True)


def _ask(idle: SimpleQueue[Any], request: bytes) -> Any:
    pipe = idle.get()
    try:
        pipe.send_bytes(request)
        answer = pipe.recv_bytes()
    except (EOFError, OSError):
        raise OSError("a worker process was killed, perhaps for lack of memory") from None
    finally:
        idle.put(pipe)
    result, error = pickle.loads(answer)
    if error is not None:
        raise error
    return result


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


def _serve(pipe: Any, lifeline: Any, cleanup: Callable[[], None]) -> None:
    """A worker's life. The lifeline closes when the map does, or when the main process dies in any way."""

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
    watcher = threading.Thread(target=watch)
    watcher.start()
    with pipe, suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes()))
    watcher.join()


def _answer(request: bytes) -> bytes:
    try:
        function, argument = pickle.loads(request)
        return pickle.dumps((function(argument), None))
    except BaseException as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))
