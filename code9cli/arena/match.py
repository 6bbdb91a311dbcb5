"""Plays the games of a match or a tournament, in worker processes if asked.

A game depends only on the seed and its place in the schedule, so a match can be split or resumed anywhere.
"""

import sys
from collections.abc import Container, Generator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import lru_cache, partial
from hashlib import pbkdf2_hmac
from itertools import islice
from random import Random
from threading import Lock
from time import perf_counter
from typing import NamedTuple

from code9cli.arena.entrants import Entrant, built_in_player, settled_names
from code9cli.arena.game import Forfeit, Player, RefereedGame, play_out
from code9cli.arena.protocol import GRACE_MILLISECONDS, ExternalBot, kill_bots, quit_bots
from code9cli.arena.schedule import Fixture, Lineup, fixtures
from code9cli.game.deal import batch_seed
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.parallel import ordered_map
from code9cli.record.record import Record, deal
from code9cli.record.tree import Note
from code9cli.review.fairness import fair_seed

SEED_TAG = "MatchSeed"
"""Holds the match's seed in a game whose deal was given, and so doesn't show it."""
SETUP_TAG = "MatchSetup"
_QUICK_GAMES_A_TASK = 16
_MAX_RUNNING = 16


class Match(NamedTuple):
    entrants: tuple[Entrant, ...]
    seed: str
    milliseconds: int
    grace: int = GRACE_MILLISECONDS
    is_fair: bool = False
    keeps_info: bool = False
    keeps_transcript: bool = False
    names: tuple[str, ...] = ()
    """The bots' names, if they are known before the first game."""


class PlayedGame(NamedTuple):
    """One finished game. Bots are numbered from 0, in the order in which they were given."""

    record: Record
    bots: tuple[int, ...]
    """The bot in each seat, in order of play."""
    names: tuple[str, ...]
    """Each bot's name. A worker gives only those that it heard in this game."""
    transcript: list[tuple[int, str]]
    """Each line with the bot that it was to or from."""
    forfeit: Forfeit | None = None
    forfeiter: int = -1

    def forfeit_message(self) -> str:
        return f"{self.names[self.forfeiter]} forfeits: it {self.forfeit.reason}." if self.forfeit else ""


def play_match(
    match: Match, tables: Sequence[Lineup], games: range, jobs: int = 1, deals: Sequence[Record] = ()
) -> Generator[PlayedGame, None, None]:
    """Yields these games of the schedule, in order. Closing the generator ends every bot.

    Raises Code9Error, before it yields a game, if a bot can't be started.
    """
    if not games:
        return
    is_quick = not match.is_fair and not any(bot.command or bot.nodes or bot.level for bot in match.entrants)
    size, waiting = _QUICK_GAMES_A_TASK if is_quick and jobs > 1 else 1, fixtures(tables, games, deals)
    tasks = iter(lambda: list(islice(waiting, size)), [])
    jobs = min(jobs, len(games[::size]))
    cleanup = _end_worker if jobs > 1 else _quit_bots
    # A bot has one name for the whole match, so all must be known when the first game is written.
    names, first_table = match.names, tables[games[0] % len(tables)]
    heard = {
        bot: ask_name(match, bot) for bot in range(len(match.entrants)) if not (names or bot in first_table)
    }
    with closing(ordered_map(partial(_play_games, match), tasks, jobs, cleanup=cleanup)) as results:
        for outcome in (outcome for _, outcomes in results for outcome in outcomes):
            if not names:
                heard |= {bot: outcome.names[bot] or ask_name(match, bot) for bot in first_table}
                names = settled_names(match.entrants, [heard[bot] for bot in sorted(heard)])
            yield _with_names(outcome._replace(names=names))


def ask_name(match: Match, bot: int) -> str:
    """Starts a program only to hear its name. Empty for a built-in bot, or if it gives none."""
    if not (command := match.entrants[bot].command):
        return ""
    program = ExternalBot(command, match.milliseconds, match.grace)
    try:
        return program.greet(lambda line: None)
    except Forfeit:
        return ""
    finally:
        program.quit()


def start_of(match: Match, fixture: Fixture) -> Record:
    """The game before its first move, with its tags but no names."""
    start = fixture.start or _dealt(batch_seed(match.seed, fixture.deal), len(fixture.bots), match.is_fair)
    tags = {"Round": fixture.label, **start.tags}
    if fixture.start:
        tags[SEED_TAG] = match.seed
    if digest := setup_digest(match):
        tags[SETUP_TAG] = " ".join([digest, *program_checksums(match)])
    return replace(start, tags=tags)


@lru_cache(maxsize=1)
def setup_digest(match: Match) -> str:
    """Stands for the programs' commands and clocks. Empty if all bots are built in, as those can be replayed.

    A command may hold a secret, so the digest is salted, slow, and too short to single out a guess.
    """
    commands = [[word for word in bot.command if word != sys.executable] for bot in match.entrants]
    setup = ascii((commands, match.milliseconds, match.grace)).encode()
    return pbkdf2_hmac("sha256", setup, ascii(match.seed).encode(), 10_000, 3).hex() if any(commands) else ""


