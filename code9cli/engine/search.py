"""What the search for two players and the search for more have in common."""

# mypyc: compile

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.engine.state import SearchState

Estimate = tuple[list[int], list[int], list[int]]
"""A line of play from the root and, once its first move is played, each seat's share and turns to go."""

MOVE_BITS: Final = 8191
NO_MOVE: Final = MOVE_BITS


class Search:
    def begin(self, state: SearchState, lines: i64, compared: list[int]) -> None:
        """Look once at every move of an unfinished game.

        The best `lines` moves and those in `compared`, which may grow, are all searched equally far.
        """
        raise NotImplementedError

    def run(self) -> None:
        """Search on until the state stops it or there is no more to learn. May be called again."""
        raise NotImplementedError

    def ranking(self) -> list[int]:
        """Every legal move, best first."""
        raise NotImplementedError

    def estimate(self, move: i64) -> Estimate:
        raise NotImplementedError


def take_best(moves: vec[i64], start: i64, end: i64) -> i64:
    """Swap the greatest `priority << 13 | move` of a range to its start, and return its move."""
    best = start
    greatest = moves[start]
    for index in range(start + 1, end):
        if moves[index] > greatest:
            best = index
            greatest = moves[index]
    moves[best] = moves[start]
    moves[start] = greatest
    return greatest & MOVE_BITS
