"""Talks in lines to a program that may do anything at all, without ever waiting past a deadline."""

import asyncio
import atexit
import signal
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from time import monotonic
from typing import cast

from code9cli.arena.supervisor import Supervisor
from code9cli.game.wording import quoted

MAX_BYTES = 1 << 20
"""What a program may write to either stream between one request and its answer."""

_OUTPUT, _ERRORS = 1, 2
_KEPT_OF_ERRORS = 2000
_MAX_LOGGED = 1 << 16  # of either stream, for one request
_SECONDS_TO_EXIT = 0.5  # from the end of its output, for a crash to be told as one
_TICK = 0.1  # seconds


class Broken(Exception):
    """The program can't be talked to any more. The text says what it did, as in "closed its output"."""


@cache
def _event_loop() -> asyncio.AbstractEventLoop:
    """It runs only while we wait for a bot, so that the rest of the runner is ordinary code."""
    loop = asyncio.new_event_loop()
    atexit.register(loop.close)
    return loop


class Process(asyncio.SubprocessProtocol):
    def __init__(self, command: Sequence[str]) -> None:
        """Raises OSError if the program can't be started."""
        self.info = ""
        """What followed `info` on the last such line since the request."""
        self.log: Callable[[str], None] = lambda line: None
        """It is given each line after `>` if sent, `<` if received, and `!` if from standard error."""
        self._loop = _event_loop()
        self._lines: deque[bytes] = deque()
        self._open_line = self._open_error = self._errors = b""
        self._ignored = ""
        self._sizes = {_OUTPUT: 0, _ERRORS: 0}
        self._open = {_OUTPUT, _ERRORS}
        self._has_exited = self._is_waiting = False
        self.supervisor = Supervisor(command)
        start = self._loop.subprocess_exec(lambda: self, *self.supervisor.command, **self.supervisor.options)
        self._transport, _ = self._loop.run_until_complete(start)
        self._input = cast(asyncio.WriteTransport, self._transport.get_pipe_transport(0))
        try:
            self.supervisor.adopt(self._transport.get_extra_info("subprocess"))
        except OSError:
            self.close()
            raise

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self._sizes[fd] += len(data)
        if fd == _ERRORS:
            self._errors = (self._errors + data)[-_KEPT_OF_ERRORS:]
            *whole, self._open_error = (self._open_error + data)[-_MAX_LOGGED:].split(b"\n")
            self._log_lines("!", whole, fd, len(data))
        elif self._sizes[fd] <= MAX_BYTES:
            *whole, self._open_line = (self._open_line + data)[-MAX_BYTES:].split(b"\n")
            self._lines.extend(whole)
            self._log_lines("<", whole, fd, len(data))
        self._wake()

    def _log_lines(self, sign: str, lines: list[bytes], fd: int, size: int) -> None:
        for line in lines if self._sizes[fd] - size < _MAX_LOGGED else []:
            self.log(f"{sign} {line.decode('utf-8', 'replace').rstrip()[:_KEPT_OF_ERRORS]}")

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        self._open.discard(fd)
        self._wake()

    def process_exited(self) -> None:
        self._has_exited = True
        self._wake()

    def _wake(self) -> None:
        if self._is_waiting:
            self._loop.stop()

    def _wait_until(self, condition: Callable[[], object], seconds: float) -> None:
        """It looks at least once: it may be this process that was held up."""
        deadline, is_late = monotonic() + seconds, False
        while not condition() and not is_late:
            left = deadline - monotonic()
            timer, is_late = self._loop.call_later(max(left, 0.01), self._loop.stop), left <= 0
            self._is_waiting = True
            try:
                self._loop.run_forever()
            finally:
                self._is_waiting = False
                timer.cancel()

    def send(self, line: str) -> None:
        """A program that has stopped reading just misses the line."""
        self._sizes, self._ignored, self.info = {_OUTPUT: 0, _ERRORS: 0}, "", ""
        self.log(f"> {line}")
        if not self._input.is_closing() and self._input.get_write_buffer_size() < MAX_BYTES:
            self._input.write(line.encode() + b"\n")

    def receive(self, word: str, seconds: float) -> str:
        """What follows `word` on the next line that starts with it. Raises Broken or TimeoutError."""
        answer: list[str] = []
        self._wait_until(lambda: self._take(word, answer) or self._flooded() or self._has_ended(), seconds)
        if not answer and self._has_ended():
            self._wait_until(
                lambda: self._take(word, answer) or (self._has_exited and not self._open), _SECONDS_TO_EXIT
            )
        if answer:
            return answer[0]
        if stream := self._flooded():
            raise Broken(f"flooded its standard {stream}")
        if self._has_ended():
            raise Broken(_ending(self.supervisor.kill()))
        raise TimeoutError

    def _take(self, word: str, answer: list[str]) -> bool:
        while self._lines and not answer:
            line = self._lines.popleft().decode("utf-8", "replace").lstrip("\ufeff").strip()
            first, *rest = line.split(None, 1) or [""]
            if first == "info":
                self.info = "".join(rest)
            if first == word:
                answer.append("".join(rest))
            elif first and (first != "info" or not self._ignored):
                self._ignored = line
        return bool(answer)

    def _flooded(self) -> str:
        streams = {_ERRORS: "error", _OUTPUT: "output"}
        return next((name for fd, name in streams.items() if self._sizes[fd] > MAX_BYTES), "")

    def _has_ended(self) -> bool:
        """On Windows, a dead program's children may hold its pipe open."""
        return self._has_exited or _OUTPUT not in self._open

    def last_words(self) -> str:
        """What it has said, since the request, in the place of an answer."""
        if unended := self._open_line.decode("utf-8", "replace").strip():
            return f"it said {quoted(unended, 60)} with no line break"
        return f"it said {quoted(self._ignored, 60)}" if self._ignored else ""

    def close_input(self) -> None:
        self._input.close()

    def wait(self, seconds: float) -> None:
        self._wait_until(lambda: self._has_exited, seconds)

    def close(self) -> str:
        """Kills the program and all that it started. Returns the end of what it wrote to standard error."""
        self.supervisor.kill()
        self.wait(_SECONDS_TO_EXIT)
        self._wait_until(lambda: not self._open, _TICK)
        self._transport.close()
        self._loop.run_until_complete(asyncio.sleep(0))
        return "" if self._sizes[_ERRORS] > MAX_BYTES else self._errors.decode("utf-8", "replace")


def _ending(status: int | None) -> str:
    if status is None:
        return "closed its output"
    with suppress(ValueError):
        return f"was killed by {signal.Signals(-status).name}"
    return f"exited with status {status}"
