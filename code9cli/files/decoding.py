"""Bytes to text, a chunk at a time. Bytes that can't be decoded become lone surrogates, for the reader."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress

from code9cli.game.errors import Fault
from code9cli.game.wording import Phrase

_ENCODING_BY_START = [
    (rb"\xff\xfe\0\0", "utf-32-le"),
    (rb"\0\0\xfe\xff", "utf-32-be"),
    (rb"\xff\xfe|[\t-~]\0[\t-~]\0", "utf-16-le"),
    (rb"\xfe\xff|\0[\t-~]\0[\t-~]", "utf-16-be"),
]
_UTF_16_FILE = rb"\xff\xfe[\t-~]\0|\xfe\xff\0[\t-~]"
_UTF_8_FILE = rb'(?:\xef\xbb\xbf)?(?:\[(?:[Cc]9[Nn]|Order) "|\{"c9n")'
_LONGEST_SIGN = 11
_BINARY = r'[^\["\0]*\0|%PDF-'
_MARK_BAD_BYTES = "code9-mark-bad-bytes"


def _mark_bad_bytes(error: UnicodeError) -> tuple[str, int]:
    """Each byte becomes a surrogate that `encode_again` turns back, after one that says they are bad."""
    assert isinstance(error, UnicodeDecodeError)
    return "\ud800" + "".join(chr(0xDC00 + byte) for byte in error.object[error.start : error.end]), error.end


codecs.register_error(_MARK_BAD_BYTES, _mark_bad_bytes)


def is_text_encoding(name: str) -> bool:
    try:
        return _decoder(name).decode(b"") == ""
    except (LookupError, TypeError, ValueError, AssertionError):
        return False


def decode(head: bytes, chunks: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    """`head` is the start of the first chunk. With no `encoding`, the content tells it."""
    texts = _decode_as(chunks, encoding) if encoding else _decode_joined_files(chunks, _told_by(head))
    try:
        first = next(texts)
        if re.match(_BINARY, first):
            raise Fault("not-c9n", Phrase("this is binary data, not a C9N record"))
        yield first.removeprefix("\ufeff")
        yield from texts
    except UnicodeError as error:
        raise Fault(
            "bad-encoding",
            Phrase("the input can't be read as {encoding}: {error}", encoding=encoding, error=str(error)),
        ) from None


def encode_again(text: str, encoding: str | None) -> bytes:
    """UTF-8 or, if some of the text could not be decoded, the bytes that it came from.

    UTF-16 and UTF-32 can't stand among UTF-8 records, so of those only the bad bytes are kept.
    """
    with suppress(UnicodeEncodeError):
        return text.encode()
    name = codecs.lookup(encoding or "utf-8").name
    parts = re.split("([\udc00-\udcff])", text.replace("\ud800", ""))
    return b"".join(
        bytes([ord(part) & 255]) if index % 2 else part.encode("utf-8" if "utf" in name else name, "replace")
        for index, part in enumerate(parts)
    )


def encode_like(content: bytes, text: str, new_text: str, encoding: str | None) -> bytes | None:
    """`new_text` in the encoding of `content`, which was decoded as `text`. None if a byte might change."""
    name = encoding or _told_by(content)
    with suppress(UnicodeError):
        for bom in ("", "\ufeff"):
            if (bom + text).encode(name, "surrogateescape") == content:
                return (bom + new_text).encode(name, "surrogateescape")
    return None


def _told_by(head: bytes) -> str:
    return next((encoding for start, encoding in _ENCODING_BY_START if re.match(start, head)), "utf-8")


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    # Bytes that are not UTF-8 are kept, since they may be Windows-1252.
    return codecs.getincrementaldecoder(encoding)(
        "surrogateescape" if encoding == "utf-8" else _MARK_BAD_BYTES
    )


def _decode_as(chunks: Iterator[bytes], encoding: str) -> Iterator[str]:
    decoder = _decoder(encoding)
    yield from map(decoder.decode, chunks)
    yield decoder.decode(b"", final=True)


def _decode_joined_files(chunks: Iterator[bytes], encoding: str) -> Iterator[str]:
    """Follows the encoding from UTF-8 to UTF-16 and back, where `cat` has joined files saved in both."""
    decoder, data = _decoder(encoding), b""
    for chunk in chunks:
        data += chunk
        text = ""
        while joint := _other_file(data, encoding):
            text += decoder.decode(data[: joint.start()], final=True)
            data = data[joint.start() :]
            encoding = _told_by(data) if encoding == "utf-8" else "utf-8"
            decoder = _decoder(encoding)
        # The sign of another file may straddle two chunks, but never a line's end.
        held = 0 if data.endswith((b"\n", b"\n\0")) else min(len(data), _LONGEST_SIGN)
        if text := text + decoder.decode(data[: len(data) - held]):
            yield text
        data = data[len(data) - held :]
    yield decoder.decode(data, final=True)


def _other_file(data: bytes, encoding: str) -> re.Match[bytes] | None:
    if encoding == "utf-8":
        return re.search(_UTF_16_FILE, data) if b"\0" in data else None
    return re.search(_UTF_8_FILE, data) if encoding.startswith("utf-16") else None
