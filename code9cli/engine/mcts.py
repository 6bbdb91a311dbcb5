"""Monte Carlo tree search (MCTS) for three or four players, with PUCT. Each player maximises their own score.

Moves that lead to one position share its node, so the tree is really a graph, and the next search keeps it.
It is one array, and a node or an edge is known by the index at which it starts. When that is full,
the least visited parts are recycled, so a search can go on for as long as it is asked to.
"""

# mypyc: compile

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from code9cli.engine.evaluation import CERTAIN, TURN, WIN_SCORE, Evaluator, exp_minus
from code9cli.engine.opponent_model import ALWAYS, leading_rival, racer_score
from code9cli.engine.search import MOVE_BITS, Estimate, Search, take_best
from code9cli.engine.state import MAX_PLIES, SearchState
from code9cli.game.board import MAX_MOVES, NOBODY
from code9cli.game.moves import PASS

# A node is these fields, and then a slot for each move. Most moves are never tried, so a slot holds only
# `prior << 13 | move` until it gets the index of an edge. Tried moves come first, then the likeliest other.
_KEY: Final = 0
_VISITS: Final = 1
_MOVE_COUNT: Final = 2
_TRIED: Final = 3
_CHANCES: Final = 4
_TURNS: Final = 8
"""By seat, like the chances: the mean of the node's own evaluation and its children's, weighted by visits."""
_EVALUATION: Final = 12
"""The network's chances and turns, or the node's means at the time when its children were recycled."""
_SLOTS: Final = 20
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
_FIRST_SIZE: Final = 4096
_MAX_SIZE: Final = (1 << 23) - 1024
"""Just under 64 MB, since the array doubles as it grows."""
_LOWEST: Final = -(1 << 60)
_EXPLORATION: Final = 2
_MIN_SLOPE: Final = TURN // 6


