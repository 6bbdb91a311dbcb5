"""Tells what an existing file holds, for those who are about to replace it."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from code9cli.files.read import Source
from code9cli.game.errors import Fault
from code9cli.notation.fences import find_fences
from code9cli.notation.grammar import TAG_OPENING, unify_line_ends
from code9cli.notation.markdown import is_markdown, whole_text
from code9cli.notation.reader import Reading

_RECORDS_TRIED = 20
_PROSE_CODES = ("not-c9n", "stray-text")
_JSON_RECORD = re.compile(r'\{\s*"c9n"\s*:')


def readings_in(path: str) -> Iterator[Reading]:
    with open(path, "rb") as stream:
        yield from Source(stream, path).reader()


def is_prose(reading: Reading) -> bool:
    """Whether it is, or comes with, text that is no part of a record."""
    return any(finding.diagnostic.code in _PROSE_CODES for finding in reading.findings)


def holds_records(path: str) -> bool:
    """A record with an error counts. A page, a patch or a report that only quotes records does not."""
    for reading in islice(readings_in(path), _RECORDS_TRIED):
        text = reading.piece.text.lstrip()
        if text.startswith("<!doctype html>") and reading.number == 1:
            return False
        if reading.good_part or TAG_OPENING.match(text) or _JSON_RECORD.match(text):
            return True
        if _is_named_for_records(path) and not reading.piece.is_json and _is_damaged(reading):
            return True
    return False


def _is_damaged(reading: Reading) -> bool:
    return any(finding.diagnostic.code != "not-c9n" for finding in reading.findings)


def may_be_markdown(path: str) -> bool:
    """By its name or, for a copy that git has made and named, by having prose or fences."""
    if is_markdown(path) or _is_named_for_records(path) or not os.path.isfile(path):
        return is_markdown(path)
    codes = {finding.diagnostic.code for reading in readings_in(path) for finding in reading.findings}
    return not codes.isdisjoint([*_PROSE_CODES, "markdown-fence"]) or (bool(codes) and _has_fence(path))


def _is_named_for_records(path: str) -> bool:
    return path.lower().removesuffix(".gz").endswith(".c9n")


def _has_fence(path: str) -> bool:
    return any(find_fences(unify_line_ends(Path(path).read_text("latin-1"))))


def holds_markdown_prose(path: str) -> bool:
    """Whether it is a Markdown document with anything in it but records."""
    if not is_markdown(path):
        return False
    with suppress(Fault), open(path, "rb") as stream:
        text = unify_line_ends(whole_text(Source(stream, path).text()))
        readings, fences = readings_in(path), list(find_fences(text))
        if not fences:
            first = next(readings, None)
            return bool(text.strip()) if first is None else any(map(is_prose, chain([first], readings)))
        # Each fence has an opening and a closing line beside its content.
        return _written_lines(text) > sum(2 + _written_lines(fence.text) for fence in fences)
    return True


def _written_lines(text: str) -> int:
    return sum(bool(line.strip()) for line in text.splitlines())
