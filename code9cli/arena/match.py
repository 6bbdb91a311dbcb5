"""Plays fixtures. A game depends only on the seed and its fixture, so any split joins to the whole."""

from collections.abc import Container, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, islice
from random import Random
from threading import Lock
from time import perf_counter
from typing import NamedTuple

from code9cli.arena.entrants import Entrant, settled_names
from code9cli.arena.game import Player, RefereedGame, play_out
from code9cli.arena.players import EnginePlayer, GreedyPlayer, RandomPlayer
from code9cli.arena.protocol import GRACE_MILLISECONDS, ExternalBot, Forfeit, dismiss, kill_for_good
from code9cli.arena.schedule import Fixture, Table, fixtures
from code9cli.game.deal import batch_seed
from code9cli.parallel import ordered_map
from code9cli.record.record import Record, deal
from code9cli.record.tree import Note
from code9cli.review.fairness import fair_seed

_QUICK_GAMES_A_TASK = 16
_ROUNDS_TO_LEARN_NAMES = 4
_MOST_RUNNING = 16


class Match(NamedTuple):
    entrants: tuple[Entrant, ...]
    seed: str
    milliseconds: int
    grace: int = GRACE_MILLISECONDS
    is_fair: bool = False
    keeps_info: bool = False
    keeps_transcript: bool = False


class Outcome(NamedTuple):
    """One game. Bots are counted as they were given, from 0."""

    record: Record
    bots: tuple[int, ...]
    """The bot in each seat, in order of play."""
    names: tuple[str, ...]
    """Each bot's name. Until `play_match` settles them, one that did not greet has none."""
    transcript: list[tuple[int, str]]
    """Each line with the bot that it was to or from."""
    forfeit: Forfeit | None = None
    forfeiter: int = -1

    def complaint(self) -> str:
        return f"{self.names[self.forfeiter]} forfeits: it {self.forfeit.reason}." if self.forfeit else ""


def play_match(
    match: Match, tables: Sequence[Table], games: range, jobs: int = 1, deals: Sequence[Record] = ()
) -> Generator[Outcome, None, None]:
    """These games of the schedule, in order. Closing the generator ends every bot.

    Raises Code9Error, before it yields a game, if a bot can't be started.
    """
    is_quick = not match.is_fair and not any(entrant.command or entrant.nodes for entrant in match.entrants)
    size, waiting = _QUICK_GAMES_A_TASK if is_quick and jobs > 1 else 1, fixtures(tables, games, deals)
    tasks = iter(lambda: list(islice(waiting, size)), [])
    jobs = min(jobs, len(games[::size]))
    cleanup = _end_worker if jobs > 1 else _dismiss_bots
    with closing(ordered_map(partial(_play_games, match), tasks, jobs, cleanup=cleanup)) as results:
        outcomes = (outcome for _, outcomes in results for outcome in outcomes)
        yield from _with_names(match, outcomes, _ROUNDS_TO_LEARN_NAMES * len(tables))


def _with_names(match: Match, outcomes: Iterator[Outcome], most_held: int) -> Iterator[Outcome]:
    """A bot has one name for the whole match, so games wait a little for one that has not yet greeted."""
    held: list[Outcome] = []
    heard = [""] * len(match.entrants)
    for outcome in islice(outcomes, most_held):
        held.append(outcome)
        heard = [old or new for old, new in zip(heard, outcome.names, strict=True)]
        if all(heard):
            break
    names = settled_names(match.entrants, heard)
    return (_named(outcome._replace(names=names)) for outcome in chain(held, outcomes))


def _named(outcome: Outcome) -> Outcome:
    record = outcome.record
    players = {suit: outcome.names[bot] for suit, bot in zip(record.order, outcome.bots, strict=True)}
    record = replace(record, players=players)
    if outcome.forfeit:
        record = record.annotate(-1, comment=outcome.complaint())
    return outcome._replace(record=record)


_bots: dict[int, ExternalBot] = {}
"""The programs that this process is running."""

_playing = Lock()


def _dismiss_bots(spared: Container[int] = ()) -> None:
    dismiss([_bots.pop(index) for index in list(_bots) if index not in spared])


def _end_worker() -> None:
    if _playing.acquire(blocking=False):
        _dismiss_bots()
    else:
        kill_for_good(list(_bots.values()))


def _play_games(match: Match, task: list[Fixture]) -> list[Outcome]:
    with _playing:
        return [_play_game(match, fixture) for fixture in task]


def _play_game(match: Match, fixture: Fixture) -> Outcome:
    bots, seed = fixture.bots, batch_seed(match.seed, fixture.deal)
    start = fixture.start or _dealt(seed, len(bots), match.is_fair)
    game = RefereedGame(replace(start, tags={"Round": fixture.label, **start.tags}))
    transcript: list[tuple[int, str]] = []
    notes: dict[int, Note] = {}
    names, forfeits = _greet(match, bots, transcript)
    if not forfeits:
        dice = [Random(f"{seed} {fixture.rotation} {seat}") for seat in range(len(bots))]
        players = [_player(match, bot, dice[seat]) for seat, bot in enumerate(bots)]
        try:
            play_out(game, [_Timed(player, notes) for player in players] if match.keeps_info else players)
        except Forfeit as forfeit:
            forfeits[bots[game.board.seat]] = forfeit
    # Of several that fail to greet, the first in order of play loses, so that the losses go round.
    loser = min(forfeits, key=bots.index, default=-1)
    if forfeits:
        game.forfeit(bots.index(loser))
    record = replace(game.record(), notes=notes)
    return Outcome(record, bots, names, transcript.copy(), forfeits.get(loser), loser)


@lru_cache(maxsize=4)
def _dealt(seed: str, players: int, is_fair: bool) -> Record:
    return deal(fair_seed(seed, players) if is_fair else seed, players=players)


def _greet(
    match: Match, bots: Table, transcript: list[tuple[int, str]]
) -> tuple[tuple[str, ...], dict[int, Forfeit]]:
    if len(_bots) >= _MOST_RUNNING:
        _dismiss_bots(spared=bots)
    names, forfeits = ["" if entrant.command else entrant.name for entrant in match.entrants], {}

    def log(index: int, line: str) -> None:
        if match.keeps_transcript:
            transcript.append((index, line))

    for index in sorted(bots):
        if (entrant := match.entrants[index]).command:
            bot = _bots.setdefault(index, ExternalBot(entrant.command, match.milliseconds, match.grace))
            try:
                names[index] = bot.greet(partial(log, index)) or entrant.name
            except Forfeit as forfeit:
                forfeits[index] = forfeit
    return tuple(names), forfeits


def _player(match: Match, bot: int, dice: Random) -> Player:
    entrant = match.entrants[bot]
    if entrant.command:
        return _bots[bot]
    if entrant.nodes:
        return EnginePlayer(entrant.nodes)
    return GreedyPlayer(dice) if entrant.name == "greedy" else RandomPlayer(dice)


class _Timed(NamedTuple):
    """Notes each move's time, and what the bot said of it."""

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
