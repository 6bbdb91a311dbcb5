"""The draws by repetition and by the move limit, which end a game that the program runs itself.

Records of people's games have no such limit.
"""

# mypyc: compile

from hashlib import shake_128
from struct import unpack
from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from code9cli.game.board import Mailbox
from code9cli.game.cards import EMPTY, GONE
from code9cli.game.moves import PASS, card_of, victim_of

REPETITIONS: Final = 3
QUIET_ROUNDS: Final = 30
"""The move limit: rounds in which no card leaves the grid."""


def random_keys(name: bytes, count: int) -> vec[i64]:
    """Random 62-bit numbers that are the same on every machine."""
    return vec[i64]([key >> 2 for key in unpack(f"<{count}Q", shake_128(name).digest(8 * count))])


_CARD_KEYS: Final = random_keys(b"cards", 36 * 37)
_TURN_KEYS: Final = random_keys(b"seats", 4)


def zobrist_key(board: Mailbox) -> i64:
    """A hash of the grid and the suit to move."""
    key = _TURN_KEYS[board.mover()]
    for card in range(36):
        key ^= _CARD_KEYS[card * 37 + board.squares[card]]
    return key


@final
class Referee:
    """A game's history from `board`'s present position: each ply's Zobrist key and count of quiet plies."""

    def __init__(self, board: Mailbox) -> None:
        self.key = zobrist_key(board)
        self.ply: i64 = 0
        self.quiet_limit: i64 = QUIET_ROUNDS * board.players
        self._players = board.players
        self._on_grid = board.on_grid
        self._keys = vec[i64]([self.key])
        self._quiet_plies = vec[i64]([0])

    def observe(self, board: Mailbox) -> str | None:
        """Call after every move, in place of `push`. Returns the `Termination` of a draw, or None."""
        self._append(zobrist_key(board), board.on_grid == self._on_grid)
        self._on_grid = board.on_grid
        if self.repetitions() >= REPETITIONS:
            return "repetition"
        return "move-limit" if self.is_at_limit() else None

    def push(self, board: Mailbox, move: i64, origin: i64) -> None:
        """Call after `origin = board.make(move)`. Updates the key incrementally."""
        key = (
            self.key ^ _TURN_KEYS[board.mover()] ^ _TURN_KEYS[board.suits[(board.seat or self._players) - 1]]
        )
        is_quiet = True
        if move != PASS:
            card, victim = card_of(move), victim_of(move)
            square = board.squares[card]
            key ^= _CARD_KEYS[card * 37 + origin] ^ _CARD_KEYS[card * 37 + square]
            if victim != EMPTY:
                key ^= _CARD_KEYS[victim * 37 + square] ^ _CARD_KEYS[victim * 37 + GONE]
            is_quiet = victim == EMPTY and square != GONE
        self._append(key, is_quiet)

    def pop(self) -> None:
        self.ply -= 1
        self.key = self._keys[self.ply]

    def repetitions(self, since: i64 = 0) -> i64:
        """How often the position has occurred from ply `since` on, now included."""
        count: i64 = 1
        first = max(since, self.ply - self._quiet_plies[self.ply])
        ply = self.ply - self._players
        while ply >= first:
            if self._keys[ply] == self.key:
                count += 1
            ply -= self._players
        return count

    def is_at_limit(self) -> bool:
        return self._quiet_plies[self.ply] >= self.quiet_limit

    def is_drawn(self) -> bool:
        return self.is_at_limit() or self.repetitions() >= REPETITIONS

    def _append(self, key: i64, is_quiet: bool) -> None:
        self.ply += 1
        if self.ply == len(self._keys):
            self._keys = extend(self._keys, vec[i64]([0] * self.ply))
            self._quiet_plies = extend(self._quiet_plies, vec[i64]([0] * self.ply))
        self.key = self._keys[self.ply] = key
        self._quiet_plies[self.ply] = self._quiet_plies[self.ply - 1] + 1 if is_quiet else 0
