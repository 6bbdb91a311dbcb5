"""The replay viewer's keys, and the help on them."""

from rich.segment import Segment

from code9cli.game.wording import Phrase
from code9cli.language import _, worded
from code9cli.view.terminal.layout import Row, flowed, rule, width_of, words
from code9cli.view.terminal.theme import BOLD, FAINT, Theme
from code9cli.view.terminal.viewer.screen import Screen

ACTIONS = {
    "forward": ("right", "l"),
    "back": ("left", "h"),
    "jump forward": ("pagedown",),
    "jump back": ("pageup",),
    "start": ("home", "g"),
    "end": ("end", "G"),
    "down": ("down", "j", "enter"),
    "up": ("up", "k"),
    "refutation": ("r",),
    "best moves": ("e", "c-e"),
    "ways out": ("w", "c-w"),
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
    "try": ("t", ":"),
    "help": ("?", "f1"),
    "cancel": ("escape",),
    "quit": ("q", "Q", "c-d"),
}
"""The keys are named as prompt_toolkit names them."""
WHILE_TYPING = {"c-e": "best moves", "c-w": "ways out"}
"""The keys that also work at the prompt, where letters are part of a move."""

_HELP = {
    Phrase("Right Left"): Phrase("one ply on or back (also l h)"),
    "PgDn PgUp": Phrase("ten plies on or back"),
    "Home End": Phrase("to the deal; to the end of this line (also g G)"),
    "m M": Phrase("to the next or the previous mistake"),
    Phrase("Down"): Phrase("into the better line or variation for this move (also j Enter)"),
    "r": Phrase("into the best reply to a mistake, and the play after it"),
    "Tab": Phrase("to the next line for the same move; Shift-Tab to the previous"),
    Phrase("Up"): Phrase("out of a line, to the move that it replaces (also k Esc)"),
    "n p": Phrase("to the next or the previous game"),
    Phrase("Space"): Phrase("start or stop autoplay; + is faster and - slower"),
    "t": Phrase("try moves from here, and keep them if you like"),
    "e": Phrase("show or hide the engine's best moves (Ctrl-E while trying moves)"),
    "w": Phrase("show or hide each card's way out (Ctrl-W while trying moves)"),
    "c": Phrase("read all the notes on this ply"),
    "q": Phrase("quit"),
}
_SIGNS = {
    "►": Phrase("whose turn it is; in the moves, where you are"),
    "✓ × [ ]": Phrase("in a race: taken off, captured, next to leave"),
    "→2 • ×": Phrase("on the grid: a way out of two steps, its squares, a card that is shut in"),
    "62%": Phrase("the player's expected score, by the review"),
    "+2.5": Phrase("the player's lead in turns, which the chart shows too"),
    "?! ? ??": Phrase("dubious, mistake, blunder"),
    "!? ! !!": Phrase("interesting, good, brilliant"),
    "+ *": Phrase("the move has a variation, a comment"),
}


def help_rows(theme: Theme) -> list[Row]:
    rows = []
    for title, entries in ((_("Keys"), _HELP), (_("Signs"), _SIGNS)):
        rows.append(rule(title, theme.width, theme))
        for name, meaning in entries.items():
            rows += flowed(
                words(worded(meaning)), theme.width, [Segment(theme.signs(f"  {worded(name):<12}"), BOLD)]
            )
        rows.append([])
    return rows[:-1]


def hint_line(theme: Theme, screen: Screen | None, has_games: bool, is_playing: bool) -> Row:
    """The keys that are of use here, as many as fit."""
    better, lines = screen.cursor.track.alternatives() if screen else (None, [])
    has_reply = screen and screen.cursor.reviewed_track.refutation() and not screen.cursor.track.is_refutation
    hints = [
        ("←→" if theme.has_signs else _("Left/Right"), _("step"), screen),
        ("↓" if theme.has_signs else _("Down"), _("better line") if better else _("variation"), lines),
        ("r", _("reply"), has_reply),
        ("↑" if theme.has_signs else _("Up"), _("back out"), screen and screen.cursor.depth),
        ("m", _("mistake"), screen and screen.story.mistakes),
        ("n", _("next game"), has_games),
        ("t", _("try"), screen),
        ("e", _("engine"), screen),
        ("w", _("ways"), screen),
        (_("Space"), _("pause") if is_playing else _("play"), screen),
        ("Home/End", _("jump"), screen),
    ]
    row, last = Row(), _hint("?", _("help")) + _hint("q", _("quit"))
    for key, meaning, is_shown in hints:
        if is_shown and width_of(row + _hint(key, meaning) + last) <= theme.width + 2:
            row += _hint(key, meaning)
    return (row + last)[:-1]


def page_line(first: int, shown: int, length: int) -> Row:
    row = _hint("q", _("back to the game"))
    if shown < length:
        row += [
            *_hint(f"{_('Up/Down')} PgUp/PgDn", _("scroll")),
            Segment(_("{number} of {count}", number=f"{first + 1}-{first + shown}", count=length), FAINT),
        ]
    return row


def _hint(key: str, meaning: str) -> Row:
    return [Segment(key, BOLD), Segment(f" {meaning}", FAINT), Segment("  ")]
