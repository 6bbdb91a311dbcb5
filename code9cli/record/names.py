"""Compares players' names, and suggests the nearest to a misspelt one."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from unicodedata import category, normalize

from code9cli.game.spelling import DASHES
from code9cli.record.record import Record

MAX_NAME_LENGTH = 40
"""For a seat in the browser or at a club. A record itself may hold any name."""

_APOSTROPHES, _QUOTES = "‘’‛ʻʼ′´`", "“”„‟"
_PLAIN = str.maketrans(
    _APOSTROPHES + _QUOTES + DASHES,
    "'" * len(_APOSTROPHES) + '"' * len(_QUOTES) + "-" * len(DASHES),
    "\ufe0e\ufe0f",
)
_NOBODY = ("?", "-")  # PGN's "unknown" and "not applicable"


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


def is_named(record: Record, suit: str) -> bool:
    name = record.players.get(suit, "")
    return len(name) > 200 or bool(name_key(name))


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
