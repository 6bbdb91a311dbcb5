"""Sorts records of one deal into games, for a merge that has no common ancestor."""

from collections.abc import Sequence

from code9cli.record.identity import is_same_game, labels_of
from code9cli.record.record import Record


class AmbiguousGame(Exception):
    """The record at `index` lacks the labels that would tell which of several games it is."""

    def __init__(self, index: int) -> None:
        super().__init__(index)
        self.index = index


def versions_by_game(records: Sequence[Record]) -> list[list[int]]:
    """The indices of each game's records, all in the order of the input. Raises AmbiguousGame."""
    by_labels: dict[tuple[tuple[str, str], ...], list[int]] = {}
    for index, record in enumerate(records):
        by_labels.setdefault(tuple(labels_of(record).items()), []).append(index)
    # Records with the same kinds of label differ in a value, so only those of unlike kinds are compared.
    games: dict[tuple[str, ...], list[list[list[int]]]] = {}
    for labels, alike in sorted(by_labels.items(), key=lambda item: -len(item[0])):
        kinds = tuple(name for name, _value in labels)
        fitting = [
            game
            for other_kinds, others in games.items()
            if other_kinds != kinds
            for game in others
            if all(is_same_game(records[alike[0]], records[each[0]]) for each in game)
        ]
        if len(fitting) > 1:
            raise AmbiguousGame(alike[0])
        if fitting:
            fitting[0].append(alike)
        else:
            games.setdefault(kinds, []).append([alike])
    found = (game for others in games.values() for game in others)
    return sorted(sorted(index for alike in game for index in alike) for game in found)
