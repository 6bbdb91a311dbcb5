"""A line of play, and the notes that hang on its moves."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from code9cli.game.errors import Fault, quoted

MARKS = {
    "!": "good",
    "?": "mistake",
    "!!": "brilliant",
    "??": "blunder",
    "!?": "interesting",
    "?!": "dubious",
}


@dataclass(frozen=True)
class Note:
    """What stands after a move. `values` holds the text of each `[%name value]`."""

    mark: str = ""
    comment: str = ""
    values: Mapping[str, str] = field(default_factory=dict)
    variations: tuple["Line", ...] = ()
    """Each one is played in place of the move."""


@dataclass(frozen=True)
class Line:
    """Moves in written form. `notes[n]`, if any, follows the nth move; `notes[0]` opens the line."""

    moves: tuple[str, ...]
    notes: Mapping[int, Note]


NO_NOTE = Note()


def check_mark(sign: str) -> None:
    if sign not in MARKS:
        raise Fault("bad-mark", f"{quoted(sign)} is not a mark", f"the marks are {' '.join(MARKS)}")


def note_at(line: Line, ply: int) -> Note:
    return line.notes.get(ply, NO_NOTE)


def with_note(notes: Mapping[int, Note], ply: int, note: Note) -> dict[int, Note]:
    """Empty notes are never stored, so that equal records compare equal."""
    return {at: kept for at, kept in sorted({**notes, ply: note}.items()) if kept != NO_NOTE}


def count_plies(line: Line) -> int:
    """The plies that count towards the limit: those of variations too, and one for an empty variation."""
    variations = (variation for note in line.notes.values() for variation in note.variations)
    return len(line.moves) + sum(count_plies(variation) or 1 for variation in variations)
