"""What must hold of any round, over random seasons with absences and latecomers."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from code9cli.club.members import Member
from code9cli.club.pairing import History, seat_round, size_without_repeats, table_records, table_sizes
from code9cli.club.rounds import next_round
from code9cli.club.season import Table
from support.profiles import examples

DATE = "2026-09-01"


def play_round(rounds, names, aim, seed, date=DATE):
    dice, round_id = Random(seed), next_round(rounds, date)
    tables = seat_round(names, History(rounds, date), aim, f"{seed}/{round_id}")
    records = table_records(tables, round_id, str(seed))
    finished = [each.finish(f"{dice.choice(each.order)}-wins", "adjudication") for each in records]
    rounds[round_id] = [Table("", 0, record) for record in finished]
    return tables


def people(count):
    return [Member(f"P{number}") for number in range(count)]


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


@examples(25)
@given(st.integers(2, 15), st.integers(2, 4), st.integers())
def test_everyone_who_is_here_sits_at_one_table_of_two_to_four(count, aim, seed):
    dice, rounds = Random(seed), {}
    for date in (DATE, DATE, "2026-09-08"):
        here = dice.sample(people(count), dice.randint(2, count))
        assert seat_round(here, History(rounds, date), aim, "x") == seat_round(
            here[::-1], History(rounds, date), aim, "x"
        )
        tables = play_round(rounds, here, aim, seed, date)
        assert sorted(name for table in tables for name in table) == sorted(each.name for each in here)
        assert min(map(len, tables)) >= max(2, max(map(len, tables)) - 1) and max(map(len, tables)) <= 4


@pytest.mark.parametrize("count", [14, 16])
@pytest.mark.parametrize("seed", range(4))
def test_nobody_meets_twice_or_starts_thrice_in_three_rounds(count, seed):
    rounds = {}
    tables = [table for _ in range(3) for table in play_round(rounds, people(count), 4, seed)]
    assert max(Counter(pair for table in tables for pair in combinations(sorted(table), 2)).values()) == 1
    assert max(Counter(table[0] for table in tables).values()) < 3


@pytest.mark.parametrize("seed", range(4))
def test_a_group_sits_apart_but_never_at_the_cost_of_a_repeat(seed):
    club = [each._replace(group=f"family {at // 4}") for at, each in enumerate(people(16))]
    family, rounds = {each.name: each.group for each in club}, {}
    for table in play_round(rounds, club, 4, seed):
        assert len({family[name] for name in table}) == 4
    siblings, rounds = [Member("A", group="x"), Member("B", group="X"), Member("C"), Member("D")], {}
    tables = [set(table) for _ in range(3) for table in play_round(rounds, siblings, 2, seed)]
    assert {"A", "B"} not in tables[:4] and {"A", "B"} in tables[4:]


@pytest.mark.parametrize(("count", "repeats", "better"), [(12, 3, 3), (8, 4, 2), (3, 3, None)])
def test_repeats_that_a_size_forces_are_counted_and_a_better_size_is_found(count, repeats, better):
    rounds = {}
    play_round(rounds, people(count), 4, 1)
    history = History(rounds, DATE)
    tables = seat_round(people(count), history, 4, "x")
    assert (history.repeats(tables), size_without_repeats(tables, history)) == (repeats, better)
