"""New records from the seeded deal."""

import random
from collections.abc import Sequence

from code9cli.game.cards import SUIT_NAMES
from code9cli.game.deal import seeded_deal
from code9cli.game.errors import Code9Error
from code9cli.record.header import check_text
from code9cli.record.record import Record, start_record

# No letters that are easily taken for digits, so that a seed can be read aloud.
_SEED_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def random_seed() -> str:
    return "".join(random.SystemRandom().choices(_SEED_LETTERS, k=8))


def deal(seed: str | None = None, *, players: int | Sequence[str] = 2) -> Record:
    """A new game: the same seed gives the same deal for ever. With no seed, a random one is recorded.

    `players` is their number, or their names in order of play. Raises Code9Error.
    """
    if isinstance(players, str) or not isinstance(seed, str | None):
        raise TypeError("the seed is a string, and players is a number or a list of names")
    names = () if isinstance(players, int) else players
    count = players if isinstance(players, int) else len(players)
    if not 2 <= count <= 4:
        raise Code9Error("bad-order", f"the game is for two to four players, not {count}")
    seed = random_seed() if seed is None else check_text(seed)
    order, _ = seeded_deal(seed, count)
    return start_record({"Order": order, "Seed": seed} | name_tags(order, names))


def name_tags(order: str, names: Sequence[str]) -> dict[str, str]:
    """The tags that seat names in order of play. An empty name leaves its seat unnamed."""
    return {SUIT_NAMES[suit]: name for suit, name in zip(order, names, strict=False) if name}
