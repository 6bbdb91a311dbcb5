"""Seats a round: the social golfer problem with weights, solved by a seeded tabu search.

Nobody sits out. Then, in order of weight: people who have met that evening don't meet again, nor those who
met before; the smaller tables and the first move go round evenly; and people of like points sit together.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from random import Random
from typing import Any

from code9cli.club.rounds import RoundId, names_at
from code9cli.collection.statistics import POINT
from code9cli.collection.tally import Tally
from code9cli.game.deal import seeded_deal
from code9cli.game.errors import Fault
from code9cli.game.wording import Phrase
from code9cli.record.names import name_key
from code9cli.record.record import Record, name_tags, start_record

# Costs. A gap in points costs 1 for each twelfth of a point.
_MET_TONIGHT, _MET_BEFORE, _SMALL_TABLE = 10**10, 10**7, 10**4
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

    def __init__(self, rounds: Mapping[RoundId, Sequence[Record]], date: str) -> None:
        self.met_tonight, self.met_before = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        self.small_tables, self.first_moves = Counter[str](), Counter[str]()
        """How many more each player has had than their share, in twelfths."""
        self.tally = Tally(record for tables in rounds.values() for record in tables)
        for round_id, tables in rounds.items():
            meetings = self.met_tonight if round_id.date == date else self.met_before
            seats = [len(record.order) for record in tables]
            share = POINT * sum(size for size in seats if size < max(seats)) // sum(seats)
            for record, size in zip(tables, seats, strict=True):
                keys = [name_key(name) for name in names_at(record)]
                meetings.update(combinations(sorted(keys), 2))
                for key in keys:
                    self.small_tables[key] += (POINT if size < max(seats) else 0) - share
                    self.first_moves[key] += (POINT if key == keys[0] else 0) - POINT // size

    def points(self, key: str) -> int:
        return self.tally.standings[key].points if key in self.tally.standings else 0


def seat_round(names: Sequence[str], history: History, aim: int, seed: str) -> list[list[str]]:
    """The tables, those with the most points first, each in order of play. Raises a Fault."""
    if len(names) < 2:
        raise Fault("bad-names", Phrase("a round needs at least two players"))
    dice, by_key = Random(seed), {name_key(name): name for name in names}
    keys = sorted(by_key)
    dice.shuffle(keys)
    sizes = table_sizes(len(keys), aim)
    places = _best_places(*_costs(keys, sizes, history), sizes, dice)
    tables = [
        [key for key, place in zip(keys, places, strict=True) if place == at] for at in range(len(sizes))
    ]
    tables.sort(key=lambda table: (-sum(map(history.points, table)) / len(table), -len(table)))
    return [[by_key[key] for key in sorted(table, key=history.first_moves.__getitem__)] for table in tables]


def _costs(keys: list[str], sizes: list[int], history: History) -> tuple[Any, Any]:
    """What it costs for two players to share a table, and for a player to sit at a table."""
    import numpy as np

    points, index = (
        np.array([history.points(key) for key in keys], np.int64),
        {key: at for at, key in enumerate(keys)},
    )
    together = np.minimum(abs(points[:, None] - points), _WIDEST_GAP)
    for meetings, cost in ((history.met_tonight, _MET_TONIGHT), (history.met_before, _MET_BEFORE)):
        for (one, other), times in meetings.items():
            if one in index and other in index and one != other:
                together[index[one], index[other]] += cost * times
                together[index[other], index[one]] += cost * times
    had = np.array([history.small_tables[key] * _SMALL_TABLE // POINT for key in keys], np.int64)
    return together, had[:, None] * (np.array(sizes) < sizes[0])


def _best_places(together: Any, seated: Any, sizes: list[int], dice: Random) -> list[int]:
    """Each player's table. A step makes the best swap of two players that undoes no recent step."""
    import numpy as np

    count = len(together)
    everyone, places = np.arange(count), np.repeat(np.arange(len(sizes)), sizes)
    # What each player would pay at each table, and the step until which they may not go back there.
    prices = seated + np.stack([together[:, places == table].sum(1) for table in range(len(sizes))], 1)
    barred_until = np.zeros_like(prices)
    cost = lowest = last_gain = 0
    best = places.tolist()
    steps = min(max(_SWAPS_WEIGHED // count**2, _MIN_STEPS), _MAX_STEPS, 4 * count**2)
    for step in range(1, steps if len(sizes) > 1 else 0):
        moving = prices[:, places] - prices[everyone, places][:, None] - together
        changes = moving + moving.T
        is_barred = barred_until[:, places] > step
        is_out = ((is_barred | is_barred.T) & (changes >= lowest - cost)) | (places[:, None] == places)
        one, other = divmod(int(np.where(is_out, _NEVER, changes).argmin()), count)
        if is_out[one, other] or (step - last_gain) % _STEPS_BEFORE_A_SHAKE > _STEPS_BEFORE_A_SHAKE - 4:
            one = dice.randrange(count)
            other = dice.choice(np.flatnonzero(places != places[one]).tolist())
        cost += int(changes[one, other])
        for player, table, partner in ((one, places[one], other), (other, places[other], one)):
            prices[:, table] += together[partner] - together[player]
            barred_until[player, table] = step + dice.randint(2, 4 + count // 3)
        places[one], places[other] = places[other], places[one]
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
