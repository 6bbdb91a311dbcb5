"""The search for three or four players: a Monte Carlo tree in which each plays for themselves."""

# mypyc: compile

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from code9cli.engine.chances import CERTAIN, odds_behind, share_out
from code9cli.engine.evaluation import Evaluator
from code9cli.engine.search import NO_MOVE, Candidate, Search
from code9cli.engine.trail import MOST_PLIES, Trail
from code9cli.game.board import MOST_MOVES, NOBODY
from code9cli.game.moves import PASS

# The tree is one array. A position is its visits, its number of branches and each seat's sum of shares,
# followed by its branches.
_VISITS: Final = 0
_BRANCH_COUNT: Final = 1
_SUMS: Final = 2
_BRANCHES: Final = 6
# A branch is its move, its promise before any visit, the mover's mean share, and the position it leads to.
_MOVE: Final = 0
_PRIOR: Final = 1
_MEAN: Final = 2
_CHILD: Final = 3
_BRANCH_SIZE: Final = 4
_UNVISITED: Final = 0

_LARGEST_TREE: Final = 1 << 22
_WINNING_LEAD: Final = 1 << 20
_CURIOSITY: Final = 3


@final
class Crowd(Search):
    def __init__(self, evaluator: Evaluator, trail: Trail) -> None:
        self._evaluator = evaluator
        self._trail = trail
        self._tree = vec[i64]([0] * 4096)
        self._size: i64 = 0
        self._moves = vec[i64]([0] * MOST_MOVES)
        self._shares = vec[i64]([0] * 4)
        self._outcome = vec[i64]([0] * 4)
        self._lines: i64 = 1
        self._include: i64 = NO_MOVE

    def begin(self, trail: Trail, lines: i64, include: i64) -> None:
        self._trail = trail
        self._lines = lines
        self._include = include
        self._size = 0
        self._expand(0)
        for branch in self._shown():
            self._follow(0, branch, 0)

    def run(self) -> None:
        compares = self._lines > 1 or self._include != NO_MOVE
        while not self._trail.stopped and self._size < _LARGEST_TREE - 1024:
            if compares and self._tree[_VISITS] & 15 == 0:
                self._level_up()
            self._follow(0, self._select(0), 0)

    def candidates(self) -> list[Candidate]:
        ranked = sorted([(-self._tree[branch + _MEAN], branch) for branch in self._shown()])
        found = []
        for place, (_, branch) in enumerate(ranked):
            if place < self._lines or self._tree[branch + _MOVE] == self._include:
                child = self._tree[branch + _CHILD]
                sums = [self._tree[child + _SUMS + seat] for seat in range(self._trail.board.players)]
                shares = [total // self._tree[child + _VISITS] for total in sums]
                found.append((self._expected_line(branch), shares))
        return found

    def _level_up(self) -> None:
        """Give the moves to be compared as many visits as the favourite."""
        shown = self._shown()
        most = self._visits(shown[0])
        for branch in shown:
            while self._visits(branch) < most and self._size < _LARGEST_TREE - 1024:
                if self._trail.stopped:
                    return
                self._follow(0, branch, 0)

    def _shown(self) -> list[int]:
        branches = self._by_visits(0)
        return [
            branch
            for place, branch in enumerate(branches)
            if place < self._lines or self._tree[branch + _MOVE] == self._include
        ]

    def _by_visits(self, node: i64) -> list[int]:
        first = node + _BRANCHES
        branches = range(first, first + self._tree[node + _BRANCH_COUNT] * _BRANCH_SIZE, _BRANCH_SIZE)
        tree = self._tree
        ranked = sorted([(-self._visits(at), -tree[at + _MEAN], -tree[at + _PRIOR], at) for at in branches])
        return [entry[3] for entry in ranked]

    def _visits(self, branch: i64) -> i64:
        child = self._tree[branch + _CHILD]
        if child == _UNVISITED:
            return 0
        return self._tree[child + _VISITS]

    def _expected_line(self, branch: i64) -> list[int]:
        line: list[int] = [self._tree[branch + _MOVE]]
        child = self._tree[branch + _CHILD]
        if child != _UNVISITED and self._tree[child + _BRANCH_COUNT] > 0:
            line += self._expected_line(self._by_visits(child)[0])
        return line

    def _select(self, node: i64) -> i64:
        tree = self._tree
        visits = tree[node + _VISITS]
        mean = tree[node + _SUMS + self._trail.board.seat] // visits
        # Shares move little when they are near none or all, so there a small gain must count for more.
        spread = (mean * (CERTAIN - mean) >> 16) + 256
        curiosity = _CURIOSITY * spread * _rough_root(visits << 8) >> 4
        best: i64 = -1
        chosen: i64 = 0
        branch = node + _BRANCHES
        for _ in range(tree[node + _BRANCH_COUNT]):
            urge = tree[branch + _MEAN] + (curiosity * tree[branch + _PRIOR] >> 16) // (
                1 + self._visits(branch)
            )
            if urge > best:
                best = urge
                chosen = branch
            branch += _BRANCH_SIZE
        return chosen

    def _follow(self, node: i64, branch: i64, ply: i64) -> None:
        """Go down to a new position, leave its worth in `_outcome`, and count that on the way back."""
        trail = self._trail
        seat = trail.board.seat
        move = self._tree[branch + _MOVE]
        child = self._tree[branch + _CHILD]
        origin = trail.make(move)
        if child == _UNVISITED:
            child = self._expand(ply + 1)
            self._tree[branch + _CHILD] = child
        elif self._tree[child + _BRANCH_COUNT] == 0:
            for each in range(trail.board.players):
                self._outcome[each] = self._tree[child + _SUMS + each] // self._tree[child + _VISITS]
            self._count(child)
        else:
            self._follow(child, self._select(child), ply + 1)
        trail.unmake(move, origin)
        self._tree[branch + _MEAN] = self._tree[child + _SUMS + seat] // self._tree[child + _VISITS]
        self._count(node)

    def _count(self, node: i64) -> None:
        self._tree[node + _VISITS] += 1
        for seat in range(self._trail.board.players):
            self._tree[node + _SUMS + seat] += self._outcome[seat]

    def _expand(self, ply: i64) -> i64:
        """Add the present position to the tree. It is worth what the mover's best move is worth."""
        board = self._trail.board
        node = self._size
        if node + _BRANCHES + MOST_MOVES * _BRANCH_SIZE > len(self._tree):
            self._tree = extend(self._tree, vec[i64]([0] * len(self._tree)))
        for index in range(node, node + _BRANCHES):
            self._tree[index] = 0
        count: i64 = 0
        if ply == 0 or not (board.winner != NOBODY or self._trail.is_drawn() or ply >= MOST_PLIES):
            count = board.generate(board.mover(), self._moves, 0)
            if count == 0 and not board.is_deadlocked():
                self._moves[0] = PASS
                count = 1
        if count == 0:
            self._appraise(board.seat)
            for seat in range(board.players):
                self._outcome[seat] = self._shares[seat]
        else:
            self._add_branches(node + _BRANCHES, count)
        self._tree[node + _BRANCH_COUNT] = count
        self._size = node + _BRANCHES + count * _BRANCH_SIZE
        self._count(node)
        return node

    def _add_branches(self, first: i64, count: i64) -> None:
        trail = self._trail
        tree = self._tree
        mover = trail.board.seat
        best: i64 = -2 * _WINNING_LEAD
        for index in range(count):
            branch = first + index * _BRANCH_SIZE
            move = self._moves[index]
            origin = trail.make(move)
            lead = self._appraise(mover)
            trail.unmake(move, origin)
            tree[branch + _MOVE] = move
            tree[branch + _PRIOR] = lead
            tree[branch + _MEAN] = self._shares[mover]
            tree[branch + _CHILD] = _UNVISITED
            if lead > best:
                best = lead
                for seat in range(trail.board.players):
                    self._outcome[seat] = self._shares[seat]
        total: i64 = 0
        for index in range(count):
            at = first + index * _BRANCH_SIZE + _PRIOR
            tree[at] = odds_behind((best - tree[at]) * 5 >> 2)
            total += tree[at]
        for index in range(count):
            at = first + index * _BRANCH_SIZE + _PRIOR
            tree[at] = tree[at] * CERTAIN // total

    def _appraise(self, mover: i64) -> i64:
        """Fill `_shares` for the present position. Returns the seat `mover`'s lead over its best rival."""
        board = self._trail.board
        if board.winner != NOBODY:
            for seat in range(board.players):
                self._shares[seat] = CERTAIN if board.suits[seat] == board.winner else 0
            return _WINNING_LEAD
        strengths = self._evaluator.strengths
        if self._trail.is_drawn() or (mover == board.seat and board.is_deadlocked()):
            for seat in range(board.players):
                strengths[seat] = 0
        else:
            self._evaluator.assess(self._trail)
        share_out(strengths, board.players, self._shares)
        rival: i64 = -_WINNING_LEAD
        for seat in range(board.players):
            if seat != mover:
                rival = max(rival, strengths[seat])
        return strengths[mover] - rival


def _rough_root(number: i64) -> i64:
    """The square root, to within a few hundredths."""
    bits: i64 = 4
    while number >> 2 * bits > 1:
        bits += 1
    return ((1 << bits) + (number >> bits)) >> 1
