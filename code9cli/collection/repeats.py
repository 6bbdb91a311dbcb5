"""Notices a game that is given twice, as when a folder holds a file and its copy."""

import sqlite3

from code9cli.record.identity import game_digest
from code9cli.record.record import Record


class Repeats:
    """A repeat has the `game_key` of an earlier game. Its notes may differ."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.count = 0
        self._cursor = database.cursor()
        database.execute("CREATE TABLE known_games (digest INTEGER PRIMARY KEY)")
        database.execute("CREATE TABLE known_reviews (digest INTEGER PRIMARY KEY)")

    def is_new_game(self, record: Record) -> bool:
        if self._cursor.execute(
            "INSERT OR IGNORE INTO known_games VALUES (?)", (game_digest(record),)
        ).rowcount:
            return True
        self.count += 1
        return False

    def is_new_review(self, record: Record) -> bool:
        """Asked apart, since the reviewed copy of a game may come after the plain one."""
        insert = "INSERT OR IGNORE INTO known_reviews VALUES (?)"
        return self._cursor.execute(insert, (game_digest(record),)).rowcount > 0
