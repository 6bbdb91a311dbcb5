"""The search for two players: alpha-beta with a table, deepened a ply at a time.

Moves late in the order are searched less deeply or not at all, so its wins are no proofs.
"""

# mypyc: compile

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.engine.evaluation import CERTAIN, Evaluator, odds_behind
from code9cli.engine.search import NO_MOVE, Candidate, Search, take_best
from code9cli.engine.state import MOST_PLIES, SearchState
from code9cli.game.board import MOST_MOVES, NOBODY
from code9cli.game.moves import PASS
from code9cli.game.race import progress

_WON: Final = 30_000
_SURELY_WON: Final = 29_000
_SURELY_LOST: Final = -29_000
_ABOVE_ALL: Final = 32_000
_BELOW_ALL: Final = -32_000
_DEEPEST: Final = 60
_SHALLOW: Final = 5
_SWING_A_PLY: Final = 70
"""How much a lead is trusted not to fall with each ply of a shallow search."""
_SLOTS: Final = 1 << 18
# An entry of the table is a key, then `score << 22 | depth << 15 | bounds | move`.
_AT_LEAST: Final = 1 << 13
_AT_MOST: Final = 1 << 14


@final
class AlphaBeta(Search):
    def __init__(self, evaluator: Evaluator, state: SearchState) -> None:
        self._evaluator = evaluator
        self._state = state
        self._table = vec[i64]([0] * (2 * _SLOTS))
        self._history = vec[i64]([0] * (PASS + 1))
        self._moves = vec[i64]([0] * (MOST_MOVES * (MOST_PLIES + 1)))
        self._ranking: list[tuple[int, list[int]]] = []
        self._depth: i64 = 0
        self._lines: i64 = 1
        self._include: i64 = NO_MOVE

    def begin(self, state: SearchState, lines: i64, include: i64) -> None:
        self._state = state
        self._lines = lines
        self._include = include
        self._ranking = []
        self._depth = 1
        for move in state.board.legal_moves():
            self._ranking.append((self._try(move, 1, _BELOW_ALL, _ABOVE_ALL), [move]))
        self._ranking.sort(key=_worst_last)

    def run(self) -> None:
        while not self._state.stopped and self._depth < _DEEPEST:
            self._deepen()

    def candidates(self) -> list[Candidate]:
        found = []
        for place, (score, line) in enumerate(self._ranking):
            if place < self._lines or line[0] == self._include:
                odds = odds_behind(abs(score))
                shares = [CERTAIN * CERTAIN // (CERTAIN + odds), CERTAIN * odds // (CERTAIN + odds)]
                if (score < 0) != (self._state.board.seat == 1):
                    shares.reverse()
                found.append((line, shares))
        return found

    def _deepen(self) -> None:
        depth = self._depth + 1
        exact: list[tuple[int, list[int]]] = []
        refuted: list[tuple[int, list[int]]] = []
        for _, line in self._ranking:
            move: i64 = line[0]
            floor: i64 = _BELOW_ALL
            if len(exact) >= self._lines and move != self._include:
                floor = exact[self._lines - 1][0]
            score = floor + 1
            if floor != _BELOW_ALL:
                score = self._try(move, depth, floor, floor + 1)
            if score > floor and not self._state.stopped:
                score = self._try(move, depth, floor, _ABOVE_ALL)
            if self._state.stopped:
                # Scores of different depths cannot be compared, but one line needs no comparing.
                if exact and self._lines == 1 and self._include == NO_MOVE:
                    self._ranking = exact[:1] + [old for old in self._ranking if old[1][0] != exact[0][1][0]]
                return
            if score > floor:
                exact.append((score, self._expected_line(move, depth)))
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

    def _expected_line(self, move: i64, length: i64) -> list[int]:
        state = self._state
        line: list[int] = [move]
        origin = state.make(move)
        slot = (state.key & _SLOTS - 1) * 2
        if length > 1 and self._table[slot] == state.key and not state.is_drawn():
            reply = self._table[slot + 1] & 8191
            if reply in state.board.legal_moves():
                line += self._expected_line(reply, length - 1)
        state.unmake(move, origin)
        return line

    def _search(self, depth: i64, ply: i64, alpha: i64, beta: i64) -> i64:
        state = self._state
        if state.board.winner != NOBODY:
            return ply - _WON
        if state.is_drawn():
            return 0
        if depth <= 0:
            return self._evaluator.lead(state)

        scouting = beta - alpha == 1
        slot = (state.key & _SLOTS - 1) * 2
        first: i64 = NO_MOVE
        if self._table[slot] == state.key:
            entry = self._table[slot + 1]
            first = entry & 8191
            if scouting and (entry >> 15) & 127 >= depth:
                known = _shifted(entry >> 22, -ply)
                if entry & (_AT_LEAST if known >= beta else _AT_MOST) != 0:
                    return known
        if scouting and depth <= _SHALLOW and beta > _SURELY_LOST:
            standing = self._evaluator.lead(state)
            if standing - (_SWING_A_PLY + (abs(standing) >> 2)) * depth >= beta:
                return standing

        start = ply * MOST_MOVES
        end = self._list_moves(start, first)
        if end == start:
            return 0
        best: i64 = _BELOW_ALL
        bound: i64 = _AT_MOST
        for index in range(start, end):
            tried = index - start
            if scouting and tried > 2 * depth and best > _SURELY_LOST:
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
                if score >= beta:
                    bound = _AT_LEAST
                    self._reward(start, index, depth)
                    break
        self._table[slot] = state.key
        self._table[slot + 1] = _shifted(best, ply) * (1 << 22) + (depth << 15 | bound | first)
        return best

    def _list_moves(self, start: i64, first: i64) -> i64:
        board = self._state.board
        moves = self._moves
        end = board.generate(board.mover(), moves, start)
        for index in range(start, end):
            move = moves[index]
            priority = progress(board, move) * 2000 + self._history[move]
            if move == first:
                priority = 1 << 20
            moves[index] = priority * 8192 + move
        if end == start and not board.is_deadlocked():
            moves[start] = PASS
            end += 1
        return end

    def _reward(self, start: i64, refutation: i64, depth: i64) -> None:
        """Have the move that ended a search tried sooner from now on, and those before it later."""
        history = self._history
        move = self._moves[refutation] & 8191
        history[move] += (4096 - history[move]) * depth >> 6
        for index in range(start, refutation):
            move = self._moves[index] & 8191
            history[move] -= (4096 + history[move]) * depth >> 6


def _worst_last(entry: tuple[int, list[int]]) -> int:
    return -entry[0]


def _shifted(score: i64, plies: i64) -> i64:
    """The table counts a win's distance from its own position, and the search from the root."""
    if score >= _SURELY_WON:
        return score + plies
    return score - plies if score <= _SURELY_LOST else score
