"""Room on disk for what must be remembered of every game, so that memory stays flat."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

MOST_IN_MEMORY = 150_000
"""So many digests take about as much memory as SQLite's cache."""


@contextmanager
def scratch_database() -> Iterator[sqlite3.Connection]:
    """It spills from memory to a temporary file, which SQLite removes. Raises OSError if that fails."""
    try:
        with closing(sqlite3.connect("")) as database:
            database.execute("PRAGMA journal_mode = OFF")
            database.execute("PRAGMA cache_size = -8000")  # KiB
            yield database
    except sqlite3.OperationalError as error:
        raise OSError(errno.EIO, f"cannot use a temporary file: {error}") from None


class DigestSet:
    """A set of 64-bit numbers, kept in memory until there are many, and then in the database."""

    def __init__(self, database: sqlite3.Connection, name: str) -> None:
        database.execute(f"CREATE TABLE {name} (digest INTEGER PRIMARY KEY)")
        self._database, self._insert = database, f"INSERT OR IGNORE INTO {name} VALUES (?)"
        self._in_memory: set[int] = set()
        self._has_spilled = False

    def add(self, digest: int) -> bool:
        """Returns whether it is new."""
        if self._has_spilled:
            return self._database.execute(self._insert, (digest,)).rowcount > 0
        if digest in self._in_memory:
            return False
        self._in_memory.add(digest)
        if len(self._in_memory) == MOST_IN_MEMORY:
            self._database.executemany(self._insert, zip(sorted(self._in_memory)))
            self._in_memory, self._has_spilled = set(), True
        return True
