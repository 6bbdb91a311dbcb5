"""What `stats` adds up beside the players' tally: the games as a whole, by seat and by deal."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import count, groupby
from math import isqrt
from operator import itemgetter
from typing import NamedTuple

from code9cli.collection.repeats import Repeats
from code9cli.collection.roster import Roster
from code9cli.collection.statistics import POINT, Estimate, Review, Samples, Standing, points_of, review_of
from code9cli.collection.tally import Tally
from code9cli.game.position import Position, make_position, parts_of
from code9cli.record.names import name_key
from code9cli.record.record import Record

_MAX_BARS = 12


class Bar(NamedTuple):
    """The games of `first` to `last` plies."""

    first: int
    last: int
    games: int


class Summary:
    """Lengths are those of finished games. One with no moves written down has none."""

    def __init__(self) -> None:
        self.finished = 0
        self.unfinished = 0
        self.drawn = 0
        self._lengths: Counter[int] = Counter()

    def add(self, record: Record) -> None:
        if record.result == "*":
            self.unfinished += 1
        else:
            self.drawn += record.result == "draw"
            self.finished += 1
            if record.moves:
                self._lengths[len(record.moves)] += 1

    def mean_length(self) -> Estimate | None:
        samples = Samples()
        for plies, games in self._lengths.items():
            samples.add(plies, games)
        return samples.mean()

    def median_length(self) -> float | None:
        games = self._lengths.total()
        return (self._length_at((games - 1) // 2) + self._length_at(games // 2)) / 2 if games else None

    def histogram(self) -> list[Bar]:
        """Bars of one round width. The longest twentieth of the games may share a wider last one."""
        if not self._lengths:
            return []
        shortest, longest = min(self._lengths), max(self._lengths)
        usual = self._length_at((self._lengths.total() - 1) * 19 // 20)
        most = min(_MAX_BARS, 4 + isqrt(self._lengths.total()))
        widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
        width = next(each for each in widths if usual // each - shortest // each + 1 < most)
        firsts = range(shortest - shortest % width, longest + 1, width)[:most]
        lasts = [first - 1 for first in firsts[1:]] + [max(longest, firsts[-1] + width - 1)]
        return [
            Bar(first, last, sum(games for plies, games in self._lengths.items() if first <= plies <= last))
            for first, last in zip(firsts, lasts, strict=True)
        ]

    def _length_at(self, place: int) -> int:
        for plies in sorted(self._lengths):
            place -= self._lengths[plies]
            if place < 0:
                break
        return plies


# The deal decides much, so a deal's games count as one sample. This is Kish's effective number of samples.
_SAMPLES = """
    SELECT players, 1.0 * sum(games) * sum(games) / sum(games * games)
    FROM (SELECT players, count(*) AS games FROM starts GROUP BY players, grid, suits)
    GROUP BY players
"""


class SeatRow(NamedTuple):
    players: int
    seat: int
    """From 1, in order of play."""
    standing: Standing
    score: Estimate | None


class BySeat:
    """Games of two, three and four are kept apart."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._standings: defaultdict[tuple[int, int], Standing] = defaultdict(Standing)
        self._database = database
        database.execute("CREATE TABLE starts (players, suits, grid)")

    def add(self, record: Record) -> None:
        order, grid = parts_of(record.start)
        points = points_of(record.result, order)
        for seat in range(len(order)):
            self._standings[len(order), seat + 1].add(points, seat)
        if points is not None:
            self._database.execute("INSERT INTO starts VALUES (?, ?, ?)", (len(order), order, grid))

    def add_review(self, record: Record, review: Review) -> None:
        for seat, suit in enumerate(record.order, 1):
            self._standings[len(record.order), seat].add_review(review, suit)

    def rows(self) -> list[SeatRow]:
        samples = dict(self._database.execute(_SAMPLES))
        return [
            SeatRow(players, seat, standing, standing.score(samples.get(players)))
            for (players, seat), standing in sorted(self._standings.items())
        ]


class DealOrder(StrEnum):
    INPUT = "input"
    GAMES = "games"
    PLIES = "plies"
    DRAWS = "draws"
    ONE_SIDED = "one-sided"
    EVEN = "even"


