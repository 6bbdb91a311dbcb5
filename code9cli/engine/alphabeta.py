"""The search for two players: principal variation search with a transposition table, deepened ply by ply.

A score is the worth of the chances plus the lead. The two are told apart again at the end of the principal
variation. Moves late in the order are searched less deeply or not at all, so its wins are no proofs.
"""

# mypyc: compile

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.engine.evaluation import TURN, WIN_WORTH, Evaluator, duel_worth
from code9cli.engine.search import MOVE_BITS, NO_MOVE, Estimate, Search, take_best
from code9cli.engine.state import MOST_PLIES, SearchState
from code9cli.game.board import MOST_MOVES, NOBODY, SUIT_OF
from code9cli.game.moves import PASS, victim_of
from code9cli.game.race import progress, race_length

_LOST: Final = -WIN_WORTH // 2
_ABOVE_ALL: Final = 1 << 20
_BELOW_ALL: Final = -_ABOVE_ALL
_DEEPEST: Final = 60
_SHALLOW: Final = 5
# How far strength and lead are trusted not to fall with each ply of a shallow search.
_STRENGTH_MARGIN: Final = 70
_LEAD_MARGIN: Final = TURN // 8

# An entry of the table is a key, then `score << 22 | depth << 15 | bounds | move`.
_AT_LEAST: Final = 1 << 13
_AT_MOST: Final = 1 << 14


