"""Move ordering for alpha-beta: the hash move first, and then by a prior plus the history heuristic.

The prior comes from the policy head where enough depth is left to repay running it, and else from the race.
"""

# mypyc: compile

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from code9cli.engine.evaluation import Evaluator
from code9cli.engine.search import MOVE_BITS
from code9cli.engine.state import MAX_PLIES, SearchState
from code9cli.game.board import MAX_MOVES, SUIT_OF, Mailbox
from code9cli.game.moves import PASS, victim_of
from code9cli.game.race import progress

_POLICY_DEPTH: Final = 3
# Priorities. A move's history runs from minus _MAX_HISTORY to plus that.
_MAX_HISTORY: Final = 4096
_HASH_MOVE: Final = 1 << 20
_PROGRESS: Final = 2000
_CAPTURES_RIVAL: Final = -1500  # which saves the rival the turns to take that card off
_POLICY_GAP: Final = -32


@final
class MoveOrder:
    """`slots`, a power of two, sizes the cache of the policy."""

    def __init__(self, evaluator: Evaluator, slots: i64) -> None:
        self.moves = vec[i64]([0] * (MAX_MOVES * (MAX_PLIES + 1)))
        """Room for each ply's moves, as `priority << 13 | move`."""
        self._evaluator = evaluator
        self._history = vec[i64]([0] * (PASS + 1))
        self._legal = vec[i64]([0] * MAX_MOVES)
        self._last_slot: i64 = slots - 1
        self._keys = vec[i64]([0] * slots)
        # For each cached position, how far each move's logit is below the best, in sixteenths.
        self._gaps = vec[u8](bytes(slots * MAX_MOVES))

    def list_moves(self, state: SearchState, start: i64, hash_move: i64, depth: i64) -> i64:
        """Write the legal moves into `moves` from `start`. Returns where they end."""
        board, slot = state.board, state.key & self._last_slot
        count = board.generate(board.mover(), self._legal, 0)
        if count == 0:
            self.moves[start] = PASS
            return start if board.is_deadlocked() else start + 1
        if depth >= _POLICY_DEPTH and self._keys[slot] != state.key:
            self._cache_policy(board, count, slot)
            self._keys[slot] = state.key
        has_policy = self._keys[slot] == state.key
        for index in range(count):
            move = self._legal[index]
            if move == hash_move:
                prior: i64 = _HASH_MOVE
            elif has_policy:
                prior = i64(self._gaps[slot * MAX_MOVES + index]) * _POLICY_GAP
            else:
                prior = _race_prior(board, move)
            self.moves[start + index] = (prior + self._history[move]) * (MOVE_BITS + 1) + move
        return start + count

    def update_history(self, start: i64, cutoff: i64, depth: i64) -> None:
        """A bonus for the move that caused a beta cutoff, and a malus for those tried before it."""
        history = self._history
        move = self.moves[cutoff] & MOVE_BITS
        history[move] += (_MAX_HISTORY - history[move]) * depth >> 6
        for index in range(start, cutoff):
            move = self.moves[index] & MOVE_BITS
            history[move] -= (_MAX_HISTORY + history[move]) * depth >> 6

    def _cache_policy(self, board: Mailbox, count: i64, slot: i64) -> None:
        self._evaluator.evaluate_with_policy(board, self._legal, count)
        logits = self._evaluator.move_logits
        best = logits[0]
        for index in range(count):
            best = max(best, logits[index])
        for index in range(count):
            self._gaps[slot * MAX_MOVES + index] = u8(min(best - logits[index] >> 4, 255))


def _race_prior(board: Mailbox, move: i64) -> i64:
    prior = progress(board, move) * _PROGRESS
    return prior + _CAPTURES_RIVAL if SUIT_OF[victim_of(move)] == board.suits[1 - board.seat] else prior
