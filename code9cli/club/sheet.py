"""Splits a list of people into rows and cells, whether a spreadsheet saved it or somebody typed it."""

import csv
from collections.abc import Iterator
from io import StringIO
from typing import NamedTuple
from unicodedata import normalize

from code9cli.files.read import Source
from code9cli.game.errors import Fault
from code9cli.game.wording import Phrase
from code9cli.notation.reader import as_windows_1252
from code9cli.record.tags import is_unicode

MAX_CHARACTERS, MAX_LINES, MAX_COLUMNS = 1 << 20, 5000, 500


class Row(NamedTuple):
    line: int
    """Where it starts, from 1."""
    cells: list[str]
    """As they were saved."""
    text: str
    """Its first line, unsplit."""

    def cell(self, column: int | None) -> str:
        """With its spaces tidied. Empty if there is no such column."""
        return "" if column is None or column >= len(self.cells) else tidy(self.cells[column])

    def filled(self) -> list[str]:
        return [text for cell in self.cells if (text := tidy(cell))]


def tidy(text: str) -> str:
    return " ".join(normalize("NFC", text).split())


def sheet_text(source: Source) -> str:
    """Decoded as records are: in the given encoding, or as Unicode or Windows-1252. Raises a Fault."""
    text = ""
    try:
        for chunk in source.text():
            if len(text := text + chunk) > MAX_CHARACTERS:
                break
    except Fault as fault:
        if fault.code == "not-c9n":
            advice = Phrase("in a spreadsheet, save the list as CSV")
            raise Fault("bad-names", Phrase("this is not a text file"), advice) from None
        raise
    if "\ud800" in text:
        message = Phrase("these bytes are not valid in the input's encoding")
        raise Fault("bad-encoding", message, Phrase("check --encoding"))
    return text if is_unicode(text) else as_windows_1252(text)


def split_rows(text: str) -> tuple[list[Row], str]:
    """Every row, blank ones too, and the separator of the cells. Raises a Fault."""
    lines = list(StringIO(text, newline=""))
    if len(text) > MAX_CHARACTERS or len(lines) > MAX_LINES:
        raise _too_long()
    separator = max("\t;,|", key=lambda each: sum(each in line for line in lines))
    return list(_rows(lines, separator)), separator if separator in text else ","


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    start = 0
    while start < len(lines):
        rest, line = map(lines.__getitem__, range(start, len(lines))), lines[start].rstrip("\r\n")
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, length = next(reader), reader.line_num
        except csv.Error:
            if line.count('"') % 2:
                message = Phrase("line {line} has a quotation mark that is never closed", line=start + 1)
                raise Fault("bad-names", message) from None
            # No spreadsheet wrote this line, so its quotation marks are part of a name: "Boy" Santoso.
            cells, length = line.split(separator), 1
        if any(cells[MAX_COLUMNS:]):
            raise _too_long()
        yield Row(start + 1, cells[:MAX_COLUMNS], line)
        start += length


def _too_long() -> Fault:
    return Fault("bad-names", Phrase("this is too long to be a list of names"))
