"""`members.csv`: who is in the club. spec/club.md has the format.

People edit the file in a spreadsheet too, so a change keeps every row and column that it is not about.
"""

import csv
from collections.abc import Iterable, Mapping
from copy import deepcopy
from datetime import date
from io import StringIO
from itertools import zip_longest
from typing import NamedTuple

from code9cli.club.name_list import NameList, NoSuchColumn, find_names, heading_key
from code9cli.club.sheet import Row
from code9cli.files.formulas import escape_formula, unescape_formula
from code9cli.game.errors import Fault
from code9cli.game.wording import Phrase, quoted
from code9cli.record.dates import date_readings
from code9cli.record.names import name_key

MEMBERS_FILE = "members.csv"
NAME, ACTIVE, GROUP, ABSENT = "Name", "Active", "Group", "Absent"
_HEADINGS = {
    ACTIVE: ("active", "aktif"),
    GROUP: ("group", "grup", "kelompok"),
    ABSENT: ("absent", "tidak hadir"),
}
_YES = ("", "yes", "y", "true", "1", "ya", "benar")
_NO = ("no", "n", "false", "0", "tidak", "salah")


class Member(NamedTuple):
    name: str
    is_active: bool = True
    """False for someone who has left."""
    group: str = ""
    absent_on: str = ""
    """The date of an evening, as it stands in the file."""

    def is_here(self, evening: str) -> bool:
        # A spreadsheet saves the date in its own way, which may have two readings.
        return self.is_active and evening not in map(date.isoformat, date_readings(self.absent_on))


def members_in(listed: NameList) -> list[Member]:
    """The people of any list, with what its other columns say of them. Raises a Fault."""
    active, group, absent = (
        _column(listed.heading.cells if listed.heading else [], name) for name in _HEADINGS
    )
    members = []
    for name, row in listed.people:
        if name_key(row.cell(active)) not in _YES + _NO:
            message = Phrase(
                "line {line}: Active must be yes or no, not {text}",
                line=row.line,
                text=quoted(row.cell(active)),
            )
            raise Fault("bad-names", message)
        members.append(
            Member(
                name, name_key(row.cell(active)) in _YES, unescape_formula(row.cell(group)), row.cell(absent)
            )
        )
    return members


def _column(headings: list[str], name: str) -> int | None:
    return next((at for at, cell in enumerate(headings) if heading_key(cell) in _HEADINGS[name]), None)


class MembersSheet:
    """The text of the file, to read and to change. Raises a Fault if it can't be understood."""

    def __init__(self, text: str) -> None:
        try:
            listed = find_names(text, NAME)
        except NoSuchColumn:
            listed = find_names(text)
        self.members = members_in(listed)
        """As they were read, and any that were added."""
        self.remarks = [Phrase("{file}: {cause}", file=MEMBERS_FILE, cause=each) for each in listed.left_out]
        self._separator, self._name_columns = listed.separator, listed.columns
        self._rows = [row.cells for row in listed.rows]
        self._people: dict[str, list[str]] = {}
        """Each one's row, by `name_key`."""
        if listed.heading:
            self._heading = listed.heading.cells
        else:
            self._heading = [""] * listed.columns[0] + [NAME]
            self._heading += [""] * (max(map(len, self._rows), default=0) - len(self._heading))
            self._rows.insert(0, self._heading)
        for name, row in listed.people:
            self._adopt(name, row)
        self._as_read = deepcopy(self._rows)

    @property
    def has_changed(self) -> bool:
        return self._rows != self._as_read

    def _adopt(self, name: str, row: Row) -> None:
        self._people[name_key(name)] = row.cells
        if len(self._heading) == 1:
            row.cells[:] = []
        if len(self._name_columns) == 1:
            _put(row.cells, self._name_columns[0], escape_formula(name))

    def add(self, names: Iterable[str]) -> None:
        """Those who are not members yet."""
        for name in names:
            if name_key(name) not in self._people:
                self._rows.append(row := self._people.setdefault(name_key(name), []))
                self._write_name(row, name)
                self.members.append(Member(name))

    def enrol(self, member: Member) -> None:
        """Adds them, or takes back one who had left or was absent."""
        self.set(member.name, ACTIVE, "" if member.is_active else "no")
        self.set(member.name, ABSENT, "")
        if member.group:
            self.set(member.name, GROUP, member.group)

    def set(self, name: str, heading: str, value: str) -> None:
        """Adds the member, and the column, if need be."""
        self.add([name])
        if (column := _column(self._heading, heading)) is None:
            if not value:
                return
            _put(self._heading, column := max(map(len, self._rows)), heading)
        row = self._people[name_key(name)]
        if value or column < len(row):
            _put(row, column, escape_formula(value))

    def remove(self, name: str) -> None:
        row = self._people.pop(name_key(name), None)
        self._rows = [each for each in self._rows if each is not row]

    def rename(self, new_names: Mapping[str, str]) -> None:
        """`new_names` are by the old one's `name_key`. Two rows that then have one name are joined."""
        moved = [
            (name, self._people.pop(key)) for key, name in new_names.items() if key in self._people and name
        ]
        for name, row in moved:
            kept = self._people.setdefault(name_key(name), row)
            if kept is not row:
                self._join(row, kept)
            self._write_name(kept, name)

    def _join(self, row: list[str], kept: list[str]) -> None:
        """An empty cell is filled from the other row. Someone who is here under either name is here."""
        attendance = [_column(self._heading, ACTIVE), _column(self._heading, ABSENT)]
        for column, (cell, own) in enumerate(list(zip_longest(row, kept, fillvalue=""))):
            if name_key(cell) in _YES if column in attendance else not own.strip():
                _put(kept, column, cell)
        self._rows = [each for each in self._rows if each is not row]

    def _write_name(self, row: list[str], name: str) -> None:
        for column, text in zip(self._name_columns, (escape_formula(name), ""), strict=False):
            _put(row, column, text)

    def text(self) -> str:
        """With a BOM, or Excel would take the file for the system's code page. Raises a Fault."""
        text, width = StringIO(), len(self._heading)
        # All is quoted, or a spreadsheet that splits at another separator could find a formula inside a name.
        writer = csv.writer(text, delimiter=self._separator, quoting=csv.QUOTE_ALL)
        for row in self._rows:
            if row and row[0].startswith("sep="):
                text.write(f"sep={self._separator}\r\n")
            else:
                writer.writerow(row and row + [""] * (width - len(row)))
        # A name such as "Name" or "..." would not be read back.
        for key in self._people.keys() - {
            name_key(each.name) for each in MembersSheet(text.getvalue()).members
        }:
            raise Fault("bad-names", Phrase("{name} can't be a player's name", name=quoted(key)))
        return "\ufeff" + text.getvalue()


def _put(row: list[str], column: int, text: str) -> None:
    row += [""] * (column + 1 - len(row))
    row[column] = text
