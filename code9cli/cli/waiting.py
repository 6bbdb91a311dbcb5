"""What someone at a terminal is shown while the engine thinks."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from code9cli.cli import output
from code9cli.cli.build import build_name


def mention_slow_build() -> None:
    if sys.stderr.isatty() and build_name() != "compiled":
        output.say(
            "code9: this plain Python build searches many times more slowly; --nodes sets the effort\n"
        )


class ReviewBar:
    """A progress bar that is gone whenever something else may be written."""

    def __init__(self) -> None:
        self._games = 0

    @contextmanager
    def shown(self, positions: int | None) -> Iterator[Callable[[], None]]:
        """For the next game. Gives what to call after each position; with None, the bar only pulses."""
        self._games += 1
        if not sys.stderr.isatty():
            yield lambda: None
            return
        from rich.progress import Progress

        from code9cli.cli.terminal import stderr_console

        bar = Progress(console=stderr_console(), transient=True, redirect_stdout=False, redirect_stderr=False)
        task = bar.add_task(f"Reviewing game {self._games}", total=positions)
        with bar:
            yield lambda: bar.advance(task)
