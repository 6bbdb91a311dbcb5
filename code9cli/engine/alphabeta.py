"""The search for two players: alpha-beta with iterative deepening and principal variation search.

It has a transposition table, reverse futility pruning, and late move reductions and pruning, which rely on
`move_order`. Since it prunes, its wins are no proofs. A score combines chances and lead (see WIN_SCORE); to
report them apart, the end of the principal variation is evaluated again.
"""

# mypyc: compile

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.engine.evaluation import TURN, WIN_SCORE, Evaluator, two_player_score
from code9cli.engine.move_order import MoveOrder
from code9cli.engine.search import MOVE_BITS, NO_MOVE, Estimate, Search, take_best
from code9cli.engine.state import SearchState
from code9cli.game.board import MAX_MOVES, NOBODY
from code9cli.game.race import race_length

_LOST: Final = -WIN_SCORE // 2
_INFINITY: Final = 1 << 20
_MINUS_INFINITY: Final = -_INFINITY
_MAX_DEPTH: Final = 60
_MOVES_A_PLY: Final = 3
"""Late move pruning: how many moves are tried after the first, for each ply of depth left."""
_FUTILITY_DEPTH: Final = 5
# Reverse futility margins, for each ply of depth left.
_LOGIT_MARGIN: Final = 40
_LEAD_MARGIN: Final = TURN // 8

# A transposition table entry is a key, then `score << 22 | depth << 15 | bounds | move`.
_LOWER_BOUND: Final = 1 << 13
_UPPER_BOUND: Final = 1 << 14


