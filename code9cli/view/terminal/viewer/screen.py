"""One screen of the replay viewer: the grid, a panel of races, moves and chances, and the notes."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from rich.segment import Segment

from code9cli.language import _, ngettext
from code9cli.record.places import Place
from code9cli.record.record import Record
from code9cli.record.tree import note_at
from code9cli.record.values import shown_mark
from code9cli.view.story import key_way, named_cards, story_of, why_in_words
from code9cli.view.terminal import grid, position
from code9cli.view.terminal.chart import Chart
from code9cli.view.terminal.comments import Comments, numbered, numbered_moves
from code9cli.view.terminal.layout import Row, beside, clipped, padded, rule, width_of, words
from code9cli.view.terminal.theme import BOLD, CHOSEN, FAINT, Theme, move_row
from code9cli.view.terminal.viewer.aids import Aids, aid_rows
from code9cli.view.terminal.viewer.cursor import Cursor
from code9cli.view.ways import ways_out

_CELL = len("►AH-off??+")
_MAX_PANEL_WIDTH = 72
_PREVIEWED_MOVES = 6
_TALL_CHART = 8
_EXAMPLE_COMMAND = Segment("code9 match engine:nodes=1000 greedy --games 1 | code9 replay", BOLD)


class Screen:
    """`fault` is the diagnostic of a bad record, whose good part this is."""

    def __init__(self, record: Record, place: Place = (0,), fault: str = "", is_trial: bool = False) -> None:
        self.record, self.fault, self._is_trial = record, fault, is_trial
        self.story = story_of(record)
        self.cursor = Cursor(record, place)
        self._has_chart = any(self.story.chances[1:])

    def rows(self, theme: Theme, height: int, label: str, aids: Aids) -> list[Row]:
        """At most `height` rows. `label` says which game of the input this is."""
        theme = replace(theme, longest_text=4 * theme.width * theme.height)
        note = self.cursor.reviewed_track.note
        scene, beside_grid = self.cursor.scene, position.GAP + position.NARROWEST_PANEL
        named = named_cards(note)
        ways = ways_out(scene.position) if aids.shows_ways else key_way(note, scene.position)
        if height >= grid.LARGE_HEIGHT + 2 and theme.width >= grid.LARGE_WIDTH + beside_grid:
            column = grid.LARGE_WIDTH + position.GAP
            is_tall = self._has_chart and height >= grid.LARGE_HEIGHT + _TALL_CHART + 8
            panel = self._panel(theme, theme.width - column, grid.LARGE_HEIGHT, label, not is_tall, aids)
            top = beside(grid.large_grid(scene, theme, named, ways), panel, column)
            top += [[], *self._chart(theme, theme.width, _TALL_CHART), []] if is_tall else []
        elif theme.width >= grid.SMALL_WIDTH + beside_grid:
            column = grid.SMALL_WIDTH + position.GAP
            panel = self._panel(
                theme, theme.width - column, max(height - 4, grid.SMALL_HEIGHT), label, True, aids
            )
            top = beside(grid.small_grid(scene, theme, named=named, ways=ways), panel, column)
        else:
            panel = self._panel(theme, theme.width, height - grid.SMALL_HEIGHT - 3, label, True, aids)
            top = [*grid.small_grid(scene, theme, named=named, ways=ways), *panel]
        return (top + self._notes_that_fit(theme, height - len(top)))[:height]

    def _panel(
        self, theme: Theme, width: int, height: int, label: str, with_chart: bool, aids: Aids
    ) -> list[Row]:
        """With too few rows it drops the chart, then the second row of each race, then the move list.

        The aids to analysis, if any is on, take the room of the chart, and then of the move list.
        """
        record, cursor, width = self.record, self.cursor, min(width, _MAX_PANEL_WIDTH)
        scene, note, is_last = cursor.scene, cursor.track.note, cursor.is_at_end and not cursor.depth
        players = len(record.order)
        title = clipped([Segment(position.title_of(record, theme), BOLD)], width - len(label) - 1, theme)
        title = [*padded(title, width - len(label)), Segment(label, FAINT)]
        status = [
            position.move_heading(record, scene, note),
            [Segment(position.standing(record, scene, theme, is_last))],
        ]
        if aid := list(aid_rows(aids, record, scene.position, theme, width)):
            races = position.race_rows(record, scene, theme, width, note, is_last, brief=True)
            return self._fitted([title, *races, *status, *aid], theme, width, height)
        has_chart = with_chart and self._has_chart and height >= 13 + players
        chart = self._chart(theme, width, 4) if has_chart else []
        spare = height - len(status) - len(chart) - 1
        brief = spare < 2 * players + 6
        races = position.race_rows(record, scene, theme, width, note, is_last, brief=brief)
        spare -= len(races)
        if spare >= (6 if chart else 8) and len(legend := position.legend(theme, width)) == 1:
            races, spare = races + legend, spare - 1
        if spare < 2:
            rows = [*status, *races] if spare < 0 else [title, *status, *races]
            return [clipped(row, width, theme) for row in rows]
        gap: list[Row] = [[]] if spare >= 5 else []
        chart = gap + chart if chart and spare >= 6 else chart
        moves = self._moves(theme, width, height - len(races) - len(gap) - len(chart) - 4)
        rows = [title, *races, *gap, *status, rule(self._line_name(), width, theme), *moves, *chart]
        return [clipped(row, width, theme) for row in rows]

    def _fitted(self, rows: list[Row], theme: Theme, width: int, height: int) -> list[Row]:
        """The rows, cut short if they are too many, or else followed by as much of the move list as fits."""
        spare = height - len(rows)
        if spare < 0:
            more = theme.signs("…") if self._is_trial else f"[c: {_('read on')}]"
            rows = [*rows[: max(height - 1, 0)], [Segment(more, BOLD)]]
        elif spare >= 2:
            rows = [*rows, rule(self._line_name(), width, theme), *self._moves(theme, width, spare - 1)]
        return [clipped(row, width, theme) for row in rows]

    def _chart(self, theme: Theme, width: int, height: int) -> list[Row]:
        chart = Chart(self.record, self.story, theme, width, of_lead=any(self.story.leads[1:]))
        return [*chart.bars(height), chart.marks(self.cursor.main_ply)]

    def _line_name(self) -> str:
        cursor = self.cursor
        if self._is_trial:
            return _("Trying moves")
        if not cursor.depth:
            return ngettext("Game, {number} ply", "Game, {number} plies", len(self.record.moves))
        better, lines = cursor.tracks[-2].alternatives()
        ply = cursor.track.scene(0).ply + 1
        if cursor.track.is_refutation:
            return _("Best play after ply {ply}", ply=ply)
        parts = [
            _("Better line at ply {ply}", ply=ply)
            if cursor.track.line is better
            else _("Variation at ply {ply}", ply=ply)
        ]
        if len(lines) > 1:
            parts.append(_("{number} of {count}", number=cursor.track.number + 1, count=len(lines)))
        if cursor.depth > 1:
            parts.append(_("{number} deep", number=cursor.depth))
        return ", ".join(parts)

    def _moves(self, theme: Theme, width: int, height: int) -> list[Row]:
        """The move list near the cursor. Each row starts with the number of its first ply."""
        track, players = self.cursor.track, len(self.record.order)
        start = track.scene(0).ply
        last = start + len(track.line.moves)
        digits = max(len(str(last)), 2)
        columns = next((size for size in (players, 2) if digits + size * _CELL <= width), 1)
        top, bottom = start // columns, (last - 1) // columns
        here = (start + track.index - 1) // columns
        top = max(top, min(here - (height - 1) // 2, bottom - height + 1))
        rows = []
        for number in range(top, min(top + height, bottom + 1)):
            row = [Segment(f"{max(number * columns, start) + 1:>{digits}}", FAINT)]
            for index in range(number * columns + 1 - start, (number + 1) * columns + 1 - start):
                row += padded(self._cell(index, theme) if 0 < index <= last - start else [], _CELL)
            rows.append(row)
        return rows + [[]] * (height - len(rows))

    def _cell(self, index: int, theme: Theme) -> Row:
        track = self.cursor.track
        note = note_at(track.line, index)
        move, mark = track.line.moves[index - 1], shown_mark(note)
        flag = Segment("+" if note.variations else "*" if note.comment else "", FAINT)
        if index == track.index:
            return [Segment(theme.signs("►"), BOLD), Segment(move + mark, CHOSEN), flag]
        return [Segment(" "), *move_row(move, mark), flag]

    def _notes_that_fit(self, theme: Theme, height: int) -> list[Row]:
        rows = list(islice(self._notes(theme, brief=True), max(height, 0) + 1))
        if 0 < height < len(rows):
            more = Segment(f" [c: {_('read on')}]", BOLD)
            rows[height - 1] = [*clipped(rows[height - 1], theme.width - width_of([more]), theme), more]
        return rows[: max(height, 0)]

    def all_notes(self, theme: Theme, aids: Aids) -> Iterator[Row]:
        """In full, with whatever the panel may have had no room for."""
        yield from self._notes(theme, brief=False)
        yield from aid_rows(aids, self.record, self.cursor.scene.position, theme, theme.width)

    def _notes(self, theme: Theme, *, brief: bool) -> Iterator[Row]:
        """The comments and review of the current ply. If `brief`, each alternative gets one row."""
        cursor, comments = self.cursor, Comments(self.record, theme)
        track, note, ply = cursor.track, cursor.track.note, cursor.scene.ply
        is_last = cursor.is_at_end and not cursor.depth
        if is_last and self.fault:
            yield from comments.flow(
                words(_("The record has an error:"), BOLD), words(theme.safe(self.fault))
            )
        if cursor.depth:
            yield from self._instead_of(comments, theme)
        if not ply:
            yield from comments.opening(note, opens_game=True)
        else:
            if cursor.depth and track.index == 1:
                yield from comments.opening(note_at(track.line, 0))
            yield from comments.verdict(ply, note, cursor.earlier_note)
            yield from comments.comment(note, track.alternatives()[0])
            yield from self._other_lines(comments, theme, brief)
        yield from comments.proof(note)
        yield from comments.draw(note)
        if (is_last or not ply) and not self._is_trial:
            yield from comments.summary(self.story)
        if not (self.record.moves or self.fault or self._is_trial):
            yield from comments.flow(
                words(_("No move has been played yet. To watch a game:")), iter([[_EXAMPLE_COMMAND]])
            )
        if not ply:
            yield from comments.tags()

    def _instead_of(self, comments: Comments, theme: Theme) -> Iterator[Row]:
        """In the better line and the refutation, the mistake and its reason stay in sight."""
        outer = self.cursor.reviewed_track
        if outer is not self.cursor.track:
            lead = _("After") if self.cursor.track.is_refutation else _("In place of")
            scene = outer.scene(outer.index)
            move = [
                *numbered(scene.ply, scene.move, shown_mark(outer.note)),
                Segment(":" if why_in_words(outer.note) else ""),
            ]
            yield from comments.flow(
                words(lead, BOLD), iter([move]), words(theme.safe(why_in_words(outer.note)))
            )

    def _other_lines(self, comments: Comments, theme: Theme, brief: bool) -> Iterator[Row]:
        better, lines = self.cursor.track.alternatives()
        ply = self.cursor.scene.ply
        offers = [
            ("↓" if line is lines[0] else " ", _("Better:") if line is better else _("Or:"), line, ply)
            for line in lines
        ]
        if refutation := self.cursor.track.refutation():
            offers.insert(0, ("r", _("The reply:"), refutation, ply + 1))
        for key, name, line, first_ply in offers:
            label = [Segment(f"{' ' if self._is_trial else theme.signs(key)} {name}", BOLD)]
            moves = numbered_moves(line, first_ply)
            if brief:
                spaced = ([Segment(" "), *move] for move in islice(moves, _PREVIEWED_MOVES))
                rest = Segment(theme.signs(" …") if len(line.moves) > _PREVIEWED_MOVES else "", FAINT)
                yield clipped([*label, *chain.from_iterable(spaced), rest], theme.width, theme)
            else:
                yield from comments.flow(iter([label]), moves)
        for line in self.cursor.track.note.variations:
            if not line.moves:
                yield from comments.opening(note_at(line, 0))
