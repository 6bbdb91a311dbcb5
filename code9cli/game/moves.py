"""Move encoding: each move's integer code, and its written form.

A code is `card << 7 | target`. The target is an empty square, OFF, or CAPTURE plus the card captured.
Like the written form, a code means the same in every position.
"""

# mypyc: compile

from typing import Final

from mypy_extensions import i64

from code9cli.game.cards import CARD_NAMES, EMPTY, SQUARE_NAMES

OFF: Final = 36
CAPTURE: Final = 64
PASS: Final = 36 << 7


def move_code(card: i64, target: i64) -> i64:
    return card << 7 | target


def card_of(move: i64) -> i64:
    """The card that moves; EMPTY for a pass."""
    return move >> 7


def target_of(move: i64) -> i64:
    return move & 127


def victim_of(move: i64) -> i64:
    """The card that is captured, or EMPTY."""
    target = move & 127
    return target - CAPTURE if target >= CAPTURE else EMPTY


def is_exit(move: i64) -> bool:
    return move & 127 == OFF


def _name_every_move() -> dict[int, str]:
    names = {PASS: "pass"}
    for card in range(36):
        name = CARD_NAMES[card]
        names[card << 7 | OFF] = name + "-off"
        for square in range(36):
            names[card << 7 | square] = name + "-" + SQUARE_NAMES[square]
        for victim in range(36):
            if victim // 9 != card // 9 and victim % 9 < card % 9:
                names[card << 7 | CAPTURE + victim] = name + "x" + CARD_NAMES[victim]
    return names


MOVE_NAMES: Final = _name_every_move()
MOVE_BY_NAME: Final = {name: move for move, name in MOVE_NAMES.items()}
