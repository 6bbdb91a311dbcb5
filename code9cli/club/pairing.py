"""Seats a round: the social golfer problem with weights, solved by a seeded tabu search.

Nobody sits out. Then, in order of weight: people who have met that evening don't meet again, nor those who
met before; people of one group sit apart; the smaller tables and the first move go round evenly; and people
of like points sit together.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from random import Random
from typing import Any

from code9cli.club.members import Member
from code9cli.club.rounds import RoundId
from code9cli.club.season import Table
from code9cli.collection.statistics import POINT, points_of
from code9cli.game.deal import seeded_deal
from code9cli.game.errors import Fault
from code9cli.game.wording import Phrase
from code9cli.record.names import name_key
from code9cli.record.record import Record, name_tags, start_record

MAX_PLAYERS = 500
TABLE_SIZES = (2, 3, 4)

# Costs. A gap in points costs 1 for each twelfth of a point.
_MET_TONIGHT, _MET_BEFORE, _SAME_GROUP, _SMALL_TABLE = 10**13, 10**10, 10**7, 10**4
_WIDEST_GAP = 8 * POINT
_SWAPS_WEIGHED = 40_000_000
"""How long the search goes on, but for the bounds on its steps."""
_MIN_STEPS, _MAX_STEPS = 400, 12_000
_STEPS_BEFORE_A_SHAKE = 150
_NEVER = 1 << 60


def table_sizes(players: int, aim: int) -> list[int]:
    """As near to `aim` as can be, from two to four, the largest first."""
    fewest, most = -(-players // 4), players // 2
    tables = min(max(fewest, (2 * players + aim - 1) // (2 * aim)), most)
    return [players // tables + (table < players % tables) for table in range(tables)]


class History:
    """What the rounds so far mean for one on `date`. Players are known by their `name_key`."""

    def __init__(self, rounds: Mapping[RoundId, Sequence[Table]], date: str) -> None:
        self.met_tonight, self.met_before = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        self.points = defaultdict[str, int](int)
        self.small_tables, self.first_moves = defaultdict[str, int](int), defaultdict[str, int](int)
        """How many more each player has had than their share, in twelfths."""
        for round_id, tables in rounds.items():
            meetings = self.met_tonight if round_id.date == date else self.met_before
            meetings.update(pair for table in tables for pair in combinations(sorted(table.keys), 2))
            seats = [len(table.order) for table in tables]
            largest = max(seats)
            share = POINT * sum(size for size in seats if size < largest) // sum(seats)
            for table, size in zip(tables, seats, strict=True):
                points = points_of(table.record.result, table.order) or (0,) * size
                for seat, key in enumerate(table.keys):
                    self.points[key] += points[seat]
                    self.small_tables[key] += (POINT if size < largest else 0) - share
                    self.first_moves[key] += (0 if seat else POINT) - POINT // size

    def repeats(self, tables: Iterable[Sequence[str]]) -> int:
        """How many pairs of names at these tables have met already that evening."""
        pairs = (pair for table in tables for pair in combinations(sorted(map(name_key, table)), 2))
        return sum(pair in self.met_tonight and all(pair) for pair in pairs)


def seat_round(players: Sequence[Member], history: History, aim: int, seed: str) -> list[list[str]]:
    """The tables, those with the most points first, each in order of play. Raises a Fault."""
    if len(players) < 2:
        raise Fault("bad-names", Phrase("a round needs at least two players"))
    if len(players) > MAX_PLAYERS:
        raise Fault("bad-names", Phrase("a round can have up to {number} players", number=MAX_PLAYERS))
    dice, by_key = Random(seed), {name_key(player.name): player for player in players}
    keys = sorted(by_key)
    dice.shuffle(keys)
    sizes, groups = table_sizes(len(keys), aim), [name_key(by_key[key].group) for key in keys]
    places = _best_places(*_costs(keys, groups, sizes, history), sizes, dice)
    tables = [
        [key for key, place in zip(keys, places, strict=True) if place == at] for at in range(len(sizes))
    ]
    tables.sort(key=lambda table: (-sum(history.points[key] for key in table) / len(table), -len(table)))
    return [
        [by_key[key].name for key in sorted(table, key=history.first_moves.__getitem__)] for table in tables
    ]


def size_without_repeats(tables: Sequence[Sequence[str]], history: History) -> int | None:
    """The largest other size of table at which none of these players would meet again that evening."""
    players, sizes = [Member(name) for table in tables for name in table], sorted(map(len, tables))
    for aim in reversed(TABLE_SIZES) if 2 <= len(players) <= MAX_PLAYERS else ():
        is_other = sorted(table_sizes(len(players), aim)) != sizes
        if is_other and not history.repeats(seat_round(players, history, aim, "")):
            return aim
    return None


def _costs(keys: list[str], groups: list[str], sizes: list[int], history: History) -> tuple[Any, Any]:
    """What it costs for two players to share a table, and for a player to sit at a table."""
    import numpy as np

    points = np.array([history.points[key] for key in keys], np.int64)
    index = {key: at for at, key in enumerate(keys)}
    group_of = np.array([groups.index(group) if group else at for at, group in enumerate(groups)])
    together = np.minimum(abs(points[:, None] - points), _WIDEST_GAP)
    together += _SAME_GROUP * (group_of[:, None] == group_of).astype(np.int64)
    for meetings, cost in ((history.met_tonight, _MET_TONIGHT), (history.met_before, _MET_BEFORE)):
        met = [
            (index[one], index[other], times)
            for (one, other), times in meetings.items()
            if one in index and other in index
        ]
        ones, others, times = np.array(met, np.int64).reshape(-1, 3).T
        together[ones, others] += cost * times
        together[others, ones] += cost * times
    np.fill_diagonal(together, 0)
    had = np.array([history.small_tables[key] * _SMALL_TABLE // POINT for key in keys], np.int64)
    return together, had[:, None] * (np.array(sizes) < sizes[0])


def _best_places(together: Any, seated: Any, sizes: list[int], dice: Random) -> list[int]:
    """Each player's table. A step makes the best swap of two players that undoes no recent step.

    A swap that would beat every seating so far is made even if it does undo one.
    """
    import numpy as np

    count = len(together)
    everyone, places = np.arange(count), np.repeat(np.arange(len(sizes)), sizes)
    # What each player would pay at each table, and the step until which they may not go back there.
    prices = seated + np.stack([together[:, places == table].sum(1) for table in range(len(sizes))], 1)
    barred_until = np.zeros(prices.shape, np.int16)
    # The same two for each swap. A step changes them only for the players at its two tables.
    changes, swap_barred_until = np.zeros_like(together), np.zeros(together.shape, np.int16)

    def weigh_swaps_of(players: Any) -> None:
        own, paid = places[players], prices[everyone, places]
        change = (
            prices[players][:, places] + prices[:, own].T - paid - paid[players, None] - 2 * together[players]
        )
        change[own[:, None] == places] = _NEVER
        changes[players], changes[:, players] = change, change.T
        barred = np.maximum(barred_until[players][:, places], barred_until[:, own].T)
        swap_barred_until[players], swap_barred_until[:, players] = barred, barred.T

    weigh_swaps_of(everyone)
    cost = lowest = last_gain = 0
    best = places.tolist()
    steps = min(max(_SWAPS_WEIGHED // count**2, _MIN_STEPS), _MAX_STEPS, 4 * count**2)
    for step in range(1, steps if len(sizes) > 1 else 0):
        allowed = changes
        one, other = divmod(int(allowed.argmin()), count)
        if changes[one, other] >= lowest - cost and swap_barred_until[one, other] > step:
            allowed = changes.copy()
            allowed[swap_barred_until > step] = _NEVER
            one, other = divmod(int(allowed.argmin()), count)
        if (
            allowed[one, other] == _NEVER
            or (step - last_gain) % _STEPS_BEFORE_A_SHAKE > _STEPS_BEFORE_A_SHAKE - 4
        ):
            one = dice.randrange(count)
            other = dice.choice(np.flatnonzero(places != places[one]).tolist())
        cost += int(changes[one, other])
        for player, table, partner in ((one, places[one], other), (other, places[other], one)):
            prices[:, table] += together[partner] - together[player]
            barred_until[player, table] = step + dice.randint(2, 4 + count // 3)
        places[one], places[other] = places[other], places[one]
        weigh_swaps_of(np.flatnonzero((places == places[one]) | (places == places[other])))
        if cost < lowest:
            lowest, best, last_gain = cost, places.tolist(), step
    return list(best)


def table_records(tables: Sequence[Sequence[str]], round_id: RoundId, seed: str) -> Iterator[Record]:
    """A dealt, unfinished game for each table."""
    for number, names in enumerate(tables, 1):
        own_seed = f"{seed}/{round_id.date}/{round_id.number}/{number}"
        order, _grid = seeded_deal(own_seed, len(names))
        tags = {"Date": round_id.date, "Round": str(round_id.number), "Table": str(number)}
        yield start_record(tags | {"Order": order, "Seed": own_seed} | name_tags(order, names))
