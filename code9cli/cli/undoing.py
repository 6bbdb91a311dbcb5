"""`move --undo`: takes back the end of a game, and says what went."""

from dataclasses import replace

from code9cli.cli.failure import CHECK_FAILED, Failure
from code9cli.cli.inputs import Inputs
from code9cli.cli.picking import pick_ply
from code9cli.notation.reader import Reading
from code9cli.notation.text_writer import write_moves
from code9cli.record.record import Record, lines_after, taken_back
from code9cli.record.tree import Line, note_at, tail


def undo_in(inputs: Inputs, reading: Reading, ply: int | None) -> tuple[Record, str]:
    """The record without its last move, or without all after `ply`, and a line that shows what is removed."""
    record = reading.record
    if record is None:
        return _undo_fault(inputs, reading, ply)
    inputs.check(reading)
    was_stopped = record.result != record.position.result
    if ply is None and not record.moves and not was_stopped:
        raise Failure("there is no move to take back", status=CHECK_FAILED)
    # A resignation or an agreed draw is the last thing that happened, so it goes first.
    ply = pick_ply(record, (-1 if was_stopped else -2) if ply is None else ply)
    termination = record.tags.get("Termination")
    ending = f"{record.result} ({termination})" if termination else record.result * was_stopped
    return undone(record, ply), _removed(record, ply, ending)


def _undo_fault(inputs: Inputs, reading: Reading, ply: int | None) -> tuple[Record, str]:
    good = reading.good_part
    unread = reading.unread.strip()
    only_the_fault_goes = len(unread.removesuffix("*").split()) <= 1
    if good is None or not (only_the_fault_goes if ply is None else 0 <= ply <= len(good.moves)):
        inputs.check(reading)
        raise refusal_at_fault("nothing was taken back, since the record has a fault before that point", good)
    ply = len(good.moves) if ply is None else ply
    return undone(good, ply), _removed(good, ply, unread)


def refusal_at_fault(message: str, good_part: Record | None) -> Failure:
    advice = f"--undo --ply {len(good_part.moves)} takes back the fault and all after it" if good_part else ""
    return Failure(message, advice, CHECK_FAILED)


def undone(record: Record, ply: int) -> Record:
    """With no move left to hang them on, variations stay as the text of the opening comment."""
    kept = taken_back(record, ply)
    lines = [f"({write_moves(line, 0, len(record.order))})" for line in lines_after(record, 0) if not ply]
    return kept.annotate(0, comment=" ".join([note_at(kept, 0).comment, *lines]).strip()) if lines else kept


def moves_with_notes(record: Record, ply: int) -> str:
    """The moves after a ply, each with a person's mark and comment."""
    notes = ((move, note_at(record, at)) for at, move in enumerate(record.moves[ply:], ply + 1))
    return " ".join(move + note.mark + f" {{{note.comment}}}" * bool(note.comment) for move, note in notes)


def _removed(record: Record, ply: int, ending: str) -> str:
    rest = tail(record, ply)
    notes = {at: replace(note, variations=()) for at, note in rest.notes.items()}
    parts = [write_moves(Line(rest.moves, notes), ply, len(record.order)), ending]
    return f"removed: {' '.join(filter(None, parts)) or 'nothing'}\n"
