"""Finds each game of a file in a later version of it, though its labels or layout may have been corrected.

In doubt, two records are not the same game.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from code9cli.game.position import parts_of
from code9cli.record.identity import differing_labels, game_key, is_same_game, labels_of
from code9cli.record.record import Record, named_tags

_MAX_SWAPPED_CARDS = 8
_MAX_COMPARISONS = 10_000
"""Among more look-alikes than this allows, none is taken for another, so that the time stays linear."""


class Sign(NamedTuple):
    """Two records are one game if their keys are equal, and they fit each other and nothing else."""

    key: Callable[[Record], Hashable]
    fits: Callable[[Record, Record], bool] | None = None
    """None if records with one key are so alike that any of them will do."""


def _is_corrected(old: Record, new: Record) -> bool:
    """Whether changed labels may be a correction, since the moves or a player are still there."""
    goes_on = new.moves[: len(old.moves)] == old.moves
    is_known = (
        old.moves or old.players.items() & new.players.items() or differing_labels(old, new) == ["Date"]
    )
    return goes_on and bool(is_known)


def _has_swapped_cards(old: Record, new: Record) -> bool:
    (order, grid), (new_order, new_grid) = parts_of(old.start), parts_of(new.start)
    moved = sum(one != other for one, other in zip(grid, new_grid, strict=True))
    return order == new_order and 0 < moved <= _MAX_SWAPPED_CARDS and sorted(grid) == sorted(new_grid)


def _tags(record: Record) -> Hashable:
    return frozenset(named_tags(record).items())


def _notes(record: Record) -> Hashable:
    return tuple((ply, note.mark, note.comment, len(note.variations)) for ply, note in record.notes.items())


# From the surest sign to the weakest. A deal alone is none: a club's tables often share one.
SAME_LABELS = [
    Sign(lambda record: (record.start, _tags(record), record.moves, record.result, _notes(record))),
    Sign(lambda record: (record.start, _tags(record), record.moves), lambda old, new: True),
    Sign(lambda record: (record.start, _tags(record)), lambda old, new: True),
    Sign(game_key, lambda old, new: True),
    Sign(lambda record: (record.start, *labels_of(record).items()), lambda old, new: True),
]
SAME_GAME = [
    *SAME_LABELS,
    Sign(lambda record: record.start, is_same_game),
    Sign(lambda record: (record.start, record.moves), _is_corrected),
    Sign(lambda record: record.start, _is_corrected),
    Sign(lambda record: (record.order, *labels_of(record).items()), _has_swapped_cards),
    Sign(
        lambda record: record.order,
        lambda old, new: _has_swapped_cards(old, new) and not differing_labels(old, new),
    ),
]


def pair_up(olds: Sequence[Record], news: Sequence[Record], signs: Sequence[Sign]) -> dict[int, int]:
    """For the index of a new record, that of the same game among the old."""
    pairs: dict[int, int] = {}
    for sign in signs:
        taken = set(pairs.values())
        groups: defaultdict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for at, record in enumerate(news):
            if at not in pairs:
                groups[sign.key(record)][0].append(at)
        for at, record in enumerate(olds):
            if at not in taken and (group := groups.get(sign.key(record))):
                group[1].append(at)
        for new_ones, old_ones in groups.values():
            if sign.fits is None:
                pairs.update(zip(new_ones, old_ones, strict=False))
            elif len(new_ones) * len(old_ones) <= _MAX_COMPARISONS:
                fitting = [
                    (new, old) for new in new_ones for old in old_ones if sign.fits(olds[old], news[new])
                ]
                pairs.update(_without_rivals(fitting))
    return pairs


def _without_rivals(pairs: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    news, olds = Counter(new for new, _old in pairs), Counter(old for _new, old in pairs)
    return ((new, old) for new, old in pairs if news[new] == olds[old] == 1)
