"""Reads the records of a Markdown document, which are its `c9n` fences, and puts new text in their place."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from code9cli.game.errors import Fault
from code9cli.notation.reader import Reader, Reading
from code9cli.record import limits

_SUFFIXES = (".md", ".markdown")
_LINE = r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+"


def is_markdown(name: str) -> bool:
    return name.lower().removesuffix(".gz").endswith(_SUFFIXES)


class Fence(NamedTuple):
    """The content of one `c9n` fence, without the indentation of a list or the `>` of a quotation."""

    line: int
    """How many lines of the document come before the content."""
    text: str
    """With LF line ends."""
    indents: tuple[int, ...]
    """How many characters were taken from the start of each line."""

    def place(self, line: int, column: int) -> tuple[int, int]:
        """The document's line and column for those of `text`. All count from 1."""
        indent = self.indents[line - 1] if line <= len(self.indents) else 0
        return self.line + line, indent + column


def find_fences(document: str) -> list[Fence]:
    from markdown_it import MarkdownIt  # slow to import

    lines = re.findall(_LINE, document)
    fences = []
    for token in MarkdownIt("commonmark").disable("inline").parse(document):
        if token.type == "fence" and token.map and token.info.lower().split()[:1] == ["c9n"]:
            start, content = token.map[0] + 1, re.findall(_LINE, token.content)
            indents = (
                max(0, len(lines[number].rstrip("\r\n")) - len(line.rstrip("\n")))
                for number, line in enumerate(content, start)
            )
            fences.append(Fence(start, token.content, tuple(indents)))
    return fences


class Document:
    """An iterator of the Readings in a document's fences, numbered and placed as in the document."""

    def __init__(self, text: str, fences: list[Fence], file: str, guess_encoding: bool = False) -> None:
        self.text = text
        self.fences = fences
        self.tails: dict[int, str] = {}
        """What follows the last record of each fence that has been read, by the fence's index."""
        self._fence_indices: list[int] = []
        self._readings = self._read(file, guess_encoding)

    def __iter__(self) -> "Document":
        return self

    def __next__(self) -> Reading:
        return next(self._readings)

    def fence_index(self, reading: Reading) -> int:
        return self._fence_indices[reading.number - 1]

    def _read(self, file: str, guess_encoding: bool) -> Iterator[Reading]:
        for index, fence in enumerate(self.fences):
            reader = Reader(iter([fence.text]), file, guess_encoding, len(self._fence_indices))
            while piece := reader.splitter.next_piece():
                piece.indents = fence.indents[piece.line - 1 : piece.line + piece.text.count("\n")]
                piece.line, piece.column = fence.place(piece.line, piece.column)
                self._fence_indices.append(index)
                yield reader.read(piece)
            self.tails[index] = reader.splitter.tail

    def replace_fences(self, contents: Mapping[int, str]) -> list[tuple[str, str]]:
        """The document in parts, each as it is and as it will be with new `contents`, by fence index."""
        lines, done = re.findall(_LINE, self.text), 0
        parts = []
        for index, content in sorted(contents.items()):
            fence = self.fences[index]
            before, end = "".join(lines[done : fence.line]), fence.line + len(fence.indents)
            new = _indented_like(lines[fence.line - 1], content)
            parts += [(before, before), ("".join(lines[fence.line : end]), new)]
            done = end
        rest = "".join(lines[done:])
        return [*parts, (rest, rest)]


def _indented_like(opening: str, content: str) -> str:
    """The content with the indentation, quotation marks and line end of its fence's opening line."""
    line_end = opening[len(opening.rstrip("\r\n")) :]
    indent = re.sub(r"[^>\t]", " ", re.split(r"[`~]", opening, maxsplit=1)[0])
    return "".join(
        (indent + line if line else indent.rstrip()) + line_end for line in content.split("\n")[:-1]
    )


def read_markdown(chunks: Iterator[str], file: str, guess_encoding: bool = False) -> Document | Reader:
    """A document that has no `c9n` fence is read as any other file is."""
    try:
        text = whole_text(chunks)
    except Fault as fault:
        return Reader(_failing(fault), file)
    if fences := find_fences(text):
        return Document(text, fences, file, guess_encoding)
    return Reader(iter([text]), file, guess_encoding)


def whole_text(chunks: Iterator[str]) -> str:
    """Raises a Fault past the size limit."""
    parts, size = [], 0
    for chunk in chunks:
        parts.append(chunk)
        if (size := size + len(chunk)) > limits.MAX_BYTES:
            raise limits.document_too_large()
    return "".join(parts)


def _failing(fault: Fault) -> Iterator[str]:
    yield ""
    raise fault
