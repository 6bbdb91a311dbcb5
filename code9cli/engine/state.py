"""Search state: the board, its Zobrist key, the repetition history and the node budget."""

# mypyc: compile

from collections.abc import Callable, Sequence
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.game.board import Mailbox
from code9cli.game.referee import REPETITIONS, Referee, random_keys

MAX_PLIES: Final = 96
"""How far ahead any search looks."""
_NODES_BETWEEN_POLLS: Final = 128
SUIT_KEYS: Final = random_keys(b"suits", 4)


def _never() -> bool:
    return False


@final
class SearchState:
    """Starts at the root, the position that `moves` reach from `start`, on a copy of the board."""

    def __init__(self, start: Mailbox, moves: Sequence[int]) -> None:
        self.board = start.copy()
        self.nodes: i64 = 0
        self.stopped = False
        self.racers = vec[i64]([0] * 4)
        """How often each seat is expected to only race: see `opponent_model`."""
        self._last_node: i64 = 0
        self._next_poll: i64 = 0
        self._is_late: Callable[[], bool] = _never
        self._referee = referee = Referee(start)
        self.key: i64 = referee.key
        for move in moves:
            self.make(move)
        self._root: i64 = referee.ply
        self.nodes = 0
        # A game that went on past the limit is not played under it.
        if referee.is_at_limit():
            referee.quiet_limit = len(moves) + MAX_PLIES + 2

    def allow(self, last_node: i64, is_late: Callable[[], bool]) -> None:
        """Set the budget: `stopped` becomes true once `nodes` reaches `last_node` or `is_late` says so."""
        self._last_node = last_node
        self._is_late = is_late
        self._poll()

    def _poll(self) -> None:
        self.stopped = self._is_late() or self.nodes >= self._last_node
        self._next_poll = min(self.nodes + _NODES_BETWEEN_POLLS, self._last_node)

    def make(self, move: i64) -> i64:
        origin = self.board.make(move)
        self._referee.push(self.board, move, origin)
        self.key = self._referee.key
        self.nodes += 1
        if self.nodes >= self._next_poll:
            self._poll()
        return origin

    def unmake(self, move: i64, origin: i64) -> None:
        self.board.unmake(move, origin)
        self._referee.pop()
        self.key = self._referee.key

    def is_drawn(self) -> bool:
        """Whether the referee would draw the game here, or the position has repeated below the root.

        A return to the root is no draw: the player can still make the best move there.
        """
        referee = self._referee
        count = referee.repetitions()
        has_repeated = count >= REPETITIONS or (count > 1 and referee.repetitions(self._root + 1) > 1)
        return has_repeated or referee.is_at_limit()
