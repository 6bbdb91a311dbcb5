"""Merges game trees that have one start. Every join of two trees is made here.

Each side's changes from a common ancestor, the base, are taken: its deletions too. With an empty base, all
is new, and so the result holds all that any side has. Where the two sides of a base changed one thing in
different ways, the conflict is marked at its place. The time is linear in the input.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import TypeVar

from code9cli.game.wording import Phrase
from code9cli.record.conflicts import disagreement, marked
from code9cli.record.edit.trie import Occurrence, TrieNode, build_trie, tree_of
from code9cli.record.stripping import REVIEW_VALUES, cleared_for_review, has_review, is_reviewed, strip_review
from code9cli.record.tree import NO_NOTE, Line, Note, common_length, concatenated, head, join_notes, tail

T = TypeVar("T")
NO_LINE = Line((), {})
_BASE, _OURS, _THEIRS = range(3)


def wanted(base: T, sides: Iterable[T]) -> list[T]:
    """The sides' changes to a value, or the value if there are none. More than one is a conflict."""
    return list(dict.fromkeys(side for side in sides if side != base)) or [base]


def merge_trees(
    moves: Sequence[str], sides: Sequence[Line], base: Line | None = None
) -> tuple[Line, list[Phrase]]:
    """One tree with `moves`, which some side must hold, as its main line; and the conflicts marked in it.

    No moves at all can have no variations. If there are some to keep, the longest side gives the main line.
    """
    conflicts: list[Phrase] = []
    root = build_trie([base or NO_LINE, *sides])
    main_line = [root]
    for move in moves:
        main_line.append(main_line[-1].children[move])
    if base and base.moves:
        _apply_deletions_and_order(main_line, len(sides), conflicts)
    if root.children and not moves:
        return merge_trees(max((side.moves for side in sides), key=len), sides, base)
    join = partial(_merged_note, conflicts=conflicts) if base else _joined_note
    return tree_of(root, moves, join), conflicts


def merged(tree: Line, line: Line, ply: int = 0, *, extends: bool = True) -> Line:
    """The tree with a line, played from `ply`, added. Moves that are already there are followed.

    Moves past the end of the tree lengthen it if `extends`, and otherwise make a variation. Only the moves
    that the line meets are merged, so that all other variations keep their places.
    """
    if not line.moves:
        return concatenated(concatenated(head(tree, ply), line), tail(tree, ply))
    first, last = ply, ply + common_length(tree.moves[ply:], line.moves) + 1
    if extends and last > len(tree.moves):
        moves = line.moves
    else:
        if ply == len(tree.moves):
            # No move follows for a variation to replace, so it starts by repeating the last one.
            first, line = ply - 1, concatenated(Line(tree.moves[-1:], {}), line)
        moves = tree.moves[first:last]
    if line.moves[0] != moves[0]:
        line = Line(moves[:1], {1: Note(variations=(line,))})
    middle, _conflicts = merge_trees(moves, [tail(head(tree, last), first), line])
    return concatenated(concatenated(head(tree, first), middle), tail(tree, last))


def _apply_deletions_and_order(main_line: list[TrieNode], sides: int, conflicts: list[Phrase]) -> None:
    """Removes the moves that a side deleted, unless another has changed them or what follows them."""
    nodes, kept = main_line[:1], set(main_line)
    for node in nodes:
        nodes += node.children.values()
    for node in reversed(nodes):
        for move, child in list(node.children.items()):
            trees = child.trees()
            if _BASE not in trees or len(trees) > sides:
                continue
            if not (child in kept or child.children or _has_new_notes(child)):
                del node.children[move]
            elif len(node.trees()) > sides:
                message = Phrase(
                    "one side deleted the line from {move}, and the other changed it; it is kept", move=move
                )
                child.conflicts += (message,)
                conflicts.append(message)
        if len(node.children) > 1:
            _put_in_order(
                node, [move for move, child in node.children.items() if child not in kept], conflicts
            )


