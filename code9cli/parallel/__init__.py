"""One bounded, ordered map over worker processes."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from math import ceil
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_AHEAD = 8  # items in hand for each job, so that one slow item does not idle the other workers
_TICK = 0.05  # seconds; on Windows a wait without a limit can't be interrupted
_MOST_CORES = 32  # so that the workers, at some 60 MB each, need 2 GB at most
_END: Any = object()


def usable_cores() -> int:
    """How many workers can run at once. A container may see many cores, and be allowed the time of two."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    with suppress(OSError, ValueError), open("/sys/fs/cgroup/cpu.max") as limit:
        allowed, period = map(int, limit.read().split())
        cores = min(cores, ceil(allowed / period))
    return min(cores, _MOST_CORES)


def _same(item: object) -> object:
    return item


def do_nothing(*values: object) -> None:
    pass


def ordered_map(
    function: Callable[[Any], Result],
    items: Iterable[Item],
    jobs: int | None,
    *,
    send: Callable[[Item], object] = _same,
    needs_work: Callable[[Item], bool] | None = None,
    run_here: Callable[[Item], Result] | None = None,
    cleanup: Callable[[], None] = do_nothing,
) -> Generator[tuple[Item, Result], None, None]:
    """Yields each item with `function(send(item))`, in order. `jobs` of None means one for each core.

    An exception comes in its turn, too, as does the OSError for an item whose worker was killed.

    With one job all runs in this thread. With more, `function`, `cleanup`, what is sent and the results must
    pickle, though the items need not. `items` is then advanced on another thread, while the caller waits;
    only when it keeps us waiting does the caller run beside it, to pass on the results that are ready.

    With `needs_work`, workers get only the items that it picks, and start only once two of those are in hand.
    The other items are done in this thread, by `run_here(item)` if it is given, which may show its progress.

    Closing the generator, as Ctrl-C does, stops the workers at once. `cleanup` runs as each one ends,
    perhaps while `function` is still running there.
    """
    jobs, here = jobs or usable_cores(), run_here or (lambda item: function(send(item)))
    if jobs == 1:
        try:
            yield from ((item, here(item)) for item in items)
        finally:
            cleanup()
        return

    in_hand: deque[_Task[Item, Result]] = deque()
    unsent: list[_Task[Item, Result]] = []
    pool = None
    with ExitStack() as stack:
        fetch = stack.enter_context(_fetching(iter(items)))
        coming = fetch()
        while True:
            has_come = bool(wait([coming], _TICK).done)
            is_over = has_come and (coming.exception() is not None or coming.result() is _END)
            if has_come and not is_over and len(in_hand) < jobs * _AHEAD:
                in_hand.append(task := _Task[Item, Result](coming.result()))
                if needs_work is None or needs_work(task.item):
                    unsent.append(task)
                if pool is None and (needs_work is None or len(unsent) > 1):
                    from code9cli.parallel.pool import Pool  # multiprocessing is slow to import

                    pool = stack.enter_context(closing(Pool(jobs, cleanup)))
                while pool and unsent:
                    task = unsent.pop(0)
                    task.future = pool.submit(partial(function, send(task.item))).future
                coming = fetch()
            elif in_hand:
                if first := in_hand[0].future:
                    wait([first], _TICK if has_come else 0)
                while in_hand and (in_hand[0].future is None or in_hand[0].future.done()):
                    if (task := in_hand.popleft()) in unsent:
                        unsent.remove(task)
                    yield task.item, task.future.result() if task.future else here(task.item)
            elif is_over:
                coming.result()
                return


class _Task(Generic[Item, Result]):
    def __init__(self, item: Item) -> None:
        self.item = item
        self.future: Future[Result] | None = None
        """None unless it has been sent to a worker."""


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
