"""A command's input: the files named, their records, and the exit status that they have earned."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from types import TracebackType
from typing import IO, Self, TextIO

from code9cli.cli import output
from code9cli.cli.failure import CHECK_FAILED, WRONG_CALL, Failure, OutputClosed, reason
from code9cli.cli.reporting import report
from code9cli.files.decoding import is_text_encoding
from code9cli.files.finding import record_files, size_of
from code9cli.files.source import Source
from code9cli.game.errors import Fault, quoted
from code9cli.game.spelling import parse_move
from code9cli.notation.reader import Reading
from code9cli.record.diagnostics import Finding
from code9cli.record.record import Record

STDIN = "-"
STDIN_NAME = "<stdin>"


class Inputs:
    """Use it in a `with`: leaving the block ends the command with `status`, if that is not 0."""

    def __init__(
        self, paths: list[str] | None, encoding: str | None, on_finding: Callable[[Finding], None] = report
    ) -> None:
        if encoding is not None and not is_text_encoding(encoding):
            raise Failure(f"{quoted(encoding)} is not a text encoding", "try utf-8, utf-16 or windows-1252")
        if not paths and (sys.stdin is None or sys.stdin.isatty()):
            raise Failure("no input", "name a file or a folder, or pipe records in")
        self.paths = paths or [STDIN]
        self.encoding = encoding
        self.status = 0
        self.unreadable = 0
        self._on_finding = on_finding
        self._outputs = {_identity(stream) for stream in (sys.stdout, sys.stderr)} - {None}
        for path in self.paths:
            if _identity(sys.stdin if path == STDIN else path) in self._outputs:
                advice = "send the output to another file, or see --write"
                raise Failure(f"{name_of(path)} is both the input and the output", advice)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if self.status and (error is None or isinstance(error, OutputClosed)):
            raise SystemExit(self.status)

    def fail(self, status: int = CHECK_FAILED) -> None:
        self.status = max(self.status, status)

    def cannot(self, verb: str, path: str, error: OSError) -> None:
        """Reports a file that can't be read or written. The command goes on with the next."""
        advice = advice_on_missing(path) if isinstance(error, FileNotFoundError) else ""
        output.complain(f"cannot {verb} {path}: {reason(error)}", advice)
        self.unreadable += 1
        self.fail(WRONG_CALL)

    def files(self) -> Iterator[str]:
        """Never our own output, whether it goes straight to a file or by way of a pipe."""
        found = [file for path in self.paths for file in self._files_of(path)]
        empty = {file for file in found if _size(file) == 0}
        for file in found:
            if _identity(file) not in self._outputs and not (file in empty and _size(file)):
                yield file

    def _files_of(self, path: str) -> list[str]:
        if path == STDIN:
            return [path]
        return record_files(path, lambda error: self.cannot("read", error.filename, error))

    def open(self, path: str) -> AbstractContextManager[IO[bytes]]:
        if path == STDIN and sys.stdin is None:
            raise OSError(0, "standard input is closed")
        return nullcontext(sys.stdin.buffer) if path == STDIN else open(path, "rb")

    def readings_of(self, path: str) -> Iterator[Reading]:
        """One file's records, good and bad, with nothing reported but a file that can't be read."""
        try:
            with self.open(path) as stream:
                size = None if sys.stdout.isatty() else size_of(stream)
                yield from Source(stream, name_of(path), self.encoding, output.flush, size=size).reader()
        except OSError as error:
            self.cannot("read", path, error)

    def unreported(self) -> Iterator[Reading]:
        for path in self.files():
            yield from self.readings_of(path)

    def check(self, reading: Reading) -> Reading:
        """Reports the reading's diagnostics, and fails the command if it is bad."""
        for finding in reading.findings:
            self._on_finding(finding)
        if reading.record is None:
            self.fail()
        return reading

    def readings(self) -> Iterator[Reading]:
        """Every record, good or bad, with its diagnostics reported."""
        return map(self.check, self.unreported())

    def records(self) -> Iterator[Record]:
        """The good records. Bad ones are reported and left out."""
        for reading in self.readings():
            if reading.record is not None:
                yield reading.record


def name_of(path: str) -> str:
    return STDIN_NAME if path == STDIN else path


def _size(file: str) -> int | None:
    return os.path.getsize(file) if os.path.isfile(file) else None


def _identity(file: str | TextIO | None) -> tuple[int, int] | None:
    """What a regular file has in common with all its other names."""
    try:
        status = os.stat(file if isinstance(file, str) else file.fileno() if file else "")
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) and status.st_ino else None


def advice_on_missing(path: str) -> str:
    if ":" in path and path.count("/") == 5:
        return "if that is a position, give it with --position"
    try:
        parse_move(path)
    except Fault:
        return f"did you mean {path}.c9n?" if os.path.exists(f"{path}.c9n") else ""
    return f"name the file first: code9 move game.c9n {path}\nor, in a pipe: code9 move - {path}"