def _put_in_order(node: TrieNode, moves: list[str], conflicts: list[Phrase]) -> None:
    """Gives the moves the order of the side that has changed it. To add a move at the end is no change."""
    occurrences = sorted(
        (occurrence.serial, occurrence.tree, move)
        for move in moves
        for occurrence in node.children[move].occurrences
    )
    orders: defaultdict[int, dict[str, None]] = defaultdict(dict)
    for _serial, tree, move in occurrences:
        orders[tree][move] = None
    ranks = {move: rank for rank, move in enumerate(orders[_BASE])}
    changed = [
        list(order)
        for order in orders.values()
        if list(order) != sorted(order, key=lambda move: ranks.get(move, len(ranks)))
    ]
    if changed:
        node.children = {move: node.children[move] for move in changed[0]} | node.children
        if any(order != [move for move in node.children if move in order] for order in changed):
            message = Phrase("each side put {move} and its alternatives in another order", move=moves[0])
            node.children[moves[0]].conflicts += (message,)
            conflicts.append(message)


def _has_new_notes(node: TrieNode) -> bool:
    """Whether a side has written anything new on a move, a review apart."""
    for occurrences in (node.occurrences, node.openings):
        notes = _by_tree(occurrences)
        base = notes.pop(_BASE, NO_NOTE)
        for note in notes.values():
            values = {(name, text) for name, text in note.values.items() if name not in REVIEW_VALUES}
            is_old = note.comment in ("", base.comment) and note.mark in ("", base.mark)
            if not is_old or values - base.values.items():
                return True
    return False


def _by_tree(occurrences: list[Occurrence]) -> dict[int, Note]:
    notes: defaultdict[int, list[Note]] = defaultdict(list)
    for occurrence in occurrences:
        notes[occurrence.tree].append(occurrence.note)
    return {tree: join_notes(each) for tree, each in notes.items()}


def _joined_note(occurrences: list[Occurrence]) -> Note:
    written = [occurrence for occurrence in occurrences if occurrence.note is not NO_NOTE]
    return join_notes(list(_by_tree(written).values())) if written else NO_NOTE


def _merged_note(occurrences: list[Occurrence], conflicts: list[Phrase]) -> Note:
    """Of a mark, comment or value that both sides changed, ours stands, unless we only removed it."""
    if all(occurrence.note is NO_NOTE for occurrence in occurrences):
        return NO_NOTE
    by_tree = _by_tree(occurrences)
    base, *sides = (by_tree.get(tree, NO_NOTE) for tree in (_BASE, _OURS, _THEIRS))
    found: list[Phrase] = []

    def settled(subject: Phrase | str, old: str | None, new: Iterable[str | None]) -> str | None:
        versions = wanted(old, new)
        if len(versions) > 1:
            found.append(disagreement(subject, versions[0] or "", versions[1] or ""))
        return versions[0] or versions[-1]

    mark = settled(Phrase("the mark"), base.mark, (side.mark for side in sides))
    if base.comment:
        comment = settled(Phrase("the comment"), base.comment, (side.comment for side in sides))
    else:
        # Two new comments on one move are no conflict: they are joined.
        comment = join_notes([Note(comment=side.comment) for side in sides]).comment
    values = {
        name: settled(f"%{name}", base.values.get(name), (side.values.get(name) for side in sides))
        for name in {**sides[0].values, **sides[1].values}
    }
    conflicts += found
    kept = {name: text for name, text in values.items() if text is not None}
    return marked(Note(mark or "", comment or "", kept), found)


def reviewed_side(moves: Sequence[str], trees: Sequence[Line]) -> int | None:
    """Which tree's review to keep: the one that covers the most of the main line, and no other moves."""
    fitting = [
        number
        for number, tree in enumerate(trees)
        if common_length(tree.moves, moves) == len(tree.moves) and has_review(tree)
    ]
    return max(fitting, key=lambda number: _reviewed_plies(trees[number]), default=None)


def _reviewed_plies(tree: Line) -> int:
    return sum("eval" in note.values for note in tree.notes.values())


def with_one_review(trees: Sequence[Line], reviewed: int | None) -> list[Line]:
    clear = cleared_for_review if reviewed is not None and is_reviewed(trees[reviewed]) else strip_review
    return [
        tree if number == reviewed else clear(tree) if tree.notes else tree
        for number, tree in enumerate(trees)
    ]
