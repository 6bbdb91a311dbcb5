"""Several game trees as one trie of moves, in which a move stands once, however each tree reached it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from code9cli.game.wording import Phrase
from code9cli.record import limits
from code9cli.record.conflicts import marked
from code9cli.record.tree import NO_NOTE, Line, Note, join_notes, note_at


class Occurrence(NamedTuple):
    """One place where a tree holds a move."""

    tree: int
    note: Note
    serial: int = 0
    """Of two moves from one position, the one with the lower number comes first in its tree."""


class TrieNode:
    """One move. The first of `children` continues the line. The move "" is a variation with no moves."""

    __slots__ = ("children", "conflicts", "occurrences", "openings")

    def __init__(self) -> None:
        self.children: dict[str, TrieNode] = {}
        self.occurrences: list[Occurrence] = []
        self.openings: list[Occurrence] = []
        """The comments that open variations which start with this move."""
        self.conflicts: tuple[Phrase, ...] = ()

    def child(self, move: str) -> "TrieNode":
        return self.children.get(move) or self.children.setdefault(move, TrieNode())

    def trees(self) -> set[int]:
        """The numbers of the trees that hold this move."""
        return {occurrence.tree for occurrence in self.occurrences}


Join = Callable[[list[Occurrence]], Note]
"""Makes one note of a node's `occurrences` or `openings`."""


def build_trie(trees: Sequence[Line]) -> TrieNode:
    root, serials = TrieNode(), count()

    def insert(node: TrieNode, line: Line, number: int) -> None:
        branches = []
        for index, move in enumerate(line.moves, 1):
            note = note_at(line, index)
            if note.variations:
                branches += [(node, variation) for variation in note.variations]
                note = replace(note, variations=())
            node = node.child(move)
            node.occurrences.append(Occurrence(number, note, next(serials)))
        for parent, variation in branches:
            first = parent.child(variation.moves[0] if variation.moves else "")
            first.openings.append(Occurrence(number, note_at(variation, 0)))
            if not variation.moves:
                first.occurrences.append(Occurrence(number, NO_NOTE, next(serials)))
            insert(parent, variation, number)

    for number, tree in enumerate(trees):
        root.occurrences.append(Occurrence(number, note_at(tree, 0)))
        insert(root, tree, number)
    return root


def tree_of(root: TrieNode, moves: Sequence[str], join: Join) -> Line:
    """The trie as a tree with this main line. Raises a Fault if it is nested too deep."""
    node = root
    for move in moves:
        if len(node.children) > 1:
            node.children = {move: node.children[move], **node.children}
        node = node.children[move]
    return _line(join(root.occurrences), root.children, len(moves), join, 0)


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
                first_note = marked(join(sibling.openings), () if other else sibling.conflicts)
                variations.append(_line(first_note, {other: sibling}, limits.MAX_PLIES + 1, join, depth + 1))
        note = marked(join(node.occurrences), node.conflicts)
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
