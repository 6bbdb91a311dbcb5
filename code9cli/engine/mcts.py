"""Monte Carlo tree search (MCTS) for three or four players, with PUCT. Each player maximises their own score.

The tree is one array, and a node or an edge is known by the index at which it starts.
"""

# mypyc: compile

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from code9cli.engine.evaluation import CERTAIN, TURN, WIN_SCORE, Evaluator, exp_minus, lead_of
from code9cli.engine.opponent_model import ALWAYS, leading_rival, racer_score
from code9cli.engine.search import Estimate, Search
from code9cli.engine.state import MAX_PLIES, SearchState
from code9cli.game.board import MAX_MOVES, NOBODY
from code9cli.game.moves import PASS

# A node is its visits, its number of edges, each seat's sums of chances and of turns, then its edges.
_VISITS: Final = 0
_EDGE_COUNT: Final = 1
_CHANCES: Final = 2
_TURNS: Final = 6
_EDGES: Final = 10
# An edge is its move, its prior P, its mean value Q for the mover, and its child node.
_MOVE: Final = 0
_PRIOR: Final = 1
_VALUE: Final = 2
_CHILD: Final = 3
_EDGE_SIZE: Final = 4

_ROOT: Final = 0
_UNVISITED: Final = 0
_UNEXPANDED: Final = -1
_MAX_TREE_SIZE: Final = (1 << 22) - 1024
_LOWEST: Final = -(1 << 60)
_EXPLORATION: Final = 2
_MIN_SLOPE: Final = TURN // 6


