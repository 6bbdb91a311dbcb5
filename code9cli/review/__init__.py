"""Turns what the engine finds into a record's values, advice on one position, fair deals and puzzles.

This module imports no engine, so a command that needs no search starts quickly.
"""

from code9cli.build import IS_COMPILED


def default_effort(nodes: int) -> int:
    """The plain build searches far more slowly, so it makes less effort unless told otherwise."""
    return nodes if IS_COMPILED else nodes // 100


DEFAULT_NODES = default_effort(12_000)
"""The effort of the first look at each position of a game."""
ANALYSIS_NODES = default_effort(200_000)
PUZZLE_NODES = default_effort(250_000)
"""The longest search that a puzzle must come through."""
