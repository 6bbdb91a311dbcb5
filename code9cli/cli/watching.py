"""`replay` on a terminal: finds the game to start at, and opens the viewer if there is anything to see."""

from collections.abc import Iterator

from rich.console import Console

from code9cli.cli import output
from code9cli.cli.fullscreen import run_viewer
from code9cli.cli.picking import pick_ply, with_pick
from code9cli.cli.shelf import MOST_HELD, QuietInputs, Shelf
from code9cli.cli.showing import NO_MOVES
from code9cli.cli.terminal import draw
from code9cli.notation.reader import Reading
from code9cli.view.look import Look
from code9cli.view.sheet import sheet_rows
from code9cli.view.viewer import Viewer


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
        shelf = Shelf(inputs, readings, held)
        first = shelf.get(max(held), patience=0)
        assert first and first.record
        try:
            ply = pick_ply(first.record, ply)
            if first.record.moves or not shelf.is_alone(patience=1):
                run_viewer(Viewer(shelf, first, ply, pace), console)
            else:
                draw(sheet_rows(first.record, "", 0, Look.of(console), bool(first.fault)), console)
                output.say("" if first.fault else NO_MOVES)
        finally:
            shelf.report()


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
