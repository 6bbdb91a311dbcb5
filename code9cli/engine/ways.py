"""Sets of squares as bits, and how far a card has to go to reach an edge."""

# mypyc: compile

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.game.board import STEPS_TO_EDGE, Board
from code9cli.game.cards import GONE
from code9cli.game.moves import CAPTURE, OFF

EVERY_SQUARE: Final = 0xFFFFFFFFF
EDGE: Final = 0b111111_100001_100001_100001_100001_111111
_FILE_A: Final = 0b000001_000001_000001_000001_000001_000001
_FILE_F: Final = _FILE_A << 5
NO_WAY: Final = -1
STEPS_LEFT: Final = vec[i64]([1 + STEPS_TO_EDGE[square] for square in range(36)] + [0])
"""The turns that a card on each square needs on an empty grid; none if it is GONE."""


def way_length(square: i64, passable: i64) -> i64:
    """The fewest steps from `square` to an edge over `passable` squares, or NO_WAY."""
    reached: i64 = 1 << square
    steps: i64 = 0
    while reached & EDGE == 0:
        # No reached square is on an edge, so no shift wraps round a row.
        wider = reached | (reached << 1 | reached >> 1 | reached << 6 | reached >> 6) & passable
        if wider == reached:
            return NO_WAY
        reached = wider
        steps += 1
    return steps


def around(squares: i64) -> i64:
    """The squares next to any of these."""
    sideways = (squares & ~_FILE_F) << 1 | (squares & ~_FILE_A) >> 1
    return (sideways | squares << 6 | squares >> 6) & EVERY_SQUARE


def race_length(board: Board, suit: i64) -> i64:
    """The suit's cards plus their steps to an edge."""
    turns: i64 = 0
    for card in range(suit * 9, suit * 9 + 9):
        turns += STEPS_LEFT[board.squares[card]]
    return turns


def progress(board: Board, move: i64) -> i64:
    """What a move, other than a pass, takes off the mover's `race_length`: 1, 0 or -1."""
    target = move & 127
    if target >= CAPTURE:
        target = board.squares[target - CAPTURE]
    elif target == OFF:
        target = GONE
    return STEPS_LEFT[board.squares[move >> 7]] - STEPS_LEFT[target]
