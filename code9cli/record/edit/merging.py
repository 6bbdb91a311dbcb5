"""Merges game trees that have one start, with or without a common ancestor.

All the trees are put into one trie of moves, and that is turned back into lines. So a move stands once,
however each tree reached it, and the time is linear in the input.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from code9cli.record import limits
from code9cli.record.stripping import cleared_for_review, has_review, is_reviewed, strip_review
from code9cli.record.tree import NO_NOTE, Line, Note, common_length, join_notes, note_at


class TrieNode:
    """One move. `notes` has an entry for each time that a tree holds it: the tree's number, and its note.

    The first of `children` continues the line. A child with the move "" stands for a variation with no moves.
    """

    __slots__ = ("children", "notes", "openings")

    def __init__(self) -> None:
        self.children: dict[str, TrieNode] = {}
        self.notes: list[tuple[int, Note]] = []
        self.openings: list[tuple[int, Note]] = []
        """The comments that open variations which start with this move."""

    def child(self, move: str) -> "TrieNode":
        return self.children.get(move) or self.children.setdefault(move, TrieNode())


Join = Callable[[list[tuple[int, Note]]], Note]
"""Makes one note of a node's `notes` or `openings`."""


def build_trie(moves: Sequence[str], trees: Sequence[Line]) -> TrieNode:
    """The trie of some trees, in which the first children from the root spell `moves`."""
    root = node = TrieNode()
    for move in moves:
        node = node.child(move)
    for number, tree in enumerate(trees):
        root.notes.append((number, note_at(tree, 0)))
        _insert(root, tree, number)
    return root


def _insert(node: TrieNode, line: Line, number: int) -> None:
    branches = []
    for index, move in enumerate(line.moves, 1):
        note = note_at(line, index)
        branches += [(node, variation) for variation in note.variations]
        node = node.child(move)
        node.notes.append((number, replace(note, variations=()) if note.variations else note))
    for parent, variation in branches:
        first = parent.child(variation.moves[0] if variation.moves else "")
        first.openings.append((number, note_at(variation, 0)))
        if not variation.moves:
            first.notes.append((number, NO_NOTE))
        _insert(parent, variation, number)


def tree_of(root: TrieNode, plies: int, join: Join) -> Line:
    """The trie as a tree whose main line has `plies` moves. Raises a Fault if it is nested too deep."""
    return _line(join(root.notes), root.children, plies, join, 0)


def _line(opening: Note, children: dict[str, TrieNode], plies: int, join: Join, depth: int) -> Line:
    """The line that starts with the first of `children`, and has at most `plies` moves."""
    if depth > limits.DEEPEST_VARIATION:
        raise limits.too_deep()
    moves: list[str] = []
    notes = {0: opening}
    while len(moves) < plies and (move := next(filter(None, children), "")):
        node, variations = children[move], []
        for other, sibling in children.items():
            if other != move:
                variations.append(
                    _line(join(sibling.openings), {other: sibling}, limits.MAX_PLIES + 1, join, depth + 1)
                )
        note = join(node.notes)
        if node.openings and (moves or not depth):
            note = join_notes([note, join(node.openings)])
        moves.append(move)
        if node.children and len(moves) == plies:
            # No move follows for these to replace, so their variation starts by repeating the last one.
            repeat = TrieNode()
            repeat.children = node.children
            variations.append(_line(NO_NOTE, {move: repeat}, limits.MAX_PLIES + 1, join, depth + 1))
        notes[len(moves)] = replace(note, variations=tuple(variations)) if variations else note
        children = node.children
    return Line(tuple(moves), {index: note for index, note in notes.items() if note != NO_NOTE})


def merge_trees(moves: Sequence[str], trees: Sequence[Line], reviewed: int | None) -> Line:
    """All the moves and notes of the trees, with `moves` as the main line and only one tree's review."""
    root = build_trie(moves, with_one_review(trees, reviewed))
    return tree_of(root, len(moves), lambda notes: join_notes([NO_NOTE, *(note for _, note in notes)]))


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
