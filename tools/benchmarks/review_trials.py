"""The single trials of review.py. Each is decided by its seed, and no seed here is used in the fitting."""

import subprocess
import sys
import time
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

from games import play, player

import code9cli as c9
from code9cli.arena.game import RefereedGame
from code9cli.arena.players import pick
from code9cli.engine.chances import WHOLE
from code9cli.engine.engine import Engine, SearchResult
from code9cli.game.moves import MOVE_NAMES
from code9cli.record.figures import parse_shares
from code9cli.record.names import LEVELS
from code9cli.record.record import cut_after
from code9cli.record.values import chances_in, cost_in
from code9cli.review import DEFAULT_NODES
from code9cli.review.annotation import review
from code9cli.review.fairness import fair_seed
from code9cli.review.losses import losses_of
from code9cli.review.puzzles import puzzles_in

sys.path.append(str(Path(__file__).parents[2] / "tests"))
from support import claims

DEEP_NODES = 10 * DEFAULT_NODES
PUZZLE_CHECK_NODES = 1_000_000
QUICK_NODES = 2_000
TIMED_PLIES = 40
TRIES_TO_PLANT = 4
LEAST_TO_LOSE = 100
"""Below these chances, in thousandths, a game was all but lost before any blunder."""
RIVAL_NODES = (2_000, 3_000, 2_400, 2_700)
"""Near equals. Engines with the same nodes would play the very same game both ways."""


def search_deeply(engine: Engine, game: RefereedGame, moves: Sequence[int]) -> SearchResult:
    """No depth can overturn a proof, so one that comes cheaply is kept."""
    quick = engine.analyse(game.start, moves, nodes=QUICK_NODES * 5)
    return quick if quick.win else engine.analyse(game.start, moves, nodes=DEEP_NODES)


def time_a_review(players: int, seed: str) -> tuple[float, float]:
    """The CPU seconds and megabytes of `code9 annotate` on 40 plies of weak play from a fair deal."""
    record, attempt = c9.deal(seed), 0
    while len(record.moves) < TIMED_PLIES:
        attempt += 1
        weak = [1, *["greedy"] * (players - 1)]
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
    game = play(seed, [QUICK_NODES] * players)
    record = game.record()
    positions = list(record.positions())
    plies = _plies_with_something_to_lose(game)
    for _ in range(TRIES_TO_PLANT if plies else 0):
        ply = pick(dice, plies)
        mover, earlier = positions[ply].turn, game.moves[:ply]
        move = pick(dice, RefereedGame(cut_after(record, ply)).board.legal_moves())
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
        alone = c9.deal(positions[ply]).play(MOVE_NAMES[move])
        return Plant(kind, review(alone).notes[1].values.get("mark", ""))
    return None


def _plies_with_something_to_lose(game: RefereedGame) -> list[int]:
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
    notes = review(play(seed, [DEEP_NODES] * players).record()).notes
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
    return [play(seed, seating).record().result for seating in seatings]


def cost_errors(players: int, seed: str) -> list[float]:
    """How far off the cost is, for random moves in a greedy game where no suit can hinder another."""
    dice, errors = Random(seed), []
    apart = [each for each in play(seed, ["greedy"] * players).record().positions() if _is_plain_race(each)]
    for position in dice.sample(apart, min(len(apart), 5)):
        board, move = c9.Board(position), dice.choice(position.legal_moves())
        if _is_plain_race(after := position.play(move)):
            exact = max(_race_lead(position.play(each), position.turn) for each in board.legal_moves())
            note = review(c9.deal(position).play(move)).notes[1]
            errors.append(abs(cost_in(note) - (exact - _race_lead(after, position.turn))))
    return errors


def _race_lead(position: c9.Position, suit: str) -> float:
    board, size = c9.Board(position), len(position.order)
    finish = {each: board.race(each) + seat / size for seat, each in enumerate(position.order)}
    return min(turns for each, turns in finish.items() if each != suit) - finish[suit]


