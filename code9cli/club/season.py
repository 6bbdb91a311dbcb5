"""Which records are the club's, and what they add up to. The terminal and the browser both count with this.

A club table is its `Date`, `Round` and `Table`. Where several records claim one table, only one counts.
"""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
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
from code9cli.record.result_only import has_made_up_deal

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
        return depth_of_file(self.file)


def depth_of_file(path: str) -> int:
    return os.path.abspath(path).count(os.sep)


def may_be_copy(one: Record, other: Record) -> bool:
    """Whether the two may be one game, though some of its players were renamed in one of them."""
    has_seat_in_common = bool(one.players.items() & other.players.items())
    return is_same_game(one, other) or (
        one.start == other.start and (has_seat_in_common or has_made_up_deal(one))
    )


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
        """False if the one left out is only a copy, or a backup from before a correction or a rename."""
        ours, theirs = self.counted.record, self.left_out.record
        if self.left_out.depth > self.counted.depth and ours.start == theirs.start:
            return ours.result == "*" and not continues(ours, replace(theirs, players=ours.players))
        return not continues(ours, theirs)

    @property
    def is_another_game(self) -> bool:
        """Whether other players finished it. The club's standings leave it out, but it was played."""
        ours, theirs = self.counted, self.left_out
        is_backup = theirs.depth > ours.depth or (
            theirs.file != ours.file and may_be_copy(theirs.record, ours.record)
        )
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
    def keeping_precedence(self, backups: Collection[str]) -> Iterator[None]:
        """For a change to all files but the backups. Those stay the oldest, and the rest keep their order."""
        times = {file: abs(time) for file, time in self._times.items() if file not in backups}
        try:
            yield
        finally:
            if any(_modified(file) != time for file, time in times.items()):
                newest_backup = max((abs(self._times.get(file, 0)) for file in backups), default=0)
                shift = max(newest_backup - min(times.values()), 0) + _TWO_SECONDS
                for file, time in times.items():
                    with suppress(OSError):
                        os.utime(file, ns=(time + shift,) * 2)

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
