"""What `match` and `tournament` share: their options, and the run from the first game to the figures."""

import os
import shlex
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from typing import IO, Annotated

import typer

from code9cli.arena.entrants import parse_entrants
from code9cli.arena.match import Match, Outcome, play_match
from code9cli.arena.schedule import Table, label_of
from code9cli.build import IS_COMPILED
from code9cli.cli import output
from code9cli.cli.failure import CHECK_FAILED, Failure
from code9cli.cli.inputs import Inputs
from code9cli.cli.options import at_most_one, parse_seed_option
from code9cli.cli.progress import ProgressBar
from code9cli.collection.scoreboard import Scoreboard, played_in
from code9cli.collection.sprt import Sprt
from code9cli.files.atomic import replacing
from code9cli.files.interrupts import uninterrupted
from code9cli.game.wording import counted
from code9cli.notation.text_writer import write_text
from code9cli.record.record import Record, random_seed
from code9cli.view.export.stats import scoreboard_json
from code9cli.view.safe_text import visible
from code9cli.view.terminal.scoreboard import scoreboard_text, sprt_progress

DEFAULT_DEALS = 50
_MOST = 10**15
_A_DAY = 86_400_000
_FORFEITS_TOLD = 5
_ERROR_LINES_TOLD = 8

BOT_HELP = "random, greedy, engine, engine:nodes=N, or a command in quotes; NAME=BOT names one."
Seed = Annotated[
    str | None, typer.Option(metavar="TEXT", help="Any text: the same seed gives the same deals.")
]
Deals = Annotated[
    str | None, typer.Option(metavar="FILE", help="Play the deals of these records, each once.")
]
Fair = Annotated[bool, typer.Option("--fair", help="Play only level deals.")]
Time = Annotated[int, typer.Option(min=1, max=_A_DAY, metavar="MS", help="Milliseconds a move.")]
Grace = Annotated[int, typer.Option(min=0, max=_A_DAY, metavar="MS", help="How late a move may be.")]
Jobs = Annotated[int, typer.Option(min=1, max=1024, metavar="N", help="Games played at once.")]
Strict = Annotated[bool, typer.Option("--strict", help="Stop and exit with 1 if any bot forfeits.")]
Info = Annotated[bool, typer.Option("--info", help="Record each move's time, and the bot's info line.")]
Transcript = Annotated[
    str | None, typer.Option(metavar="FILE", help="Keep all that the bots are sent and say.")
]
Summary = Annotated[str | None, typer.Option(metavar="FILE", help="Write the figures as JSON.")]


