"""What someone at a terminal is shown while they wait."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Self

from code9cli.build import IS_COMPILED
from code9cli.cli import output
from code9cli.language import _


def mention_effort(asked: int | None, default: int) -> None:
    if not IS_COMPILED and asked is None:
        output.note(
            _(
                "this plain Python build is slow, so it searches only {nodes} nodes a position;"
                " --nodes asks for more",
                nodes=default,
            )
        )


class ProgressBar:
    """Shown inside a `with`, on standard error if that is a terminal, and gone afterwards."""

    def __init__(self, total: int | None, text: str = "") -> None:
        self._bar = None
        if sys.stderr.isatty():
            from rich import progress

            from code9cli.cli.console import stderr_console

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
            self._task = self._bar.add_task(text, total=total)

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
        """For writing to the terminal that the bar is on."""
        if is_needed:
            self.__exit__()
        yield
        if is_needed:
            self.__enter__()
