"""Taking moves back without losing what people wrote."""

from code9cli.notation.text_writer import write_moves
from code9cli.record.record import Record, lines_after, taken_back
from code9cli.record.tree import note_at


def undone(record: Record, ply: int) -> Record:
    """With no move left to hang them on, variations stay as the text of the opening comment."""
    kept = taken_back(record, ply)
    lines = [f"({write_moves(line, 0, len(record.order))})" for line in lines_after(record, 0) if not ply]
    return kept.annotate(0, comment=" ".join([note_at(kept, 0).comment, *lines]).strip()) if lines else kept


def moves_with_notes(record: Record, ply: int) -> str:
    """The moves after a ply, each with a person's mark and comment."""
    notes = ((move, note_at(record, at)) for at, move in enumerate(record.moves[ply:], ply + 1))
    return " ".join(move + note.mark + f" {{{note.comment}}}" * bool(note.comment) for move, note in notes)
