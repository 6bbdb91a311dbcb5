"""The screen and keyboard of a session. Lines come from a prompt that completes moves, or from a pipe."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence

from rich.segment import Segment
from rich.style import Style

from code9cli.cli import output
from code9cli.cli.console import draw, show_position, stdout_console
from code9cli.language import _
from code9cli.record.record import Record
from code9cli.view.safe_text import visible
from code9cli.view.terminal.layout import Row, flowed, paragraphs
from code9cli.view.terminal.position import prompt_text, short_name
from code9cli.view.terminal.rules import rules_rows
from code9cli.view.terminal.theme import BOLD, FAINT, Theme, move_row

_ROWS_FOR_LARGE_CARDS = 24


class Prompt:
    """The console is asked for afresh each time, since the window may have been resized.

    A prompt with nothing typed gives an empty line as soon as `has_news` says so.
    """

    def __init__(self, has_news: Callable[[], bool] = bool) -> None:
        self.is_watched = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
        self._editor = None
        if self.is_watched and os.environ.get("TERM", "") not in ("dumb", "unknown"):
            from code9cli.cli.line_editor import LineEditor

            self._editor = LineEditor(has_news)

    def name(self, record: Record, suit: str) -> str:
        return short_name(record, suit, Theme.of(stdout_console()))

    def ask(self, record: Record, commands: Sequence[str]) -> str:
        prompt = prompt_text(record, Theme.of(stdout_console()))
        if self._editor:
            return self._editor.ask(prompt, record.position.legal_moves(), commands)
        output.write_for_people(prompt)
        output.flush()
        data = sys.stdin.buffer.readline(_LONGEST_LINE) if sys.stdin else b""
        line = data.decode("utf-8-sig", "replace").strip()
        if not (data and self.is_watched):
            output.write_for_people(f"{visible(line[:200])}\n")
        if not data:
            raise EOFError
        return line

    def say(self, text: str, style: Style | None = None) -> None:
        theme = Theme.of(stdout_console())
        if sys.stdout.isatty():
            self._draw(paragraphs(text, theme, theme.width, [], style))
        else:
            self._draw([Segment(theme.safe(line), style)] for line in text.split("\n"))

    def verbatim(self, text: str) -> None:
        theme = Theme.of(stdout_console())
        self._draw([Segment(theme.safe(line))] for line in text.split("\n"))

    def stress(self, text: str) -> None:
        self.say(text, BOLD)

    def board(self, record: Record) -> None:
        console = stdout_console()
        self._draw([[]])
        show_position(
            record, console, small=not sys.stdout.isatty() or console.height < _ROWS_FOR_LARGE_CARDS
        )

    def rules(self) -> None:
        self._draw(rules_rows(Theme.of(stdout_console())))

    def moves(self, record: Record) -> None:
        moves = record.position.legal_moves()
        self._draw(flowed(map(move_row, moves), stdout_console().width, [Segment(_("Moves") + ": ", FAINT)]))

    def _draw(self, rows: Iterable[Row]) -> None:
        draw(rows)
        output.flush()


_LONGEST_LINE = 1 << 16
