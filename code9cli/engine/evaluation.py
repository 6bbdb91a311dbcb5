"""How well each player stands in an unfinished game, as strengths: see `chances`."""

# mypyc: compile

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.engine.chances import LOGIT
from code9cli.engine.features import Features
from code9cli.engine.network import Network
from code9cli.engine.trail import Trail
from code9cli.engine.ways import race_length
from code9cli.engine.weights import Weights
from code9cli.game.board import Board

LARGEST_STRENGTH: Final = (1 << 14) - 1
_SLOTS: Final = 1 << 16


@final
class Evaluator:
    """Serves games with the same order of play as `board`. Without weights it only counts the races."""

    def __init__(self, board: Board, weights: Weights | None) -> None:
        self.strengths = vec[i64]([0] * 4)
        self._features = Features(board)
        self._network = None if weights is None else Network(weights)
        self._remembered = vec[i64]([0] * (2 * _SLOTS))

    def assess(self, trail: Trail) -> None:
        """Fill `strengths` for each seat. The first seat's is 0."""
        players = trail.board.players
        packed = self._recall(trail)
        self.strengths[0] = 0
        for seat in range(1, players):
            self.strengths[seat] = (packed & 0xFFFF) - LARGEST_STRENGTH
            packed >>= 16

    def lead(self, trail: Trail) -> i64:
        """The mover's strength less the other player's, in a game for two."""
        second = self._recall(trail) - LARGEST_STRENGTH
        return second if trail.board.seat == 1 else -second

    def _recall(self, trail: Trail) -> i64:
        network = self._network
        board = trail.board
        if network is None:
            for seat in range(board.players):
                self.strengths[seat] = race_length(board, board.suits[seat]) * -(LOGIT // 2)
            self.strengths[board.seat] += LOGIT // 4
            return self._pack(board.players)
        slot = (trail.key & _SLOTS - 1) * 2
        if self._remembered[slot] != trail.key:
            self._features.describe(board)
            network.judge(self._features, board.players, self.strengths)
            self._remembered[slot + 1] = self._pack(board.players)
            self._remembered[slot] = trail.key
        return self._remembered[slot + 1]

    def _pack(self, players: i64) -> i64:
        packed: i64 = 0
        for seat in range(players - 1, 0, -1):
            strength = max(-LARGEST_STRENGTH, min(LARGEST_STRENGTH, self.strengths[seat] - self.strengths[0]))
            packed = packed << 16 | strength + LARGEST_STRENGTH
        return packed