@dataclass
class Contest:
    """The options of a call. `first` is the number of games that come before this run's."""

    bots: list[str]
    tables: Sequence[Table]
    first: int
    rounds: int | None
    seed: str | None
    deals: str | None
    fair: bool
    time: int
    grace: int
    jobs: int
    strict: bool
    info: bool
    transcript: str | None
    summary: str | None

    def run(self, sprt: Sprt | None = None) -> Scoreboard:
        self._check()
        deals = _read_deals(self.deals, len(self.tables[0])) if self.deals else []
        games = self._games(len(deals), sprt)
        seed, entrants = parse_seed_option(self.seed) or random_seed(), parse_entrants(self.bots, self.time)
        match = Match(entrants, seed, self.time, self.grace, self.fair, self.info, bool(self.transcript))
        if not IS_COMPILED and any(entrant.name == "engine" and entrant.nodes for entrant in entrants):
            output.say(
                "note: this build is not compiled, so engine takes far over --time; see engine:nodes=N\n"
            )
        board, bar = Scoreboard(sprt), ProgressBar(None if sprt else len(games))
        with ExitStack() as files:
            summary = (
                files.enter_context(replacing(self.summary, output.say_waiting)) if self.summary else None
            )
            log = (
                files.enter_context(open(self.transcript, "w", encoding="utf-8")) if self.transcript else None
            )
            interrupt = None
            try:
                with bar, closing(play_match(match, self.tables, games, self.jobs, deals)) as outcomes:
                    for outcome in outcomes:
                        with uninterrupted():
                            _take(outcome, board, bar, log)
                        if (self.strict and outcome.forfeit) or (sprt and sprt.is_better is not None):
                            break
            except KeyboardInterrupt as error:
                if not board.games:
                    raise
                interrupt = error
            board.close()
            if summary:
                summary.stream.write(scoreboard_json(board).encode())
        output.finish()
        output.say("\n" * bool(interrupt) + scoreboard_text(board, seed))
        if interrupt:
            self._say_how_to_carry_on(games[board.games :], seed)
            raise interrupt
        if self.strict and (losers := [name for name, entry in board.entries.items() if entry.forfeits]):
            raise Failure(f"{losers[0]} forfeited a game, and --strict allows none", status=CHECK_FAILED)
        return board

    def _check(self) -> None:
        at_most_one(deals=self.deals, fair=self.fair)
        if self.seed is None and self.first:
            raise Failure(
                "--start needs the --seed of the match to carry on", "it is the first game's Seed tag"
            )
        records = output.file.path if output.file else None
        if records and self.first and os.path.isfile(records) and os.path.getsize(records):
            raise Failure(
                f"--output would replace the earlier games in {records}", "give each piece its own file"
            )
        paths = [
            os.path.realpath(path) for path in (self.deals, self.transcript, self.summary, records) if path
        ]
        if len(set(paths)) < len(paths):
            raise Failure("--deals, --output, --summary and --transcript each need a file of their own")

    def _games(self, deals: int, sprt: Sprt | None) -> range:
        size, earlier = len(self.tables[0]), self.first // len(self.tables)
        unasked = (
            max(deals * size - earlier, 1) if deals else _MOST - earlier - 2 if sprt else DEFAULT_DEALS * size
        )
        end = earlier + (self.rounds or unasked)
        if end + 1 > _MOST:
            raise Failure(f"games are numbered up to {_MOST:,}")
        if deals and end > deals * size:
            raise Failure(
                f"{self.deals} holds {counted(deals, 'deal')}, enough for {deals * size} games, not {end}"
            )
        return range(self.first, end * len(self.tables))

    def _say_how_to_carry_on(self, rest: range, seed: str) -> None:
        if rest:
            tables = len(self.tables)
            flags = f"--seed {shlex.quote(seed)} --start {label_of(rest.start, tables)}"
            is_endless = rest.stop // tables >= _MOST - 2
            count = "" if is_endless else f" --games {rest.stop // tables - rest.start // tables}"
            output.say(f"to carry on: {visible(flags)}{count}\n")


def _read_deals(path: str, players: int) -> list[Record]:
    deals: dict[object, Record] = {}
    with Inputs([path], None) as inputs:
        for number, record in enumerate(inputs.records(), 1):
            if len(record.order) != players:
                raise Failure(
                    f"--deals: game {number} of {path} is for {len(record.order)} players, not {players}"
                )
            if record.start.result != "*":
                raise Failure(f"--deals: game {number} of {path} is over before it starts")
            tags = {name: record.tags[name] for name in ("Seed", "Position") if name in record.tags}
            deals.setdefault(
                record.start, replace(record, moves=(), notes={}, players={}, tags=tags, result="*")
            )
        if inputs.status or not deals:
            raise Failure(f"--deals: {path} can't be used, so no game was played")
    return list(deals.values())


def _take(outcome: Outcome, board: Scoreboard, bar: ProgressBar, log: IO[str] | None) -> None:
    with bar.aside(output.is_terminal()):
        output.write(write_text(outcome.record))
        output.flush()
    game, label = played_in(outcome.record), outcome.record.tags["Round"]
    assert game
    board.add(game)
    if log:
        lines = [f"game {label}", *(f"{outcome.names[bot]} {line}" for bot, line in outcome.transcript)]
        log.writelines(f"{visible(line)}\n" for line in lines)
        log.flush()
    if (
        outcome.forfeit
        and (count := board.entries[outcome.names[outcome.forfeiter]].forfeits) <= _FORFEITS_TOLD
    ):
        lines = [f"game {label}: {outcome.complaint()}"]
        lines += [
            f"   | {line[:200]}" for line in outcome.forfeit.errors.rstrip().splitlines()[-_ERROR_LINES_TOLD:]
        ]
        if count == _FORFEITS_TOLD:
            lines.append("   (any more of its forfeits are told in the records only)")
        with bar.aside():
            output.say("".join(f"{visible(line)}\n" for line in lines))
    bar.advance(lambda: _progress(board))


def _progress(board: Scoreboard) -> str:
    scores = [(name, entry.score) for name, entry in board.entries.items() if entry.score.deals]
    shares = [f"{visible(name)[:16]} {score.estimate().value:.0%}" for name, score in scores[:4]]
    return "  ".join(
        [f"{board.games} games", sprt_progress(board.sprt), *shares[:1]] if board.sprt else shares
    )
