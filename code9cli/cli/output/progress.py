"""Progress bars, and progress lines for a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Self

from code9cli.build import IS_COMPILED, compile_error
from code9cli.cli import output
from code9cli.language import _

_SECONDS_TO_FIRST_LINE = 10
_SECONDS_BETWEEN_LINES = 30


def mention_compile_error() -> bool:
    """pip hides what a build prints, so this may be the first that the user hears of it."""
    if cause := compile_error():
        output.warn(
            _("code9 could not be compiled, so reviews take a hundred times as long: {cause}", cause=cause),
            _("correct that, and install it again; `pip install --verbose` shows the compiler's messages"),
        )
    return bool(cause)


def mention_plain_build(nodes: int | None = None) -> None:
    """Says why the default effort will be slow. Whoever gives `nodes` has chosen how long to wait."""
    if not IS_COMPILED and nodes is None and not mention_compile_error():
        output.note(
            _(
                "code9 was installed as plain Python, so this takes about a hundred times as long;"
                " install it again, without CODE9_PLAIN, for the compiled build"
            )
        )


class ProgressBar:
    """Shown inside a `with`, on standard error if that is a terminal, and gone afterwards."""

    def __init__(self, total: int | None, text: str = "", done: int = 0) -> None:
        self._bar = None
        if sys.stderr.isatty():
            from rich import progress

            from code9cli.cli.output.console import stderr_console

            self._bar = progress.Progress(
                *([progress.MofNCompleteColumn()] if total else []),
                progress.BarColumn(20),
                progress.TimeRemainingColumn(compact=True),
                progress.TextColumn("{task.description}", markup=False),
                console=stderr_console(),
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._task = self._bar.add_task(text, total=total, completed=done)

    def __enter__(self) -> Self:
        if self._bar:
            self._bar.start()
        return self

    def __exit__(self, *error: object) -> None:
        if self._bar:
            self._bar.stop()

    def advance(self, describe: Callable[[], str] | None = None) -> None:
        if self._bar:
            self._bar.update(self._task, advance=1, description=describe() if describe else None)

    @contextmanager
    def aside(self, is_needed: bool = True) -> Iterator[None]:
        """Hides the bar while the block writes to the terminal."""
        if is_needed:
            self.__exit__()
        yield
        if is_needed:
            self.__enter__()


class GameProgress(ProgressBar):
    """Counts games. Where standard error is no terminal, it gets a line now and then."""

    def __init__(self, total: int | None, done: int) -> None:
        super().__init__(total, done=done)
        self._total, self._done = total, done
        self._next_line_at = monotonic() + _SECONDS_TO_FIRST_LINE

    def count_game(self, score: Callable[[], str]) -> None:
        self._done += 1
        self.advance(score if self._total else lambda: f"{self._done} games  {score()}")
        if not self._bar and monotonic() >= self._next_line_at:
            self._next_line_at = monotonic() + _SECONDS_BETWEEN_LINES
            games = f"{self._done} of {self._total}" if self._total else self._done
            output.say(f"progress: {games} games  {score()}".rstrip() + "\n")
