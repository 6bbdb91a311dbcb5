"""Who plays whom, on which deal and in which seat. A match is a tournament with one table."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

from code9cli.game.deal import seating
from code9cli.game.errors import Code9Error
from code9cli.record.record import Record

MAX_TABLES = 10_000

Lineup = tuple[int, ...]
"""Bots, counted from 0 as they were given."""


class Fixture(NamedTuple):
    """A game to be played. In each round every table plays one, and a deal lasts for a round a seat."""

    label: str
    """Its `Round` tag: the round, and after a full stop the table if there are several."""
    deal: int
    rotation: int
    bots: tuple[int, ...]
    """The bot in each seat, in order of play."""
    start: Record | None
    """None if the deal comes from the seed."""


def tournament_tables(bots: int, players: int, is_gauntlet: bool) -> list[Lineup]:
    """Every choice of `players` bots or, in a gauntlet, those with the first bot. Raises Code9Error."""
    fixed = int(is_gauntlet)
    if (count := comb(bots - fixed, players - fixed)) > MAX_TABLES:
        raise Code9Error(
            "bad-bot", f"these bots would fill {count:,} tables, and the limit is {MAX_TABLES:,}"
        )
    return [(0,) * fixed + others for others in combinations(range(fixed, bots), players - fixed)]


def fixtures(tables: Sequence[Lineup], games: range, deals: Sequence[Record] = ()) -> Iterator[Fixture]:
    """`games` are counted from 0, over all the tables."""
    for game in games:
        earlier_rounds, at = divmod(game, len(tables))
        table = tables[at]
        earlier_deals, rotation = divmod(earlier_rounds, len(table))
        bots = tuple(table[bot] for bot in seating(len(table), earlier_deals + 1, rotation))
        start = deals[earlier_deals] if deals else None
        yield Fixture(label_of(game, len(tables)), earlier_deals + 1, rotation, bots, start)


def label_of(game: int, tables: int) -> str:
    earlier_rounds, at = divmod(game, tables)
    return f"{earlier_rounds + 1}.{at + 1}" if tables > 1 else str(earlier_rounds + 1)
