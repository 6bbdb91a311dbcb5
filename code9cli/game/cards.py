"""Cards and squares as small integers, and their names.

A card is `suit * 9 + rank`, with the ace as rank 0. Squares count from a6 (0) to f1 (35), row by row.
"""

# mypyc: compile

from typing import Final

SUITS: Final = "SHDC"
RANKS: Final = "A23456789"
FILES: Final = "abcdef"
SUIT_NAMES: Final = {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}

EMPTY: Final = 36
"""What a square with no card holds."""
GONE: Final = 36
"""The square of a card that has left the grid."""

CARD_NAMES: Final = [rank + suit for suit in SUITS for rank in RANKS] + [".."]
CARD_BY_NAME: Final = {name: card for card, name in enumerate(CARD_NAMES[:EMPTY])}
SQUARE_NAMES: Final = [file + row for row in "654321" for file in FILES]
SQUARE_BY_NAME: Final = {name: square for square, name in enumerate(SQUARE_NAMES)}

DIRECTIONS: Final = {"up": (-1, 0), "left": (0, -1), "right": (0, 1), "down": (1, 0)}


def neighbour(square: int, direction: str) -> int:
    """The square one step away, or GONE past the edge."""
    down, right = DIRECTIONS[direction]
    row, file = square // 6 + down, square % 6 + right
    return row * 6 + file if 0 <= row < 6 and 0 <= file < 6 else GONE


def steps_to_edge(square: int) -> int:
    row, file = divmod(square, 6)
    return min(row, file, 5 - row, 5 - file)


UNKNOWN: Final = 255


def pair_table(names: list[str], first: int) -> bytes:
    """For each two bytes, read as 16 bits: `first` plus their place in `names`, or UNKNOWN."""
    table = bytearray([UNKNOWN]) * (1 << 16)
    for number, name in enumerate(names):
        table[ord(name[0]) << 8 | ord(name[1])] = first + number
    return bytes(table)
