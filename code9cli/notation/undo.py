"""Taking moves back without losing what people wrote."""

from code9cli.notation.text_writer import write_moves
from code9cli.record.record import Record, cut_after, with_line
from code9cli.record.stripping import strip_review
from code9cli.record.tree import Line, merged, note_at, tail


def undone(record: Record, ply: int) -> Record:
    """The game as it stood at a ply. Variations of the moves that go stay, as lines from that ply.

    With no move left to hang them on, they stay as the text of the opening comment.
    """
    kept = cut_after(record, ply)
    for line in _lines_after(strip_review(record), ply):
        if ply:
            kept = with_line(kept, line, (ply,))
        else:
            text = f"{note_at(kept, 0).comment} ({write_moves(line, 0, len(record.order))})"
            kept = kept.annotate(0, comment=text.strip())
    return kept


def _lines_after(record: Record, ply: int) -> list[Line]:
    """Lines from a ply that hold all the variations after it, and as little of the main line as can be."""
    rest = tail(record, ply)
    last = max((at for at, note in rest.notes.items() if note.variations), default=0)
    stem = Line(rest.moves[: last - 1], {at: note for at, note in rest.notes.items() if at < last})
    variations = note_at(rest, last).variations
    if last <= 1:
        return list(variations)
    for variation in variations:
        stem = merged(stem, variation, last - 1)
    return [stem]


def moves_with_notes(record: Record, ply: int) -> str:
    """The moves after a ply, each with a person's mark and comment."""
    notes = ((move, note_at(record, at)) for at, move in enumerate(record.moves[ply:], ply + 1))
    return " ".join(move + note.mark + f" {{{note.comment}}}" * bool(note.comment) for move, note in notes)
