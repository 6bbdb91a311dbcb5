"""`[%values]` in JSON: the known ones as data, where that loses nothing, and all others as text."""

import re

from code9cli.game.errors import Fault, quoted
from code9cli.record.header import TAG_NAME, check_text
from code9cli.record.values import format_shares, format_win, parse_shares, parse_win

_SHAPES = {
    "eval": 'text, or percentages by suit such as {"D": 38, "C": 62}',
    "accuracy": 'text, or percentages by suit such as {"D": 71, "C": 90}',
    "win": 'text, or an object such as {"suit": "C", "turns": 5}',
    "best": "text, or a list of moves",
}


def value_to_json(name: str, text: str) -> object:
    if name in ("eval", "accuracy") and (shares := parse_shares(text)) and format_shares(shares) == text:
        return shares
    if name == "win" and (win := parse_win(text)) and format_win(*win) == text:
        return {"suit": win[0], "turns": win[1]}
    if name == "best" and text and " ".join(text.split()) == text:
        return text.split()
    return text


def value_from_json(name: str, value: object) -> str:
    if not re.fullmatch(TAG_NAME, name):
        raise Fault(
            "unknown-key", f"{quoted(name)} can't name a value", "use a letter, then letters, digits or _"
        )
    if isinstance(value, str):
        return check_text(value)
    text = ""
    if isinstance(value, list):
        text = " ".join(map(str, value))
    elif isinstance(value, dict):
        text = (
            format_win(value.get("suit", ""), value.get("turns", 0))
            if name == "win"
            else format_shares(value)
        )
    if value_to_json(name, text) != value:
        raise Fault("wrong-type", f"the value {quoted(name)} must be {_SHAPES.get(name, 'text')}")
    return check_text(text)
