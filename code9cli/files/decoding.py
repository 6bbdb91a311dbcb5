"""Bytes to text, a chunk at a time. Gzip and the encoding are told by content."""

import codecs
import re
import zlib
from collections.abc import Callable, Iterator
from itertools import chain
from typing import IO

from code9cli.game.errors import Fault
from code9cli.notation.reader import Reader

_CHUNK = 1 << 16
_GZIP_MAGIC = b"\x1f\x8b"
_GZIP_FORMAT = 16 + zlib.MAX_WBITS
_ENCODING_BY_START = [
    (re.compile(start, re.DOTALL), encoding)
    for start, encoding in [
        (rb"\xff\xfe\0\0", "utf-32-le"),
        (rb"\0\0\xfe\xff", "utf-32-be"),
        (rb"\xff\xfe|[\t-~]\0[\t-~]\0", "utf-16-le"),
        (rb"\xfe\xff|\0[\t-~]\0[\t-~]", "utf-16-be"),
    ]
]
_BINARY = re.compile(r'[^\["\0]*\0|%PDF-')
_KEEP_BAD_BYTES = "code9-keep-bad-bytes"


def _as_surrogates(error: UnicodeError) -> tuple[str, int]:
    """Like surrogateescape, but for any byte, as UTF-16 needs."""
    assert isinstance(error, UnicodeDecodeError)
    return "".join(chr(0xDC00 + byte) for byte in error.object[error.start : error.end]), error.end


codecs.register_error(_KEEP_BAD_BYTES, _as_surrogates)


def is_text_encoding(name: str) -> bool:
    try:
        codecs.getincrementaldecoder(name)(_KEEP_BAD_BYTES).decode(b"") + ""
    except (LookupError, TypeError, ValueError, AssertionError):
        return False
    return True


class Source:
    """One stream of records.

    `before_read` runs whenever reading may have to wait, and `on_bytes` sees all the content, unzipped.
    """

    def __init__(
        self,
        stream: IO[bytes],
        name: str,
        encoding: str | None = None,
        before_read: Callable[[], object] = lambda: None,
        on_bytes: Callable[[bytes], object] = lambda _: None,
    ) -> None:
        self._stream = stream
        self._encoding = encoding
        self._before_read = before_read
        self._on_bytes = on_bytes
        self.name = name
        head, self._raw = _peek(self._read_raw())
        self.is_gzip = head.startswith(_GZIP_MAGIC)

    def text(self) -> Iterator[str]:
        content = self._content()
        try:
            head, content = _peek(content)
        except Fault as fault:
            return _failing(fault)
        told = next((encoding for start, encoding in _ENCODING_BY_START if start.match(head)), None)
        self._encoding = self._encoding or told
        return _decode(content, self._encoding or "utf-8")

    def reader(self) -> Reader:
        text = self.text()
        return Reader(text, self.name, guess_encoding=self._encoding is None)

    def _read_raw(self) -> Iterator[bytes]:
        # read1 gives what has arrived, where read would wait for a whole chunk.
        read = getattr(self._stream, "read1", self._stream.read)
        while True:
            self._before_read()
            if not (chunk := read(_CHUNK)):
                return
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


def _failing(fault: Fault) -> Iterator[str]:
    yield ""
    raise fault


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


def _decode(chunks: Iterator[bytes], encoding: str) -> Iterator[str]:
    errors = "surrogateescape" if encoding == "utf-8" else _KEEP_BAD_BYTES
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    try:
        first = decoder.decode(next(chunks, b""))
        if _BINARY.match(first):
            raise Fault("not-c9n", "this is binary data, not a C9N record")
        yield first.removeprefix("\ufeff")
        yield from map(decoder.decode, chunks)
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        raise Fault("bad-encoding", f"the input can't be read as {encoding}: {error}") from None
