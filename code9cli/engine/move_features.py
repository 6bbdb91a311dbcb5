"""The policy head's sparse inputs: the terms that add up to each move's logit.

A term is three numbers: the move's place in the list, a subject, and a row of weights. The subject is a seat
or an inner card, and the row says what the move does to it. Seats are numbered from 0, and inner cards from
MAX_SEATS, in the order in which `Features` describes them.
"""

# mypyc: compile

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i64

from code9cli.engine.features import PLACE_OF, RELATION_ROWS, WINDOW, WINDOWS, Features
from code9cli.game.board import MAX_MOVES, RANK_OF, SUIT_OF, Mailbox, destination
from code9cli.game.cards import EMPTY
from code9cli.game.moves import card_of, victim_of
from code9cli.game.race import STEPS_LEFT

MAX_SEATS: Final = 4
TERM_SIZE: Final = 3
MAX_TERMS: Final = MAX_MOVES * (4 + 3 * 16)
TERM_ROWS: Final = 4096

# A seat's rows, each group by the move's kind: its card's steps left before and after, and if it captures.
_KINDS: Final = 32
_BY_RANK: Final = 0
_BY_CARDS_BEFORE: Final = 9 * _KINDS
_BY_VICTIM: Final = 18 * _KINDS
_LOSES_A_CARD: Final = _BY_VICTIM + 2 * _KINDS
# An inner card's rows, by what happens on a square, where that is, and the relation of the card concerned.
_SLOTS: Final = 3 * (WINDOW + 1)
_LEAVES: Final = _LOSES_A_CARD + 4 * 9
_ENTERS: Final = _LEAVES + _SLOTS * RELATION_ROWS
_IS_CAPTURED: Final = _ENTERS + _SLOTS * RELATION_ROWS
_FAR: Final = -1


@final
class MoveFeatures:
    def __init__(self, features: Features) -> None:
        self.terms = vec[i16]([0] * (MAX_TERMS * TERM_SIZE))
        self.count: i64 = 0
        self._features = features

    def describe(self, board: Mailbox, moves: vec[i64], count: i64) -> None:
        """For the first `count` of `moves`, none a pass, on the board that `features` has just described."""
        features = self._features
        self.count = 0
        for index in range(count):
            card, victim = card_of(moves[index]), victim_of(moves[index])
            origin, target = board.squares[card], destination(board, moves[index])
            kind = STEPS_LEFT[origin] * 8 + STEPS_LEFT[target] * 2 + (0 if victim == EMPTY else 1)
            self._add(index, board.seat, _BY_RANK + RANK_OF[card] * _KINDS + kind)
            self._add(index, board.seat, _BY_CARDS_BEFORE + features.cards_before(card) * _KINDS + kind)
            if victim != EMPTY:
                self._describe_capture(board, index, kind, victim)
            for number in range(features.inner_count):
                inner, subject = features.inner_cards[number], MAX_SEATS + number
                slots = board.squares[inner] * 37
                left, entered = _SLOT_ROWS[slots + origin], _SLOT_ROWS[slots + target]
                if left != _FAR:
                    self._add(index, subject, _LEAVES + left + features.relation(inner, card))
                if entered != _FAR:
                    self._add(index, subject, _ENTERS + entered + features.relation(inner, card))
                    if victim != EMPTY:
                        self._add(index, subject, _IS_CAPTURED + entered + features.relation(inner, victim))

    def _describe_capture(self, board: Mailbox, index: i64, kind: i64, victim: i64) -> None:
        row = _BY_VICTIM + kind
        for seat in range(board.players):
            if board.suits[seat] == SUIT_OF[victim]:
                steps, before = STEPS_LEFT[board.squares[victim]], self._features.cards_before(victim)
                self._add(index, seat, _LOSES_A_CARD + steps * 9 + before)
                row += _KINDS
        self._add(index, board.seat, row)

    def _add(self, index: i64, subject: i64, row: i64) -> None:
        terms, at = self.terms, self.count * TERM_SIZE
        terms[at] = i16(index)
        terms[at + 1] = i16(subject)
        terms[at + 2] = i16(row)
        self.count += 1


def _slot_rows() -> vec[i64]:
    """At `centre * 37 + square`: the first row for a square of an inner card's window, or for its own."""
    rows = [_FAR] * (36 * 37)
    for centre in range(36):
        for slot in range(WINDOW + 1):
            square = WINDOWS[centre * WINDOW + slot] if slot < WINDOW else centre
            rows[centre * 37 + square] = (PLACE_OF[centre] * (WINDOW + 1) + slot) * RELATION_ROWS
    return vec[i64](rows)


_SLOT_ROWS: Final = _slot_rows()
