"""A club's rounds. Each table of one is a record, with the tags `Date`, `Round` and `Table`."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from code9cli.record.dates import written_date
from code9cli.record.names import name_key
from code9cli.record.record import Record
from code9cli.record.tags import CONTINUED_TAG, DEVICES_TAG

_NUMBER = re.compile(r"\s*([0-9]{1,9})(?![0-9])")


class RoundId(NamedTuple):
    date: str
    number: int
    """The number that the tag starts with, so 2 for "2.1". It is 0 if there is none."""


def is_club_table(record: Record) -> bool:
    return "Table" in record.tags and "Round" in record.tags


def counts_as_table(record: Record) -> bool:
    """A game that went on in another record counts there."""
    return is_club_table(record) and CONTINUED_TAG not in record.tags


def _leading_number(text: str) -> int:
    return int(found[1]) if (found := _NUMBER.match(text)) else 0


def round_in(tags: Mapping[str, str]) -> RoundId:
    return RoundId(written_date(tags.get("Date", "")), _leading_number(tags.get("Round", "")))


def round_of(record: Record) -> RoundId:
    return round_in(record.tags)


def table_number(record: Record) -> int:
    return _leading_number(record.tags.get("Table", ""))


def names_at(record: Record) -> list[str]:
    """In order of play, without the seats that have no name."""
    return [name for suit in record.order if name_key(name := record.players.get(suit, ""))]


def next_round(rounds: Iterable[RoundId], date: str) -> RoundId:
    """Each evening's rounds count from 1."""
    return RoundId(date, 1 + max((each.number for each in rounds if each.date == date), default=0))


def is_unplayed(record: Record) -> bool:
    """Whether it has no move, note or result."""
    return is_club_table(record) and record.result == "*" and not record.moves and not record.notes


def is_prepared(record: Record) -> bool:
    """Whether its real cards were entered, in place of the seating's seed, or a device has taken a seat."""
    return "Seed" not in record.tags or DEVICES_TAG in record.tags


def takes_entered_result(record: Record) -> bool:
    """Any result can be corrected, unless the moves themselves give it."""
    return not record.moves or record.position.result == "*"