@final
class AlphaBeta(Search):
    def __init__(self, evaluator: Evaluator, state: SearchState, slots: i64) -> None:
        self._evaluator = evaluator
        self._state = state
        self._last_slot: i64 = slots - 1
        self._table = vec[i64]([0] * (2 * slots))
        self._history = vec[i64]([0] * (PASS + 1))
        self._moves = vec[i64]([0] * (MOST_MOVES * (MOST_PLIES + 1)))
        self._variations: list[list[int]] = [[] for _ in range(_DEEPEST + 2)]  # the best found, by ply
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
            self._ranking.append((self._try(move, 1, _BELOW_ALL, _ABOVE_ALL), [move]))
        self._ranking.sort(key=_worst_last)

    def run(self) -> None:
        while not self._state.stopped and self._depth < _DEEPEST:
            self._deepen()

    def ranking(self) -> list[int]:
        return [line[0] for _, line in self._ranking]

    def estimate(self, move: i64) -> Estimate:
        state, evaluator = self._state, self._evaluator
        line = self._ranking[self.ranking().index(move)][1]
        origins = [state.make(each) for each in line]
        evaluator.appraise(state, state.is_drawn() or state.board.is_deadlocked())
        for each in reversed(line):
            state.unmake(each, origins.pop())
        return line, [evaluator.shares[0], evaluator.shares[1]], [evaluator.turns[0], evaluator.turns[1]]

    def _deepen(self) -> None:
        depth = self._depth + 1
        exact: list[tuple[int, list[int]]] = []
        refuted: list[tuple[int, list[int]]] = []
        for _, line in self._ranking:
            move: i64 = line[0]
            floor: i64 = _BELOW_ALL
            if len(exact) >= self._lines and line[0] not in self._compared:
                floor = exact[self._lines - 1][0]
            score = floor + 1
            if floor != _BELOW_ALL:
                score = self._try(move, depth, floor, floor + 1)
            if score > floor and not self._state.stopped:
                score = self._try(move, depth, floor, _ABOVE_ALL)
            if self._state.stopped:
                # Scores of different depths can't be compared, but one line needs no comparing.
                if exact and self._lines == 1 and not self._compared:
                    self._ranking = exact[:1] + [old for old in self._ranking if old[1][0] != exact[0][1][0]]
                return
            if score > floor:
                exact.append((score, line[:1] + self._variations[1]))
                exact.sort(key=_worst_last)
            else:
                refuted.append((score, line))
        self._ranking = exact + refuted
        self._depth = depth

    def _try(self, move: i64, depth: i64, alpha: i64, beta: i64) -> i64:
        origin = self._state.make(move)
        score = -self._search(depth - 1, 1, -beta, -alpha)
        self._state.unmake(move, origin)
        return score

    def _standing(self, slack: i64) -> i64:
        """The mover's score without a search, less what might be lost of it in `slack` plies."""
        evaluator = self._evaluator
        evaluator.assess(self._state)
        strength, lead = evaluator.strengths[1], -evaluator.turns[1]
        if self._state.board.seat == 0:
            strength, lead = -strength, -lead
        strength -= (_STRENGTH_MARGIN + (abs(strength) >> 3)) * slack
        return duel_worth(strength) + lead - _LEAD_MARGIN * slack

    def _search(self, depth: i64, ply: i64, alpha: i64, beta: i64) -> i64:
        state = self._state
        is_scout = beta - alpha == 1
        if not is_scout:
            self._variations[ply] = []
        if state.board.winner != NOBODY:
            return _LOST - race_length(state.board, state.board.mover()) * TURN + TURN // 2
        if state.is_drawn():
            return 0
        if depth <= 0:
            return self._standing(0)
        slot = (state.key & self._last_slot) * 2
        first: i64 = NO_MOVE
        if self._table[slot] == state.key:
            entry = self._table[slot + 1]
            first = entry & MOVE_BITS
            if is_scout and (entry >> 15) & 127 >= depth:
                known = entry >> 22
                if entry & (_AT_LEAST if known >= beta else _AT_MOST) != 0:
                    return known
        if is_scout and depth <= _SHALLOW and self._standing(depth) >= beta:
            return self._standing(0)

        start = ply * MOST_MOVES
        end = self._list_moves(start, first)
        if end == start:
            return 0
        best: i64 = _BELOW_ALL
        bound: i64 = _AT_MOST
        for index in range(start, end):
            tried = index - start
            if is_scout and tried > 2 * depth and (best > _LOST or alpha < _LOST):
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
            if not is_scout:
                self._variations[ply + 1] = []
            if (tried == 0 or alpha < score < beta) and not state.stopped:
                score = -self._search(depth - 1, ply + 1, -beta, -alpha)
            state.unmake(move, origin)
            if state.stopped:
                return 0
            best = max(best, score)
            if score > alpha:
                first = move
                alpha = score
                bound = _AT_LEAST | _AT_MOST
                if not is_scout:
                    variation: list[int] = [move]
                    self._variations[ply] = variation + self._variations[ply + 1]
                if score >= beta:
                    bound = _AT_LEAST
                    self._reward(start, index, depth)
                    break
        self._table[slot] = state.key
        self._table[slot + 1] = best * (1 << 22) + (depth << 15 | bound | first)
        return best

    def _list_moves(self, start: i64, first: i64) -> i64:
        board = self._state.board
        moves = self._moves
        rival = board.suits[1 - board.seat]
        end = board.generate(board.mover(), moves, start)
        for index in range(start, end):
            move = moves[index]
            priority = progress(board, move) * 2000 + self._history[move]
            if move == first:
                priority = 1 << 20
            elif SUIT_OF[victim_of(move)] == rival:
                priority -= 1500
            moves[index] = priority * (MOVE_BITS + 1) + move
        if end == start and not board.is_deadlocked():
            moves[start] = PASS
            end += 1
        return end

    def _reward(self, start: i64, refutation: i64, depth: i64) -> None:
        """Have the move that ended a search tried sooner from now on, and those before it later."""
        history = self._history
        move = self._moves[refutation] & MOVE_BITS
        history[move] += (4096 - history[move]) * depth >> 6
        for index in range(start, refutation):
            move = self._moves[index] & MOVE_BITS
            history[move] -= (4096 + history[move]) * depth >> 6


def _worst_last(entry: tuple[int, list[int]]) -> int:
    return -entry[0]
