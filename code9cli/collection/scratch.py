"""Room on disk for what must be remembered of every game, so that memory stays flat."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager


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
