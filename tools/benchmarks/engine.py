"""Measures the engine: python tools/benchmarks/engine.py PART. docs/performance.md has the results.

levels   each level of `play` but the last, in one seat, against the level below in all the others
chances  the scores and draws predicted in its own games, beside what then happened
speed    nodes a second, and what `code9cli.analyse` adds to a small search
release  its score a seat against another installed release, on the clock: see `release --help`
"""

import argparse
import shlex
import subprocess
import sys
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np
from games import play, run_parts

import code9cli as c9
from code9cli.arena.game import RefereedGame
from code9cli.collection.statistics import POINT, Ratio, Samples, points_of
from code9cli.engine.chances import WHOLE
from code9cli.engine.engine import Engine
from code9cli.game.position import board_at

LADDER = ("random", "level 1", "level 2", "level 3", "level 4", "level 5")
FORECAST_NODES = 2_000
CODE9 = [sys.executable, "-m", "code9cli"]
LINE_UPS = {2: ["new old"], 3: ["new old old", "new new old"], 4: ["new new old old"]}


def shares_of(game: RefereedGame) -> list[float]:
    return [points / POINT for points in points_of(game.record().result, game.board.order)]


def climb(players: int, seed: str) -> list[float]:
    return [
        fmean(
            shares_of(play(seed, [level if at == seat else below for at in range(players)]))[seat]
            for seat in range(players)
        )
        for below, level in pairwise(LADDER)
    ]


def report_levels(deals: list[list[float]]) -> None:
    for (below, level), scores in zip(pairwise(LADDER), zip(*deals, strict=True), strict=True):
        samples = Samples(len(scores), sum(scores), sum(score**2 for score in scores))
        print("{} against {}: {:.0%} ({:.0%} to {:.0%})".format(level, below, *samples.mean_share()))


class Forecaster:
    def __init__(self) -> None:
        self._engine, self.scores, self.draws = Engine(), [], []

    def choose(self, game: RefereedGame) -> int:
        found = self._engine.analyse(game.start, game.moves, nodes=FORECAST_NODES)
        self.scores.append(list(found.scores.values()))
        self.draws += [] if found.draw is None else [found.draw]
        return found.best


def forecast(players: int, seed: str) -> tuple[np.ndarray, np.ndarray]:
    """Lines of (predicted, actual) for one game: each player's score in each position, and then the draw."""
    seer = Forecaster()
    shares = shares_of(play(seed, [seer] * players))
    scores = np.column_stack([np.ravel(seer.scores) / WHOLE, np.tile(shares, len(seer.scores))])
    return scores, np.array([(draw / WHOLE, max(shares) < 1) for draw in seer.draws])


def report_chances(games: list[tuple[np.ndarray, np.ndarray]]) -> None:
    for title, forecasts in zip(("Scores", "Draws"), zip(*games, strict=True), strict=True):
        if forecasts[0].size:
            print(title)
            report_calibration(forecasts)


def report_calibration(games: Sequence[np.ndarray]) -> None:
    """A game is one sample."""
    brier, actual, predicted = Ratio(), defaultdict(Ratio), defaultdict(list)
    for forecasts, results in (game.T for game in games):
        brier.add(((forecasts - results) ** 2).sum(), len(results))
        tenths = np.minimum(forecasts * 10, 9).astype(int)
        for tenth in set(tenths):
            actual[tenth].add(results[tenths == tenth].sum(), (tenths == tenth).sum())
            predicted[tenth].extend(forecasts[tenths == tenth])
    print("Brier score: {:.3f} ({:.3f} to {:.3f})".format(*brier.estimate()))
    for tenth in sorted(actual):
        value, low, high = actual[tenth].estimate()
        print(f"said {fmean(predicted[tenth]):6.1%}  got {value:6.1%} ({low or 0:.1%} to {high or 1:.1%})")


def time_searches(players: int, seed: str) -> tuple[float, float]:
    """Seconds a node, and the seconds of a whole call that looks once at each move."""
    start = c9.deal(seed, players=players).start
    began = process_time()
    nodes = Engine().analyse(board_at(start), nodes=20_000).nodes
    searched = process_time()
    for _ in range(20):
        c9.analyse(start, nodes=1)
    return (searched - began) / nodes, (process_time() - searched) / 20


def report_speed(times: list[tuple[float, float]]) -> None:
    node, call = map(median, zip(*times, strict=True))
    print(f"{1 / node:,.0f} nodes a second; code9cli.analyse(position, nodes=1) takes {call * 1000:.2f} ms")


def play_match(bots: dict[str, list[str]], games: int, options: list[str]) -> list[c9.Record]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "games.c9n")
        seats = [f"{name}={shlex.join(command)}" for name, command in bots.items()]
        match = [*CODE9, "match", *seats, "--games", str(games), "--strict", "-o", str(path), *options]
        subprocess.run(match, check=True, stdout=subprocess.DEVNULL)
        return list(c9.read(path))


def report_score(title: str, records: list[c9.Record]) -> None:
    """A deal, with all its seatings and line-ups, is one sample."""
    deals, score = defaultdict(list), Ratio()
    for record in records:
        for suit, points in zip(record.order, points_of(record.result, "".join(record.order)), strict=True):
            if record.players[suit].startswith("new"):
                deals[str(record.start)].append(points / POINT)
    for points in deals.values():
        score.add(sum(points), len(points))
    print(f"{title}, {len(records)} games:", "{:.1%} a seat ({:.1%} to {:.1%})".format(*score.estimate()))


def against_release(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("engine.py release", epilog="Other options go to `code9 match`.")
    parser.add_argument("other", help="the other release's code9 program")
    parser.add_argument("--players", type=int, choices=LINE_UPS, default=2)
    parser.add_argument("--deals", type=int, default=60, help="each is played from every seat")
    options, extra = parser.parse_known_args(arguments)
    commands, records = {"new": [*CODE9, "bot"], "old": [options.other, "bot"]}, []
    for line_up in LINE_UPS[options.players]:
        bots = {f"{side}{seat}": commands[side] for seat, side in enumerate(line_up.split())}
        games = play_match(bots, options.deals * len(bots), ["--time", "20", "--seed", "benchmark", *extra])
        report_score(line_up, games)
        records += games
    report_score(f"In all (even is {1 / options.players:.1%})", records)


if __name__ == "__main__":
    if sys.argv[1:2] == ["release"]:
        against_release(sys.argv[2:])
        sys.exit()
    parts = {
        "levels": (climb, report_levels),
        "chances": (forecast, report_chances),
        "speed": (time_searches, report_speed),
    }
    run_parts(parts, __doc__)
