import pytest

import code9cli as c9
from code9cli.engine.engine import Engine
from code9cli.game.deal import batch_seed
from code9cli.game.position import board_at
from code9cli.review import fairness
from code9cli.review.fairness import fair_seed


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    """The plain build would take many seconds a deal."""
    monkeypatch.setattr(fairness, "_SEARCHES", ((50, 15),))


def lead(seed, players):
    start = board_at(c9.deal(seed, players=players).start)
    return max(Engine().analyse(start, nodes=50).scores.values()) - 1000 // players


@pytest.mark.parametrize("players", [2, 3, 4])
def test_fair_deals_are_more_level_than_ordinary_ones(players):
    seeds = [batch_seed("level", number) for number in range(1, 5)]
    fair = sum(lead(fair_seed(seed, players), players) for seed in seeds)
    assert fair < sum(lead(seed, players) for seed in seeds) / 2


def test_a_fair_seed_is_its_own_fair_seed():
    seed = fair_seed("again", 2)
    assert fair_seed(seed, 2) == seed == fair_seed("again", 2)


def test_a_batch_has_no_deal_twice_and_each_reproduces_alone(code9):
    batch = code9("new", "--fair", "--seed", "club", "--count", 4).out
    seeds = [line.split('"')[1] for line in batch.splitlines() if line.startswith("[Seed")]
    assert [seed.partition("+")[0] for seed in seeds] == ["club", "club/2", "club/3", "club/4"]
    assert "".join(code9("new", "--seed", seed).out for seed in seeds) == batch
    assert batch.endswith(code9("new", "--fair", "--seed", "club", "--start", 4).out)


def test_fair_deals_for_two_are_not_stand_offs():
    for number in range(1, 4):
        start = board_at(c9.deal(fair_seed(batch_seed("won", number), 2)).start)
        assert Engine().analyse(start, nodes=300).draw < 500
