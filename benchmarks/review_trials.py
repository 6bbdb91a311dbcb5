"""The single trials of review.py. Each is decided by its seed, and no seed here is used in the fitting."""

import subprocess
import sys
import time
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import code9cli as c9
from code9cli.arena.game import Game, Player, play_out
from code9cli.arena.players import EnginePlayer, GreedyPlayer, pick
from code9cli.engine.engine import WHOLE, Analysis, Engine
from code9cli.game.moves import MOVE_NAMES
from code9cli.record.record import cut_after, start_record
from code9cli.record.values import parse_shares
from code9cli.review import DEFAULT_NODES
from code9cli.review.annotation import review
from code9cli.review.fairness import fair_seed

DEEP_NODES = 10 * DEFAULT_NODES
QUICK_NODES = 2_000
TIMED_PLIES = 40
TRIES_TO_PLANT = 4
LEAST_TO_LOSE = 100
"""Below these chances, in thousandths, a game was all but lost before any blunder."""
RIVAL_NODES = (2_000, 3_000, 2_400, 2_700)
"""Near equals. Engines with the same nodes would play the very same game both ways."""


class DeepPlayer:
    def __init__(self) -> None:
        self._engine = Engine()

    def choose(self, game: Game) -> int:
        return search_deeply(self._engine, game, game.moves).lines[0].moves[0]


def search_deeply(engine: Engine, game: Game, moves: Sequence[int]) -> Analysis:
    """No depth can overturn a proof, so one that comes cheaply is kept."""
    quick = engine.analyse(game.start, moves, nodes=QUICK_NODES * 5)
    return quick if quick.win else engine.analyse(game.start, moves, nodes=DEEP_NODES)


def play(seed: str, players: Sequence[Player]) -> Game:
    game = Game(c9.deal(seed, players=len(players)))
    play_out(game, players)
    return game


def time_a_review(players: int, seed: str) -> tuple[float, float]:
    """The CPU seconds and megabytes of `code9 annotate` on 40 plies of weak play from a fair deal."""
    record, attempt = c9.deal(seed), 0
    while len(record.moves) < TIMED_PLIES:
        attempt += 1
        weak = [EnginePlayer(1), *(GreedyPlayer(Random(seed)) for _ in range(players - 1))]
        record = play(fair_seed(f"{seed}/{attempt}", players), weak).record()
    # A small parent starts the command, because a child's peak memory starts from its parent's.
    measure = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(used.ru_utime + used.ru_stime, used.ru_maxrss)"
    )
    command = [sys.executable, "-c", measure, sys.executable, "-P", "-m", "code9cli", "annotate"]
    text = c9.dumps(cut_after(record, TIMED_PLIES))
    seconds, peak = subprocess.check_output(command, input=text, text=True).split()
    return float(seconds), int(peak) / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


class Plant(NamedTuple):
    kind: str
    mark: str


def plant_a_blunder(players: int, seed: str) -> Plant | None:
    """Tries random moves in an engine game, until the deep search proves one of them a blunder."""
    dice, judge = Random(seed), Engine()
    game = play(seed, [EnginePlayer(QUICK_NODES) for _ in range(players)])
    record = game.record()
    positions = list(record.positions())
    plies = _plies_with_something_to_lose(game)
    for _ in range(TRIES_TO_PLANT if plies else 0):
        ply = pick(dice, plies)
        mover, earlier = positions[ply].turn, game.moves[:ply]
        move = pick(dice, Game(cut_after(record, ply)).board.legal_moves())
        if move == game.moves[ply]:
            continue
        after = search_deeply(judge, game, [*earlier, move])
        if after.scores[mover] > WHOLE // 2:
            continue
        before = search_deeply(judge, game, earlier)
        if before.win and before.win.suit == mover:
            kind = "a proven win thrown away"
        elif after.win and before.scores[mover] >= LEAST_TO_LOSE:
            kind = "a proven loss walked into"
        else:
            continue
        # The record ends at the blunder, so the review learns nothing from how it was punished.
        alone = start_record({"Position": str(positions[ply])}).play(MOVE_NAMES[move])
        return Plant(kind, review(alone).notes[1].values.get("mark", ""))
    return None


def _plies_with_something_to_lose(game: Game) -> list[int]:
    """The turns within three rounds of the first proof, where the mover's game is not yet hopeless."""
    engine, order, plies = Engine(), game.start.order, []
    found = [
        engine.analyse(game.start, game.moves[:ply], nodes=QUICK_NODES) for ply in range(len(game.moves))
    ]
    first_proof = next((ply for ply, each in enumerate(found) if each.win), None)
    for ply, each in enumerate(found):
        is_near = first_proof is not None and abs(ply - first_proof) <= 3 * len(order)
        if is_near and each.scores[order[ply % len(order)]] >= LEAST_TO_LOSE:
            plies.append(ply)
    return plies


class Judged(NamedTuple):
    mark: str
    was_open: bool
    """Whether nobody had 95% or more before the move."""


def review_a_deep_game(players: int, seed: str) -> list[Judged]:
    notes = review(play(seed, [DeepPlayer() for _ in range(players)]).record()).notes
    leads = [max((parse_shares(note.values["eval"]) or {}).values()) for note in notes.values()]
    return [Judged(notes[ply].values.get("mark", ""), leads[ply - 1] < 95) for ply in range(1, len(notes))]


class Dealt(NamedTuple):
    seconds: float
    fair_results: list[str]
    ordinary_results: list[str]


def play_a_fair_deal(players: int, seed: str) -> Dealt:
    began = time.process_time()
    fair = fair_seed(seed, players)
    return Dealt(time.process_time() - began, _both_ways(fair, players), _both_ways(seed, players))


def _both_ways(seed: str, players: int) -> list[str]:
    efforts = RIVAL_NODES[:players]
    seatings = (efforts, efforts[1:] + efforts[:1])
    return [play(seed, [EnginePlayer(nodes) for nodes in seating]).record().result for seating in seatings]
