"""Talks in lines to a program that may do anything at all, without ever waiting past a deadline.

Each pipe has a thread, since Windows can't wait on a pipe with a time limit.
"""

import signal
import subprocess
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from typing import IO

from code9cli.arena.family import Family

MOST_BYTES = 1 << 20
"""What a program may write to either stream between one request and the next."""
_CHUNK = 1 << 16
_KEPT_OF_ERRORS = 2000
_SECONDS_TO_EXIT = 0.5  # from the end of its output, for a crash to be told as one
_TICK = 0.1  # seconds; on Windows a wait can't be interrupted


class Broken(Exception):
    """The program can't be talked to any more. The text says what it did, as in "closed its output"."""


class Child:
    def __init__(self, command: Sequence[str]) -> None:
        """Raises OSError if the program can't be started."""
        self._family = Family(command)
        self._process = process = self._family.process
        self._to_send: SimpleQueue[bytes] = SimpleQueue()
        self._arrivals: SimpleQueue[bytes | Broken] = SimpleQueue()
        self._lines: deque[bytes] = deque()
        self._open_line = self._errors = b""
        self._output_size = self._error_size = 0
        self._error_reader = Thread(target=self._read_errors, args=(process.stderr,), daemon=True)
        self._error_reader.start()
        Thread(target=self._read_output, args=(process.stdout,), daemon=True).start()
        Thread(target=self._write, args=(process.stdin,), daemon=True).start()

    def send(self, line: str) -> None:
        self._output_size = self._error_size = 0
        self._to_send.put(line.encode() + b"\n")

    def receive(self, word: str, seconds: float) -> str:
        """What follows `word` on the next line that starts with it. Raises Broken or TimeoutError."""
        deadline, is_late = monotonic() + seconds, False
        while True:
            while self._lines:
                parts = self._lines.popleft().decode("utf-8", "replace").lstrip("\ufeff").split(None, 1)
                if parts and parts[0] == word:
                    return "".join(parts[1:]).strip()
            if is_late:
                raise TimeoutError
            # There is one more look past the deadline: it may be this process that was held up.
            left = deadline - monotonic()
            is_late = left <= 0
            chunk = self._next_chunk(min(max(left, 0.01), _TICK))
            *whole, self._open_line = (self._open_line + chunk).split(b"\n")
            self._lines.extend(whole)

    def close_input(self) -> None:
        self._to_send.put(b"")

    def wait(self, seconds: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(seconds, 0))

    def kill(self) -> int | None:
        """Ends the program and all that it started. Returns its status if it had ended by itself."""
        status = self._family.kill()
        self.close_input()
        return status

    def last_errors(self) -> str:
        """The end of what a killed program wrote to standard error."""
        self._error_reader.join(_TICK)
        return self._errors.decode("utf-8", "replace")

    def _next_chunk(self, seconds: float) -> bytes:
        """Empty if nothing came in that time."""
        try:
            arrival = self._arrivals.get(timeout=seconds)
        except Empty:
            # On Windows, a dead program's children may hold its pipe open.
            if self._process.poll() is None or not self._arrivals.empty():
                return b""
            arrival = b""
        if isinstance(arrival, Broken):
            raise arrival
        if not arrival:
            self.wait(_SECONDS_TO_EXIT)
            raise Broken(_ending(self.kill()))
        return arrival

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while data := self._to_send.get():
                pipe.write(data)

    def _read_output(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := pipe.read(_CHUNK):
                self._output_size += len(chunk)
                if self._output_size > MOST_BYTES:
                    self._arrivals.put(Broken("flooded its standard output"))
                    break
                self._arrivals.put(chunk)
        self._arrivals.put(b"")

    def _read_errors(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := pipe.read(_CHUNK):
                self._error_size += len(chunk)
                if self._error_size > MOST_BYTES:
                    self._errors = b""
                    self._arrivals.put(Broken("flooded its standard error"))
                    break
                self._errors = (self._errors + chunk)[-_KEPT_OF_ERRORS:]


def _ending(status: int | None) -> str:
    if status is None:
        return "closed its output"
    with suppress(ValueError):
        return f"was killed by {signal.Signals(-status).name}"
    return f"exited with status {status}"
