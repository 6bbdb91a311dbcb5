"""Moves tried from a position of a game. They change no file, and the engine's verdicts are never kept."""

from dataclasses import replace
from typing import NamedTuple

from code9cli.record.edit.corrections import line_as_text
from code9cli.record.edit.undo import removed_line
from code9cli.record.record import Record, cut_after
from code9cli.record.tree import NO_NOTE, Line, Note, note_at, with_note
from code9cli.review import DEFAULT_NODES
from code9cli.review.analysis import analysis_of
from code9cli.review.annotation import judge_last_move


class TrialVerdict(NamedTuple):
    moves: tuple[str, ...]
    """The line whose last move was judged."""
    values: dict[str, str]
    """What a review would write on that move. It has "best" if there was a better one."""
    reply: str | None
    """The best next move, unless the game is over."""


def judge(record: Record) -> TrialVerdict:
    """Searches the last move. It needs no Trial, so it can run in a thread or another process."""
    values = judge_last_move(record, DEFAULT_NODES)
    return TrialVerdict(record.moves, values, analysis_of(record, DEFAULT_NODES).best)


class Trial:
    """`game` ends where the trying begins, and `record` is that game with the moves tried so far."""

    def __init__(self, game: Record) -> None:
        self._game = game
        self._verdicts: dict[tuple[str, ...], dict[str, str]] = {}
        self.record = replace(game, notes={})

    def move(self, move: str, note: Note = NO_NOTE) -> None:
        """Raises IllegalMove."""
        longer = self.record.play(move)
        self.record = replace(longer, notes=with_note(longer.notes, len(longer.moves), note))

    def undo(self) -> str | None:
        """Returns the move taken back, with its notes, or None if none had been tried."""
        ply = len(self.record.moves) - 1
        if ply < len(self._game.moves):
            return None
        removed, self.record = line_as_text(removed_line(self.record, ply)), cut_after(self.record, ply)
        return removed

    def annotate(self, *, comment: str | None = None, mark: str | None = None) -> None:
        """Notes the last move. A mark is a sign or its name, such as "blunder". Raises Code9Error."""
        self.record = self.record.annotate(-1, comment=comment, mark=mark)

    def add_verdict(self, verdict: TrialVerdict) -> None:
        self._verdicts[verdict.moves] = verdict.values

    def line(self) -> Line | None:
        """The whole line from the start, with the notes made here. None if there is nothing new in it."""
        is_untouched = self.record.moves == self._game.moves and not self.record.notes
        return None if is_untouched else Line(self.record.moves, self.record.notes)

    def with_verdicts(self) -> Record:
        """`record` for display: with the game's review, and with the verdicts that have come."""
        record = self.record
        notes = {ply: Note(values=note.values) for ply, note in self._game.notes.items() if ply}
        notes |= record.notes
        for ply in range(len(self._game.moves) + 1, len(record.moves) + 1):
            notes[ply] = replace(note_at(record, ply), values=self._verdicts.get(record.moves[:ply], {}))
        return replace(record, notes=notes)
