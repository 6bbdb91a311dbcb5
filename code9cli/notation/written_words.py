"""Recognises moves and round numbers in written form straight from the bytes, making no string for them."""

# mypyc: compile

from typing import Final

from librt.strings import read_u16_be
from mypy_extensions import i64

from code9cli.game.cards import CARD_NAMES, SQUARE_NAMES
from code9cli.game.moves import CAPTURE, OFF

NOT_WRITTEN: Final = -1
_UNKNOWN: Final = 255
SPACE: Final = 32
NEWLINE: Final = 10
FIRST_LETTER: Final = 65
_PADDING: Final = b"\n" * 12


def _pair_table(names: list[str], first: int) -> bytes:
    table = bytearray([_UNKNOWN]) * (1 << 15)
    for number, name in enumerate(names):
        table[ord(name[0]) << 8 | ord(name[1])] = first + number
    return bytes(table)


_CARDS: Final = _pair_table(CARD_NAMES[:36], 0)
_VICTIMS: Final = _pair_table(CARD_NAMES[:36], CAPTURE)
_SQUARES: Final = _pair_table([*SQUARE_NAMES, "of"], 0)


_FULL_STOP_AND_SPACE: Final = ord(".") << 8 | SPACE


def as_bytes(text: str) -> bytes:
    """A byte for each character, and room to look ahead of the last."""
    return text.encode("ascii", "replace") + _PADDING


def move_at(data: bytes, at: i64) -> i64:
    """The code of the move at `at`, which is six characters long if it ends in `off`, and otherwise five."""
    card: i64 = _CARDS[read_u16_be(data, at)]
    sign: i64 = data[at + 2]
    if sign == 120:  # x
        target: i64 = _VICTIMS[read_u16_be(data, at + 3)]
    elif sign == 45:  # -
        target = _SQUARES[read_u16_be(data, at + 3)]
        if target == OFF:
            at += 1
            if data[at + 4] != 102:  # f
                return NOT_WRITTEN
    else:
        return NOT_WRITTEN
    after: i64 = data[at + 5]
    if card == _UNKNOWN or target == _UNKNOWN or (after != SPACE and after != NEWLINE):
        return NOT_WRITTEN
    return card * 128 + target


def past_round(data: bytes, at: i64, number: i64) -> i64:
    """Where the next word begins if this round's number, a full stop and a space stand at `at`; else `at`."""
    end = at
    if number >= 10:
        if data[end] != 48 + number // 10 or number >= 100:
            return at
        end += 1
    if data[end] == 48 + number % 10 and read_u16_be(data, end + 1) == _FULL_STOP_AND_SPACE:
        return end + 3
    return at
