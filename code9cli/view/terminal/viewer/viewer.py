"""The replay viewer's state: what each key does, and what is then on the screen."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from typing import NamedTuple, Protocol

from rich.segment import Segment

from code9cli.game.wording import Phrase, decimal_phrase
from code9cli.language import _, worded
from code9cli.record.places import Place
from code9cli.record.record import Record
from code9cli.view.terminal.layout import Row, clipped, flowed, words
from code9cli.view.terminal.theme import BOLD, FAINT, Theme
from code9cli.view.terminal.viewer import keys
from code9cli.view.terminal.viewer.screen import Screen

_MAX_WIDTH = 120
_JUMP = 10
_NO_ALTERNATIVE = Phrase("No other line replaces this move.")


class ShownGame(NamedTuple):
    number: int
    record: Record | None
    """Up to its first error. None if the error is in its tags."""
    fault: str


class Games(Protocol):
    def get(self, number: int, timeout: float) -> ShownGame | None:
        """None if it has not come within `timeout` seconds. Raises LookupError if it never will."""

    def label(self, number: int) -> str:
        """Which game of how many that is, in words."""


class Viewer:
    def __init__(self, games: Games, game: ShownGame, place: Place = (0,), pace: float | None = None) -> None:
        self._games = games
        self.pace = pace or 1.0
        """The seconds a move in autoplay."""
        self.is_playing = pace is not None
        self.is_closed = False
        self._awaited: int | None = None
        """A game that was asked for and is still on its way."""
        self.message = self._label = ""
        self._page = ""
        self._page_rows: tuple[Theme, list[Row]] | None = None
        self._scroll = 0
        self._theme = Theme()
        self.open(game, place)

    def open(self, game: ShownGame, place: Place = (0,)) -> None:
        self.game = game
        self._screen = Screen(game.record, place, game.fault) if game.record else None

    def game_so_far(self) -> Record | None:
        """The moves that lead to the position on the screen, with the notes of those on the main line."""
        if self._screen is None:
            return None
        cursor, record = self._screen.cursor, self._screen.record
        notes = {
            ply: note for ply, note in record.notes.items() if ply <= cursor.main_ply - bool(cursor.depth)
        }
        return replace(record, moves=cursor.moves, notes=notes).finish("*")

    def trial_rows(self, record: Record, theme: Theme) -> list[Row]:
        """The screen while moves are being tried, less its last row, which is the prompt's."""
        theme = replace(theme, width=min(theme.width, _MAX_WIDTH))
        said = list(flowed(words(theme.safe(self.message), BOLD), theme.width, []))[:2]
        screen, height = Screen(record, (len(record.moves),), is_trial=True), theme.height - 1 - len(said)
        rows = screen.rows(theme, theme.height - 2, "")[:height]
        return [clipped(row, theme.width, theme) for row in [*rows, *[Row()] * (height - len(rows)), *said]]

    def act(self, action: str) -> None:
        """Does one of `keys.ACTIONS`."""
        self.message, self._awaited = "", None
        if self._page and self._act_on_page(action):
            return
        if action in ("faster", "slower"):
            self.pace = max(self.pace / 2, 0.01) if action == "faster" else min(self.pace * 2, 3600)
            self.message = _("Autoplay takes {seconds} s a move.", seconds=decimal_phrase(self.pace))
            return
        was_playing, self.is_playing = self.is_playing, False
        if action == "quit":
            self.is_closed = True
        elif action in ("help", "notes"):
            self._page, self._page_rows, self._scroll = action, None, 0
        elif action in ("next game", "previous game"):
            self._open_game(self.game.number + (1 if action == "next game" else -1), timeout=1)
        elif self._screen and action == "autoplay":
            if self._screen.cursor.is_at_end and not was_playing:
                self._screen.cursor.go_to(0)
            self.is_playing = not was_playing
        elif self._screen:
            self.message = _move(self._screen, action)

    def _act_on_page(self, action: str) -> bool:
        """Scrolls or closes the page of help or notes. Returns whether that was all to do."""
        height, length = max(self._theme.height - 1, 1), len(self._rows_of_page())
        steps = {"out": -1, "in": 1, "jump back": -height, "jump forward": height, "autoplay": height}
        steps |= {"start": -length, "end": length}
        if action in steps:
            self._scroll = max(min(self._scroll + steps[action], length - height), 0)
            return True
        page, self._page = self._page, ""
        return action in (page, "quit", "cancel")

    def _open_game(self, number: int, timeout: float) -> None:
        try:
            game = self._games.get(number, timeout)
        except LookupError as error:
            self._awaited, self.message = None, str(error)
            return
        self._awaited, self.message = (
            (None, "") if game else (number, _("Waiting for game {number}.", number=number))
        )
        if game:
            self.open(game)

    def poll(self) -> bool:
        """Opens an awaited game if it has been read. Returns whether the screen may have changed."""
        awaited, label = self._awaited, self._label
        if awaited:
            self._open_game(awaited, timeout=0)
        return awaited != self._awaited or label != self._games.label(self.game.number)

    def tick(self) -> None:
        """One move of autoplay."""
        cursor = self._screen.cursor if self._screen else None
        self.is_playing = bool(self.is_playing and cursor and cursor.forward() and not cursor.is_at_end)

    def rows(self, theme: Theme) -> list[Row]:
        """Exactly the screen's height, and no wider."""
        self._theme = theme = replace(theme, width=min(theme.width, _MAX_WIDTH))
        self._label = label = self._games.label(self.game.number)
        height = theme.height - 1
        if self._page:
            page = self._rows_of_page()
            self._scroll = max(min(self._scroll, len(page) - height), 0)
            rows = page[self._scroll : self._scroll + height]
            footer = keys.page_line(self._scroll, len(rows), len(page))
        else:
            rows = self._screen.rows(theme, height, label) if self._screen else self._notes()[:height]
            footer = keys.hint_line(theme, self._screen, bool(label), self.is_playing)
        footer = [Segment(theme.safe(self.message), BOLD)] if self.message else footer
        return [clipped(row, theme.width, theme) for row in [*rows, *[Row()] * (height - len(rows)), footer]]

    def _rows_of_page(self) -> list[Row]:
        if self._page_rows is None or self._page_rows[0] != self._theme:
            self._page_rows = (
                self._theme,
                keys.help_rows(self._theme) if self._page == "help" else self._notes(),
            )
        return self._page_rows[1]

    def _notes(self) -> list[Row]:
        if self._screen:
            return list(self._screen.notes(self._theme)) or [[Segment(_("This ply has no notes."), FAINT)]]
        heading = [Segment(_("Game {number} can't be shown.", number=self.game.number), BOLD)]
        return [heading, *flowed(words(self._theme.safe(self.game.fault)), self._theme.width, [])]


