"""A game in its file. Other programs may write there too, so each edit applies to what the file holds."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from itertools import count, islice
from pathlib import Path

from code9cli.files.atomic import ChangedMeanwhile
from code9cli.files.causes import cause_of
from code9cli.files.interrupts import uninterrupted
from code9cli.files.read import readings_in
from code9cli.files.streams import stamp_of
from code9cli.files.write import Unrewritable, create, rewrite
from code9cli.game.errors import Code9Error
from code9cli.language import _
from code9cli.notation.reader import Reading
from code9cli.record.record import Edit, Record


class DamagedGame(Exception):
    """Another writer has left an error in the game."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading


def has_content(path: str) -> bool:
    return os.path.exists(path) and (not os.path.isfile(path) or os.path.getsize(path) > 0)


def unused_name() -> str:
    folder = Path() if os.access(os.curdir, os.W_OK) else Path.home()
    names = (str(folder / f"game-{number}.c9n") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def same_play(one: Record, other: Record) -> bool:
    """Whether two records differ in nothing but tags, names and notes."""
    return (one.start, one.moves, one.result) == (other.start, other.moves, other.result)


class SavedGame:
    """`record` is the game as last read or saved. With no `path`, it gets a new file at the first change.

    `game` is its number in a file of several. `on_wait` is called if another writer holds the file's lock.
    """

    def __init__(
        self,
        path: str | None,
        record: Record,
        game: int | None = None,
        encoding: str | None = None,
        on_wait: Callable[[str], None] = lambda path: None,
    ) -> None:
        self.path = path or unused_name()
        self.record = record
        self.is_on_disk = path is not None
        self._number, self._encoding, self._on_wait = game or 1, encoding, on_wait
        self._stamp: object = None  # the file's, when it was last read

    def may_have_changed(self) -> bool:
        return self.is_on_disk and self._stamp != self._file_stamp()

    def refresh(self) -> bool:
        """Reads the file again. Returns whether the moves or the result changed. Raises DamagedGame."""
        before = self.record
        if self.may_have_changed():
            self._stamp = self._file_stamp()
            # If the file has gone, the next change writes it again, or says why it can't.
            with suppress(OSError), closing(readings_in(self.path, self._encoding)) as readings:
                for reading in islice(readings, self._number - 1, self._number):
                    self.record = _record_in(reading)
        return not same_play(before, self.record)

    def change(self, edit: Edit) -> None:
        """Saves `edit` of the file's record. Raises Code9Error or DamagedGame, and then changes nothing."""
        try:
            with uninterrupted():
                self._create_if_missing()
                self.record = self._rewrite(edit)
        except (OSError, Unrewritable) as error:
            cause, advice = (
                (cause_of(error), "") if isinstance(error, OSError) else (error.message, error.help)
            )
            message = _("cannot save the game in {file}: {cause}", file=self.path, cause=cause)
            raise Code9Error("cannot-save", message, advice) from None

    def _rewrite(self, edit: Edit) -> Record:
        edited: list[tuple[Record, object]] = []

        def change(readings: Iterator[Reading]) -> Iterator[tuple[Reading, Record | None]]:
            # Taken before our own write, so that a writer who follows at once is never missed.
            stamp, number = self._file_stamp(), 0
            for number, reading in enumerate(readings, 1):
                record = edit(_record_in(reading)) if number == self._number else None
                if record:
                    edited.append((record, stamp))
                yield reading, None if record == reading.record else record
            if number < self._number:
                raise Code9Error("cannot-save", _("the game is no longer in {file}", file=self.path))

        while True:
            try:
                rewrite(self.path, change, self._encoding, self._on_wait)
            except ChangedMeanwhile as conflict:
                conflict.kept.unlink()  # the edit is made again, on the other writer's version
            else:
                record, self._stamp = edited[-1]
                return record

    def _create_if_missing(self) -> None:
        while not self.is_on_disk:
            try:
                create(self.path, self.record)
                self.is_on_disk = True
            except FileExistsError:
                self.path = unused_name()
        if not has_content(self.path):
            with suppress(FileExistsError):
                create(self.path, self.record)
                self._number = 1

    def _file_stamp(self) -> object:
        return stamp_of(self.path) or self._stamp


def _record_in(reading: Reading) -> Record:
    if reading.record is None:
        raise DamagedGame(reading)
    return reading.record
