"""A page of text that covers the replay viewer and scrolls: the help, or all the notes on a ply."""

from collections.abc import Callable

from code9cli.view.terminal.layout import Row
from code9cli.view.terminal.theme import Theme
from code9cli.view.terminal.viewer import keys


class Page:
    """`action` is the one that opened it, and closes it again. `draw` gives its rows for a window."""

    def __init__(self, action: str, draw: Callable[[Theme], list[Row]]) -> None:
        self.action, self._draw = action, draw
        self._theme: Theme | None = None
        self._rows: list[Row] = []
        self._first_row = 0

    def scroll(self, action: str, theme: Theme) -> bool:
        """Returns whether the action is one that scrolls."""
        self._lay_out(theme)
        window, length = max(theme.height - 1, 1), len(self._rows)
        distances = {
            "up": -1,
            "down": 1,
            "jump back": -window,
            "jump forward": window,
            "autoplay": window,  # Space, as in a pager
            "start": -length,
            "end": length,
        }
        self._first_row += distances.get(action, 0)
        self._lay_out(theme)
        return action in distances

    def visible(self, theme: Theme) -> tuple[list[Row], Row]:
        """The rows that fit in the window, and the footer under them."""
        self._lay_out(theme)
        rows = self._rows[self._first_row : self._first_row + theme.height - 1]
        return rows, keys.page_line(self._first_row, len(rows), len(self._rows))

    def _lay_out(self, theme: Theme) -> None:
        """Draws the rows again only if the window has changed, since notes can be very long."""
        if theme != self._theme:
            self._theme, self._rows = theme, self._draw(theme)
        self._first_row = max(min(self._first_row, len(self._rows) - (theme.height - 1)), 0)
