"""A line of play, and the notes that hang on its moves."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import NoReturn, TypeVar

from code9cli.game.errors import Fault
from code9cli.game.wording import Phrase, quoted

MARK_WORDS = {
    "!": Phrase("good"),
    "?": Phrase("mistake"),
    "!!": Phrase("brilliant"),
    "??": Phrase("blunder"),
    "!?": Phrase("interesting"),
    "?!": Phrase("dubious"),
}
MARKS = {sign: str(word) for sign, word in MARK_WORDS.items()}


# PGN's numbered glyphs, and the signs that a phone puts in the place of two.
MARK_SPELLINGS = {sign: sign for sign in MARKS} | {f"${number}": sign for number, sign in enumerate(MARKS, 1)}
MARK_SPELLINGS |= {"‼": "!!", "⁇": "??", "⁉": "!?", "⁈": "?!"}

Key = TypeVar("Key")
Value = TypeVar("Value")


class FrozenDict(dict[Key, Value]):
    """Records share their mappings, so none may change. It is a dict for the sake of `json` and the like."""

    __slots__ = ()

    def _refuse(self, *arguments: object, **options: object) -> NoReturn:
        raise TypeError("a record never changes: use its methods, or dataclasses.replace")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type, tuple[dict[Key, Value]]]:
        return FrozenDict, (dict(self),)


def freeze(owner: object, *names: str) -> None:
    """Puts frozen copies in the place of some of a dataclass's mappings."""
    fields = vars(owner)
    for name in names:
        if type(fields[name]) is not FrozenDict:
            fields[name] = FrozenDict(fields[name])


@dataclass(frozen=True)
class Note:
    """What stands after a move. `values` holds the text of each `[%name value]`."""

    mark: str = ""
    comment: str = ""
    values: Mapping[str, str] = field(default_factory=dict)
    variations: tuple["Line", ...] = ()
    """Each one is played in place of the move."""

    def __post_init__(self) -> None:
        freeze(self, "values")


@dataclass(frozen=True)
class Line:
    """Moves in written form. `notes[n]`, if any, follows the nth move; `notes[0]` opens the line."""

    moves: tuple[str, ...]
    notes: Mapping[int, Note]

    def __post_init__(self) -> None:
        freeze(self, "notes")


NO_NOTE = Note()


def parse_mark(typed: str) -> str:
    sign = MARK_SPELLINGS.get(typed.rstrip("\ufe0e\ufe0f"))
    if sign is None:
        raise Fault("bad-mark", f"{quoted(typed)} is not a mark", f"the marks are {' '.join(MARKS)}")
    return sign


def note_at(line: Line, ply: int) -> Note:
    return line.notes.get(ply, NO_NOTE)


def with_note(notes: Mapping[int, Note], ply: int, note: Note) -> dict[int, Note]:
    """Empty notes are never stored, so that equal records compare equal."""
    return {at: kept for at, kept in sorted({**notes, ply: note}.items()) if kept != NO_NOTE}


def count_plies(line: Line) -> int:
    """The plies that count towards the limit: those of variations too, and one for an empty variation."""
    variations = (variation for note in line.notes.values() for variation in note.variations)
    return len(line.moves) + sum(count_plies(variation) or 1 for variation in variations)


def tail(line: Line, ply: int) -> Line:
    """The moves after a ply, with their notes."""
    return Line(line.moves[ply:], {at - ply: note for at, note in line.notes.items() if at > ply})


def merged(base: Line, other: Line, ply: int = 0, *, extends: bool = True) -> Line:
    """`base` with all that `other`, played from `ply`, holds. A move that both have stands once.

    Moves past the end of `base` carry it on if `extends`, and otherwise make a variation.
    """
    shared, most = 0, min(len(base.moves) - ply, len(other.moves))
    while shared < most and base.moves[ply + shared] == other.moves[shared]:
        shared += 1
    moves, notes, rest = base.moves, dict(base.notes), tail(other, shared)
    joint = ply + shared
    forks = bool(rest.moves) and (joint < len(moves) or not extends)
    for at, note in other.notes.items():
        if at == 0 and forks and not shared:
            rest = Line(rest.moves, {0: note, **rest.notes})
        elif at <= shared:
            notes[ply + at] = _joined_notes(notes.get(ply + at, NO_NOTE), note)
    if not forks:
        moves += rest.moves
        notes |= {joint + at: note for at, note in rest.notes.items()}
    elif joint < len(moves):
        notes[joint + 1] = with_variation(notes.get(joint + 1, NO_NOTE), rest)
    else:
        # No move follows for the variation to replace, so it starts by repeating the last one.
        notes[joint] = with_variation(notes.get(joint, NO_NOTE), merged(Line(moves[-1:], {}), rest, 1))
    return Line(moves, dict(sorted(notes.items())))


def with_variation(note: Note, line: Line) -> Note:
    """A line that starts as one of the note's variations does is merged into that one."""
    variations = list(note.variations)
    for index, variation in enumerate(variations):
        if variation.moves[:1] == line.moves[:1]:
            variations[index] = merged(variation, line)
            break
    else:
        variations.append(line)
    return replace(note, variations=tuple(variations))


def _joined_notes(first: Note, second: Note) -> Note:
    """A second mark or value that differs from the first lives on as prose."""
    prose = [second.mark if first.mark and second.mark != first.mark else "", second.comment]
    prose += [
        f"[%{name} {text}]" for name, text in second.values.items() if first.values.get(name, text) != text
    ]
    fresh = [text for text in prose if f" {text} " not in f" {first.comment} "]
    values = {
        **first.values,
        **{name: text for name, text in second.values.items() if name not in first.values},
    }
    note = Note(
        first.mark or second.mark, " ".join(filter(None, [first.comment, *fresh])), values, first.variations
    )
    return reduce(with_variation, second.variations, note)


def depth_of(line: Line) -> int:
    variations = (variation for note in line.notes.values() for variation in note.variations)
    return max((1 + depth_of(variation) for variation in variations), default=0)
