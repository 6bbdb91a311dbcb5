"""A whole game as text: one sheet for `show`, or a frame for every ply for `replay`."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from rich.segment import Segment

from code9cli.record.record import Record
from code9cli.record.tree import MARKS, note_at
from code9cli.view.chart import Chart
from code9cli.view.look import BOLD, FAINT, MARK_STYLES, Look
from code9cli.view.remarks import Remarks
from code9cli.view.rows import Row, clipped, flowed, rule, words
from code9cli.view.scene import scene_at, scenes
from code9cli.view.score import Score
from code9cli.view.story import (
    MISTAKE_MARKS,
    Story,
    mover_at,
    result_in_words,
    shown_mark,
    story_of,
)
from code9cli.view.table import legend, player_label, short_name, table_rows, title_of

_CHART_HEIGHT = 8


def sheet_rows(record: Record, label: str, ply: int, look: Look, is_cut: bool) -> Iterator[Row]:
    """The grid is that of `ply`. `label` leads the title. `is_cut` is for the good part of a bad record."""
    yield from _head(record, label, look)
    yield []
    yield from table_rows(record, scene_at(record, ply), look, note_at(record, ply))
    if record.moves:
        yield from [[], rule("Moves", look.width, look)]
        yield from Score(record, look).rows(ply if ply < len(record.moves) else None)
    if record.moves or is_cut:
        yield from _ending(record, look, is_cut)
    yield from _review(record, look)


def frame_rows(record: Record, label: str, first: int, look: Look, is_cut: bool) -> Iterator[Row]:
    """Every ply from `first` on, each with its notes."""
    yield from _head(record, label, look)
    yield from legend(look, look.width)
    score = Score(record, look)
    before = scene_at(record, max(first - 1, 0))
    for scene in islice(scenes(before, record.moves[before.ply :]), first - before.ply, None):
        yield []
        yield from table_rows(record, scene, look, note_at(record, scene.ply), small=True)
        if scene.ply:
            yield from score.remarks_on(before, note_at(record, scene.ply), note_at(record, before.ply))
        before = scene
    if is_cut:
        yield from _ending(record, look, is_cut)
    yield from _review(record, look)


def _head(record: Record, label: str, look: Look) -> Iterator[Row]:
    remarks = Remarks(record, look)
    yield from remarks.flow(words(look.safe(label), FAINT), words(title_of(record, look), BOLD))
    yield from remarks.tags()
    yield from remarks.opening(note_at(record, 0), opens_game=True)


def _ending(record: Record, look: Look, is_cut: bool) -> Iterator[Row]:
    if is_cut:
        text = f"The record has a fault: it is shown up to ply {len(record.moves)}."
    else:
        names = {suit: short_name(record, suit, look) for suit in record.order}
        text = f"{result_in_words(record, names)} ({record.result})"
    return flowed(words(text, BOLD), look.width, [])


def _review(record: Record, look: Look) -> Iterator[Row]:
    story, remarks = story_of(record), Remarks(record, look)
    if not (story.is_reviewed or story.reviewer):
        return
    yield from [[], rule("Review", look.width, look)]
    if any(story.chances[1:]):
        chart = Chart(record, story, look, look.width)
        marks = [chart.marks()] if story.mistakes else []
        for row in [*chart.bars(_CHART_HEIGHT), *marks, chart.plies(), []]:
            yield clipped(row, look.width, look)
    yield from remarks.summary(story)
    yield from remarks.proof(note_at(record, 0), "At ply 0, ")
    if story.mistakes:
        yield []
        yield from (clipped(row, look.width, look) for row in _tally(record, story, look))
    if story.reviewer:
        yield []
        engine, _, nodes = story.reviewer.strip().rpartition(" ")
        credit = f"{engine}, at {nodes} nodes" if engine and nodes.isdecimal() else story.reviewer
        yield from remarks.flow(words(f"Reviewed by {look.safe(credit)}", FAINT))


def _tally(record: Record, story: Story, look: Look) -> Iterator[Row]:
    made = Counter((mover_at(record, ply), shown_mark(note_at(record, ply))) for ply in story.mistakes)
    heads = {mark: f"{mark} {MARKS[mark]}  " if look.width >= 60 else f" {mark}  " for mark in MISTAKE_MARKS}
    yield [Segment(head, MARK_STYLES[mark]) for mark, head in heads.items()]
    for suit in record.order:
        counts = "".join(f"{made[suit, mark]}  ".rjust(len(head)) for mark, head in heads.items())
        yield [Segment(counts), player_label(record, suit, look)]
