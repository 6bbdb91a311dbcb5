"""Users' text stays text: nothing in it may act on a terminal or reorder what stands round it."""

from code9cli.game.patterns import lazy_pattern
from code9cli.notation.escapes import CONTROLS

_ACTIVE = lazy_pattern(f"[{CONTROLS}\n\u061c\u200e\u200f\ud800-\udfff]")


def visible(text: str) -> str:
    """One line, in which tabs are spaces and all other controls are spelt out as in C9N."""
    return _ACTIVE.sub(lambda found: " " if found[0] == "\t" else f"\\u{{{ord(found[0]):X}}}", text)


def visible_lines(text: str) -> str:
    """Like `visible`, but line breaks stay."""
    return "\n".join(map(visible, text.replace("\r\n", "\n").split("\n")))
