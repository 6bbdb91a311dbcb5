"""All that the page shows of a game, as data for its scripts. Empty values are left out."""

from code9cli.game.cards import SUIT_NAMES
from code9cli.notation.text_writer import write_text
from code9cli.record.header import ordered_tags
from code9cli.record.names import player_name
from code9cli.record.record import Record
from code9cli.record.tree import Line, Note, note_at
from code9cli.record.values import REVIEW_VALUES
from code9cli.view import story
from code9cli.view.safe_text import visible, visible_lines
from code9cli.view.scene import Scene
from code9cli.view.web.art import arrow_of
from code9cli.view.web.words import move_in_words, move_number, title_of

_Data = dict[str, object]


def game_label(record: Record) -> str:
    """A line in the chooser."""
    parts = (title_of(record), story.result_in_words(record), record.tags.get("Date"))
    return visible(" · ".join(filter(None, parts)))


def game_data(record: Record) -> _Data:
    told, start, order = story.story_of(record), Scene(record.start), record.order
    players = [
        {"suit": suit, "suitName": SUIT_NAMES[suit], "name": visible(player_name(record, suit))}
        for suit in order
    ]
    review = {
        "accuracy": told.accuracy,
        "turningPoint": told.turning_point,
        "reviewer": visible(told.reviewer),
        "stale": story.STALE if told.is_stale else None,
    }
    return {
        "players": players,
        "tags": {name: visible(value) for name, value in ordered_tags(record.tags).items()},
        "result": record.result,
        "outcome": visible(story.result_in_words(record)),
        "review": review if told.is_reviewed else None,
        "start": _filled(_scene(start, order) | _note(note_at(record, 0), order)),
        "steps": _steps(record, start, order),
        "record": write_text(record),
    }


def _steps(line: Line, scene: Scene, order: tuple[str, ...]) -> list[_Data]:
    steps = []
    for ply, move in enumerate(line.moves, 1):
        note, before, scene = note_at(line, ply), scene, scene.after(move)
        better = story.better_line(note, before.position)
        branches = [_branch(better, before, order) | {"isBetter": True}] if better else []
        branches += [_branch(variation, before, order) for variation in note.variations]
        steps.append(
            _filled(_move(scene) | _scene(scene, order) | _note(note, order) | {"branches": branches})
        )
    return steps


def _branch(line: Line, before: Scene, order: tuple[str, ...]) -> _Data:
    return _filled(_note(note_at(line, 0), order)) | {"steps": _steps(line, before, order)}


def _move(scene: Scene) -> _Data:
    return {
        "move": scene.move,
        "number": move_number(scene),
        "suit": scene.mover,
        "words": move_in_words(scene),
        "from": scene.origin,
        "to": scene.target,
        "arrow": arrow_of(scene),
    }


def _scene(scene: Scene, order: tuple[str, ...]) -> _Data:
    races = [story.race_of(scene, suit) for suit in order]
    return {
        "position": str(scene.position),
        "turn": scene.position.turn if scene.position.result == "*" else None,
        # A letter for each rank's fate, then the cards left and their steps to an edge.
        "races": [
            ("".join(fate[0] for fate in race.fates.values()), race.cards, race.steps) for race in races
        ],
    }


def _note(note: Note, order: tuple[str, ...]) -> _Data:
    return {
        "mark": story.shown_mark(note),
        "comment": visible_lines(note.comment),
        "why": visible_lines(story.reason_in(note)),
        "chances": story.chances_in(note, order),
        "win": story.win_in(note, order),
        "values": [
            visible(f"{name} {text}") for name, text in note.values.items() if name not in REVIEW_VALUES
        ],
    }


def _filled(data: _Data) -> _Data:
    return {key: value for key, value in data.items() if value}
