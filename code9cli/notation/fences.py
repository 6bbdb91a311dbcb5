"""Finds the `c9n` fences of a Markdown document, by the rules under "Markdown" in spec/reading.md.

A CommonMark parser won't do. It takes a fence under MkDocs' `!!! example` for indented code, and one right
below `<details>` for HTML, so both would go unchecked; and it builds a tree of prose that we never read.
Only the lines that open and close fences matter here. The tests hold the result to a CommonMark parser's.
"""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from io import StringIO
from math import ceil
from typing import NamedTuple

from code9cli.game.patterns import lazy_pattern

_LIST_MARKER = r"(?:[-+*:]|\d{1,9}[.)])[ \t]"
_OPENING = lazy_pattern(
    rf"^(?P<margin>[ \t>]{{0,80}}(?:{_LIST_MARKER}[ \t>]{{0,12}}){{0,6}})"
    r"(?P<marker>```+(?=[^`\n]*$)|~~~+)[ \t]*(?P<info>.*)",
    re.MULTILINE | re.ASCII,
)
# As in `c9n`, `c9n title="A game"`, Pandoc's `{.c9n}` and MyST's `{code-block} c9n`.
_C9N = lazy_pattern(r"(?:(?P<myst>\{code(?:-block)?\}\s*)|\{\s*\.?)?c9n(?![-\w])", re.I | re.ASCII)
_IGNORE = lazy_pattern(r"""[^"']*[\s,.]ignore(?![^\s,}])|.*["']\s+\.?ignore[\s}]*$""", re.I | re.ASCII)
_MYST_DIRECTIVE = lazy_pattern(r"\{(?!code)[\w-]+\}", re.ASCII)
_MYST_OPTIONS = lazy_pattern(r"(?:\n[ \t>]*:[\w-]+:.*){0,20}", re.ASCII)
_TAB_STOP = 4
_SLACK = 3
"""How many spaces CommonMark lets a fence's lines stand to the right of their list item or quotation."""


class Fence:
    """One fenced block of a document with LF line ends."""

    def __init__(self, line: int, source: str, margin: str = "", is_closed: bool = True) -> None:
        self.line = line
        """How many lines of the document come before the content."""
        self.source = source
        """The lines between the opening and the closing one, as they stand in the document."""
        self.margin = margin
        """What a new line of content starts with: the indentation of a list, and the `>` of a quotation."""
        self.is_closed = is_closed

    @property
    def text(self) -> str:
        """The content, without the margin."""
        return self._content[0] if self.margin else self.source

    @property
    def indents(self) -> bytes:
        """How many characters were taken from the start of each line. Empty if there is no margin."""
        return self._content[1] if self.margin else b""

    @property
    def line_count(self) -> int:
        return self.source.count("\n") + (self.source[-1:] not in ("", "\n"))

    def place(self, line: int, column: int) -> tuple[int, int]:
        """The document's line and column for those of `text`. All count from 1."""
        indents = self.indents
        return self.line + line, column + (indents[line - 1] if line <= len(indents) else 0)

    def is_ragged(self) -> bool:
        """Whether a line stands left of the margin, where it may be the prose after a list."""
        lines = zip(self.text.split("\n"), self.indents, strict=False)
        return any(line and indent < len(self.margin) for line, indent in lines)

    @cached_property
    def _content(self) -> tuple[str, bytes]:
        margin_of, text, indents = _margin_pattern(self.margin).match, StringIO(), bytearray()
        for line in re.finditer(r".*\n|.+", self.source):
            indent = found.end() if (found := margin_of(line[0])) else 0
            text.write(line[0][indent:])
            indents.append(min(indent, 255))
        return text.getvalue(), bytes(indents)


class Block(NamedTuple):
    """A fenced block in any language, by its offsets in the document."""

    info: str
    is_c9n: bool
    margin: str
    start: int
    end: int
    is_closed: bool


def find_fences(document: str) -> Iterator[Fence]:
    """Those that hold records, so not the ones marked `c9n ignore`. The line ends must be LF."""
    line = counted = 0
    for block in find_blocks(document):
        if block.is_c9n and not _IGNORE.match(block.info):
            line, counted = line + document.count("\n", counted, block.start), block.start
            # An opening on the last line has no line end to count.
            opening = line + (document[block.start - 1] != "\n")
            yield Fence(opening, document[block.start : block.end], block.margin, block.is_closed)


def find_blocks(document: str) -> Iterator[Block]:
    """Every block of records, and every other block that is closed, in order."""
    position = transparent_until = 0
    while opening := _OPENING.search(document, position):
        position, info = opening.end(), opening["info"]
        c9n = _C9N.match(info)
        if not c9n and opening.start() < transparent_until:
            continue
        if c9n and c9n["myst"] and (options := _MYST_OPTIONS.match(document, position)):
            position = options.end()
        margin, ending = _shape(opening["margin"], opening["marker"][0], len(opening["marker"]))
        stop = ending.search(document, position)
        end = stop.start() + 1 if stop else len(document)
        is_closed = stop is not None and stop["closing"] is not None
        after = stop.end() if stop and is_closed else end
        if (c9n and not _IGNORE.match(info)) or (is_closed and not _MYST_DIRECTIVE.match(info)):
            yield Block(info, bool(c9n), margin, min(position + 1, end), end, is_closed)
            position = after
        else:
            # Our fences count inside a directive, and below a fence that someone forgot to close.
            transparent_until = after


@lru_cache(maxsize=256)
def _shape(before: str, sign: str, length: int) -> tuple[str, re.Pattern[str]]:
    """For an opening line: its fence's margin, and a pattern for the first line that is not content.

    That is the closing line, the opening of another fence, or a line outside the list item or quotation.
    """
    margin = re.sub(r"[^>\t]", " ", before) + (" " if before.endswith(">") else "")
    quotes, width = _quotes_and_width(margin)
    is_list_item = bool(before.rpartition(">")[2].strip())
    least = width if is_list_item else width - _SLACK - bool(quotes)
    indent = f" {{0,{width + _SLACK}}}" + (r"|[ \t]*\t *" if width else "")
    marker = f"{sign}{{{length},}}"
    info = r"[^`\n]*$" if sign == "`" else ""
    outside = rf"| {{0,{least - 1}}}[^ \t\n]" if least > 0 else ""
    outside += rf"| {{0,{width - 1}}}{_LIST_MARKER} *(?:```|~~~)" if width > bool(quotes) else ""
    unquoted = rf"|(?!{quotes})" if quotes else ""
    ending = rf"\n(?:{quotes}(?:(?:{indent}){marker}(?:(?P<closing>[ \t]*$)|{info}){outside}){unquoted})"
    return margin, re.compile(ending, re.MULTILINE)


@lru_cache(maxsize=256)
def _margin_pattern(margin: str) -> re.Pattern[str]:
    """Matches a line's margin, which may be shorter than the opening line's, or typed with tabs."""
    quotes, width = _quotes_and_width(margin)
    tabs = rf"(?: {{0,3}}\t){{1,{ceil(width / _TAB_STOP)}}}|" if width else ""
    return re.compile(rf"{re.escape(margin)}|{quotes}(?:{tabs} {{0,{width}}})")


def _quotes_and_width(margin: str) -> tuple[str, int]:
    """A pattern for the margin's `>` signs, and how many columns follow the last of them."""
    return r"[ \t]*>" * margin.count(">"), len(margin.expandtabs(_TAB_STOP).rpartition(">")[2])
