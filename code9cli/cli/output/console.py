"""rich consoles for the two streams, and drawing on them. Import this only where a picture is wanted."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import IO, TextIO, cast

from rich.console import Console
from rich.segment import Segment, Segments

from code9cli.cli import output
from code9cli.record.record import Record
from code9cli.record.tree import note_at
from code9cli.view.scene import scene_at
from code9cli.view.terminal import grid
from code9cli.view.terminal.layout import Row, trimmed
from code9cli.view.terminal.position import position_rows
from code9cli.view.terminal.theme import Theme

_BATCH = 2000


class _Stream:
    """Takes rich's writing through `output`, which knows what to do about a closed pipe or a full disk."""

    def __init__(self, stream: TextIO, write: Callable[[str], None]) -> None:
        self.write = write
        self.isatty = stream.isatty
        self.fileno = stream.fileno
        self.encoding = stream.encoding

    def flush(self) -> None:
        """`output` has done it, if someone is watching."""


def _console(stream: TextIO, write: Callable[[str], None]) -> Console:
    # rich would measure whichever stream is a terminal, so a pipe would get the window's width.
    size = (0, 0)
    with suppress(OSError, ValueError):
        size = os.get_terminal_size(stream.fileno()) if stream.isatty() else size
    if sys.platform == "win32" and stream.isatty():
        from colorama.winterm import enable_vt_processing

        enable_vt_processing(stream.fileno())
    return Console(
        file=cast(IO[str], _Stream(stream, write)),
        # rich takes redirected output for an old Windows console, and would then steer the wrong stream.
        legacy_windows=False,
        width=_number_in("COLUMNS") or size[0] or 80,
        height=_number_in("LINES") or size[1] or 24,
        markup=False,
        emoji=False,
        highlight=False,
    )


def _number_in(variable: str) -> int:
    value = os.environ.get(variable, "")
    return int(value) if value.isdecimal() and len(value) < 5 else 0


def stdout_console() -> Console:
    """It acts on no markup, but lets control characters through: give it text from `Theme.safe`."""
    return _console(sys.stdout, output.write_for_people)


def stdout_theme() -> Theme:
    return Theme.of(stdout_console())


def stderr_console() -> Console:
    return _console(sys.stderr, output.say)


def draw(rows: Iterable[Row], console: Console | None = None) -> None:
    """Prints a picture, by default on standard output."""
    console = console or stdout_console()
    batch: Row = []
    for row in rows:
        batch += [*trimmed(row), Segment.line()]
        if len(batch) > _BATCH:
            _print(batch, console)
            batch = []
    _print(batch, console)


def _print(segments: Row, console: Console) -> None:
    if console.color_system is None:
        segments = [Segment("".join(segment.text for segment in segments))]
    console.print(Segments(segments), crop=False)


def show_position(record: Record, console: Console | None = None, *, small: bool = False) -> None:
    """Prints the last position: the grid, the races, the last move, and whose turn it is or the result."""
    console = console or stdout_console()
    theme, scene = Theme.of(console), scene_at(record)
    small = small or theme.height < grid.LARGE_HEIGHT + 2
    draw(position_rows(record, scene, theme, note_at(record, scene.ply), small=small), console)
