"""Players' names as children should see them: "Computer (easy)" for the stored `computer:2`."""

from functools import lru_cache

from code9cli.arena.players import level_of
from code9cli.game.wording import Phrase, suit_phrase
from code9cli.language import _, language, worded
from code9cli.record.names import name_key
from code9cli.record.record import Record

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


def display_name(record: Record, suit: str) -> str:
    """The translated name of a suit's player. A player with no name is called by the suit."""
    return _display_name(record.players.get(suit, ""), suit, language())


@lru_cache(1024)
def _display_name(name: str, suit: str, _language: str) -> str:
    if level := level_of(name):
        return _("Computer ({level})", level=LEVEL_NAMES[level])
    if name == DEFAULT_NAME:
        return _("Player")
    return name if name_key(name) else worded(suit_phrase(suit))
