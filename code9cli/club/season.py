"""Which records are the club's, and what they add up to. The terminal and the browser both count with this.

A club table is its `Date`, `Round` and `Table`. Where several records claim one table, only one counts.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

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
from code9cli.record.identity import continues, differing_labels, game_key, is_same_game
from code9cli.record.names import is_persons_name, name_key
from code9cli.record.record import Record

_LABEL = re.compile(r'\b(date|round|table)"?\s*:?\s*["“]([^"”\]\n]{1,40})', re.IGNORECASE)
_TWO_SECONDS = 2 * 10**9
"""The least change of a file's time that every file system keeps, so that backup programs notice it."""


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

    @property
    def depth(self) -> int:
        return os.path.abspath(self.file).count(os.sep)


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
        """False if the one that is left out is only a copy, or a backup from before a correction."""
        ours, theirs = self.counted.record, self.left_out.record
        is_backup = (
            self.left_out.depth > self.counted.depth and ours.result != "*" and is_same_game(ours, theirs)
        )
        return not (is_backup or continues(ours, theirs))

    @property
    def is_another_game(self) -> bool:
        """Whether other players finished it. The club's standings leave it out, but it was played."""
        ours, theirs = self.counted, self.left_out
        is_backup = theirs.depth > ours.depth
        return (
            theirs.record.result != "*"
            and not is_backup
            and bool(differing_labels(ours.record, theirs.record))
        )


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
        self._times = _times_of_rivals(rivals for tables in claims.values() for rivals in tables.values())
        for round_id in sorted(claims, key=_in_order_of_play):
            self.rounds[round_id] = [self._counted(claims[round_id][id]) for id in sorted(claims[round_id])]
        self.evenings = list(dict.fromkeys(round_id.date for round_id in self.rounds))

    def _counted(self, claims: list[Table]) -> Table:
        if len(claims) > 1:
            claims.sort(key=self._precedence)
            self.duplicates += [Duplicate(other, claims[0]) for other in claims[1:]]
        return claims[0]

    def _precedence(self, table: Table) -> tuple[object, ...]:
        """The least counts. spec/club.md has the rules."""
        time = self._times.get(table.file, 0)
        return table.depth, not table.record.moves, time, len(table.file), table.file, -table.game

    @contextmanager
    def keeping_precedence(self) -> Iterator[None]:
        """For a change to all the files, which must not alter which of two copies was changed last."""
        try:
            yield
        finally:
            if any(_modified(file) != abs(time) for file, time in self._times.items()):
                for file, time in self._times.items():
                    with suppress(OSError):
                        os.utime(file, ns=(abs(time) + _TWO_SECONDS,) * 2)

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


def _times_of_rivals(claims: Iterable[list[Table]]) -> dict[str, int]:
    """For files at one depth that hold the same table: when each was changed, negated if the later counts.

    Of two files that agree, the older is the original. Once they differ, the one in use was changed last.
    """
    files, differing = set[str](), set[str]()
    for tables in (tables for tables in claims if len(tables) > 1):
        least = min(table.depth for table in tables)
        if len(rivals := [table for table in tables if table.depth == least]) > 1:
            files.update(table.file for table in rivals)
            if len({table.version for table in rivals}) > 1:
                differing.update(table.file for table in rivals)
    return {file: -_modified(file) if file in differing else _modified(file) for file in files}


def _modified(file: str) -> int:
    try:
        return os.stat(file).st_mtime_ns
    except OSError:  # standard input, for one
        return 0


def _in_order_of_play(round_id: RoundId) -> tuple[object, ...]:
    """Rounds whose date is unknown come first."""
    return date_readings(round_id.date)[:1], round_id
