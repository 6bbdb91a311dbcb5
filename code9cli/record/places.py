"""How a place in a record is named, inside variations too.

`7` is ply 7 of the main line. `7.2.9` is ply 9 in the second variation of ply 7, and `7.2` is short for
`7.2.7`, that variation's first move. Deeper variations go on in the same way. Plies are always counted from
the start of the game, as `show` prints them.
"""

import re
from collections.abc import Callable

from code9cli.game.wording import Phrase, quoted
from code9cli.record.tree import Line, common_length, note_at, with_variations

Place = tuple[int, ...]
"""A ply, and then for each variation its number, from 1, and a ply in it."""


class NoSuchPlace(IndexError):
    """`phrase` is the message, for translating."""

    def __init__(self, phrase: Phrase | str) -> None:
        super().__init__(str(phrase))
        self.phrase = phrase


def parse_place(line: Line, typed: int | str) -> Place:
    """A negative ply counts from the end of its line. Raises NoSuchPlace."""
    if not re.fullmatch(r"-?[0-9]{1,18}(\.[0-9]{1,9}(\.-?[0-9]{1,9})?)*", text := str(typed).strip()):
        raise NoSuchPlace(
            Phrase(
                "{text} is not a place: give a ply such as 7, or 7.2.9 for ply 9 in its variation 2",
                text=quoted(text),
            )
        )
    ply, *rest = map(int, text.split("."))
    last = len(line.moves)
    if not -last - 1 <= ply <= last:
        raise NoSuchPlace(
            Phrase("there is no ply {ply}: the game runs from ply 0 to ply {last}", ply=ply, last=last)
        )
    place, before = [ply % (last + 1)], 0
    while rest:
        number, *rest = rest
        variations = note_at(line, place[-1] - before).variations
        if not 1 <= number <= len(variations):
            has = (
                Phrase("1 variation")
                if len(variations) == 1
                else Phrase("{number} variations", number=len(variations))
            )
            name = format_place((*place, number))
            raise NoSuchPlace(Phrase("there is no variation {name}: that move has {has}", name=name, has=has))
        line, before = variations[number - 1], place[-1] - 1
        first, last = before + bool(line.moves), before + len(line.moves)
        ply, *rest = rest or [first]
        place += [number, last + 1 + ply if ply < 0 else ply]
        if not first <= place[-1] <= last:
            message = Phrase(
                "there is no ply {ply} in variation {name}: it runs from ply {first} to ply {last}"
            )
            message.values.update(ply=ply, name=format_place(tuple(place[:-1])), first=first, last=last)
            raise NoSuchPlace(message)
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


def moves_to(line: Line, place: Place) -> tuple[str, ...]:
    """The moves from the start of the game to a place."""
    moves: tuple[str, ...] = ()
    ends = [*(ply - 1 for ply in place[:-1:2]), place[-1]]
    for each, end in zip(lines_to(line, place), ends, strict=True):
        moves += each.moves[: end - len(moves)]
    return moves


def place_after(line: Line, moves: tuple[str, ...], before: int = 0) -> Place | None:
    """Where these moves lead, if the tree holds them. `line` starts after `before` plies."""
    shared = common_length(line.moves, moves)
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
        variations = list(note_at(line, index_of(place)).variations)
        variations[number - 1] = inner
        inner = with_variations(line, index_of(place), variations)
    return inner
