"""Writes a command's result to standard output or `--output`, and its messages to standard error."""

import os
import stat
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from io import TextIOWrapper
from typing import TYPE_CHECKING, TextIO

from code9cli.cli.failure import Failure, OutputClosed
from code9cli.files.causes import WriteError, cause_of, is_broken_pipe
from code9cli.files.decoding import encode_again
from code9cli.game.wording import Phrase
from code9cli.language import _, worded
from code9cli.view.error_text import SEVERITIES
from code9cli.view.safe_text import inert_in_logs, visible, visible_lines

if TYPE_CHECKING:
    from code9cli.cli.output.file import OutputFile

_BATCH = 128
_pending: list[bytes] = []
# With --jobs, the thread that reads the input flushes too.
_flushing = threading.RLock()


@contextmanager
def sent_to(path: str | None) -> Iterator["OutputFile | None"]:
    """Redirects standard output to the `--output` file, if there is one."""
    if path is None or path == "-":
        yield None
        return
    from code9cli.cli.output.file import OutputFile  # filelock is slow to import

    file = OutputFile(path)
    with TextIOWrapper(file, "utf-8") as stream, redirect_stdout(stream):
        try:
            yield file
        finally:
            flush()


def finish(*, keep_if_empty: bool = False) -> None:
    """Declares the result complete. Only this replaces the `--output` file.

    It is called when a command returns. One that fails after writing its whole result calls it first.
    """
    flush()
    if finish_file := getattr(sys.stdout.buffer, "finish", None):  # an OutputFile, inside `sent_to`
        finish_file(keep_if_empty)


def is_terminal() -> bool:
    """Whether the result goes to a terminal."""
    return sys.stdout.isatty()


def is_ci_log() -> bool:
    """Whether the result may be going to the log of a CI system that runs commands found there."""
    if "GITHUB_ACTIONS" in os.environ or "TF_BUILD" in os.environ:
        # Not `seekable()`, which is true of a pipe on Windows.
        with suppress(OSError):
            return not stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    return False


def write(text: str) -> None:
    """For records and data: the same bytes on every platform and in every locale."""
    _pending.append(text.encode("utf-8", "replace"))
    if len(_pending) >= _BATCH or len(text) > 1 << 16:
        flush()


def write_for_people(text: str) -> None:
    """For pictures and messages: in the terminal's own encoding."""
    _pending.append(inert_in_logs(text).encode(sys.stdout.encoding or "utf-8", "backslashreplace"))
    if len(_pending) >= _BATCH or is_terminal():
        flush()


def write_unchecked(text: str, encoding: str | None = None) -> None:
    """For text that was passed through unread, and so may hold anything, even invalid bytes."""
    if is_terminal():
        write(visible_lines(text))
    else:
        _pending.append(encode_again(text, encoding))
        flush()


def flush() -> None:
    with _flushing:
        count = len(_pending)
        data = b"".join(_pending[:count])
        del _pending[:count]
        if data:
            _write_stdout(data)


def _write_stdout(data: bytes) -> None:
    try:
        rest = memoryview(data)
        while rest:
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.buffer.flush()
    except WriteError:
        raise
    except OSError as error:
        _silence(sys.stdout)
        if is_broken_pipe(error):
            raise OutputClosed from None
        raise Failure(_("cannot write the output: {cause}", cause=cause_of(error))) from None


def _silence(stream: TextIO) -> None:
    """Python would try to write the rest again as it exits, and complain."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def say(text: str) -> None:
    """Writes whole lines, already made safe, to standard error, after any output that came before them."""
    with suppress(OutputClosed):
        if _pending and is_terminal():
            flush()
    try:
        sys.stderr.write(inert_in_logs(text))
        sys.stderr.flush()
    except OSError:
        _silence(sys.stderr)


def complain(message: str | Phrase, help: str | Phrase = "", severity: str = "error") -> None:
    """Prints a message, and each line of `help` below it. A Phrase is translated."""
    advice = "".join(f"   {_('help')}: {visible(line)}\n" for line in worded(help).split("\n") if line)
    say(f"code9: {worded(SEVERITIES[severity])}: {visible(worded(message))}\n{advice}")


def warn(message: str | Phrase, help: str | Phrase = "") -> None:
    complain(message, help, "warning")


def note(message: str | Phrase, help: str | Phrase = "") -> None:
    complain(message, help, "note")


def say_waiting(path: str) -> None:
    say(_("waiting for another code9 command to finish changing {path}", path=visible(path)) + "\n")
