"""The players of a collection."""

from collections import Counter, defaultdict
from unicodedata import normalize

from code9cli.record.names import loose_key, name_key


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

    def look_alikes(self) -> list[list[str]]:
        """The groups of players whose names differ only by accents or full stops."""
        groups = defaultdict(list)
        for key, name in sorted(self.names().items()):
            if key:
                groups[loose_key(name)].append(name)
        return [names for names in groups.values() if len(names) > 1]
