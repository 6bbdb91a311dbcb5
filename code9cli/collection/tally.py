"""Each player's results and rank. A family's score, a club's standings and a match all count with this."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from code9cli.collection.crosstable import Crosstable
from code9cli.collection.roster import Roster, near_spellings
from code9cli.collection.statistics import POINT, Review, Standing, points_of
from code9cli.game.position import parts_of
from code9cli.record.names import loose_key, name_key
from code9cli.record.record import Record

_SIXTHS = 6
"""In sixths, a mean over one, two or three rivals is a whole number, so that ties are exact."""


class RankedPlayer(NamedTuple):
    rank: int
    """From 1. Players who are level after every tie-break share one."""
    key: str
    name: str
    standing: Standing
    head_to_head: float
    """The points won, less those conceded, against the others who have the same points."""
    rivals_points: float
    """For each game, the mean of the rivals' total points, summed."""


def _outcome(record: Record) -> tuple[str, tuple[tuple[str, str], ...], str, bool]:
    was_played = bool(record.moves) or record.tags.get("Termination") != "forfeit"
    return parts_of(record.start)[0], tuple(record.players.items()), record.result, was_played


class Tally:
    """Spellings of a name that have one `name_key` are one player, who is known here by that key."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self.roster = Roster()
        self.standings: defaultdict[str, Standing] = defaultdict(Standing)
        self.crosstable = Crosstable()
        """Of the finished games in which all are named and not all alike, unless forfeited unplayed."""
        self.add_all(records)

    def add_all(self, records: Iterable[Record]) -> None:
        # Most games repeat the players and the result of another, so each kind is worked out once.
        for (order, players, result, was_played), games in Counter(map(_outcome, records)).items():
            names = [dict(players).get(suit, "") for suit in order]
            self.add_result(names, points_of(result, order), was_played, games)

    def add_result(
        self, names: Sequence[str], points: tuple[int, ...] | None, was_played: bool = True, games: int = 1
    ) -> None:
        """`names` and `points` are by seat. `points` is from `points_of`."""
        keys = [self.roster.enter(name, games) for name in names]
        for seat, key in enumerate(keys):
            if key:
                self.standings[key].add(points, seat, games)
        if points is not None and was_played and all(keys) and len(set(keys)) > 1:
            self.crosstable.add(keys, points, games)

    def add_review(self, record: Record, review: Review) -> None:
        for suit, name in record.players.items():
            if key := name_key(name):
                self.standings[key].add_review(review, suit)

    def ranking(self) -> list[RankedPlayer]:
        """By points, then the games between the tied, then the rivals' points. The level go by name."""
        points = {key: standing.points for key, standing in self.standings.items()}
        head_to_head, rivals_points = self._tie_breaks(points)

        def merit(key: str) -> tuple[int, int, int]:
            return -points[key], -head_to_head[key], -rivals_points[key]

        names, ranking = self.roster.names(), list[RankedPlayer]()
        for _, level in groupby(sorted(sorted(points), key=merit), merit):
            rank = len(ranking) + 1
            for key in level:
                tie_breaks = head_to_head[key] / POINT, rivals_points[key] / (POINT * _SIXTHS)
                ranking.append(RankedPlayer(rank, key, names[key], self.standings[key], *tie_breaks))
        return ranking

    def _tie_breaks(self, points: dict[str, int]) -> tuple[Counter[str], Counter[str]]:
        head_to_head, rivals_points = Counter[str](), Counter[str]()
        for result, games in self.crosstable.results.items():
            at_the_table = sum(points[key] for key, _ in result)
            for key, won in result:
                # The mean, so that a table of four counts for no more than one of three.
                rivals_points[key] += games * ((at_the_table - points[key]) * _SIXTHS // (len(result) - 1))
                for rival, conceded in result:
                    if points[rival] == points[key]:
                        head_to_head[key] += games * (won - conceded)
        return head_to_head, rivals_points

    def against(self, names: Sequence[str]) -> list[list[Standing | None]]:
        """The crosstable of these players: a row for each, with their results at tables with each other."""
        against, keys = self.crosstable.against(), [name_key(name) for name in names]
        return [[against.get(key, {}).get(rival) for rival in keys] for key in keys]

    def doubtful_names(self) -> Iterator[list[str]]:
        """The groups of names that may be one person's.

        They differ only by accents, or one has a single game and is a slip away from a regular it never met.
        """
        yield from self.roster.look_alikes()
        names = self.roster.names()
        games = {names[key]: each.games + each.unfinished for key, each in sorted(self.standings.items())}
        if new := [name for name, count in games.items() if count == 1]:
            regulars = [name for name, count in games.items() if count > 1]
            lone = {name_key(name) for name in new}
            tables = {key: table for table in self.crosstable.tables for key in table if key in lone}
            for name, regular in near_spellings(new, regulars):
                have_met = name_key(regular) in tables.get(name_key(name), ())
                if not have_met and loose_key(name) != loose_key(regular):
                    yield [regular, name]
