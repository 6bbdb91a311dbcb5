"""Players' names as children should see them: "Computer (easy)" for the stored `computer:2`."""

from collections.abc import Mapping
from functools import lru_cache

from code9cli.game.wording import Phrase, suit_phrase
from code9cli.language import _, language, worded
from code9cli.record.names import level_of, name_key
from code9cli.record.record import Record
from code9cli.view.safe_text import visible

DEFAULT_NAME = "Player"
"""Stored for a person who gave no name."""
LEVEL_NAMES = {
    1: Phrase("beginner"),
    2: Phrase("easy"),
    3: Phrase("medium"),
    4: Phrase("hard"),
    5: Phrase("expert"),
    6: Phrase("master"),
}
_LONGEST_TEXT = 60


def display_name(record: Record, suit: str) -> str:
    """The translated name of a suit's player. A player with no name is called by the suit."""
    return display_names(record)[suit]


def display_names(record: Record) -> Mapping[str, str]:
    """By suit, in order of play."""
    return _display_names(record.order, tuple(record.players.items()), language())


@lru_cache(1024)
def _display_names(
    order: tuple[str, ...], players: tuple[tuple[str, str], ...], _language: str
) -> dict[str, str]:
    return {suit: _display_name(dict(players).get(suit, ""), suit) for suit in order}


def _display_name(name: str, suit: str) -> str:
    if level := level_of(name):
        return _("Computer ({level})", level=LEVEL_NAMES[level])
    if name == DEFAULT_NAME:
        return _("Player")
    return name if name_key(name) else worded(suit_phrase(suit))


def seat_names(record: Record) -> dict[str, str]:
    """`display_names` for a list or a table, safe to show."""
    return {suit: shortened(name) for suit, name in display_names(record).items()}


def shortened(text: str) -> str:
    return visible(text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1] + "…")
