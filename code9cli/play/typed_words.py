"""The words that a player can type at a prompt, and a move in words as notation.

Each "typed:" text lists the words for one thing, and a translation lists its own. The words of every language
are understood, whichever is shown. Those that a stored record may hold are fixed, in `game/spelling.py`.
"""

import re
from collections.abc import Mapping
from functools import cache

from code9cli.game.cards import RANKS, SUITS
from code9cli.game.spelling import fold
from code9cli.game.wording import Phrase
from code9cli.language import in_every_language, worded

COMMAND_WORDS = {
    "answer": Phrase("typed: answer"),
    "board": Phrase("typed: board"),
    "comment": Phrase("typed: comment"),
    "draw": Phrase("typed: draw"),
    "drop": Phrase("typed: drop"),
    "help": Phrase("typed: help ?"),
    "hint": Phrase("typed: hint h"),
    "history": Phrase("typed: history list"),
    "keep": Phrase("typed: keep"),
    "level": Phrase("typed: level"),
    "mark": Phrase("typed: mark"),
    "moves": Phrase("typed: moves"),
    "next": Phrase("typed: next"),
    "progress": Phrase("typed: progress"),
    "quit": Phrase("typed: quit q exit"),
    "replace": Phrase("typed: replace"),
    "resign": Phrase("typed: resign"),
    "rules": Phrase("typed: rules"),
    "skip": Phrase("typed: skip"),
    "undo": Phrase("typed: undo u back"),
}
"""The first word of each is the one that help and completion teach."""

_YES = Phrase("typed: yes")
_RANKS_IN_ORDER = Phrase("typed: ace two three four five six seven eight nine")
_SUIT_WORDS = {
    "S": Phrase("typed: spades spade"),
    "H": Phrase("typed: hearts heart"),
    "D": Phrase("typed: diamonds diamond"),
    "C": Phrase("typed: clubs club"),
}
_CAPTURE = Phrase("typed: takes take captures capture eats eat")
_MOVE_WORDS = {
    "x": _CAPTURE,
    "off": Phrase("typed: off leaves leave"),
    "pass": Phrase("typed: pass"),
    "up": Phrase("typed: up"),
    "down": Phrase("typed: down"),
    "left": Phrase("typed: left"),
    "right": Phrase("typed: right"),
    "": Phrase("typed: move play the my of step steps goes from to grid"),
}
"""By what they are in notation. The last are words that a sentence has and a move doesn't need."""


def _listed(text: str) -> list[str]:
    return text.partition(":")[2].split()


def _meanings(lists: Mapping[str, Phrase]) -> dict[str, str]:
    """Each word of each language, with the key of its list."""
    return {
        word: key
        for key, words in lists.items()
        for text in in_every_language(words)
        for word in _listed(text)
    }


@cache
def commands_by_word() -> dict[str, str]:
    return _meanings(COMMAND_WORDS)


def command_word(name: str) -> str:
    """A command's name in the language that is shown."""
    return _listed(worded(COMMAND_WORDS[name]))[0]


def is_yes(answer: str) -> bool:
    """Its first letter is enough."""
    return any(word[0] == answer[:1].lower() for word in _meanings({"yes": _YES}))


@cache
def _vocabulary() -> tuple[dict[str, str], dict[str, str], dict[str, str]]:
    """The ranks, the suits and the other parts of a move, each by its words."""
    ranks = {rank.lower(): rank for rank in RANKS} | {"1": "A"}
    for text in in_every_language(_RANKS_IN_ORDER):
        ranks |= zip(_listed(text), RANKS, strict=True)
    return ranks, _meanings(_SUIT_WORDS), _meanings(_MOVE_WORDS)


def in_notation(text: str, suit_to_move: str) -> str:
    """Turns "9 of diamonds takes 3 of clubs" into "9Dx3C". Words that it doesn't know stay as they are."""
    ranks, _suits, parts = _vocabulary()
    words = [parts.get(word, word) for word in _split(text) if parts.get(word) != ""]
    # "Take off the ace" has its verbs first, and this "take" is no capture.
    if words[:1] == ["x"]:
        words = words[1:]
    if words[:1] == ["off"]:
        words = [*words[1:], "off"]
    words = _with_cards_joined(words)
    # A rank with no suit is the mover's own card.
    if words and words[0] in ranks:
        words[0] = ranks[words[0]] + suit_to_move
    return "".join(words)


def _split(text: str) -> list[str]:
    """At spaces, and around a suit or a capture typed with none, as in "9diamonds" or "9dtakes3c"."""
    _ranks, suits, _parts = _vocabulary()
    longest_first = sorted([*suits, *_meanings({"x": _CAPTURE})], key=len, reverse=True)
    return re.sub(
        "|".join(map(re.escape, longest_first)), r" \g<0> ", fold(text).lower().rstrip(" .")
    ).split()


def _with_cards_joined(words: list[str]) -> list[str]:
    """A rank and a suit make a card, in either order. A suit's letter counts only after its rank."""
    ranks, suits, _parts = _vocabulary()
    letters = {suit.lower(): suit for suit in SUITS}
    joined: list[str] = []
    for word in words:
        previous = joined[-1] if joined else ""
        if previous in ranks and (suit := suits.get(word) or letters.get(word)):
            joined[-1] = ranks[previous] + suit
        elif previous in suits and word in ranks:
            joined[-1] = ranks[word] + suits[previous]
        else:
            joined.append(word)
    return joined
