"""One bounded, ordered map over worker processes.

    work = partial(review, nodes=nodes)                  # a module-level function, so that it pickles
    with closing(ordered_map(work, readings, jobs, send=lambda reading: reading.record)) as results:
        for reading, reviewed in results:
            ...                                          # write it, then flush

Workers are always spawned, never forked, so they behave alike on every platform.
"""

import atexit
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_AHEAD = 8  # items in hand for each job, so that one slow item does not idle the other workers
_TICK = 0.05  # seconds; on Windows a wait without a limit can't be interrupted
_END: Any = object()
# For the processes that we start: import no `random.py` from the current folder, and if we are killed, clear
# up our semaphores without a warning.
_START_VARIABLES = {"PYTHONSAFEPATH": "code9", "PYTHONWARNINGS": "ignore:resource_tracker"}
_may_stop = threading.Lock()


def _same(item: object) -> object:
    return item


def _nothing() -> None:
    pass


def ordered_map(
    function: Callable[[Any], Result],
    items: Iterable[Item],
    jobs: int,
    *,
    send: Callable[[Item], object] = _same,
    cleanup: Callable[[], None] = _nothing,
) -> Generator[tuple[Item, Result], None, None]:
    """Yields each item with `function(send(item))`, in order. An exception comes in its turn, too.

    With one job all runs in this thread. With more, `function`, `cleanup`, what is sent and the results must
    pickle, though the items need not. `items` is then advanced on another thread, while the caller waits;
    only when it keeps us waiting does the caller run beside it, to pass on the results that are ready.

    Closing the generator, as Ctrl-C does, stops the workers at once. `cleanup` runs as each one ends,
    perhaps while `function` is still running there.
    """
    if jobs <= 1:
        try:
            yield from ((item, function(send(item))) for item in items)
        finally:
            cleanup()
        return
    running: deque[tuple[Item, Future[Result]]] = deque()
    with _workers(jobs, cleanup) as submit, _fetching(iter(items)) as fetch:
        coming = fetch()
        while True:
            has_come = bool(wait([coming], _TICK).done)
            is_over = has_come and (coming.exception() is not None or coming.result() is _END)
            if has_come and not is_over and len(running) < jobs * _AHEAD:
                running.append((coming.result(), submit(function, send(coming.result()))))
                coming = fetch()
            elif running:
                wait([running[0][1]], _TICK if has_come else 0)
                while running and running[0][1].done():
                    item, future = running.popleft()
                    yield item, future.result()
            elif is_over:
                coming.result()
                return


@contextmanager
def _fetching(items: Iterator[Item]) -> Iterator[Callable[[], Future[Item]]]:
    """Not a ThreadPoolExecutor: Python would wait at exit for a thread that is waiting for input."""
    requests: SimpleQueue[Future[Item] | None] = SimpleQueue()

    def serve(held: object) -> None:
        while request := requests.get():
            try:
                request.set_result(next(items, _END))
            except BaseException as error:
                request.set_exception(error)

    def fetch() -> Future[Item]:
        request: Future[Item] = Future()
        requests.put(request)
        return request

    # Python aborts if it closes standard input at exit while a thread reads it, so the thread holds it open.
    threading.Thread(target=serve, args=(sys.stdin,), daemon=True).start()
    try:
        yield fetch
    finally:
        requests.put(None)


@contextmanager
def _workers(jobs: int, cleanup: Callable[[], None]) -> Iterator[Callable[..., Future[Any]]]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    context = get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    with _starting():
        most = min(jobs, 61) if os.name == "nt" else jobs
        executor = ProcessPoolExecutor(most, context, _start_worker, (lifeline, cleanup))

    def submit(function: Callable[[Any], Any], argument: object) -> Future[Any]:
        with _starting():
            return executor.submit(_run, function, argument)

    try:
        yield submit
    except BrokenExecutor:
        raise OSError("a worker process was killed, perhaps for lack of memory") from None
    finally:
        our_end.close()
        executor.shutdown()
        lifeline.close()


@contextmanager
def _starting() -> Iterator[None]:
    """A process started here is deaf to Ctrl-C until it is ready for it."""
    for name, value in _START_VARIABLES.items():
        os.environ.setdefault(name, value)
    _mask_interrupts(True)
    try:
        yield
    finally:
        _restore_variables()
        _mask_interrupts(False)


def _restore_variables() -> None:
    for name, value in _START_VARIABLES.items():
        if os.environ.get(name) == value:
            del os.environ[name]


def _mask_interrupts(masked: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if masked else signal.SIG_UNBLOCK, [signal.SIGINT])


def _start_worker(lifeline: Any, cleanup: Callable[[], None]) -> None:
    """The lifeline closes when the map does, or when the main process dies, however it dies."""

    def watch() -> None:
        with suppress(OSError):
            lifeline.poll(None)
        # Ending in the middle of sending a result would leave the executor waiting for the rest.
        _may_stop.acquire(timeout=1)
        try:
            cleanup()
        finally:
            os._exit(1)

    # The main process decides when to stop, so that `cleanup` always runs.
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: None)
    _mask_interrupts(False)
    _restore_variables()
    _may_stop.acquire()
    atexit.register(cleanup)
    threading.Thread(target=watch, daemon=True).start()


def _run(function: Callable[[Any], Result], argument: object) -> Result:
    _may_stop.release()
    try:
        return function(argument)
    finally:
        _may_stop.acquire()
