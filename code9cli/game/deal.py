"""Deals from a seed, and seats players. The shuffle is fixed for ever: see spec/notation.md."""

# mypyc: compile

from hashlib import sha256
from math import prod
from typing import Final
from unicodedata import normalize

from librt.strings import BytesWriter
from librt.vecs import vec
from mypy_extensions import i64, u8

from code9cli.game.cards import SUITS

# Several draws are split off the big number at once, so that most dividing is done on machine integers.
_BATCHES: Final = [prod(range(size, size - 12, -1)) for size in (36, 24, 12)]

_TABLE_ORDERS: Final = {
    2: [[0, 1]],
    3: [[0, 1, 2], [0, 2, 1]],
    4: [[0, 1, 2, 3], [0, 3, 2, 1], [0, 1, 3, 2], [0, 2, 3, 1], [0, 2, 1, 3], [0, 3, 1, 2]],
}


def shuffle(seed: str) -> tuple[bytes, int]:
    """The grid that a seed deals, and what is left of its number for drawing the tens."""
    text = seed if seed.isascii() else normalize("NFC", seed)
    number = int.from_bytes(sha256(text.encode()).digest(), "big")
    pile = vec[i64]([0] * 36)
    for card in range(i64(36)):
        pile[card] = card
    grid = BytesWriter()
    size: i64 = 36
    for product in _BATCHES:
        number, remainder = divmod(number, product)
        draws: i64 = remainder
        for _ in range(12):
            rest = draws // size
            pick = draws - rest * size
            grid.append(u8(pile[pick]))
            draws = rest
            size -= 1
            for place in range(pick, size):
                pile[place] = pile[place + 1]
    return grid.getvalue(), number


def seeded_deal(seed: str, players: int) -> tuple[str, bytes]:
    """The order of play and the grid."""
    grid, number = shuffle(seed)
    tens = list(SUITS)
    order = ""
    for _ in range(players):
        number, pick = divmod(number, len(tens))
        order += tens.pop(pick)
    return order, grid


def batch_seed(seed: str, number: int) -> str:
    """The seed of a batch's deal, counted from 1."""
    return seed if number == 1 else f"{seed}/{number}"


def seating(players: int, deal: int, rotation: int) -> list[int]:
    """Who sits in each seat, counted from 0, in one rotation of a duplicate deal.

    It matters whom one follows, so the deals of a batch take each order round the table in turn.
    """
    orders = _TABLE_ORDERS[players]
    order = orders[(deal - 1) % len(orders)]
    return order[rotation:] + order[:rotation]
