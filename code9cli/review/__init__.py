"""Uses the engine to review games, analyse positions, and find fair deals and puzzles.

This module holds the default efforts. It imports no engine, so a command that needs no search starts quickly.
"""

from code9cli.build import IS_COMPILED


def default_effort(nodes: int) -> int:
    """`nodes` in the compiled build, and a hundredth of them in the plain one, which is that much slower."""
    return nodes if IS_COMPILED else nodes // 100


DEFAULT_NODES = default_effort(12_000)
"""For the first search of each position of a game."""
ANALYSIS_NODES = default_effort(200_000)
PUZZLE_NODES = default_effort(250_000)
"""For the longest search that checks a puzzle."""
