"""Runs a `match` or a `tournament`: checks the options, plays and saves the games, and prints the score."""

import os
import shlex
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace

from code9cli.arena.contest import Contest
from code9cli.arena.entrants import parse_entrants
from code9cli.arena.match import Match, PlayedGame
from code9cli.arena.resume import CannotResume, SavedGames, why_not_an_earlier_run, with_names
from code9cli.arena.schedule import Lineup, label_of
from code9cli.build import IS_COMPILED
from code9cli.cli import output
from code9cli.cli.failure import CHECK_FAILED, Failure, refusal
from code9cli.cli.inputs import Inputs
from code9cli.cli.matches.files import MatchFiles
from code9cli.cli.matches.options import DEFAULT_DEALS, MatchOptions
from code9cli.cli.options import at_most_one, parse_seed_option
from code9cli.cli.output.progress import GameProgress
from code9cli.collection.scoreboard import Scoreboard
from code9cli.collection.sprt import Sprt
from code9cli.files.causes import WriteError
from code9cli.files.growing import GrowingFile
from code9cli.files.interrupts import uninterrupted
from code9cli.files.streams import file_id, is_stream
from code9cli.game.wording import counted
from code9cli.record.record import Record, random_seed
from code9cli.view.safe_text import visible
from code9cli.view.terminal.scoreboard import progress_text, scoreboard_text

_MAX_ROUNDS = 10**15
_ENDLESS = _MAX_ROUNDS - 2
_FORFEITS_SHOWN = 5


