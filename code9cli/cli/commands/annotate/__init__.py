from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated

import typer

from code9cli.cli import output
from code9cli.cli.changing import change_in_place, change_to_output, redo_picked
from code9cli.cli.failure import Failure
from code9cli.cli.inputs import Inputs, pick_place, with_pick
from code9cli.cli.options import Encoding, Files, GameNumber, Output, Ply, Write, at_most_one
from code9cli.cli.progress import mention_effort
from code9cli.files.write import Change
from code9cli.game.wording import counted, one_of, quoted
from code9cli.notation.reader import Reading
from code9cli.record.places import format_place, index_of, lines_to
from code9cli.record.record import Record
from code9cli.record.tree import MARK_SPELLINGS, MARKS, note_at
from code9cli.record.values import strip_review
from code9cli.review import DEFAULT_NODES

EXAMPLES = (
    "code9 annotate game.c9n | code9 show",
    "code9 annotate games/ --write --jobs 4",
    'code9 annotate game.c9n --ply 2 --mark dubious --comment "Too early" --write',
)


def command(
    files: Files = None,
    nodes: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help=f"The effort for each position: {DEFAULT_NODES} by default."),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Review this many games at once.")
    ] = None,
    variations: Annotated[bool, typer.Option("--variations", help="Review your side lines too.")] = False,
    strip: Annotated[bool, typer.Option("--strip", help="Remove the review, and nothing else.")] = False,
    ply: Ply = None,
    comment: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Add your comment at --ply; empty text removes it.")
    ] = None,
    mark: Annotated[
        str | None,
        typer.Option(
            metavar="SIGN",
            help="The sign, or good, mistake, brilliant, blunder, interesting, dubious or none.",
        ),
    ] = None,
    write: Write = False,
    game: GameNumber = None,
    encoding: Encoding = None,
    _output: Output = None,
) -> None:
    """Add the engine's review: chances, leads, mistakes and their reasons. Or add a note of your own."""
    is_note = comment is not None or mark is not None
    for effort in ({"nodes": nodes}, {"variations": variations}):
        at_most_one(comment=comment, strip=strip, **effort)
        at_most_one(mark=mark, strip=strip, **effort)
    if ply is not None and not is_note:
        advice = "add --comment or --mark; for the engine's view of one position, use `code9 analyse --ply`"
        raise Failure("--ply says where your own note goes, but a review covers the whole game", advice)
    with Inputs(files, encoding) as inputs:
        if is_note:
            change = add_note(inputs, game, ply, comment, mark, write)
            (change_in_place if write else change_to_output)(inputs, change)
            return
        if write and game is not None and len(list(inputs.files())) > 1:
            raise Failure("--game with --write picks a record of one file", "name only that one")
        if strip:
            _apply(inputs, _each(inputs, game, write, lambda record, _: strip_review(record)), write)
        else:
            mention_effort(nodes, DEFAULT_NODES)
            _review(inputs, game, write, nodes or DEFAULT_NODES, 1 if game else jobs or 1, variations)


def _review(inputs: Inputs, game: int | None, write: bool, nodes: int, jobs: int, variations: bool) -> None:

    from code9cli.cli.commands.annotate.reviewer import Reviewer  # only a review loads the engine
    from code9cli.review.annotation import review

    reviewer = Reviewer(inputs, partial(review, nodes=nodes, variations=variations), jobs)
    if jobs == 1:
        _apply(inputs, _each(inputs, game, write, lambda record, _: reviewer.review(record)), write)
    elif write:
        with reviewer.of_files() as collect:
            _apply(inputs, _each(inputs, game, write, collect), write)
    else:
        _apply(inputs, reviewer.of_stream, write)


def _each(inputs: Inputs, game: int | None, write: bool, redo: Callable[[Record, Reading], Record]) -> Change:
    """Redoes every good record, or only the one that `--game` picks."""

    def change(readings: Iterator[Reading]) -> Iterator[tuple[Reading, Record | None]]:
        picks = with_pick(inputs, readings, game) if game else ((reading, True) for reading in readings)
        return redo_picked(inputs, picks, write, redo)

    return change


def _apply(inputs: Inputs, change: Change, write: bool) -> None:
    if write:
        output.say(f"{counted(change_in_place(inputs, change), 'file')} changed\n")
    else:
        change_to_output(inputs, change)


_SIGNS = {word: sign for sign, word in MARKS.items()} | MARK_SPELLINGS
_SIGNS |= {"inaccuracy": "?!", "none": "", "": ""}


def add_note(
    inputs: Inputs, game: int | None, ply: str | None, comment: str | None, mark: str | None, in_place: bool
) -> Change:
    mark = mark and mark.rstrip("\ufe0e\ufe0f")
    if mark is not None and mark.lower() not in _SIGNS:
        raise Failure(
            f"{quoted(mark)} is not a mark", f"use {one_of([*MARKS.values(), 'none'])}, or a sign in quotes"
        )
    if in_place and len(list(inputs.files())) > 1:
        raise Failure("a note goes into one file", "name only that one")
    sign = None if mark is None else _SIGNS[mark.lower()]

    def noted(record: Record, _: Reading) -> Record:
        place = pick_place(record, ply)
        earlier = note_at(lines_to(record, place)[-1], index_of(place)).comment
        return record.annotate(
            format_place(place), comment=f"{earlier} {comment}" if earlier and comment else comment, mark=sign
        )

    return lambda readings: redo_picked(inputs, with_pick(inputs, readings, game), in_place, noted)
