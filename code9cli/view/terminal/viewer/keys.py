"""The replay viewer's keys, and the help on them."""

from rich.segment import Segment

from code9cli.view.terminal.layout import Row, flowed, rule, width_of, words
from code9cli.view.terminal.theme import BOLD, FAINT, Theme
from code9cli.view.terminal.viewer.screen import Screen

ACTIONS = {
    "on": ("right", "l"),
    "back": ("left", "h"),
    "jump on": ("pagedown",),
    "jump back": ("pageup",),
    "start": ("home", "g"),
    "end": ("end", "G"),
    "in": ("down", "j", "enter"),
    "out": ("up", "k"),
    "next line": ("tab",),
    "previous line": ("s-tab",),
    "next mistake": ("m",),
    "previous mistake": ("M",),
    "next game": ("n",),
    "previous game": ("p",),
    "autoplay": ("space",),
    "faster": ("+", "="),
    "slower": ("-",),
    "notes": ("c",),
    "help": ("?", "f1"),
    "cancel": ("escape",),
    "quit": ("q", "Q", "c-d"),
}
"""The keys are named as prompt_toolkit names them."""

_HELP = {
    "Right Left": "one ply on or back (also l h)",
    "PgDn PgUp": "ten plies on or back",
    "Home End": "to the deal; to the end of this line (also g G)",
    "m M": "to the next or the previous mistake",
    "Down": "into the better line or variation for this move (also j Enter)",
    "Tab": "to the next line for the same move; Shift-Tab to the previous",
    "Up": "out of a line, to the move that it replaces (also k Esc)",
    "n p": "to the next or the previous game",
    "Space": "start or stop autoplay; + is faster and - slower",
    "c": "read all the notes on this ply",
    "q": "quit",
}
_SIGNS = {
    "►": "whose turn it is; in the moves, where you are",
    "✓ × [ ]": "in a race: taken off, captured, next to leave",
    "62%": "the player's expected score, by the review",
    "?! ? ??": "dubious, mistake, blunder",
    "!? ! !!": "interesting, good, brilliant",
    "+ *": "the move has a variation, a comment",
}


def help_rows(theme: Theme) -> list[Row]:
    rows = []
    for title, entries in (("Keys", _HELP), ("Signs", _SIGNS)):
        rows.append(rule(title, theme.width, theme))
        for name, meaning in entries.items():
            rows += flowed(words(meaning), theme.width, [Segment(theme.signs(f"  {name:<12}"), BOLD)])
        rows.append([])
    return rows[:-1]


def hint_line(theme: Theme, screen: Screen | None, has_games: bool, is_playing: bool) -> Row:
    """The keys that are of use here, as many as fit."""
    better, lines = screen.cursor.track.fork() if screen else (None, [])
    hints = [
        ("←→" if theme.has_signs else "Left/Right", "step", screen),
        ("↓" if theme.has_signs else "Down", "better line" if better else "variation", lines),
        ("↑" if theme.has_signs else "Up", "back out", screen and screen.cursor.depth),
        ("m", "next mistake", screen and screen.story.mistakes),
        ("n", "next game", has_games),
        ("Space", "pause" if is_playing else "play", screen),
        ("Home/End", "jump", screen),
    ]
    row, last = Row(), _hint("?", "help") + _hint("q", "quit")
    for key, meaning, is_of_use in hints:
        if is_of_use and width_of(row + _hint(key, meaning) + last) <= theme.width + 2:
            row += _hint(key, meaning)
    return (row + last)[:-1]


def page_line(first: int, shown: int, length: int) -> Row:
    row = _hint("q", "back to the game")
    if shown < length:
        row += [
            *_hint("Up/Down PgUp/PgDn", "scroll"),
            Segment(f"{first + 1}-{first + shown} of {length}", FAINT),
        ]
    return row


def _hint(key: str, meaning: str) -> Row:
    return [Segment(key, BOLD), Segment(f" {meaning}", FAINT), Segment("  ")]