@dataclass(kw_only=True)
class MatchRun(MatchOptions):
    """One call, with all its options."""

    tables: Sequence[Lineup]
    first: int
    """The number of games before this run's."""
    bots: list[str]
    games: int | None
    force: bool
    needs_verdict: bool = False

    def run(self, sprt: Sprt | None = None) -> Scoreboard:
        """Returns the score of a finished run. One that is cut off prints it, and raises the cause."""
        self._check_options(sprt)
        self._check_paths()
        deals = _read_deals(self.deals, len(self.tables[0])) if self.deals else []
        games, board = self._schedule(len(deals), sprt), Scoreboard(sprt)
        contest = Contest(self.tables, games, deals, board, self.strict, self.needs_verdict)
        with ExitStack() as stack:
            files = MatchFiles(stack, self.output, self.transcript, self.summary, self.resume)
            try:
                match = self._match(contest, files.earlier_games())
            except CannotResume as error:
                raise Failure(*error.args) from None
            cut = None
            try:
                self._play(contest, match, files)
            except (KeyboardInterrupt, Failure, OSError) as error:
                if not board.games:
                    raise
                cut = error
            rest = contest.games_left()
            board.close()
            output.say("\n" * isinstance(cut, KeyboardInterrupt) + scoreboard_text(board, match.seed))
            if cut:
                with suppress(WriteError):  # as on a full disk, which is being reported already
                    files.write_summary(board)
                if rest:
                    output.say(f"to carry on: {self._how_to_carry_on(rest, match.seed, sprt)}\n")
                raise cut
            files.write_summary(board)
            files.finish(keeps_old=board.games < len(games) and contest.stopped_by() is not None)
        if self.strict and (loser := contest.stopped_by()):
            raise Failure(f"{loser} forfeited a game, and --strict allows none", status=CHECK_FAILED)
        return board

    @property
    def has_file(self) -> bool:
        """Whether the games go to a regular file, which can be read back."""
        return self.output is not None and not is_stream(self.output)

    def _check_options(self, sprt: Sprt | None) -> None:
        at_most_one(deals=self.deals, fair=self.fair)
        if self.resume and not self.has_file:
            raise Failure("--resume needs --output with a regular file", "as in --resume -o games.c9n")
        if self.first and sprt:
            advice = "for one test over all the games, use --resume, or code9 stats --by match --sprt"
            output.warn("with --start, --sprt leaves out the earlier games", advice)

    def _require_earlier_run(self, path: str, match: Match, contest: Contest) -> None:
        if self.first:
            advice = "to add to them, use --resume in place of --start; or give each piece its own file"
            raise refusal(f"--output would replace the earlier games in {path}", advice)
        if cause := why_not_an_earlier_run(path, match.names, len(contest.games), contest.board.sprt):
            advice = "to carry on a match of these bots, add --resume; or write to another file"
            raise refusal(f"{path} would be lost: {cause}", advice)

    def _check_paths(self) -> None:
        written = [
            path for path in (self.output, self.transcript, self.summary) if path and not is_stream(path)
        ]
        taken = set[object]()
        if not self.has_file:
            taken.add(file_id(sys.stdout if self.output in (None, "-") else self.output))
        for path in written:
            if (identity := file_id(path) or os.path.realpath(path)) in taken:
                raise Failure("the games, --summary and --transcript each need a file of their own")
            taken.add(identity)

    def _schedule(self, deals: int, sprt: Sprt | None) -> range:
        """The games to play, numbered from 0 over all the tables."""
        size, earlier = len(self.tables[0]), self.first // len(self.tables)
        if self.games or not (deals or sprt):
            end = earlier + (self.games or DEFAULT_DEALS * size)
        else:
            end = max(deals * size or _ENDLESS, earlier + 1)
        if end >= _MAX_ROUNDS:
            raise Failure(f"games are numbered up to {_MAX_ROUNDS:,}")
        if deals and end > deals * size:
            raise Failure(
                f"{self.deals} holds {counted(deals, 'deal')}, enough for {deals * size} games, not {end}"
            )
        return range(self.first, end * len(self.tables))

    def _match(self, contest: Contest, earlier: GrowingFile | None) -> Match:
        """Settles the seed and the bots. It resumes the earlier games, or checks that they may go."""
        saved = SavedGames(earlier, self.force) if earlier and self.resume else None
        entrants, seed = parse_entrants(self.bots, self.time), parse_seed_option(self.seed)
        if saved and not seed:
            seed = saved.seed(next(contest.fixtures()), self.fair)
        if self.first and not seed:
            raise Failure("--start needs the --seed of the match", "it is the first game's Seed tag")
        if not IS_COMPILED and any(entrant.name == "engine" and entrant.nodes for entrant in entrants):
            output.note("this build is not compiled, so engine takes far over --time; see engine:nodes=N")
        seed = seed or random_seed()
        match = Match(entrants, seed, self.time, self.grace, self.fair, self.info, bool(self.transcript))
        if saved:
            contest.resume(match := with_names(match), saved)
            output.note(f"resuming after the {counted(contest.board.games, 'game')} in {self.output}")
        elif earlier and not self.force:
            self._require_earlier_run(earlier.path, match := with_names(match), contest)
        return match

    def _play(self, contest: Contest, match: Match, files: MatchFiles) -> None:
        board = contest.board
        bar = GameProgress(len(contest.games) if self.games or not board.sprt else None, board.games)
        with bar, closing(contest.play(match, self.jobs)) as outcomes:
            for outcome in outcomes:
                with uninterrupted():
                    with bar.aside(files.reach_terminal or not board.games):
                        files.write_game(outcome)
                        board.add_record(outcome.record)
                        files.write_transcript(outcome)
                    if report := _forfeit_report(outcome, board):
                        with bar.aside():
                            output.say(report)
                bar.count_game(lambda: progress_text(board))

    def _how_to_carry_on(self, rest: range, seed: str, sprt: Sprt | None) -> str:
        if self.has_file:
            return "run the same command with --resume"
        resume = "with these games saved in FILE, add --resume -o FILE"
        if sprt:
            return resume
        tables = len(self.tables)
        flags = f"--seed {shlex.quote(seed)} --start {label_of(rest.start, tables)}"
        flags += f" --games {rest.stop // tables - rest.start // tables}"
        return f"{visible(flags)}\n         or: {resume}"


def _read_deals(path: str, players: int) -> list[Record]:
    """The distinct starting positions of the file's games."""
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


def _forfeit_report(outcome: PlayedGame, board: Scoreboard) -> str:
    """Lines for standard error, for each bot's first few forfeits."""
    if not outcome.forfeit:
        return ""
    count = board.entries[outcome.names[outcome.forfeiter]].forfeits
    lines = [f"game {outcome.record.tags['Round']}: {outcome.forfeit_message()}"]
    lines += outcome.forfeit.quoted_errors()
    if count == _FORFEITS_SHOWN:
        lines.append("   (any more of its forfeits are told in the records only)")
    return "".join(f"{visible(line)}\n" for line in lines) if count <= _FORFEITS_SHOWN else ""
