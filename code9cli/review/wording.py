"""Small numbers, cards and moves as they read in a sentence."""

from collections.abc import Iterable

from code9cli.game.cards import CARD_NAMES
from code9cli.game.moves import MOVE_NAMES
from code9cli.game.wording import all_of

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def spelled(number: int, noun: str) -> str:
    return f"{_NUMBERS[number] if number < len(_NUMBERS) else number} {noun}{'' if number == 1 else 's'}"


def cards_named(cards: Iterable[int]) -> str:
    return str(all_of([CARD_NAMES[card] for card in cards]))


def moves_named(moves: Iterable[int]) -> str:
    return " ".join(MOVE_NAMES[move] for move in moves)
