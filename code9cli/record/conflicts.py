"""`[%conflict TEXT]`: what a merge could not decide. It stays at its place until a person removes it."""

from collections.abc import Iterable
from dataclasses import replace

from code9cli.game.wording import Phrase
from code9cli.record.tree import Note

CONFLICT = "conflict"


def marked(note: Note, conflicts: Iterable[Phrase]) -> Note:
    """The note with these conflicts after any that it has. Like a review's reason, they are in English."""
    text = "; ".join(filter(None, [note.values.get(CONFLICT), *map(str, conflicts)]))
    return replace(note, values={**note.values, CONFLICT: text}) if text else note


def disagreement(subject: Phrase | str, ours: str, theirs: str) -> Phrase:
    """Both versions stand in it whole, since the record has room for only one."""
    return Phrase(
        "{subject} is '{ours}' on our side, and '{theirs}' on theirs",
        subject=subject,
        ours=ours,
        theirs=theirs,
    )
