"""Finds the names in a list: a name a line, or a column of a spreadsheet.

No line is left out without a remark, and a list whose names could be in either of two columns is refused.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from code9cli.club.sheet import Row, split_rows, tidy
from code9cli.files.formulas import unescape_formula
from code9cli.game.errors import Fault
from code9cli.game.wording import Phrase, all_of, one_of, quoted
from code9cli.record.names import MAX_NAME_LENGTH, is_persons_name, name_key
from code9cli.record.tags import check_text

_NAME_HEADING = re.compile(
    r".*\b((first|given|full|nick)?names?|nama)\b.*"
    r"|(player|pupil|student|member|participant)s?|child(ren)?|pemain|peserta|siswa|murid|anggota|anak"
)
_SURNAME_HEADING = re.compile(r"(last|family|sur) ?name|nama belakang")
_TITLE_WORD = re.compile(r"\b(club|klub|list|daftar|class|kelas|(19|20)\d\d)\b")
_MARKED_TITLE = re.compile(r".*:|#.*|sep=.?")
_TOTAL = re.compile(r"(total|jumlah)\b\D*\d+\D*")
_BULLET = re.compile(r"^(\d+[.)]|[-*•])\s+")
_RULED_LINE = re.compile(r"[-=_*~`#:. ]*|```\w+")
_ROWS_ABOVE_A_HEADING = 10
_REMARKS_KEPT = 20


class Listed(NamedTuple):
    name: str
    row: Row


class NameList(NamedTuple):
    people: list[Listed]
    left_out: list[Phrase]
    """A remark for each line that was taken for a title."""
    how_read: list[Phrase]
    """Remarks on the heading and the column."""
    rows: list[Row]
    heading: Row | None
    columns: list[int]
    """That of the names, and then that of the surnames if they are apart."""
    separator: str

    @property
    def remarks(self) -> list[Phrase]:
        return self.left_out + self.how_read


class NoSuchColumn(Fault):
    def __init__(self, heading: str) -> None:
        super().__init__("bad-names", Phrase("no column has the heading {heading}", heading=quoted(heading)))


class WhichColumn(Fault):
    """More than one column could hold the names. `choices` are headings or numbers, each with a sample."""

    def __init__(self, choices: dict[str, str]) -> None:
        options = [
            Phrase("{heading} ({sample})", heading=quoted(key), sample=quoted(text))
            for key, text in choices.items()
        ]
        message = Phrase("more than one column could hold the names: {columns}", columns=one_of(options[:10]))
        super().__init__("bad-names", message)
        self.choices = choices


def find_names(text: str, column: str | None = None) -> NameList:
    """`column` is a heading, or a number from 1. Raises a Fault that names the cause and the line."""
    rows, separator = split_rows(text)
    filled = [
        row
        for row in rows
        if any(map(name_key, row.cells)) and not _RULED_LINE.fullmatch("".join(row.filled()))
    ]
    heading = _heading(filled, column)
    if heading is None and len(filled) == 1 and column is None:
        rows = filled = [Row(filled[0].line, [cell], cell) for cell in filled[0].filled()]
    titles = _titles(filled, heading)
    left_out = {row.line for row in [*titles, *filter(None, [heading])]}
    body = [row for row in filled if row.line not in left_out]
    columns = _name_columns(heading, body, column)
    people = [Listed(name, row) for row in body if (name := _name_in(row, columns, heading))]
    _require_distinct(people)
    return NameList(
        people, _title_remarks(titles), _how_read(heading, columns, people), rows, heading, columns, separator
    )


def heading_key(cell: str) -> str:
    return name_key(cell.replace("_", " ")).rstrip(": *")


def _is_heading(row: Row, column: str | None = None) -> bool:
    keys = map(heading_key, row.cells)
    return heading_key(column) in keys if column else any(map(_NAME_HEADING.fullmatch, keys))


def _heading(rows: Sequence[Row], column: str | None) -> Row | None:
    """The widest row near the top that heads some names, or else one that has words above numbers."""
    top = rows[:_ROWS_ABOVE_A_HEADING]
    if column and not column.isdecimal():
        if not (headings := [row for row in top if _is_heading(row, column)]):
            raise NoSuchColumn(column)
    else:
        headings = [row for row in top if _is_heading(row)]
    if headings:
        # Of equals, the shortest: "Name" is the heading, and "Names of the club" above it is a title.
        return min(headings, key=lambda row: (-len(row.filled()), len("".join(row.filled()))))
    return _words_above_numbers([row for row in rows if len(row.filled()) > 1])


def _words_above_numbers(rows: Sequence[Row]) -> Row | None:
    if len(rows) > 1 and not any(map(_is_number, rows[0].filled())):
        first, *others = rows
        columns = ([row.cell(at) for row in others] for at in range(len(first.cells)) if first.cell(at))
        if any(all(map(_is_number, cells)) for cells in columns):
            return first
    return None


def _is_number(cell: str) -> bool:
    """Dates and times count too."""
    return any(map(str.isdecimal, cell)) and not any(map(str.isalpha, cell))


def _may_be_title(row: Row) -> bool:
    return bool(_TITLE_WORD.search(name_key(row.text))) or _is_marked_title(row)


def _is_marked_title(row: Row) -> bool:
    """A name in quotes, as members.csv has them all, is never a title."""
    cells = row.filled()
    return len(cells) == 1 and bool(_MARKED_TITLE.fullmatch(cells[0])) and not row.text.startswith('"')


def _is_total(row: Row) -> bool:
    return bool(_TOTAL.fullmatch(" ".join(row.filled())[:100].lower()))


def _titles(rows: Sequence[Row], heading: Row | None) -> list[Row]:
    """The rows that name nobody: titles, headings of sections, totals, and a heading that comes again."""
    above = [row for row in rows if heading and row.line < heading.line]
    if heading and len(heading.filled()) == 1:
        doubtful = [row for row in above if not (_may_be_title(row) or _is_heading(row))]
        if _is_marked_title(heading) and len(doubtful) > 1:
            above = [row for row in above if row not in doubtful]
        elif len(doubtful) > 1 or (doubtful and " " not in doubtful[0].filled()[0]):
            raise _names_above(heading, doubtful[0])
    elif heading and len(alike := [row for row in above if len(row.filled()) >= len(heading.filled())]) > 1:
        raise _names_above(heading, alike[0])
    elif heading is None and len(rows) > 1 and _stands_apart(rows):
        above = [rows[0]]
    repeated = heading and [*map(heading_key, heading.filled())]
    return [
        row
        for row in rows
        if row is not heading
        and (
            row in above
            or _is_marked_title(row)
            or _is_total(row)
            or [*map(heading_key, row.filled())] == repeated
        )
    ]


def _names_above(heading: Row, row: Row) -> Fault:
    message = Phrase(
        "line {line} looks like a heading, but {text} above it looks like a name",
        line=heading.line,
        text=quoted(row.filled()[0]),
    )
    return Fault("bad-names", message, Phrase("move the heading to the top, or remove it"))


def _stands_apart(rows: Sequence[Row]) -> bool:
    """Whether the first row has a title's words and, unlike a name, does not look like the rows below it."""
    first, *others = rows
    is_alone = others[0].line > first.line + 1 or all(len(row.filled()) > 1 for row in others)
    return len(first.filled()) == 1 and is_alone and _may_be_title(first) and not _may_be_title(others[0])


