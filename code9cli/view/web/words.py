"""Games, moves and positions in words, for people who don't read the notation and for screen readers."""

import re
from html import escape

from code9cli.game.cards import SUIT_NAMES
from code9cli.record.names import player_name
from code9cli.record.record import Record
from code9cli.view.safe_text import visible_lines
from code9cli.view.scene import Scene
from code9cli.view.story import matchup

_NOT_XML = re.compile("[\ufffe\uffff]")


def markup(text: str) -> str:
    """A user's text, safe in the content or an attribute of HTML and XML."""
    return escape(_NOT_XML.sub("\ufffd", visible_lines(text)))


def players_of(record: Record) -> str:
    return matchup(player_name(record, suit) for suit in record.order)


def card_in_words(card: str) -> str:
    return f"{'ace' if card[0] == 'A' else card[0]} of {SUIT_NAMES[card[1]].lower()}"


def move_in_words(scene: Scene) -> str:
    """What follows the player's name."""
    if scene.move == "pass":
        return "has no move, and passes"
    card, captured = card_in_words(scene.move[:2]), scene.move.partition("x")[2]
    if captured:
        return f"captures the {card_in_words(captured)} with the {card}"
    return f"moves the {card} to {scene.target}" if scene.target else f"takes the {card} off"


def move_number(scene: Scene) -> str:
    """As in the written form: `3.` for a move that opens a round, and `3...` for the others."""
    rounds, seat = divmod(scene.ply - 1, len(scene.position.order))
    return f"{rounds + 1}{'...' if seat else '.'}"
