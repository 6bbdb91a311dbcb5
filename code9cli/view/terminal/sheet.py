"""A whole game as text: one sheet for `show`, or a frame for every ply for `replay`."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from rich.segment import Segment

from code9cli.language import _, worded
from code9cli.record.places import Place
from code9cli.record.record import Record, line_to
from code9cli.record.result_only import as_shown, has_made_up_deal
from code9cli.record.tree import MARK_WORDS, note_at
from code9cli.record.values import MISTAKE_MARKS, shown_mark
from code9cli.view.scene import scene_at, scenes
from code9cli.view.story import Story, mover_at, result_in_words, story_of
from code9cli.view.terminal.chart import Chart
from code9cli.view.terminal.comments import Comments
from code9cli.view.terminal.layout import Row, clipped, flowed, rule, table, texts, words
from code9cli.view.terminal.move_list import MoveList
from code9cli.view.terminal.position import legend, player_label, position_rows, short_name, title_of
from code9cli.view.terminal.theme import BOLD, FAINT, Theme

_CHART_HEIGHT = 8


def sheet_rows(record: Record, label: str, place: Place, theme: Theme, is_cut: bool) -> Iterator[Row]:
    """The grid is that of `place`. `label` leads the title. `is_cut` is for the good part of a bad record."""
    if has_made_up_deal(record):
        yield from result_only_rows(record, label, theme)
        return
    yield from _head(record, label, theme)
    yield []
    line, ply = line_to(record, place), place[-1]
    yield from position_rows(line, scene_at(line, ply), theme, note_at(line, ply))
    if record.moves:
        yield from [[], rule(_("Moves"), theme.width, theme)]
        yield from MoveList(record, theme).rows(ply if len(place) == 1 and ply < len(record.moves) else None)
    if record.moves or is_cut:
        yield from _ending(record, theme, is_cut)
    yield from _review(record, theme)


def frame_rows(record: Record, label: str, first: int, theme: Theme, is_cut: bool) -> Iterator[Row]:
    """Every ply from `first` on, each with its notes."""
    if has_made_up_deal(record):
        yield from result_only_rows(record, label, theme)
        return
    yield from _head(record, label, theme)
    yield from legend(theme, theme.width)
    move_list = MoveList(record, theme)
    before = scene_at(record, max(first - 1, 0))
    for scene in islice(scenes(before, record.moves[before.ply :]), first - before.ply, None):
        yield []
        yield from position_rows(record, scene, theme, note_at(record, scene.ply), small=True)
        if scene.ply:
            yield from move_list.comments_on(
                before, scene.move, note_at(record, scene.ply), note_at(record, before.ply)
            )
        before = scene
    if is_cut:
        yield from _ending(record, theme, is_cut)
    yield from _review(record, theme)


def result_only_rows(record: Record, label: str, theme: Theme) -> Iterator[Row]:
    """In place of any picture of a game whose deal is made up."""
    yield from _head(as_shown(record), label, theme)
    yield from _ending(record, theme, is_cut=False)


def _head(record: Record, label: str, theme: Theme) -> Iterator[Row]:
    comments = Comments(record, theme)
    yield from comments.flow(words(theme.safe(label), FAINT), words(title_of(record, theme), BOLD))
    yield from comments.tags()
    yield from comments.opening(note_at(record, 0), opens_game=True)


def _ending(record: Record, theme: Theme, is_cut: bool) -> Iterator[Row]:
    if is_cut:
        text = _("The record has an error: it is shown up to ply {ply}.", ply=len(record.moves))
    else:
        names = {suit: short_name(record, suit, theme) for suit in record.order}
        text = f"{result_in_words(record, names)} ({record.result})"
    return flowed(words(text, BOLD), theme.width, [])


def _review(record: Record, theme: Theme) -> Iterator[Row]:
    story, comments = story_of(record), Comments(record, theme)
    if not (story.is_reviewed or story.reviewer):
        return
    yield from [[], rule(_("Review"), theme.width, theme)]
    if any(story.chances[1:]):
        chart = Chart(record, story, theme, theme.width)
        bars = chart.bars(_CHART_HEIGHT)
        if any(story.leads[1:]):
            lead = Chart(record, story, theme, theme.width, of_lead=True).bars(_CHART_HEIGHT)
            headings = [[Segment(heading, BOLD)] for heading in (_("Chances"), _("Lead, in turns"))]
            bars = [headings[0], *chart.bars(_CHART_HEIGHT // 2), headings[1], *lead]
        marks = [chart.marks()] if story.mistakes else []
        for row in [*bars, *marks, chart.plies(), []]:
            yield clipped(row, theme.width, theme)
    yield from comments.summary(story)
    yield from comments.proof(note_at(record, 0), _("At ply 0,"))
    if story.mistakes:
        yield []
        yield from (clipped(row, theme.width, theme) for row in _tally(record, story, theme))
    if story.reviewer:
        yield []
        engine, _space, nodes = story.reviewer.strip().rpartition(" ")
        credit = engine if engine and nodes.isdecimal() else story.reviewer
        yield from comments.flow(words(_("Reviewed by {engine}", engine=theme.safe(credit)), FAINT))


def _tally(record: Record, story: Story, theme: Theme) -> Iterator[Row]:
    made = Counter((mover_at(record, ply), shown_mark(note_at(record, ply))) for ply in story.mistakes)
    columns = {
        f"{mark} {worded(MARK_WORDS[mark])}" if theme.width >= 60 else f" {mark}": texts(
            str(made[suit, mark]) for suit in record.order
        )
        for mark in MISTAKE_MARKS
    }
    return table(
        columns | {"": [[player_label(record, suit, theme)] for suit in record.order]}, theme, names=""
    )
