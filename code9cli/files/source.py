"""A stream of bytes as a source of records. Gzip is told by content."""

import sys
import zlib
from collections.abc import Callable, Iterator
from itertools import chain
from typing import IO

from code9cli.files.decoding import decode
from code9cli.game.errors import Fault
from code9cli.notation.reader import Reader

_CHUNK = 1 << 16
_GZIP_MAGIC = b"\x1f\x8b"
_GZIP_FORMAT = 16 + zlib.MAX_WBITS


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

    def reader(self) -> Reader:
        return Reader(self.text(), self.name, guess_encoding=self._encoding is None)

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
        raise Fault("damaged-gzip", "the gzip data is damaged here") from None
    if not member.eof:
        raise Fault("damaged-gzip", "the gzip data is cut off here")
