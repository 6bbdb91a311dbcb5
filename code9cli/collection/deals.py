"""Results by deal: the tables of a duplicate evening side by side, and who did best with the same cards."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from code9cli.collection.estimates import Estimate, Samples
from code9cli.collection.names import Roster
from code9cli.collection.scores import POINT, points_of
from code9cli.game.position import Position, make_position, parts_of
from code9cli.record.names import name_key
from code9cli.record.record import Record

_BY_FIRST_APPEARANCE = """
    SELECT suits, grid, seed, players, result, plies FROM games
    ORDER BY min(rowid) OVER (PARTITION BY grid, suits), rowid
"""


class Table(NamedTuple):
    players: dict[str, str]
    result: str
    plies: int


class Deal(NamedTuple):
    start: Position
    seed: str | None
    tables: list[Table]


class DuplicateRow(NamedTuple):
    name: str
    deals: int
    matchpoints: Estimate
    """From 0 to 1. A half is doing just as the others did with the same cards."""


class ByDeal:
    """Games share a deal if they start from the same grid and order of play, wherever they stand."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.roster = Roster()
        self._matchpoints: defaultdict[str, Samples] = defaultdict(Samples)
        self._database = database
        database.execute("CREATE TABLE games (suits, grid, seed, players, result, plies)")

    def add(self, record: Record) -> None:
        for name in record.players.values():
            self.roster.enter(name)
        game = (record.tags.get("Seed"), json.dumps(record.players), record.result, len(record.moves))
        self._database.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)", parts_of(record.start) + game)

    def deals(self) -> Iterator[Deal]:
        """One at a time, in the order they were first met."""
        self._matchpoints.clear()
        for (order, grid), group in groupby(self._database.execute(_BY_FIRST_APPEARANCE), itemgetter(0, 1)):
            known_seed, tables = None, []
            for _, _, seed, players, result, plies in group:
                known_seed = known_seed or seed
                tables.append(Table(json.loads(players), result, plies))
            for player, earned in _matchpoints(order, tables).items():
                self._matchpoints[player].add(earned.total / earned.count)
            yield Deal(make_position(order, grid), known_seed, tables)

    def rows(self) -> list[DuplicateRow]:
        """The best first. Call it once `deals` has run to its end."""
        names = self.roster.names()
        rows = [
            DuplicateRow(names[player], earned.count, earned.mean_share())
            for player, earned in sorted(self._matchpoints.items())
        ]
        return sorted(rows, key=lambda row: -round(row.matchpoints.value, 9))


def _matchpoints(order: str, tables: list[Table]) -> dict[str, Samples]:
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
