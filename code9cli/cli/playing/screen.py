"""What `play` prints."""

import sys
from collections.abc import Iterable

from rich.segment import Segment
from rich.style import Style

from code9cli.cli import output
from code9cli.cli.terminal import draw, show_position, stdout_console
from code9cli.record.record import Record
from code9cli.view.look import BOLD, FAINT, Look, move_row
from code9cli.view.rows import Row, flowed, paragraphs
from code9cli.view.table import short_name

_ROWS_FOR_LARGE_CARDS = 24


class Screen:
    """The console is asked for afresh each time, since the window may have been resized."""

    def name(self, record: Record, suit: str) -> str:
        return short_name(record, suit, Look.of(stdout_console()))

    def prompt(self, record: Record) -> str:
        suit = record.position.turn
        return f"{Look.of(stdout_console()).suit(suit)} {self.name(record, suit)}> "

    def say(self, text: str, style: Style | None = None) -> None:
        look = Look.of(stdout_console())
        if sys.stdout.isatty():
            self._draw(paragraphs(text, look, look.width, [], style))
        else:
            self._draw([Segment(look.safe(line), style)] for line in text.split("\n"))

    def verbatim(self, text: str) -> None:
        """For tables, and for commands to be copied: never wrapped."""
        look = Look.of(stdout_console())
        self._draw([Segment(look.safe(line))] for line in text.split("\n"))

    def stress(self, text: str) -> None:
        self.say(text, BOLD)

    def board(self, record: Record) -> None:
        console = stdout_console()
        self._draw([[]])
        show_position(
            record, console, small=not sys.stdout.isatty() or console.height < _ROWS_FOR_LARGE_CARDS
        )

    def moves(self, moves: Iterable[str]) -> None:
        self._draw(flowed(map(move_row, moves), stdout_console().width, [Segment("Moves: ", FAINT)]))

    def _draw(self, rows: Iterable[Row]) -> None:
        draw(rows)
        output.flush()
