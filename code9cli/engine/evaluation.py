"""Static evaluation: each seat's chances and turns to go, from the network, through a cache.

Chances are the softmax of the seats' logits. Only the differences between seats mean anything. All is in
integers, so that every build agrees.
"""

# mypyc: compile

from typing import Final, final

from librt.strings import read_i32_le
from librt.vecs import vec
from mypy_extensions import i64

from code9cli.engine.features import Features, plies_to_go
from code9cli.engine.move_features import MoveFeatures
from code9cli.engine.network import Network
from code9cli.engine.state import SearchState
from code9cli.game.board import MAX_MOVES, NOBODY, Mailbox
from code9cli.game.race import race_length

TURN: Final = 240
"""One turn, in units that divide exactly into the plies of two, three or four players."""
LOGIT: Final = 256
"""A logit of 1, which multiplies a player's odds by e."""
CERTAIN: Final = 1 << 16
"""A probability of 1."""
WIN_SCORE: Final = 64 * TURN
"""Score = 64 × chances + lead in turns. The lead keeps the engine playing well in a decided game."""

_SEAT_BYTES: Final = 3 * 4  # of the network's outputs
_LARGEST_GAP: Final = 11 * LOGIT
_LARGEST: Final = (1 << 14) - 1


def _exp_table() -> vec[i64]:
    powers = []
    power = CERTAIN << 14
    for _ in range(_LARGEST_GAP + 1):
        powers.append(power >> 14)
        power = power * (2 * LOGIT - 1) // (2 * LOGIT + 1)
    return vec[i64](powers)


_EXP: Final = _exp_table()
_TWO_PLAYER_SCORES: Final = vec[i64]([WIN_SCORE * (CERTAIN - odds) // (CERTAIN + odds) // 2 for odds in _EXP])


@final
class Evaluator:
    """Serves games with the same order of play as `board`. `slots`, a power of two, sizes its cache."""

    def __init__(self, board: Mailbox, network: Network, slots: i64) -> None:
        self.logits = vec[i64]([0] * 4)
        self.turns = vec[i64]([0] * 4)
        self.chances = vec[i64]([0] * 4)
        self.move_logits = vec[i64]([0] * MAX_MOVES)
        self.draw_share: i64 = 0
        """How much of the weaker seat's chances comes from draws, out of CERTAIN."""
        self._ply: i64 = TURN // board.players
        self._features = Features(board)
        self._inputs = memoryview(self._features.inputs)
        self._move_features = MoveFeatures(self._features)
        self._terms = memoryview(self._move_features.terms)
        self._forward = network.forward
        self._sharpness = vec[i64](network.sharpness)
        self._last_slot: i64 = slots - 1
        self._cache = vec[i64]([0] * (3 * slots))

    def evaluate_logits(self, state: SearchState) -> None:
        """Fill `logits` and `turns` for an unfinished game. The first seat's are 0."""
        slot = (state.key & self._last_slot) * 3
        if self._cache[slot] != state.key:
            self._features.describe(state.board)
            self._run_network(state.board, 0)
            self._cache[slot] = state.key
            self._cache[slot + 1] = _pack(self.logits, state.board.players)
            self._cache[slot + 2] = _pack(self.turns, state.board.players)
        _unpack(self._cache[slot + 1], self.logits, state.board.players)
        _unpack(self._cache[slot + 2], self.turns, state.board.players)

    def evaluate(self, state: SearchState, is_drawn: bool) -> None:
        """Fill `chances`, out of CERTAIN, and `turns`, for any position."""
        board = state.board
        if board.winner != NOBODY:
            for seat in range(board.players):
                has_won = board.suits[seat] == board.winner
                self.chances[seat] = CERTAIN if has_won else 0
                self.logits[seat] = _LARGEST if has_won else 0
                race = race_length(board, board.suits[seat])
                self.turns[seat] = 0 if has_won else plies_to_go(board, seat, race) * self._ply
            return
        if is_drawn:
            for seat in range(board.players):
                self.logits[seat] = 0
                self.turns[seat] = 0
        else:
            self.evaluate_logits(state)
        self._softmax(board)

    def evaluate_with_policy(self, board: Mailbox, moves: vec[i64], count: i64) -> None:
        """Fill `chances` and `turns`, and `move_logits` for the first `count` of `moves`. None is a pass."""
        self._features.describe(board)
        self._move_features.describe(board, moves, count)
        outputs = self._run_network(board, self._move_features.count)
        for index in range(count):
            self.move_logits[index] = i64(read_i32_le(outputs, board.players * _SEAT_BYTES + index * 4))
        self._softmax(board)

    def evaluate_with_draw(self, board: Mailbox) -> None:
        """Fill `chances`, `turns` and `draw_share`, for an unfinished game for two."""
        self._features.describe(board)
        outputs = self._run_network(board, 0)
        logit = i64(read_i32_le(outputs, 8)) + i64(read_i32_le(outputs, _SEAT_BYTES + 8))
        self.draw_share = CERTAIN // 2 + two_player_score(logit) * CERTAIN // WIN_SCORE
        self._softmax(board)

    def _softmax(self, board: Mailbox) -> None:
        best = self.logits[0]
        for seat in range(1, board.players):
            best = max(best, self.logits[seat])
        total: i64 = 0
        for seat in range(board.players):
            self.chances[seat] = exp_minus(best - self.logits[seat])
            total += self.chances[seat]
        scale = (CERTAIN << 16) // total
        for seat in range(board.players):
            self.chances[seat] = self.chances[seat] * scale >> 16

    def _run_network(self, board: Mailbox, terms: i64) -> bytes:
        features = self._features
        outputs = self._forward(self._inputs, board.players, self._terms, terms)
        for seat in range(board.players):
            turns = features.plies_to_go[seat] * self._ply + i64(read_i32_le(outputs, seat * _SEAT_BYTES))
            self.turns[seat] = turns
            logit = i64(read_i32_le(outputs, seat * _SEAT_BYTES + 4))
            self.logits[seat] = logit - (turns * self._sharpness[features.phase] >> 8)
        return outputs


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


def exp_minus(gap: i64) -> i64:
    """exp(-gap / LOGIT), out of CERTAIN, and never 0."""
    return _EXP[min(gap, _LARGEST_GAP)]


def two_player_score(logit: i64) -> i64:
    """The score for the chances that a lead in logits gives in a game for two: within ±WIN_SCORE / 2."""
    score = _TWO_PLAYER_SCORES[min(abs(logit), _LARGEST_GAP)]
    return score if logit >= 0 else -score
