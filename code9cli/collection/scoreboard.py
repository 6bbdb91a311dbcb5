"""The figures of a match or a tournament. They come from its records alone, so saved ones give the same."""

import json
import re
import sqlite3
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple
from zlib import crc32

from code9cli.collection.roster import Roster
from code9cli.collection.sprt import Sprt, elo_at
from code9cli.collection.statistics import POINT, Estimate, Score, points_of
from code9cli.collection.tally import Tally
from code9cli.game.deal import seating
from code9cli.record.names import name_key
from code9cli.record.record import Record

_ROUND = re.compile(r"([1-9][0-9]{0,14})(?:\.([0-9]{1,14}))?")
_GAMES_FOR_EACH_FORFEIT = 20
"""A bot that forfeits more than one game in so many can't play, and no test against it is fair."""


class Played(NamedTuple):
    """What counts of a finished game. `names` and `points` are in order of play."""

    round: int
    table: int
    start: str
    names: list[str]
    points: list[int]
    termination: str
    checksum: int
    """Of the moves; 0 for none."""


def played_in(record: Record) -> Played | None:
    """None unless the game is finished and every seat has a name of its own."""
    names = [record.players.get(suit, "") for suit in record.order]
    points = points_of(record.result, "".join(record.order))
    if points is None or len(set(map(name_key, names)) - {""}) < len(names):
        return None
    label = _ROUND.fullmatch(record.tags.get("Round", ""))
    number, table = (int(label[1]), int(label[2] or 0)) if label else (0, 0)
    termination, checksum = record.tags.get("Termination", ""), crc32("".join(record.moves).encode())
    return Played(number, table, str(record.start), names, list(points), termination, checksum)


def _is_forfeited_to(name: str, game: Played) -> bool:
    return game.termination == "forfeit" and game.points[game.names.index(name)] > 0


@dataclass
class Entry:
    score: Score = field(default_factory=Score)
    forfeits: int = 0


class Scoreboard:
    """A table's games on one deal are one sample. They count once it has played them all, or at `close`."""

    def __init__(self, sprt: Sprt | None = None) -> None:
        self.sprt = sprt
        self.entries: dict[str, Entry] = {}
        """In the order in which the bots were given."""
        self.games = self.repeats = self.samples = self.uneven = 0
        self.draws: Counter[str] = Counter()
        """The drawn games, by their Termination tag, which is empty where nobody could move."""
        self._earned_points = self._earned_games = 0
        self.tally = Tally()
        self.tables = self.tally.crosstable.tables
        self._open: defaultdict[tuple[str, frozenset[str]], list[Played]] = defaultdict(list)

    def add_record(self, record: Record) -> None:
        """Takes a finished game in which every seat has a name."""
        game = played_in(record)
        assert game
        self.add(game)

    def add(self, game: Played) -> None:
        size = len(game.names)
        earlier_deals, rotation = divmod(max(game.round - 1, 0), size)
        for _, name in sorted(zip(seating(size, earlier_deals + 1, rotation), game.names, strict=True)):
            self.entries.setdefault(name, Entry())
        self.games += 1
        # A bot that forfeits before its first move has failed, so unlike a person's absence that is rated.
        self.tally.add_result(game.names, tuple(game.points), was_played=True)
        if all(game.points):
            self.draws[game.termination] += 1
        elif game.termination == "forfeit":
            self.entries[game.names[game.points.index(0)]].forfeits += 1
        key = game.start, frozenset(game.names)
        self._open[key].append(game)
        if len(self._open[key]) == size:
            self._count(self._open.pop(key))

    def close(self) -> None:
        while self._open:
            self.uneven += 1
            self._count(self._open.popitem()[1])

    def ratings(self) -> dict[str, Estimate]:
        ratings = self.tally.crosstable.ratings()
        return {name: ratings[name_key(name)] for name in self.entries}

    def _count(self, games: list[Played]) -> None:
        self.samples += 1
        checksums = [game.checksum for game in games if game.checksum]
        self.repeats += len(checksums) - len(set(checksums))
        for game in games:
            for seat, name in enumerate(game.names):
                self.entries[name].score.add(self.samples, tuple(game.points), seat)
        first, size = next(iter(self.entries)), len(games[0].names)
        if first in games[0].names and not any(_is_forfeited_to(first, game) for game in games):
            points = sum(game.points[game.names.index(first)] for game in games)
            self._earned_points += points
            self._earned_games += len(games)
            if self.sprt and len(games) == size:
                self.sprt.add(points / (POINT * size), size)

    def earned_score(self) -> float:
        """The first bot's score, without the deals in which an opponent forfeited."""
        return self._earned_points / (POINT * max(self._earned_games, 1))

    def failing_bot(self) -> str | None:
        """A bot that has forfeited too often for any verdict."""
        allowed = self.games / _GAMES_FOR_EACH_FORFEIT
        return next((name for name, entry in self.entries.items() if entry.forfeits > allowed), None)

    def verdict(self) -> bool | None:
        """Whether the sequential test found the first bot better. None unless it is settled and fair."""
        return self.sprt.is_better if self.sprt and not self.failing_bot() else None

    def elo(self) -> tuple[float | None, ...] | None:
        """Between just two bots: the first one's lead, and the ends of its interval."""
        scores = [entry.score for entry in self.entries.values()]
        return tuple(map(elo_at, scores[0].estimate())) if len(scores) == 2 else None


class SavedMatch:
    """Records in any order. They are scored in the order of their rounds."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.left_out = 0
        self.roster = Roster()
        self._database = database
        database.execute("CREATE TABLE games (round, place, game)")

    def add(self, record: Record) -> None:
        if game := played_in(record):
            for name in game.names:
                self.roster.enter(name)
            self._database.execute("INSERT INTO games VALUES (?, ?, ?)", (*game[:2], json.dumps(game)))
        else:
            self.left_out += 1

    def scoreboard(self, sprt: Sprt | None) -> Scoreboard:
        board, names = Scoreboard(sprt), self.roster.names()
        for (saved,) in self._database.execute("SELECT game FROM games ORDER BY round, place, rowid"):
            game = Played(*json.loads(saved))
            board.add(game._replace(names=[names[name_key(name)] for name in game.names]))
        board.close()
        return board
