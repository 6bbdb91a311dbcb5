"""Finds the files that a path stands for, and reads a stream of bytes as records. Gzip is told by content."""

import os
import stat
import sys
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import IO, TYPE_CHECKING

from code9cli.files.decoding import decode
from code9cli.game.errors import Fault
from code9cli.game.wording import Phrase
from code9cli.notation.reader import Reader, Reading
from code9cli.record.record import Address, Record

if TYPE_CHECKING:
    from code9cli.notation.markdown import Document

_SUFFIXES = (".c9n", ".c9n.gz")


def is_named_for_records(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES)


def is_markdown(name: str) -> bool:
    return name.lower().removesuffix(".gz").endswith((".md", ".markdown"))


def record_files(path: str, on_error: Callable[[OSError], None] | None = None) -> list[str]:
    """The path itself or, for a folder, every `*.c9n` and `*.c9n.gz` below it, sorted."""
    if os.name == "nt" and "*" in path:
        # Windows shells leave patterns to the program.
        import glob

        return sorted(filter(_holds_records, glob.glob(path))) or [path]
    if not os.path.isdir(path):
        return [path]
    found = [
        os.path.join(folder, name)
        for folder, _, names in os.walk(path, onerror=on_error)
        for name in names
        if is_named_for_records(name) and _holds_records(os.path.join(folder, name))
    ]
    return sorted(found, key=lambda file: file.split(os.sep))


def _holds_records(path: str) -> bool:
    """Not what macOS or Emacs leaves beside a file, nor a FIFO. A broken link counts, to be reported."""
    is_special = os.path.exists(path) and not os.path.isfile(path)
    return not os.path.basename(path).startswith(("._", ".#")) and not is_special


def size_of(stream: IO[bytes]) -> int | None:
    """How much of a file to read, so that one to which our own output is being added comes to an end."""
    with suppress(OSError):
        status = os.fstat(stream.fileno())
        if stat.S_ISREG(status.st_mode) and status.st_size:
            return status.st_size
    return None


def reader_of(chunks: Iterator[str], name: str, guess_encoding: bool = False) -> "Reader | Document":
    """The name tells Markdown, whose records are its `c9n` fences."""
    if not is_markdown(name):
        return Reader(chunks, name, guess_encoding)
    from code9cli.notation.markdown import read_markdown  # not at the top, so that other files open sooner

    return read_markdown(chunks, name, guess_encoding)


def readings_in(path: str, encoding: str | None = None) -> Generator[Reading, None, None]:
    """Every record of a file, good or bad. Raises OSError."""
    with open(path, "rb") as stream:
        yield from Source(stream, path, encoding).reader()


def addressed_records(readings: Iterable[Reading]) -> Iterator[Record]:
    """The good records, each with the address at which it was found."""
    for reading in readings:
        if (record := reading.record) is not None:
            # It is frozen, but nobody has seen it yet, and a copy of each would slow the reading.
            object.__setattr__(record, "address", Address(reading.file, reading.number))
            yield record


_CHUNK = 1 << 16
_GZIP_MAGIC = b"\x1f\x8b"
_GZIP_FORMAT = 16 + zlib.MAX_WBITS
GZIP_CUT_OFF = Phrase("the gzip data is cut off here")


class Source:
    """One stream of records.

    `before_read` runs whenever reading may have to wait, and `on_bytes` sees all the content, unzipped.
    No more than `size` bytes are read.
    """

    def __init__(
        self,
        stream: IO[bytes],
        name: str,
        encoding: str | None = None,
        before_read: Callable[[], object] = lambda: None,
        on_bytes: Callable[[bytes], object] = lambda _: None,
        size: int | None = None,
    ) -> None:
        self._left = sys.maxsize if size is None else size
        self._stream = stream
        self._encoding = encoding
        self._before_read = before_read
        self._on_bytes = on_bytes
        self.name = name
        head, self._raw = _peek(self._read_raw())
        self.is_gzip = head.startswith(_GZIP_MAGIC)

    def text(self) -> Iterator[str]:
        """Raises a Fault where the content can't be read any further."""
        head, content = _peek(self._content())
        yield from decode(head, content, self._encoding)

    def reader(self) -> "Reader | Document":
        return reader_of(self.text(), self.name, guess_encoding=self._encoding is None)

    def _read_raw(self) -> Iterator[bytes]:
        # read1 gives what has arrived, where read would wait for a whole chunk.
        read = getattr(self._stream, "read1", self._stream.read)
        while True:
            self._before_read()
            if not (chunk := read(min(_CHUNK, self._left))):
                return
            self._left -= len(chunk)
            yield chunk

    def _content(self) -> Iterator[bytes]:
        for chunk in _unzip(self._raw) if self.is_gzip else self._raw:
            self._on_bytes(chunk)
            yield chunk


def _peek(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """At least the first four bytes, if there are so many, and all the chunks still to be read."""
    head = b""
    while len(head) < 4 and (chunk := next(chunks, None)) is not None:
        head += chunk
    return head, chain([head], chunks)


def _unzip(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Not `gzip.open`: it waits for full buffers, which would hold back a slow producer's records."""
    member = zlib.decompressobj(_GZIP_FORMAT)
    try:
        for data in chunks:
            while data := data.lstrip(b"\0") if member.eof else data:
                if member.eof:
                    member = zlib.decompressobj(_GZIP_FORMAT)
                yield member.decompress(data, _CHUNK)
                data = member.unused_data if member.eof else member.unconsumed_tail
        yield member.flush()
    except zlib.error:
        raise Fault("damaged-gzip", Phrase("the gzip data is damaged here")) from None
    if not member.eof:
        raise Fault("damaged-gzip", GZIP_CUT_OFF)
