"""`edit --merge`: reads the sides, merges them, writes the result, and names whatever could not be kept."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, repeat

from code9cli.cli import output
from code9cli.cli.changing import apply_change
from code9cli.cli.failure import CHECK_FAILED, Failure
from code9cli.cli.inputs import STDIN, Inputs, no_record, place_of
from code9cli.files.streams import file_id
from code9cli.files.write import require_whole, write_conflict
from code9cli.game.wording import quoted
from code9cli.language import _, worded
from code9cli.notation.reader import Reading
from code9cli.record.edit.three_way import merge_collections
from code9cli.record.record import Record, merge_records, named_tags
from code9cli.record.stripping import has_review
from code9cli.record.tags import UNKNOWN_VALUES
from code9cli.record.tree import note_at

Sides = list[tuple[Reading, Record]]


def merge_inputs(
    inputs: Inputs, base: str | None, write: bool, edited: Callable[[Record, Reading], Record]
) -> None:
    """With `write`, the result replaces the first file. `edited` is applied to each merged record."""
    files = list(inputs.files())
    if base is not None and len(files) != 2:
        raise Failure(_("--base merges two files: code9 edit --merge --base BASE OURS THEIRS"))
    if not files:
        raise no_record(inputs)
    others = [path for path in files[1:] if base or path == STDIN or file_id(path) != file_id(files[0])]

    is_merged = False

    def read(readings: Iterable[Reading]) -> Sides:
        sides = []
        for reading in readings:
            if (record := inputs.check(reading).record) is None:
                raise Failure(_("nothing was merged, since a record has a fault"), status=CHECK_FAILED)
            if write:
                require_whole(reading)
            sides.append((reading, record))
        if inputs.unreadable:
            raise no_record(inputs)
        return sides

    def change(readings: Iterator[Reading]) -> Iterator[tuple[Reading, Record | None]]:
        nonlocal is_merged
        ours, theirs = read(readings), read(chain.from_iterable(map(inputs.readings_of, others)))
        if not ours + theirs:
            raise no_record(inputs)
        if base is None:
            records = [_merged(ours + theirs)]
        else:
            records = _merged_three_ways(inputs, read(inputs.readings_of(base)), ours, theirs)
        # Each record is written in the form, text or JSON, of one that the first file held.
        forms = [reading for reading, _record in ours or theirs]
        for record, reading in zip(records, chain(forms, repeat(forms[-1])), strict=False):
            yield reading, edited(record, reading)
        is_merged = True

    def mark_conflict() -> None:
        """Git takes our file for the result, so it must not pass for one while it lacks their side."""
        if write and base and not is_merged and all(map(os.path.isfile, files)) and write_conflict(*files):
            output.warn(_("{path} now holds both sides, between conflict markers", path=files[0]))

    inputs.paths = files[:1]
    try:
        apply_change(inputs, change, write)
    except Failure as failure:
        if failure.status == CHECK_FAILED:
            mark_conflict()
        raise
    mark_conflict()


def _merged(sides: Sides) -> Record:
    for reading, record in sides:
        if record.start != sides[0][1].start:
            raise Failure(_("{place}: this is another deal, so it can't be merged", place=place_of(reading)))
    merger = merge_records([record for _reading, record in sides])
    for reading, record in sides:
        if lost := list(_left_out(record, merger)):
            output.warn(_("{place}: left out {parts}", place=place_of(reading), parts=", ".join(lost)))
    return merger


def _left_out(record: Record, merger: Record) -> Iterator[str]:
    kept = {name.lower(): value for name, value in named_tags(merger).items()}
    for name, value in named_tags(record).items():
        if value not in UNKNOWN_VALUES and kept.get(name.lower()) != value:
            yield f"{name} {quoted(value)}"
    if record.result not in ("*", merger.result):
        yield _("the result {result}", result=record.result)
    if has_review(record) and any(
        note_at(record, 0).values.get(name) != note_at(merger, 0).values.get(name)
        for name in ("review", "crc")
    ):
        yield _("its review")


def _merged_three_ways(inputs: Inputs, base: Sides, ours: Sides, theirs: Sides) -> list[Record]:
    merged = list(
        merge_collections(*([record for _reading, record in side] for side in (base, ours, theirs)))
    )
    for number, (_record, conflicts) in enumerate(merged, 1):
        for conflict in conflicts:
            output.complain(
                _("conflict in game {number}: {conflict}", number=number, conflict=worded(conflict))
            )
            inputs.fail()
    return [record for record, _conflicts in merged]
