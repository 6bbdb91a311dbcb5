"""The replay viewer's state: what each key does, and what is then on the screen.

It knows nothing of the terminal. `cli/commands/replay/fullscreen.py` turns keys into the actions that
`keys.py` names, calls `act` with them, and paints what `rows` returns.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, Protocol

from rich.segment import Segment

from code9cli.game.wording import Phrase, decimal_phrase
from code9cli.language import _, worded
from code9cli.record.places import Place
from code9cli.record.record import Record
from code9cli.record.result_only import has_made_up_deal
from code9cli.review.analysis import Analysis
from code9cli.view.terminal.layout import Row, clipped, flowed, words
from code9cli.view.terminal.sheet import result_only_rows
from code9cli.view.terminal.theme import BOLD, FAINT, Theme
from code9cli.view.terminal.viewer import keys
from code9cli.view.terminal.viewer.aids import Aids
from code9cli.view.terminal.viewer.page import Page
from code9cli.view.terminal.viewer.screen import Screen

_MAX_WIDTH = 120
_PLIES_A_JUMP = 10
_FASTEST_PACE, _SLOWEST_PACE = 0.01, 3600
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
        self.pace = pace or 1.0
        """The seconds a move in autoplay."""
        self.is_playing = pace is not None
        self.is_closed = False
        self.message = ""
        """It stands in the last row, until the next key."""
        self.latest_analysis: Callable[[Record], Analysis | None] = lambda game: None
        """Gives what the engine has found so far, without waiting. Whoever runs the viewer supplies it."""
        self._games = games
        self._awaited_game: int | None = None
        """The number of a game that was asked for, and is still on its way."""
        self._aids = Aids()
        self._page: Page | None = None
        # As they were when the screen was last drawn.
        self._theme, self._game_label = Theme(), ""
        self.open(game, place)

    def open(self, game: ShownGame, place: Place = (0,)) -> None:
        self.game = game
        self._screen = None
        if game.record and not has_made_up_deal(game.record):
            self._screen = Screen(game.record, place, game.fault)

    def game_so_far(self) -> Record | None:
        """The moves that lead to the position on the screen, with the notes of those on the main line."""
        if self._screen is None:
            return None
        cursor, record = self._screen.cursor, self._screen.record
        last_shared_ply = cursor.main_ply - 1 if cursor.depth else cursor.main_ply
        notes = {ply: note for ply, note in record.notes.items() if ply <= last_shared_ply}
        return replace(record, moves=cursor.moves, notes=notes).finish("*")

    def act(self, action: str) -> None:
        """Does one of `keys.ACTIONS`. While a page is open, any that does not scroll it closes it first."""
        self.message, self._awaited_game = "", None
        if page := self._page:
            if page.scroll(action, self._theme):
                return
            self._page = None
            if action in (page.action, "quit", "cancel"):
                return
        if not self._change_a_setting(action):
            was_playing, self.is_playing = self.is_playing, False
            self._navigate(action, was_playing)

    def _change_a_setting(self, action: str) -> bool:
        """Returns whether the action is one of these, which let autoplay go on."""
        match action:
            case "faster" | "slower":
                pace = self.pace / 2 if action == "faster" else self.pace * 2
                self.pace = min(max(pace, _FASTEST_PACE), _SLOWEST_PACE)
                self.message = _("Autoplay takes {seconds} s a move.", seconds=decimal_phrase(self.pace))
            case "best moves":
                self._aids = self._aids._replace(shows_best_moves=not self._aids.shows_best_moves)
            case "ways out":
                self._aids = self._aids._replace(shows_ways=not self._aids.shows_ways)
            case _:
                return False
        return True

    def _navigate(self, action: str, was_playing: bool) -> None:
        match action:
            case "quit":
                self.is_closed = True
            case "help":
                self._page = Page(action, keys.help_rows)
            case "notes":
                self._page = Page(action, self._all_notes)
            case "next game":
                self._open_game(self.game.number + 1, timeout=1)
            case "previous game":
                self._open_game(self.game.number - 1, timeout=1)
            case "autoplay" if self._screen and not was_playing:
                if self._screen.cursor.is_at_end:
                    self._screen.cursor.go_to(0)
                self.is_playing = True
            case _ if self._screen:
                self.message = _move_cursor(self._screen, action)

    def _open_game(self, number: int, timeout: float) -> None:
        self._awaited_game, self.message = None, ""
        try:
            game = self._games.get(number, timeout)
        except LookupError as error:
            self.message = str(error)
            return
        if game:
            self.open(game)
        else:
            self._awaited_game, self.message = number, _("Waiting for game {number}.", number=number)

    def poll(self) -> bool:
        """Opens an awaited game if it has been read. Returns whether the screen may have changed."""
        awaited = self._awaited_game
        if awaited:
            self._open_game(awaited, timeout=0)
        return awaited != self._awaited_game or self._game_label != self._games.label(self.game.number)

    def tick(self) -> None:
        """One move of autoplay."""
        cursor = self._screen.cursor if self._screen else None
        self.is_playing = bool(self.is_playing and cursor and cursor.forward() and not cursor.is_at_end)

    def rows(self, theme: Theme) -> list[Row]:
        """Exactly the screen's height, and no wider."""
        self._theme = theme = replace(theme, width=min(theme.width, _MAX_WIDTH))
        self._game_label = label = self._games.label(self.game.number)
        height, footer = theme.height - 1, keys.hint_line(theme, self._screen, bool(label), self.is_playing)
        if self._page:
            rows, footer = self._page.visible(theme)
        elif self._screen:
            rows = self._screen.rows(theme, height, label, self._aids_for(self.game_so_far))
        else:
            rows = self._all_notes(theme)[:height]
        if self.message:
            footer = [Segment(theme.safe(self.message), BOLD)]
        return _filled(rows, height, [footer], theme)

    def trial_rows(self, record: Record, theme: Theme) -> list[Row]:
        """The screen while moves are being tried, less its last row, which is the prompt's."""
        theme = replace(theme, width=min(theme.width, _MAX_WIDTH))
        said = list(flowed(words(theme.safe(self.message), BOLD), theme.width, []))[:2]
        screen, height = Screen(record, (len(record.moves),), is_trial=True), theme.height - 1 - len(said)
        rows = screen.rows(theme, theme.height - 2, "", self._aids_for(lambda: record))
        return _filled(rows[:height], height, said, theme)

    def _aids_for(self, game_shown: Callable[[], Record | None]) -> Aids:
        game = game_shown() if self._aids.shows_best_moves else None
        return self._aids._replace(analysis=self.latest_analysis(game) if game else None)

    def _all_notes(self, theme: Theme) -> list[Row]:
        if self._screen:
            rows = list(self._screen.all_notes(theme, self._aids_for(self.game_so_far)))
            return rows or [[Segment(_("This ply has no notes."), FAINT)]]
        if self.game.record:
            return list(result_only_rows(self.game.record, self._game_label, theme))
        heading = [Segment(_("Game {number} can't be shown.", number=self.game.number), BOLD)]
        return [heading, *flowed(words(theme.safe(self.game.fault)), theme.width, [])]


def _filled(rows: list[Row], height: int, footer: list[Row], theme: Theme) -> list[Row]:
    """The rows, then empty ones up to `height`, and then the footer."""
    empty = [Row() for _row in range(height - len(rows))]
    return [clipped(row, theme.width, theme) for row in [*rows, *empty, *footer]]


def _move_cursor(screen: Screen, action: str) -> str:
    """Returns why it could not move, if the screen would not show why."""
    cursor = screen.cursor
    match action:
        case "forward" | "jump forward":
            moved = [cursor.forward() for _step in range(1 if action == "forward" else _PLIES_A_JUMP)]
            return _("The line ends here: Up goes back out.") if cursor.depth and not moved[0] else ""
        case "back" | "jump back":
            for _step in range(1 if action == "back" else _PLIES_A_JUMP):
                cursor.back()
        case "start":
            cursor.go_to(0)
        case "end":
            cursor.go_to_end()
        case "down":
            if cursor.track.is_refutation:
                cursor.leave()
            return "" if cursor.enter() else worded(_NO_ALTERNATIVE)
        case "up" | "cancel":
            cursor.leave()
        case "refutation":
            return "" if cursor.enter_refutation() else _("The review shows no reply to this move.")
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
