"""Notices a game that is given twice, as when a folder holds a file and its copy."""

import sqlite3

from code9cli.collection.scratch import DigestSet
from code9cli.record.identity import game_digest
from code9cli.record.record import Record


class Repeats:
    """A repeat has the `game_key` of an earlier game. Its notes may differ."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.count = 0
        self._games, self._reviews = DigestSet(database, "known_games"), DigestSet(database, "known_reviews")

    def is_new_game(self, record: Record) -> bool:
        if self._games.add(game_digest(record)):
            return True
        self.count += 1
        return False

    def is_new_review(self, record: Record) -> bool:
        """Asked apart, since the reviewed copy of a game may come after the plain one."""
        return self._reviews.add(game_digest(record))
