"""Measures `code9 match`: python tools/benchmarks/arena.py [overhead] [jobs] [coverage] [twins] [sprt]

overhead  what the runner adds to a move by external bots that answer at once
jobs      how much faster --jobs 2 is than --jobs 1; it needs two idle cores
coverage  how often the interval holds the true score of equal bots
twins     whether identical bots tie beside a much weaker or stronger one, in any order of arguments
sprt      how often the sequential test errs when one of its two hypotheses is true
"""

import io
import os
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from random import Random
from statistics import fmean, median, stdev

import numpy as np
from games import rate
from scipy.optimize import brentq

import code9cli as c9
from code9cli.arena.entrants import parse_entrants
from code9cli.arena.match import Match, play_match
from code9cli.build import BUILD
from code9cli.collection.sprt import Sprt, score_at
from code9cli.collection.statistics import POINT, Score, points_of

CODE9 = [sys.executable, "-P", "-m", "code9cli"]
SPRT_RUNS = 1000
INSTANT_BOT = """
import os
while line := os.read(0, 4096):
    words = line.split()
    if words[0] == b"go":
        os.write(1, b"move %b\\n" % words[3 + sum(words[1][:40]) % (len(words) - 3)])
    elif words[0] == b"c9i":
        os.write(1, b"ready instant\\n")
"""


def timed_match(*arguments: object) -> tuple[float, bytes]:
    began = time.perf_counter()
    done = subprocess.run(
        [*CODE9, "match", "--seed", "benchmark", *map(str, arguments)], capture_output=True, check=True
    )
    return time.perf_counter() - began, done.stdout


def overhead() -> None:
    bot = [sys.executable, "-I", "-S", "-c", INSTANT_BOT]
    whole, busy, bare = [], [], []
    for _ in range(3):
        before = sum(os.times()[2:4])
        seconds, text = timed_match(shlex.join(bot), shlex.join(bot), "--games", 400)
        processor = sum(os.times()[2:4]) - before
        records = list(c9.read(io.BytesIO(text)))
        assert not any(record.tags.get("Termination") == "forfeit" for record in records)
        moves = sum(len(record.moves) for record in records)
        whole.append(seconds / moves * 1000)
        busy.append(processor / moves * 1000)
        start = records[0].start
        bare.append(bare_exchange(bot, f"go {start} 100 {' '.join(start.legal_moves())}\n".encode(), moves))
    print(f"overhead: {moves:,} moves, median of 3 runs")
    print(f"  the whole command, with its start and the bots: {median(whole):.3f} ms a move")
    print(f"  the same in processor time, all processes together: {median(busy):.3f} ms a move")
    print(f"  the same bot asked over bare pipes: {median(bare):.3f} ms a move")
    print(f"  added by the runner: {median(whole) - median(bare):.3f} ms a move")


