"""The files that options name for writing: `--output`, `--summary` and `--transcript`."""

from collections.abc import Callable
from contextlib import ExitStack, suppress

from code9cli.cli.failure import OutputClosed
from code9cli.files.atomic import replacing
from code9cli.files.causes import is_broken_pipe, write_errors
from code9cli.files.notices import Notices
from code9cli.files.streams import is_stream, open_stream
from code9cli.files.write import zipped_if
from code9cli.language import _


class OutputFile:
    """A regular file is replaced whole by `finish`, or else left alone. A pipe or device is written to.

    A name that ends in `.gz` is gzipped. Always call `close`.
    """

    encoding = "utf-8"

    def __init__(self, path: str, notices: Notices) -> None:
        self.path = path
        self._notices = notices
        self.has_content = False
        self.check_result: Callable[[str], None] | None = None
        """Is given the path of the finished result, and raises if that may not replace the file."""
        self._replacement = None
        with write_errors(path), ExitStack() as stack:
            if is_stream(path):
                stream = stack.enter_context(open_stream(path))
            else:
                self._replacement = stack.enter_context(replacing(path, notices.waiting))
                self._replacement.wanted = False
                stream = self._replacement.stream
                stack.callback(self._check)  # runs once the writer below is closed
            self.isatty, self.fileno = stream.isatty, stream.fileno
            self._stream = stream
            self._writer = stack.enter_context(zipped_if(path.endswith(".gz"), stream))
            self._stack = stack.pop_all()

    def write(self, data: bytes) -> None:
        self.has_content = True
        with write_errors(self.path):
            try:
                self._writer.write(data)
                self._stream.flush()
            except OSError as error:
                if is_broken_pipe(error):
                    raise OutputClosed from None
                raise

    def finish(self) -> None:
        if self._replacement:
            self._replacement.wanted = True
        with write_errors(self.path), suppress(BrokenPipeError):
            self._stack.close()

    def _check(self) -> None:
        if self.check_result and self._replacement and self._replacement.wanted:
            self._stream.flush()
            self.check_result(self._stream.name)

    def close(self) -> None:
        if self._replacement and not self._replacement.wanted and self.has_content:
            self._notices.note(_("nothing was written to {path}", path=self.path))
        # The command has already failed, and has said why.
        with suppress(OSError):
            self._stack.close()
