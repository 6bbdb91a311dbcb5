"""Undo, for every command and screen: how far it goes back, what is kept, and what is removed."""

from collections.abc import Collection
from dataclasses import replace

from code9cli.record.edit.corrections import line_as_text
from code9cli.record.edit.merging import merged
from code9cli.record.edit.taps import Waiting, taps_of, waiting_in, with_waiting
from code9cli.record.record import Record, cut_after, with_line
from code9cli.record.stripping import strip_review
from code9cli.record.tree import NO_NOTE, Line, note_at, tail

# The referee's draw comes with a move, as a win does, and would come again if that move stayed.
_BY_THE_REFEREE = ("repetition", "move-limit")


def was_stopped(record: Record) -> bool:
    """Whether the result came after the last move: a resignation, forfeit, adjudication or agreed draw."""
    is_the_referees = bool(record.moves) and record.tags.get("Termination") in _BY_THE_REFEREE
    return record.result != record.position.result and not is_the_referees


def undo_ply(record: Record, suits: Collection[str] | None = None) -> int | None:
    """The ply that one undo goes back to, or None if there is nothing to take back.

    A result that came after the last move goes first, and alone. Otherwise the last move goes or, with
    `suits`, the last that one of them chose and all after it. A pass is no choice.
    """
    if was_stopped(record):
        return len(record.moves)
    for ply in reversed(range(len(record.moves))):
        if suits is None or (record.moves[ply] != "pass" and record.order[ply % len(record.order)] in suits):
            return ply
    return None


def undone(record: Record, ply: int) -> Record:
    """The game as it stood at a ply. Variations of the moves that go stay, as lines from that ply.

    With no move left to hang them on, they stay as the text of the opening comment. If taps are waiting,
    the moves that go wait before them, so that each tap keeps its place in the game.
    """
    waiting = waiting_in(record)
    if waiting.taps:
        taps = tuple(tap for at, tap in taps_of(record).items() if at > ply)
        return with_waiting(undone(with_waiting(record, Waiting()), ply), waiting._replace(taps=taps))
    kept = cut_after(record, ply)
    for line in _lines_after(strip_review(record), ply):
        if ply:
            kept = with_line(kept, line, (ply,))
        else:
            text = f"{note_at(kept, 0).comment} ({line_as_text(line)})"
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


def removed_line(record: Record, ply: int) -> Line:
    """What `undone` removes: the moves after a ply, with their marks, comments and values."""
    rest = tail(with_waiting(record, Waiting()), ply)
    notes = {at: replace(note, variations=()) for at, note in rest.notes.items()}
    return Line(rest.moves, {at: note for at, note in notes.items() if note != NO_NOTE})
