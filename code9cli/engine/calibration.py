"""Corrects a search's shares to what the players really get in the engine's games.

A search overrates a small lead: beyond its horizon the others turn on the leader, or hold a draw.
"""

# The hundredths of each seat's distance from an even share that hold, when the leader has 0, 10 ... 100%.
# They are read from benchmarks/engine_chances.py: see docs/engine.md.
_HOLDS = {
    2: (75, 75, 75, 75, 75, 75, 75, 80, 86, 92, 100),
    3: (40, 40, 40, 40, 40, 48, 64, 80, 93, 100, 100),
    4: (50, 50, 50, 50, 58, 74, 92, 100, 100, 100, 100),
}


def calibrated(shares: list[int]) -> list[int]:
    """Numbers in proportion to the corrected shares."""
    players, total = len(shares), sum(shares)
    tenth, rest = divmod(max(shares) * 10, total + 1)
    below, above = _HOLDS[players][tenth : tenth + 2]
    holds = below * (total - rest) + above * rest
    return [share * players * holds + total * (100 * total - holds) for share in shares]