def bare_exchange(bot: list[str], request: bytes, times: int) -> float:
    with subprocess.Popen(bot, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        began = time.perf_counter()
        for _ in range(times):
            process.stdin.write(request)
            process.stdout.read(4096)
        return (time.perf_counter() - began) / times * 1000


def jobs() -> None:
    """Each match is sized to take about 10 seconds with one job."""
    for bots, trial in [(("greedy", "greedy"), 200), (("engine:nodes=5000", "greedy"), 10)]:
        start_up = timed_match(*bots, "--games", 1)[0]
        each = max(timed_match(*bots, "--games", trial + 1)[0] - start_up, 0.05) / trial
        games = 2 * max(4, round(5 / each))
        one, text = timed_match(*bots, "--games", games, "--jobs", 1)
        two, same = timed_match(*bots, "--games", games, "--jobs", 2)
        assert text == same
        halves = [(*bots, "--start", start, "--games", games // 2) for start in (1, games // 2 + 1)]
        with ThreadPoolExecutor(2) as threads:
            apart = max(seconds for seconds, _ in threads.map(lambda half: timed_match(*half), halves))
        print(f"jobs: {' v '.join(bots)}, {games:,} games: {one:.1f} s with 1, {two:.1f} s with 2")
        print(f"  {one / two:.2f} times; two separate commands at once give {one / apart:.2f}")


def played_deals(
    bots: list[str], seed: str, deals: int
) -> list[list[tuple[tuple[int, ...], tuple[int, ...]]]]:
    """For each deal's games, the points and the bot in each seat."""
    size, match = len(bots), Match(parse_entrants(bots, 1), seed, 1)
    games = [
        (points_of(game.record.result, "".join(game.record.order)), game.bots)
        for game in play_match(match, [tuple(range(size))], range(deals * size))
    ]
    return [games[first : first + size] for first in range(0, len(games), size)]


def mean_score(deal: list[tuple[tuple[int, ...], tuple[int, ...]]], bot: int) -> float:
    return sum(points[bots.index(bot)] for points, bots in deal) / (POINT * len(deal))


def coverage() -> None:
    """Matches are drawn from a pool of deals that were really played. Any of the equal bots may be first."""
    print("coverage: share of 2,000 matches whose interval holds the true score")
    sizes, dice = (5, 10, 25, 50, 200), Random(1)
    print(f"  {'deals a match':<14}" + "".join(f"{size:>7}" for size in sizes))
    for name, players in [("greedy", 2), ("greedy", 3), ("greedy", 4), ("random", 2)]:
        deals = played_deals([name] * players, "coverage", 1000)
        pool = [
            [(points, bots.index(bot)) for points, bots in deal] for deal in deals for bot in range(players)
        ]
        shares = [sum(covers(dice.choices(pool, k=size)) for _ in range(2000)) / 2000 for size in sizes]
        print(f"  {f'{players} x {name}':<14}" + "".join(f"{share:>7.1%}" for share in shares))


def covers(deals: list[list[tuple[tuple[int, ...], int]]]) -> bool:
    score = Score()
    for number, games in enumerate(deals, 1):
        for points, seat in games:
            score.add(number, points, seat)
    _, low, high = score.estimate()
    return low <= 1 / len(deals[0]) <= high


def twins() -> None:
    print("twins: each twin's score, and the 95% interval of the widest gap between two of them")
    engine = "engine:nodes=100"
    for twin, other, size in [
        (engine, "greedy", 3),
        ("greedy", engine, 3),
        (engine, "greedy", 4),
        ("greedy", engine, 4),
    ]:
        for place in range(size):
            bots = [other if seat == place else twin for seat in range(size)]
            deals = played_deals(bots, f"twins {place}", 480)
            ranked = sorted(
                ([mean_score(deal, bot) for deal in deals] for bot in range(size) if bot != place), key=fmean
            )
            gaps = [best - worst for best, worst in zip(ranked[-1], ranked[0], strict=True)]
            scores = " ".join(f"{fmean(each):.1%}" for each in ranked)
            margin = 1.96 * stdev(gaps) / len(gaps) ** 0.5
            print(f"  {' '.join(bots):<60}{scores}; gap {fmean(gaps):.1%} ± {margin:.1%}", flush=True)


def sprt() -> None:
    """Scores are drawn as they fell between real bots, tilted until their mean is a hypothesis's."""
    print(f"sprt: wrong verdicts in {SPRT_RUNS:,} tests, and the mean number of deals")
    for bots, bounds in [
        (["greedy"] * 2, (0, 30)),
        (["engine:nodes=30", "engine:nodes=40"], (0, 20)),
        (["greedy"] * 2, (-50, 50)),
        (["greedy"] * 3, (0, 50)),
    ]:
        scores, counts = np.unique(
            [mean_score(deal, 0) for deal in played_deals(bots, "sprt", 1000)], return_counts=True
        )
        for elo in bounds:
            gaps = scores - score_at(elo, len(bots))
            tilt = brentq(lambda tilt: gaps @ (counts * np.exp(tilt * gaps)), -50, 50)  # noqa: B023
            odds = list(accumulate(counts * np.exp(tilt * gaps)))
            dice, tests = Random(elo), [Sprt(*bounds) for _ in range(SPRT_RUNS)]
            for test in tests:
                while test.is_better is None:
                    test.add(dice.choices(scores.tolist(), cum_weights=odds)[0], len(bots))
            wrong = rate([test.is_better != (elo == bounds[1]) for test in tests])
            deals = fmean(test.scores.total() for test in tests)
            print(
                f"  {' v '.join(bots)}, {bounds}, truly {elo:+}: {wrong}; {deals:.0f} deals",
                flush=True,
            )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (overhead, jobs, coverage, twins, sprt)}
    if not set(sys.argv[1:]) <= parts.keys():
        sys.exit(__doc__)
    print(f"{BUILD} build, Python {sys.version.split()[0]}")
    for name in sys.argv[1:] or parts:
        parts[name]()