def _is_plain_race(position: c9.Position) -> bool:
    """Each card is on an edge, or next to a free edge square that no rival card is within three steps of."""
    cards = {(ord(square[0]) - ord("a"), int(square[1]) - 1): card for square, card in position.cards.items()}
    racing = {at: card[1] for at, card in cards.items() if card[1] in position.order}

    def is_safe(x: int, y: int, suit: str) -> bool:
        is_near = any(abs(x - u) + abs(y - v) <= 3 for (u, v), other in racing.items() if other != suit)
        return bool({x, y} & {0, 5}) and (x, y) not in cards and not is_near

    return position.result == "*" and all(
        {x, y} & {0, 5} or any(is_safe(x + dx, y + dy, suit) for dx, dy in ((0, 1), (0, -1), (1, 0), (-1, 0)))
        for (x, y), suit in racing.items()
    )


class Reviewed(NamedTuple):
    accuracy: list[int]
    """The better player's first."""
    reasons: list[tuple[str, str]]
    """Each reason as data, and its sentence."""
    false_reasons: int
    marks: list[str]
    """On the better player's moves."""
    swings: int
    """Moves with no mistake at which anyone's chances change by more than 10 points, a new proof apart."""
    plies: int


def review_a_mismatch(better: str | int, worse: str, players: int, seed: str) -> Reviewed:
    seat = Random(seed).randrange(players)
    record = review(play(seed, [better if at == seat else worse for at in range(players)]).record())
    accuracy, notes = record.accuracy, list(record.notes.values())
    reasons = [(note.values["reason"], note.values["why"]) for note in notes if "why" in note.values]
    swings = 0
    for before, after in pairwise(notes):
        shares = [chances_in(note, record.order) for note in (before, after)]
        is_proof = "win" in after.values and "win" not in before.values
        if "?" not in after.values.get("mark", "") and not is_proof:
            swings += max(abs(shares[0][suit] - shares[1][suit]) for suit in record.order) > 10
    return Reviewed(
        [accuracy[suit] for suit in record.order[seat:] + record.order[:seat]],
        reasons,
        len(list(claims.false_reasons(record))),
        [note.values.get("mark", "") for note in notes[seat + 1 :: players]],
        swings,
        len(record.moves),
    )


def turns_lost_by_level(players: int, seed: str) -> dict[int, tuple[float, int]]:
    """Turns lost and moves made by one level against greedy. The seeds take the levels in turn."""
    level, seat = LEVELS[int(seed.rpartition("/")[2]) % len(LEVELS)], Random(seed).randrange(players)
    game = RefereedGame(c9.deal(seed, players=players))
    seats = [player(f"level {level}" if at == seat else "greedy", Random(seed)) for at in range(players)]
    while not game.is_over() and len(game.moves) < TIMED_PLIES:
        game.make(seats[game.board.seat].choose(game))
    lost = losses_of(review(game.record()))[game.board.order[seat]]
    return {level: (lost.turns, lost.moves)}


def review_again(players: int, seed: str) -> list[str]:
    """For each ? and ?? in a greedy game, the mark from a review at ten times the effort."""
    record = play(seed, ["greedy"] * players).record()
    grave = [ply for ply, note in review(record).notes.items() if note.values.get("mark") in ("?", "??")]
    deeper = review(record, DEEP_NODES).notes if grave else {}
    return [deeper[ply].values.get("mark", "") for ply in grave]


def check_puzzles(players: int, seed: str) -> list[bool]:
    """For each puzzle from a greedy game, whether a long search puts its move well ahead."""
    standing = []
    for _, puzzle in puzzles_in(play(seed, ["greedy"] * players).record()):
        best, second = c9.analyse(puzzle.start, nodes=PUZZLE_CHECK_NODES, lines=2).lines
        gap = best.chances[puzzle.start.turn] - second.chances[puzzle.start.turn]
        standing.append(best.moves[0] == puzzle.moves[0] and gap >= 0.15)
    return standing
