"""Messages that are translated only when they are shown, and helpers that format their parts."""

from collections.abc import Callable, Sequence


class Phrase:
    """A template and the cards, squares, numbers or other phrases that go into it. `str()` is in English."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def worded(self, translate: Callable[[str], str]) -> str:
        values = {
            name: value.worded(translate) if isinstance(value, Phrase) else value
            for name, value in self.values.items()
        }
        return translate(self.template).format_map(values)

    def __str__(self) -> str:
        return self.worded(str)


_SUITS = {"S": Phrase("Spades"), "H": Phrase("Hearts"), "D": Phrase("Diamonds"), "C": Phrase("Clubs")}


def suit_phrase(suit: str) -> Phrase:
    return _SUITS[suit]


def decimal_phrase(number: float, spec: str = "g") -> Phrase | str:
    """A number for people, so that a translation can give it a decimal comma."""
    whole, _, fraction = format(number, spec).partition(".")
    return Phrase("{whole}.{fraction}", whole=whole, fraction=fraction) if fraction else whole


def turns_phrase(turns: float) -> Phrase:
    return Phrase("1 turn") if turns == 1 else Phrase("{number} turns", number=decimal_phrase(turns))


def one_of(words: Sequence[object]) -> object:
    """`a, b or c`."""
    others = ", ".join(map(str, words[:-1]))
    return Phrase("{others} or {last}", others=others, last=words[-1]) if others else words[0]


def all_of(words: Sequence[object]) -> object:
    """`a, b and c`."""
    others = ", ".join(map(str, words[:-1]))
    return Phrase("{others} and {last}", others=others, last=words[-1]) if others else words[0]


def quoted(text: str, longest: int = 40) -> str:
    """A user's text, short enough for a message, and valid Unicode."""
    start = text[:longest].encode(errors="backslashreplace").decode()
    return f"'{start}'" if len(text) <= longest else f"'{start}...'"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