@final
class AlphaBeta(Search):
    def __init__(self, evaluator: Evaluator, state: SearchState, slots: i64) -> None:
        self._evaluator = evaluator
        self._state = state
        self._last_slot: i64 = slots - 1
        self._table = vec[i64]([0] * (2 * slots))
        self._order = MoveOrder(evaluator, slots >> 2)
        # By ply: the static score in the line being searched, and the principal variation.
        self._statics = vec[i64]([0] * (_MAX_DEPTH + 2))
        self._variations: list[list[int]] = [[] for _ in range(_MAX_DEPTH + 2)]
        self._ranking: list[tuple[int, list[int]]] = []
        self._depth: i64 = 0
        self._lines: i64 = 1
        self._compared: list[int] = []

    def begin(self, state: SearchState, lines: i64, compared: list[int]) -> None:
        self._state = state
        self._lines = lines
        self._compared = compared
        self._depth = 1
        self._ranking = []
        for move in state.board.legal_moves():
            self._ranking.append((self._search_root_move(move, 1, _MINUS_INFINITY, _INFINITY), [move]))
        self._ranking.sort(key=_best_first)

    def run(self) -> None:
        while not self._state.stopped and self._depth < _MAX_DEPTH:
            self._deepen()

    def ranking(self) -> list[int]:
        return [line[0] for _, line in self._ranking]

    def estimate(self, move: i64) -> Estimate:
        state = self._state
        line = self._ranking[self.ranking().index(move)][1]
        origins = [state.make(each) for each in line]
        figures = self._figures()
        is_smoothed = len(line) > 1 and not (state.is_drawn() or state.board.is_over())
        for each in reversed(line):
            state.unmake(each, origins.pop())
            if is_smoothed:
                figures = [
                    _smoothed(leaf, parent) for leaf, parent in zip(figures, self._figures(), strict=True)
                ]
                is_smoothed = False
        return line, figures[:2], figures[2:]

    def _figures(self) -> list[int]:
        """Both seats' chances in the present position, and then their turns."""
        state, evaluator = self._state, self._evaluator
        evaluator.evaluate(state, state.is_drawn() or state.board.is_deadlocked())
        return [evaluator.chances[0], evaluator.chances[1], evaluator.turns[0], evaluator.turns[1]]

    def _deepen(self) -> None:
        depth = self._depth + 1
        exact: list[tuple[int, list[int]]] = []
        failed_low: list[tuple[int, list[int]]] = []
        for _, line in self._ranking:
            move: i64 = line[0]
            alpha: i64 = _MINUS_INFINITY
            if len(exact) >= self._lines and line[0] not in self._compared:
                alpha = exact[self._lines - 1][0]
            score = alpha + 1
            if alpha != _MINUS_INFINITY:
                score = self._search_root_move(move, depth, alpha, alpha + 1)
            if score > alpha and not self._state.stopped:
                score = self._search_root_move(move, depth, alpha, _INFINITY)
            if self._state.stopped:
                # Scores of different depths can't be compared, but one line needs no comparing.
                if exact and self._lines == 1 and not self._compared:
                    self._ranking = exact[:1] + [old for old in self._ranking if old[1][0] != exact[0][1][0]]
                return
            if score > alpha:
                exact.append((score, line[:1] + self._variations[1]))
                exact.sort(key=_best_first)
            else:
                failed_low.append((score, line))
        self._ranking = exact + failed_low
        self._depth = depth

    def _search_root_move(self, move: i64, depth: i64, alpha: i64, beta: i64) -> i64:
        origin = self._state.make(move)
        score = -self._search(depth - 1, 1, -beta, -alpha)
        self._state.unmake(move, origin)
        return score

    def _static_score(self, depth: i64) -> i64:
        """The mover's static score, less the futility margin for `depth` plies."""
        evaluator = self._evaluator
        evaluator.evaluate_logits(self._state)
        logit, lead = evaluator.logits[1], -evaluator.turns[1]
        if self._state.board.seat == 0:
            logit, lead = -logit, -lead
        logit -= (_LOGIT_MARGIN + (abs(logit) >> 3)) * depth
        return two_player_score(logit) + lead - _LEAD_MARGIN * depth

    def _search(self, depth: i64, ply: i64, alpha: i64, beta: i64) -> i64:
        state = self._state
        is_null_window = beta - alpha == 1
        if not is_null_window:
            self._variations[ply] = []
        if state.board.winner != NOBODY:
            return _LOST - race_length(state.board, state.board.mover()) * TURN + TURN // 2
        if state.is_drawn():
            return 0
        if depth <= 0:
            leaf = self._static_score(0)
            return leaf if ply == 1 else _smoothed(leaf, -self._statics[ply - 1])
        slot = (state.key & self._last_slot) * 2
        hash_move: i64 = NO_MOVE
        if self._table[slot] == state.key:
            entry = self._table[slot + 1]
            hash_move = entry & MOVE_BITS
            if is_null_window and (entry >> 15) & 127 >= depth:
                known = entry >> 22
                if entry & (_LOWER_BOUND if known >= beta else _UPPER_BOUND) != 0:
                    return known
        self._statics[ply] = static = self._static_score(0)
        if (
            is_null_window
            and depth <= _FUTILITY_DEPTH
            and static >= beta
            and self._static_score(depth) >= beta
        ):
            return static

        start = ply * MAX_MOVES
        end = self._order.list_moves(state, start, hash_move, depth)
        if end == start:
            return 0
        best: i64 = _MINUS_INFINITY
        bound: i64 = _UPPER_BOUND
        for index in range(start, end):
            tried = index - start
            if is_null_window and tried > _MOVES_A_PLY * depth and (best > _LOST or alpha < _LOST):
                break
            move = take_best(self._order.moves, index, end)
            origin = state.make(move)
            score = alpha + 1
            if tried > 0:
                reduction: i64 = 0
                if depth >= 3 and tried >= 2:
                    reduction = 2 + (depth * tried >> 5)
                score = -self._search(depth - 1 - reduction, ply + 1, -alpha - 1, -alpha)
                if score > alpha and reduction > 0 and not state.stopped:
                    score = -self._search(depth - 1, ply + 1, -alpha - 1, -alpha)
            if not is_null_window:
                self._variations[ply + 1] = []
            if (tried == 0 or alpha < score < beta) and not state.stopped:
                score = -self._search(depth - 1, ply + 1, -beta, -alpha)
            state.unmake(move, origin)
            if state.stopped:
                return 0
            best = max(best, score)
            if score > alpha:
                hash_move = move
                alpha = score
                bound = _LOWER_BOUND | _UPPER_BOUND
                if not is_null_window:
                    variation: list[int] = [move]
                    self._variations[ply] = variation + self._variations[ply + 1]
                if score >= beta:
                    bound = _LOWER_BOUND
                    self._order.update_history(start, index, depth)
                    break
        self._table[slot] = state.key
        self._table[slot + 1] = best * (1 << 22) + (depth << 15 | bound | hash_move)
        return best


def _smoothed(leaf: i64, parent: i64) -> i64:
    """A search seeks out the network's errors. Those in a leaf and in its parent partly cancel."""
    return (2 * leaf + parent) // 3


def _best_first(entry: tuple[int, list[int]]) -> int:
    return -entry[0]
