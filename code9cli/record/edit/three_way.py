"""Three-way merge: takes each side's changes from a common ancestor, its deletions too.

Where both sides changed one thing in different ways, both versions are kept and a conflict is reported.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from code9cli.game.errors import Fault
from code9cli.game.wording import Phrase, quoted
from code9cli.record.edit.merging import TrieNode, build_trie, reviewed_side, tree_of, with_one_review
from code9cli.record.record import Record, cut_after, named_tags, with_main_line
from code9cli.record.stripping import REVIEW_VALUES, has_review, strip_review
from code9cli.record.tree import NO_NOTE, Line, Note, common_length, join_notes, note_at

T = TypeVar("T")
_BASE, _OURS, _THEIRS = range(3)
Merger = tuple[Record, list[Phrase]]
"""A merged record and its conflicts."""

# From the surest sign that two records are one game, to the weakest.
_SAME_GAME: list[Callable[[Record], Hashable]] = [
    lambda record: (record.start, record.moves, *sorted(named_tags(record).items())),
    lambda record: (record.start, *sorted(named_tags(record).items())),
    lambda record: (record.start, record.tags.get("Round"), record.moves),
    lambda record: (record.start, *record.players.items()),
    lambda record: record.start,
]


def merge_collections(
    base: Sequence[Record], ours: Sequence[Record], theirs: Sequence[Record]
) -> list[Merger]:
    """Merges files of many games. Our games keep their order, and those that only they have come last."""
    our_bases, their_bases = _pair_up(ours, base, _SAME_GAME), _pair_up(theirs, base, _SAME_GAME)
    theirs_by_base = {old: new for new, old in their_bases.items()}
    new_of_ours, new_of_theirs = (
        [at for at in range(len(side)) if at not in bases]
        for side, bases in ((ours, our_bases), (theirs, their_bases))
    )
    # Two new games of one deal are the same game only if their tags say so.
    twins = _pair_up([ours[at] for at in new_of_ours], [theirs[at] for at in new_of_theirs], _SAME_GAME[:2])
    partners = {new_of_ours[one]: new_of_theirs[other] for one, other in twins.items()}
    partners |= {at: theirs_by_base[old] for at, old in our_bases.items() if old in theirs_by_base}

    def alone(record: Record, old: int | None) -> list[Merger]:
        if old is None:
            return [(record, [])]
        if strip_review(record) == strip_review(base[old]):
            return []
        return [(record, [Phrase("one side deleted this game, and the other changed it; it is kept")])]

    mergers = []
    for at, record in enumerate(ours):
        if at in partners:
            old = base[our_bases[at]] if at in our_bases else replace(cut_after(record, 0), notes={})
            mergers.append(merge_three_ways(old, record, theirs[partners[at]]))
        else:
            mergers += alone(record, our_bases.get(at))
    for at in sorted(set(range(len(theirs))).difference(partners.values())):
        mergers += alone(theirs[at], their_bases.get(at))
    return mergers


def _pair_up(
    records: Sequence[Record], others: Sequence[Record], keys: Sequence[Callable[[Record], Hashable]]
) -> dict[int, int]:
    """For each record's index, that of the same game among the others."""
    pairs: dict[int, int] = {}
    for key in keys:
        free: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for at in sorted(set(range(len(others))).difference(pairs.values())):
            free[key(others[at])].append(at)
        for at, record in enumerate(records):
            if at not in pairs and (alike := free.get(key(record))):
                pairs[at] = alike.popleft()
    return pairs


def merge_three_ways(base: Record, ours: Record, theirs: Record) -> Merger:
    """Merges three versions of one game. In a conflict, our main line, tags and result stand."""
    if theirs in (base, ours) or ours == base:
        return ours if theirs == base else theirs, []
    conflicts: list[Phrase] = []
    moves = _main_line(base.moves, ours.moves, theirs.moves, conflicts)
    tree = _merged_tree(moves, base, ours, theirs, conflicts)
    # The tree holds both sides of its own conflicts. Those of the tags and the result go in a comment.
    in_tree = len(conflicts)
    record = _with_tags(with_main_line(ours, tree).finish("*"), base, ours, theirs, conflicts)
    record = _with_result(record, base, ours, theirs, conflicts)
    if text := " ".join(f"Merge conflict: {conflict}." for conflict in conflicts[in_tree:]):
        record = record.annotate(0, comment=f"{note_at(record, 0).comment} {text}".strip())
    return record, conflicts


def _changed(base: T, ours: T, theirs: T) -> tuple[T, T]:
    """What each side wants, where one that made no change wants the other's. They differ in a conflict."""
    return theirs if ours == base else ours, ours if theirs == base else theirs


def _main_line(
    base: tuple[str, ...], ours: tuple[str, ...], theirs: tuple[str, ...], conflicts: list[Phrase]
) -> tuple[str, ...]:
    one, other = _changed(base, ours, theirs)
    shared = common_length(one, other)
    if shared < min(len(one), len(other)):
        conflicts.append(Phrase("the main lines part at ply {ply}; theirs is a variation", ply=shared + 1))
        return one
    if shared < len(base) < max(len(one), len(other)) and one != other:
        conflicts.append(Phrase("one side took moves back, and the other played on; the moves are kept"))
    return max(one, other, key=len)


