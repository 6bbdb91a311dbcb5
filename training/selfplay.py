"""Have the engine play itself, and write each game, with its scores for every position, as a line of JSON.

python training/selfplay.py --players 2 --games 5000 --nodes 1000 --seed first > first.jsonl
"""

import argparse
import json
from collections.abc import Iterator
from itertools import count, islice
from random import Random

from code9cli.engine.engine import Engine
from code9cli.game.board import Board
from code9cli.game.cards import SUITS
from code9cli.game.deal import shuffle
from code9cli.game.referee import Referee

SLIP_RATE = 0.06
"""How often a random move is played. A search mostly judges positions that good play would never reach."""
NODES_ONCE_PROVEN = 60
STALLED_ROUNDS = 12
"""A game in which no card leaves for so long is called drawn early, since its positions are all alike."""
LOPSIDED = 880
"""Most deals that give one seat this score are skipped, since they teach little."""


def play(engine: Engine, seed: str, players: int, nodes: int) -> dict[str, object]:
    # The suits are all alike, so one order of play does for every game.
    start = Board(SUITS[:players], shuffle(seed)[0])
    board = start.copy()
    referee = Referee(board)
    chance = Random(seed)
    moves: list[int] = []
    scores: list[list[int]] = []
    slips: list[int] = []
    proven = drawn = False
    quiet_plies = 0
    while True:
        found = engine.analyse(start, moves, nodes=NODES_ONCE_PROVEN if proven else nodes)
        move = found.best
        if drawn or move is None:
            result = [1 / players] * players if drawn else [score / 1000 for score in found.scores.values()]
            return {"seed": seed, "moves": moves, "scores": scores, "slips": slips, "result": result}
        scores.append(list(found.scores.values()))
        proven = found.win is not None
        # A slip in a standstill would hide that it is a draw.
        if chance.random() < SLIP_RATE and quiet_plies < 3 * players:
            move = chance.choice(board.legal_moves())
            if move != found.best:
                slips.append(len(moves))
                proven = False
        moves.append(move)
        cards = board.on_grid
        board.make(move)
        quiet_plies = quiet_plies + 1 if board.on_grid == cards else 0
        drawn = referee.observe(board) is not None or quiet_plies >= STALLED_ROUNDS * players


def seeds(engine: Engine, name: str, players: int) -> Iterator[str]:
    for number in count():
        seed = f"training/{name}/{players}/{number}"
        scores = engine.analyse(Board(SUITS[:players], shuffle(seed)[0]), nodes=1).scores
        if number % 3 == 0 or max(scores.values()) < LOPSIDED:
            yield seed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, choices=(2, 3, 4), required=True)
    parser.add_argument("--games", type=int, required=True)
    parser.add_argument("--nodes", type=int, required=True)
    parser.add_argument("--seed", required=True)
    parser.add_argument(
        "--from-nothing", action="store_true", help="count the races instead of using weights"
    )
    options = parser.parse_args()
    engine = Engine(weights=lambda _: None) if options.from_nothing else Engine()
    for seed in islice(seeds(engine, options.seed, options.players), options.games):
        print(json.dumps(play(engine, seed, options.players, options.nodes), separators=(",", ":")))


if __name__ == "__main__":
    main()
