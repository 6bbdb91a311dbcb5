"""Runs the server's slow jobs in worker processes, since compiled code holds the GIL.

Each pool has its own queue, so a move that someone waits for never stands behind a review.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from code9cli.language import _
from code9cli.parallel import do_nothing
from code9cli.parallel.pool import Pool
from code9cli.parallel.worker import WorkerKilled, report_progress
from code9cli.serve import limits

Result = TypeVar("Result")


class WorkerPool:
    """A Pool that a request can await, with a limit on its queue."""

    def __init__(self, size: int, niceness: int) -> None:
        self._pool = Pool(size, niceness=niceness)
        self._waiting = 0

    async def run(
        self,
        function: Callable[..., Result],
        *arguments: object,
        on_progress: Callable[..., None] | None = None,
    ) -> Result:
        """Calls a module-level function in a worker, in the caller's language, and raises what it raises.

        With `on_progress`, the function gets a callback of that name, whose calls are repeated here.
        Cancelling ends the worker. Raises Refusal if the queue is full or the worker dies.
        """
        if self._waiting >= limits.MAX_WAITING_JOBS:
            raise limits.Refusal(503, _("The computer is busy. Try again in a moment."))
        options = {"on_progress": report_progress} if on_progress else {}
        progress = partial(asyncio.get_running_loop().call_soon_threadsafe, on_progress or do_nothing)
        job = self._pool.submit(partial(function, *arguments, **options), progress)
        self._waiting += 1
        try:
            result: Result = await asyncio.wrap_future(job.future)
            return result
        except WorkerKilled:
            raise limits.Refusal(503, _("The computer stopped thinking. Try again.")) from None
        except asyncio.CancelledError:
            self._pool.cancel(job)
            raise
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._pool.close(kill=True)
