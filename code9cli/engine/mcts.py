"""Monte Carlo tree search (MCTS) for three or four players, with PUCT. Each player maximises their own score.

Moves that lead to one position share its node, so the tree is really a graph, and the next search keeps it.
It is one array, and a node or an edge is known by the index at which it starts.
"""

# mypyc: compile

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from code9cli.engine.evaluation import CERTAIN, TURN, WIN_SCORE, Evaluator, exp_minus
from code9cli.engine.opponent_model import ALWAYS, leading_rival, racer_score
from code9cli.engine.search import Estimate, Search
from code9cli.engine.state import MAX_PLIES, SearchState
from code9cli.game.board import MAX_MOVES, NOBODY
from code9cli.game.moves import PASS

# A node is these fields, and then its edges. Those that have been tried come first, then the likeliest other.
_KEY: Final = 0
_VISITS: Final = 1
_EDGE_COUNT: Final = 2
_TRIED: Final = 3
_CHANCES: Final = 4
_TURNS: Final = 8
"""By seat, like the chances: the mean of the node's own evaluation and its children's, weighted by visits."""
_EVALUATION: Final = 12
"""The network's chances and turns."""
_EDGES: Final = 20
_FIGURES: Final = _EVALUATION - _CHANCES
# An edge is its move, its prior P, its value Q for the mover, its child node and its own visits N.
_MOVE: Final = 0
_PRIOR: Final = 1
_VALUE: Final = 2
_CHILD: Final = 3
_EDGE_VISITS: Final = 4
_EDGE_SIZE: Final = 5

_DRAW: Final = 0
"""The node for every draw by repetition or the move limit, which depends on the way there."""
_UNVISITED: Final = -1
_MAX_TREE_SIZE: Final = (1 << 22) - 1024
_MAX_KEPT_SIZE: Final = _MAX_TREE_SIZE // 4
_LOWEST: Final = -(1 << 60)
_EXPLORATION: Final = 2
_MIN_SLOPE: Final = TURN // 6


