"""Talks in lines to a program that may do anything at all, without ever waiting past a deadline."""

import os
import signal
import subprocess
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic

from code9cli.arena.family import Family
from code9cli.arena.pipes import ERRORS, OUTPUT, Pipes, PolledPipes, ThreadedPipes
from code9cli.game.errors import quoted

MOST_BYTES = 1 << 20
"""What a program may write to either stream between one request and its answer."""
PIPES = ThreadedPipes if os.name == "nt" else PolledPipes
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
        assert process.stdin and process.stdout and process.stderr
        self._pipes: Pipes = PIPES(process.stdin, process.stdout, process.stderr)
        self._lines: deque[bytes] = deque()
        self._open_line = self._errors = b""
        self._sizes = [0, 0]
        self._has_more_errors = True
        self._ignored = ""

    def send(self, line: str) -> None:
        self._sizes, self._ignored = [0, 0], ""
        self._pipes.write(line.encode() + b"\n")

    def receive(self, word: str, seconds: float) -> str:
        """What follows `word` on the next line that starts with it. Raises Broken or TimeoutError."""
        deadline, is_late = monotonic() + seconds, False
        while True:
            while self._lines:
                parts = self._lines.popleft().decode("utf-8", "replace").lstrip("\ufeff").split(None, 1)
                if parts and parts[0] == word:
                    return "".join(parts[1:]).strip()
                if parts and (parts[0] != "info" or not self._ignored):
                    self._ignored = " ".join(parts).strip()
            if is_late:
                raise TimeoutError
            # There is one more look past the deadline: it may be this process that was held up.
            left = deadline - monotonic()
            is_late = left <= 0
            self._read(min(max(left, 0.01), _TICK))

    def last_words(self) -> str:
        """What it has said, since the request, in the place of an answer."""
        if unended := self._open_line.decode("utf-8", "replace").strip():
            return f"it said {quoted(unended, 60)} with no line break"
        return f"it said {quoted(self._ignored, 60)}" if self._ignored else ""

    def close_input(self) -> None:
        self._pipes.close_input()

    def wait(self, seconds: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(seconds, 0))

    def kill(self) -> int | None:
        """Ends the program and all that it started. Returns its status if it had ended by itself."""
        return self._family.kill()

    def close(self) -> str:
        """Kills the program, and returns the end of what it wrote to standard error."""
        self.kill()
        deadline = monotonic() + _TICK
        while self._has_more_errors and monotonic() < deadline and (arrival := self._pipes.read(_TICK)):
            if arrival[0] == ERRORS:
                self._keep_errors(arrival[1])
        self._pipes.close()
        return "" if self._sizes[ERRORS] > MOST_BYTES else self._errors.decode("utf-8", "replace")

    def _read(self, seconds: float) -> None:
        arrival = self._pipes.read(seconds)
        if arrival is None:
            # On Windows, a dead program's children may hold its pipe open.
            if self._process.poll() is None:
                return
            arrival = self._pipes.read(_TICK) or (OUTPUT, b"")
        stream, chunk = arrival
        self._sizes[stream] += len(chunk)
        if self._sizes[stream] > MOST_BYTES:
            raise Broken(f"flooded its standard {'error' if stream == ERRORS else 'output'}")
        if stream == ERRORS:
            self._keep_errors(chunk)
        elif chunk:
            *whole, self._open_line = (self._open_line + chunk)[-MOST_BYTES:].split(b"\n")
            self._lines.extend(whole)
        else:
            self.wait(_SECONDS_TO_EXIT)
            raise Broken(_ending(self.kill()))

    def _keep_errors(self, chunk: bytes) -> None:
        self._errors = (self._errors + chunk)[-_KEPT_OF_ERRORS:]
        self._has_more_errors = bool(chunk)


def _ending(status: int | None) -> str:
    if status is None:
        return "closed its output"
    with suppress(ValueError):
        return f"was killed by {signal.Signals(-status).name}"
    return f"exited with status {status}"
