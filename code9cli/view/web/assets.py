"""The scripts, styles and templates that exported and served pages share.

The scripts are ES modules. A server sends them as they are, and an exported page gets them bundled into one.
"""

import json
import re
from importlib.resources import files
from urllib.parse import quote

from code9cli.game.cards import RANKS, SUITS
from code9cli.game.wording import suit_phrase
from code9cli.language import translate, worded
from code9cli.record.tree import MARK_WORDS, MARKS
from code9cli.record.values import MISTAKE_MARKS
from code9cli.view.web import art
from code9cli.view.web.words import in_ascii

FOLDER = files(__package__)
TEXT_IN_HTML = re.compile(r"\{\{(.+?)\}\}", re.DOTALL)
TEXT_IN_SCRIPTS = re.compile(r'\bt\(\s*"([^"]+)"')
_IMPORT = re.compile(r'^import [^;]*"\./(.+)";\n', re.MULTILINE)
_EXPORT = re.compile("^export ", re.MULTILINE)
_encode_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def read_asset(name: str) -> str:
    return FOLDER.joinpath(name).read_text(encoding="utf-8")


def translate_html(template: str) -> str:
    """Translates each `{{text}}`."""
    return TEXT_IN_HTML.sub(lambda text: translate(" ".join(text[1].split())), template)


def bundle(entry: str) -> str:
    """A module after all that it imports, as one script. So no two modules may share a top-level name."""
    seen = set()

    def inline(name: str) -> str:
        if name in seen:
            return ""
        seen.add(name)
        return _IMPORT.sub(lambda line: inline(line[1]), read_asset(name))

    return _EXPORT.sub("", inline(entry))


def json_in_html(data: object) -> str:
    """ASCII JSON that can't close the script element that holds it."""
    return _encode_json(data).replace("<", "\\u003c")


def suit_url(suit: str) -> str:
    path = f'<path fill="{art.SUIT_COLOURS[suit]}" d="{art.SUIT_PATHS[suit]}"/>'
    return "data:image/svg+xml," + quote(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{path}</svg>'
    )


def shared_html(other_scripts: str = "") -> str:
    """What the modules expect in a page's body: translations, names and the card art.

    `other_scripts` is the source of any scripts from elsewhere whose texts `t` should translate too.
    """
    scripts = "".join(read_asset(file.name) for file in FOLDER.iterdir() if file.name.endswith(".js"))
    texts = sorted(set(TEXT_IN_SCRIPTS.findall(scripts + other_scripts)))
    constants = {
        "MARKS": MARKS,
        "MARK_WORDS": {sign: worded(word) for sign, word in MARK_WORDS.items()},
        "MISTAKES": MISTAKE_MARKS,
        "SUIT_NAMES": {suit: worded(suit_phrase(suit)) for suit in SUITS},
        "SUIT_URLS": {suit: suit_url(suit) for suit in SUITS},
        "TEXTS": {text: translated for text in texts if (translated := translate(text)) != text},
    }
    # Low ranks come first, so a card slides over the one that it captures.
    cards = "\n".join(
        f'<g class="card" data-card="{rank}{suit}"><g>{art.card_face(rank + suit)}{art.outline()}</g></g>'
        for rank in RANKS
        for suit in SUITS
    )
    return in_ascii(
        f'<script type="application/json" id="constants">{json_in_html(constants)}</script>\n'
        f'<svg class="spoken" aria-hidden="true">{art.definitions()}</svg>\n'
        f'<template id="board-art"><svg viewBox="0 0 {art.WIDTH} {art.HEIGHT}" aria-hidden="true" '
        f'font-family="{art.FONT}">{art.felt()}<g class="vacated">{art.outline(dashed=True)}</g>\n'
        f'<g class="cards">{cards}</g><g class="ways"></g><use class="reply-arrow" href="#arrow"/>\n'
        f'<use class="last-arrow" href="#arrow" fill="{art.GOLD}"/><use class="hint-arrow" href="#arrow"/>'
        '<g data-badge=""><circle r="13"/><text y="5"></text></g></svg></template>\n'
    )
