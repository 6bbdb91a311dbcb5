"""What must hold of any round, over random seasons with absences and latecomers."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from code9cli.club.pairing import History, seat_round, table_records, table_sizes
from code9cli.club.rounds import next_round

DATE = "2026-09-01"


def play_round(rounds, names, aim, seed, date=DATE):
    dice, round_id = Random(seed), next_round(rounds, date)
    tables = seat_round(names, History(rounds, date), aim, f"{seed}/{round_id}")
    records = table_records(tables, round_id, str(seed))
    rounds[round_id] = [each.finish(f"{dice.choice(each.order)}-wins", "adjudication") for each in records]
    return tables


def people(count):
    return [f"P{number}" for number in range(count)]


@pytest.mark.parametrize(
    ("players", "aim", "sizes"),
    [
        (14, 4, [4, 4, 3, 3]),
        (5, 4, [3, 2]),
        (7, 2, [3, 2, 2]),
        (13, 3, [4, 3, 3, 3]),
        (2, 4, [2]),
        (3, 2, [3]),
    ],
)
def test_the_sizes_of_the_tables(players, aim, sizes):
    assert table_sizes(players, aim) == sizes


@settings(max_examples=25)
@given(st.integers(2, 15), st.integers(2, 4), st.integers())
def test_everyone_who_is_here_sits_at_one_table_of_two_to_four(count, aim, seed):
    dice, rounds = Random(seed), {}
    for date in (DATE, DATE, "2026-09-08"):
        here = dice.sample(people(count), dice.randint(2, count))
        assert seat_round(here, History(rounds, date), aim, "x") == seat_round(
            here[::-1], History(rounds, date), aim, "x"
        )
        tables = play_round(rounds, here, aim, seed, date)
        assert sorted(name for table in tables for name in table) == sorted(here)
        assert min(map(len, tables)) >= max(2, max(map(len, tables)) - 1) and max(map(len, tables)) <= 4


@pytest.mark.parametrize("count", [14, 16])
@pytest.mark.parametrize("seed", range(4))
def test_nobody_meets_twice_or_starts_thrice_in_three_rounds(count, seed):
    rounds = {}
    tables = [table for _ in range(3) for table in play_round(rounds, people(count), 4, seed)]
    assert max(Counter(pair for table in tables for pair in combinations(sorted(table), 2)).values()) == 1
    assert max(Counter(table[0] for table in tables).values()) < 3
