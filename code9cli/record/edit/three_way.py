"""Merges two versions of a file of games against their common ancestor: layouts, moves, tags and results."""

import re
from collections.abc import Hashable, Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from code9cli.game.errors import Fault
from code9cli.game.position import parts_of
from code9cli.game.wording import Phrase
from code9cli.record.conflicts import CONFLICT, disagreement, marked
from code9cli.record.edit.corrections import with_layout
from code9cli.record.edit.merging import NO_LINE, merge_trees, reviewed_side, wanted, with_one_review
from code9cli.record.edit.versions import SAME_GAME, SAME_LABELS, pair_up
from code9cli.record.identity import differing_labels, labels_of
from code9cli.record.names import loose_key, name_key
from code9cli.record.record import Record, cut_after, named_tags, with_main_line
from code9cli.record.stripping import has_review, strip_review
from code9cli.record.tree import Line, common_length, note_at, with_note

_AtPlies = list[tuple[int, Phrase]]
_WE_DELETED = Phrase("our side deleted or replaced this game, and theirs changed it; it is kept")
_THEY_DELETED = Phrase("their side deleted or replaced this game, and ours changed it; it is kept")
_NEAR_SPELLING = 0.8
"""By difflib's ratio: Kartka is near Kartika, and Ana is not near Eka."""


class MergeResult(NamedTuple):
    record: Record
    conflicts: list[tuple[str, Phrase]]
    """Each with its place, where the record has it as a `[%conflict]` value."""


def _with_conflicts(record: Record, at_plies: _AtPlies, in_tree: Sequence[Phrase] = ()) -> MergeResult:
    """Marks the conflicts at plies of the main line. Those `in_tree` are marked already."""
    for ply, conflict in at_plies:
        record = replace(record, notes=with_note(record.notes, ply, marked(note_at(record, ply), [conflict])))
    by_text = {str(each): each for each in [*in_tree, *(conflict for _ply, conflict in at_plies)]}
    if not by_text:
        return MergeResult(record, [])
    found = [
        (place, conflict)
        for place, text in conflicts_in(record)
        for worded, conflict in by_text.items()
        if worded in text
    ]
    return MergeResult(record, found)


def conflicts_in(record: Record) -> Iterator[tuple[str, str]]:
    """The place and the text of each `[%conflict]`. One that opens a variation is at the move it replaces."""
    for place, note in [("0", note_at(record, 0)), *((step.place, step.note) for step in record.walk())]:
        for each in (note, *(note_at(variation, 0) for variation in note.variations)):
            if CONFLICT in each.values:
                yield place, each.values[CONFLICT]


def merge_collections(
    base: Sequence[Record], ours: Sequence[Record], theirs: Sequence[Record]
) -> Iterator[MergeResult]:
    """Our games keep their order, and those that only they have come last."""
    our_bases, their_bases = pair_up(base, ours, SAME_GAME), pair_up(base, theirs, SAME_GAME)
    theirs_by_base = {old: new for new, old in their_bases.items()}
    our_new = [at for at in range(len(ours)) if at not in our_bases]
    their_new = [at for at in range(len(theirs)) if at not in their_bases]
    twins = pair_up([theirs[at] for at in their_new], [ours[at] for at in our_new], SAME_LABELS)
    partners = {our_new[one]: their_new[other] for one, other in twins.items()}
    partners |= {at: theirs_by_base[old] for at, old in our_bases.items() if old in theirs_by_base}

    seated = {seat for record in base for seat in _seats(record)}

    def alone(record: Record, old: int | None, conflict: Phrase) -> Iterator[MergeResult]:
        if old is None:
            yield MergeResult(record, [])
        elif strip_review(record) != strip_review(base[old]):
            yield _with_conflicts(record, [(0, conflict)])

    for at, record in enumerate(ours):
        if at in partners:
            old = base[our_bases[at]] if at in our_bases else replace(cut_after(record, 0), notes={})
            yield from _merge_game(old, record, theirs[partners[at]], seated)
        else:
            yield from alone(record, our_bases.get(at), _THEY_DELETED)
    for at in sorted(set(range(len(theirs))).difference(partners.values())):
        yield from alone(theirs[at], their_bases.get(at), _WE_DELETED)


def _merge_game(base: Record, ours: Record, theirs: Record, seated: Set[Hashable]) -> list[MergeResult]:
    """Merges three versions of one game. In a conflict, our main line, tags and result stand.

    Where it is in doubt whether the two sides are still one game, both are given back as they are.
    """
    if theirs in (base, ours) or ours == base:
        return [MergeResult(ours if theirs == base else theirs, [])]
    if _passes_play_on(base, ours, theirs, seated) or _passes_play_on(base, theirs, ours, seated):
        doubt = Phrase("one side changed a name, round or table, and the other the play; both games are kept")
    elif (alike := _on_one_layout(base, ours, theirs)) is None:
        doubt = Phrase("the layout was changed in a way that the other side doesn't fit; both games are kept")
    else:
        return [_merged_game(*alike)]
    return [_with_conflicts(ours, [(0, doubt)]), MergeResult(theirs, [])]


def _passes_play_on(base: Record, one: Record, other: Record, seated: Set[Hashable]) -> bool:
    """Whether a merge could give the moves or the result that one side added to other people."""
    is_new = (one.moves, one.result) not in ((base.moves, base.result), (other.moves, other.result))
    if not is_new or labels_of(other) == labels_of(base):
        return False
    changed = [name for name in differing_labels(one, other) if name != "Date"]
    return bool(changed) and not _is_renamed(base, one, other, changed, seated)


