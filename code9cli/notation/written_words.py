"""Recognises moves and round numbers in written form straight from the bytes, making no string for them."""

# mypyc: compile

from typing import Final

from mypy_extensions import i64

from code9cli.game.cards import CARD_NAMES, SQUARE_NAMES
from code9cli.game.moves import CAPTURE, OFF

NOT_WRITTEN: Final = -1
_UNKNOWN: Final = 255
_SPACE: Final = 32
_NEWLINE: Final = 10
_PADDING: Final = b"\n" * 8


def _pair_table(names: list[str], first: int) -> bytes:
    table = bytearray([_UNKNOWN]) * (1 << 14)
    for number, name in enumerate(names):
        table[ord(name[0]) << 7 | ord(name[1])] = first + number
    return bytes(table)


_CARDS: Final = _pair_table(CARD_NAMES[:36], 0)
_VICTIMS: Final = _pair_table(CARD_NAMES[:36], CAPTURE)
_SQUARES: Final = _pair_table([*SQUARE_NAMES, "of"], 0)


def as_bytes(text: str) -> bytes:
    """A byte for each character, and room to look ahead of the last."""
    return text.encode("ascii", "replace") + _PADDING


def is_gap(byte: i64) -> bool:
    return byte in (_SPACE, _NEWLINE)


def move_at(data: bytes, at: i64) -> i64:
    """The code of the move at `at`, which is six characters long if it ends in `off`, and otherwise five."""
    card: i64 = _CARDS[data[at] << 7 | data[at + 1]]
    if card == _UNKNOWN:
        return NOT_WRITTEN
    sign: i64 = data[at + 2]
    pair: i64 = data[at + 3] << 7 | data[at + 4]
    target: i64 = _SQUARES[pair] if sign == 45 else _VICTIMS[pair] if sign == 120 else _UNKNOWN  # - and x
    after: i64 = data[at + 5]
    if target == OFF:
        after = data[at + 6] if after == 102 else 0  # f
    if target == _UNKNOWN or not is_gap(after):
        return NOT_WRITTEN
    return card << 7 | target


def round_at(data: bytes, at: i64) -> i64:
    """The round number at `at`, if it has one or two digits and then a full stop."""
    number: i64 = data[at] - 48
    if not 0 < number <= 9:
        return NOT_WRITTEN
    after: i64 = data[at + 1]
    if 48 <= after <= 57:
        number = number * 10 + after - 48
        at += 1
        after = data[at + 1]
    return number if after == 46 and data[at + 2] == _SPACE else NOT_WRITTEN
