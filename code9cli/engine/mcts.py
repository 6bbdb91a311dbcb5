"""The search for three or four players: a Monte Carlo tree in which each plays for themselves.

The tree is one array, and a node or a branch is known by where it starts.
"""

# mypyc: compile

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from code9cli.engine.evaluation import CERTAIN, TURN, WIN_SCORE, Evaluator, exp_minus, lead_of
from code9cli.engine.opponent_model import ALWAYS, leading_rival, racer_score
from code9cli.engine.search import Estimate, Search
from code9cli.engine.state import MOST_PLIES, SearchState
from code9cli.game.board import MOST_MOVES, NOBODY
from code9cli.game.moves import PASS

# A node is its visits, its number of branches, each seat's sums of chances and of turns, then its branches.
_VISITS: Final = 0
_BRANCH_COUNT: Final = 1
_SHARES: Final = 2
_TURNS: Final = 6
_BRANCHES: Final = 10
# A branch is its move, its promise before any visit, its worth to the mover, and the node that it leads to.
_MOVE: Final = 0
_PRIOR: Final = 1
_WORTH: Final = 2
_CHILD: Final = 3
_BRANCH_SIZE: Final = 4

_ROOT: Final = 0
_UNVISITED: Final = 0
_UNEXPANDED: Final = -1
_FULL: Final = (1 << 22) - 1024
_LEAST: Final = -(1 << 60)
_EXPLORATION: Final = 3
_LEAST_SPREAD: Final = TURN // 4


