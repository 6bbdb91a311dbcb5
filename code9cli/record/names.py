"""When two spellings are one name, and when a name is nobody's."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from unicodedata import category, normalize

from code9cli.game.spelling import DASHES
from code9cli.record.record import Record

_APOSTROPHES, _QUOTES = "‘’‛ʻʼ′´`", "“”„‟"
_PLAIN = str.maketrans(
    _APOSTROPHES + _QUOTES + DASHES,
    "'" * len(_APOSTROPHES) + '"' * len(_QUOTES) + "-" * len(DASHES),
    "\ufe0e\ufe0f",
)
_UNKNOWN = "?"  # as in PGN


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """The same for names that differ only in what keyboards and editors change unasked. Empty for nobody."""
    seen = "".join(character for character in name.translate(_PLAIN) if category(character) != "Cf")
    key = " ".join(normalize("NFC", normalize("NFD", seen).casefold()).split())
    return "" if key == _UNKNOWN else key


def loose_key(name: str) -> str:
    """The same for names that may be one person's: they differ by accents or full stops."""
    letters = normalize("NFKD", name_key(name).replace(".", " "))
    return "".join(character for character in letters if category(character) not in ("Mn", "Zs"))


def is_named(record: Record, suit: str) -> bool:
    name = record.players.get(suit, "")
    return len(name) > 200 or bool(name_key(name))


_MOST_NAMES_KEPT = 10_000


class NearNames:
    """Looks out for the players asked for, and for the nearest name to each that never appears."""

    def __init__(self, wanted: Iterable[str]) -> None:
        self._missing = {name_key(name): name for name in wanted}
        self._met: dict[str, str] = {}

    def watch(self, record: Record) -> None:
        for name in record.players.values() if self._missing else ():
            self._missing.pop(name_key(name), None)
            if len(self._met) < _MOST_NAMES_KEPT and len(name) < 100:
                self._met.setdefault(name_key(name), name)

    def offers(self) -> Iterator[tuple[str, str]]:
        """Each name that was never met, and the nearest that was, if any is near."""
        from difflib import get_close_matches

        met = {loose_key(name): name for name in self._met.values()}
        for wanted in self._missing.values():
            near = get_close_matches(loose_key(wanted), met, n=1)
            yield wanted, met[near[0]] if near else ""
