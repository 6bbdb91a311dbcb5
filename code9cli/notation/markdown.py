"""Reads the records of a Markdown document, which are its `c9n` fences, and puts new text in their place."""

import re
from array import array
from codecs import iterdecode
from collections.abc import Iterator, Mapping
from functools import cached_property

from code9cli.game.errors import Fault
from code9cli.game.wording import Phrase
from code9cli.notation.fences import Fence, find_fences
from code9cli.notation.grammar import unify_line_ends
from code9cli.notation.prose import finding_on_line, findings_in_prose, has_only_pasted_records
from code9cli.notation.reader import Reader, Reading
from code9cli.notation.splitter import Piece, Splitter
from code9cli.record import limits
from code9cli.record.diagnostics import Finding

_LINE = r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+"
_CHUNK = 1 << 16


def lines_of(text: str) -> list[str]:
    """With their line ends. Unlike `splitlines`, it ends a line only where Markdown does."""
    return re.findall(_LINE, text)


class Document:
    """An iterator of the Readings in a document's fences, numbered and placed as in the document."""

    def __init__(self, text: str, file: str, guess_encoding: bool = False) -> None:
        # Python takes four bytes for every character of a text that has one emoji.
        self._utf8 = text.encode(errors="surrogatepass")
        self._file = file
        self.tails: dict[int, str] = {}
        """What follows the last record of each fence that has been read, by the fence's index."""
        self._fence_indices = array("L")
        self._readings = self._read(file, guess_encoding)

    def __iter__(self) -> "Document":
        return self

    def __next__(self) -> Reading:
        return next(self._readings)

    @cached_property
    def text(self) -> str:
        return self._utf8.decode(errors="surrogatepass")

    @cached_property
    def fences(self) -> list[Fence]:
        return list(find_fences(unify_line_ends(self.text)))

    def findings_in_prose(self) -> Iterator[Finding]:
        return findings_in_prose(self._as_bytes(), self._file)

    def fence_index(self, reading: Reading) -> int:
        return self._fence_indices[reading.number - 1]

    def fences_read(self) -> set[int]:
        """The indices of those that have given a reading."""
        return set(self._fence_indices)

    def _as_bytes(self) -> str:
        """The text with LF, and a character for each byte of UTF-8. It is small, and has the same lines."""
        return unify_line_ends(self._utf8.decode("latin-1"))

    def _read(self, file: str, guess_encoding: bool) -> Iterator[Reading]:
        # Not `self.fences`, to save memory.
        for index, fence in enumerate(find_fences(self._as_bytes())):
            earlier = len(self._fence_indices)
            reader = Reader(_decoded(fence.text), file, guess_encoding, earlier)
            for piece in pieces_of(fence, reader.splitter):
                piece.indents = fence.indents[piece.line - 1 : piece.line + piece.text.count("\n")]
                piece.line, piece.column = fence.place(piece.line, piece.column)
                self._fence_indices.append(index)
                reading = reader.read(piece)
                if not fence.is_closed and reading.number == earlier + 1:
                    reading.findings.insert(0, unclosed_warning(fence, file, reading.number))
                yield reading
            if reader.splitter.tail.strip():
                self.tails[index] = reader.splitter.tail

    def replace_fences(self, contents: Mapping[int, str | None]) -> list[tuple[str, str]]:
        """The document in parts, each as it is and as it will be with new `contents`, by fence index.

        None removes the fence.
        """
        lines, done = lines_of(self.text), 0
        parts = []
        for index, content in sorted(contents.items()):
            fence = self.fences[index]
            start, end, new = fence.line, fence.line + fence.line_count, ""
            if content is None:
                start, end = start - 1, end + fence.is_closed
            else:
                opening = lines[start - 1]
                new = with_margin(content, fence.margin, opening[len(opening.rstrip("\r\n")) :])
            before = "".join(lines[done:start])
            parts += [(before, before), ("".join(lines[start:end]), new)]
            done = end
        rest = "".join(lines[done:])
        return [*parts, (rest, rest)]


def pieces_of(fence: Fence, splitter: Splitter) -> Iterator[Piece]:
    """The records that the splitter finds in the fence. One that ends before any gives a bad record."""
    is_empty = True
    while piece := splitter.next_piece():
        is_empty = False
        yield piece
    if is_empty and not fence.is_closed:
        piece = Piece("", "", 1, 1)
        piece.fault = Fault("no-records", Phrase("the c9n fence ends here, before any record"))
        yield piece


def unclosed_warning(fence: Fence, file: str, record: int) -> Finding:
    """It points at the opening line."""
    advice = Phrase("close it with ```, and start each of its lines like the opening one")
    fault = Fault("markdown-fence", Phrase("this c9n fence is never closed"), advice)
    return finding_on_line(fault, "warning", file, fence.line, record)


def _in_chunks(text: str) -> Iterator[str]:
    return (text[start : start + _CHUNK] for start in range(0, len(text), _CHUNK))


def _decoded(utf8: str) -> Iterator[str]:
    """Each character given stands for one byte."""
    return iterdecode((chunk.encode("latin-1") for chunk in _in_chunks(utf8)), "utf-8", "surrogatepass")


def with_margin(content: str, margin: str, line_end: str) -> str:
    return "".join(
        (margin + line if line else margin.rstrip()) + line_end for line in content.split("\n")[:-1]
    )


def read_markdown(chunks: Iterator[str], file: str, guess_encoding: bool = False) -> Document | Reader:
    """A document with no `c9n` fence is read as any other file is, if a record was pasted into it."""
    try:
        text = limits.whole_text(chunks)
    except Fault as fault:
        return Reader(_failing(fault), file)
    if has_only_pasted_records(unify_line_ends(text)):
        return Reader(_in_chunks(text), file, guess_encoding)
    return Document(text, file, guess_encoding)


def _failing(fault: Fault) -> Iterator[str]:
    yield ""
    raise fault
