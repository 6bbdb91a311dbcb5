"""Runs the server's slow jobs in worker processes, since compiled code holds the GIL.

Each pool has its own queue, so a move that someone waits for never stands behind a review.
"""

import asyncio
import os
import pickle
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from code9cli.language import _, language, using_language
from code9cli.parallel.workers import Worker, WorkerKilled, report_progress
from code9cli.serve import limits

Result = TypeVar("Result")


class WorkerPool:
    """Up to `size` processes, started on demand. A higher `niceness` lowers their priority."""

    def __init__(self, size: int, niceness: int) -> None:
        self._niceness = niceness
        self._free, self._threads = asyncio.Semaphore(size), ThreadPoolExecutor(size)
        self._idle: list[Worker] = []
        self._all: set[Worker] = set()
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
        request = pickle.dumps(partial(_in_language, language(), partial(function, *arguments, **options)))
        self._waiting += 1
        try:
            async with self._free:
                result: Result = await self._call(self._idle_worker(), request, on_progress)
                return result
        finally:
            self._waiting -= 1

    def close(self) -> None:
        for worker in list(self._all):
            self._stop(worker)

    def _idle_worker(self) -> Worker:
        while self._idle:
            if (worker := self._idle.pop()).process.is_alive():
                return worker
            self._stop(worker)
        self._all.add(worker := Worker(niceness=self._niceness))
        return worker

    async def _call(self, worker: Worker, request: bytes, on_progress: Callable[..., None] | None) -> Any:
        loop = asyncio.get_running_loop()

        def progress(*values: object) -> None:
            if on_progress:
                loop.call_soon_threadsafe(on_progress, *values)

        try:
            return await loop.run_in_executor(self._threads, worker.call, request, progress)
        except WorkerKilled:
            self._stop(worker)
            raise limits.Refusal(503, _("The computer stopped thinking. Try again.")) from None
        except asyncio.CancelledError:
            self._stop(worker)
            raise
        finally:
            if worker in self._all:
                self._idle.append(worker)

    def _stop(self, worker: Worker) -> None:
        self._all.discard(worker)
        # Killed as well, since one that is deep in compiled code would not notice.
        worker.process.kill()
        worker.stop()


def _in_language(code: str, job: Callable[[], Result]) -> Result:
    # The plain build's engine uses NumPy, whose threads would each take memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with using_language(code):
        return job()
