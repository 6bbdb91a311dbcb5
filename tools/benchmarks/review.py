"""Measures the review, puzzles and fair deals: python tools/benchmarks/review.py PART.

speed     the whole command on 40 plies of weak play
exact     costs where the suits cannot hinder each other
random    accuracy and reasons in games of greedy against random
engine    the same for the engine at 20,000 nodes against greedy
greedy    the same for level 3 against greedy
reasons   whether reasons name the card that matters, in games of weak players
levels    turns lost a move by each level of `play`
stable    whether ? and ?? stand at ten times the effort
planted   whether proven blunders are marked
deep      false marks, in games among `engine` bots at ten times the review's effort
puzzles   how many are found, and whether they stand at a million nodes
fair      how level deals turn out
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from statistics import median

import review_trials as trials
from games import rate, run_parts
from review_reasons import judge_reasons, report_reasons

from code9cli.collection.statistics import Ratio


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


def report_exact(games: list[list[float]]) -> None:
    print(f"within half a turn: {rate([error <= 0.5 for errors in games for error in errors])}")


def report_mismatch(games: list[trials.Reviewed]) -> None:
    accuracies = [game.accuracy for game in games]
    wins = [first > other for first, *others in accuracies for other in others]
    print(f"the better player is higher than a given rival: {rate(wins)}")
    print(f"its moves marked ? or ??: {rate([mark in ('?', '??') for game in games for mark in game.marks])}")
    print(
        f"the worse player is under 60: {rate([each < 60 for game in games for each in game.accuracy[1:]])}"
    )
    print(
        f"median accuracy: {[median(each) for each in zip(*(game.accuracy for game in games), strict=True)]}"
    )
    reasons = [reason for game in games for reason in game.reasons]
    print(f"false reasons: {sum(game.false_reasons for game in games)} of {len(reasons)}")
    vague = [bool(trials.claims.VAGUE.search(why)) for _, why in reasons]
    print(f"reasons that name nothing to look at: {rate(vague)}")
    print(f"kinds: {Counter(data.split()[0] for data, _ in reasons).most_common()}")
    swings, plies = sum(game.swings for game in games), sum(game.plies for game in games)
    print(f"swings with no mistake: {swings} in {plies} plies")


def report_levels(games: list[dict[int, tuple[float, int]]]) -> None:
    lost = defaultdict(Ratio)
    for level, figures in (item for game in games for item in game.items()):
        lost[level].add(*figures)
    for level in sorted(lost):
        print("level {}: {:.3f} turns a move ({:.3f} to {:.3f})".format(level, *lost[level].estimate()))


def report_stable(games: list[list[str]]) -> None:
    print(f"still a mistake: {rate(['?' in mark for marks in games for mark in marks])}")
    print(f"still ? or ??: {rate([mark in ('?', '??') for marks in games for mark in marks])}")


def report_puzzles(games: list[list[bool]]) -> None:
    print(f"puzzles in 40 games: {40 * sum(map(len, games)) / len(games):.1f}")
    print(f"standing: {rate([stands for game in games for stands in game])}")


PARTS = {
    "speed": (trials.time_a_review, report_speed),
    "exact": (trials.cost_errors, report_exact),
    "random": (partial(trials.review_a_mismatch, "greedy", "random"), report_mismatch),
    "engine": (partial(trials.review_a_mismatch, 20_000, "greedy"), report_mismatch),
    "greedy": (partial(trials.review_a_mismatch, "level 3", "greedy"), report_mismatch),
    "reasons": (judge_reasons, report_reasons),
    "levels": (trials.turns_lost_by_level, report_levels),
    "stable": (trials.review_again, report_stable),
    "planted": (trials.plant_a_blunder, report_planted),
    "deep": (trials.review_a_deep_game, report_deep),
    "puzzles": (trials.check_puzzles, report_puzzles),
    "fair": (trials.play_a_fair_deal, report_fair),
}

if __name__ == "__main__":
    run_parts(PARTS, __doc__)
