"""`annotate --comment` and `--mark`: a person's own note on one move."""

from typing import TYPE_CHECKING

from code9cli.cli.changing import redo_picked
from code9cli.cli.failure import Failure
from code9cli.cli.inputs import Inputs
from code9cli.cli.picking import pick_ply, with_pick
from code9cli.game.errors import listed, quoted
from code9cli.notation.reader import Reading
from code9cli.record.record import Record
from code9cli.record.tree import MARK_SPELLINGS, MARKS, note_at

if TYPE_CHECKING:
    from code9cli.files.rewriting import Change

_SIGNS = {word: sign for sign, word in MARKS.items()} | MARK_SPELLINGS
_SIGNS |= {"inaccuracy": "?!", "none": "", "": ""}


def add_note(
    inputs: Inputs, game: int | None, ply: int | None, comment: str | None, mark: str | None, in_place: bool
) -> "Change":
    mark = mark and mark.rstrip("\ufe0e\ufe0f")
    if mark is not None and mark.lower() not in _SIGNS:
        raise Failure(
            f"{quoted(mark)} is not a mark", f"use {listed([*MARKS.values(), 'none'])}, or a sign in quotes"
        )
    if in_place and len(list(inputs.files())) > 1:
        raise Failure("a note goes into one file", "name only that one")
    sign = None if mark is None else _SIGNS[mark.lower()]

    def noted(record: Record, _: Reading) -> Record:
        index = pick_ply(record, ply)
        earlier = note_at(record, index).comment
        return record.annotate(
            index, comment=f"{earlier} {comment}" if earlier and comment else comment, mark=sign
        )

    return lambda readings: redo_picked(inputs, with_pick(inputs, readings, game), in_place, noted)