def _is_renamed(base: Record, one: Record, other: Record, changed: list[str], seated: Set[Hashable]) -> bool:
    """Whether all else says that `other` is the same game, with names corrected."""
    names, new_names = labels_of(one), labels_of(other)
    if not all(name in one.order and name in new_names for name in changed):
        return False
    if common_length(one.moves, other.moves) < min(len(one.moves), len(other.moves)):
        return False
    # Someone who had a seat in this round has moved, and is no new spelling.
    if any(_seat(base, new_names[suit]) in seated and "Round" in names for suit in changed):
        return False
    if any(new_names[suit] in map(names.get, one.order) for suit in changed):
        return False
    has_stayed = any(suit in names and names[suit] == new_names.get(suit) for suit in one.order)
    return bool(base.moves and has_stayed) or all(_is_near(names[suit], new_names[suit]) for suit in changed)


def _is_near(name: str, other: str) -> bool:
    is_longer_form = f"{name} ".startswith(f"{other} ") or f"{other} ".startswith(f"{name} ")
    likeness = SequenceMatcher(None, loose_key(name[:100]), loose_key(other[:100])).ratio()
    # Player 1 and Player 2 are spelt nearly alike, and are two people.
    digits, other_digits = (re.findall(r"\d", each) for each in (name, other))
    return is_longer_form or (likeness >= _NEAR_SPELLING and digits == other_digits)


def _seat(record: Record, name: str) -> Hashable:
    return record.tags.get("Date"), record.tags.get("Round"), name_key(name)


def _seats(record: Record) -> Iterator[Hashable]:
    return (_seat(record, name) for name in record.players.values())


def _on_one_layout(*versions: Record) -> list[Record] | None:
    """The base and the sides, each with all the swaps of cards. None if swaps or moves disagree."""
    grids = [parts_of(version.start)[1] for version in versions]
    if len(set(grids)) == 1:
        return list(versions)
    squares = [wanted(base, sides) for base, *sides in zip(*grids, strict=True)]
    grid = bytes(cards[0] for cards in squares)
    if any(len(cards) > 1 for cards in squares) or sorted(grid) != sorted(grids[0]):
        return None
    base, *sides = (with_layout(version, grid) for version in versions)
    for side, version in zip(sides, versions[1:], strict=True):
        if side.broken and version.moves != versions[0].moves:
            return None
    return [each.record for each in (base, *sides)]


def _merged_game(base: Record, ours: Record, theirs: Record) -> MergeResult:
    moves, conflicts = _main_line(base.moves, ours.moves, theirs.moves)
    tree, in_tree = merge_trees(moves, _with_newest_review(moves, base, ours, theirs), strip_review(base))
    record = _with_tags(with_main_line(ours, tree).finish("*"), base, ours, theirs, conflicts)
    record = _with_result(record, base, ours, theirs, conflicts)
    return _with_conflicts(record, conflicts, in_tree)


def _main_line(base: tuple[str, ...], *sides: tuple[str, ...]) -> tuple[tuple[str, ...], _AtPlies]:
    versions = wanted(base, sides)
    shorter, longer = min(versions, key=len), max(reversed(versions), key=len)
    if (shared := common_length(shorter, longer)) < len(shorter):
        return versions[0], [
            (shared + 1, disagreement(Phrase("the move"), *(each[shared] for each in versions)))
        ]
    if longer == base[: len(longer)]:
        return shorter, []
    if shorter != longer and shorter == base[: len(shorter)]:
        message = Phrase("one side took moves back, and the other played on; the moves are kept")
        return longer, [(len(shorter) + 1, message)]
    return longer, []


def _with_newest_review(moves: tuple[str, ...], base: Record, *sides: Record) -> list[Line]:
    """The sides with one review among them. A new one beats the old, and one that was removed stays so."""
    old_review = note_at(base, 0).values
    reviews = [side if note_at(side, 0).values != old_review else NO_LINE for side in sides]
    reviewed = reviewed_side(moves, reviews)
    if reviewed is None and all(map(has_review, sides)):
        reviewed = reviewed_side(moves, sides)
    return with_one_review(sides, reviewed)


def _with_tags(record: Record, base: Record, ours: Record, theirs: Record, conflicts: _AtPlies) -> Record:
    old, *sides = map(named_tags, (base, ours, theirs))
    tags = {}
    for name in sides[0] | sides[1]:
        if name not in ("Termination", "Position"):
            values = wanted(old.get(name), (side.get(name) for side in sides))
            tags[name] = next((value for value in values if value is not None), None)
            if len(values) > 1:
                conflicts.append((0, disagreement(name, values[0] or "", values[1] or "")))
    return record.with_tags(**tags)


class _Ending(NamedTuple):
    result: str
    termination: str
    moves: tuple[str, ...]
    """A result holds only for the moves after which it was given."""

    def __str__(self) -> str:
        return f"{self.result} {self.termination}".strip() + (
            f" at ply {len(self.moves)}" if self.moves else ""
        )


def _ending(record: Record) -> _Ending:
    return _Ending(
        record.result, record.tags.get("Termination", ""), () if record.result == "*" else record.moves
    )


def _with_result(record: Record, base: Record, ours: Record, theirs: Record, conflicts: _AtPlies) -> Record:
    endings = wanted(_ending(base), map(_ending, (ours, theirs)))
    for ending in endings:
        if record.result == "*" and ending.moves == record.moves:
            with suppress(Fault):
                record = record.finish(ending.result, ending.termination)
    kept = _ending(record)
    # A game that both sides took up again, and that one of them then finished, has no conflict.
    reopened = base.moves not in (ours.moves, theirs.moves) and kept in endings
    if any(ending != kept and not (reopened and ending.result == "*") for ending in endings):
        sides = (
            _ending(side) if side.result != "*" else f"* at ply {len(side.moves)}" for side in (ours, theirs)
        )
        conflicts.append((len(record.moves), disagreement(Phrase("the result"), *map(str, sides))))
    return record
