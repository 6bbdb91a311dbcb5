"""What the benchmarks of play share: players by name, games on deals that training never sees, and rates."""

import argparse
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

import code9cli as c9
from code9cli.arena.game import Player, RefereedGame, play_out
from code9cli.arena.players import EnginePlayer, GreedyPlayer, RandomPlayer, computer
from code9cli.build import BUILD
from code9cli.collection.statistics import share
from code9cli.parallel import ordered_map

Part = tuple[Callable[[int, str], Any], Callable[[list[Any]], None]]
"""A trial, which is given the number of players and a seed, and what prints the results of many."""


def player(who: str | int, dice: Random) -> Player:
    """`random`, `greedy`, a level such as `level 3`, or the engine's nodes. No clock cuts a search short."""
    if isinstance(who, int):
        return EnginePlayer(who)
    if who.startswith("level"):
        return computer(int(who.split()[1]), dice, seconds=None)
    return {"random": RandomPlayer, "greedy": GreedyPlayer}[who](dice)


def play(seed: str, seats: Sequence[str | int | Player]) -> RefereedGame:
    game, dice = RefereedGame(c9.deal(seed, players=len(seats))), Random(seed)
    play_out(game, [player(who, dice) if isinstance(who, str | int) else who for who in seats])
    return game


def rate(hits: Sequence[bool]) -> str:
    if not hits:
        return "none"
    _, low, high = share(sum(hits) / len(hits), len(hits))
    return f"{sum(hits)} of {len(hits)}, {sum(hits) / len(hits):.1%} ({low:.1%} to {high:.1%})"


def run_parts(parts: Mapping[str, Part], description: str | None) -> None:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", default="benchmark", help="tune with another, so that these stay unseen")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    trial, report = parts[options.part]
    print(f"{options.part}: {options.players} players, {options.deals} deals, {BUILD} build")
    seeds = (f"{options.seed}/{options.part}/{number}" for number in range(options.deals))
    report([result for _, result in ordered_map(partial(trial, options.players), seeds, options.jobs)])
