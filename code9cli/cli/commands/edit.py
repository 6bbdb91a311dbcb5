import dataclasses
from collections import Counter
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import partial, reduce
from typing import Annotated

import typer

from code9cli.cli import output
from code9cli.cli.changing import change_in_place, change_to_output, redo_picked
from code9cli.cli.failure import CHECK_FAILED, WRONG_CALL, Failure
from code9cli.cli.inputs import STDIN, Inputs, no_record, pick_place, with_pick
from code9cli.cli.options import (
    Encoding,
    Files,
    GameNumber,
    Output,
    Write,
    at_most_one,
    offer_near_names,
    parse_name_option,
    parse_tag_option,
)
from code9cli.game.errors import Code9Error, IllegalMove
from code9cli.game.wording import all_of, counted, quoted
from code9cli.notation.reader import Reading
from code9cli.record.names import NearNames, name_key
from code9cli.record.places import format_place
from code9cli.record.record import Record
from code9cli.record.stripping import strip_notes
from code9cli.record.tags import check_text
from code9cli.record.tree import Line

EXAMPLES = (
    'code9 edit games/ --rename "Jose=José" --tag Event="Club night" --write',
    "code9 edit game.c9n --replace 7=9Cx5S --write",
    "code9 edit game.c9n --promote 7.2",
    "code9 edit first.c9n second.c9n --merge -o study.c9n",
)

_Edit = Callable[[Record], Record]


class Kind(StrEnum):
    COMMENTS = "comments"
    MARKS = "marks"
    VARIATIONS = "variations"


def command(
    files: Files = None,
    tag: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Set a tag; NAME= removes it.")
    ] = None,
    rename: Annotated[list[str] | None, typer.Option(metavar="OLD=NEW", help="Rename a player.")] = None,
    strip: Annotated[list[Kind] | None, typer.Option(help="Remove these; may be repeated.")] = None,
    replace: Annotated[
        str | None,
        typer.Option(metavar="PLY=MOVE", help="Put another move there, and keep the rest where legal."),
    ] = None,
    promote: Annotated[
        str | None,
        typer.Option(metavar="VARIATION", help="Swap one, such as 7.2, with the line that it leaves."),
    ] = None,
    delete: Annotated[
        str | None,
        typer.Option(metavar="VARIATION", help="Remove one, such as 7.2, or its end from 7.2.9 on."),
    ] = None,
    merge: Annotated[bool, typer.Option("--merge", help="Join records of one deal into one tree.")] = False,
    write: Write = False,
    game: GameNumber = None,
    encoding: Encoding = None,
    _output: Output = None,
) -> None:
    """Change records: tags, names, notes, a move, or the variations."""
    at_most_one(replace=replace, promote=promote, delete=delete, merge=merge)
    at_most_one(merge=merge, game=game)
    renames = dict(map(_parse_rename, rename or []))
    names = NearNames(renames)
    in_the_tree = _tree_edit(replace, promote, delete)
    edits = [
        in_the_tree,
        partial(_renamed, renames, names) if renames else None,
        _tags_edit(tag),
        _strip_edit(strip),
    ]
    if not (merge or any(edits)):
        raise Failure("no edit is given", "see code9 edit --help")
    removed: Counter[str] = Counter()

    def edited(record: Record, reading: Reading) -> Record:
        try:
            changed = reduce(lambda each, edit: edit(each), filter(None, edits), record)
        except Code9Error as error:
            status = CHECK_FAILED if isinstance(error, IllegalMove) else WRONG_CALL
            raise Failure(
                f"{reading.file}, game {reading.number}: {error.message}", error.help, status
            ) from None
        removed.update(_notes_in(record) - _notes_in(changed) if strip or delete else {})
        if (replace or promote) and record.result not in ("*", changed.result):
            output.say(f"the result was {record.result}, and is now {changed.result}\n")
        if replace and len(changed.moves) < len(record.moves):
            output.say(
                f"the game now ends at ply {len(changed.moves)}; the old line is kept as a variation\n"
            )
        return changed

    def change(readings: Iterator[Reading]) -> Iterator[tuple[Reading, Record | None]]:
        if merge:
            first, record = _merged(inputs, readings)
            return iter([(first, edited(record, first))])
        picks = (
            with_pick(inputs, readings, game) if game or in_the_tree else ((each, True) for each in readings)
        )
        return redo_picked(inputs, picks, write, edited)

    with Inputs(files, encoding) as inputs:
        if not write:
            change_to_output(inputs, change)
        else:
            _check_files(inputs, bool(merge or game or in_the_tree), _tags_edit(tag))
            output.say(f"{counted(change_in_place(inputs, change), 'file')} changed\n")
        output.flush()
        if removed:
            output.say(f"removed {all_of([counted(number, kind) for kind, number in removed.items()])}\n")
        offer_near_names(names)


