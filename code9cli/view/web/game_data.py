"""A game as the JSON that the viewer's scripts read. All text in it is translated, and safe to show."""

from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import Position, board_at, position_of
from code9cli.language import worded
from code9cli.notation.text_writer import write_text
from code9cli.record.record import Record
from code9cli.record.tags import ordered_tags
from code9cli.record.tree import NO_NOTE, Line, Note, note_at
from code9cli.record.values import (
    REVIEW_VALUES,
    better_line,
    chances_in,
    cost_in,
    leads_in,
    shown_mark,
    win_in,
)
from code9cli.view.display_names import display_name
from code9cli.view.safe_text import visible, visible_lines
from code9cli.view.story import (
    STALE,
    effect_in_words,
    named_cards,
    report_on,
    result_in_words,
    story_of,
    why_in_words,
)
from code9cli.view.web.words import LONGEST_NAME, short_names

Json = dict[str, object]

_COSTLIEST_LINKED = 3


def game_data(record: Record) -> Json:
    """The argument of `openGame` in viewer.js."""
    names = short_names(record, LONGEST_NAME)
    tags = ordered_tags(record.tags)
    return {
        "players": [{"suit": suit, "name": visible(display_name(record, suit))} for suit in record.order],
        # The outcome already says why the game ended.
        "tags": {name: visible(value) for name, value in tags.items() if name != "Termination"},
        "result": record.result,
        "outcome": result_in_words(record, names),
        "review": _review(record) if record.notes else None,
        "position": str(record.start),
        "moves": " ".join(record.moves),
        "notes": _notes(record, names, record, record.start, note_at(record, 0)) if record.notes else {},
        "record": write_text(record),
    }


def move_data(record: Record, names: dict[str, str], position: Position, before: Note, note: Note) -> Json:
    """The note on a move made in `position`, with its branches. `before` is the previous move's note."""
    better = better_line(note, position)
    branches = [
        {
            "moves": " ".join(line.moves),
            "notes": _notes(record, names, line, position, before),
            "isBetter": line is better,
        }
        for line in ([better] if better else []) + list(note.variations)
    ]
    parts = {"effect": effect_in_words(record, position.turn, before, note, names), "branches": branches}
    return _note(note, record.order) | {key: part for key, part in parts.items() if part}


def _review(record: Record) -> Json | None:
    story = story_of(record)
    if not story.is_reviewed:
        return None
    reports = [
        {
            "suit": suit,
            "text": report_on(record, story, suit),
            "costliest": losses.costliest[:_COSTLIEST_LINKED],
        }
        for suit, losses in story.losses.items()
    ]
    return {
        "accuracy": story.accuracy,
        "turningPoint": story.turning_point,
        "reviewer": visible(story.reviewer),
        "stale": worded(STALE) if story.is_stale else None,
        "reports": reports,
    }


def _notes(
    record: Record, names: dict[str, str], line: Line, start: Position, before: Note
) -> dict[int, Json]:
    """The notes of a line by ply. `before` is the note on the position that it starts from."""
    board, notes = board_at(start), {0: _note(note_at(line, 0), record.order)}
    for ply, move in enumerate(line.moves, 1):
        note = note_at(line, ply)
        if note is not NO_NOTE:
            notes[ply] = move_data(record, names, position_of(board), before, note)
        board.make(MOVE_BY_NAME[move])
        before = note
    return notes


def _note(note: Note, order: tuple[str, ...]) -> Json:
    parts = {
        "mark": shown_mark(note),
        "comment": visible_lines(note.comment),
        "why": visible_lines(why_in_words(note)),
        "named": named_cards(note),
        "chances": chances_in(note, order),
        "leads": leads_in(note, order),
        "cost": cost_in(note),
        "win": win_in(note, order),
        "values": [
            visible(f"{name} {text}") for name, text in note.values.items() if name not in REVIEW_VALUES
        ],
    }
    return {key: part for key, part in parts.items() if part}
