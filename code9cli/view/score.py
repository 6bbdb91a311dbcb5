"""The moves of a game, a round a row, with notes under their moves and variations set in."""

from collections.abc import Iterator
from itertools import pairwise

from rich.segment import Segment

from code9cli.record.record import Record
from code9cli.record.tree import NO_NOTE, Line, Note, note_at
from code9cli.view.look import BOLD, CHOSEN, FAINT, Look, move_row
from code9cli.view.remarks import Remarks, numbered, numbered_moves
from code9cli.view.rows import Row, clipped, padded, words
from code9cli.view.scene import Scene, scenes
from code9cli.view.story import better_line, chances_in, shown_mark, win_in
from code9cli.view.table import player_label

_MOVE_WIDTH = len("AH-off??")
_SHARE_WIDTH = len(" 100%")
_WIDEST_COLUMN = 26
_MOST_BARS = 6


class Score:
    def __init__(self, record: Record, look: Look) -> None:
        self._record, self._look = record, look
        self._digits = max(len(str(len(record.moves))), 2)
        self._remarks = [Remarks(record, look, self._margin(0))]

    def _margin(self, depth: int) -> Row:
        """A bar for each level of variation, or their number where there is no room for more."""
        most = min(_MOST_BARS, self._look.width // 12)
        bars = "│ " * depth if depth <= most else f"{depth}│ ".rjust(most * 2)
        return [Segment(" " * (self._digits + 2) + self._look.signs(bars), FAINT)]

    def _at_depth(self, depth: int) -> Remarks:
        if depth == len(self._remarks):
            self._remarks.append(Remarks(self._record, self._look, self._margin(depth)))
        return self._remarks[depth]

    def rows(self, chosen: int | None = None) -> Iterator[Row]:
        """A pointer stands at the ply `chosen`."""
        record, look, order = self._record, self._look, self._record.order
        has_shares = any(chances_in(note, order) for note in record.notes.values())
        narrowest = 2 + self._digits + _MOVE_WIDTH + _SHARE_WIDTH * has_shares
        columns = len(order) if narrowest * len(order) <= look.width else 1
        width = max(min(look.width // columns, _WIDEST_COLUMN), narrowest)
        if columns > 1:
            room = width - self._digits - 5
            heads = (
                [Segment("ply".rjust(self._digits + 1) + " ", FAINT), player_label(record, suit, look, room)]
                for suit in order
            )
            yield [segment for head in heads for segment in padded(head, width)]
        row: Row = []
        for before, scene in pairwise(scenes(Scene(record.start), record.moves)):
            column, note = (scene.ply - 1) % columns, note_at(record, scene.ply)
            row = padded(row, column * width) + self._cell(scene, note, scene.ply == chosen)
            remarks = self.remarks_on(before, note, note_at(record, scene.ply - 1))
            first = next(remarks, None)
            if first is not None or column == columns - 1 or scene.ply == len(record.moves):
                yield clipped(row, look.width, look)
                row = []
            if first is not None:
                yield first
                yield from remarks

    def _cell(self, scene: Scene, note: Note, is_chosen: bool) -> Row:
        move = move_row(scene.move, shown_mark(note))
        pointer = Segment(self._look.signs("►") if is_chosen else " ", BOLD)
        cell = [pointer, Segment(f"{scene.ply:>{self._digits}} ", FAINT)]
        cell += [Segment(scene.move + shown_mark(note), CHOSEN)] if is_chosen else move
        if chances := chances_in(note, self._record.order):
            share = Segment(f"{chances[scene.mover]}%".rjust(_SHARE_WIDTH), FAINT)
            return [*padded(cell, 2 + self._digits + _MOVE_WIDTH), share]
        return cell

    def remarks_on(self, before: Scene, note: Note, earlier: Note, depth: int = 0) -> Iterator[Row]:
        """All that stands under the move played from `before`. `earlier` is the note of the ply before."""
        if note is NO_NOTE:
            return
        remarks, ply, order = self._at_depth(depth), before.ply + 1, self._record.order
        better = better_line(note, before.position)
        yield from remarks.verdict(ply, note, earlier)
        if better:
            yield from remarks.flow(words("Better:", BOLD), numbered_moves(better, ply))
        # A proof is news once, not at each move of the countdown.
        win, earlier_win = win_in(note, order), win_in(earlier, order)
        if win and not (earlier_win and earlier_win[0] == win[0]):
            yield from remarks.proof(note)
        yield from remarks.comment(note, better)
        for variation in note.variations:
            yield from self._variation(variation, before, earlier, depth + 1)

    def _variation(self, line: Line, start: Scene, earlier: Note, depth: int) -> Iterator[Row]:
        remarks, pieces = self._at_depth(depth), [[Segment("or", FAINT)]]
        if opening := list(remarks.opening(note_at(line, 0))):
            yield from remarks.flow(iter(pieces))
            yield from opening
            pieces = []
        for index, (before, scene) in enumerate(pairwise(scenes(start, line.moves)), 1):
            note = note_at(line, index)
            pieces.append(numbered(scene.ply, scene.move, shown_mark(note)))
            if chances := chances_in(note, self._record.order):
                pieces.append([Segment(f"{chances[scene.mover]}%", FAINT)])
            below = self.remarks_on(before, note, earlier, depth)
            first = next(below, None)
            if first is not None or index == len(line.moves):
                yield from remarks.flow(iter(pieces))
                pieces = []
            if first is not None:
                yield first
                yield from below
            earlier = note
