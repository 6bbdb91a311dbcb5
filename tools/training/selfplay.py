"""Self-play: writes each game, with the search's values and visits in every position, as a line of JSON.

python tools/training/selfplay.py --players 2 --games 5000 --nodes 1000 --seed first > first.jsonl
"""

import argparse
import json
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random

from code9cli.engine.chances import WHOLE
from code9cli.engine.engine import Engine, SearchResult
from code9cli.engine.network import Network, weights_file
from code9cli.game.board import NOBODY, Mailbox
from code9cli.game.cards import EMPTY, SUITS
from code9cli.game.deal import shuffle
from code9cli.game.race import greedy_moves
from code9cli.game.referee import Referee

EXPLORATION_RATE = 0.12
"""How often a random move is played. A search mostly judges positions that good play would never reach."""
EXPLORING_ROUNDS = (0, 0, 0, 3, 6, 10, 15, 22)
"""Random moves end after one of these. From there on, the game's result is what good play comes to."""
AFTER_WEAK_PLAY, FEW_CARDS = 0.2, 0.12
"""The shares of games that start after random and greedy moves, and from a grid with few cards."""
LOPSIDED, DECIDED = 850, 975
"""Scores of the leader from which most starts are skipped, and from which searches are shortened."""


def play(engine: Engine, start: Mailbox, nodes: int, dice: Random) -> dict[str, object]:
    board, referee = start.copy(), Referee(start)
    moves: list[int] = []
    values: list[list[int]] = []
    visits: list[list[int]] = []
    random_plies: list[int] = []
    exploring_plies = dice.choice(EXPLORING_ROUNDS) * board.players
    is_decided = False
    while True:
        found = engine.analyse(start, moves, nodes=nodes // 4 if is_decided else nodes)
        values.append(value_of(found))
        if (move := found.best) is None:
            break
        tried = engine.visits()
        visits.append([tried[legal] for legal in board.legal_moves() if legal in tried])
        is_decided = max(raw_scores(found)) >= DECIDED
        if len(moves) < exploring_plies and dice.random() < EXPLORATION_RATE:
            move = dice.choice(board.legal_moves())
            if move != found.best:
                random_plies.append(len(moves))
                is_decided = False
        moves.append(move)
        board.make(move)
        if referee.observe(board):
            values.append([WHOLE // board.players] * board.players + [0] * board.players)
            break
    return {
        "grid": list(start.grid()),
        "moves": moves,
        "values": values,
        "visits": visits,
        "random_plies": random_plies,
        "exploring_plies": exploring_plies,
        "is_drawn": board.winner == NOBODY,
    }


def raw_scores(found: SearchResult) -> list[int]:
    """Not the calibrated scores: a network that had learned those would be calibrated twice."""
    return list((found.lines[0].raw_scores if found.lines else found.scores).values())


def value_of(found: SearchResult) -> list[int]:
    """Each seat's score, and then how long after the leader it gets out."""
    return [*raw_scores(found), *(max(0, -lead) for lead in found.leads.values())]


def start_of(seed: str, players: int) -> Mailbox:
    # The suits are all alike, so one order of play does for every game.
    order, grid, dice = SUITS[:players], shuffle(seed)[0], Random(seed)
    kind = dice.random()
    if kind < FEW_CARDS:
        kept = [dice.random(), dice.random() ** 2]  # of the players' cards, and of the others
        nines = range(8, 9 * players, 9)
        grid = bytes(
            card if card in nines or dice.random() < kept[card >= 9 * players] else EMPTY for card in grid
        )
    board = Mailbox(order, grid)
    if kind > 1 - AFTER_WEAK_PLAY:
        care = [dice.random() for _ in order]
        for _ in range(dice.randrange(2, 20) * players):
            if not board.is_over():
                is_careful = dice.random() < care[board.seat]
                board.make(dice.choice(greedy_moves(board) if is_careful else board.legal_moves()))
    return Mailbox(order, board.grid())


def starts(engine: Engine, name: str, players: int) -> Iterator[Mailbox]:
    for number in count():
        start = start_of(f"training/{name}/{players}/{number}", players)
        if not start.is_over() and (
            number % 5 == 0 or max(raw_scores(engine.analyse(start, nodes=1))) < LOPSIDED
        ):
            yield start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, choices=(2, 3, 4), required=True)
    parser.add_argument("--games", type=int, required=True)
    parser.add_argument("--nodes", type=int, required=True)
    parser.add_argument("--seed", required=True)
    parser.add_argument("--weights", type=Path, help="by default, the package's own")
    options = parser.parse_args()
    network = Network((options.weights or weights_file(options.players)).read_bytes())
    engine, dice = Engine(networks=lambda _: network), Random(options.seed)
    for start in islice(starts(engine, options.seed, options.players), options.games):
        print(json.dumps(play(engine, start, options.nodes, dice), separators=(",", ":")), flush=True)


if __name__ == "__main__":
    main()
