"""A game as the JSON that the viewer's scripts read. All text in it is translated, and safe to show."""

from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import Position, board_at, position_of
from code9cli.language import worded
from code9cli.notation.text_writer import write_text
from code9cli.record.edit.taps import WAITING_VALUES
from code9cli.record.names import people_in
from code9cli.record.record import Record
from code9cli.record.stripping import REVIEW_VALUES
from code9cli.record.tags import (
    CONTINUED_TAG,
    CONTINUES_TAG,
    DEVICES_TAG,
    NEXT_GAME_TAG,
    PREVIOUS_GAME_TAG,
    ordered_tags,
)
from code9cli.record.tree import NO_NOTE, Line, Note, note_at
from code9cli.record.values import (
    better_line,
    chances_in,
    cost_in,
    leads_in,
    refutation_line,
    shown_mark,
    win_in,
)
from code9cli.review.analysis import Analysis, percentages
from code9cli.review.moments import Moment, key_moments, telling_replies
from code9cli.review.move_words import move_in_words
from code9cli.review.reasons import reason_in
from code9cli.view.display_names import display_names
from code9cli.view.reports import report_on, why_lost
from code9cli.view.safe_text import visible, visible_lines
from code9cli.view.story import (
    COSTLIEST_NAMED,
    STALE,
    draw_in_words,
    effect_in_words,
    effect_of,
    key_card,
    named_cards,
    outlook_in_words,
    result_in_words,
    signed,
    story_of,
    why_for_a_beginner,
    why_in_words,
)
from code9cli.view.web.words import LONGEST_NAME, short_names

Json = dict[str, object]

_HIDDEN_TAGS = ("Termination", DEVICES_TAG, NEXT_GAME_TAG, PREVIOUS_GAME_TAG, CONTINUES_TAG, CONTINUED_TAG)
"""The outcome already says why a game ended. Devices and other games' files are for the server alone."""


def game_data(record: Record) -> Json:
    """The argument of `openGame` in viewer.js."""
    tags, players = ordered_tags(record.tags), display_names(record)
    data: Json = {
        "players": [{"suit": suit, "name": visible(name)} for suit, name in players.items()],
        "tags": {name: visible(value) for name, value in tags.items() if name not in _HIDDEN_TAGS},
        "result": record.result,
        "outcome": result_in_words(record, short_names(record, LONGEST_NAME)),
        "position": str(record.start),
        "moves": " ".join(record.moves),
        "record": write_text(record),
    }
    if record.notes:
        data |= {"review": _review(record), "notes": _notes(record, record, record.start, note_at(record, 0))}
    return data


def move_data(record: Record, position: Position, move: str, before: Note, note: Note) -> Json:
    """The note on a move made in `position`, with its branches. `before` is the previous move's note."""
    better = better_line(note, position)
    branches = [
        {
            "moves": " ".join(line.moves),
            "notes": _notes(record, line, position, before),
            "isBetter": line is better,
        }
        for line in ([better] if better else []) + list(note.variations)
    ]
    effect = effect_in_words(record, position.turn, before, note, short_names(record, LONGEST_NAME))
    parts = {"effect": effect, "branches": branches, "refutation": _refutation(position, move, note)}
    return _note(note, record.order) | {key: part for key, part in parts.items() if part}


def _refutation(position: Position, move: str, note: Note) -> Json | None:
    if "refutation" not in note.values or not (line := refutation_line(note, after := position.play(move))):
        return None
    return {
        "moves": " ".join(line.moves),
        "shownReplies": len(telling_replies(reason_in(note), after, line.moves)),
    }


def moments_data(record: Record) -> list[Json]:
    """Each person's accuracy and key moments, or each computer's if no person played."""
    accuracy, names, story = record.accuracy, short_names(record, LONGEST_NAME), story_of(record)
    return [
        {
            "suit": suit,
            "accuracy": accuracy.get(suit),
            "whyLost": why_lost(record, story, suit),
            "moments": [_moment(each, effect_of(record, each, names)) for each in key_moments(record, suit)],
        }
        for suit in people_in(record) or record.order
    ]


def _moment(moment: Moment, effect: str) -> Json:
    position, after = moment.position, moment.position.play(moment.move)
    return {
        "ply": moment.ply,
        "round": moment.round,
        "position": str(position),
        "move": moment.move,
        "mark": moment.mark,
        "better": moment.better,
        "refutation": moment.refutation,
        "named": named_cards(moment.note),
        **_key_card(moment.note),
        "isWorst": moment.is_worst,
        "words": {
            "move": move_in_words(position, moment.move),
            "better": moment.better and move_in_words(position, moment.better),
            "reply": len(moment.replies) == 1 and move_in_words(after, moment.replies[0]),
            "reason": visible_lines(why_for_a_beginner(moment)),
            "effect": effect,
        },
    }


def _key_card(note: Note) -> Json:
    return dict(zip(("card", "exit"), key_card(note), strict=True))


def best_moves_data(record: Record, analysis: Analysis) -> list[Json]:
    """The engine's moves for the last position, each with the mover's chances and lead."""
    mover, names = record.position.turn, short_names(record, LONGEST_NAME)
    return [
        {
            "move": line.moves[0],
            "figures": f"{percentages(line.chances)[mover]}% {signed(line.lead[mover])}",
            "outlook": outlook_in_words(line, names),
        }
        for line in analysis.lines
    ]


def _review(record: Record) -> Json | None:
    story = story_of(record)
    if not story.is_reviewed:
        return None
    reports = [
        {
            "suit": suit,
            "text": report_on(record, story, suit),
            "costliest": losses.costliest[:COSTLIEST_NAMED],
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


def _notes(record: Record, line: Line, start: Position, before: Note) -> dict[int, Json]:
    """The notes of a line by ply. `before` is the note on the position that it starts from."""
    board, notes = board_at(start), {0: _note(note_at(line, 0), record.order)}
    for ply, move in enumerate(line.moves, 1):
        note = note_at(line, ply)
        if note is not NO_NOTE:
            notes[ply] = move_data(record, position_of(board), move, before, note)
        board.make(MOVE_BY_NAME[move])
        before = note
    return notes


def _note(note: Note, order: tuple[str, ...]) -> Json:
    parts = {
        "mark": shown_mark(note),
        "comment": visible_lines(note.comment),
        "why": visible_lines(why_in_words(note)),
        "named": named_cards(note),
        **_key_card(note),
        "draw": draw_in_words(note),
        "chances": chances_in(note, order),
        "leads": leads_in(note, order),
        "cost": cost_in(note),
        "win": win_in(note, order),
        "values": [
            visible(f"{name} {text}")
            for name, text in note.values.items()
            if name not in REVIEW_VALUES + WAITING_VALUES
        ],
    }
    return {key: part for key, part in parts.items() if part}
