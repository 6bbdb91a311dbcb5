"""`--game` and `--ply`: which record and position a command works on."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice

from code9cli.cli.failure import CHECK_FAILED, Failure
from code9cli.cli.inputs import Inputs
from code9cli.cli.options import parse_position_option
from code9cli.game.errors import counted
from code9cli.notation.reader import Reading
from code9cli.record.record import Record, cut_after, ply_index, start_record


def no_record(inputs: Inputs) -> BaseException:
    """What to raise when a command needs a record and there is none."""
    if inputs.status:
        return SystemExit(inputs.status)
    return Failure("the input holds no record", "`code9 new` deals one", CHECK_FAILED)


def with_pick(
    inputs: Inputs, readings: Iterator[Reading], game: int | None
) -> Iterator[tuple[Reading, bool]]:
    """Every reading, and whether it is the one picked: number `game`, or else the only one."""
    if game is None:
        first = list(islice(readings, 2))
        if len(first) > 1 and not _is_foreign(first[0]):
            raise Failure("the input holds several records", "pick one with --game N, counting from 1")
        readings = chain(first, readings)
    count = 0
    for count, reading in enumerate(readings, 1):
        yield reading, count == (game or 1)
    if count == 0 or (inputs.status > CHECK_FAILED and count < (game or 1)):
        raise no_record(inputs)
    if count < (game or 1):
        raise Failure(f"there is no game {game}: the input holds {counted(count, 'record')}")


def _is_foreign(reading: Reading) -> bool:
    return any(finding.diagnostic.code == "not-c9n" for finding in reading.findings)


def pick_reading(inputs: Inputs, game: int | None) -> Reading:
    """The record picked, good or bad, with its diagnostics reported."""
    picks = with_pick(inputs, inputs.unreported(), game)
    return inputs.check(next(reading for reading, is_picked in picks if is_picked))


def pick_record(inputs: Inputs, game: int | None) -> Record:
    """The record picked. A bad one is reported, and ends the command."""
    record = pick_reading(inputs, game).record
    if record is None:
        raise SystemExit(inputs.status)
    return record


def pick_ply(record: Record, ply: int | None) -> int:
    """`--ply` counted from the start. The default is the last."""
    try:
        return ply_index(record, -1 if ply is None else ply)
    except IndexError as error:
        raise Failure(str(error), "`code9 show` prints the ply numbers") from None


@contextmanager
def pick_position(
    files: list[str] | None, encoding: str | None, game: int | None, ply: int | None, word: str | None
) -> Iterator[Record]:
    """For commands on one position: the game up to it, or a game that starts from `--position`."""
    if word is None:
        with Inputs(files, encoding) as inputs:
            record = pick_record(inputs, game)
            yield cut_after(record, pick_ply(record, ply))
    elif files or game is not None or ply is not None:
        raise Failure("--position stands in place of a file, --game and --ply")
    else:
        yield start_record({"Position": str(parse_position_option(word))})
