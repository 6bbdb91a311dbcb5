"""The game's file. It is the truth: each change is made to what it holds at that moment."""

import os
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from code9cli.files.atomic import ChangedMeanwhile
from code9cli.files.interrupts import uninterrupted
from code9cli.files.write import Unrewritable, create, rewrite
from code9cli.game.errors import Code9Error, reason
from code9cli.notation.reader import Reading
from code9cli.record.record import Record

Edit = Callable[[Record], Record]


class SpoiltGame(Exception):
    """Another writer has left a fault in the game."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading


def has_content(path: str) -> bool:
    return os.path.exists(path) and (not os.path.isfile(path) or os.path.getsize(path) > 0)


def unused_name() -> str:
    folder = Path() if os.access(os.curdir, os.W_OK) else Path.home()
    names = (str(folder / f"game-{number}.c9n") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def same_play(one: Record, other: Record) -> bool:
    return (one.start, one.moves, one.result) == (other.start, other.moves, other.result)


class SavedGame:
    """With no `path`, the game gets a file of its own at the first change."""

    def __init__(
        self,
        path: str | None,
        record: Record,
        game: int | None,
        encoding: str | None,
        on_wait: Callable[[str], None],
    ) -> None:
        self._on_wait = on_wait
        self.path = path or unused_name()
        self.record = record
        self.is_on_disk = path is not None
        self._game, self._encoding = game, encoding
        self._stamp: object = None

    def may_have_changed(self) -> bool:
        return self.is_on_disk and self._stamp != self._present_stamp()

    def refresh(self) -> bool:
        """Takes in what another writer has done. Returns whether that changed the moves or the result."""
        before = self.record
        if self.may_have_changed():
            self.change(lambda record: record)
        return not same_play(before, self.record)

    def change(self, edit: Edit) -> None:
        """`edit` is given the file's record, which another writer may have changed."""
        try:
            with uninterrupted():
                self._make_sure_of_file()
                self._rewrite(edit)
        except OSError as error:
            raise Code9Error("cannot-save", f"cannot save the game in {self.path}: {reason(error)}") from None
        except Unrewritable as refusal:
            raise Code9Error(
                "cannot-save", f"cannot save the game in {self.path}: {refusal.message}", refusal.help
            ) from None

    def _rewrite(self, edit: Edit) -> None:
        while True:
            try:
                rewrite(
                    self.path, lambda readings: self._edited(readings, edit), self._encoding, self._on_wait
                )
                return
            except ChangedMeanwhile as change:
                change.kept.unlink()

    def _make_sure_of_file(self) -> None:
        while not self.is_on_disk:
            try:
                create(self.path, self.record)
                self.is_on_disk = True
            except FileExistsError:
                self.path = unused_name()
        if not has_content(self.path):
            try:
                create(self.path, self.record)
                self._game = None
            except FileExistsError:
                return

    def _edited(self, readings: Iterator[Reading], edit: Edit) -> Iterator[tuple[Reading, Record | None]]:
        # Taken before our own write, so that a writer who follows at once is never missed.
        self._stamp, number = self._present_stamp(), 0
        for number, reading in enumerate(readings, 1):
            if number != (self._game or 1):
                yield reading, None
            elif reading.record is None:
                raise SpoiltGame(reading)
            else:
                self.record = edit(reading.record)
                yield reading, None if self.record == reading.record else self.record
        if number < (self._game or 1):
            raise Code9Error("cannot-save", f"the game is no longer in {self.path}")

    def _present_stamp(self) -> object:
        try:
            status = os.stat(self.path)
        except OSError:
            return self._stamp
        return status.st_ino, status.st_size, status.st_mtime_ns
