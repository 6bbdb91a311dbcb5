"""Reads who is in a club from a list as people save it: a name a line, or a spreadsheet's CSV."""

import csv
import re
from collections.abc import Iterable
from io import StringIO
from unicodedata import normalize

from code9cli.arena.players import level_of
from code9cli.game.errors import Fault
from code9cli.game.wording import Phrase, quoted
from code9cli.record.names import MAX_NAME_LENGTH, name_key
from code9cli.record.tags import check_text

MAX_PLAYERS = 500
MAX_LIST_CHARACTERS = 1 << 20

_NAME_HEADING = re.compile(
    r"((full|first|given|player|student|pupil|child|member)('?s)? ?)?names?|(player|pupil|student|member)s?"
    r"|nama( (lengkap|depan|siswa|murid|anak|pemain|peserta|anggota))?|pemain|peserta|siswa|anggota"
)
_SURNAME_HEADING = re.compile(r"(last|family|sur) ?name|nama belakang")
_TITLE = re.compile(r":$|^sep=|\b(club|klub|list|daftar|class|kelas|(19|20)\d\d)\b")
_BULLET = re.compile(r"^(\d+[.)]|[-*•])\s+")
_RULED_LINE = re.compile(r"[-=_*~`#:. ]+|```\w+")
_ROWS_ABOVE_A_HEADING = 10

_Rows = list[tuple[int, list[str]]]
"""Those that aren't blank, each with its line number."""


def parse_names(text: str) -> list[str]:
    """Raises a Fault that says what is wrong, and on which line."""
    rows = _rows(text)
    for at, (_line, cells) in enumerate(rows[:_ROWS_ABOVE_A_HEADING]):
        keys = [name_key(cell).replace("_", " ").rstrip(":") for cell in cells]
        if names := [column for column, key in enumerate(keys) if _NAME_HEADING.fullmatch(key)]:
            surnames = [column for column, key in enumerate(keys) if _SURNAME_HEADING.fullmatch(key)]
            return checked_names(_joined(rows[at + 1 :], names[:1] + surnames[:1]))
    if rows and _TITLE.search(name_key(" ".join(rows[0][1]))) and sum(map(bool, rows[0][1])) == 1:
        del rows[0]
    if len(rows) == 1:
        return checked_names((rows[0][0], cell) for cell in rows[0][1] if cell)
    return checked_names(_joined(rows, _name_column(rows)))


def _rows(text: str) -> _Rows:
    if len(text) > MAX_LIST_CHARACTERS:
        raise Fault("bad-names", Phrase("this is too long to be a list of names"))
    lines = text.splitlines()
    separator = max("\t;,|", key=lambda each: sum(each in line for line in lines))
    reader = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows = [
            (reader.line_num, [" ".join(normalize("NFC", cell).split()) for cell in row]) for row in reader
        ]
    except csv.Error as error:
        raise Fault("bad-names", Phrase("line {line}: {cause}", line=reader.line_num, cause=error)) from None
    return [
        (line, cells)
        for line, cells in rows
        if any(map(name_key, cells)) and not _RULED_LINE.fullmatch("".join(cells))
    ]


def _name_column(rows: _Rows) -> list[int]:
    """With no heading, it must be the only one that holds words. Numbers, dates and classes have digits."""
    with_letters = {
        column for _line, cells in rows for column, cell in enumerate(cells) if any(map(str.isalpha, cell))
    }
    with_digits = {
        column for _line, cells in rows for column, cell in enumerate(cells) if re.search(r"[\d@]", cell)
    }
    columns = with_letters - with_digits or with_letters
    if len(columns) > 1:
        raise Fault(
            "bad-names",
            Phrase("more than one column could hold the names"),
            Phrase("add a first row with Name over the right one, and put a name that has a comma in quotes"),
        )
    return list(columns) or [0]


def _joined(rows: _Rows, columns: list[int]) -> Iterable[tuple[int, str]]:
    for line, cells in rows:
        name = " ".join(cells[column] for column in columns if column < len(cells)).strip()
        if not name_key(name) and any(any(map(str.isalpha, cell)) for cell in cells):
            raise Fault("bad-names", Phrase("line {line} has no name in the column of names", line=line))
        if name_key(name):
            yield line, _BULLET.sub("", name)


def checked_names(names: Iterable[tuple[int, str]]) -> list[str]:
    """Takes each name with its line number."""
    first_lines: dict[str, int] = {}
    checked: list[str] = []
    for line, name in names:
        values = {"line": line, "name": quoted(check_text(name))}
        if name_key(name) in first_lines:
            message = Phrase(
                "{name} is on line {first} and on line {line}", first=first_lines[name_key(name)], **values
            )
            raise Fault("bad-names", message, Phrase("if they are two people, add a letter to one"))
        if len(name) > MAX_NAME_LENGTH or level_of(name) or not name_key(name) or "\0" in name:
            raise Fault("bad-names", Phrase("line {line}: {name} can't be a player's name", **values))
        if len(checked) == MAX_PLAYERS:
            raise Fault("bad-names", Phrase("a round can have up to {number} players", number=MAX_PLAYERS))
        first_lines[name_key(name)] = line
        checked.append(name)
    return checked
