"""The moves of a game, a round a row, with notes under their moves and variations set in."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rich.segment import Segment

from code9cli.language import _
from code9cli.record.places import Place, format_place
from code9cli.record.record import Record
from code9cli.record.tree import NO_NOTE, Line, Note, note_at
from code9cli.record.values import (
    better_line,
    chances_in,
    cost_in,
    leads_in,
    refutation_line,
    shown_mark,
    why_in,
    win_in,
)
from code9cli.view.scene import Scene, scenes
from code9cli.view.story import is_heading_for_a_draw, signed
from code9cli.view.terminal.comments import Comments, numbered, numbered_moves
from code9cli.view.terminal.layout import Row, clipped, padded, words
from code9cli.view.terminal.position import player_label
from code9cli.view.terminal.theme import BOLD, CHOSEN, FAINT, Theme, move_row

_MOVE_WIDTH = len("AH-off??")
_SHARE_WIDTH = len(" 100%")
_LEAD_WIDTH = len(" -10.5")
_WIDEST_COLUMN = 26
_MAX_BARS = 6


class _Columns(NamedTuple):
    """How the main line is laid out."""

    number: int
    """One for each player, or just one if they don't all fit."""
    width: int
    shows_leads: bool


class MoveList:
    """A variation is set in by a bar, and one inside it by two. Its depth is the number of those bars."""

    def __init__(self, record: Record, theme: Theme) -> None:
        self._record, self._theme = record, theme
        self._digits = max(len(str(len(record.moves))), 2)
        self._ply_width = self._digits + 2
        """A ply's number, with the pointer before it and a space after it."""
        self._columns = self._lay_out()
        self._comments_by_depth: dict[int, Comments] = {}

    def _lay_out(self) -> _Columns:
        """The leads are the first thing to go in a narrow window, and the columns the next."""
        notes, order, room = self._record.notes.values(), self._record.order, self._theme.width
        cell = self._ply_width + _MOVE_WIDTH
        if any(chances_in(note, order) for note in notes):
            cell += _SHARE_WIDTH
        shows_leads = (
            any("lead" in note.values for note in notes) and (cell + _LEAD_WIDTH) * len(order) <= room
        )
        if shows_leads:
            cell += _LEAD_WIDTH
        number = len(order) if cell * len(order) <= room else 1
        return _Columns(number, max(min(room // number, _WIDEST_COLUMN), cell), shows_leads)

    def _at_depth(self, depth: int) -> Comments:
        """What writes the notes at a depth, after its bars. Where those don't fit, their number stands."""
        if depth not in self._comments_by_depth:
            most = min(_MAX_BARS, self._theme.width // 12)
            bars = "│ " * depth if depth <= most else f"{depth}│ ".rjust(most * 2)
            margin = [Segment(" " * self._ply_width + self._theme.signs(bars), FAINT)]
            self._comments_by_depth[depth] = Comments(self._record, self._theme, margin)
        return self._comments_by_depth[depth]

    def rows(self, chosen: int | None = None) -> Iterator[Row]:
        """A pointer stands at the ply `chosen`. A move with notes ends its row, so that they follow it."""
        record, theme, columns = self._record, self._theme, self._columns
        if columns.number > 1:
            yield self._headings()
        row: Row = []
        for before, scene in pairwise(scenes(Scene(record.start), record.moves)):
            column, note = (scene.ply - 1) % columns.number, note_at(record, scene.ply)
            row = padded(row, column * columns.width) + self._cell(scene, note, scene.ply == chosen)
            below = list(self.comments_on(before, scene.move, note, note_at(record, scene.ply - 1)))
            if below or column == columns.number - 1 or scene.ply == len(record.moves):
                yield from [clipped(row, theme.width, theme), *below]
                row = []

    def _headings(self) -> Row:
        row: Row = []
        room_for_a_name = self._columns.width - self._ply_width - len("♠  ")
        for suit in self._record.order:
            ply = Segment(_("ply").rjust(self._digits + 1) + " ", FAINT)
            row += padded(
                [ply, player_label(self._record, suit, self._theme, room_for_a_name)], self._columns.width
            )
        return row

    def _cell(self, scene: Scene, note: Note, is_chosen: bool) -> Row:
        move = move_row(scene.move, shown_mark(note))
        pointer = Segment(self._theme.signs("►") if is_chosen else " ", BOLD)
        cell = [pointer, Segment(f"{scene.ply:>{self._digits}} ", FAINT)]
        cell += [Segment(scene.move + shown_mark(note), CHOSEN)] if is_chosen else move
        if chances := chances_in(note, self._record.order):
            share = Segment(f"{chances[scene.mover]}%".rjust(_SHARE_WIDTH), FAINT)
            cell = [*padded(cell, self._ply_width + _MOVE_WIDTH), share]
            if self._columns.shows_leads and (leads := leads_in(note, self._record.order)):
                cell.append(Segment(signed(leads[scene.mover]).rjust(_LEAD_WIDTH), FAINT))
        return cell

    def comments_on(
        self, before: Scene, move: str, note: Note, earlier: Note, place: Place = ()
    ) -> Iterator[Row]:
        """All that stands under the move played from `before`. `earlier` is the note of the ply before."""
        if note is NO_NOTE:
            return
        comments, ply, order = self._at_depth(len(place) // 2), before.ply + 1, self._record.order
        better = better_line(note, before.position)
        if shown_mark(note) or why_in(note):
            yield from comments.verdict(ply, note, earlier)
        # A move that only wasted a turn gets its reason, but no lines.
        if better and (shown_mark(note) or not cost_in(note)):
            if replies := refutation_line(note, before.position.play(move)):
                yield from comments.flow(words(_("The reply:"), BOLD), numbered_moves(replies, ply + 1))
            yield from comments.flow(words(_("Better:"), BOLD), numbered_moves(better, ply))
        # A proof or a likely draw is news once, not at each move that follows.
        win, earlier_win = win_in(note, order), win_in(earlier, order)
        if win and not (earlier_win and earlier_win[0] == win[0]):
            yield from comments.proof(note)
        if not is_heading_for_a_draw(earlier):
            yield from comments.draw(note)
        yield from comments.comment(note, better)
        for number, variation in enumerate(note.variations, 1):
            yield from self._variation(variation, before, earlier, (*place, ply, number))

    def _variation(self, line: Line, start: Scene, earlier: Note, place: Place) -> Iterator[Row]:
        label = f"{_('or')} ({format_place(place)})" if len(place) <= 2 * _MAX_BARS else _("or")
        comments, pieces = self._at_depth(len(place) // 2), [[Segment(label, FAINT)]]
        if opening := list(comments.opening(note_at(line, 0))):
            yield from comments.flow(iter(pieces))
            yield from opening
            pieces = []
        for index, (before, scene) in enumerate(pairwise(scenes(start, line.moves)), 1):
            note = note_at(line, index)
            pieces.append(numbered(scene.ply, scene.move, shown_mark(note)))
            if chances := chances_in(note, self._record.order):
                pieces.append([Segment(f"{chances[scene.mover]}%", FAINT)])
            below = list(self.comments_on(before, scene.move, note, earlier, place))
            if below or index == len(line.moves):
                yield from [*comments.flow(iter(pieces)), *below]
                pieces = []
            earlier = note