def _name_columns(heading: Row | None, body: Sequence[Row], wanted: str | None) -> list[int]:
    keys = list(map(heading_key, heading.cells)) if heading else []
    surnames = [at for at, key in enumerate(keys) if _SURNAME_HEADING.fullmatch(key)][:1]
    if wanted:
        is_number = wanted.isdecimal() and len(wanted) < 10
        columns = (
            [int(wanted) - 1]
            if is_number
            else [at for at, key in enumerate(keys) if key == heading_key(wanted)]
        )
        if not columns or columns[0] < 0:
            raise NoSuchColumn(wanted)
    elif len([key for key in keys if key]) == 1:
        columns = [at for at, key in enumerate(keys) if key]
    else:
        headed = [at for at, key in enumerate(keys) if _NAME_HEADING.fullmatch(key) and at not in surnames]
        headed = headed or surnames
        columns = [at for at in headed if any(map(str.isalpha, "".join(row.cell(at) for row in body)))]
        columns = columns or headed[:1] or _columns_of_words(body) or [0]
    if len(columns) > 1:
        is_headed = heading and len({keys[at] for at in columns if at < len(keys)} - {""}) == len(columns)
        labels = {at: heading.cell(at) if heading and is_headed else str(at + 1) for at in columns[:50]}
        samples = {at: next((row.cell(at) for row in body if row.cell(at)), "") for at in labels}
        raise WhichColumn({labels[at]: samples[at] for at in labels})
    return columns + [at for at in surnames if at not in columns]


