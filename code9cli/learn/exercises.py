"""Where the trainer's puzzles come from: the package, a user's files, and the mistakes in people's games."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.resources import files

from code9cli.learn.solution import MISTAKE_EVENT, is_puzzle
from code9cli.notation.reader import Reader
from code9cli.record.record import Record, deal
from code9cli.record.tree import Line, Note, note_at
from code9cli.record.values import MISTAKE_MARKS, better_line, has_current_review, refutation_line
from code9cli.review.reasons import reason_in

_PLIES_KEPT = 12


@cache
def built_in_puzzles() -> tuple[Record, ...]:
    """The easiest first."""
    text = files(__package__).joinpath("puzzles.c9n").read_text(encoding="utf-8")
    return tuple(puzzles_in_text(text))


def puzzles_in_text(text: str) -> Iterator[Record]:
    """Leaves out whatever is not a valid puzzle."""
    records = (reading.record for reading in Reader(iter([text]), "puzzles"))
    return (record for record in records if record and is_puzzle(record))


def mistakes_in(record: Record, suits: list[str]) -> list[Record]:
    """A puzzle for each marked mistake by these suits. A game with no review gets one first, a search."""
    if suits and not has_current_review(record):
        from code9cli.review.annotation import review

        record = review(record)
    puzzles = []
    for ply, (position, played) in enumerate(zip(record.positions(), record.moves, strict=False)):
        note = note_at(record, ply + 1)
        is_wanted = position.turn in suits and note.values.get("mark") in MISTAKE_MARKS
        if not is_wanted or (better := better_line(note, position)) is None or better.moves[0] == played:
            continue
        sequel, reason = record.moves[ply : ply + _PLIES_KEPT], reason_in(note)
        if refutation := refutation_line(note, position.play(played)):
            sequel = (played, *refutation.moves)
        idea = reason.idea if reason else None
        puzzle = deal(position, players=[record.players.get(suit, "") for suit in position.order])
        puzzle = puzzle.play(better.moves[0]).with_tags(Event=MISTAKE_EVENT, Idea=idea or "-", Played=played)
        mistake = Note(mark="?", values={"reason": str(reason)} if reason else {})
        puzzles.append(replace(puzzle, notes={1: Note(variations=(Line(sequel, {1: mistake}),))}))
    return puzzles
