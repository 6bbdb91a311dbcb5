"""The pool of worker processes that the commands and the server both use.

Not a ProcessPoolExecutor: it can't stop one call, can overlook the death of its newest worker, waits for ever
on one that dies in the middle of an answer, and drops the others' results.
"""

import pickle
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from code9cli.language import language, using_language
from code9cli.parallel import do_nothing
from code9cli.parallel.worker import Worker, WorkerKilled


@dataclass
class Job:
    request: bytes
    on_progress: Callable[..., object]
    future: Future[Any] = field(default_factory=Future)
    worker: Worker | None = None
    """The one that is running it now."""
    is_cancelled: bool = False


class Pool:
    """Up to `size` processes, which start when they are first needed. One that dies is replaced.

    `cleanup` runs in each worker as it ends. A higher `niceness` lowers their priority.
    """

    def __init__(self, size: int, cleanup: Callable[[], None] = do_nothing, niceness: int = 0) -> None:
        self._new_worker = partial(Worker, cleanup, niceness)
        self._threads = ThreadPoolExecutor(size)  # each waits for the answer of one worker
        self._lock = threading.Lock()
        self._workers: set[Worker] = set()
        self._idle: list[Worker] = []
        self._is_closed = False

    def submit(self, function: Callable[[], Any], on_progress: Callable[..., object] = do_nothing) -> Job:
        """Queues a call, which runs in the caller's language. Its future may raise WorkerKilled."""
        job = Job(pickle.dumps(partial(_in_language, language(), function)), on_progress)
        with self._lock:
            if self._is_closed:
                job.future.set_exception(WorkerKilled())
            else:
                job.future = self._threads.submit(self._run, job)
        return job

    def cancel(self, job: Job) -> None:
        """Takes a job out of the queue or, if it has begun, kills its worker."""
        job.future.cancel()
        with self._lock:
            job.is_cancelled = True
            if job.worker:
                job.worker.process.kill()

    def close(self, kill: bool = False) -> None:
        """Stops every worker, even in the middle of a call, and waits until they have ended.

        One that is deep in compiled code is slow to notice. `kill` doesn't wait for that, nor for `cleanup`.
        """
        with self._lock:
            self._is_closed = True
            for worker in self._workers:
                worker.stop()
                if kill:
                    worker.process.kill()
        self._threads.shutdown(cancel_futures=True)
        while self._workers:
            self._workers.pop().close()

    def _run(self, job: Job) -> Any:
        with self._lock:
            if self._is_closed or job.is_cancelled:
                raise WorkerKilled
            worker = job.worker = self._free_worker()
        try:
            return worker.call(job.request, job.on_progress)
        finally:
            with self._lock:
                job.worker = None
                if job.is_cancelled or worker.has_died:
                    self._discard(worker)
                else:
                    self._idle.append(worker)

    def _free_worker(self) -> Worker:
        while self._idle:
            if (worker := self._idle.pop()).process.is_alive():
                return worker
            self._discard(worker)
        self._workers.add(worker := self._new_worker())
        return worker

    def _discard(self, worker: Worker) -> None:
        self._workers.remove(worker)
        worker.close()


def _in_language(code: str, function: Callable[[], Any]) -> Any:
    with using_language(code):
        return function()
