"""What a terminal can show, and the colours and signs that every picture shares."""

import re
from dataclasses import dataclass
from functools import cached_property

from rich.console import Console
from rich.segment import Segment
from rich.style import Style

from code9cli.view.safe_text import visible

BOLD = Style(bold=True)
FAINT = Style(color="color(243)")
CHOSEN = Style(bold=True, reverse=True)
# Middle tones, which stand out from both white and black.
SUIT_STYLES = {
    "S": Style(),
    "H": Style(color="color(196)"),
    "D": Style(color="color(32)"),
    "C": Style(color="color(28)"),
}
MARK_STYLES = {
    "!": Style(color="color(30)", bold=True),
    "!!": Style(color="color(30)", bold=True),
    "!?": Style(color="color(129)", bold=True),
    "?!": Style(color="color(136)", bold=True),
    "?": Style(color="color(166)", bold=True),
    "??": Style(color="color(162)", bold=True),
}

_SIGNS = "♠♥♦♣╭╮╰╯─│┤╔╗╚╝═║←→↑↓►▲·•✓×…█▇▆▅▄▃▂▁▀┏┓┗┛━┃"
_TO_ASCII = str.maketrans(_SIGNS, 'SHDC++++-||####=#<>^v>^.*+x~###==-__"******')
_SUIT_SIGNS = dict(zip("SHDC", _SIGNS, strict=False))
# Terminals disagree on the width of joined, tinted or restyled emoji, but not on that of their parts.
_EMOJI_GLUE = re.compile("[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]|\u200d(?=[\u2190-\u2bff\U0001f000-\U0001faff])")


@dataclass(frozen=True)
class Theme:
    width: int = 80
    height: int = 24
    encoding: str = "utf-8"
    has_colours: bool = False
    """Whether there are the 256 that it takes to paint cards on a table."""
    longest_text: int | None = None
    """Where only the start of a text can be seen anyway, `safe` takes no more characters than this."""

    @classmethod
    def of(cls, console: Console) -> "Theme":
        has_colours = console.color_system in ("256", "truecolor") and not console.no_color
        return cls(max(console.width, 1), max(console.height, 1), console.encoding, has_colours)

    @cached_property
    def has_signs(self) -> bool:
        return self._can_show(_SIGNS)

    def _can_show(self, text: str) -> bool:
        try:
            text.encode(self.encoding)
        except UnicodeError:
            return False
        return True

    def signs(self, text: str) -> str:
        """Our own signs, or as many ASCII characters in their place."""
        return text if self.has_signs else text.translate(_TO_ASCII)

    def suit(self, suit: str) -> str:
        return _SUIT_SIGNS[suit] if self.has_signs else suit

    def card(self, card: str) -> str:
        return card[0] + self.suit(card[1])

    def safe(self, text: str) -> str:
        """A user's text as one line that does nothing, and is as wide as it measures."""
        text = _EMOJI_GLUE.sub("", visible(text[: self.longest_text]))
        if self._can_show(text):
            return text
        return text.translate({ord(c): f"\\u{{{ord(c):X}}}" for c in set(text) if not self._can_show(c)})


def move_row(move: str, mark: str = "") -> list[Segment]:
    """A move in written form, each card in its suit's colour."""
    if move == "pass":
        row = [Segment(move)]
    elif move[2] == "x":
        row = [Segment(move[:2], SUIT_STYLES[move[1]]), Segment("x"), Segment(move[3:], SUIT_STYLES[move[4]])]
    else:
        row = [Segment(move[:2], SUIT_STYLES[move[1]]), Segment(move[2:])]
    return [*row, Segment(mark, MARK_STYLES[mark])] if mark else row