@final
class Mcts(Search):
    def __init__(self, evaluator: Evaluator, state: SearchState, slots: i64) -> None:
        self._evaluator = evaluator
        self._state = state
        self._tree = vec[i64]([0] * 4096)
        self._size: i64 = 0
        self._root: i64 = 0
        self._last_slot: i64 = slots - 1
        self._table = vec[i64]([0] * slots)
        self._moves = vec[i64]([0] * MAX_MOVES)
        self._sums = vec[i64]([0] * _FIGURES)
        self._lines: i64 = 1
        self._compared: list[int] = []
        self._racers: list[int] = []

    def begin(self, state: SearchState, lines: i64, compared: list[int]) -> None:
        self._state = state
        self._lines = lines
        self._compared = compared
        # What was found against other rivals would mislead.
        if self._racers != list(state.racers) or self._size > _MAX_KEPT_SIZE:
            self._table = vec[i64]([_DRAW] * (self._last_slot + 1))
            self._size = 0
            self._evaluator.evaluate(state, True)
            self._allocate(0)
            self._racers = list(state.racers)
        self._root = root = self._add_node()
        for index in range(self._tree[root + _EDGE_COUNT]):
            self._simulate(root, self._open(root, root + _EDGES + index * _EDGE_SIZE), 0)

    def run(self) -> None:
        compares = self._lines > 1 or len(self._compared) > 0
        root = self._root
        while self._may_go_on():
            if compares and self._tree[root + _VISITS] & 15 == 1:
                self._equalise_visits()
            self._simulate(root, self._select(root), 0)

    def ranking(self) -> list[int]:
        by_visits = self._by_visits(self._root)
        shown = self._multi_pv_edges(by_visits)
        by_value = [at for _, at in sorted([(-self._tree[at + _VALUE], at) for at in shown])]
        return [self._tree[at + _MOVE] for at in by_value + [at for at in by_visits if at not in shown]]

    def visits(self) -> dict[int, int]:
        return {self._tree[at + _MOVE]: self._tree[at + _EDGE_VISITS] for at in self._by_visits(self._root)}

    def estimate(self, move: i64) -> Estimate:
        tree, players = self._tree, self._state.board.players
        edge: i64 = self._root + _EDGES
        while tree[edge + _MOVE] != move:
            edge += _EDGE_SIZE
        node = tree[edge + _CHILD]
        chances: list[int] = [tree[node + _CHANCES + seat] for seat in range(players)]
        turns: list[int] = [tree[node + _TURNS + seat] for seat in range(players)]
        line: list[int] = [move]
        seen: list[int] = []
        while tree[node + _TRIED] > 0 and node not in seen and len(line) < MAX_PLIES:
            seen.append(node)
            edge = self._by_visits(node)[0]
            line.append(tree[edge + _MOVE])
            node = tree[edge + _CHILD]
        return line, chances, turns

    def _may_go_on(self) -> bool:
        return not self._state.stopped and self._size < _MAX_TREE_SIZE

    def _multi_pv_edges(self, ranked: list[int]) -> list[int]:
        return [
            edge
            for place, edge in enumerate(ranked)
            if place < self._lines or self._tree[edge + _MOVE] in self._compared
        ]

    def _equalise_visits(self) -> None:
        """Give the moves to be compared as many visits as the most visited."""
        shown = self._multi_pv_edges(self._by_visits(self._root))
        most = self._tree[shown[0] + _EDGE_VISITS]
        for edge in shown:
            while self._tree[edge + _EDGE_VISITS] < most and self._may_go_on():
                self._simulate(self._root, edge, 0)

    def _simulate(self, node: i64, edge: i64, ply: i64) -> None:
        """Descend until a new node is made, or a child knows more than its edge does, and back that up."""
        state = self._state
        move = self._tree[edge + _MOVE]
        child = self._tree[edge + _CHILD]
        origin = state.make(move)
        if state.is_drawn():
            child = _DRAW
        elif child <= _DRAW:
            slot = state.key & self._last_slot
            child = self._table[slot]
            if self._tree[child + _KEY] != state.key or child == _DRAW:
                child = self._table[slot] = self._add_node()
        elif (
            self._tree[child + _VISITS] <= self._tree[edge + _EDGE_VISITS]
            and self._tree[child + _EDGE_COUNT] > 0
            and ply < MAX_PLIES - 1
        ):
            dice = (state.key + self._tree[child + _VISITS] * 7) & ALWAYS - 1
            is_racing = dice < state.racers[state.board.seat]
            self._simulate(child, self._racers_edge(child) if is_racing else self._select(child), ply + 1)
        state.unmake(move, origin)
        self._tree[edge + _CHILD] = child
        self._tree[edge + _EDGE_VISITS] += 1
        self._back_up(node)

    def _select(self, node: i64) -> i64:
        """The edge that the seat to move should try next, by the PUCT rule."""
        tree, seat = self._tree, self._state.board.seat
        chances = tree[node + _CHANCES + seat]
        # Chances move little near 0 or 1, so exploration scales with the slope of the sigmoid.
        slope = (chances * (CERTAIN - chances) * WIN_SCORE >> 32) + _MIN_SLOPE
        exploration = _EXPLORATION * slope * _rough_sqrt(tree[node + _VISITS] << 8) >> 4
        best: i64 = _LOWEST
        chosen: i64 = 0
        edge = node + _EDGES
        for _ in range(tree[node + _TRIED]):
            bonus = exploration * tree[edge + _PRIOR] >> 16
            score = tree[edge + _VALUE] + bonus // (1 + tree[edge + _EDGE_VISITS])
            if score > best:
                best = score
                chosen = edge
            edge += _EDGE_SIZE
        if tree[node + _TRIED] < tree[node + _EDGE_COUNT]:
            # First play urgency: an untried move is taken to be a little worse than the node.
            guess = self._value(node, seat) - (slope >> 2)
            if guess + (exploration * tree[edge + _PRIOR] >> 16) > best:
                return self._open(node, edge)
        return chosen

    def _open(self, node: i64, edge: i64) -> i64:
        """Counts an edge among the tried ones, and returns where it then lies."""
        tree = self._tree
        first = node + _EDGES + tree[node + _TRIED] * _EDGE_SIZE
        if edge < first:
            return edge
        self._swap(first, edge)
        tree[node + _TRIED] += 1
        self._bring_forward(node)
        return first

    def _bring_forward(self, node: i64) -> None:
        """Puts the untried edge with the highest prior next, so that `_select` need look at no other."""
        tree = self._tree
        first = node + _EDGES + tree[node + _TRIED] * _EDGE_SIZE
        best = first
        for index in range(tree[node + _TRIED] + 1, tree[node + _EDGE_COUNT]):
            edge = node + _EDGES + index * _EDGE_SIZE
            if tree[edge + _PRIOR] > tree[best + _PRIOR]:
                best = edge
        if best != first:
            self._swap(first, best)

    def _swap(self, one: i64, other: i64) -> None:
        tree = self._tree
        tree[one + _MOVE], tree[other + _MOVE] = tree[other + _MOVE], tree[one + _MOVE]
        tree[one + _PRIOR], tree[other + _PRIOR] = tree[other + _PRIOR], tree[one + _PRIOR]

    def _racers_edge(self, node: i64) -> i64:
        """One of the moves that a racer likes best. They are taken in turn, and the key shuffles them."""
        state, tree = self._state, self._tree
        leader = leading_rival(state.board)
        best: i64 = _LOWEST
        chosen: i64 = 0
        for index in range(tree[node + _EDGE_COUNT]):
            edge = node + _EDGES + index * _EDGE_SIZE
            score = racer_score(state.board, tree[edge + _MOVE], leader) * (1 << 40)
            score += (state.key >> index & 255) - tree[edge + _EDGE_VISITS] * 256
            if score > best:
                best = score
                chosen = edge
        return self._open(node, chosen)

    def _add_node(self) -> i64:
        """For the present position. One run of the network gives its value, and its moves' priors."""
        state, evaluator = self._state, self._evaluator
        board = state.board
        count: i64 = 0
        if board.winner == NOBODY:
            count = board.generate(board.mover(), self._moves, 0)
        if count > 0:
            evaluator.evaluate_with_policy(board, self._moves, count)
        else:
            is_deadlocked = board.is_deadlocked()
            evaluator.evaluate(state, is_deadlocked)
            if board.winner == NOBODY and not is_deadlocked:
                self._moves[0] = PASS
                count = 1
        node = self._allocate(count)
        tree, logits = self._tree, evaluator.move_logits
        best: i64 = _LOWEST
        for index in range(count):
            best = max(best, logits[index])
        total: i64 = 1
        for index in range(count):
            logits[index] = exp_minus(best - logits[index])
            total += logits[index]
        scale = (CERTAIN << 16) // total
        for index in range(count):
            edge = node + _EDGES + index * _EDGE_SIZE
            tree[edge + _MOVE] = self._moves[index]
            tree[edge + _PRIOR] = logits[index] * scale >> 16
            tree[edge + _CHILD] = _UNVISITED
            tree[edge + _EDGE_VISITS] = 0
        self._bring_forward(node)
        return node

    def _allocate(self, count: i64) -> i64:
        node = self._size
        self._size += _EDGES + count * _EDGE_SIZE
        if self._size > len(self._tree):
            self._tree = extend(self._tree, self._tree[:])
        tree, evaluator = self._tree, self._evaluator
        tree[node + _KEY] = self._state.key
        tree[node + _VISITS] = 1
        tree[node + _EDGE_COUNT] = count
        tree[node + _TRIED] = 0
        for seat in range(4):
            tree[node + _CHANCES + seat] = evaluator.chances[seat]
            tree[node + _TURNS + seat] = evaluator.turns[seat]
        for figure in range(_FIGURES):
            tree[node + _EVALUATION + figure] = tree[node + _CHANCES + figure]
        return node

    def _back_up(self, node: i64) -> None:
        """Works the node's figures out afresh, since another way to a child may have changed that."""
        tree, seat, sums = self._tree, self._state.board.seat, self._sums
        for figure in range(_FIGURES):
            sums[figure] = tree[node + _EVALUATION + figure]
        total: i64 = 1
        for index in range(tree[node + _TRIED]):
            edge = node + _EDGES + index * _EDGE_SIZE
            child, visits = tree[edge + _CHILD], tree[edge + _EDGE_VISITS]
            tree[edge + _VALUE] = self._value(child, seat)
            total += visits
            for figure in range(_FIGURES):
                sums[figure] += visits * tree[child + _CHANCES + figure]
        for figure in range(_FIGURES):
            tree[node + _CHANCES + figure] = sums[figure] // total
        tree[node + _VISITS] += 1

    def _value(self, node: i64, seat: i64) -> i64:
        tree = self._tree
        nearest: i64 = -_LOWEST
        for rival in range(self._state.board.players):
            if rival != seat:
                nearest = min(nearest, tree[node + _TURNS + rival])
        return (tree[node + _CHANCES + seat] * WIN_SCORE >> 16) + nearest - tree[node + _TURNS + seat]

    def _by_visits(self, node: i64) -> list[int]:
        tree = self._tree
        first = node + _EDGES
        edges = range(first, first + tree[node + _TRIED] * _EDGE_SIZE, _EDGE_SIZE)
        keys = [(-tree[at + _EDGE_VISITS], -tree[at + _VALUE], -tree[at + _PRIOR], at) for at in edges]
        return [key[3] for key in sorted(keys)]


def _rough_sqrt(number: i64) -> i64:
    """The square root of 256 or more, to within a few hundredths."""
    bits: i64 = 4
    while number >> 2 * bits > 1:
        bits += 1
    return ((1 << bits) + (number >> bits)) >> 1
