"""What `match` says on standard error: the progress bar, forfeits and the final score."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from code9cli.arena.match import Outcome
from code9cli.arena.score import Score
from code9cli.cli import output
from code9cli.collection.scores import points_of
from code9cli.view.safe_text import visible

if TYPE_CHECKING:
    from rich.progress import Progress

_FORFEITS_TOLD = 5
_ERROR_LINES_TOLD = 8


class Scoreboard:
    def __init__(self, bots: int, games: int) -> None:
        self.scores = [Score() for _ in range(bots)]
        self.names: tuple[str, ...] = ()
        self.games = 0
        self._total = games
        self._forfeits: Counter[int] = Counter()
        self._bar: Progress | None = None

    @contextmanager
    def showing_progress(self) -> Iterator[None]:
        if not sys.stderr.isatty():
            yield
            return
        self._bar = _progress_bar()
        self._bar.add_task("", total=self._total)
        try:
            self._bar.start()
            yield
        finally:
            self._bar.stop()

    @contextmanager
    def bar_aside(self, is_needed: bool = True) -> Iterator[None]:
        """For writing to the terminal that the bar is on."""
        bar = self._bar if is_needed else None
        if bar:
            bar.stop()
        yield
        if bar:
            bar.start()

    def add(self, outcome: Outcome) -> None:
        record = outcome.record
        self.names = outcome.names
        self.games += 1
        points = points_of(record.result, "".join(record.order))
        for seat, bot in enumerate(outcome.bots):
            self.scores[bot].add(outcome.deal, points, seat)
        if outcome.forfeit:
            self._forfeits[outcome.forfeiter] += 1
            self._tell_forfeit(outcome, outcome.forfeit.errors)
        if self._bar:
            shares = (f"{visible(name)[:16]} {score.estimate().value:.0%}" for name, score in self._entries())
            self._bar.update(self._bar.task_ids[0], completed=self.games, description="  ".join(shares))

    def _entries(self) -> Iterator[tuple[str, Score]]:
        return zip(self.names, self.scores, strict=True)

    def _tell_forfeit(self, outcome: Outcome, errors: str) -> None:
        count = self._forfeits[outcome.forfeiter]
        if count > _FORFEITS_TOLD:
            return
        lines = [f"game {outcome.number}: {outcome.complaint()}"]
        lines += [f"   | {line[:200]}" for line in errors.rstrip().splitlines()[-_ERROR_LINES_TOLD:]]
        if count == _FORFEITS_TOLD:
            lines.append("   (any more of its forfeits are told in the records only)")
        with self.bar_aside():
            output.say("".join(f"{visible(line)}\n" for line in lines))

    def table(self) -> str:
        """A name ends its row, so that no script can shift the columns."""
        rows = [f"{'score':>6}  {'95% interval':>15}  {'won':>6} {'shared':>6} {'lost':>6} forfeits  bot"]
        for bot, (name, score) in enumerate(self._entries()):
            (value, low, high), standing = score.estimate(), score.standing
            counts = f"{standing.wins:>6} {standing.draws:>6} {standing.losses:>6} {self._forfeits[bot]:>8}"
            rows.append(f"{value:>6.1%}  {f'{low:.1%} to {high:.1%}':>15}  {counts}  {visible(name)}")
        return "".join(f"{row}\n" for row in rows)


def _progress_bar() -> "Progress":
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    from code9cli.cli.terminal import stderr_console

    return Progress(
        MofNCompleteColumn(),
        BarColumn(20),
        TimeRemainingColumn(compact=True),
        TextColumn("{task.description}", markup=False),
        console=stderr_console(),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
