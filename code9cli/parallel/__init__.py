"""One bounded, ordered map over worker processes."""

import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_AHEAD = 8  # items in hand for each job, so that one slow item does not idle the other workers
_TICK = 0.05  # seconds; on Windows a wait without a limit can't be interrupted
_END: Any = object()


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
    """Yields each item with `function(send(item))`, in order.

    An exception comes in its turn, too, as does the OSError for an item whose worker was killed.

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
    from code9cli.parallel.workers import workers  # multiprocessing is slow to import

    running: deque[tuple[Item, Future[Result]]] = deque()
    with workers(jobs, cleanup) as submit, _fetching(iter(items)) as fetch:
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
