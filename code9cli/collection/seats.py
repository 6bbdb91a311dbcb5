"""Results by seat: what it is worth to move first, second, third or last."""

import sqlite3
from collections import defaultdict
from typing import NamedTuple

from code9cli.collection.estimates import Estimate
from code9cli.collection.scores import Standing, points_of
from code9cli.game.position import parts_of
from code9cli.record.record import Record
from code9cli.record.values import accuracy_of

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
        points, accuracy = points_of(record.result, order), accuracy_of(record)
        for seat, suit in enumerate(order):
            standing = self._standings[len(order), seat + 1]
            standing.add(points, seat)
            if suit in accuracy:
                standing.accuracy.add(accuracy[suit])
        if points is not None:
            self._database.execute("INSERT INTO starts VALUES (?, ?, ?)", (len(order), order, grid))

    def rows(self) -> list[SeatRow]:
        samples = dict(self._database.execute(_SAMPLES))
        return [
            SeatRow(players, seat, standing, standing.score(samples.get(players)))
            for (players, seat), standing in sorted(self._standings.items())
        ]
