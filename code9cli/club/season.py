"""Which records are the club's, and what they add up to. The terminal and the browser both count with this.

A club table is its `Date`, `Round` and `Table`. Where several records claim one table, only one counts.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from code9cli.club.name_list import is_persons_name
from code9cli.club.rounds import (
    RoundId,
    counts_as_table,
    names_at,
    next_round,
    round_in,
    round_of,
    table_number,
)
from code9cli.collection.tally import Tally
from code9cli.notation.reader import Reading
from code9cli.record.dates import date_readings
from code9cli.record.identity import continues, game_key
from code9cli.record.names import name_key
from code9cli.record.record import Record

_LABEL = re.compile(r'\b(date|round|table)"?\s*:?\s*["“]([^"”\]\n]{1,40})', re.IGNORECASE)


class Table:
    """A record of a club table, and where it is."""

    def __init__(self, file: str, game: int, record: Record) -> None:
        self.file, self.game, self.record = file, game, record
        self.round, self.number = round_of(record), record.tags["Table"].strip()
        self.order, self.names = "".join(record.order), names_at(record)
        self.keys = [name_key(record.players.get(suit, "")) for suit in self.order]
        """By seat. It is empty for one that has no name."""
        # In the order of play. "2.1" and "2.2" are two parts of round 2, which may each have a table 1.
        part = record.tags["Round"].strip().lstrip("0")
        self.id = (self.round, part, table_number(record), self.number.lstrip("0"))

    @cached_property
    def version(self) -> str:
        """Changes with the deal, the players, the moves and the result."""
        return sha256(repr(game_key(self.record)).encode(errors="replace")).hexdigest()[:16]

    def precedence(self) -> tuple[int, bool, int, str, int]:
        """The least counts. A backup tends to lie in a folder below, or to have a longer name.

        Times are left out, since copying a folder changes them, and must not change its standings.
        """
        path = os.path.abspath(self.file)
        return path.count(os.sep), self.record.result == "*", len(path), path, -self.game


def version_of_round(tables: Iterable[Table]) -> str:
    return sha256(" ".join(table.version for table in tables).encode()).hexdigest()[:16]


class Unreadable(NamedTuple):
    """A record that may be a club table, or a whole file. `round` and `number` are what can be made out."""

    file: str
    game: int = 0
    round: RoundId | None = None
    number: str = ""


@dataclass
class Duplicate:
    left_out: Table
    counted: Table

    @cached_property
    def disagrees(self) -> bool:
        """False if the one that is left out is only a copy, perhaps an older one."""
        return not continues(self.counted.record, self.left_out.record)


def tables_in(readings: Iterable[Reading]) -> Iterator[Table | Unreadable]:
    """The club's tables among any records. A bad record that shows no sign of being one is left out."""
    for reading in readings:
        if record := reading.record:
            if counts_as_table(record):
                yield Table(reading.file, reading.number, record)
            continue
        tags = {name.title(): value for name, value in _LABEL.findall(reading.piece.text)}
        if "Table" in tags or "Round" in tags or reading.piece.fault:
            round_id = round_in(tags) if "Round" in tags else None
            yield Unreadable(reading.file, reading.number, round_id, tags.get("Table", ""))


class Season:
    """The club's tables as they were at one moment."""

    def __init__(self, found: Iterable[Table | Unreadable]) -> None:
        self.unreadable: list[Unreadable] = []
        self.duplicates: list[Duplicate] = []
        self.rounds: dict[RoundId, list[Table]] = {}
        """The tables that count. Rounds and tables are in the order of play."""
        claims: defaultdict[RoundId, dict[tuple[object, ...], list[Table]]] = defaultdict(dict)
        for each in found:
            if isinstance(each, Table):
                claims[each.round].setdefault(each.id, []).append(each)
            else:
                self.unreadable.append(each)
        for round_id in sorted(claims, key=_in_order_of_play):
            self.rounds[round_id] = [self._counted(claims[round_id][id]) for id in sorted(claims[round_id])]
        self.evenings = list(dict.fromkeys(round_id.date for round_id in self.rounds))

    def _counted(self, claims: list[Table]) -> Table:
        if len(claims) > 1:
            claims.sort(key=Table.precedence)
            self.duplicates += [Duplicate(other, claims[0]) for other in claims[1:]]
        return claims[0]

    def rounds_of(self, evening: str) -> dict[RoundId, list[Table]]:
        return {round_id: tables for round_id, tables in self.rounds.items() if round_id.date == evening}

    def tables(self) -> list[Table]:
        return [table for tables in self.rounds.values() for table in tables]

    def records(self, evening: str | None = None) -> Iterator[Record]:
        """Of the whole season, or of one evening."""
        rounds = self.rounds if evening is None else self.rounds_of(evening)
        return (table.record for tables in rounds.values() for table in tables)

    def tally(self, evening: str | None = None) -> Tally:
        return Tally(self.records(evening))

    def latest_evening(self, tonight: str) -> str:
        """Tonight, unless only other evenings have rounds."""
        return tonight if tonight in self.evenings or not self.evenings else self.evenings[-1]

    def next_round(self, evening: str) -> RoundId:
        """A round whose tables can't be read keeps its number."""
        return next_round([*self.rounds, *(each.round for each in self.unreadable if each.round)], evening)

    @cached_property
    def people(self) -> list[str]:
        """Everyone who has sat at a table, as they were last spelt. The computer is nobody."""
        spellings = {
            name: None
            for tables in reversed(self.rounds.values())
            for table in tables
            for name in table.names
        }
        names = {
            name_key(name): name.strip() for name in reversed(spellings) if is_persons_name(name.strip())
        }
        return [names[key] for key in sorted(names)]


def _in_order_of_play(round_id: RoundId) -> tuple[object, ...]:
    """Rounds whose date is unknown come first."""
    return date_readings(round_id.date)[:1], round_id