_SORT_KEYS = {
    DealOrder.INPUT: "0",
    DealOrder.GAMES: "-count(*)",
    DealOrder.PLIES: "-avg(plies)",
    DealOrder.DRAWS: "-avg(result = 'draw')",
    DealOrder.ONE_SIDED: "-max(avg(first), avg(second), avg(third), avg(fourth))",
    DealOrder.EVEN: "max(avg(first), avg(second), avg(third), avg(fourth))",
}
_GAMES_BY_DEAL = """
    SELECT number, suits, grid, seed, players, result, plies FROM games JOIN (
        SELECT suits, grid, row_number() OVER (ORDER BY min(rowid)) AS number, {sort_key} AS sort_key
        FROM games GROUP BY suits, grid
    ) USING (suits, grid)
    ORDER BY sort_key IS NULL, sort_key, number, games.rowid
"""


class DealTable(NamedTuple):
    players: dict[str, str]
    result: str
    plies: int


class Deal(NamedTuple):
    number: int
    """From 1, in the order in which the deals first appear."""
    start: Position
    seed: str | None
    tables: list[DealTable]


class DuplicateRow(NamedTuple):
    name: str
    deals: int
    matchpoints: Estimate
    """From 0 to 1. A half is doing just as the others did with the same cards."""


class ByDeal:
    """Games share a deal if they start from the same grid and order of play, wherever they stand."""

    def __init__(
        self, database: sqlite3.Connection, sort: DealOrder | None = None, top: int | None = None
    ) -> None:
        self.roster = Roster()
        self.sort, self.top = sort, top
        self._matchpoints: defaultdict[str, Samples] = defaultdict(Samples)
        self._database = database
        database.execute(
            "CREATE TABLE games (suits, grid, seed, players, result, plies, first, second, third, fourth)"
        )

    def add(self, record: Record) -> None:
        for name in record.players.values():
            self.roster.enter(name)
        game = (record.tags.get("Seed"), json.dumps(record.players), record.result, len(record.moves))
        order, grid = parts_of(record.start)
        points = points_of(record.result, order)
        seats = (*points, 0, 0)[:4] if points else (None,) * 4
        self._database.execute(f"INSERT INTO games VALUES (?{', ?' * 9})", (order, grid, *game, *seats))

    def deals(self) -> Iterator[Deal]:
        """The `top` deals, one at a time. The matchpoints count them all."""
        self._matchpoints.clear()
        # Without it, SQLite goes through all the games once for each deal.
        self._database.execute("CREATE INDEX IF NOT EXISTS deals ON games (suits, grid)")
        games = self._database.execute(
            _GAMES_BY_DEAL.format(sort_key=_SORT_KEYS[self.sort or DealOrder.INPUT])
        )
        for shown, ((number, order, grid), group) in enumerate(groupby(games, itemgetter(0, 1, 2))):
            known_seed, tables = None, []
            for *_, seed, players, result, plies in group:
                known_seed = known_seed or seed
                tables.append(DealTable(json.loads(players), result, plies))
            for player, earned in _matchpoints(order, tables).items():
                self._matchpoints[player].add(earned.total / earned.count)
            if self.top is None or shown < self.top:
                yield Deal(number, make_position(order, grid), known_seed, tables)

    def rows(self) -> list[DuplicateRow]:
        """The best first. Call it once `deals` has run to its end."""
        names = self.roster.names()
        rows = [
            DuplicateRow(names[player], earned.count, earned.mean_share())
            for player, earned in sorted(self._matchpoints.items())
        ]
        return sorted(rows, key=lambda row: -round(row.matchpoints.value, 9))


def _matchpoints(order: str, tables: list[DealTable]) -> dict[str, Samples]:
    """Each player's scores on one deal, set against those of the same suit at its other finished tables."""
    finished = [(table, points) for table in tables if (points := points_of(table.result, order))]
    earned: defaultdict[str, Samples] = defaultdict(Samples)
    for seat, suit in enumerate(order if len(finished) > 1 else ""):
        total = sum(points[seat] for _, points in finished)
        for table, points in finished:
            if player := name_key(table.players.get(suit, "")):
                elsewhere = (total - points[seat]) / (len(finished) - 1)
                earned[player].add(0.5 + (points[seat] - elsewhere) / (2 * POINT))
    return earned


Grouping = Tally | BySeat | ByDeal


def count_games(records: Iterable[Record], grouping: Grouping, repeats: Repeats) -> Summary:
    """Adds each game to `grouping`, once however often it is given."""
    summary = Summary()

    def new_games() -> Iterator[Record]:
        for record in records:
            if repeats.is_new_game(record):
                summary.add(record)
                yield record
            if not record.notes or isinstance(grouping, ByDeal):
                continue
            if (review := review_of(record)) and repeats.is_new_review(record):
                grouping.add_review(record, review)

    if isinstance(grouping, Tally):
        grouping.add_all(new_games())
    else:
        for record in new_games():
            grouping.add(record)
    return summary
