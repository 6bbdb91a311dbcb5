"""The games of a match. Each depends only on the seed and its number, so any split joins to the whole."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from random import Random
from threading import Lock
from typing import NamedTuple

from code9cli.arena.entrants import Entrant, distinct
from code9cli.arena.game import Game, Player, play_out
from code9cli.arena.players import EnginePlayer, GreedyPlayer, RandomPlayer
from code9cli.arena.protocol import ExternalBot, Forfeit, dismiss, kill_for_good
from code9cli.game.deal import batch_seed, seating
from code9cli.parallel import ordered_map
from code9cli.record.record import Record, deal
from code9cli.record.results import result_of_giving_up

_QUICK_GAMES_A_TASK = 16
_GAMES_TO_LEARN_NAMES = 4


class Match(NamedTuple):
    entrants: tuple[Entrant, ...]
    seed: str
    milliseconds: int


class Outcome(NamedTuple):
    """One game. Bots are counted as they were given, from 0."""

    number: int
    deal: int
    bots: tuple[int, ...]
    """The bot in each seat, in order of play."""
    record: Record
    names: tuple[str, ...]
    """Each bot's name. Until `play_match` settles them, one that did not greet has none."""
    forfeit: Forfeit | None = None
    forfeiter: int = -1

    def complaint(self) -> str:
        return f"{self.names[self.forfeiter]} forfeits: it {self.forfeit.reason}." if self.forfeit else ""


def play_match(match: Match, numbers: range, jobs: int) -> Generator[Outcome, None, None]:
    """The games with these numbers, in order. Closing the generator ends every bot.

    Raises Code9Error, before any game, if a bot can't be started.
    """
    is_quick = not any(entrant.command or entrant.nodes for entrant in match.entrants)
    size = _QUICK_GAMES_A_TASK if is_quick and jobs > 1 else 1
    tasks = (range(first, min(first + size, numbers.stop)) for first in numbers[::size])
    jobs = min(jobs, len(numbers[::size]))
    cleanup = _end_worker if jobs > 1 else _dismiss_bots
    with closing(ordered_map(partial(_play_games, match), tasks, jobs, cleanup=cleanup)) as results:
        yield from _with_names(match, (outcome for _, outcomes in results for outcome in outcomes))


def _with_names(match: Match, outcomes: Iterator[Outcome]) -> Iterator[Outcome]:
    """A bot has one name for the whole match, so games wait a little for one that has not yet greeted."""
    held: list[Outcome] = []
    heard = [""] * len(match.entrants)
    for outcome in outcomes:
        held.append(outcome)
        heard = [old or new for old, new in zip(heard, outcome.names, strict=True)]
        if all(heard) or len(held) == _GAMES_TO_LEARN_NAMES:
            break
    names = tuple(distinct([name or bot.name for name, bot in zip(heard, match.entrants, strict=True)]))
    for part in (held, outcomes):
        for outcome in part:
            yield _named(outcome._replace(names=names))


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


def _dismiss_bots() -> None:
    dismiss([_bots.pop(index) for index in list(_bots)])


def _end_worker() -> None:
    if _playing.acquire(blocking=False):
        _dismiss_bots()
    else:
        kill_for_good(list(_bots.values()))


def _play_games(match: Match, numbers: range) -> list[Outcome]:
    with _playing:
        return [_play_game(match, number) for number in numbers]


def _play_game(match: Match, number: int) -> Outcome:
    size = len(match.entrants)
    earlier_deals, rotation = divmod(number - 1, size)
    seed = batch_seed(match.seed, earlier_deals + 1)
    bots = tuple(seating(size, earlier_deals + 1, rotation))
    start = deal(seed, players=size)
    game = Game(replace(start, tags={"Round": str(number), **start.tags}))
    names, forfeits = _greet(match)
    if not forfeits:
        dice = [Random(f"{seed} {rotation} {seat}") for seat in range(size)]
        try:
            play_out(game, [_player(match, bot, dice[seat]) for seat, bot in enumerate(bots)])
        except Forfeit as forfeit:
            forfeits[bots[game.board.seat]] = forfeit
    outcome = Outcome(number, earlier_deals + 1, bots, game.record(), names)
    if not forfeits:
        return outcome
    # Of several that fail to greet, the first in order of play loses, so that the losses go round.
    loser = min(forfeits, key=bots.index)
    result = result_of_giving_up(start.order[bots.index(loser)], "".join(start.order))
    record = outcome.record.finish(result, "forfeit")
    return outcome._replace(record=record, forfeit=forfeits[loser], forfeiter=loser)


def _greet(match: Match) -> tuple[tuple[str, ...], dict[int, Forfeit]]:
    names, forfeits = [entrant.name for entrant in match.entrants], {}
    for index, entrant in enumerate(match.entrants):
        if entrant.command:
            bot = _bots.setdefault(index, ExternalBot(entrant.command, match.milliseconds))
            try:
                names[index] = bot.greet() or entrant.name
            except Forfeit as forfeit:
                names[index], forfeits[index] = "", forfeit
    return tuple(names), forfeits


def _player(match: Match, bot: int, dice: Random) -> Player:
    entrant = match.entrants[bot]
    if entrant.command:
        return _bots[bot]
    if entrant.nodes:
        return EnginePlayer(entrant.nodes)
    return GreedyPlayer(dice) if entrant.name == "greedy" else RandomPlayer(dice)
