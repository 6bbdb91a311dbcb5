"""Reads one record of C9N text: what comes before the moves here, and the rest in `movetext`."""

# mypyc: compile

import re
from typing import Final

from code9cli.game.errors import Fault, quoted
from code9cli.game.patterns import lazy_pattern
from code9cli.notation import brackets
from code9cli.notation.lexicon import FENCE, STARTS_MOVES, TAG_OPENING
from code9cli.notation.movetext import Movetext, read_prose, skip_blank, warn_of_fence
from code9cli.record.builder import Builder
from code9cli.record.header import LEADING_TAGS, STRUCTURAL_TAGS, TRAILING_TAGS, Header
from code9cli.record.record import Record
from code9cli.record.walker import Walker

_KNOWN_OPENINGS: Final = {"[" + name: name for name in LEADING_TAGS + STRUCTURAL_TAGS + TRAILING_TAGS}
_LONGEST_KNOWN_OPENING: Final = 14
_LONGEST_PLAIN_VALUE: Final = 400
_FENCE: Final = lazy_pattern(FENCE, re.MULTILINE)
_MISSPELT_TAG: Final = lazy_pattern(r"^\[(?:C9N|Order|Seed|Deal)[ :=]", re.IGNORECASE | re.MULTILINE)
_BROKEN_TAG: Final = lazy_pattern(r'[\[\]"]|[^\n{(]*["\]]')


def read_text(text: str, builder: Builder) -> Record:
    """Raises a Fault whose place is an offset into `text`, which has LF line ends."""
    if not text.startswith('[C9N "') and not TAG_OPENING.search(text) and not STARTS_MOVES.match(text):
        if misspelt := _MISSPELT_TAG.search(text):
            raise _not_a_tag(text, misspelt.start())
        raise Fault("not-c9n", 'this is not a C9N record: it has no tag such as [Order "D C"]').placed(0)
    comments: list[tuple[str, list[tuple[str, str]]]] = []
    start = _read_tags(text, builder, comments)
    walker = builder.begin(0)
    for prose, values in comments:
        walker.comment(prose)
        for name, value in values:
            walker.value(name, value)
    Movetext(text, builder, walker).read(start)
    return builder.finish(walker, len(text) if builder.result else len(text.rstrip()))


def read_moves(text: str, walker: Walker) -> None:
    """Reads moves typed on their own, with any numbers, marks and comments. Raises a Fault."""
    builder = Builder()
    Movetext(text, builder, walker).read(0)
    for warning in builder.warnings:
        if warning.code == "moves-in-comment":
            raise Fault("bad-move", "a ; does not separate moves", warning.help).placed(warning.at)
    if builder.result:
        raise Fault("bad-move", f"{builder.result} is a result, not a move")


def _read_tags(text: str, builder: Builder, comments: list[tuple[str, list[tuple[str, str]]]]) -> int:
    """Reads up to the first move, and returns where that is."""
    header = builder.header
    start = 0
    while start < len(text):
        end = _read_written_tag(text, start, header)
        if end > start:
            start = end
            continue
        if header.tags and text[start : start + 4] == "\n1. ":
            return start + 1
        start = skip_blank(text, start)
        if opening := TAG_OPENING.match(text, start):
            value, end = brackets.read_tag(text, opening)
            header.add(opening[1], value, start)
        elif text.startswith("{", start):
            end = brackets.comment_end(text, start)
            comments.append(brackets.split_comment(text, start, end))
        elif text.startswith(";", start):
            prose, end = brackets.read_line_comment(text, start)
            comments.append((prose, []))
        elif fence := _FENCE.match(text, start):
            warn_of_fence(builder, start)
            end = fence.end()
        elif start == len(text) or STARTS_MOVES.match(text, start):
            break
        elif not header.tags:
            end = _prose_end(text, start)
            comments.append((read_prose(builder, text, start, end), []))
        elif _BROKEN_TAG.match(text, start) or TAG_OPENING.search(text, start):
            raise _not_a_tag(text, start)
        else:
            break
        start = end
    return start


def _read_written_tag(text: str, start: int, header: Header) -> int:
    """Takes a line that is one standard tag with nothing special in it, without the cost of a pattern."""
    opening = text.find(' "', start, start + _LONGEST_KNOWN_OPENING)
    name = _KNOWN_OPENINGS.get(text[start:opening]) if opening > start else None
    if name is None:
        return start
    closing = text.find('"]\n', opening + 2, opening + _LONGEST_PLAIN_VALUE)
    if closing < 0:
        return start
    value = text[opening + 2 : closing]
    if '"' in value or "\\" in value or "[" in value or "\n" in value:
        return start
    header.add(name, value, start)
    return closing + 3


def _not_a_tag(text: str, start: int) -> Fault:
    line = text[start : brackets.line_end(text, start)]
    return Fault("bad-tag", f"{quoted(line)} is not a tag", 'tags look like [Name "value"]').placed(
        start, len(line)
    )


def _prose_end(text: str, start: int) -> int:
    end = brackets.line_end(text, start)
    tag = TAG_OPENING.search(text, start, end)
    return tag.start() if tag else end
