"""Who has played whom, with what result: all that ratings and a crosstable need, for people and for bots."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from code9cli.collection.statistics import POINT, Estimate, Standing


class Crosstable:
    """Memory grows with the number of line-ups, not of games."""

    def __init__(self) -> None:
        self.tables: Counter[tuple[str, ...]] = Counter()
        """The number of games of each line-up, its players sorted."""
        self.results: Counter[tuple[tuple[str, int], ...]] = Counter()
        """The number of games of each line-up with each result, as pairs of a player and their points."""

    def add(self, players: Sequence[str], points: Sequence[int], games: int = 1) -> None:
        """Adds finished games that ended alike. `points` are each player's, as from `points_of`."""
        self.tables[tuple(sorted(players))] += games
        self.results[tuple(sorted(zip(players, points, strict=True)))] += games

    def against(self) -> dict[str, dict[str, Standing]]:
        """By player and rival: the player's results in the games that both were in."""
        standings: dict[str, dict[str, Standing]] = defaultdict(lambda: defaultdict(Standing))
        for result, games in self.results.items():
            players, points = zip(*result, strict=True)
            for seat, player in enumerate(players):
                for rival in set(players) - {player}:
                    standings[player][rival].add(points, seat, games)
        return {player: dict(rivals) for player, rivals in standings.items()}

    def ratings(self) -> dict[str, Estimate]:
        from code9cli.collection.ratings import rate  # numpy is slow to import

        points: Counter[str] = Counter()
        for result, games in self.results.items():
            for player, won in result:
                points[player] += won * games
        return rate(self.tables, {player: won / POINT for player, won in points.items()})
