"""A child's three pipes, used so that nothing it does can block us."""

import os
import selectors
import sys
from contextlib import suppress
from queue import Empty, Full, Queue, SimpleQueue
from threading import Thread
from typing import IO, Protocol

OUTPUT, ERRORS = 0, 1
_CHUNK = 1 << 16
_CHUNKS_IN_HAND = 8


class Pipes(Protocol):
    def write(self, line: bytes) -> None:
        """A program that has stopped reading just misses the line."""

    def read(self, seconds: float) -> tuple[int, bytes] | None:
        """A stream and what came on it, which is empty once, at its end. None if nothing came in time."""

    def close_input(self) -> None: ...

    def close(self) -> None: ...


class PolledPipes:
    """For POSIX, where it spares each move two changes of thread."""

    def __init__(self, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes]) -> None:
        self._input, self._streams = stdin, (stdout, stderr)
        self._selector = selectors.DefaultSelector()
        if sys.platform != "win32":
            os.set_blocking(stdin.fileno(), False)
        for stream, pipe in enumerate(self._streams):
            self._selector.register(pipe, selectors.EVENT_READ, stream)

    def write(self, line: bytes) -> None:
        with suppress(OSError, ValueError):
            self._input.write(line)

    def read(self, seconds: float) -> tuple[int, bytes] | None:
        ready = self._selector.select(seconds)
        if not ready:
            return None
        stream = min(key.data for key, _ in ready)
        chunk = self._streams[stream].read(_CHUNK)
        if not chunk:
            self._selector.unregister(self._streams[stream])
        return stream, chunk

    def close_input(self) -> None:
        self._input.close()

    def close(self) -> None:
        for resource in (self._selector, self._input, *self._streams):
            resource.close()


class ThreadedPipes:
    """For Windows, which can't wait on a pipe with a time limit."""

    def __init__(self, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes]) -> None:
        self._to_write: SimpleQueue[bytes] = SimpleQueue()
        self._arrivals: Queue[tuple[int, bytes]] = Queue(_CHUNKS_IN_HAND)
        self._is_open = True
        Thread(target=self._keep_writing, args=(stdin,), daemon=True).start()
        for stream, pipe in enumerate((stdout, stderr)):
            Thread(target=self._keep_reading, args=(stream, pipe), daemon=True).start()

    def write(self, line: bytes) -> None:
        self._to_write.put(line)

    def read(self, seconds: float) -> tuple[int, bytes] | None:
        try:
            return self._arrivals.get(timeout=seconds)
        except Empty:
            return None

    def close_input(self) -> None:
        self._to_write.put(b"")

    def close(self) -> None:
        self.close_input()
        self._is_open = False

    def _keep_writing(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while line := self._to_write.get():
                pipe.write(line)

    def _keep_reading(self, stream: int, pipe: IO[bytes]) -> None:
        with pipe:
            chunk = pipe.read(_CHUNK)
            while self._is_open:
                with suppress(Full):
                    self._arrivals.put((stream, chunk), timeout=0.1)
                    if not chunk:
                        return
                    chunk = pipe.read(_CHUNK)
