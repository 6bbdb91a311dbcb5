"""The moves of a game, a round a row, with notes under their moves and variations set in."""

from collections.abc import Iterator
from itertools import pairwise

from rich.segment import Segment

from code9cli.language import _
from code9cli.record.places import Place, format_place
from code9cli.record.record import Record
from code9cli.record.tree import NO_NOTE, Line, Note, note_at
from code9cli.record.values import better_line, chances_in, cost_in, leads_in, shown_mark, why_in, win_in
from code9cli.view.scene import Scene, scenes
from code9cli.view.story import signed
from code9cli.view.terminal.comments import Comments, numbered, numbered_moves
from code9cli.view.terminal.layout import Row, clipped, padded, words
from code9cli.view.terminal.position import player_label
from code9cli.view.terminal.theme import BOLD, CHOSEN, FAINT, Theme, move_row

_MOVE_WIDTH = len("AH-off??")
_SHARE_WIDTH = len(" 100%")

_LEAD_WIDTH = len(" -10.5")

_WIDEST_COLUMN = 26
_MAX_BARS = 6


class MoveList:
    def __init__(self, record: Record, theme: Theme) -> None:
        self._record, self._theme = record, theme
        self._digits = max(len(str(len(record.moves))), 2)
        self._shows_leads = False
        self._comments = [Comments(record, theme, self._margin(0))]

    def _margin(self, depth: int) -> Row:
        """A bar for each level of variation, or their number where there is no room for more."""
        most = min(_MAX_BARS, self._theme.width // 12)
        bars = "│ " * depth if depth <= most else f"{depth}│ ".rjust(most * 2)
        return [Segment(" " * (self._digits + 2) + self._theme.signs(bars), FAINT)]

    def _at_depth(self, depth: int) -> Comments:
        if depth == len(self._comments):
            self._comments.append(Comments(self._record, self._theme, self._margin(depth)))
        return self._comments[depth]

    def rows(self, chosen: int | None = None) -> Iterator[Row]:
        """A pointer stands at the ply `chosen`."""
        record, theme, order = self._record, self._theme, self._record.order
        has_shares = any(chances_in(note, order) for note in record.notes.values())
        narrowest = 2 + self._digits + _MOVE_WIDTH + _SHARE_WIDTH * has_shares
        has_leads = any("lead" in note.values for note in record.notes.values())
        self._shows_leads = has_leads and (narrowest + _LEAD_WIDTH) * len(order) <= theme.width
        narrowest += _LEAD_WIDTH * self._shows_leads
        columns = len(order) if narrowest * len(order) <= theme.width else 1
        width = max(min(theme.width // columns, _WIDEST_COLUMN), narrowest)
        if columns > 1:
            room = width - self._digits - 5
            heads = (
                [
                    Segment(_("ply").rjust(self._digits + 1) + " ", FAINT),
                    player_label(record, suit, theme, room),
                ]
                for suit in order
            )
            yield [segment for head in heads for segment in padded(head, width)]
        row: Row = []
        for before, scene in pairwise(scenes(Scene(record.start), record.moves)):
            column, note = (scene.ply - 1) % columns, note_at(record, scene.ply)
            row = padded(row, column * width) + self._cell(scene, note, scene.ply == chosen)
            comments = self.comments_on(before, note, note_at(record, scene.ply - 1))
            first = next(comments, None)
            if first is not None or column == columns - 1 or scene.ply == len(record.moves):
                yield clipped(row, theme.width, theme)
                row = []
            if first is not None:
                yield first
                yield from comments

    def _cell(self, scene: Scene, note: Note, is_chosen: bool) -> Row:
        move = move_row(scene.move, shown_mark(note))
        pointer = Segment(self._theme.signs("►") if is_chosen else " ", BOLD)
        cell = [pointer, Segment(f"{scene.ply:>{self._digits}} ", FAINT)]
        cell += [Segment(scene.move + shown_mark(note), CHOSEN)] if is_chosen else move
        if chances := chances_in(note, self._record.order):
            share = Segment(f"{chances[scene.mover]}%".rjust(_SHARE_WIDTH), FAINT)
            cell = [*padded(cell, 2 + self._digits + _MOVE_WIDTH), share]
            if self._shows_leads and (leads := leads_in(note, self._record.order)):
                cell.append(Segment(signed(leads[scene.mover]).rjust(_LEAD_WIDTH), FAINT))
        return cell

    def comments_on(self, before: Scene, note: Note, earlier: Note, place: Place = ()) -> Iterator[Row]:
        """All that stands under the move played from `before`. `earlier` is the note of the ply before."""
        if note is NO_NOTE:
            return
        comments, ply, order = self._at_depth(len(place) // 2), before.ply + 1, self._record.order
        better = better_line(note, before.position)
        if shown_mark(note) or why_in(note):
            yield from comments.verdict(ply, note, earlier)
        if better and (shown_mark(note) or not cost_in(note)):
            yield from comments.flow(words(_("Better:"), BOLD), numbered_moves(better, ply))
        # A proof is news once, not at each move of the countdown.
        win, earlier_win = win_in(note, order), win_in(earlier, order)
        if win and not (earlier_win and earlier_win[0] == win[0]):
            yield from comments.proof(note)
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
            below = self.comments_on(before, note, earlier, place)
            first = next(below, None)
            if first is not None or index == len(line.moves):
                yield from comments.flow(iter(pieces))
                pieces = []
            if first is not None:
                yield first
                yield from below
            earlier = note
