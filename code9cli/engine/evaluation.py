"""How each seat stands without a search: its turns to go, and its strength, the logarithm of its odds.

Only the differences between seats mean anything. All is in integers, so that every build agrees.
"""

# mypyc: compile

from typing import Final, final

from librt.strings import read_i32_le
from librt.vecs import vec
from mypy_extensions import i64

from code9cli.engine.features import Features, plies_to_go
from code9cli.engine.network import Network
from code9cli.engine.state import SearchState
from code9cli.game.board import NOBODY, Mailbox
from code9cli.game.race import race_length

TURN: Final = 240
"""One turn, in units that the plies of two, three or four players share exactly."""
LOGIT: Final = 256
"""The strength that multiplies a player's odds by e."""
CERTAIN: Final = 1 << 16
"""The share of a player who has won."""
WIN_WORTH: Final = 64 * TURN
"""What a search would give for a win in place of a loss: chances come first, and turns decide the rest."""

_LONGEST_ODDS: Final = 11 * LOGIT
_LARGEST: Final = (1 << 14) - 1


def _falling_powers() -> vec[i64]:
    powers = []
    power = CERTAIN << 14
    for _ in range(_LONGEST_ODDS + 1):
        powers.append(power >> 14)
        power = power * (2 * LOGIT - 1) // (2 * LOGIT + 1)
    return vec[i64](powers)


_POWERS: Final = _falling_powers()
_DUEL_WORTHS: Final = vec[i64]([WIN_WORTH * (CERTAIN - odds) // (CERTAIN + odds) // 2 for odds in _POWERS])


@final
class Evaluator:
    """Serves games with the same order of play as `board`. `slots`, a power of two, sizes its cache."""

    def __init__(self, board: Mailbox, network: Network, slots: i64) -> None:
        self.strengths = vec[i64]([0] * 4)
        self.turns = vec[i64]([0] * 4)
        self.shares = vec[i64]([0] * 4)
        self._ply: i64 = TURN // board.players
        self._features = Features(board)
        self._inputs = memoryview(self._features.inputs)
        self._forward = network.forward
        self._sharpness = vec[i64](network.sharpness)
        self._last_slot: i64 = slots - 1
        self._cache = vec[i64]([0] * (3 * slots))

    def assess(self, state: SearchState) -> None:
        """Fill `strengths` and `turns` for an unfinished game. The first seat's are 0."""
        slot = (state.key & self._last_slot) * 3
        if self._cache[slot] != state.key:
            self._run_network(state.board)
            self._cache[slot] = state.key
            self._cache[slot + 1] = _pack(self.strengths, state.board.players)
            self._cache[slot + 2] = _pack(self.turns, state.board.players)
        _unpack(self._cache[slot + 1], self.strengths, state.board.players)
        _unpack(self._cache[slot + 2], self.turns, state.board.players)

    def appraise(self, state: SearchState, is_drawn: bool) -> None:
        """Fill `shares`, each seat's part of CERTAIN, and `turns`, for any position."""
        board = state.board
        if board.winner != NOBODY:
            for seat in range(board.players):
                has_won = board.suits[seat] == board.winner
                self.shares[seat] = CERTAIN if has_won else 0
                self.strengths[seat] = _LARGEST if has_won else 0
                race = race_length(board, board.suits[seat])
                self.turns[seat] = 0 if has_won else plies_to_go(board, seat, race) * self._ply
            return
        if is_drawn:
            for seat in range(board.players):
                self.strengths[seat] = 0
                self.turns[seat] = 0
        else:
            self.assess(state)
        best = self.strengths[0]
        for seat in range(1, board.players):
            best = max(best, self.strengths[seat])
        total: i64 = 0
        for seat in range(board.players):
            self.shares[seat] = odds_behind(best - self.strengths[seat])
            total += self.shares[seat]
        scale = (CERTAIN << 16) // total
        for seat in range(board.players):
            self.shares[seat] = self.shares[seat] * scale >> 16

    def _run_network(self, board: Mailbox) -> None:
        features = self._features
        features.describe(board)
        outputs = self._forward(self._inputs, board.players)
        for seat in range(board.players):
            turns = features.plies_to_go[seat] * self._ply + i64(read_i32_le(outputs, seat * 8))
            self.turns[seat] = turns
            strength = i64(read_i32_le(outputs, seat * 8 + 4))
            self.strengths[seat] = strength - (turns * self._sharpness[features.phase] >> 8)


def _pack(values: vec[i64], players: i64) -> i64:
    packed: i64 = 0
    for seat in range(players - 1, 0, -1):
        packed = packed << 16 | max(-_LARGEST, min(_LARGEST, values[seat] - values[0])) + _LARGEST
    return packed


def _unpack(packed: i64, values: vec[i64], players: i64) -> None:
    values[0] = 0
    for seat in range(1, players):
        values[seat] = (packed & 0xFFFF) - _LARGEST
        packed >>= 16


def odds_behind(gap: i64) -> i64:
    """CERTAIN times e to the power of -gap / LOGIT, and never 0."""
    return _POWERS[min(gap, _LONGEST_ODDS)]


def duel_worth(strength: i64) -> i64:
    """What a lead in strength is worth in a game for two, from half of WIN_WORTH down to minus that."""
    worth = _DUEL_WORTHS[min(abs(strength), _LONGEST_ODDS)]
    return worth if strength >= 0 else -worth


def lead_of(turns: vec[i64], players: i64, seat: i64) -> i64:
    """How much sooner a seat gets out than its nearest rival."""
    nearest: i64 = 1 << 60
    for rival in range(players):
        if rival != seat:
            nearest = min(nearest, turns[rival])
    return nearest - turns[seat]
