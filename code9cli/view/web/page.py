"""Puts the page together. Each game is written as it comes, and a browser reads only the one in view."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from importlib.resources import files
from itertools import chain, islice
from string import Template
from urllib.parse import quote

from code9cli.game.cards import RANKS, SUITS
from code9cli.notation.text_writer import write_text
from code9cli.record.record import Record
from code9cli.record.tree import MARKS
from code9cli.view.story import MISTAKE_MARKS
from code9cli.view.web import art
from code9cli.view.web.game_data import game_data, game_label
from code9cli.view.web.picture import position_svg
from code9cli.view.web.words import markup, title_of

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
        title=markup(title_of(first[0])) if len(first) == 1 else "Games",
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
