"""`edit --merge`: reads the sides, merges them, writes the result, and names whatever could not be kept."""

import gc
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import chain, repeat
from pathlib import Path

from code9cli.cli import output
from code9cli.cli.changing import apply_change, change_in_place
from code9cli.cli.failure import CHECK_FAILED, Failure
from code9cli.cli.inputs import STDIN, Inputs, name_of, no_record, place_of
from code9cli.files.atomic import replacing
from code9cli.files.contents import looks_like_markdown
from code9cli.files.read import is_markdown
from code9cli.files.streams import file_id
from code9cli.files.write import require_whole, write_conflict
from code9cli.game.wording import quoted
from code9cli.language import _, worded
from code9cli.notation.reader import Reading
from code9cli.record.edit.three_way import MergeResult, merge_collections
from code9cli.record.edit.two_way import AmbiguousGame, merge_records, versions_by_game
from code9cli.record.record import Record, named_tags
from code9cli.record.stripping import has_review
from code9cli.record.tags import UNKNOWN_VALUES
from code9cli.record.tree import note_at

Sides = list[tuple[Reading, Record]]
_Edit = Callable[[Record, Reading], Record]


class _IsMarkdown(Exception):
    """Without `--path`, only reading git's copies shows that they are of a document."""


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """A merge holds every record to its end, so the collector would only go through them again and again."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_without_garbage_collection()
def merge_inputs(inputs: Inputs, base: str | None, name: str | None, write: bool, edit: _Edit) -> None:
    """With `write`, the result replaces the first file. `name` is its real name, if git has copied it."""
    files = list(inputs.files())
    if base is not None and len(files) != 2:
        raise Failure(_("--base merges two files: code9 edit --merge --base BASE OURS THEIRS"))
    if not files:
        raise no_record(inputs)
    shown = name or name_of(files[0])
    versions = [] if base is None or STDIN in (base, *files) else [base, *files]
    if versions and any(map(is_markdown, [name] if name else versions)):
        _merge_documents(inputs, versions, shown, write, edit)
        return
    others = [path for path in files[1:] if base or path == STDIN or file_id(path) != file_id(files[0])]
    is_merged = False

    def read(readings: Iterable[Reading]) -> Sides:
        sides = []
        for reading in readings:
            if (record := inputs.check(reading).record) is None:
                raise Failure(_("nothing was merged, since a record has an error"), status=CHECK_FAILED)
            if write:
                require_whole(reading)
            sides.append((reading, record))
        if inputs.unreadable:
            raise no_record(inputs)
        return sides

    def change(readings: Iterator[Reading]) -> Iterator[tuple[Reading, Record | None]]:
        nonlocal is_merged
        old = [] if base is None else list(inputs.readings_of(base))
        new = [list(readings), [each for path in others for each in inputs.readings_of(path)]]
        if not name and any(map(looks_like_markdown, versions, [old, *new])):
            raise _IsMarkdown
        ours, theirs = map(read, new)
        if base is not None:
            merged = _merged_three_ways(inputs, read(old), ours, theirs, shown)
        elif ours or theirs:
            merged = _merged_two_ways(ours, theirs)
        else:
            raise no_record(inputs)
        for reading, record in merged:
            yield reading, edit(record, reading)
        is_merged = True

    def mark_conflict() -> None:
        """Git takes our file for the result, so it must not pass for one while it lacks their side."""
        if write and base and not is_merged and all(map(os.path.isfile, files)) and write_conflict(*files):
            output.warn(_("{path} now holds both sides, between conflict markers", path=shown))

    inputs.paths = files[:1]
    try:
        # Git names each file that it merges, so a count of files would only be noise.
        if write and name:
            change_in_place(inputs, change)
        else:
            apply_change(inputs, change, write)
    except _IsMarkdown:
        _merge_documents(inputs, versions, shown, write, edit)
        return
    except Failure as failure:
        if failure.status == CHECK_FAILED:
            mark_conflict()
        raise
    mark_conflict()


def _merged_two_ways(ours: Sides, theirs: Sides) -> Sides:
    """One record for each game, in the place of its first version, or else after our last record."""
    sides = ours + theirs
    for reading, record in sides:
        if record.start != sides[0][1].start:
            raise Failure(_("{place}: this is another deal, so it can't be merged", place=place_of(reading)))
    try:
        games = versions_by_game([record for _reading, record in sides])
    except AmbiguousGame as doubt:
        raise Failure(
            _(
                "{place}: this could be any of several games of this deal",
                place=place_of(sides[doubt.index][0]),
            ),
            _("give it the names, Date, Round or Table of the game that it belongs to"),
        ) from None
    if len(games) > 1:
        output.note(
            _(
                "other players, dates, rounds or tables make these {number} games, and each is kept",
                number=len(games),
            )
        )
    merged: Sides = []
    for game in games:
        merger = merge_records([sides[index][1] for index in game])
        for reading, record in (sides[index] for index in game):
            if lost := list(_left_out(record, merger)):
                output.warn(_("{place}: left out {parts}", place=place_of(reading), parts=", ".join(lost)))
        merged.append((merged[-1][0] if merged and game[0] >= len(ours) else sides[game[0]][0], merger))
    return merged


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


def _merged_three_ways(inputs: Inputs, base: Sides, ours: Sides, theirs: Sides, name: str) -> Sides:
    results = list(
        merge_collections(*([record for _reading, record in side] for side in (base, ours, theirs)))
    )
    _report_conflicts(inputs, results, name)
    # Each record is written in the form, text or JSON, of one that the first file held.
    forms = [reading for reading, _record in ours or theirs]
    return (
        list(zip(chain(forms, repeat(forms[-1])), (each.record for each in results), strict=False))
        if forms
        else []
    )


def _report_conflicts(inputs: Inputs, results: Sequence[MergeResult], name: str) -> None:
    conflicts = [(number, *each) for number, result in enumerate(results, 1) for each in result.conflicts]
    for count, (number, place, conflict) in enumerate(conflicts, 1):
        where = _("{path}, game {number}, ply {ply}", path=name, number=number, ply=place)
        advice = _(
            "correct each record and delete its [%conflict], or accept them all with --strip conflicts"
        )
        output.complain(
            _("conflict in {place}: {conflict}", place=where, conflict=worded(conflict)),
            advice if count == len(conflicts) else "",
        )
        inputs.fail()


def _merge_documents(inputs: Inputs, paths: list[str], name: str, write: bool, edit: _Edit) -> None:
    from code9cli.files.markdown_merge import merge_documents

    with replacing(paths[1], output.say_waiting) if write else nullcontext() as replacement:
        base, ours, theirs = (
            Path(each).read_bytes().decode(inputs.encoding or "utf-8", "surrogateescape") for each in paths
        )
        merged = merge_documents(base, ours, theirs, name, edit)
        if replacement:
            replacement.stream.write(merged.text.encode(inputs.encoding or "utf-8", "surrogateescape"))
        else:
            output.write_unchecked(merged.text, inputs.encoding)
    _report_conflicts(inputs, merged.games, name)
    if merged.has_prose_conflict:
        output.complain(
            _("conflict in {place}: both sides are in the text, between conflict markers", place=name)
        )
        inputs.fail()
