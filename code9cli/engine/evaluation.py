"""How well each player stands in an unfinished game: strengths, which are logarithms of odds, and shares."""

# mypyc: compile

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.engine.features import Features
from code9cli.engine.network import Network
from code9cli.engine.state import SearchState
from code9cli.engine.weights import Weights
from code9cli.game.board import Board
from code9cli.game.race import race_length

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

    def assess(self, state: SearchState) -> None:
        """Fill `strengths` for each seat. The first seat's is 0."""
        players = state.board.players
        packed = self._recall(state)
        self.strengths[0] = 0
        for seat in range(1, players):
            self.strengths[seat] = (packed & 0xFFFF) - LARGEST_STRENGTH
            packed >>= 16

    def lead(self, state: SearchState) -> i64:
        """The mover's strength less the other player's, in a game for two."""
        second = self._recall(state) - LARGEST_STRENGTH
        return second if state.board.seat == 1 else -second

    def _recall(self, state: SearchState) -> i64:
        network = self._network
        board = state.board
        if network is None:
            for seat in range(board.players):
                self.strengths[seat] = race_length(board, board.suits[seat]) * -(LOGIT // 2)
            self.strengths[board.seat] += LOGIT // 4
            return self._pack(board.players)
        slot = (state.key & _SLOTS - 1) * 2
        if self._remembered[slot] != state.key:
            self._features.describe(board)
            network.judge(self._features, board.players, self.strengths)
            self._remembered[slot + 1] = self._pack(board.players)
            self._remembered[slot] = state.key
        return self._remembered[slot + 1]

    def _pack(self, players: i64) -> i64:
        packed: i64 = 0
        for seat in range(players - 1, 0, -1):
            strength = max(-LARGEST_STRENGTH, min(LARGEST_STRENGTH, self.strengths[seat] - self.strengths[0]))
            packed = packed << 16 | strength + LARGEST_STRENGTH
        return packed


LOGIT: Final = 256
"""The strength that multiplies a player's odds by e."""
CERTAIN: Final = 1 << 16
"""The share of a player who has won."""
_LONGEST_ODDS: Final = 11 * LOGIT


def _falling_powers() -> vec[i64]:
    powers = []
    power = CERTAIN << 14
    for _ in range(_LONGEST_ODDS + 1):
        powers.append(power >> 14)
        power = power * (2 * LOGIT - 1) // (2 * LOGIT + 1)
    return vec[i64](powers)


_POWERS: Final = _falling_powers()


def odds_behind(gap: i64) -> i64:
    """CERTAIN times e to the power of -gap / LOGIT, and never 0."""
    return _POWERS[min(gap, _LONGEST_ODDS)]


def share_out(strengths: vec[i64], players: i64, shares: vec[i64]) -> None:
    """Fill `shares` with each seat's part of CERTAIN: the softmax of the strengths."""
    best = strengths[0]
    for seat in range(1, players):
        best = max(best, strengths[seat])
    total: i64 = 0
    for seat in range(players):
        shares[seat] = odds_behind(best - strengths[seat])
        total += shares[seat]
    for seat in range(players):
        shares[seat] = shares[seat] * CERTAIN // total


def apportion(shares: list[int], whole: int) -> list[int]:
    """Whole numbers in proportion to `shares` that add up to `whole`, by largest remainder."""
    total = sum(shares)
    parts = [share * whole // total for share in shares]
    by_remainder = sorted([(-(share * whole % total), seat) for seat, share in enumerate(shares)])
    for _, seat in by_remainder[: whole - sum(parts)]:
        parts[seat] += 1
    return parts
