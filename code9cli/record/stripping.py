"""Tells a review's notes from a person's, removes notes from a game tree by kind, and counts them."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from zlib import crc32

from code9cli.game.wording import one_of
from code9cli.record.conflicts import CONFLICT
from code9cli.record.tree import NO_NOTE, AnyLine, Line, Note, every_line, join_notes, note_at

STRIPPABLE = ("comments", "marks", "variations", "review", "conflicts")

REVIEW_VALUES = (
    "review",
    "crc",
    "accuracy",
    "eval",
    "draw",
    "lead",
    "win",
    "cost",
    "mark",
    "best",
    "refutation",
    "reason",
    "why",
)
"""Everything that a review writes, in the order it is written."""


def is_reviewed(line: Line) -> bool:
    """Whether a line opens with `[%review]`. In any other line, all the values are a person's own."""
    return "review" in note_at(line, 0).values


def has_review(tree: Line) -> bool:
    """Whether the main line or any variation is reviewed."""
    return any(map(is_reviewed, every_line(tree)))


def checksum(line: Line) -> str:
    """What `[%crc]` holds: it tells whether the main line is still the one that was reviewed."""
    return f"{crc32(' '.join(line.moves).encode()):08x}"


def is_review_stale(line: Line) -> bool:
    """Whether a game has a review, and its moves have changed since."""
    values = note_at(line, 0).values
    if not values:
        return False
    if "crc" in values and values["crc"] != checksum(line):
        return True
    if "review" not in values:
        return False
    plies = range(1, len(line.moves) + 1)
    has_gap = "eval" in values and any("eval" not in note_at(line, ply).values for ply in plies)
    return has_gap or (bool(line.moves) and "accuracy" not in values)


def strip_review(tree: AnyLine) -> AnyLine:
    return strip_notes(tree, ["review"])


def strip_notes(tree: AnyLine, kinds: Collection[str]) -> AnyLine:
    """The tree without notes of these kinds. Raises ValueError for another kind.

    Values count as comments, but a conflict goes only when it is named.
    """
    for kind in set(kinds).difference(STRIPPABLE):
        raise ValueError(f"{kind!r} can't be stripped: name {one_of(STRIPPABLE)}")
    unwanted = REVIEW_VALUES if "review" in kinds and is_reviewed(tree) else ()

    def is_kept(name: str) -> bool:
        return (
            "conflicts" not in kinds if name == CONFLICT else "comments" not in kinds and name not in unwanted
        )

    notes = {}
    for ply, note in tree.notes.items():
        values = {name: text for name, text in note.values.items() if is_kept(name)}
        notes[ply] = Note(
            "" if "marks" in kinds else note.mark,
            "" if "comments" in kinds else note.comment,
            values,
            () if "variations" in kinds else tuple([strip_notes(each, kinds) for each in note.variations]),
        )
    return replace(tree, notes={ply: note for ply, note in notes.items() if note != NO_NOTE})


def cleared_for_review(line: AnyLine) -> AnyLine:
    """The line without its review, and ready for another.

    A person's value that has the name of one of a review's becomes prose, or it would pass for the review's.
    """
    line = strip_review(line)
    notes = dict(line.notes)
    for ply, note in line.notes.items():
        if prose := [f"[%{name} {text}]" for name, text in note.values.items() if name in REVIEW_VALUES]:
            values = {name: text for name, text in note.values.items() if name not in REVIEW_VALUES}
            notes[ply] = join_notes([replace(note, values=values), Note(comment=" ".join(prose))])
    return replace(line, notes=notes)


def count_notes(tree: Line) -> Counter[str]:
    """How many "comments", "marks", "variations" and "conflicts" a tree has, its review apart."""
    counts: Counter[str] = Counter()
    for line in every_line(strip_review(tree)):
        for note in line.notes.values():
            has_comment = bool(note.comment or note.values.keys() - {CONFLICT})
            counts.update(conflicts=CONFLICT in note.values)
            counts.update(comments=has_comment, marks=bool(note.mark), variations=len(note.variations))
    return counts
