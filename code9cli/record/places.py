"""How a place in a record is named, inside variations too.

`7` is ply 7 of the main line. `7.2.9` is ply 9 in the second variation of ply 7, and `7.2` is short for
`7.2.7`, that variation's first move. Deeper variations go on in the same way. Plies are always counted from
the start of the game, as `show` prints them.
"""

import re
from collections.abc import Callable
from dataclasses import replace

from code9cli.game.wording import counted, quoted
from code9cli.record.tree import Line, note_at, with_note

Place = tuple[int, ...]
"""A ply, and then for each variation its number, from 1, and a ply in it."""


def parse_place(line: Line, typed: int | str) -> Place:
    """A negative ply counts from the end of its line. Raises IndexError if there is no such place."""
    if not re.fullmatch(r"-?[0-9]{1,18}(\.[0-9]{1,9}(\.-?[0-9]{1,9})?)*", text := str(typed).strip()):
        raise IndexError(
            f"{quoted(text)} is not a place: give a ply such as 7, or 7.2.9 for ply 9 in its variation 2"
        )
    ply, *rest = map(int, text.split("."))
    last = len(line.moves)
    if not -last - 1 <= ply <= last:
        raise IndexError(f"there is no ply {ply}: the game runs from ply 0 to ply {last}")
    place, before = [ply % (last + 1)], 0
    while rest:
        number, *rest = rest
        variations = note_at(line, place[-1] - before).variations
        if not 1 <= number <= len(variations):
            has = counted(len(variations), "variation")
            raise IndexError(f"there is no variation {format_place((*place, number))}: that move has {has}")
        line, before = variations[number - 1], place[-1] - 1
        first, last = before + bool(line.moves), before + len(line.moves)
        ply, *rest = rest or [first]
        place += [number, last + 1 + ply if ply < 0 else ply]
        if not first <= place[-1] <= last:
            variation = format_place(tuple(place[:-1]))
            raise IndexError(
                f"there is no ply {ply} in variation {variation}: it runs from ply {first} to ply {last}"
            )
    return tuple(place)


def format_place(place: Place) -> str:
    return ".".join(map(str, place))


def index_of(place: Place) -> int:
    """How many of its own line's moves have been played at a place."""
    return place[-1] - (place[-3] - 1 if len(place) > 1 else 0)


def lines_to(line: Line, place: Place) -> list[Line]:
    """The main line, and each variation on the way to a place."""
    lines = [line]
    for depth in range(1, len(place), 2):
        lines.append(note_at(lines[-1], index_of(place[:depth])).variations[place[depth] - 1])
    return lines


def place_after(line: Line, moves: tuple[str, ...], before: int = 0) -> Place | None:
    """Where these moves lead, if the tree holds them. `line` starts after `before` plies."""
    pairs = enumerate(zip(line.moves, moves, strict=False))
    shared = next((at for at, (ours, theirs) in pairs if ours != theirs), min(len(line.moves), len(moves)))
    if shared == len(moves):
        return (before + shared,)
    for index in range(min(shared + 1, len(line.moves)), 0, -1):
        for number, variation in enumerate(note_at(line, index).variations, 1):
            if variation.moves[:1] == moves[index - 1 : index] and (
                inner := place_after(variation, moves[index - 1 :], before + index - 1)
            ):
                return (before + index, number, *inner)
    return None


def changed_at(line: Line, place: Place, change: Callable[[Line, int], Line]) -> Line:
    """The whole tree, with `change` made to the line that a place is in. It is given the place's index."""
    *outer, inner = lines_to(line, place)
    inner = change(inner, index_of(place))
    while outer:
        number, place, line = place[-2], place[:-2], outer.pop()
        note = note_at(line, index_of(place))
        note = replace(note, variations=(*note.variations[: number - 1], inner, *note.variations[number:]))
        inner = Line(line.moves, with_note(line.notes, index_of(place), note))
    return inner
