"""Feeds games to the replay viewer. A thread reads one game ahead, and the latest are cached."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager
from shutil import copyfileobj
from tempfile import TemporaryFile
from threading import Condition, Thread
from typing import IO

from rich.console import Console

from code9cli.cli import output
from code9cli.cli.commands.replay.fullscreen import run_viewer
from code9cli.cli.inputs import NO_MOVES, STDIN, STDIN_NAME, Inputs, pick_place, with_pick
from code9cli.cli.output.console import draw
from code9cli.game.errors import Code9Error
from code9cli.language import _, worded
from code9cli.notation.reader import Reading
from code9cli.play.saved_game import DamagedGame, SavedGame
from code9cli.record.record import Edit
from code9cli.view.terminal.sheet import sheet_rows
from code9cli.view.terminal.theme import Theme
from code9cli.view.terminal.viewer.viewer import ShownGame, Viewer

MAX_CACHED_GAMES = 1000


class QuietInputs(Inputs):
    """For reading behind a full screen: a file that can't be read is reported once that is gone."""

    deferred_errors: list[tuple[str, str, OSError]] | None = None

    def open(self, path: str) -> AbstractContextManager[IO[bytes]]:
        if path == STDIN and sys.stdin is not None:
            # Python aborts at exit if a thread is waiting inside `sys.stdin.buffer`.
            return open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)
        if os.name == "nt" and os.path.isfile(path):
            # Windows can't replace a file that we are still reading, and `keep` has to.
            copy = TemporaryFile()  # noqa: SIM115
            with super().open(path) as original:
                copyfileobj(original, copy)
            copy.seek(0)
            return copy
        return super().open(path)

    def cannot(self, verb: str, path: str, error: OSError) -> None:
        if self.deferred_errors is None:
            super().cannot(verb, path, error)
        else:
            self.deferred_errors.append((verb, path, error))


def watch(
    files: list[str] | None,
    encoding: str | None,
    game: int | None,
    ply: str,
    pace: float | None,
    console: Console,
    prepare: Edit,
) -> None:
    """`prepare` gives the record to show in place of the one that was read."""
    with QuietInputs(files, encoding) as inputs:
        readings = (reading for reading, _is_picked in with_pick(inputs, inputs.unreported(), game or 1))
        held = _read_up_to(game, inputs, readings)
        if not held:
            return
        games = ReadAhead(inputs, readings, held, prepare)
        first = games.get(max(held), timeout=0)
        assert first and first.record
        try:
            place = pick_place(first.record, ply)
            if first.record.moves or not games.is_alone(timeout=1):
                run_viewer(Viewer(games, first, place, pace), console, games.change)
            else:
                draw(sheet_rows(first.record, "", (0,), Theme.of(console), bool(first.fault)), console)
                output.say("" if first.fault else worded(NO_MOVES))
        finally:
            games.report()


def _read_up_to(game: int | None, inputs: QuietInputs, readings: Iterator[Reading]) -> dict[int, Reading]:
    """The latest games up to `game`, or else the first that can be shown. Nothing if there is no such."""
    held = {}
    for number, reading in enumerate(readings, 1):
        if game and number < game:
            held[number] = reading
            held.pop(number - MAX_CACHED_GAMES, None)
        elif reading.good_part:
            return held | {number: reading}
        else:
            inputs.check(reading)
            if game:
                break
    return {}


class ReadAhead:
    """Caches the latest games, since a pipe can't be read twice. `held` has those read so far, by number."""

    def __init__(
        self,
        inputs: QuietInputs,
        readings: Iterator[Reading],
        held: dict[int, Reading],
        prepare: Edit = lambda record: record,
    ) -> None:
        self._inputs, self._cache, self._prepare = inputs, dict(held), prepare
        self._count = self._wanted = max(held)
        self._has_ended = False
        self._error: Exception | None = None
        self._shown_with_findings: dict[int, Reading] = {}
        self._saved: dict[int, SavedGame] = {}
        self._changed = Condition()
        inputs.deferred_errors = []
        Thread(target=self._read, args=(readings,), daemon=True).start()

    def _read(self, readings: Iterator[Reading]) -> None:
        try:
            for reading in readings:
                with self._changed:
                    self._count += 1
                    self._cache[self._count] = reading
                    self._cache.pop(self._count - MAX_CACHED_GAMES - 1, None)
                    self._changed.notify_all()
                    self._changed.wait_for(lambda: self._count <= self._wanted)
        except Exception as error:
            self._error = error
        with self._changed:
            self._has_ended = True
            self._changed.notify_all()

    def get(self, number: int, timeout: float) -> ShownGame | None:
        with self._changed:
            self._changed.wait_for(lambda: number <= self._count or self._has_ended, timeout)
            if number > self._count and not self._has_ended:
                return None
            if not 1 <= number <= self._count:
                raise LookupError(_("This is the last game.") if number else _("This is the first game."))
            if number not in self._cache:
                raise LookupError(
                    _("Game {number} is no longer held: start again with --game {number}.", number=number)
                )
            reading = self._cache[number]
            self._wanted = max(self._wanted, number)
            self._changed.notify_all()
        if reading.findings or reading.record is None:
            self._shown_with_findings[number] = reading
        errors = [
            finding.diagnostic for finding in reading.findings if finding.diagnostic.severity == "error"
        ]
        record = self._saved[number].record if number in self._saved else reading.good_part
        return ShownGame(number, record and self._prepare(record), str(errors[0]) if errors else "")

    def change(self, number: int, edit: Edit) -> SavedGame:
        """Edits a game in its file or, if it came by pipe, saves it in a new one. Raises Code9Error."""
        reading = self._cache[number]
        assert reading.good_part
        has_file = reading.file != STDIN_NAME and os.path.isfile(reading.file)
        path, game = (reading.file, reading.number) if has_file else (None, None)
        encoding = self._inputs.encoding if has_file else None
        saved = self._saved.get(number) or SavedGame(path, reading.good_part, game, encoding)
        try:
            saved.change(edit)
        except DamagedGame:
            raise Code9Error("cannot-save", _("The record has an error, so it was left as it is.")) from None
        self._saved[number] = saved
        return saved

    def is_alone(self, timeout: float) -> bool:
        """Whether the input is known to hold one game and no more."""
        with self._changed:
            self._changed.wait_for(lambda: self._count > 1 or self._has_ended, timeout)
            return self._has_ended and self._count == 1

    def label(self, number: int) -> str:
        if self.is_alone(timeout=0):
            return ""
        return (
            _("game {number} of {count}", number=number, count=self._count)
            if self._has_ended
            else _("game {number}", number=number)
        )

    def report(self) -> None:
        """Reports the errors of the games that were shown, and those deferred while the screen was up."""
        for _number, reading in sorted(self._shown_with_findings.items()):
            self._inputs.check(reading)
        for failure in list(self._inputs.deferred_errors or []):
            Inputs.cannot(self._inputs, *failure)
        if self._error:
            raise self._error
