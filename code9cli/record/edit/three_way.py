"""Merges two versions of a file of games against their common ancestor: layouts, moves, tags and results."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from code9cli.game.errors import Fault
from code9cli.game.position import parts_of
from code9cli.game.wording import Phrase
from code9cli.record.edit.identity import SAME_GAME, SAME_TAGS, is_relabelled, labels_of, pair_up
from code9cli.record.edit.mending import with_layout
from code9cli.record.edit.merging import NO_LINE, merge_trees, reviewed_side, wanted, with_one_review
from code9cli.record.record import Record, cut_after, named_tags, with_main_line
from code9cli.record.stripping import has_review, strip_review
from code9cli.record.tree import Line, common_length, note_at


class MergeResult(NamedTuple):
    record: Record
    conflicts: list[Phrase]


def merge_collections(
    base: Sequence[Record], ours: Sequence[Record], theirs: Sequence[Record]
) -> Iterator[MergeResult]:
    """Our games keep their order, and those that only they have come last."""
    our_bases, their_bases = pair_up(base, ours, SAME_GAME), pair_up(base, theirs, SAME_GAME)
    theirs_by_base = {old: new for new, old in their_bases.items()}
    our_new = [at for at in range(len(ours)) if at not in our_bases]
    their_new = [at for at in range(len(theirs)) if at not in their_bases]
    twins = pair_up([theirs[at] for at in their_new], [ours[at] for at in our_new], SAME_TAGS)
    partners = {our_new[one]: their_new[other] for one, other in twins.items()}
    partners |= {at: theirs_by_base[old] for at, old in our_bases.items() if old in theirs_by_base}

    def alone(record: Record, old: int | None) -> Iterator[MergeResult]:
        if old is None:
            yield MergeResult(record, [])
        elif strip_review(record) != strip_review(base[old]):
            message = Phrase("one side deleted or replaced this game, and the other changed it; it is kept")
            yield MergeResult(record, [message])

    for at, record in enumerate(ours):
        if at in partners:
            old = base[our_bases[at]] if at in our_bases else replace(cut_after(record, 0), notes={})
            yield from merge_three_ways(old, record, theirs[partners[at]])
        else:
            yield from alone(record, our_bases.get(at))
    for at in sorted(set(range(len(theirs))).difference(partners.values())):
        yield from alone(theirs[at], their_bases.get(at))


def merge_three_ways(base: Record, ours: Record, theirs: Record) -> list[MergeResult]:
    """Merges three versions of one game. In a conflict, our main line, tags and result stand.

    Where it is in doubt whether the two sides are still one game, both are given back as they are.
    """
    if theirs in (base, ours) or ours == base:
        return [MergeResult(ours if theirs == base else theirs, [])]
    if _passes_play_on(base, ours, theirs) or _passes_play_on(base, theirs, ours):
        doubt = Phrase("one side changed a name, round or table, and the other the play; both games are kept")
    elif (alike := _on_one_layout(base, ours, theirs)) is None:
        doubt = Phrase("the layout was changed in a way that the other side doesn't fit; both games are kept")
    else:
        return [_merged_game(*alike)]
    return [MergeResult(ours, [doubt]), MergeResult(theirs, [])]


def _passes_play_on(base: Record, one: Record, other: Record) -> bool:
    """Whether a merge could give the moves or the result that one side added to the other's players."""
    is_new = (one.moves, one.result) not in ((base.moves, base.result), (other.moves, other.result))
    return is_new and labels_of(other) != labels_of(base) and is_relabelled(one, other)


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
    tree, tree_conflicts = merge_trees(
        moves, _with_newest_review(moves, base, ours, theirs), strip_review(base)
    )
    conflicts += tree_conflicts
    # The tree holds both sides of its own conflicts. Those of the tags and the result go in a comment.
    in_tree = len(conflicts)
    record = _with_tags(with_main_line(ours, tree).finish("*"), base, ours, theirs, conflicts)
    record = _with_result(record, base, ours, theirs, conflicts)
    if text := " ".join(f"Merge conflict: {conflict}." for conflict in conflicts[in_tree:]):
        record = record.annotate(0, comment=f"{note_at(record, 0).comment} {text}".strip())
    return MergeResult(record, conflicts)


def _main_line(base: tuple[str, ...], *sides: tuple[str, ...]) -> tuple[tuple[str, ...], list[Phrase]]:
    versions = wanted(base, sides)
    shorter, longer = min(versions, key=len), max(reversed(versions), key=len)
    if (shared := common_length(shorter, longer)) < len(shorter):
        return versions[0], [
            Phrase("the main lines part at ply {ply}; theirs is a variation", ply=shared + 1)
        ]
    if longer == base[: len(longer)]:
        return shorter, []
    if shorter != longer and shorter == base[: len(shorter)]:
        return longer, [Phrase("one side took moves back, and the other played on; the moves are kept")]
    return longer, []


def _with_newest_review(moves: tuple[str, ...], base: Record, *sides: Record) -> list[Line]:
    """The sides with one review among them. A new one beats the old, and one that was removed stays so."""
    old_review = note_at(base, 0).values
    reviews = [side if note_at(side, 0).values != old_review else NO_LINE for side in sides]
    reviewed = reviewed_side(moves, reviews)
    if reviewed is None and all(map(has_review, sides)):
        reviewed = reviewed_side(moves, sides)
    return with_one_review(sides, reviewed)


def _with_tags(record: Record, base: Record, ours: Record, theirs: Record, conflicts: list[Phrase]) -> Record:
    old, *sides = map(named_tags, (base, ours, theirs))
    tags = {}
    for name in sides[0] | sides[1]:
        if name not in ("Termination", "Position"):
            values = wanted(old.get(name), (side.get(name) for side in sides))
            tags[name] = next((value for value in values if value is not None), None)
            if len(values) > 1:
                conflicts.append(_disagreement(name, values[0] or "", values[1] or ""))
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


def _with_result(
    record: Record, base: Record, ours: Record, theirs: Record, conflicts: list[Phrase]
) -> Record:
    endings = wanted(_ending(base), map(_ending, (ours, theirs)))
    for ending in endings:
        if record.result == "*" and ending.moves == record.moves:
            with suppress(Fault):
                record = record.finish(ending.result, ending.termination)
    kept = _ending(record)
    # A game that both sides took up again, and that one of them then finished, has no conflict.
    reopened = base.moves not in (ours.moves, theirs.moves) and kept in endings
    for ending in endings:
        if ending != kept and not (reopened and ending.result == "*"):
            conflicts.append(_disagreement("Result", str(kept), str(ending)))
    return record


def _disagreement(name: str, one: str, other: str) -> Phrase:
    return Phrase("{tag} is '{one}' on one side, and '{other}' on the other", tag=name, one=one, other=other)
