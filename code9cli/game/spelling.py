"""Cards, suits and moves in every way that people type them. Nothing here needs a position."""

import re
from functools import lru_cache
from typing import NamedTuple

from code9cli.game.cards import CARD_BY_NAME, DIRECTIONS, SQUARE_BY_NAME, SUIT_NAMES, SUITS
from code9cli.game.errors import Fault, quoted
from code9cli.game.patterns import lazy_pattern

INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
DASHES = "‐‑‒–—−"
SUIT_SIGNS = "♠♥♦♣♤♡♢♧"

_PLAIN = str.maketrans(DASHES + "×", "-" * len(DASHES) + "x", INVISIBLE + "\ufe0e\ufe0f")
_SIGNS = str.maketrans(SUIT_SIGNS, SUITS * 2)
_CARD_WITH_ANY_SUIT = lazy_pattern(f"[Aa1-9][{SUIT_SIGNS}SHDCshdc]|([{SUIT_SIGNS}])([Aa1-9])")
_SUIT = lazy_pattern(r"(SPADE|HEART|DIAMOND|CLUB)S?(?![A-Z])|(SPADES|HEARTS|DIAMONDS|CLUBS|[SHDC])")
_MOVE = lazy_pattern(r"(\w\w)([-x]?)(\w\w|off|down|left|right)", re.IGNORECASE | re.ASCII)


class WrittenMove(NamedTuple):
    """A move as written. `source` and `target` are a card (`5H`), a square (`c4`) or a word (`off`, `up`)."""

    source: str
    takes: bool
    target: str
    typed: str


def fold(text: str) -> str:
    """The same text with ASCII for suit signs, dashes and `×`, and without invisible characters."""
    if text.isascii():
        return text
    text = _CARD_WITH_ANY_SUIT.sub(
        lambda card: card[2] + card[1] if card[1] else card[0], text.translate(_PLAIN)
    )
    return text.translate(_SIGNS)


def card_name(typed: str) -> str | None:
    """The card that two folded characters name, if any. A suit letter before its rank is a fault."""
    name = typed.upper().replace("1", "A")
    if name in CARD_BY_NAME:
        return name
    if name[::-1] in CARD_BY_NAME:
        raise suit_before_rank(typed)
    return None


def suit_before_rank(typed: str) -> Fault:
    right = typed.upper().replace("1", "A")[::-1]
    return Fault(
        "suit-before-rank", f"{typed} has its suit first: a card is rank, then suit", f"write {right}"
    )


def parse_suits(text: str) -> str | None:
    """The letters of the suits named, or None if the text holds anything else."""
    folded = fold(text).upper()
    if _SUIT.sub("", folded).replace(",", "").strip():
        return None
    return "".join(suit[0][0] for suit in _SUIT.finditer(folded))


def parse_suit(text: str) -> str:
    suit = parse_suits(text)
    if suit is None or suit not in SUIT_NAMES:
        raise Fault("bad-order", f"{quoted(text)} is not a suit", "the suits are S, H, D and C")
    return suit


@lru_cache(maxsize=8192)
def parse_move(word: str) -> WrittenMove:
    typed = fold(word)
    if typed.lower() == "pass":
        return WrittenMove("", False, "pass", typed)
    parts = _MOVE.fullmatch(typed)
    if parts:
        source, target = _card_or_square(parts[1]), parts[3].lower()
        takes = parts[2] in ("x", "X")
        if target != "off" and target not in DIRECTIONS:
            target = _card_or_square(parts[3])
        if source and target and not (takes and target == "off"):
            return WrittenMove(source, takes, target, typed)
    raise Fault("bad-move", f"{quoted(word)} is not a move", _advice_on(typed))


def _advice_on(typed: str) -> str:
    forms = "moves look like 5H-c4, 5Hx3S, AH-off or pass"
    if typed.upper() in CARD_BY_NAME or typed.lower() in SQUARE_BY_NAME:
        return f"{forms}, with no space inside; other text goes in {{braces}}"
    return f"{forms}; other text goes in {{braces}}" if typed.isalpha() else forms


def _card_or_square(typed: str) -> str:
    return typed.lower() if typed.lower() in SQUARE_BY_NAME else card_name(typed) or ""
