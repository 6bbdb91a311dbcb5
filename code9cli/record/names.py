"""When two spellings are one name, and when a name is nobody's."""

from functools import lru_cache
from unicodedata import category, normalize

from code9cli.game.cards import SUIT_NAMES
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


def player_name(record: Record, suit: str) -> str:
    """The name to show: the suit's, if nobody is named."""
    name = record.players.get(suit, "")
    return name.strip() if name_key(name[:200]) or len(name) > 200 else SUIT_NAMES[suit]
