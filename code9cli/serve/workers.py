"""Worker processes for the server's slow jobs, since compiled code holds the GIL.

Each pool has its own queue, so a move that someone waits for never stands behind a review. A worker reads
pickled calls on standard input and answers on standard output. It ends when the server does, in any way.
"""

import asyncio
import os
import pickle
import signal
import sys
import threading
import traceback
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

from code9cli.language import _, language, using_language
from code9cli.serve import limits

Result = TypeVar("Result")
_HEADER_BYTES = 8


def _framed(message: object) -> bytes:
    data = pickle.dumps(message)
    return len(data).to_bytes(_HEADER_BYTES) + data


class WorkerPool:
    """Up to `size` processes, started on demand. A higher `niceness` lowers their priority."""

    def __init__(self, size: int, niceness: int) -> None:
        self._niceness = niceness
        self._free = asyncio.Semaphore(size)
        self._idle: list[Process] = []
        self._all: set[Process] = set()
        self._waiting = 0

    async def run(
        self,
        function: Callable[..., Result],
        *arguments: object,
        on_progress: Callable[..., None] | None = None,
    ) -> Result:
        """Calls a module-level function in a worker, in the caller's language, and raises what it raises.

        With `on_progress`, the function gets a callback of that name, whose calls are repeated here.
        Cancelling kills the worker. Raises Refusal if the queue is full or the worker dies.
        """
        if self._waiting >= limits.MAX_WAITING_JOBS:
            raise limits.Refusal(503, _("The computer is busy. Try again in a moment."))
        request = _framed((function, arguments, language(), on_progress is not None))
        self._waiting += 1
        try:
            async with self._free:
                kind, value = await self._call(await self._idle_worker(), request, on_progress)
        finally:
            self._waiting -= 1
        if kind == "error":
            raise value
        return value  # type: ignore[no-any-return]

    async def close(self) -> None:
        for worker in list(self._all):
            await self._kill(worker)

    async def _idle_worker(self) -> Process:
        while self._idle:
            if (worker := self._idle.pop()).returncode is None:
                return worker
            self._all.discard(worker)
        # -P keeps a `random.py` in the current folder from being imported. Its own process group keeps the
        # terminal's Ctrl-C from a worker that is still starting.
        code = f"from {__name__} import work; work({self._niceness})"
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        worker = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-c", code, stdin=PIPE, stdout=PIPE, env=environment, process_group=0
        )
        self._all.add(worker)
        return worker

    async def _call(
        self, worker: Process, request: bytes, on_progress: Callable[..., None] | None
    ) -> tuple[str, Any]:
        assert worker.stdin and worker.stdout
        try:
            worker.stdin.write(request)
            while True:
                size = int.from_bytes(await worker.stdout.readexactly(_HEADER_BYTES))
                kind, value = pickle.loads(await worker.stdout.readexactly(size))
                if kind != "progress":
                    self._idle.append(worker)
                    return kind, value
                if on_progress:
                    on_progress(*value)
        except asyncio.IncompleteReadError:
            await self._kill(worker)
            raise limits.Refusal(503, _("The computer stopped thinking. Try again.")) from None
        except BaseException:
            await self._kill(worker)
            raise

    async def _kill(self, worker: Process) -> None:
        self._all.discard(worker)
        with suppress(ProcessLookupError):
            worker.kill()
        await worker.wait()


def work(niceness: int) -> None:
    """A worker's main loop."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    requests: SimpleQueue[bytes] = SimpleQueue()

    def read_until_server_ends() -> None:
        while header := sys.stdin.buffer.read(_HEADER_BYTES):
            requests.put(sys.stdin.buffer.read(int.from_bytes(header)))
        os._exit(0)

    def send(kind: str, value: object) -> None:
        try:
            sys.stdout.buffer.write(_framed((kind, value)))
            sys.stdout.buffer.flush()
        except OSError:
            os._exit(0)

    threading.Thread(target=read_until_server_ends, daemon=True).start()
    while True:
        try:
            function, arguments, code, has_progress = pickle.loads(requests.get())
            options = {"on_progress": lambda *values: send("progress", values)} if has_progress else {}
            with using_language(code):
                send("result", function(*arguments, **options))
        except Exception as error:
            error.add_note(f"In a worker process:\n{traceback.format_exc()}")
            send("error", error)
