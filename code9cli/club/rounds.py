"""A club's rounds. Each table of one is a record, with the tags `Date`, `Round` and `Table`."""

from collections.abc import Iterable
from typing import NamedTuple

from code9cli.record.dates import written_date
from code9cli.record.names import name_key
from code9cli.record.record import Record
from code9cli.record.tags import CONTINUED_TAG


class RoundId(NamedTuple):
    """They sort in the order of play."""

    date: str
    number: int
    """0 if the record has no such number."""


def is_club_table(record: Record) -> bool:
    return "Table" in record.tags and "Round" in record.tags


def _number(text: str) -> int:
    return int(text) if text.strip().isdecimal() and len(text) < 10 else 0


def round_of(record: Record) -> RoundId:
    return RoundId(written_date(record.tags.get("Date", "")), _number(record.tags.get("Round", "")))


def table_number(record: Record) -> int:
    return _number(record.tags.get("Table", ""))


def names_at(record: Record) -> list[str]:
    """In order of play, without the seats that have no name."""
    return [name for suit in record.order if name_key(name := record.players.get(suit, ""))]


def by_round(records: Iterable[Record]) -> dict[RoundId, list[Record]]:
    """The rounds and their tables, in order. A game that went on in another record counts there."""
    rounds: dict[RoundId, list[Record]] = {}
    for record in sorted(records, key=lambda each: (round_of(each), table_number(each))):
        if CONTINUED_TAG not in record.tags:
            rounds.setdefault(round_of(record), []).append(record)
    return rounds


def next_round(rounds: Iterable[RoundId], date: str) -> RoundId:
    """Each evening's rounds count from 1."""
    return RoundId(date, 1 + max((each.number for each in rounds if each.date == date), default=0))


def is_unplayed(record: Record) -> bool:
    """Whether nothing would be lost with it but a seating."""
    return is_club_table(record) and record.result == "*" and not record.moves and not record.notes
