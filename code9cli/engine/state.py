"""Search state: the board, its Zobrist key, the repetition history and the node budget."""

# mypyc: compile

from collections.abc import Callable, Sequence
from hashlib import shake_128
from struct import unpack
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.game.board import Mailbox
from code9cli.game.cards import GONE
from code9cli.game.moves import CAPTURE, OFF, PASS, card_of, target_of
from code9cli.game.referee import QUIET_ROUNDS, REPETITIONS

MOST_PLIES: Final = 96
"""How far ahead any search looks."""
_NODES_BETWEEN_POLLS: Final = 128


def _random_keys(name: bytes, count: int) -> vec[i64]:
    return vec[i64]([key >> 2 for key in unpack(f"<{count}Q", shake_128(name).digest(8 * count))])


_CARD_KEYS: Final = _random_keys(b"cards", 36 * 37)
_SEAT_KEYS: Final = _random_keys(b"seats", 4)
SUIT_KEYS: Final = _random_keys(b"suits", 4)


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
        self._repetitions: i64 = REPETITIONS
        self._quiet_limit: i64 = QUIET_ROUNDS * start.players

        room = len(moves) + MOST_PLIES + 2
        self._keys = vec[i64]([0] * room)
        self._quiet_plies = vec[i64]([0] * room)
        self._top: i64 = 0
        self.key: i64 = _SEAT_KEYS[start.seat]
        for card in range(36):
            self.key ^= _CARD_KEYS[card * 37 + start.squares[card]]
        self._keys[0] = self.key
        for move in moves:
            self.make(move)
        self._root: i64 = self._top
        self.nodes = 0
        # A game that went on past the limit is not played under it.
        if self._quiet_plies[self._top] >= self._quiet_limit:
            self._quiet_limit = room

    def allow(self, last_node: i64, is_late: Callable[[], bool]) -> None:
        """Set the budget: `stopped` becomes true once `nodes` reaches `last_node` or `is_late` says so."""
        self._last_node = last_node
        self._is_late = is_late
        self._poll()

    def _poll(self) -> None:
        self.stopped = self._is_late() or self.nodes >= self._last_node
        self._next_poll = min(self.nodes + _NODES_BETWEEN_POLLS, self._last_node)

    def make(self, move: i64) -> i64:
        board = self.board
        key = self.key ^ _SEAT_KEYS[board.seat]
        origin = board.make(move)
        key ^= _SEAT_KEYS[board.seat]
        quiet_plies = self._quiet_plies[self._top] + 1
        if move != PASS:
            card = card_of(move)
            square = board.squares[card]
            key ^= _CARD_KEYS[card * 37 + origin] ^ _CARD_KEYS[card * 37 + square]
            target = target_of(move)
            if target >= OFF:
                quiet_plies = 0
            if target >= CAPTURE:
                victim = target - CAPTURE
                key ^= _CARD_KEYS[victim * 37 + square] ^ _CARD_KEYS[victim * 37 + GONE]
        self._top += 1
        self.key = key
        self._keys[self._top] = key
        self._quiet_plies[self._top] = quiet_plies
        self.nodes += 1
        if self.nodes >= self._next_poll:
            self._poll()
        return origin

    def unmake(self, move: i64, origin: i64) -> None:
        self.board.unmake(move, origin)
        self._top -= 1
        self.key = self._keys[self._top]

    def is_drawn(self) -> bool:
        """Whether the referee would draw the game here, or the position has repeated within the search."""
        quiet_plies = self._quiet_plies[self._top]
        if quiet_plies >= self._quiet_limit:
            return True
        players = self.board.players
        occurrences: i64 = 1
        index = self._top - 2 * players
        while index >= self._top - quiet_plies:
            if self._keys[index] == self.key:
                occurrences += 1
                if index >= self._root or occurrences >= self._repetitions:
                    return True
            index -= players
        return False
