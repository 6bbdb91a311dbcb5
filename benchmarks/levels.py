"""Plays each level of `code9 play` against greedy and against the level below: python benchmarks/levels.py

Every deal is played from every seat. The level has one seat and its rival all the others. No clock cuts a
search short, so the figures are the same on any machine.
"""

import argparse
import time
from random import Random

import code9cli as c9
from code9cli.arena.game import Game, play_out
from code9cli.arena.players import LEVELS, GreedyPlayer, RandomPlayer, computer
from code9cli.collection.statistics import Score, points_of


def player(who, dice):
    simple = {"random": RandomPlayer, "greedy": GreedyPlayer}
    return simple[who](dice) if who in simple else computer(who, dice, seconds=None)


def measure(level, rival, players, deals):
    score = Score()
    for number in range(1, deals + 1):
        for seat in range(players):
            game, dice = Game(c9.deal(f"levels/{number}", players=players)), Random(f"{number} {seat}")
            play_out(game, [player(level if at == seat else rival, dice) for at in range(players)])
            score.add(number, points_of(game.record().result, game.board.order), seat)
    return "{:.0%} ({:.0%} to {:.0%})".format(*score.estimate())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", type=int, default=LEVELS[:-1], help="the last takes hours")
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--players", type=int, default=2)
    given = parser.parse_args()
    for level in given.levels:
        for rival in ("greedy", level - 1 or "random"):
            began, name = time.process_time(), rival if isinstance(rival, str) else f"level {rival}"
            result = measure(level, rival, given.players, given.deals)
            print(
                f"level {level} against {name}: {result}, in {time.process_time() - began:.0f} s", flush=True
            )
