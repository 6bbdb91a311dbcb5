"""The search for two players: alpha-beta with a table, deepened a ply at a time."""

# mypyc: compile

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.engine.chances import CERTAIN, odds_behind
from code9cli.engine.evaluation import Evaluator
from code9cli.engine.search import NO_MOVE, Candidate, Search, take_best
from code9cli.engine.trail import MOST_PLIES, Trail
from code9cli.engine.ways import progress
from code9cli.game.board import MOST_MOVES, NOBODY
from code9cli.game.moves import PASS

_WON: Final = 30_000
_DECIDED: Final = _WON - 2 * MOST_PLIES
_INFINITE: Final = 32_000
_DEEPEST: Final = 60
_SLOTS: Final = 1 << 18
_AT_LEAST: Final = 1
_AT_MOST: Final = 2


@final
class Duel(Search):
    def __init__(self, evaluator: Evaluator, trail: Trail) -> None:
        self._evaluator = evaluator
        self._trail = trail
        self._table = vec[i64]([0] * (2 * _SLOTS))
        self._history = vec[i64]([0] * (PASS + 1))
        self._moves = vec[i64]([0] * (MOST_MOVES * (MOST_PLIES + 1)))
        self._ranking: list[tuple[int, list[int]]] = []
        self._depth: i64 = 0
        self._lines: i64 = 1
        self._include: i64 = NO_MOVE

    def begin(self, trail: Trail, lines: i64, include: i64) -> None:
        self._trail = trail
        self._lines = lines
        self._include = include
        self._ranking = []
        self._depth = 1
        for move in trail.board.legal_moves():
            self._ranking.append((self._try(move, 1, -_INFINITE, _INFINITE), [move]))
        self._ranking.sort(key=_worst_last)

    def run(self) -> None:
        while not self._trail.stopped and self._depth < _DEEPEST:
            self._deepen()

    def candidates(self) -> list[Candidate]:
        found = []
        for place, (score, line) in enumerate(self._ranking):
            if place < self._lines or line[0] == self._include:
                odds = odds_behind(abs(score))
                shares = [CERTAIN * CERTAIN // (CERTAIN + odds), CERTAIN * odds // (CERTAIN + odds)]
                if (score < 0) != (self._trail.board.seat == 1):
                    shares.reverse()
                found.append((line, shares))
        return found

    def _deepen(self) -> None:
        depth = self._depth + 1
        exact: list[tuple[int, list[int]]] = []
        refuted: list[tuple[int, list[int]]] = []
        for _, line in self._ranking:
            move: i64 = line[0]
            floor: i64 = -_INFINITE
            if len(exact) >= self._lines and move != self._include:
                floor = exact[self._lines - 1][0]
            score = floor + 1
            if floor != -_INFINITE:
                score = self._try(move, depth, floor, floor + 1)
            if score > floor and not self._trail.stopped:
                score = self._try(move, depth, floor, _INFINITE)
            if self._trail.stopped:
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
        origin = self._trail.make(move)
        score = -self._search(depth - 1, 1, -beta, -alpha)
        self._trail.unmake(move, origin)
        return score

    def _expected_line(self, move: i64, length: i64) -> list[int]:
        trail = self._trail
        line: list[int] = [move]
        origin = trail.make(move)
        slot = (trail.key & _SLOTS - 1) * 2
        if length > 1 and self._table[slot] == trail.key and not trail.is_drawn() and not trail.stopped:
            reply = self._table[slot + 1] & 8191
            if reply in trail.board.legal_moves():
                line += self._expected_line(reply, length - 1)
        trail.unmake(move, origin)
        return line

    def _search(self, depth: i64, ply: i64, alpha: i64, beta: i64) -> i64:
        trail = self._trail
        board = trail.board
        if board.winner != NOBODY:
            return ply - _WON
        if trail.is_drawn():
            return 0
        if depth <= 0:
            return max(1 - _DECIDED, min(_DECIDED - 1, self._evaluator.lead(board)))

        slot = (trail.key & _SLOTS - 1) * 2
        first: i64 = NO_MOVE
        if self._table[slot] == trail.key:
            entry = self._table[slot + 1]
            first = entry & 8191
            if (entry >> 15) & 127 >= depth and beta - alpha == 1:
                known = _shifted(entry >> 22, -ply)
                if (entry >> 13) & (_AT_LEAST if known >= beta else _AT_MOST) != 0:
                    return known

        start = ply * MOST_MOVES
        end = board.generate(board.mover(), self._moves, start)
        for index in range(start, end):
            move = self._moves[index]
            priority = 1 << 20 if move == first else progress(board, move) * 2000 + self._history[move]
            self._moves[index] = priority * 8192 + move
        if end == start:
            if board.is_deadlocked():
                return 0
            self._moves[start] = PASS
            end += 1

        best: i64 = -_INFINITE
        bound: i64 = _AT_MOST
        for index in range(start, end):
            move = take_best(self._moves, index, end)
            origin = trail.make(move)
            score = alpha + 1
            if index > start:
                reduction: i64 = 2 if depth >= 3 and index - start >= 3 else 0
                score = -self._search(depth - 1 - reduction, ply + 1, -alpha - 1, -alpha)
                if score > alpha and reduction > 0 and not trail.stopped:
                    score = -self._search(depth - 1, ply + 1, -alpha - 1, -alpha)
            if (index == start or alpha < score < beta) and not trail.stopped:
                score = -self._search(depth - 1, ply + 1, -beta, -alpha)
            trail.unmake(move, origin)
            if trail.stopped:
                return 0
            best = max(best, score)
            if score > alpha:
                first = move
                alpha = score
                bound = _AT_LEAST | _AT_MOST
                if score >= beta:
                    bound = _AT_LEAST
                    self._history[move] += (4096 - self._history[move]) * depth >> 6
                    for tried in range(start, index):
                        failed = self._moves[tried] & 8191
                        self._history[failed] -= (4096 + self._history[failed]) * depth >> 6
                    break
        self._table[slot] = trail.key
        self._table[slot + 1] = _shifted(best, ply) * (1 << 22) + (depth << 15 | bound << 13 | first)
        return best


def _worst_last(entry: tuple[int, list[int]]) -> int:
    return -entry[0]


def _shifted(score: i64, plies: i64) -> i64:
    """The table counts a win's distance from its own position, and the search from the root."""
    if score >= _DECIDED:
        return score + plies
    return score - plies if score <= -_DECIDED else score
