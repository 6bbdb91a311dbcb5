"""From strengths, which are logarithms of odds, to shares of the game. Integers only, so all builds agree."""

# mypyc: compile

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

LOGIT: Final = 256
"""The strength that multiplies a player's odds by e."""
CERTAIN: Final = 1 << 16
"""The share of a player who has won."""
_LONGEST_ODDS: Final = 11 * LOGIT


def _falling_powers() -> vec[i64]:
    powers = []
    power = CERTAIN << 14
    for _ in range(_LONGEST_ODDS + 1):
        powers.append(power >> 14)
        power = power * (2 * LOGIT - 1) // (2 * LOGIT + 1)
    return vec[i64](powers)


_POWERS: Final = _falling_powers()


def odds_behind(gap: i64) -> i64:
    """CERTAIN times e to the power of -gap / LOGIT, and never 0."""
    return _POWERS[min(gap, _LONGEST_ODDS)]


def share_out(strengths: vec[i64], players: i64, shares: vec[i64]) -> None:
    """Fill `shares` with each seat's part of CERTAIN: the softmax of the strengths."""
    best = strengths[0]
    for seat in range(1, players):
        best = max(best, strengths[seat])
    total: i64 = 0
    for seat in range(players):
        shares[seat] = odds_behind(best - strengths[seat])
        total += shares[seat]
    for seat in range(players):
        shares[seat] = shares[seat] * CERTAIN // total


def apportion(shares: list[int], whole: int) -> list[int]:
    """Whole numbers in proportion to `shares` that add up to `whole`, by largest remainder."""
    total = sum(shares)
    parts = [share * whole // total for share in shares]
    by_remainder = sorted([(-(share * whole % total), seat) for seat, share in enumerate(shares)])
    for _, seat in by_remainder[: whole - sum(parts)]:
        parts[seat] += 1
    return parts
