"""Tells what an existing file holds, for those who are about to replace it."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from code9cli.files.read import Source, is_markdown, is_named_for_records, readings_in
from code9cli.game.errors import Fault
from code9cli.notation.fences import find_fences
from code9cli.notation.grammar import TAG_OPENING, unify_line_ends
from code9cli.notation.prose import has_only_pasted_records
from code9cli.notation.reader import Reader, Reading
from code9cli.record.limits import whole_text

_RECORDS_TRIED = 20
_PROSE_CODES = ("not-c9n", "stray-text")
_JSON_RECORD = re.compile(r'\{\s*"c9n"\s*:')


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
        if is_named_for_records(path) and not reading.piece.is_json and _is_damaged(reading):
            return True
    return False


def _is_damaged(reading: Reading) -> bool:
    return any(finding.diagnostic.code != "not-c9n" for finding in reading.findings)


def looks_like_markdown(path: str, readings: Iterable[Reading]) -> bool:
    """Whether a file whose name says nothing, such as git's copy of one, has prose or fences."""
    if is_named_for_records(path) or not os.path.isfile(path):
        return False
    codes = {finding.diagnostic.code for reading in readings for finding in reading.findings}
    return not codes.isdisjoint([*_PROSE_CODES, "markdown-fence"]) or (bool(codes) and has_fence(path))


def _document_text(path: str, encoding: str | None = None) -> str:
    """With LF line ends. Raises OSError or a Fault."""
    with open(path, "rb") as stream:
        return unify_line_ends(whole_text(Source(stream, path, encoding).text()))


def has_fence(path: str, encoding: str | None = None) -> bool:
    """Whether it has a `c9n` fence. One that can't be read may have."""
    with suppress(OSError, Fault):
        return any(find_fences(_document_text(path, encoding)))
    return True


def holds_markdown_prose(path: str) -> bool:
    """Whether it is a Markdown document with anything in it but records."""
    if not is_markdown(path):
        return False
    try:
        text = _document_text(path)
    except Fault:
        return True
    if has_only_pasted_records(text):
        return any(map(is_prose, Reader(iter([text]), path, guess_encoding=True)))
    # Each fence has an opening and a closing line beside its content.
    return _written_lines(text) > sum(2 + _written_lines(fence.text) for fence in find_fences(text))


def _written_lines(text: str) -> int:
    return sum(bool(line.strip()) for line in text.splitlines())
