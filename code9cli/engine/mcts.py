"""The search for three or four players: a Monte Carlo tree in which each plays for themselves."""

# mypyc: compile

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from code9cli.engine.evaluation import CERTAIN, Evaluator, odds_behind, share_out
from code9cli.engine.opponent_model import ALWAYS, appeal, leading_rival
from code9cli.engine.search import NO_MOVE, Candidate, Search
from code9cli.engine.state import MOST_PLIES, SearchState
from code9cli.game.board import MOST_MOVES, NOBODY
from code9cli.game.moves import PASS

_WINNING_LEAD: Final = 1 << 20


@final
class Mcts(Search):
    def __init__(self, evaluator: Evaluator, state: SearchState) -> None:
        self._evaluator = evaluator
        self._state = state
        self._tree = Tree()
        self._moves = vec[i64]([0] * MOST_MOVES)
        self._shares = vec[i64]([0] * 4)
        self._outcome = vec[i64]([0] * 4)
        self._lines: i64 = 1
        self._include: i64 = NO_MOVE

    def begin(self, state: SearchState, lines: i64, include: i64) -> None:
        self._state = state
        self._lines = lines
        self._include = include
        self._tree.size = 0
        self._weigh(self._add_position(0))
        for branch in self._shown(self._tree.by_visits(ROOT)):
            self._follow(ROOT, branch, 0)

    def run(self) -> None:
        tree = self._tree
        compares = self._lines > 1 or self._include != NO_MOVE
        while not self._state.stopped and not tree.is_full():
            if compares and tree.visits(ROOT) & 15 == 0:
                self._level_up()
            self._follow(ROOT, tree.select(ROOT, self._state.board.seat), 0)

    def candidates(self) -> list[Candidate]:
        tree = self._tree
        by_mean = sorted([(-tree.cells[at + MEAN], at) for at in self._shown(tree.by_visits(ROOT))])
        found = []
        for branch in self._shown([at for _, at in by_mean]):
            child = tree.cells[branch + CHILD]
            shares: list[int] = [tree.mean(child, seat) for seat in range(self._state.board.players)]
            found.append((tree.expected_line(branch), shares))
        return found

    def _shown(self, ranked: list[int]) -> list[int]:
        return [
            branch
            for place, branch in enumerate(ranked)
            if place < self._lines or self._tree.cells[branch + MOVE] == self._include
        ]

    def _level_up(self) -> None:
        """Give the moves to be compared as many visits as the favourite."""
        tree = self._tree
        shown = self._shown(tree.by_visits(ROOT))
        most = tree.branch_visits(shown[0])
        for branch in shown:
            while tree.branch_visits(branch) < most and not self._state.stopped and not tree.is_full():
                self._follow(ROOT, branch, 0)

    def _follow(self, node: i64, branch: i64, ply: i64) -> None:
        """Go down to a new position, leave its worth in `_outcome`, and count that on the way back."""
        state, tree = self._state, self._tree
        seat = state.board.seat
        move = tree.cells[branch + MOVE]
        child = tree.cells[branch + CHILD]
        origin = state.make(move)
        if child == UNVISITED:
            child = self._add_position(ply + 1)
            tree.cells[branch + CHILD] = child
        self._visit(child, ply + 1)
        state.unmake(move, origin)
        tree.cells[branch + MEAN] = tree.mean(child, seat)
        tree.count(node, self._outcome)

    def _visit(self, node: i64, ply: i64) -> None:
        state, tree = self._state, self._tree
        seat = state.board.seat
        if tree.is_leaf(node):
            self._appraise(seat, state.is_drawn() or state.board.is_deadlocked(), self._outcome)
            tree.count(node, self._outcome)
        elif (state.key + tree.visits(node) * 7) & ALWAYS - 1 < state.racers[seat]:
            self._follow(node, self._racers_branch(node), ply)
        elif tree.is_weighed(node):
            self._follow(node, tree.select(node, seat), ply)
        else:
            self._weigh(node)

    def _racers_branch(self, node: i64) -> i64:
        """One of the moves that a racer likes best. They are taken in turn, and the key shuffles them."""
        state, tree = self._state, self._tree
        leader = leading_rival(state.board)
        best: i64 = -(1 << 60)
        chosen: i64 = 0
        for index in range(tree.branch_count(node)):
            branch = node + BRANCHES + index * BRANCH_SIZE
            merit = appeal(state.board, tree.cells[branch + MOVE], leader) * (1 << 40)
            merit += (state.key >> index & 255) - tree.branch_visits(branch) * 256
            if merit > best:
                best = merit
                chosen = branch
        return chosen

    def _add_position(self, ply: i64) -> i64:
        board, tree = self._state.board, self._tree
        count: i64 = 0
        if board.winner == NOBODY and not (ply > 0 and self._state.is_drawn()) and ply < MOST_PLIES:
            count = board.generate(board.mover(), self._moves, 0)
            if count == 0 and not board.is_deadlocked():
                self._moves[0] = PASS
                count = 1
        return tree.add_position(self._moves, count)

    def _weigh(self, node: i64) -> None:
        """Judge each move of the present position, which is worth what the mover's best one is worth."""
        state, cells = self._state, self._tree.cells
        first = node + BRANCHES
        count = self._tree.branch_count(node)
        mover = state.board.seat
        best: i64 = -_WINNING_LEAD
        for index in range(count):
            branch = first + index * BRANCH_SIZE
            move = cells[branch + MOVE]
            origin = state.make(move)
            lead = self._appraise(mover, state.is_drawn(), self._shares)
            state.unmake(move, origin)
            cells[branch + PRIOR] = lead
            if cells[branch + CHILD] == UNVISITED:
                cells[branch + MEAN] = self._shares[mover]
            if lead > best:
                best = lead
                for seat in range(state.board.players):
                    self._outcome[seat] = self._shares[seat]
        # The priors are a softmax of the leads.
        total: i64 = 0
        for index in range(count):
            at = first + index * BRANCH_SIZE + PRIOR
            cells[at] = odds_behind((best - cells[at]) * 5 >> 2)
            total += cells[at]
        for index in range(count):
            at = first + index * BRANCH_SIZE + PRIOR
            cells[at] = cells[at] * CERTAIN // total
        self._tree.count(node, self._outcome)

    def _appraise(self, mover: i64, drawn: bool, shares: vec[i64]) -> i64:
        """Fill `shares` for the present position. Returns the seat `mover`'s lead over its best rival."""
        board = self._state.board
        if board.winner != NOBODY:
            for seat in range(board.players):
                shares[seat] = CERTAIN if board.suits[seat] == board.winner else 0
            return _WINNING_LEAD
        strengths = self._evaluator.strengths
        if drawn:
            for seat in range(board.players):
                strengths[seat] = 0
        else:
            self._evaluator.assess(self._state)
        share_out(strengths, board.players, shares)
        rival: i64 = -_WINNING_LEAD
        for seat in range(board.players):
            if seat != mover:
                rival = max(rival, strengths[seat])
        return strengths[mover] - rival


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