def _check_files(inputs: Inputs, needs_one: bool, tags: _Edit | None) -> None:
    """So that a wrong call changes no file, not even the first."""
    files = [] if STDIN in inputs.paths else list(inputs.files())
    if needs_one and len(files) > 1:
        raise Failure(
            "with --write, this edit is for one file", "name only that one, or write to another with -o"
        )
    for reading in Inputs(files, inputs.encoding).unreported() if tags and len(files) > 1 else ():
        try:
            if tags and reading.record:
                tags(reading.record)
        except Code9Error as error:
            raise Failure(f"{reading.file}, game {reading.number}: {error.message}", error.help) from None


def _tree_edit(replace: str | None, promote: str | None, delete: str | None) -> _Edit | None:
    def at(place: str, record: Record) -> str:
        return format_place(pick_place(record, place))

    if replace is not None:
        ply, equals, move = replace.partition("=")
        if not equals:
            raise Failure(f"--replace takes PLY=MOVE, not {quoted(replace)}", "as in --replace 7=9Cx5S")
        return lambda record: record.replace_move(at(ply, record), move)
    if promote is not None:
        return lambda record: record.promote(at(promote, record))
    return None if delete is None else lambda record: record.delete(at(delete, record))


def _tags_edit(pairs: list[str] | None) -> _Edit | None:
    tags = {name: value or None for name, value in map(parse_tag_option, pairs or [])}
    return (lambda record: record.with_tags(**tags)) if tags else None


def _strip_edit(kinds: list[Kind] | None) -> _Edit | None:
    return (lambda record: strip_notes(record, kinds)) if kinds else None


def _parse_rename(pair: str) -> tuple[str, str]:
    old, equals, new = pair.partition("=")
    if not equals:
        raise Failure(f"--rename takes OLD=NEW, not {quoted(pair)}", 'as in --rename "Jose=José"')
    return parse_name_option("--rename", old), check_text(new)


def _renamed(renames: dict[str, str], names: NearNames, record: Record) -> Record:
    names.watch(record)
    new = {name_key(old): name for old, name in renames.items()}
    players = {suit: new.get(name_key(name), name) for suit, name in record.players.items()}
    return dataclasses.replace(record, players={suit: name for suit, name in players.items() if name})


def _merged(inputs: Inputs, readings: Iterator[Reading]) -> tuple[Reading, Record]:
    first, joined = None, None
    for reading in readings:
        if (record := inputs.check(reading).record) is None:
            raise Failure("nothing was merged, since a record has a fault", status=CHECK_FAILED)
        if joined and record.start != joined.start:
            raise Failure(
                f"{reading.file}, game {reading.number}: this is another deal, so it can't be merged"
            )
        first, joined = first or reading, joined.merge(record) if joined else record
        if (record.players, record.tags) != (joined.players, joined.tags) or record.result not in (
            "*",
            joined.result,
        ):
            output.warn(
                f"{reading.file}, game {reading.number}: the first game's names, tags and result stand for it"
            )
    if first is None or joined is None or inputs.status:
        raise no_record(inputs)
    return first, joined


def _notes_in(line: Line) -> Counter[str]:
    notes: Counter[str] = Counter()
    for note in line.notes.values():
        notes.update(
            comment=bool(note.comment or note.values), mark=bool(note.mark), variation=len(note.variations)
        )
        for variation in note.variations:
            notes.update(_notes_in(variation))
    return notes
