"""One run of a match or a tournament: which games it plays, the score so far, and when it stops early."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import takewhile

from code9cli.arena.match import Match, PlayedGame, play_match
from code9cli.arena.resume import SavedGames
from code9cli.arena.schedule import Fixture, Lineup, fixtures
from code9cli.collection.scoreboard import Scoreboard
from code9cli.record.record import Record

_FORFEITS_TO_STOP = 10


@dataclass
class Contest:
    tables: Sequence[Lineup]
    games: range
    """Those to play, numbered from 0 over all the tables."""
    deals: Sequence[Record] = ()
    """Empty if the deals come from the seed."""
    board: Scoreboard = field(default_factory=Scoreboard)
    is_strict: bool = False
    """Whether any forfeit stops it."""
    needs_verdict: bool = False
    """Whether it is a test, which is pointless once a bot has shown that it can't play."""

    def fixtures(self) -> Iterator[Fixture]:
        return takewhile(lambda _: not self.is_decided(), fixtures(self.tables, self.games, self.deals))

    def resume(self, match: Match, saved: SavedGames) -> None:
        """Counts the games of an earlier run. Raises CannotResume."""
        for record in saved.read(match, self.fixtures()):
            self.board.add_record(record)

    def play(self, match: Match, jobs: int) -> Generator[PlayedGame, None, None]:
        """Plays until it is decided. Add each game to `board` once it is saved, and close the generator."""
        with closing(play_match(match, self.tables, self.games_left(), jobs, self.deals)) as outcomes:
            for outcome in outcomes:
                yield outcome
                if self.is_decided():
                    return

    def games_left(self) -> range:
        return range(0) if self.is_decided() else self.games[self.board.games :]

    def is_decided(self) -> bool:
        """Whether the run needs no more games, however many were planned."""
        sprt = self.board.sprt
        is_tested = sprt is not None and (sprt.is_better is not None or sprt.is_stalled)
        return is_tested or self.stopped_by() is not None

    def stopped_by(self) -> str | None:
        """The bot whose forfeits end the run, if there is one."""
        entries = self.board.entries
        if self.is_strict:
            return next((name for name, entry in entries.items() if entry.forfeits), None)
        failing = self.board.failing_bot() if self.needs_verdict else None
        return failing if failing and entries[failing].forfeits >= _FORFEITS_TO_STOP else None
