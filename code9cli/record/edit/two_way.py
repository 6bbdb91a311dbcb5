"""The merge that has no common ancestor: sorts records of one deal into games, and joins those of each."""

from collections.abc import Sequence

from code9cli.game.errors import Code9Error, Fault
from code9cli.game.wording import Phrase
from code9cli.record.edit.merging import merge_trees, reviewed_side, with_one_review
from code9cli.record.identity import differing_labels, is_same_game, labels_of
from code9cli.record.record import Record, named_tags, with_main_line
from code9cli.record.tags import UNKNOWN_VALUES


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


def merge_versions(record: Record, other: Record) -> Record:
    """Raises Code9Error unless they are one game."""
    if other.start == record.start and differing_labels(record, other):
        message = Phrase("other players, or another date, round or table, make this another game")
        raise Code9Error("conflicting-tags", message)
    return merge_records([record, other])


def merge_records(records: Sequence[Record]) -> Record:
    """One record with all the moves and notes of several. Where names, tags or results conflict, the first
    record's stand. An unfinished main line is lengthened by any record that continues it.
    """
    first = records[0]
    moves, is_finished = first.moves, False
    for record in records:
        if record.start != first.start:
            message = Phrase("only records of one deal can be merged, and these start differently")
            raise Code9Error("conflicting-tags", message)
        if not is_finished and record.moves[: len(moves)] == moves:
            moves, is_finished = record.moves, bool(record.moves) and record.result != "*"
    tree, _conflicts = merge_trees(moves, with_one_review(records, reviewed_side(moves, records)))
    merger = with_main_line(first, tree).finish("*")
    for record in records:
        if record.moves in (moves, ()) and record.result != "*" and (ended := _ended_as(merger, record)):
            merger = ended
            break
    tags: dict[str, tuple[str, str]] = {}
    # A seed can't stand beside a position.
    left_out = ("Termination", "Position", "Seed" if "Position" in first.tags else "")
    for record in records:
        for name, value in named_tags(record).items():
            if name not in left_out and tags.get(name.lower(), ("", ""))[1] in UNKNOWN_VALUES:
                tags[name.lower()] = name, value
    return merger.with_tags(**dict(tags.values()))


def _ended_as(record: Record, other: Record) -> Record | None:
    """The record with the other's result and termination, or None if its last position rules them out."""
    try:
        return record.finish(other.result, other.tags.get("Termination"))
    except Fault:
        return None
