"""Puts the page together. Each game is written as it comes, and a browser reads only the one in view.

The page is pure ASCII, so that no shell can spoil it on its way to a file.
"""

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from importlib.resources import files
from itertools import chain, islice
from string import Template
from urllib.parse import quote

from code9cli.game.cards import RANKS, SUITS
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import Position, board_at, position_of
from code9cli.game.wording import suit_phrase
from code9cli.language import _, language, translate, worded
from code9cli.notation.text_writer import write_text
from code9cli.record.record import Record
from code9cli.record.tags import ordered_tags
from code9cli.record.tree import MARK_WORDS, MARKS, Line, Note, note_at
from code9cli.record.values import (
    MISTAKE_MARKS,
    REVIEW_VALUES,
    better_line,
    chances_in,
    cost_in,
    leads_in,
    shown_mark,
    win_in,
)
from code9cli.view.safe_text import visible, visible_lines
from code9cli.view.story import (
    STALE,
    matchup,
    named_cards,
    player_name,
    report_on,
    result_in_words,
    story_of,
    why_in_words,
)
from code9cli.view.web import art
from code9cli.view.web.picture import position_svg
from code9cli.view.web.words import in_ascii, markup, short_names

_STYLES = ("page.css", "board.css", "panels.css", "moves.css", "print.css")
_SCRIPTS = [f"{name}.js" for name in "elements tree board panels review moves print viewer input".split()]
TEXT_IN_HTML = re.compile(r"\{\{(.+?)\}\}", re.DOTALL)
TEXT_IN_SCRIPTS = re.compile(r'\bt\(\s*"([^"]+)"')
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
_NAME_IN_THE_CHOOSER = 18
_LONGEST_NAME = 200

_Data = dict[str, object]


def page_html(records: Iterable[Record]) -> Iterator[str]:
    rest = iter(records)
    first = list(islice(rest, 2))
    style = (
        _NOT_ASCII.sub(lambda sign: f"\\{ord(sign[0]):06x}", "".join(map(_asset, _STYLES))) + _suit_signs()
    )
    script = _script()
    template = TEXT_IN_HTML.sub(lambda text: translate(" ".join(text[1].split())), _asset("page.html"))
    before, after = in_ascii(template).split("$games\n")
    yield Template(before).substitute(
        language=language(),
        title=markup(
            matchup(short_names(first[0], _LONGEST_NAME).values()) if len(first) == 1 else _("Games")
        ),
        # Whatever a record holds, the page loads nothing and runs nothing but its own script.
        policy=f"default-src 'none'; img-src data:; style-src {_digest(style)}; script-src {_digest(script)}",
        icon=_suit_url("H", art.SUIT_COLOURS["H"]),
        style=style,
        board=_board(),
        fallback=_without_scripts(first[0]) if first else "",
    )
    for record in chain(first, rest):
        data = _json(_game(record)).replace("<", "\\u003c")
        attributes = f'data-game="{markup(_label(record))}"{_findable(record)}'
        yield f'<script type="application/json" {attributes}>{data}</script>\n'
    yield Template(after).substitute(script=script)


_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def _script() -> str:
    code = "".join(map(_asset, _SCRIPTS))
    constants = {
        "MARKS": MARKS,
        "MARK_WORDS": {sign: worded(word) for sign, word in MARK_WORDS.items()},
        "MISTAKES": MISTAKE_MARKS,
        "SUIT_NAMES": {suit: worded(suit_phrase(suit)) for suit in SUITS},
        "TEXTS": {text: said for text in TEXT_IN_SCRIPTS.findall(code) if (said := translate(text)) != text},
    }
    head = "".join(f"const {name} = {_json(value)};\n" for name, value in constants.items())
    return f'"use strict";\n{head}' + _NOT_ASCII.sub(lambda sign: f"\\u{ord(sign[0]):04x}", code)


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
        f"<h1>{markup(_label(record))}</h1>"
        f'<img alt="{markup(_("The last position"))}" src="data:image/svg+xml,{picture}">'
        f"<pre>{markup(visible_lines(write_text(record)))}</pre>"
    )


def _label(record: Record) -> str:
    """A line in the chooser."""
    names, tags = short_names(record, _NAME_IN_THE_CHOOSER), record.tags
    round_name = _("Round {round}", round=visible(tags["Round"][:20])) if "Round" in tags else ""
    parts = (
        matchup(names.values()),
        round_name,
        visible(tags.get("Date", "")[:40]),
        result_in_words(record, names),
    )
    return " · ".join(filter(None, parts))


def _findable(record: Record) -> str:
    """What a search may match beside the label."""
    texts = [name for name in record.players.values() if len(name) > _NAME_IN_THE_CHOOSER // 2]
    texts += [record.tags[name] for name in ("Event", "Site") if name in record.tags]
    return (
        f' data-about="{markup(visible(" ".join(text[:_LONGEST_NAME] for text in texts)))}"' if texts else ""
    )


def _game(record: Record) -> _Data:
    """The scripts lay the moves out. They know no rules, so they are told which lines end the game."""
    return {
        "players": [{"suit": suit, "name": visible(player_name(record, suit))} for suit in record.order],
        "tags": {name: visible(value) for name, value in ordered_tags(record.tags).items()},
        "result": record.result,
        "outcome": result_in_words(record, short_names(record, _LONGEST_NAME)),
        "review": _review(record) if record.notes else None,
        "position": str(record.start),
        **_line(record, record.start, record.order),
        "record": write_text(record),
    }


def _review(record: Record) -> _Data | None:
    story = story_of(record)
    review: _Data = {
        "accuracy": story.accuracy,
        "turningPoint": story.turning_point,
        "reviewer": visible(story.reviewer),
        "stale": worded(STALE) if story.is_stale else None,
        "reports": {suit: report_on(record, story, suit) for suit in story.losses},
    }
    return review if story.is_reviewed else None


def _line(line: Line, start: Position, order: tuple[str, ...]) -> _Data:
    if isinstance(line, Record) and not line.notes:
        return {"moves": " ".join(line.moves)}
    board, notes = board_at(start), {0: _note(note_at(line, 0), order)}
    for ply, move in enumerate(line.moves, 1):
        if note := line.notes.get(ply):
            notes[ply] = _note(note, order)
        if note and (note.variations or "best" in note.values):
            before = position_of(board)
            better = better_line(note, before)
            branches = [_line(better, before, order) | {"isBetter": True}] if better else []
            notes[ply]["branches"] = branches + [_line(each, before, order) for each in note.variations]
        board.make(MOVE_BY_NAME[move])
    return {"moves": " ".join(line.moves), "notes": notes, "isOver": board.is_over()}


def _note(note: Note, order: tuple[str, ...]) -> _Data:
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
