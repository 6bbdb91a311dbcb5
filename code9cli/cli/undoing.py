"""`move --undo`: takes back the end of a game, and says what went."""

from code9cli.cli.failure import CHECK_FAILED, Failure
from code9cli.cli.inputs import Inputs
from code9cli.cli.picking import pick_ply
from code9cli.notation.reader import Reading
from code9cli.notation.text_writer import write_moves
from code9cli.record.record import Record, cut_after
from code9cli.record.tree import Line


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
    return cut_after(record, ply), _removed(record, ply, ending)


def _undo_fault(inputs: Inputs, reading: Reading, ply: int | None) -> tuple[Record, str]:
    good = reading.good_part
    unread = reading.unread.strip()
    only_the_fault_goes = len(unread.removesuffix("*").split()) <= 1
    if good is None or not (only_the_fault_goes if ply is None else 0 <= ply <= len(good.moves)):
        inputs.check(reading)
        raise refusal_at_fault("nothing was taken back, since the record has a fault before that point", good)
    ply = len(good.moves) if ply is None else ply
    return cut_after(good, ply), _removed(good, ply, unread)


def refusal_at_fault(message: str, good_part: Record | None) -> Failure:
    advice = f"--undo --ply {len(good_part.moves)} takes back the fault and all after it" if good_part else ""
    return Failure(message, advice, CHECK_FAILED)


def _removed(record: Record, ply: int, ending: str) -> str:
    rest = Line(record.moves[ply:], {at - ply: note for at, note in record.notes.items() if at > ply})
    parts = [write_moves(rest, ply, len(record.order)), ending]
    return f"removed: {' '.join(filter(None, parts)) or 'nothing'}\n"
