"""Measures `pair` over simulated seasons, beside CP-SAT and random seating. It needs `pip install ortools`.

python tools/benchmarks/pairing.py [--seconds 5] [--evenings 3]
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import mean

from code9cli.club.members import Member
from code9cli.club.pairing import History, seat_round, table_records, table_sizes
from code9cli.club.rounds import next_round
from code9cli.club.season import Table
from code9cli.notation.text_writer import write_text

CLUBS = (5, 7, 10, 13, 14, 16, 19, 24, 31, 42, 60)
ROUNDS_AN_EVENING = 3
ABSENT, LATE = 0.1, 0.05
TONIGHT = 1000
"""What a repeat within an evening weighs, beside one from an earlier evening."""


def at_random(names, history, aim, seed):
    shuffled = iter(Random(seed).sample([each.name for each in names], len(names)))
    return [[next(shuffled) for _ in range(size)] for size in table_sizes(len(names), aim)]


def season(club, evenings, seat):
    """Yields each round's history and tables. The stronger players win more often."""
    dice, rounds, names = Random(club), {}, [f"p{number}" for number in range(club)]
    for evening in range(evenings):
        date, here = (
            f"2026-01-{evening + 1:02}",
            names[:2] + [each for each in names[2:] if dice.random() > ABSENT],
        )
        on_time = here[:2] + [each for each in here[2:] if dice.random() > LATE]
        for present in [on_time, *[here] * (ROUNDS_AN_EVENING - 1)]:
            history, round_id = History(rounds, date), next_round(rounds, date)
            tables = seat(list(map(Member, present)), history, 4, str(round_id))
            rounds[round_id] = []
            for record, table in zip(table_records(tables, round_id, "x"), tables, strict=True):
                (winner,) = Random(str(table)).choices(record.order, [1 + int(name[1:]) for name in table])
                rounds[round_id].append(Table("", 0, record.finish(f"{winner}-wins", "adjudication")))
            yield history, tables, rounds


def repeats(history, pairs):
    return sum(TONIGHT * history.met_tonight[pair] + history.met_before[pair] for pair in pairs)


def fewest_repeats(history, tables, seconds):
    """What CP-SAT finds, or None, and whether it proved that the optimum."""
    from ortools.sat.python import cp_model

    model, names = cp_model.CpModel(), sorted(name for table in tables for name in table)
    places, costs = range(len(tables)), []
    sits = {(name, at): model.new_bool_var("") for name in names for at in places}
    for name in names:
        model.add_exactly_one(sits[name, at] for at in places)
    for at in places:
        model.add(sum(sits[name, at] for name in names) == len(tables[at]))
    for pair in combinations(names, 2):
        if cost := repeats(history, [pair]):
            costs.append(cost * (meet := model.new_bool_var("")))
            for at in places:
                model.add_bool_or([~sits[pair[0], at], ~sits[pair[1], at], meet])
    model.minimize(sum(costs))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds, solver.parameters.num_workers = seconds, 1
    status = solver.solve(model)
    is_solved = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return round(solver.objective_value) if is_solved else None, status == cp_model.OPTIMAL


def compare_repeats(evenings, seconds):
    counts = Counter()
    for club in CLUBS:
        for history, tables, _rounds in season(club, evenings, seat_round):
            ours = repeats(history, [pair for table in tables for pair in combinations(sorted(table), 2)])
            theirs, is_proven = fewest_repeats(history, tables, seconds) if ours else (0, True)
            counts.update(rounds=1, without_repeats=not ours, solved=theirs is not None, proven=is_proven)
            counts.update(
                as_few=theirs is not None and ours <= theirs, fewer=theirs is not None and ours < theirs
            )
    print("against CP-SAT:", dict(counts))


def report_evenness(name, evenings, seat):
    figures = defaultdict(list)
    for club in CLUBS:
        for history, tables, rounds in season(club, evenings, seat):  # noqa: B007
            points = [[history.points[each] / 12 for each in table] for table in tables]
            figures["points from first to last at a table"] += [max(each) - min(each) for each in points]
            pairs = [pair for table in tables for pair in combinations(sorted(table), 2)]
            figures["repeats within an evening, a round"].append(
                sum(history.met_tonight[pair] for pair in pairs)
            )
        end = History(rounds, "")
        for what, surplus in (("small tables", end.small_tables), ("first moves", end.first_moves)):
            figures[f"{what}, from most to fewest"].append(
                (max(surplus.values()) - min(surplus.values())) / 12
            )
    print(f"{name}:", {what: round(mean(values), 2) for what, values in figures.items()})


def time_200():
    *_, (_history, _tables, rounds) = season(200, 3, seat_round)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "games.c9n").write_text(
            "".join(write_text(each.record) for tables in rounds.values() for each in tables)
        )
        Path(folder, "club.txt").write_text("\n".join(f"p{number}" for number in range(200)))
        peak = "import atexit, shutil; atexit.register(shutil.copy, '/proc/self/status', 'status')"
        code, began = f"{peak}; from code9cli.__main__ import main; main()", time.perf_counter()
        call = [sys.executable, "-c", code, "pair", "games.c9n", "--names", "club.txt"]
        subprocess.run(call, cwd=folder, capture_output=True, check=True)
        seconds = time.perf_counter() - began
        kilobytes = int(Path(folder, "status").read_text().partition("VmHWM:")[2].split()[0])
    print(f"200 players after 9 rounds: {seconds:.2f} s, {kilobytes / 1024:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5, help="CP-SAT's time for a round")
    parser.add_argument("--evenings", type=int, default=3)
    options = parser.parse_args()
    time_200()
    report_evenness("pair", options.evenings, seat_round)
    report_evenness("random seating", options.evenings, at_random)
    compare_repeats(options.evenings, options.seconds)
