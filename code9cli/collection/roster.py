"""Who the players are: which spellings are one name, and which names may be a slip for another."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from unicodedata import normalize

from code9cli.record.names import loose_key, name_key

_SHORTEST_NAME_TO_COMPARE, _LONGEST_NAME_TO_COMPARE = 3, 80


class Roster:
    """The players met so far, under every spelling."""

    def __init__(self) -> None:
        self._spellings: Counter[str] = Counter()

    def enter(self, name: str, games: int = 1) -> str:
        """Returns the player's key, which is empty for no name."""
        self._spellings[name] += games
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


def near_spellings(new: Iterable[str], old: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each new name with each old one from which it differs by accents, or by one letter.

    The letter is added, left out, changed or swapped with the next. Numbers are no slips: "Ana 2" is not Ana.
    """
    by_pattern = defaultdict(list)
    for name in old:
        for pattern in _patterns(name):
            by_pattern[pattern].append(name)
    for name in new:
        near = {other for pattern in _patterns(name) for other in by_pattern.get(pattern, ())}
        yield from ((name, other) for other in sorted(near) if name_key(other) != name_key(name))


def likely_misspellings(listed: Sequence[str], known: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each listed name that is not known, with each known one that it is near to and that is not listed."""
    listed_keys, known_keys = set(map(name_key, listed)), set(map(name_key, known))
    return near_spellings(
        (name for name in listed if name_key(name) not in known_keys),
        (name for name in known if name_key(name) not in listed_keys),
    )


def _patterns(name: str) -> set[tuple[str, ...]]:
    """Two names share a pattern if they are at most one slip apart."""
    key = loose_key(name)
    patterns: set[tuple[str, ...]] = {(key,)}
    if _SHORTEST_NAME_TO_COMPARE <= len(key) <= _LONGEST_NAME_TO_COMPARE:
        letters = [at for at, character in enumerate(key) if character.isalpha()]
        # What stands on either side of a gap, of one letter, and of two letters in either order.
        patterns.update((key[:at], key[at:]) for at in range(len(key) + 1))
        patterns.update((key[:at], key[at + 1 :]) for at in letters)
        patterns.update((key[:at], *sorted(key[at : at + 2]), key[at + 2 :]) for at in letters[:-1])
    return patterns