@final
class Mcts(Search):
    def __init__(self, evaluator: Evaluator, state: SearchState) -> None:
        self._evaluator = evaluator
        self._state = state
        self._tree = vec[i64]([0] * 4096)
        self._size: i64 = 0
        self._moves = vec[i64]([0] * MAX_MOVES)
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
                self._equalise_visits()
            self._simulate(_ROOT, self._select(_ROOT), 0)

    def ranking(self) -> list[int]:
        by_visits = self._by_visits(_ROOT)
        shown = self._multi_pv_edges(by_visits)
        by_value = [at for _, at in sorted([(-self._tree[at + _VALUE], at) for at in shown])]
        return [self._tree[at + _MOVE] for at in by_value + [at for at in by_visits if at not in shown]]

    def estimate(self, move: i64) -> Estimate:
        state, evaluator, tree = self._state, self._evaluator, self._tree
        players = state.board.players
        edge: i64 = _ROOT + _EDGES
        while tree[edge + _MOVE] != move:
            edge += _EDGE_SIZE
        node = tree[edge + _CHILD]
        if node == _UNVISITED:
            origin = state.make(move)
            evaluator.evaluate(state, state.is_drawn() or state.board.is_deadlocked())
            state.unmake(move, origin)
            return [move], list(evaluator.chances[:players]), list(evaluator.turns[:players])
        chances: list[int] = [tree[node + _CHANCES + seat] // tree[node + _VISITS] for seat in range(players)]
        turns: list[int] = [tree[node + _TURNS + seat] // tree[node + _VISITS] for seat in range(players)]
        line: list[int] = [move]
        while node != _UNVISITED and tree[node + _EDGE_COUNT] > 0:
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
        shown = self._multi_pv_edges(self._by_visits(_ROOT))
        most = self._edge_visits(shown[0])
        for edge in shown:
            while self._edge_visits(edge) < most and self._may_go_on():
                self._simulate(_ROOT, edge, 0)

    def _simulate(self, node: i64, edge: i64, ply: i64) -> None:
        """Descend to a leaf, leave its value in `_outcome`, and back that up."""
        state = self._state
        seat = state.board.seat
        move = self._tree[edge + _MOVE]
        child = self._tree[edge + _CHILD]
        origin = state.make(move)
        if child == _UNVISITED:
            child = self._add_node(ply + 1)
            self._tree[edge + _CHILD] = child
        self._visit(child, ply + 1)
        state.unmake(move, origin)
        self._tree[edge + _VALUE] = self._mean_value(child, seat)
        self._back_up(node)

    def _visit(self, node: i64, ply: i64) -> None:
        state, tree = self._state, self._tree
        if tree[node + _EDGE_COUNT] == 0:
            self._evaluator.evaluate(state, state.is_drawn() or state.board.is_deadlocked())
            self._store_outcome()
            self._back_up(node)
        elif (state.key + tree[node + _VISITS] * 7) & ALWAYS - 1 < state.racers[state.board.seat]:
            self._simulate(node, self._racers_edge(node), ply)
        elif tree[node + _EDGES + _PRIOR] == _UNEXPANDED:
            self._expand(node)
        else:
            self._simulate(node, self._select(node), ply)

    def _select(self, node: i64) -> i64:
        """The edge that the seat to move should try next, by the PUCT rule."""
        tree = self._tree
        visits = tree[node + _VISITS]
        chances = tree[node + _CHANCES + self._state.board.seat] // visits
        # Chances move little near 0 or 1, so exploration scales with the slope of the sigmoid.
        slope = (chances * (CERTAIN - chances) * WIN_SCORE >> 32) + _MIN_SLOPE
        exploration = _EXPLORATION * slope * _rough_sqrt(visits << 8) >> 4
        best: i64 = _LOWEST
        chosen: i64 = 0
        for index in range(tree[node + _EDGE_COUNT]):
            edge = node + _EDGES + index * _EDGE_SIZE
            bonus = exploration * tree[edge + _PRIOR] >> 16
            if tree[edge + _VALUE] + bonus > best:
                score = tree[edge + _VALUE] + bonus // (1 + self._edge_visits(edge))
                if score > best:
                    best = score
                    chosen = edge
        return chosen

    def _racers_edge(self, node: i64) -> i64:
        """One of the moves that a racer likes best. They are taken in turn, and the key shuffles them."""
        state, tree = self._state, self._tree
        leader = leading_rival(state.board)
        best: i64 = _LOWEST
        chosen: i64 = 0
        for index in range(tree[node + _EDGE_COUNT]):
            edge = node + _EDGES + index * _EDGE_SIZE
            score = racer_score(state.board, tree[edge + _MOVE], leader) * (1 << 40)
            score += (state.key >> index & 255) - self._edge_visits(edge) * 256
            if score > best:
                best = score
                chosen = edge
        return chosen

    def _add_node(self, ply: i64) -> i64:
        board = self._state.board
        count: i64 = 0
        if board.winner == NOBODY and not (ply > 0 and self._state.is_drawn()) and ply < MAX_PLIES:
            count = board.generate(board.mover(), self._moves, 0)
            if count == 0 and not board.is_deadlocked():
                self._moves[0] = PASS
                count = 1
        node = self._size
        self._size += _EDGES + count * _EDGE_SIZE
        if self._size > len(self._tree):
            self._tree = extend(self._tree, vec[i64]([0] * len(self._tree)))
        tree = self._tree
        for index in range(node, node + _EDGES):
            tree[index] = 0
        tree[node + _EDGE_COUNT] = count
        for index in range(count):
            edge = node + _EDGES + index * _EDGE_SIZE
            tree[edge + _MOVE] = self._moves[index]
            tree[edge + _PRIOR] = _UNEXPANDED
            tree[edge + _VALUE] = 0
            tree[edge + _CHILD] = _UNVISITED
        return node

    def _expand(self, node: i64) -> None:
        """Evaluate every child. The node takes the value of the mover's best one."""
        state, evaluator, tree = self._state, self._evaluator, self._tree
        first, count = node + _EDGES, tree[node + _EDGE_COUNT]
        players, mover = state.board.players, state.board.seat
        best_value: i64 = _LOWEST
        best_logit: i64 = _LOWEST
        for index in range(count):
            edge = first + index * _EDGE_SIZE
            move = tree[edge + _MOVE]
            origin = state.make(move)
            evaluator.evaluate(state, state.is_drawn())
            state.unmake(move, origin)
            lead = lead_of(evaluator.turns, players, mover)
            value = (evaluator.chances[mover] * WIN_SCORE >> 16) + lead
            strongest: i64 = _LOWEST
            for seat in range(players):
                if seat != mover:
                    strongest = max(strongest, evaluator.logits[seat])
            logit = evaluator.logits[mover] - strongest + (lead >> 1)
            tree[edge + _PRIOR] = logit
            best_logit = max(best_logit, logit)
            if tree[edge + _CHILD] == _UNVISITED:
                tree[edge + _VALUE] = value
            if value > best_value:
                best_value = value
                self._store_outcome()
        # The priors are a softmax of the logits, at a temperature of 2/3.
        total: i64 = 0
        for index in range(count):
            at = first + index * _EDGE_SIZE + _PRIOR
            tree[at] = exp_minus((best_logit - tree[at]) * 3 >> 1)
            total += tree[at]
        scale = (CERTAIN << 16) // total
        for index in range(count):
            at = first + index * _EDGE_SIZE + _PRIOR
            tree[at] = tree[at] * scale >> 16
        self._back_up(node)

    def _store_outcome(self) -> None:
        for seat in range(4):
            self._outcome[seat] = self._evaluator.chances[seat]
            self._outcome[4 + seat] = self._evaluator.turns[seat]

    def _back_up(self, node: i64) -> None:
        tree = self._tree
        tree[node + _VISITS] += 1
        for index in range(8):
            tree[node + _CHANCES + index] += self._outcome[index]

    def _mean_value(self, node: i64, seat: i64) -> i64:
        tree = self._tree
        nearest: i64 = -_LOWEST
        for rival in range(self._state.board.players):
            if rival != seat:
                nearest = min(nearest, tree[node + _TURNS + rival])
        total = (tree[node + _CHANCES + seat] * WIN_SCORE >> 16) + nearest - tree[node + _TURNS + seat]
        return total // tree[node + _VISITS]

    def _edge_visits(self, edge: i64) -> i64:
        child = self._tree[edge + _CHILD]
        return 0 if child == _UNVISITED else self._tree[child + _VISITS]

    def _by_visits(self, node: i64) -> list[int]:
        tree = self._tree
        first = node + _EDGES
        edges = range(first, first + tree[node + _EDGE_COUNT] * _EDGE_SIZE, _EDGE_SIZE)
        keys = [(-self._edge_visits(at), -tree[at + _VALUE], -tree[at + _PRIOR], at) for at in edges]
        return [key[3] for key in sorted(keys)]


def _rough_sqrt(number: i64) -> i64:
    """The square root of 256 or more, to within a few hundredths."""
    bits: i64 = 4
    while number >> 2 * bits > 1:
        bits += 1
    return ((1 << bits) + (number >> bits)) >> 1