@final
class Mcts(Search):
    def __init__(
        self, evaluator: Evaluator, state: SearchState, slots: i64, max_size: i64 = _MAX_SIZE
    ) -> None:
        self._evaluator = evaluator
        self._state = state
        self._tree = vec[i64]([0] * _FIRST_SIZE)
        self._max_size = max_size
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
        if self._racers != list(state.racers) or self._size > self._max_size >> 2:
            self._clear()
            self._racers = list(state.racers)
        self._root = root = self._add_node()
        for slot in range(root + _SLOTS, root + _SLOTS + self._tree[root + _MOVE_COUNT]):
            self._simulate(root, self._edge_in(root, slot), 0)

    def run(self) -> None:
        compares = self._lines > 1 or len(self._compared) > 0
        while not self._state.stopped:
            if self._size >= self._max_size:
                self._recycle()
            root = self._root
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
        slot: i64 = self._root + _SLOTS
        while tree[tree[slot] + _MOVE] != move:
            slot += 1
        edge = tree[slot]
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
        return not self._state.stopped and self._size < self._max_size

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
            and self._tree[child + _MOVE_COUNT] > 0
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
        untried = _first_untried(tree, node)
        for slot in range(node + _SLOTS, untried):
            edge = tree[slot]
            bonus = exploration * tree[edge + _PRIOR] >> 16
            score = tree[edge + _VALUE] + bonus // (1 + tree[edge + _EDGE_VISITS])
            if score > best:
                best = score
                chosen = edge
        if tree[node + _TRIED] < tree[node + _MOVE_COUNT]:
            # First play urgency: an untried move is taken to be a little worse than the node.
            guess = self._value(node, seat) - (slope >> 2)
            if guess + (exploration * (tree[untried] >> 13) >> 16) > best:
                return self._edge_in(node, untried)
        return chosen

    def _edge_in(self, node: i64, slot: i64) -> i64:
        """The edge for the move in a slot. If the move is untried, it gets one and joins the tried moves."""
        untried = _first_untried(self._tree, node)
        if slot < untried:
            return self._tree[slot]
        edge = self._allocate(_EDGE_SIZE)
        tree = self._tree
        tree[edge + _MOVE] = tree[slot] & MOVE_BITS
        tree[edge + _PRIOR] = tree[slot] >> 13
        tree[edge + _CHILD] = _UNVISITED
        tree[edge + _EDGE_VISITS] = 0
        tree[slot] = tree[untried]
        tree[untried] = edge
        tree[node + _TRIED] += 1
        _bring_forward(tree, node)
        return edge

    def _racers_edge(self, node: i64) -> i64:
        """One of the moves that a racer likes best. They are taken in turn, and the key shuffles them."""
        state, tree = self._state, self._tree
        leader = leading_rival(state.board)
        best: i64 = _LOWEST
        chosen: i64 = 0
        for index in range(tree[node + _MOVE_COUNT]):
            held = tree[node + _SLOTS + index]
            is_tried = index < tree[node + _TRIED]
            move = tree[held + _MOVE] if is_tried else held & MOVE_BITS
            score = racer_score(state.board, move, leader) * (1 << 40) + (state.key >> index & 255)
            if is_tried:
                score -= tree[held + _EDGE_VISITS] * 256
            if score > best:
                best = score
                chosen = index
        return self._edge_in(node, node + _SLOTS + chosen)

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
        node = self._new_node(count)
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
            tree[node + _SLOTS + index] = (logits[index] * scale >> 16) << 13 | self._moves[index]
        _bring_forward(tree, node)
        return node

    def _new_node(self, count: i64) -> i64:
        node = self._allocate(_SLOTS + count)
        tree, evaluator = self._tree, self._evaluator
        tree[node + _KEY] = self._state.key
        tree[node + _VISITS] = 1
        tree[node + _MOVE_COUNT] = count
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
            sums[figure] = 0
        tree[node + _VISITS] += 1
        total = own = tree[node + _VISITS]
        for slot in range(node + _SLOTS, _first_untried(tree, node)):
            edge = tree[slot]
            child, visits = tree[edge + _CHILD], tree[edge + _EDGE_VISITS]
            tree[edge + _VALUE] = self._value(child, seat)
            own -= visits
            for figure in range(_FIGURES):
                sums[figure] += visits * tree[child + _CHANCES + figure]
        for figure in range(_FIGURES):
            tree[node + _CHANCES + figure] = (sums[figure] + own * tree[node + _EVALUATION + figure]) // total

    def _value(self, node: i64, seat: i64) -> i64:
        tree = self._tree
        nearest: i64 = -_LOWEST
        for rival in range(self._state.board.players):
            if rival != seat:
                nearest = min(nearest, tree[node + _TURNS + rival])
        return (tree[node + _CHANCES + seat] * WIN_SCORE >> 16) + nearest - tree[node + _TURNS + seat]

    def _by_visits(self, node: i64) -> list[int]:
        tree = self._tree
        edges = [tree[slot] for slot in range(node + _SLOTS, _first_untried(tree, node))]
        keys = [(-tree[at + _EDGE_VISITS], -tree[at + _VALUE], -tree[at + _PRIOR], at) for at in edges]
        return [key[3] for key in sorted(keys)]

    def _allocate(self, size: i64) -> i64:
        self._size += size
        if self._size > len(self._tree):
            self._tree = extend(self._tree, self._tree[:])
        return self._size - size

    def _clear(self) -> None:
        self._table = vec[i64]([_DRAW] * (self._last_slot + 1))
        self._size = 0
        self._evaluator.evaluate(self._state, True)
        self._new_node(0)

    def _recycle(self) -> None:
        """Frees at least half of the tree, by dropping the children of the least visited nodes."""
        fewest_visits: i64 = 8
        while self._size > self._max_size >> 1:
            self._copy_tree(min(fewest_visits, self._tree[self._root + _VISITS]))
            fewest_visits *= 2

    def _copy_tree(self, fewest_visits: i64) -> None:
        """A copying garbage collector, which follows the edges only of nodes with so many visits."""
        old = self._tree
        self._tree = vec[i64]([0] * _FIRST_SIZE)
        self._clear()
        waiting: list[int] = []
        self._root = self._copy_node(old, self._root, waiting)
        while waiting:
            node: i64 = waiting.pop()
            if self._tree[node + _VISITS] < fewest_visits:
                _drop_children(self._tree, node, old)
            for slot in range(node + _SLOTS, _first_untried(self._tree, node)):
                edge = self._copy(old, self._tree[slot], _EDGE_SIZE)
                child = self._copy_node(old, self._tree[edge + _CHILD], waiting)
                self._tree[slot] = edge
                self._tree[edge + _CHILD] = child

    def _copy_node(self, old: vec[i64], node: i64, waiting: list[int]) -> i64:
        """Where a node of the old tree is in the new. Once copied, its old key is minus that index."""
        if node <= _DRAW:
            return node
        if old[node + _KEY] >= 0:
            copy = self._copy(old, node, _SLOTS + old[node + _MOVE_COUNT])
            self._table[old[node + _KEY] & self._last_slot] = copy
            old[node + _KEY] = -copy
            waiting.append(copy)
        return -old[node + _KEY]

    def _copy(self, old: vec[i64], start: i64, size: i64) -> i64:
        copy = self._allocate(size)
        tree = self._tree
        for offset in range(size):
            tree[copy + offset] = old[start + offset]
        return copy


def _first_untried(tree: vec[i64], node: i64) -> i64:
    return node + _SLOTS + tree[node + _TRIED]


def _bring_forward(tree: vec[i64], node: i64) -> None:
    """Puts the untried move with the highest prior next, so that `_select` need look at no other."""
    if tree[node + _TRIED] < tree[node + _MOVE_COUNT]:
        take_best(tree, _first_untried(tree, node), node + _SLOTS + tree[node + _MOVE_COUNT])


def _drop_children(tree: vec[i64], node: i64, old: vec[i64]) -> None:
    """Makes a leaf of a node whose edges are in the `old` tree. It keeps what they had found."""
    for slot in range(node + _SLOTS, _first_untried(tree, node)):
        edge = tree[slot]
        tree[slot] = old[edge + _PRIOR] << 13 | old[edge + _MOVE]
    for figure in range(_FIGURES):
        tree[node + _EVALUATION + figure] = tree[node + _CHANCES + figure]
    tree[node + _TRIED] = 0
    _bring_forward(tree, node)


def _rough_sqrt(number: i64) -> i64:
    """The square root of 256 or more, to within a few hundredths."""
    bits: i64 = 4
    while number >> 2 * bits > 1:
        bits += 1
    return ((1 << bits) + (number >> bits)) >> 1
