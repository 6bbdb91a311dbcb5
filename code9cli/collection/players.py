"""Results by player."""

from collections import Counter, defaultdict
from typing import NamedTuple

from code9cli.collection.estimates import Estimate
from code9cli.collection.names import Roster
from code9cli.collection.ratings import rate
from code9cli.collection.scores import POINT, Standing, points_of
from code9cli.game.position import parts_of
from code9cli.record.record import Record
from code9cli.record.values import accuracy_of


class PlayerRow(NamedTuple):
    name: str
    standing: Standing
    rating: Estimate | None


class ByPlayer:
    """A finished game is rated if all in it are named and not all alike, unless forfeited unplayed."""

    def __init__(self) -> None:
        self.roster = Roster()
        self._standings: defaultdict[str, Standing] = defaultdict(Standing)
        self._tables: Counter[tuple[str, ...]] = Counter()
        self._rated_points: Counter[str] = Counter()

    def add(self, record: Record) -> None:
        order = parts_of(record.start)[0]
        points, accuracy = points_of(record.result, order), accuracy_of(record)
        table = [self.roster.enter(record.players.get(suit, "")) for suit in order]
        for seat, player in enumerate(table):
            if player:
                standing = self._standings[player]
                standing.add(points, seat)
                if order[seat] in accuracy:
                    standing.accuracy.add(accuracy[order[seat]])
        was_played = record.moves or record.tags.get("Termination") != "forfeit"
        if points is not None and was_played and all(table) and len(set(table)) > 1:
            self._tables[tuple(sorted(table))] += 1
            for player, won in zip(table, points, strict=True):
                self._rated_points[player] += won

    def rows(self) -> list[PlayerRow]:
        """The best rating first, and those with none last."""
        ratings = rate(self._tables, {player: won / POINT for player, won in self._rated_points.items()})
        names = self.roster.names()
        rows = [
            PlayerRow(names[key], each, ratings.get(key)) for key, each in sorted(self._standings.items())
        ]
        return sorted(rows, key=lambda row: (0, -round(row.rating.value, 3)) if row.rating else (1, 0))
