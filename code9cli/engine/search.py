"""The interface that alpha-beta (two players) and MCTS (three or four) share, and move ordering."""

# mypyc: compile

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.engine.state import SearchState

Estimate = tuple[list[int], list[int], list[int]]
"""A root move's principal variation, and each seat's chances and turns to go after that move."""

MOVE_BITS: Final = 8191
NO_MOVE: Final = MOVE_BITS


class Search:
    def begin(self, state: SearchState, lines: i64, compared: list[int]) -> None:
        """Search every root move to depth 1. The game must be unfinished.

        The best `lines` moves (multi-PV) and those in `compared`, which may grow, get equal effort.
        """
        raise NotImplementedError

    def run(self) -> None:
        """Search until the budget or the depth runs out. May be called again."""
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
