"""A small network that turns the features of a position into each seat's strength.

Each inner card gets one layer. The cards are summed by seat, and a second layer says how many turns to add
to that seat's race or take from it. Several units share each 64-bit word, so one addition serves them all.
"""

# mypyc: compile

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.engine.features import CARD_GROUPS, RELATIONS, SEAT_GROUPS, Features, first_row, groups_used
from code9cli.engine.weights import CARD_SCALE, Weights

# Four card units to a word. Each starts at 2**14, so that bit tells whether its sum is positive.
_CARD_ONES: Final = 0x0001_0001_0001_0001
_CARD_ZERO: Final = 0x4000_4000_4000_4000
_LARGEST_SUM: Final = 2047
# Three seat units to a word.
_SEAT_BITS: Final = 20
_SEAT_HALF: Final = 1 << 19
_SEAT_MASK: Final = (1 << 20) - 1
_SEAT_ZERO: Final = 1 << 19 | 1 << 39


def _pack(weights: list[int], lanes: int, bits: int) -> vec[i64]:
    words = [0] * (len(weights) // lanes)
    for index, weight in enumerate(weights):
        words[index // lanes] += weight * (1 << index % lanes * bits)
    return vec[i64](words)


@final
class Network:
    def __init__(self, weights: Weights) -> None:
        self._cards = _pack(weights.cards, 4, 16)
        self._own = _pack(weights.own, 3, _SEAT_BITS)
        self._everyone = _pack(weights.everyone, 3, _SEAT_BITS)
        self._seats = _pack([weight * CARD_SCALE for weight in weights.seats], 3, _SEAT_BITS)
        self._output = vec[i64](weights.output)
        self._sharpness = vec[i64](weights.sharpness)
        self._sums = vec[i64]([0] * 80)  # 16 card units for each seat, then for everyone

    def judge(self, features: Features, players: i64, strengths: vec[i64]) -> None:
        for unit in range(64, 80):
            self._sums[unit] = 0
        card: i64 = 0
        for seat in range(players):
            self._sum_cards(features, seat, card)
            card += features.inner_cards[seat]
        a, b, c, d = self._mix(self._everyone, 64)
        for seat in range(players):
            e, f, g, h = self._mix(self._own, seat * 16)
            for group in range(seat * SEAT_GROUPS, (seat + 1) * SEAT_GROUPS):
                row = features.seat_rows[group] * 4
                e += self._seats[row]
                f += self._seats[row + 1]
                g += self._seats[row + 2]
                h += self._seats[row + 3]
            saved = (
                self._worth(a + e, 0) + self._worth(b + f, 3) + self._worth(c + g, 6) + self._worth(d + h, 9)
            )
            # In 256ths of a ply; the shift takes out CARD_SCALE and MIX_SCALE.
            plies = (saved >> 13) * players - features.plies_to_go[seat] * 256
            strengths[seat] = (plies * self._sharpness[features.phase] >> 8) // players

    def _sum_cards(self, features: Features, seat: i64, first_card: i64) -> None:
        weights = self._cards
        values = features.card_values
        sum_a: i64 = 0
        sum_b: i64 = 0
        sum_c: i64 = 0
        sum_d: i64 = 0
        for card in range(first_card, first_card + features.inner_cards[seat]):
            a: i64 = _CARD_ZERO
            b, c, d = a, a, a
            square = features.card_squares[card]
            group = first_row(square)
            for index in range(card * CARD_GROUPS, card * CARD_GROUPS + groups_used(square)):
                row = (group + values[index]) * 4
                a += weights[row]
                b += weights[row + 1]
                c += weights[row + 2]
                d += weights[row + 3]
                group += RELATIONS
            sum_a += _positive_parts(a)
            sum_b += _positive_parts(b)
            sum_c += _positive_parts(c)
            sum_d += _positive_parts(d)
        self._unpack(sum_a, seat, 0)
        self._unpack(sum_b, seat, 4)
        self._unpack(sum_c, seat, 8)
        self._unpack(sum_d, seat, 12)

    def _unpack(self, word: i64, seat: i64, first_unit: i64) -> None:
        for unit in range(first_unit, first_unit + 4):
            self._sums[seat * 16 + unit] = word & 0xFFFF
            self._sums[64 + unit] += word & 0xFFFF
            word >>= 16

    def _mix(self, weights: vec[i64], first_sum: i64) -> tuple[i64, i64, i64, i64]:
        a: i64 = 0
        b, c, d = a, a, a
        for unit in range(16):
            value = min(self._sums[first_sum + unit], _LARGEST_SUM)
            a += value * weights[unit * 4]
            b += value * weights[unit * 4 + 1]
            c += value * weights[unit * 4 + 2]
            d += value * weights[unit * 4 + 3]
        return a, b, c, d

    def _worth(self, word: i64, first_unit: i64) -> i64:
        word += _SEAT_ZERO
        low = (word & _SEAT_MASK) - _SEAT_HALF
        middle = (word >> _SEAT_BITS & _SEAT_MASK) - _SEAT_HALF
        high = word >> 2 * _SEAT_BITS
        return (
            (low & ~(low >> 63)) * self._output[first_unit]
            + (middle & ~(middle >> 63)) * self._output[first_unit + 1]
            + (high & ~(high >> 63)) * self._output[first_unit + 2]
        )


def _positive_parts(word: i64) -> i64:
    return word & (word >> 14 & _CARD_ONES) * 0x3FFF
