"""Puts the page together. Each game is written as it comes, and a browser reads only the one in view."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from importlib.resources import files
from itertools import chain, islice
from string import Template
from urllib.parse import quote

from code9cli.game.cards import RANKS, SUIT_NAMES, SUITS
from code9cli.notation.text_writer import write_text
from code9cli.record.names import player_name
from code9cli.record.record import Record
from code9cli.record.tags import ordered_tags
from code9cli.record.tree import MARKS, Line, Note, note_at
from code9cli.record.values import (
    MISTAKE_MARKS,
    REVIEW_VALUES,
    better_line,
    chances_in,
    reason_in,
    shown_mark,
    win_in,
)
from code9cli.view import story
from code9cli.view.safe_text import visible, visible_lines
from code9cli.view.scene import Scene
from code9cli.view.web import art
from code9cli.view.web.art import arrow_of
from code9cli.view.web.picture import position_svg
from code9cli.view.web.words import markup, move_in_words, move_number, players_of

_STYLES = ("page.css", "board.css", "panels.css", "moves.css")
_SCRIPTS = (
    "elements.js",
    "tree.js",
    "board.js",
    "panels.js",
    "review.js",
    "moves.js",
    "viewer.js",
    "input.js",
)


def page_html(records: Iterable[Record]) -> Iterator[str]:
    rest = iter(records)
    first = list(islice(rest, 2))
    style = "".join(map(_asset, _STYLES)) + _suit_signs()
    marks = f"const MARKS = {json.dumps(MARKS)};\nconst MISTAKES = {json.dumps(MISTAKE_MARKS)};\n"
    script = '"use strict";\n' + marks + "".join(map(_asset, _SCRIPTS))
    before, after = _asset("page.html").split("$games\n")
    yield Template(before).substitute(
        title=markup(players_of(first[0])) if len(first) == 1 else "Games",
        # Whatever a record holds, the page loads nothing and runs nothing but its own script.
        policy=f"default-src 'none'; img-src data:; style-src {_digest(style)}; script-src {_digest(script)}",
        icon=_suit_url("H", art.SUIT_COLOURS["H"]),
        style=style,
        board=_board(),
        fallback=_without_scripts(first[0]) if first else "",
    )
    for record in chain(first, rest):
        data = json.dumps(game_data(record), ensure_ascii=False, separators=(",", ":")).replace(
            "<", "\\u003c"
        )
        yield f'<script type="application/json" data-game="{markup(game_label(record))}">{data}</script>\n'
    yield Template(after).substitute(script=script)


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _suit_url(suit: str, colour: str = "#000") -> str:
    path = f'<path fill="{colour}" d="{art.SUIT_PATHS[suit]}"/>'
    return "data:image/svg+xml," + quote(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{path}</svg>'
    )


def _suit_signs() -> str:
    return "".join(f'.{suit} {{ --sign: url("{_suit_url(suit)}"); }}\n' for suit in SUITS)


def _board() -> str:
    # Low ranks come first, so a card always slides over the one that it captures.
    cards = "\n".join(
        f'<g class="card" data-card="{rank}{suit}"><g>{art.card_face(rank + suit)}{art.outline()}</g></g>'
        for rank in RANKS
        for suit in SUITS
    )
    return (
        f'<svg id="board" viewBox="0 0 {art.WIDTH} {art.HEIGHT}" aria-hidden="true" font-family="{art.FONT}">'
        f'{art.definitions()}{art.felt()}<g id="vacated">{art.outline(dashed=True)}</g>\n{cards}\n'
        f'<use id="played-arrow" href="#arrow" fill="{art.GOLD}"/><use id="better-arrow" href="#arrow"/>'
        '<g id="badge"><circle r="13"/><text y="5"></text></g></svg>'
    )


def _without_scripts(record: Record) -> str:
    """A phone's preview of an attachment runs no scripts."""
    picture = quote(position_svg(record, len(record.moves)), safe=" =/:,()")
    return (
        f"<h1>{markup(game_label(record))}</h1>"
        f'<img alt="The last position" src="data:image/svg+xml,{picture}">'
        f"<pre>{markup(write_text(record))}</pre>"
    )


_Data = dict[str, object]


def game_label(record: Record) -> str:
    """A line in the chooser."""
    parts = (players_of(record), story.result_in_words(record), record.tags.get("Date"))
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
        better = better_line(note, before.position)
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
        "mark": shown_mark(note),
        "comment": visible_lines(note.comment),
        "why": visible_lines(reason_in(note)),
        "chances": chances_in(note, order),
        "win": win_in(note, order),
        "values": [
            visible(f"{name} {text}") for name, text in note.values.items() if name not in REVIEW_VALUES
        ],
    }


def _filled(data: _Data) -> _Data:
    return {key: value for key, value in data.items() if value}
