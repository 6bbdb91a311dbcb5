"""The tree of a Monte Carlo search, in one array. A position or a branch is known by where it starts."""

# mypyc: compile

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from code9cli.engine.chances import CERTAIN

# A position is its visits, its number of branches and each seat's sum of shares, followed by its branches.
_VISITS: Final = 0
_BRANCH_COUNT: Final = 1
_SUMS: Final = 2
BRANCHES: Final = 6
# A branch is its move, its promise before any visit, the mover's mean share, and the position it leads to.
MOVE: Final = 0
PRIOR: Final = 1
MEAN: Final = 2
CHILD: Final = 3
BRANCH_SIZE: Final = 4

ROOT: Final = 0
UNVISITED: Final = 0
_UNWEIGHED: Final = -1
_FULL: Final = (1 << 22) - 1024
_CURIOSITY: Final = 3


@final
class Tree:
    def __init__(self) -> None:
        self.cells = vec[i64]([0] * 4096)
        self.size: i64 = 0

    def is_full(self) -> bool:
        return self.size >= _FULL

    def add_position(self, moves: vec[i64], branch_count: i64) -> i64:
        node = self.size
        self.size += BRANCHES + branch_count * BRANCH_SIZE
        if self.size > len(self.cells):
            self.cells = extend(self.cells, vec[i64]([0] * len(self.cells)))
        for index in range(node, node + BRANCHES):
            self.cells[index] = 0
        self.cells[node + _BRANCH_COUNT] = branch_count
        for index in range(branch_count):
            branch = node + BRANCHES + index * BRANCH_SIZE
            self.cells[branch + MOVE] = moves[index]
            self.cells[branch + PRIOR] = _UNWEIGHED
            self.cells[branch + MEAN] = 0
            self.cells[branch + CHILD] = UNVISITED
        return node

    def branch_count(self, node: i64) -> i64:
        return self.cells[node + _BRANCH_COUNT]

    def is_weighed(self, node: i64) -> bool:
        return self.cells[node + BRANCHES + PRIOR] != _UNWEIGHED

    def is_leaf(self, node: i64) -> bool:
        return self.branch_count(node) == 0

    def count(self, node: i64, shares: vec[i64]) -> None:
        self.cells[node + _VISITS] += 1
        for seat in range(4):
            self.cells[node + _SUMS + seat] += shares[seat]

    def visits(self, node: i64) -> i64:
        return self.cells[node + _VISITS]

    def mean(self, node: i64, seat: i64) -> i64:
        return self.cells[node + _SUMS + seat] // self.cells[node + _VISITS]

    def branch_visits(self, branch: i64) -> i64:
        child = self.cells[branch + CHILD]
        if child == UNVISITED:
            return 0
        return self.cells[child + _VISITS]

    def select(self, node: i64, seat: i64) -> i64:
        """The branch that the seat to move should try next, by the PUCT rule."""
        cells = self.cells
        mean = self.mean(node, seat)
        # Shares move little when they are near none or all, so there a small gain must count for more.
        spread = (mean * (CERTAIN - mean) >> 16) + 256
        curiosity = _CURIOSITY * spread * _rough_root(cells[node + _VISITS] << 8) >> 4
        best: i64 = -1
        chosen: i64 = 0
        first = node + BRANCHES
        for index in range(self.branch_count(node)):
            branch = first + index * BRANCH_SIZE
            bonus = (curiosity * cells[branch + PRIOR] >> 16) // (1 + self.branch_visits(branch))
            if cells[branch + MEAN] + bonus > best:
                best = cells[branch + MEAN] + bonus
                chosen = branch
        return chosen

    def by_visits(self, node: i64) -> list[int]:
        cells = self.cells
        first = node + BRANCHES
        branches = range(first, first + self.branch_count(node) * BRANCH_SIZE, BRANCH_SIZE)
        keys = [(-self.branch_visits(at), -cells[at + MEAN], -cells[at + PRIOR], at) for at in branches]
        return [key[3] for key in sorted(keys)]

    def expected_line(self, branch: i64) -> list[int]:
        line: list[int] = [self.cells[branch + MOVE]]
        child = self.cells[branch + CHILD]
        if child != UNVISITED and not self.is_leaf(child):
            line += self.expected_line(self.by_visits(child)[0])
        return line


def _rough_root(number: i64) -> i64:
    """The square root of 256 or more, to within a few hundredths."""
    bits: i64 = 4
    while number >> 2 * bits > 1:
        bits += 1
    return ((1 << bits) + (number >> bits)) >> 1
