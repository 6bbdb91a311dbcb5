"""Standard output carries the result; standard error carries everything else."""

import io
import os
import sys
import threading
from contextlib import ExitStack, suppress
from typing import BinaryIO, cast

from code9cli.cli.failure import CHECK_FAILED, WRONG_CALL, Failure, OutputClosed
from code9cli.files.decoding import encode_again
from code9cli.game.errors import reason
from code9cli.view.safe_text import inert_in_logs, visible, visible_lines

_BATCH = 128
_pending: list[bytes] = []
# With --jobs, the thread that reads the input flushes too.
_flushing = threading.RLock()


def write(text: str) -> None:
    """For records and data: the same bytes on every platform and in every locale."""
    _pending.append(text.encode("utf-8", "replace"))
    if len(_pending) >= _BATCH or len(text) > 1 << 16:
        flush()


def write_for_people(text: str) -> None:
    """For pictures and messages: in the terminal's own encoding."""
    _pending.append(inert_in_logs(text).encode(sys.stdout.encoding or "utf-8", "backslashreplace"))
    if len(_pending) >= _BATCH or sys.stdout.isatty():
        flush()


def write_unchecked(text: str, encoding: str | None = None) -> None:
    """For text that was passed through unread, and so may hold anything, even bytes that were not valid."""
    if sys.stdout.isatty():
        write(visible_lines(text))
    else:
        _pending.append(encode_again(text, encoding))
        flush()


def is_ci_log() -> bool:
    """Whether standard output may be going to the log of a CI system that runs commands found there."""
    return ("GITHUB_ACTIONS" in os.environ or "TF_BUILD" in os.environ) and not sys.stdout.seekable()


def flush() -> None:
    with _flushing:
        count = len(_pending)
        data = b"".join(_pending[:count])
        del _pending[:count]
        if data:
            _send(memoryview(data))


def _send(data: memoryview) -> None:
    try:
        while data:
            data = data[sys.stdout.buffer.write(data) :]
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python would try to write the rest again as it exits, and complain.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == 22):
            raise OutputClosed from None
        raise Failure(f"cannot write the output: {reason(error)}") from None


def say(text: str) -> None:
    """Writes whole lines, already made safe, to standard error, after any output that came before them."""
    with suppress(OutputClosed):
        if sys.stdout.isatty():
            flush()
    try:
        sys.stderr.write(inert_in_logs(text))
        sys.stderr.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def complain(message: str, help: str = "", severity: str = "error") -> None:
    advice = "".join(f"   help: {visible(line)}\n" for line in help.split("\n") if line)
    say(f"code9: {severity}: {visible(message)}\n{advice}")


def warn(message: str, help: str = "") -> None:
    complain(message, help, "warning")


class _File:
    """The file of `--output`. It stands in for standard output, and is put in place only at the end."""

    def __init__(self, path: str) -> None:
        from code9cli.files.atomic import replacing
        from code9cli.files.write import zipped_if

        self.path, self.is_worth_keeping, self._stdout = path, False, sys.stdout
        self._stack = ExitStack()
        self._replacement = self._stack.enter_context(replacing(path, say_waiting))
        self._stream = self._stack.enter_context(zipped_if(path.endswith(".gz"), self._replacement.stream))
        self._text = sys.stdout = io.TextIOWrapper(cast(BinaryIO, self._stream), "utf-8", write_through=True)

    def close(self, status: int) -> None:
        sys.stdout = self._stdout
        has_result = status == 0 or (status == CHECK_FAILED and self._stream.tell() > 0)
        self._replacement.wanted = has_result or self.is_worth_keeping
        self._text.detach()
        self._stack.close()


file: _File | None = None


def open_file(path: str | None) -> str | None:
    global file
    if path is not None and path != "-":
        try:
            file = _File(path)
        except OSError as error:
            raise Failure(f"cannot write {path}: {reason(error)}") from None
    return path


def close_file(status: int) -> int:
    """Returns the command's status, or a worse one."""
    global file
    closing, file = file, None
    try:
        if closing:
            closing.close(status)
    except OSError as error:
        complain(f"cannot write {closing and closing.path}: {reason(error)}")
        return WRONG_CALL
    return status


def say_waiting(path: str) -> None:
    say(f"waiting for another code9 command to finish changing {visible(path)}\n")
