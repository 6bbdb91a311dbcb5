import shlex
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Annotated

import typer

from code9cli.arena.entrants import parse_entrant
from code9cli.arena.match import Match, Outcome, play_match
from code9cli.build import IS_COMPILED
from code9cli.cli import output
from code9cli.cli.failure import CHECK_FAILED, Failure
from code9cli.cli.options import parse_seed_option
from code9cli.cli.progress import ProgressBar
from code9cli.collection.statistics import Score, points_of
from code9cli.files.interrupts import uninterrupted
from code9cli.game.wording import counted
from code9cli.notation.text_writer import write_text
from code9cli.record.record import random_seed
from code9cli.view.safe_text import visible
from code9cli.view.terminal.layout import table, texts, trimmed
from code9cli.view.terminal.theme import Theme

EXAMPLES = (
    "code9 match greedy random --games 20 > games.c9n",
    'code9 match "python mybot.py" greedy --seed ci --min-score 0.5 > games.c9n',
    "code9 match ./mybot engine:nodes=5000 greedy --games 300 --jobs 4 > games.c9n",
)
DEFAULT_DEALS = 50
_MOST = 10**15
_A_DAY = 86_400_000


def command(
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT...",
            help="Two to four of: random, greedy, engine, engine:nodes=N, or a command in quotes.",
            show_default=False,
        ),
    ],
    games: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help=f"How many games; by default {DEFAULT_DEALS} for each bot."),
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Any text: the same seed gives the same deals.")
    ] = None,
    start: Annotated[int, typer.Option(min=1, metavar="K", help="The number of the first game.")] = 1,
    time: Annotated[int, typer.Option(min=1, max=_A_DAY, metavar="MS", help="Milliseconds a move.")] = 100,
    jobs: Annotated[int, typer.Option(min=1, max=1024, metavar="N", help="Games played at once.")] = 1,
    min_score: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="Exit with 1 if the first bot scores less, as in 0.5."),
    ] = None,
) -> None:
    """Play bots against each other, every deal from every seat."""

    games = games or DEFAULT_DEALS * len(bots)
    _check_call(bots, seed, start, games, min_score)
    entrants = tuple(parse_entrant(bot, time) for bot in bots)
    match = Match(entrants, parse_seed_option(seed) or random_seed(), time)
    if "engine" in bots and not IS_COMPILED:
        output.say(
            "note: this build is not compiled, so engine takes far longer than --time; see engine:nodes=N\n"
        )
    board = Scoreboard(len(bots), games)
    try:
        with (
            board.bar,
            closing(play_match(match, range(start, start + games), jobs)) as played,
        ):
            for outcome in played:
                with uninterrupted():
                    with board.bar.aside(sys.stdout.isatty()):
                        output.write(write_text(outcome.record))
                        output.flush()
                    board.add(outcome)
    except KeyboardInterrupt:
        if 0 < board.games < games:
            rest = f"--start {start + board.games} --games {games - board.games}"
            rest = f"--seed {shlex.quote(match.seed)} {rest}"
            output.say(f"\n{_summary(board, match.seed, start)}to carry on: {visible(rest)}\n")
        raise
    output.say(_summary(board, match.seed, start))
    score = board.scores[0].estimate().value
    if min_score is not None and score < min_score:
        raise Failure(
            f"{board.names[0]} scored {score:.4g}, below --min-score {min_score:g}", status=CHECK_FAILED
        )


def _check_call(bots: list[str], seed: str | None, start: int, games: int, min_score: float | None) -> None:
    if len(bots) == 1:
        raise Failure("a match needs two to four bots", f"try: code9 match {shlex.quote(bots[0])} greedy")
    if len(bots) > 4:
        raise Failure(
            f"a match takes two to four bots, not {len(bots)}", 'quote a command: "python mybot.py"'
        )
    if seed is None and start > 1:
        raise Failure("--start needs the --seed of the match to carry on", "it is the first game's Seed tag")
    if start + games > _MOST:
        raise Failure(f"games are numbered up to {_MOST:,}")
    if min_score is not None and not 0 <= min_score <= 1:
        raise Failure(f"--min-score is a share from 0 to 1, not {min_score:g}", "half the points is 0.5")


def _summary(board: "Scoreboard", seed: str, start: int) -> str:
    size, deals = len(board.scores), counted(board.scores[0].deals, "deal")
    is_even = (start - 1) % size == 0 and board.games % size == 0
    uneven = (
        "" if is_even else f"note: a deal takes {size} games, so not every deal was played from every seat\n"
    )
    return f"{counted(board.games, 'game')} on {deals}, seed {visible(seed)}\n{board.table()}{uneven}"


_FORFEITS_TOLD = 5
_ERROR_LINES_TOLD = 8


class Scoreboard:
    def __init__(self, bots: int, games: int) -> None:
        self.scores = [Score() for _ in range(bots)]
        self.names: tuple[str, ...] = ()
        self.games = 0
        self._forfeits: Counter[int] = Counter()
        self.bar = ProgressBar(games)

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
        shares = (f"{visible(name)[:16]} {score.estimate().value:.0%}" for name, score in self._entries())
        self.bar.advance(lambda: "  ".join(shares))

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
        with self.bar.aside():
            output.say("".join(f"{visible(line)}\n" for line in lines))

    def table(self) -> str:
        """A name ends its row, so that no script can shift the columns."""
        estimates, standings = (
            [each.estimate() for each in self.scores],
            [each.standing for each in self.scores],
        )
        columns = {
            " score": [f"{each.value:.1%}" for each in estimates],
            "95% interval": [f"{each.low:.1%} to {each.high:.1%}" for each in estimates],
            "won": [str(each.wins) for each in standings],
            "shared": [str(each.draws) for each in standings],
            "lost": [str(each.losses) for each in standings],
            "forfeits": [str(self._forfeits[bot]) for bot in range(len(self.scores))],
            "bot": [visible(name) for name in self.names],
        }
        rows = table(
            {heading: texts(cells) for heading, cells in columns.items()}, Theme(width=500), names="bot"
        )
        return "".join("".join(segment.text for segment in trimmed(row)) + "\n" for row in rows)