def _move(screen: Screen, action: str) -> str:
    """Moves the cursor. Returns why not, if the screen would not show why."""
    cursor = screen.cursor
    match action:
        case "forward" | "jump forward":
            moved = [cursor.forward() for _step in range(1 if action == "forward" else _JUMP)]
            return _("The line ends here: Up goes back out.") if cursor.depth and not moved[0] else ""
        case "back" | "jump back":
            for _step in range(1 if action == "back" else _JUMP):
                cursor.back()
        case "start":
            cursor.go_to(0)
        case "end":
            cursor.go_to_end()
        case "in":
            return "" if cursor.enter() else worded(_NO_ALTERNATIVE)
        case "out" | "cancel":
            cursor.leave()
        case "next line" | "previous line":
            return "" if cursor.switch(1 if action == "next line" else -1) else worded(_NO_ALTERNATIVE)
        case "next mistake" | "previous mistake":
            return _to_mistake(screen, action == "next mistake")
    return ""


def _to_mistake(screen: Screen, is_forward: bool) -> str:
    mistakes, ply = screen.story.mistakes, screen.cursor.main_ply
    index = bisect_right(mistakes, ply) if is_forward else bisect_left(mistakes, ply) - 1
    if 0 <= index < len(mistakes):
        screen.cursor.go_to(mistakes[index])
        return ""
    if mistakes:
        return _("There is no later mistake.") if is_forward else _("There is no earlier mistake.")
    if screen.story.is_reviewed:
        return _("The review found no mistake.")
    return _("No mistake is marked. For a review: code9 annotate FILE | code9 replay")