def _merged_tree(
    moves: tuple[str, ...], base: Record, ours: Record, theirs: Record, conflicts: list[Phrase]
) -> Line:
    # A new review beats the old one, and one that a side removed stays removed.
    old_review = note_at(base, 0).values
    reviews = [side if note_at(side, 0).values != old_review else Line((), {}) for side in (ours, theirs)]
    reviewed = reviewed_side(moves, reviews)
    if reviewed is None and has_review(ours) and has_review(theirs):
        reviewed = reviewed_side(moves, [ours, theirs])
    root = build_trie(moves, [strip_review(base), *with_one_review([ours, theirs], reviewed)])
    _prune(root, moves, conflicts)
    return tree_of(root, len(moves), lambda notes: _merged_note(notes, conflicts))


def _prune(root: TrieNode, moves: Sequence[str], conflicts: list[Phrase]) -> None:
    """Removes the moves that a side deleted, unless the other has changed them or what follows them."""
    main_line, nodes = [root], [root]
    for move in moves:
        main_line.append(main_line[-1].children[move])
    for node in nodes:
        nodes += node.children.values()
    kept = set(main_line)
    for node in reversed(nodes):
        for move, child in list(node.children.items()):
            sides = {side for side, _note in child.notes}
            is_deleted = _BASE in sides and len(sides) < 3
            is_changed = len(sides) == 2 and _has_new_notes(child)
            if is_deleted and not (is_changed or child.children or child in kept):
                del node.children[move]
            elif is_deleted and child not in kept and len({side for side, _note in node.notes}) == 3:
                message = Phrase(
                    "one side deleted the line from {move}, and the other changed it; it is kept"
                )
                message.values["move"] = move
                conflicts.append(message)


def _has_new_notes(node: TrieNode) -> bool:
    """Whether the side that still has a move has written anything new on it, a review apart."""
    for notes in (node.notes, node.openings):
        base, ours, theirs = _by_side(notes)
        for note in (ours, theirs):
            values = {(name, text) for name, text in note.values.items() if name not in REVIEW_VALUES}
            is_old = note.comment in ("", base.comment) and note.mark in ("", base.mark)
            if not is_old or values - base.values.items():
                return True
    return False


def _by_side(notes: list[tuple[int, Note]]) -> list[Note]:
    return [join_notes([NO_NOTE, *(note for at, note in notes if at == side)]) for side in range(3)]


def _merged_note(notes: list[tuple[int, Note]], conflicts: list[Phrase]) -> Note:
    base, ours, theirs = _by_side(notes)
    marks = _changed(base.mark, ours.mark, theirs.mark)
    comments = _changed(base.comment, ours.comment, theirs.comment)
    values = _changed_items(base.values, ours.values, theirs.values)
    # Two new comments on one move are no conflict: they are joined.
    for one, other in [marks, *values.values(), *[comments] * bool(base.comment)]:
        if one != other:
            message = Phrase("a note was changed to both {one} and {other}; both are kept")
            message.values.update(one=quoted(one or ""), other=quoted(other or ""))
            conflicts.append(message)
    sides = [
        Note(
            marks[side],
            comments[side],
            {name: text for name, pair in values.items() if (text := pair[side]) is not None},
        )
        for side in (0, 1)
    ]
    return join_notes(sides)


def _changed_items(
    base: Mapping[str, str], ours: Mapping[str, str], theirs: Mapping[str, str]
) -> dict[str, tuple[str | None, str | None]]:
    return {name: _changed(base.get(name), ours.get(name), theirs.get(name)) for name in {**ours, **theirs}}


def _with_tags(record: Record, base: Record, ours: Record, theirs: Record, conflicts: list[Phrase]) -> Record:
    tags = {}
    for name, (one, other) in _changed_items(*map(named_tags, (base, ours, theirs))).items():
        if name not in ("Termination", "Position"):
            tags[name] = other if one is None else one
            if one != other:
                conflicts.append(_disagreement(name, one or "", other or ""))
    return record.with_tags(**tags)


def _with_result(
    record: Record, base: Record, ours: Record, theirs: Record, conflicts: list[Phrase]
) -> Record:
    endings = _changed(*((side.result, side.tags.get("Termination", "")) for side in (base, ours, theirs)))
    for ending in dict.fromkeys(ending for ending in endings if ending[0] != "*"):
        try:
            record = record if record.result != "*" else record.finish(*ending)
        except Fault:
            continue
    for result, termination in dict.fromkeys(endings):
        if result != "*" and (result, termination) != (record.result, record.tags.get("Termination", "")):
            conflicts.append(_disagreement("Result", record.result, f"{result} {termination}".strip()))
    return record


def _disagreement(name: str, one: str, other: str) -> Phrase:
    return Phrase("{tag} is '{one}' on one side, and '{other}' on the other", tag=name, one=one, other=other)
