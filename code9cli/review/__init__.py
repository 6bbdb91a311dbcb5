"""Uses the engine to review games, analyse positions, and find fair deals and puzzles.

This module holds the default efforts. It imports no engine, so a command that needs no search starts quickly.
"""

import os

from code9cli.build import IS_COMPILED

_PLAIN_SLOWDOWN = 100


def default_effort(nodes: int) -> int:
    """For a search that someone waits for in the middle of a game. It takes as long on either build."""
    return nodes if IS_COMPILED else nodes // _PLAIN_SLOWDOWN


def _judging_effort(nodes: int) -> int:
    """For a search that judges a move. With less it would mark good moves, so both builds do as much.

    The tests can't wait for that, and set CODE9_TEST_QUICKLY.
    """
    return default_effort(nodes) if os.environ.get("CODE9_TEST_QUICKLY") else nodes


DEFAULT_NODES = _judging_effort(12_000)
"""For the first search of each position of a game."""
ANALYSIS_NODES = _judging_effort(200_000)
PUZZLE_NODES = _judging_effort(250_000)
"""For the longest search that checks a puzzle."""