def _columns_of_words(body: Sequence[Row]) -> list[int]:
    """Numbers, dates, classes and addresses have a digit or an @ in every row. A few names may have one."""
    with_letters, with_words = set[int](), set[int]()
    for row in body:
        for at, cell in enumerate(row.cells):
            if any(map(str.isalpha, cell)):
                with_letters.add(at)
                if not re.search(r"[\d@]", cell):
                    with_words.add(at)
    return sorted(with_words or with_letters)


def _name_in(row: Row, columns: Sequence[int], heading: Row | None) -> str:
    """Empty for a row that has only a number, as in a form that is not full."""
    name = tidy(" ".join(unescape_formula(row.cell(at)) for at in columns))
    if heading and any(map(tidy, row.cells[len(heading.cells) :])) and len(heading.cells) == 1:
        if ", " not in row.text:
            raise Fault("bad-names", Phrase("line {line} has more columns than the heading", line=row.line))
        name = tidy(row.text)
    if not name_key(name) and any(map(str.isalpha, "".join(row.cells))):
        raise Fault("bad-names", Phrase("line {line} has no name in the column of names", line=row.line))
    if len(row.cells) == 1 and not row.text.startswith(("'", '"')):
        name = _BULLET.sub("", name)
    return name if name_key(name) else ""


def _require_distinct(people: Iterable[Listed]) -> None:
    first_lines: dict[str, int] = {}
    for name, row in people:
        values = {"line": row.line, "name": quoted(check_text(name))}
        if name_key(name) in first_lines:
            message = Phrase(
                "{name} is on line {first} and on line {line}", first=first_lines[name_key(name)], **values
            )
            raise Fault("bad-names", message, Phrase("if they are two people, add a letter to one"))
        if len(name) > MAX_NAME_LENGTH:
            message = Phrase(
                "line {line}: {name} is too long, since a name can have up to {number} letters",
                number=MAX_NAME_LENGTH,
                **values,
            )
            raise Fault("bad-names", message, Phrase("shorten it, as with an initial"))
        if not is_persons_name(name):
            raise Fault("bad-names", Phrase("line {line}: {name} can't be a player's name", **values))
        first_lines[name_key(name)] = row.line


def _title_remarks(titles: Sequence[Row]) -> list[Phrase]:
    remarks = [
        Phrase("line {line} was taken for a title: {text}", line=row.line, text=quoted(row.filled()[0]))
        for row in titles[:_REMARKS_KEPT]
    ]
    if len(titles) > _REMARKS_KEPT:
        remarks.append(
            Phrase("{number} more lines were taken for titles", number=len(titles) - _REMARKS_KEPT)
        )
    return remarks


def _how_read(heading: Row | None, columns: Sequence[int], people: Sequence[Listed]) -> list[Phrase]:
    if heading:
        used = all_of([quoted(heading.cell(at)) for at in columns])
        return [
            Phrase(
                "line {line} was taken for a heading, and the names are those under {heading}",
                line=heading.line,
                heading=used,
            )
        ]
    if any(len(each.row.filled()) > 1 for each in people):
        return [Phrase("the names are those in column {number}", number=columns[0] + 1)]
    if people and [each for each in people[:2] if _may_be_title(each.row)] == people[:1]:
        return [
            Phrase(
                "{name} was taken for a name; if it is a title, end it with a colon",
                name=quoted(people[0].name),
            )
        ]
    return []
