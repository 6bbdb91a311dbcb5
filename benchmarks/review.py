"""Measures the review and `new --fair`. Run it with the compiled build; docs/review.md has the method.

python benchmarks/review.py planted --players 2 --deals 300 --jobs 2
"""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from statistics import median
from typing import Any

import review_trials as trials

from code9cli.build import BUILD
from code9cli.collection.statistics import share
from code9cli.parallel import ordered_map


def rate(hits: Sequence[bool]) -> str:
    if not hits:
        return "none"
    _, low, high = share(sum(hits) / len(hits), len(hits))
    return f"{sum(hits)} of {len(hits)}, {sum(hits) / len(hits):.1%} ({low:.1%} to {high:.1%})"


def spread(seconds: Sequence[float]) -> str:
    return f"median {median(seconds):.2f} s, longest {max(seconds):.2f} s"


def report_speed(results: list[tuple[float, float]]) -> None:
    seconds, megabytes = zip(*results, strict=True)
    print(f"{trials.TIMED_PLIES} plies: {spread(seconds)}; at most {max(megabytes):.0f} MB")


def report_planted(results: list[trials.Plant | None]) -> None:
    plants = [plant for plant in results if plant]
    for kind in sorted({plant.kind for plant in plants}):
        print(f"{kind}, marked: {rate(['?' in plant.mark for plant in plants if plant.kind == kind])}")
    print(f"all, marked: {rate(['?' in plant.mark for plant in plants])}")
    print(f"all, marked ? or ??: {rate([plant.mark in ('?', '??') for plant in plants])}")


def report_deep(games: list[list[trials.Judged]]) -> None:
    moves = [move for game in games for move in game]
    print(f"? or ??: {rate([move.mark in ('?', '??') for move in moves])}")
    print(f"? or ?? in open positions: {rate([move.mark in ('?', '??') for move in moves if move.was_open])}")
    for mark in ("?!", "!"):
        print(f"{mark}: {rate([move.mark == mark for move in moves])}")


def report_fair(deals: list[trials.Dealt]) -> None:
    print(f"finding a deal: {spread([deal.seconds for deal in deals])}")
    for name in ("ordinary", "fair"):
        played = [getattr(deal, f"{name}_results") for deal in deals]
        same = [len(set(results)) == 1 and results[0] != "draw" for results in played]
        print(f"{name} deals, the same suit wins both ways: {rate(same)}")
        decided = [len(set(results)) == 1 for results in played if "draw" not in results]
        print(f"{name} deals, the same where neither game was drawn: {rate(decided)}")
        print(f"{name} deals, games drawn: {rate([result == 'draw' for each in played for result in each])}")


PARTS: dict[str, tuple[Callable[[int, str], Any], Callable[[list[Any]], None]]] = {
    "speed": (trials.time_a_review, report_speed),
    "planted": (trials.plant_a_blunder, report_planted),
    "deep": (trials.review_a_deep_game, report_deep),
    "fair": (trials.play_a_fair_deal, report_fair),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--seed", default="benchmark", help="tune with another, so that these stay unseen")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    trial, report = PARTS[options.part]
    print(f"{options.part}: {options.players} players, {options.deals} deals, {BUILD} build")
    seeds = (f"{options.seed}/{options.part}/{number}" for number in range(options.deals))
    report([result for _, result in ordered_map(partial(trial, options.players), seeds, options.jobs)])


if __name__ == "__main__":
    main()
