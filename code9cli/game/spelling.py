"""Parses cards, suits and moves in all their accepted spellings. Nothing here needs a position."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from code9cli.game.cards import CARD_BY_NAME, DIRECTIONS, SQUARE_BY_NAME, SUIT_NAMES, SUITS
from code9cli.game.errors import Fault
from code9cli.game.patterns import lazy_pattern
from code9cli.game.wording import Phrase, one_of, quoted

INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
DASHES = "‐‑‒–—−"
SUIT_SIGNS = "♠♥♦♣♤♡♢♧"

_PLAIN = str.maketrans(DASHES + "×", "-" * len(DASHES) + "x", INVISIBLE + "\ufe0e\ufe0f")
_SIGNS = str.maketrans(SUIT_SIGNS, SUITS * 2)
_CARD_WITH_ANY_SUIT = lazy_pattern(f"[Aa1-9][{SUIT_SIGNS}SHDCshdc]|([{SUIT_SIGNS}])([Aa1-9])")
INDONESIAN_SUITS = {"SEKOP": "S", "HATI": "H", "WAJIK": "D", "KERITING": "C"}
_SUIT = lazy_pattern(
    rf"(SPADE|HEART|DIAMOND|CLUB)S?(?![A-Z])|(SPADES|HEARTS|DIAMONDS|CLUBS|{'|'.join(INDONESIAN_SUITS)}|[SHDC])"
)
_MOVE = lazy_pattern(r"(..)([-x]?)(..|[a-z]{3,12})", re.IGNORECASE | re.ASCII)
_CHESS_SIGN = lazy_pattern(r"(?:\$[0-9]+|[-+=]{0,2}/?[+=][-+=/]{0,2}|-/?\+|[±∓⩲⩱∞]+)\Z")
WORD_TARGETS = {word: word for word in ("off", *DIRECTIONS)}
WORD_TARGETS |= {"keluar": "off", "atas": "up", "kiri": "left", "kanan": "right", "bawah": "down"}
PASS_WORDS = ("pass", "pas")

_FORMS = Phrase("moves look like 5H-c4, 5Hx3S, AH-off or pass")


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
    message = Phrase("{typed} has its suit first: a card is rank, then suit", typed=typed)
    return Fault(
        "suit-before-rank", message, Phrase("write {text}", text=typed.upper().replace("1", "A")[::-1])
    )


def parse_suits(text: str) -> str | None:
    """The letters of the suits named, or None if the text holds anything else."""
    folded = fold(text).upper()
    if _SUIT.sub("", folded).replace(",", "").strip():
        return None
    return "".join(INDONESIAN_SUITS.get(suit[0], suit[0][0]) for suit in _SUIT.finditer(folded))


def parse_suit(text: str) -> str:
    suit = text if text in SUIT_NAMES else parse_suits(text)
    if suit is None or suit not in SUIT_NAMES:
        message = Phrase("{text} is not a suit", text=quoted(text))
        raise Fault("bad-order", message, Phrase("the suits are S, H, D and C"))
    return suit


@lru_cache(maxsize=8192)
def parse_move(word: str) -> WrittenMove:
    typed = fold(word)
    if typed.lower() in PASS_WORDS:
        return WrittenMove("", False, "pass", typed)
    # Each part is folded by itself, so that a suit sign can't be taken for a file's letter.
    if parts := _MOVE.fullmatch(word.translate(_PLAIN)):
        first, sign, last = map(fold, parts.groups())
        source, takes = _card_or_square(first), sign in ("x", "X")
        target = WORD_TARGETS.get(last.lower()) or _card_or_square(last)
        if source and target and not (takes and target == "off"):
            return WrittenMove(source, takes, target, first + sign + last)
        if source and not target and (fault := misspelt_direction(first, last)):
            raise fault
    if chess := _CHESS_SIGN.search(typed[-20:]):
        message = Phrase("{sign} is chess notation, which C9N does not use", sign=quoted(chess[0]))
        raise Fault("bad-move", message, Phrase("remove it, or put it in {{braces}}"))
    raise NotAMove(word)


def is_card_or_square(word: str) -> bool:
    return fold(word).upper() in CARD_BY_NAME or word.lower() in SQUARE_BY_NAME


def misspelt_direction(source: str, word: str) -> Fault | None:
    from difflib import get_close_matches

    near = get_close_matches(word.lower(), WORD_TARGETS, n=1)
    if not near or near[0] == word.lower():
        return None
    message = Phrase("{word} is not a direction", word=quoted(word))
    return Fault("bad-move", message, Phrase("did you mean {guess}?", guess=f"{source}-{near[0]}"))


class NotAMove(Fault):
    """The syntax error for a word that no more specific error fits. `near` are moves to suggest."""

    def __init__(self, word: str, near: Sequence[str] = ()) -> None:
        if near:
            advice = Phrase("did you mean {guess}?", guess=one_of(near))
        elif is_card_or_square(word):
            advice = Phrase("{forms}, with no space inside; other text goes in {{braces}}", forms=_FORMS)
        else:
            advice = (
                Phrase("{forms}; other text goes in {{braces}}", forms=_FORMS) if word.isalpha() else _FORMS
            )
        super().__init__("bad-move", Phrase("{word} is not a move", word=quoted(word)), advice)


def _card_or_square(typed: str) -> str:
    return typed.lower() if typed.lower() in SQUARE_BY_NAME else card_name(typed) or ""
