"""Players' names: which are the same, which stand for the computer, and the nearest to a misspelt one."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from unicodedata import category, normalize

from code9cli.game.cards import SUIT_NAMES
from code9cli.game.errors import Fault
from code9cli.game.spelling import DASHES, parse_suits
from code9cli.game.wording import Phrase, quoted, suit_phrase
from code9cli.record.record import Record

MAX_NAME_LENGTH = 40
"""For a seat in the browser or at a club. A record itself may hold any name."""

LEVELS = range(1, 7)
DEFAULT_LEVEL = 2

_APOSTROPHES, _QUOTES = "‘’‛ʻʼ′´`", "“”„‟"
_PLAIN = str.maketrans(
    _APOSTROPHES + _QUOTES + DASHES,
    "'" * len(_APOSTROPHES) + '"' * len(_QUOTES) + "-" * len(DASHES),
    "\ufe0e\ufe0f",
)
_NOBODY = ("?", "-")  # PGN's "unknown" and "not applicable"
_COMPUTER = re.compile(r"computer(?::([0-9]))?", re.IGNORECASE)


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """A name with its case, spaces, quotes and dashes normalised. Empty if it names nobody."""
    seen = "".join(character for character in name.translate(_PLAIN) if category(character) != "Cf")
    key = " ".join(normalize("NFC", normalize("NFD", seen).casefold()).split())
    return "" if key in _NOBODY else key


def loose_key(name: str) -> str:
    """`name_key` without accents, full stops and spaces, to find names that may be one person's."""
    letters = normalize("NFKD", name_key(name).replace(".", " "))
    return "".join(character for character in letters if category(character) not in ("Mn", "Zs"))


def computer_name(level: int) -> str:
    return f"computer:{level}"


def level_of(name: str) -> int | None:
    """The level that a seat's name stands for, or None for a person."""
    found = _COMPUTER.fullmatch(name.strip())
    level = int(found[1] or DEFAULT_LEVEL) if found else None
    return level if level in LEVELS else None


def is_persons_name(name: str) -> bool:
    return len(name) <= MAX_NAME_LENGTH and bool(name_key(name)) and not level_of(name) and "\0" not in name


def is_named(record: Record, suit: str) -> bool:
    name = record.players.get(suit, "")
    return len(name) > 200 or bool(name_key(name))


def people_in(record: Record) -> list[str]:
    """The suits that people play."""
    return [suit for suit in record.order if not level_of(record.players.get(suit, ""))]


def suits_named(record: Record, name: str) -> list[str]:
    """The suits that are played under this name."""
    return [suit for suit in record.order if name_key(record.players.get(suit, "")) == name_key(name)]


def suits_meant(record: Record, name_or_suit: str) -> list[str]:
    """The seats that a user may mean: those of that name, and that suit. More than one is ambiguous."""
    key, suit = name_key(name_or_suit), parse_suits(name_or_suit)
    return [
        each
        for each in record.order
        if each == suit or (key and name_key(record.players.get(each, "")) == key)
    ]


def ambiguous_player(record: Record, name_or_suit: str) -> Fault | None:
    """The error for a word that is one player's name and another player's suit."""
    suit = parse_suits(name_or_suit) or ""
    others = [each for each in suits_meant(record, name_or_suit) if each != suit]
    if suit not in record.order or not others:
        return None
    message = Phrase(
        "{name} is both a suit and the name of the player of {suit}",
        name=quoted(name_or_suit),
        suit=suit_phrase(others[0]),
    )
    # Each suit has two spellings, so the one that is not this player's name says it.
    spellings = [each if len(name_or_suit.strip()) > 1 else SUIT_NAMES[each] for each in (others[0], suit)]
    advice = Phrase(
        "write {player} for that player, or {suit} for the suit", player=spellings[0], suit=spellings[1]
    )
    return Fault("ambiguous-player", message, advice)


_MAX_NAMES_KEPT = 10_000


class NearNames:
    """Tracks which of the wanted players appear in the records, to suggest names for those who don't."""

    def __init__(self, wanted: Iterable[str]) -> None:
        self._missing = {name_key(name): name for name in wanted}
        self._seen: dict[str, str] = {}

    def watch(self, record: Record) -> None:
        self.watch_names(record.players.values())

    def watch_names(self, names: Iterable[str]) -> None:
        for name in names if self._missing else ():
            self._missing.pop(name_key(name), None)
            if len(self._seen) < _MAX_NAMES_KEPT and len(name) < 100:
                self._seen.setdefault(name_key(name), name)

    def offers(self) -> Iterator[tuple[str, str]]:
        """Each wanted name that never appeared, with the nearest that did, or with an empty string."""
        from difflib import get_close_matches

        met = {loose_key(name): name for name in self._seen.values()}
        for wanted in self._missing.values():
            near = get_close_matches(loose_key(wanted), met, n=1)
            yield wanted, met[near[0]] if near else ""
