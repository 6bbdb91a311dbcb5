"""Results by player."""

from collections import Counter, defaultdict
from typing import NamedTuple

from code9cli.collection.estimates import Estimate
from code9cli.collection.names import Roster
from code9cli.collection.ratings import rate
from code9cli.collection.scores import POINT, Standing, points_of
from code9cli.collection.summary import accuracy_of
from code9cli.game.position import parts_of
from code9cli.record.record import Record


class PlayerRow(NamedTuple):
    name: str
    standing: Standing
    rating: Estimate | None


class ByPlayer:
    """A game is rated if it is finished, everyone in it is named, and they are not all one player."""

    def __init__(self) -> None:
        self._roster = Roster()
        self._standings: defaultdict[str, Standing] = defaultdict(Standing)
        self._tables: Counter[tuple[str, ...]] = Counter()
        self._rated_points: Counter[str] = Counter()

    def add(self, record: Record) -> None:
        order = parts_of(record.start)[0]
        points, accuracy = points_of(record.result, order), accuracy_of(record)
        table = [self._roster.enter(record.players.get(suit, "")) for suit in order]
        for seat, player in enumerate(table):
            if player:
                standing = self._standings[player]
                standing.add(points, seat)
                if order[seat] in accuracy:
                    standing.accuracy.add(accuracy[order[seat]])
        if points is not None and all(table) and len(set(table)) > 1:
            self._tables[tuple(sorted(table))] += 1
            for player, won in zip(table, points, strict=True):
                self._rated_points[player] += won

    def rows(self) -> list[PlayerRow]:
        """The best rating first, and those with none last."""
        ratings = rate(self._tables, {player: won / POINT for player, won in self._rated_points.items()})
        names = self._roster.names()
        rows = [
            PlayerRow(names[key], each, ratings.get(key)) for key, each in sorted(self._standings.items())
        ]
        return sorted(rows, key=lambda row: (0, -round(row.rating.value, 3)) if row.rating else (1, 0))
