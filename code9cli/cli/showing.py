"""What `show` and a piped `replay` share: going through the records, good and bad."""

from collections.abc import Iterator
from typing import NamedTuple

from code9cli.cli import output
from code9cli.cli.failure import Failure
from code9cli.cli.inputs import STDIN, Inputs
from code9cli.cli.picking import pick_ply, with_pick
from code9cli.record.record import Record

NO_MOVES = """No move has been played yet, so there is nothing to step through.
   help: to get a game to watch:
         code9 match engine:nodes=1000 greedy --games 1 | code9 replay
   help: to add moves to a file: code9 move FILE MOVE
"""


class Shown(NamedTuple):
    number: int
    """Its place in the whole input, from 1."""
    label: str
    """That number for people, with the file if there are several."""
    record: Record
    ply: int
    is_cut: bool
    """Whether `record` is only the good part of a bad one."""


def games_to_show(inputs: Inputs, game: int | None, ply: int) -> Iterator[Shown]:
    """Game `game`, or else all. Each one's diagnostics are reported after it, where they stay in sight."""
    for number, (reading, is_picked) in enumerate(with_pick(inputs, inputs.unreported(), game or 1), 1):
        if game and not is_picked:
            continue
        if reading.record is None:
            inputs.fail()
        if reading.good_part:
            try:
                index = pick_ply(reading.good_part, ply)
            except Failure as failure:
                output.complain(f"game {number}: {failure}", failure.help)
                inputs.fail(failure.status)
            else:
                file = "" if inputs.paths in ([reading.file], [STDIN]) else f" ({reading.file})"
                yield Shown(number, f"Game {number}{file}:", reading.good_part, index, reading.record is None)
        if reading.findings:
            output.flush()
            inputs.check(reading)
        if game:
            return
