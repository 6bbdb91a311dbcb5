"""When two spellings are one name."""

from collections import Counter
from functools import lru_cache
from unicodedata import normalize


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """The same for a name in any letter case and Unicode normal form, however it is spaced."""
    return " ".join(normalize("NFC", normalize("NFD", name).casefold()).split())


class Roster:
    """The players met so far, under every spelling."""

    def __init__(self) -> None:
        self._spellings: Counter[str] = Counter()

    def enter(self, name: str) -> str:
        """Returns the player's key, which is empty for no name."""
        self._spellings[name] += 1
        return name_key(name)

    def names(self) -> dict[str, str]:
        """Each key's commonest spelling, whatever order they came in."""
        names: dict[str, str] = {}
        for name in sorted(self._spellings, key=lambda name: (-self._spellings[name], name)):
            names.setdefault(name_key(name), normalize("NFC", name).strip())
        return names