@final
class Mcts(Search):
    def __init__(self, evaluator: Evaluator, state: SearchState) -> None:
        self._evaluator = evaluator
        self._state = state
        self._tree = vec[i64]([0] * 4096)
        self._size: i64 = 0
        self._moves = vec[i64]([0] * MOST_MOVES)
        self._outcome = vec[i64]([0] * 8)  # the chances and turns that the present visit found
        self._lines: i64 = 1
        self._compared: list[int] = []

    def begin(self, state: SearchState, lines: i64, compared: list[int]) -> None:
        self._state = state
        self._lines = lines
        self._compared = compared
        self._size = 0
        self._expand(self._add_node(0))

    def run(self) -> None:
        compares = self._lines > 1 or len(self._compared) > 0
        while self._may_go_on():
            if compares and self._tree[_ROOT + _VISITS] & 15 == 1:
                self._level_up()
            self._follow(_ROOT, self._select(_ROOT), 0)

    def ranking(self) -> list[int]:
        by_visits = self._by_visits(_ROOT)
        shown = self._shown(by_visits)
        by_worth = [at for _, at in sorted([(-self._tree[at + _WORTH], at) for at in shown])]
        return [self._tree[at + _MOVE] for at in by_worth + [at for at in by_visits if at not in shown]]

    def estimate(self, move: i64) -> Estimate:
        state, evaluator, tree = self._state, self._evaluator, self._tree
        players = state.board.players
        branch: i64 = _ROOT + _BRANCHES
        while tree[branch + _MOVE] != move:
            branch += _BRANCH_SIZE
        node = tree[branch + _CHILD]
        if node == _UNVISITED:
            origin = state.make(move)
            evaluator.evaluate(state, state.is_drawn() or state.board.is_deadlocked())
            state.unmake(move, origin)
            return [move], list(evaluator.chances[:players]), list(evaluator.turns[:players])
        chances: list[int] = [tree[node + _SHARES + seat] // tree[node + _VISITS] for seat in range(players)]
        turns: list[int] = [tree[node + _TURNS + seat] // tree[node + _VISITS] for seat in range(players)]
        line: list[int] = [move]
        while node != _UNVISITED and tree[node + _BRANCH_COUNT] > 0:
            branch = self._by_visits(node)[0]
            line.append(tree[branch + _MOVE])
            node = tree[branch + _CHILD]
        return line, chances, turns

    def _may_go_on(self) -> bool:
        return not self._state.stopped and self._size < _FULL

    def _shown(self, ranked: list[int]) -> list[int]:
        return [
            branch
            for place, branch in enumerate(ranked)
            if place < self._lines or self._tree[branch + _MOVE] in self._compared
        ]

    def _level_up(self) -> None:
        """Give the moves to be compared as many visits as the favourite."""
        shown = self._shown(self._by_visits(_ROOT))
        most = self._branch_visits(shown[0])
        for branch in shown:
            while self._branch_visits(branch) < most and self._may_go_on():
                self._follow(_ROOT, branch, 0)

    def _follow(self, node: i64, branch: i64, ply: i64) -> None:
        """Go down to a new position, leave its value in `_outcome`, and count that on the way back."""
        state = self._state
        seat = state.board.seat
        move = self._tree[branch + _MOVE]
        child = self._tree[branch + _CHILD]
        origin = state.make(move)
        if child == _UNVISITED:
            child = self._add_node(ply + 1)
            self._tree[branch + _CHILD] = child
        self._visit(child, ply + 1)
        state.unmake(move, origin)
        self._tree[branch + _WORTH] = self._worth(child, seat)
        self._count(node)

    def _visit(self, node: i64, ply: i64) -> None:
        state, tree = self._state, self._tree
        if tree[node + _BRANCH_COUNT] == 0:
            self._evaluator.evaluate(state, state.is_drawn() or state.board.is_deadlocked())
            self._keep_outcome()
            self._count(node)
        elif (state.key + tree[node + _VISITS] * 7) & ALWAYS - 1 < state.racers[state.board.seat]:
            self._follow(node, self._racers_branch(node), ply)
        elif tree[node + _BRANCHES + _PRIOR] == _UNEXPANDED:
            self._expand(node)
        else:
            self._follow(node, self._select(node), ply)

    def _select(self, node: i64) -> i64:
        """The branch that the seat to move should try next, by the PUCT rule."""
        tree = self._tree
        visits = tree[node + _VISITS]
        share = tree[node + _SHARES + self._state.board.seat] // visits
        # Shares move little when they are near none or all, so there a small gain must count for more.
        spread = (share * (CERTAIN - share) * WIN_SCORE >> 32) + _LEAST_SPREAD
        exploration = _EXPLORATION * spread * _rough_root(visits << 8) >> 4
        best: i64 = _LEAST
        chosen: i64 = 0
        for index in range(tree[node + _BRANCH_COUNT]):
            branch = node + _BRANCHES + index * _BRANCH_SIZE
            bonus = exploration * tree[branch + _PRIOR] >> 16
            if tree[branch + _WORTH] + bonus > best:
                merit = tree[branch + _WORTH] + bonus // (1 + self._branch_visits(branch))
                if merit > best:
                    best = merit
                    chosen = branch
        return chosen

    def _racers_branch(self, node: i64) -> i64:
        """One of the moves that a racer likes best. They are taken in turn, and the key shuffles them."""
        state, tree = self._state, self._tree
        leader = leading_rival(state.board)
        best: i64 = _LEAST
        chosen: i64 = 0
        for index in range(tree[node + _BRANCH_COUNT]):
            branch = node + _BRANCHES + index * _BRANCH_SIZE
            merit = racer_score(state.board, tree[branch + _MOVE], leader) * (1 << 40)
            merit += (state.key >> index & 255) - self._branch_visits(branch) * 256
            if merit > best:
                best = merit
                chosen = branch
        return chosen

    def _add_node(self, ply: i64) -> i64:
        board = self._state.board
        count: i64 = 0
        if board.winner == NOBODY and not (ply > 0 and self._state.is_drawn()) and ply < MOST_PLIES:
            count = board.generate(board.mover(), self._moves, 0)
            if count == 0 and not board.is_deadlocked():
                self._moves[0] = PASS
                count = 1
        node = self._size
        self._size += _BRANCHES + count * _BRANCH_SIZE
        if self._size > len(self._tree):
            self._tree = extend(self._tree, vec[i64]([0] * len(self._tree)))
        tree = self._tree
        for index in range(node, node + _BRANCHES):
            tree[index] = 0
        tree[node + _BRANCH_COUNT] = count
        for index in range(count):
            branch = node + _BRANCHES + index * _BRANCH_SIZE
            tree[branch + _MOVE] = self._moves[index]
            tree[branch + _PRIOR] = _UNEXPANDED
            tree[branch + _WORTH] = 0
            tree[branch + _CHILD] = _UNVISITED
        return node

    def _expand(self, node: i64) -> None:
        """Judge each move of the present position, which is worth what the mover's best one is worth."""
        state, evaluator, tree = self._state, self._evaluator, self._tree
        first, count = node + _BRANCHES, tree[node + _BRANCH_COUNT]
        players, mover = state.board.players, state.board.seat
        best_worth: i64 = _LEAST
        best_promise: i64 = _LEAST
        for index in range(count):
            branch = first + index * _BRANCH_SIZE
            move = tree[branch + _MOVE]
            origin = state.make(move)
            evaluator.evaluate(state, state.is_drawn())
            state.unmake(move, origin)
            lead = lead_of(evaluator.turns, players, mover)
            worth = (evaluator.chances[mover] * WIN_SCORE >> 16) + lead
            strongest: i64 = _LEAST
            for seat in range(players):
                if seat != mover:
                    strongest = max(strongest, evaluator.logits[seat])
            promise = evaluator.logits[mover] - strongest + (lead >> 1)
            tree[branch + _PRIOR] = promise
            best_promise = max(best_promise, promise)
            if tree[branch + _CHILD] == _UNVISITED:
                tree[branch + _WORTH] = worth
            if worth > best_worth:
                best_worth = worth
                self._keep_outcome()
        # The priors are a softmax of the promises.
        total: i64 = 0
        for index in range(count):
            at = first + index * _BRANCH_SIZE + _PRIOR
            tree[at] = exp_minus(best_promise - tree[at])
            total += tree[at]
        scale = (CERTAIN << 16) // total
        for index in range(count):
            at = first + index * _BRANCH_SIZE + _PRIOR
            tree[at] = tree[at] * scale >> 16
        self._count(node)

    def _keep_outcome(self) -> None:
        for seat in range(4):
            self._outcome[seat] = self._evaluator.chances[seat]
            self._outcome[4 + seat] = self._evaluator.turns[seat]

    def _count(self, node: i64) -> None:
        tree = self._tree
        tree[node + _VISITS] += 1
        for index in range(8):
            tree[node + _SHARES + index] += self._outcome[index]

    def _worth(self, node: i64, seat: i64) -> i64:
        tree = self._tree
        nearest: i64 = -_LEAST
        for rival in range(self._state.board.players):
            if rival != seat:
                nearest = min(nearest, tree[node + _TURNS + rival])
        total = (tree[node + _SHARES + seat] * WIN_SCORE >> 16) + nearest - tree[node + _TURNS + seat]
        return total // tree[node + _VISITS]

    def _branch_visits(self, branch: i64) -> i64:
        child = self._tree[branch + _CHILD]
        return 0 if child == _UNVISITED else self._tree[child + _VISITS]

    def _by_visits(self, node: i64) -> list[int]:
        tree = self._tree
        first = node + _BRANCHES
        branches = range(first, first + tree[node + _BRANCH_COUNT] * _BRANCH_SIZE, _BRANCH_SIZE)
        keys = [(-self._branch_visits(at), -tree[at + _WORTH], -tree[at + _PRIOR], at) for at in branches]
        return [key[3] for key in sorted(keys)]


def _rough_root(number: i64) -> i64:
    """The square root of 256 or more, to within a few hundredths."""
    bits: i64 = 4
    while number >> 2 * bits > 1:
        bits += 1
    return ((1 << bits) + (number >> bits)) >> 1
