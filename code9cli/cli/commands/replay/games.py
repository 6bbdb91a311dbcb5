"""The games that the viewer can turn to: the one to start at, and then one read ahead, on a thread."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager
from threading import Condition, Thread
from typing import IO

from rich.console import Console

from code9cli.cli import output
from code9cli.cli.commands.replay.fullscreen import run_viewer
from code9cli.cli.console import draw
from code9cli.cli.inputs import NO_MOVES, STDIN, Inputs, pick_ply, with_pick
from code9cli.notation.reader import Reading
from code9cli.view.terminal.sheet import sheet_rows
from code9cli.view.terminal.theme import Theme
from code9cli.view.terminal.viewer.viewer import Game, Viewer

MOST_HELD = 1000


class QuietInputs(Inputs):
    """For reading behind a full screen: a file that can't be read is reported once that is gone."""

    held_back: list[tuple[str, str, OSError]] | None = None

    def open(self, path: str) -> AbstractContextManager[IO[bytes]]:
        if path == STDIN and sys.stdin is not None:
            # Python aborts at exit if a thread is waiting inside `sys.stdin.buffer`.
            return open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)
        return super().open(path)

    def cannot(self, verb: str, path: str, error: OSError) -> None:
        if self.held_back is None:
            super().cannot(verb, path, error)
        else:
            self.held_back.append((verb, path, error))


def watch(
    files: list[str] | None,
    encoding: str | None,
    game: int | None,
    ply: int,
    pace: float | None,
    console: Console,
) -> None:
    with QuietInputs(files, encoding) as inputs:
        readings = (reading for reading, _ in with_pick(inputs, inputs.unreported(), game or 1))
        held = _read_up_to(game, inputs, readings)
        if not held:
            return
        games = ReadAhead(inputs, readings, held)
        first = games.get(max(held), patience=0)
        assert first and first.record
        try:
            ply = pick_ply(first.record, ply)
            if first.record.moves or not games.is_alone(patience=1):
                run_viewer(Viewer(games, first, ply, pace), console)
            else:
                draw(sheet_rows(first.record, "", 0, Theme.of(console), bool(first.fault)), console)
                output.say("" if first.fault else NO_MOVES)
        finally:
            games.report()


def _read_up_to(game: int | None, inputs: QuietInputs, readings: Iterator[Reading]) -> dict[int, Reading]:
    """The latest games up to `game`, or else the first that can be shown. Nothing if there is no such."""
    held = {}
    for number, reading in enumerate(readings, 1):
        if game and number < game:
            held[number] = reading
            held.pop(number - MOST_HELD, None)
        elif reading.good_part:
            return held | {number: reading}
        else:
            inputs.check(reading)
            if game:
                break
    return {}


class ReadAhead:
    """Holds the latest games, since a pipe can't be read twice. `held` has those read so far, by number."""

    def __init__(self, inputs: QuietInputs, readings: Iterator[Reading], held: dict[int, Reading]) -> None:
        self._inputs, self._held = inputs, dict(held)
        self._count = self._wanted = max(held)
        self._has_ended = False
        self._error: Exception | None = None
        self._seen_with_findings: dict[int, Reading] = {}
        self._change = Condition()
        inputs.held_back = []
        Thread(target=self._read, args=(readings,), daemon=True).start()

    def _read(self, readings: Iterator[Reading]) -> None:
        try:
            for reading in readings:
                with self._change:
                    self._count += 1
                    self._held[self._count] = reading
                    self._held.pop(self._count - MOST_HELD - 1, None)
                    self._change.notify_all()
                    self._change.wait_for(lambda: self._count <= self._wanted)
        except Exception as error:
            self._error = error
        with self._change:
            self._has_ended = True
            self._change.notify_all()

    def get(self, number: int, patience: float) -> Game | None:
        with self._change:
            self._change.wait_for(lambda: number <= self._count or self._has_ended, patience)
            if number > self._count and not self._has_ended:
                return None
            if not 1 <= number <= self._count:
                raise LookupError(f"This is the {'last' if number else 'first'} game.")
            if number not in self._held:
                raise LookupError(f"Game {number} is no longer held: start again with --game {number}.")
            reading = self._held[number]
            self._wanted = max(self._wanted, number)
            self._change.notify_all()
        if reading.findings or reading.record is None:
            self._seen_with_findings[number] = reading
        errors = [
            finding.diagnostic for finding in reading.findings if finding.diagnostic.severity == "error"
        ]
        return Game(number, reading.good_part, str(errors[0]) if errors else "")

    def is_alone(self, patience: float) -> bool:
        """Whether the input is known to hold one game and no more."""
        with self._change:
            self._change.wait_for(lambda: self._count > 1 or self._has_ended, patience)
            return self._has_ended and self._count == 1

    def place(self, number: int) -> str:
        if self.is_alone(patience=0):
            return ""
        return f"game {number} of {self._count}" if self._has_ended else f"game {number}"

    def report(self) -> None:
        """The diagnostics of the games that were looked at, and whatever went wrong behind the screen."""
        for _, reading in sorted(self._seen_with_findings.items()):
            self._inputs.check(reading)
        for trouble in list(self._inputs.held_back or []):
            Inputs.cannot(self._inputs, *trouble)
        if self._error:
            raise self._error