def program_checksums(match: Match) -> list[str]:
    return [bot.checksum for bot in match.entrants if bot.checksum]


def bot_that_differs(match: Match, fixture: Fixture, record: Record) -> int | None:
    """Replays a saved game, and returns the first built-in bot that would not have moved as it shows."""
    game, players = RefereedGame(start_of(match, fixture)), _built_in_players(match, fixture)
    for move in (MOVE_BY_NAME[name] for name in record.moves):
        bot = fixture.bots[game.board.seat]
        if bot in players and players[bot].choose(game) != move:
            return bot
        game.make(move)
    return None


def _with_names(outcome: PlayedGame) -> PlayedGame:
    record = outcome.record
    players = {suit: outcome.names[bot] for suit, bot in zip(record.order, outcome.bots, strict=True)}
    record = replace(record, players=players)
    if outcome.forfeit:
        record = record.annotate(-1, comment=outcome.forfeit_message())
    return outcome._replace(record=record)


_running: dict[int, ExternalBot] = {}
"""The programs that this process has started, by the bot's number."""

_playing = Lock()


def _quit_bots(keep: Container[int] = ()) -> None:
    quit_bots([_running.pop(bot) for bot in list(_running) if bot not in keep])


def _end_worker() -> None:
    if _playing.acquire(blocking=False):
        _quit_bots()
    else:
        kill_bots(list(_running.values()))


def _play_games(match: Match, task: list[Fixture]) -> list[PlayedGame]:
    with _playing:
        return [_play_game(match, fixture) for fixture in task]


def _play_game(match: Match, fixture: Fixture) -> PlayedGame:
    bots, game = fixture.bots, RefereedGame(start_of(match, fixture))
    transcript: list[tuple[int, str]] = []
    notes: dict[int, Note] = {}
    names, forfeits = _greet(match, bots, transcript)
    if not forfeits:
        built_in = _built_in_players(match, fixture)
        players = [built_in.get(bot) or _running[bot] for bot in bots]
        try:
            play_out(game, [_Timed(player, notes) for player in players] if match.keeps_info else players)
        except Forfeit as forfeit:
            forfeits[bots[game.board.seat]] = forfeit
    # Of several that fail to greet, the first in order of play loses, so that they share the losses.
    loser = min(forfeits, key=bots.index, default=-1)
    if forfeits:
        game.forfeit(bots.index(loser))
    record = replace(game.record(), notes=notes)
    return PlayedGame(record, bots, names, transcript.copy(), forfeits.get(loser), loser)


@lru_cache(maxsize=4)
def _dealt(seed: str, players: int, is_fair: bool) -> Record:
    return deal(fair_seed(seed, players) if is_fair else seed, players=players)


def _greet(
    match: Match, bots: Lineup, transcript: list[tuple[int, str]]
) -> tuple[tuple[str, ...], dict[int, Forfeit]]:
    """Tells the table's programs that a game begins. Returns every bot's name, if heard, and the failures."""
    if len(_running) >= _MAX_RUNNING:
        _quit_bots(keep=bots)
    names, forfeits = [""] * len(match.entrants), {}

    def log(bot: int, line: str) -> None:
        if match.keeps_transcript:
            transcript.append((bot, line))

    for bot in sorted(bots):
        if (entrant := match.entrants[bot]).command:
            program = _running.setdefault(bot, ExternalBot(entrant.command, match.milliseconds, match.grace))
            try:
                names[bot] = program.greet(partial(log, bot)) or entrant.name
            except Forfeit as forfeit:
                forfeits[bot] = forfeit
                names[bot] = entrant.given_name
    return tuple(names), forfeits


def _built_in_players(match: Match, fixture: Fixture) -> dict[int, Player]:
    """By the bot's number. Each has its own random numbers, which depend only on the seed and the seat."""
    seed = f"{batch_seed(match.seed, fixture.deal)} {fixture.rotation}"
    return {
        bot: built_in_player(match.entrants[bot], Random(f"{seed} {seat}"))
        for seat, bot in enumerate(fixture.bots)
        if not match.entrants[bot].command
    }


class _Timed(NamedTuple):
    """A player whose time for each move, and `info` line, go into `notes`."""

    player: Player
    notes: dict[int, Note]

    def choose(self, game: RefereedGame) -> int:
        began = perf_counter()
        move = self.player.choose(game)
        values = {"emt": f"{perf_counter() - began:.4f}"}
        if isinstance(self.player, ExternalBot) and self.player.info:
            values["info"] = self.player.info
        self.notes[len(game.moves) + 1] = Note(values=values)
        return move
