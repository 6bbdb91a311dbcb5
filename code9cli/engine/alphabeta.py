"""The search for two players: alpha-beta with iterative deepening and principal variation search.

It has a transposition table, the history heuristic, reverse futility pruning, and late move reductions and
pruning. Since it prunes, its wins are no proofs. A score combines chances and lead (see WIN_SCORE); to
report them apart, the end of the principal variation is evaluated again.
"""

# mypyc: compile

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.engine.evaluation import TURN, WIN_SCORE, Evaluator, two_player_score
from code9cli.engine.search import MOVE_BITS, NO_MOVE, Estimate, Search, take_best
from code9cli.engine.state import MAX_PLIES, SearchState
from code9cli.game.board import MAX_MOVES, NOBODY, SUIT_OF
from code9cli.game.moves import PASS, victim_of
from code9cli.game.race import progress, race_length

_LOST: Final = -WIN_SCORE // 2
_INFINITY: Final = 1 << 20
_MINUS_INFINITY: Final = -_INFINITY
_MAX_DEPTH: Final = 60
_FUTILITY_DEPTH: Final = 9
# Reverse futility margins, for each ply of depth left.
_LOGIT_MARGIN: Final = 45
_LEAD_MARGIN: Final = TURN // 8
# Priorities in move ordering. A move's history runs from minus _MAX_HISTORY to plus that.
_HASH_MOVE: Final = 1 << 20
_MAX_HISTORY: Final = 4096
_PROGRESS: Final = 1200
_HELPS_RIVAL: Final = 700  # a captured card no longer has to be taken off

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
        self._history = vec[i64]([0] * (PASS + 1))
        self._moves = vec[i64]([0] * (MAX_MOVES * (MAX_PLIES + 1)))
        self._variations: list[list[int]] = [
            [] for _ in range(_MAX_DEPTH + 2)
        ]  # principal variations, by ply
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
        state, evaluator = self._state, self._evaluator
        line = self._ranking[self.ranking().index(move)][1]
        origins = [state.make(each) for each in line]
        evaluator.evaluate(state, state.is_drawn() or state.board.is_deadlocked())
        for each in reversed(line):
            state.unmake(each, origins.pop())
        return line, [evaluator.chances[0], evaluator.chances[1]], [evaluator.turns[0], evaluator.turns[1]]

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
        logit -= (_LOGIT_MARGIN + (abs(logit) >> 5)) * depth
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
            return self._static_score(0)
        slot = (state.key & self._last_slot) * 2
        hash_move: i64 = NO_MOVE
        if self._table[slot] == state.key:
            entry = self._table[slot + 1]
            hash_move = entry & MOVE_BITS
            if is_null_window and (entry >> 15) & 127 >= depth:
                known = entry >> 22
                if entry & (_LOWER_BOUND if known >= beta else _UPPER_BOUND) != 0:
                    return known
        if is_null_window and depth <= _FUTILITY_DEPTH and self._static_score(depth) >= beta:
            return self._static_score(0)

        start = ply * MAX_MOVES
        end = self._list_moves(start, hash_move)
        if end == start:
            return 0
        best: i64 = _MINUS_INFINITY
        bound: i64 = _UPPER_BOUND
        for index in range(start, end):
            tried = index - start
            if is_null_window and tried > (5 * depth >> 1) and (best > _LOST or alpha < _LOST):
                break
            move = take_best(self._moves, index, end)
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
                    self._update_history(start, index, depth)
                    break
        self._table[slot] = state.key
        self._table[slot + 1] = best * (1 << 22) + (depth << 15 | bound | hash_move)
        return best

    def _list_moves(self, start: i64, hash_move: i64) -> i64:
        board = self._state.board
        moves = self._moves
        rival = board.suits[1 - board.seat]
        end = board.generate(board.mover(), moves, start)
        for index in range(start, end):
            move = moves[index]
            priority = progress(board, move) * _PROGRESS + self._history[move]
            if move == hash_move:
                priority = _HASH_MOVE
            elif SUIT_OF[victim_of(move)] == rival:
                priority -= _HELPS_RIVAL
            moves[index] = priority * (MOVE_BITS + 1) + move
        if end == start and not board.is_deadlocked():
            moves[start] = PASS
            end += 1
        return end

    def _update_history(self, start: i64, cutoff: i64, depth: i64) -> None:
        """A bonus for the move that caused a beta cutoff, and a malus for those tried before it."""
        history, sixteenths = self._history, min(depth, 12)
        move = self._moves[cutoff] & MOVE_BITS
        history[move] += (_MAX_HISTORY - history[move]) * sixteenths >> 4
        for index in range(start, cutoff):
            move = self._moves[index] & MOVE_BITS
            history[move] -= (_MAX_HISTORY + history[move]) * sixteenths >> 4


def _best_first(entry: tuple[int, list[int]]) -> int:
    return -entry[0]
