"""Standard output carries the result; standard error carries everything else."""

import os
import sys
import threading
from contextlib import suppress

from code9cli.cli.failure import Failure, OutputClosed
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
