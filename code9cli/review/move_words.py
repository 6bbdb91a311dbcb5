"""Cards and moves in words, such as "3 of hearts up", for players who don't read notation."""

from code9cli.game.position import Position
from code9cli.game.wording import Phrase
from code9cli.language import _

_CARDS = {
    "S": Phrase("{rank} of spades"),
    "H": Phrase("{rank} of hearts"),
    "D": Phrase("{rank} of diamonds"),
    "C": Phrase("{rank} of clubs"),
}


def rank_in_words(card: str) -> str:
    return _("ace") if card[0] == "A" else card[0]


def card_in_words(card: str) -> str:
    """`3H` as "3 of hearts", in the player's language."""
    return _(_CARDS[card[1]].template, rank=rank_in_words(card))


def move_in_words(position: Position, move: str) -> str:
    """A move in written form that is legal in `position`, in the player's language.

    A step gives its direction as the grid is drawn, with row 6 at the top.
    """
    if move == "pass":
        return _("pass")
    card, target = card_in_words(move[:2]), move[3:]
    if target == "off":
        return _("{card} off", card=card)
    if move[2] == "x":
        return _("{card} takes {victim}", card=card, victim=card_in_words(target))
    origin = next(square for square, there in position.cards.items() if there == move[:2])
    if target[0] == origin[0]:
        return _("{card} up", card=card) if target[1] > origin[1] else _("{card} down", card=card)
    return _("{card} right", card=card) if target[0] > origin[0] else _("{card} left", card=card)
