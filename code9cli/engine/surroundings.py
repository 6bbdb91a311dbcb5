"""Tables for describing what stands round a card that has yet to reach an edge."""

# mypyc: compile

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.game.cards import EMPTY, steps_to_edge

PLACES: Final = 3
"""Turned or mirrored, every inner square is b5, c5 or c4."""
WINDOW_SIZE: Final = 8
"""The squares that are looked at: the four neighbours, and at most four edge squares two steps away."""
RELATIONS: Final = 16
"""The ways in which one card can stand to another: see `_relation`."""
_LEADS: Final = 17


def mirror(square: int, symmetry: int) -> int:
    """Where one of the grid's eight symmetries takes a square."""
    row, file = divmod(square, 6)
    if symmetry & 1:
        row = 5 - row
    if symmetry & 2:
        file = 5 - file
    return file * 6 + row if symmetry & 4 else row * 6 + file


def _windows() -> tuple[vec[i64], vec[i64], vec[i64]]:
    places, sizes, windows = [0] * 36, [0] * 36, [0] * (36 * WINDOW_SIZE)
    for place, home in enumerate([7, 8, 14]):
        window = []
        for square in range(36):
            distance = abs(square // 6 - home // 6) + abs(square % 6 - home % 6)
            if distance == 1 or (distance == 2 and steps_to_edge(square) == 0):
                window.append(square)
        for symmetry in range(8):
            centre = mirror(home, symmetry)
            places[centre], sizes[centre] = place, len(window)
            for slot, square in enumerate(window):
                windows[centre * WINDOW_SIZE + slot] = mirror(square, symmetry)
    return vec[i64](places), vec[i64](sizes), vec[i64](windows)


_TABLES: Final = _windows()
PLACE_OF: Final = _TABLES[0]
WINDOW_LENGTHS: Final = _TABLES[1]
WINDOWS: Final = _TABLES[2]

_NOTHING: Final = 0
_OWN_LOWER: Final = 1
_NEUTRAL_LOWER: Final = 2
_NEUTRAL_MIDDLE: Final = 3
_NEUTRAL_HIGH: Final = 4
_NEUTRAL_NINE: Final = 5
_OWN_HIGHER: Final = 6
_RIVAL_LOWER: Final = 8
_RIVAL_BLOCKER: Final = 10


def _kind(card: int, other: int, suits_in_play: list[int]) -> int:
    if other == EMPTY:
        return _NOTHING
    rank = other % 9
    lower = rank < card % 9
    if other // 9 == card // 9:
        return _OWN_LOWER if lower else _OWN_HIGHER
    if other // 9 in suits_in_play:
        return _RIVAL_LOWER if lower else _RIVAL_BLOCKER
    if lower:
        return _NEUTRAL_LOWER
    return _NEUTRAL_MIDDLE if rank < 6 else _NEUTRAL_HIGH if rank < 8 else _NEUTRAL_NINE


def _relation(kind: int, lead: int) -> int:
    """A kind of card, split by its `lead`: how many more of its suit leave after it than after ours.

    A blocker with a long lead has to go in good time. One with none can stay until the race is decided.
    """
    if kind == _OWN_HIGHER:
        return kind + int(lead < -2)
    if kind == _RIVAL_LOWER:
        return kind + int(lead < 2)
    if kind == _RIVAL_BLOCKER:
        return kind + len([bound for bound in (2, 1, 0, -1, -3) if lead < bound])
    return kind


RELATION_OF: Final = vec[i64](
    [_relation(kind, lead) for kind in range(_RIVAL_BLOCKER + 1) for lead in range(-8, _LEADS - 8)]
)


def pair_table(suits_in_play: list[int]) -> vec[i64]:
    """At `card * 37 + other`, the index in RELATION_OF to which the other card's lead is added."""
    return vec[i64](
        [_kind(card, other, suits_in_play) * _LEADS + 8 for card in range(36) for other in range(37)]
    )
