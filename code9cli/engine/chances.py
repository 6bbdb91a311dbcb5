"""Turns a search's chances into those that are reported: calibrated, and in whole numbers that add up."""

WHOLE = 1000
"""What the players' scores add up to. Only a proven or finished game gives all of it to one."""

_LEADER_SCORES = {
    2: (500, 549, 606, 676, 738, 812, 882, 962, 1000),
    3: (333, 370, 470, 556, 685, 788, 878, 943, 1000),
    4: (250, 312, 379, 480, 616, 790, 900, 965, 1000),
}
"""What a leader goes on to score among engines, at equal steps of the search's figure from even to WHOLE."""
_DRAW_WEIGHT = 900
"""What a predicted draw counts for, where a predicted win of the weaker seat counts for that seat's score."""


def calibrated(chances: list[int]) -> list[int]:
    """Scores out of WHOLE, in the same order of size.

    A search overrates a small lead, on which the others gang up, and underrates a large one. So its figures
    are mixed with even shares, or with a certain win, until the leader has what such leaders really score.
    """
    players, total, most = len(chances), sum(chances), max(chances)
    table = _LEADER_SCORES[players]
    lead, widest = most * players - total, total * (players - 1)
    if 0 < lead < widest:
        step, part = divmod(lead * (len(table) - 1), widest)
        wanted = (table[step] * (widest - part) + table[step + 1] * part) * total // (widest * WHOLE)
        if wanted > most:
            chances = [
                wanted if each == most else each * (total - wanted) // (total - most) for each in chances
            ]
        else:
            kept = max(0, wanted * players - total)
            chances = [each * players * kept + total * (lead - kept) for each in chances]
    return without_certainty(apportion(chances, WHOLE), chances)


def draw_chance(weaker: int, draw_share: int) -> int:
    """For two, from the weaker seat's score and the network's `draw_share` of it. All are out of WHOLE.

    The network learned from quick games. With more care, a seat that is behind wins less often than in those.
    """
    draws, wins = draw_share * _DRAW_WEIGHT, (WHOLE - draw_share) * weaker
    return 2 * weaker * draws // max(1, draws + wins)


def apportion(shares: list[int], whole: int) -> list[int]:
    """Whole numbers in proportion to `shares` that add up to `whole`, by largest remainder."""
    total = sum(shares)
    parts = [share * whole // total for share in shares]
    by_remainder = sorted([(-(share * whole % total), seat) for seat, share in enumerate(shares)])
    for _, seat in by_remainder[: whole - sum(parts)]:
        parts[seat] += 1
    return parts


def without_certainty(parts: list[int], shares: list[int]) -> list[int]:
    """If rounding has given one of the `parts` everything, the runner-up in `shares` gets one back."""
    if max(parts) == sum(parts):
        leader = parts.index(max(parts))
        parts[leader] -= 1
        parts[max((seat for seat in range(len(parts)) if seat != leader), key=shares.__getitem__)] += 1
    return parts
