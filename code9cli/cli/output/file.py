"""The files that options name for writing: `--output`, `--summary` and `--transcript`."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from io import BufferedIOBase
from typing import TYPE_CHECKING

from code9cli.cli import output
from code9cli.cli.failure import OutputClosed
from code9cli.files.atomic import replacing
from code9cli.files.causes import is_broken_pipe, write_errors
from code9cli.files.streams import is_stream, open_stream
from code9cli.files.write import zipped_if
from code9cli.language import _

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class OutputFile(BufferedIOBase):
    """A regular file is replaced whole by `finish`, or else left alone. A pipe or device is written to.

    A name that ends in `.gz` is gzipped.
    """

    def __init__(self, path: str) -> None:
        self.name = path
        self.has_content = False
        self.check_result: Callable[[str], None] | None = None
        """Is given the path of the finished result, and raises if that may not replace the file."""
        self._replacement = None
        self._stack = ExitStack()  # Python calls `close` even if opening fails
        with write_errors(path), ExitStack() as stack:
            if is_stream(path):
                stream = stack.enter_context(open_stream(path))
            else:
                self._replacement = stack.enter_context(replacing(path, output.say_waiting))
                self._replacement.wanted = False
                stream = self._replacement.stream
                stack.callback(self._check)  # runs once the writer below is closed
            self._stream = stream
            self._writer = stack.enter_context(zipped_if(path.endswith(".gz"), stream))
            self._stack = stack.pop_all()

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._stream.isatty()

    def fileno(self) -> int:
        return self._stream.fileno()

    def write(self, data: "ReadableBuffer") -> int:
        self.has_content = True
        with write_errors(self.name):
            try:
                written = self._writer.write(data)
                self._stream.flush()
                return written
            except OSError as error:
                if is_broken_pipe(error):
                    raise OutputClosed from None
                raise

    def finish(self, keep_if_empty: bool = False) -> None:
        if keep_if_empty and not self.has_content:
            return
        if self._replacement:
            self._replacement.wanted = True
        with write_errors(self.name), suppress(BrokenPipeError):
            self._stack.close()

    def _check(self) -> None:
        if self.check_result and self._replacement and self._replacement.wanted:
            self._stream.flush()
            self.check_result(self._stream.name)

    def close(self) -> None:
        if self.closed:
            return
        super().close()
        if self._replacement and not self._replacement.wanted and self.has_content:
            output.note(_("nothing was written to {path}", path=self.name))
        # The command has already failed, and has said why.
        with suppress(OSError):
            self._stack.close()
