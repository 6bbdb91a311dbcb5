"""What the search for two players and the search for more have in common."""

# mypyc: compile

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.engine.state import SearchState

Candidate = tuple[list[int], list[int]]
"""A line of play from the root, and each seat's share of CERTAIN after its first move."""

NO_MOVE: Final = 8191


class Search:
    def begin(self, state: SearchState, lines: i64, include: i64) -> None:
        """Theme once at every move of an unfinished game. `include` is a legal move or NO_MOVE."""
        raise NotImplementedError

    def run(self) -> None:
        """Search on until the state stops it or there is no more to learn. May be called again."""
        raise NotImplementedError

    def candidates(self) -> list[Candidate]:
        """The best `lines` moves, best first, then `include` if it is not among them."""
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
    return greatest & 8191
