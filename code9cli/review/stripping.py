"""Takes a review out of a record."""

from dataclasses import replace

from code9cli.record.record import Record
from code9cli.record.tree import NO_NOTE, Note
from code9cli.record.values import REVIEW_VALUES


def strip_review(record: Record) -> Record:
    """The record without a review's values. Variations are people's, so all that is in them stays."""
    notes = {ply: _stripped(note) for ply, note in record.notes.items()}
    return replace(record, notes={ply: note for ply, note in notes.items() if note != NO_NOTE})


def _stripped(note: Note) -> Note:
    return replace(
        note, values={name: text for name, text in note.values.items() if name not in REVIEW_VALUES}
    )
