"""The network's sparse inputs: for each seat and each of its inner cards, which rows of weights apply.

An inner card is one that is not on an edge. A card on an edge can always leave when its time comes, so it
counts only in its seat's totals and as an obstacle to other cards. Sets of squares are bitboards.
"""

# mypyc: compile

from functools import cache
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i64

from code9cli.game.board import ADJACENT, RANK_OF, Mailbox
from code9cli.game.cards import EMPTY, GONE, steps_to_edge
from code9cli.game.race import EVERY_SQUARE, NO_WAY, STEPS_LEFT, around, way_length

# A card takes one row from each of its groups: five counts, nine detours, and two for each square round it.
_WAYS: Final = 9
WINDOW: Final = 12
CARD_GROUPS: Final = 5 + _WAYS + 2 * WINDOW
CARD_ROWS: Final = 4096
_COUNT_ROWS: Final = 16
_DETOUR_ROWS: Final = 5
RELATION_ROWS: Final = 29
_CONTEST_ROWS: Final = 72
_PLACE_ROWS: Final = 5 * _COUNT_ROWS + _WAYS * _DETOUR_ROWS + WINDOW * (RELATION_ROWS + _CONTEST_ROWS)

SEAT_GROUPS: Final = 6
SEAT_ROWS: Final = 256
_SEAT_GROUP_ROWS: Final = 24
PHASES: Final = 20
INPUTS: Final = 4 * (1 + SEAT_GROUPS + 9 * CARD_GROUPS)

_LONG_DETOUR: Final = 3
_SHUT_IN: Final = 4


@final
class Features:
    """Describes boards on which the same suits play as on the first one."""

    def __init__(self, board: Mailbox) -> None:
        self.inputs = vec[i16]([0] * INPUTS)
        """For each seat: its number of inner cards, its own rows, and then each inner card's."""
        self.size: i64 = 0
        self.plies_to_go = vec[i64]([0] * 4)
        """When each seat would finish if nothing stood in its way."""
        self.phase: i64 = 0
        """The shortest race."""
        self.inner_cards = vec[i64]([0] * 16)
        self.inner_count: i64 = 0
        self._pairs: vec[i64] = _pair_table(frozenset([board.suits[seat] for seat in range(board.players)]))
        self._races = vec[i64]([0] * 4)
        self._at_least = vec[i64]([0] * 9)  # by rank: where the cards of that rank or higher stand
        self._to_leave = vec[i64]([1] * 37)  # by a player's card: how many of its suit have at least its rank
        # By suit and count: where so many of its highest cards stand, and could be in one step and in two.
        self._highest = vec[i64]([0] * 40)
        self._reach = vec[i64]([0] * 40)
        self._far_reach = vec[i64]([0] * 40)
        self._mobile: i64 = 0  # where the players' cards stand that have a step

    def describe(self, board: Mailbox) -> None:
        self._update_bitboards(board)
        self.size = 0
        self.inner_count = 0
        for seat in range(board.players):
            self._describe_seat(board, seat)

    def cards_before(self, card: i64) -> i64:
        """How many of its suit must leave before a player's card can."""
        return self._to_leave[card - RANK_OF[card]] - self._to_leave[card]

    def relation(self, card: i64, other: i64) -> i64:
        """What another card, or EMPTY, is to an inner one: a number below RELATION_ROWS."""
        return _RELATION_OF[self._pairs[card * 37 + other] + self._to_leave[other] - self._to_leave[card]]

    def _update_bitboards(self, board: Mailbox) -> None:
        squares = board.squares
        taken: i64 = 0
        for rank in range(8, -1, -1):
            taken |= 1 << squares[rank] | 1 << squares[rank + 9]
            taken |= 1 << squares[rank + 18] | 1 << squares[rank + 27]
            self._at_least[rank] = taken
        self._mobile = 0
        self.phase = PHASES - 1
        for seat in range(board.players):
            suit = board.suits[seat]
            count: i64 = 0
            race, own, held, reach, far_reach = count, count, count, count, count
            for card in range(suit * 9, suit * 9 + 9):
                own |= 1 << squares[card]
            for rank in range(8, -1, -1):
                square = squares[suit * 9 + rank]
                if square != GONE:
                    count += 1
                    race += STEPS_LEFT[square]
                    free = ~(self._at_least[rank] | own)
                    steps = ADJACENT[square] & free
                    held |= 1 << square
                    reach |= steps
                    far_reach |= steps | around(steps) & free
                    self._mobile |= (-steps >> 63) & 1 << square
                    self._highest[suit * 10 + count] = held
                    self._reach[suit * 10 + count] = reach
                    self._far_reach[suit * 10 + count] = far_reach
                self._to_leave[suit * 9 + rank] = count
            self._races[seat] = race
            self.plies_to_go[seat] = plies_to_go(board, seat, race)
            self.phase = min(race, self.phase)

    def _describe_seat(self, board: Mailbox, seat: i64) -> None:
        inputs = self.inputs
        soonest: i64 = 1000
        for rival in range(board.players):
            if rival != seat:
                soonest = min(soonest, self.plies_to_go[rival])
        behind = self.plies_to_go[seat] - soonest
        wait = _wait(board, seat)
        first = board.suits[seat] * 9
        cards = self._to_leave[first]
        exits = cards
        inner: i64 = 0
        head = self.size
        self.size += 1 + SEAT_GROUPS
        for card in range(first, first + 9):
            square = board.squares[card]
            if STEPS_LEFT[square] > 1:
                before = self.cards_before(card)
                exits = min(exits, before)
                at, row = self.size, PLACE_OF[square] * _PLACE_ROWS
                inputs[at] = i16(row + before)
                inputs[at + 1] = i16(row + _COUNT_ROWS + self._to_leave[card])
                inputs[at + 2] = i16(row + 2 * _COUNT_ROWS + card - first)
                inputs[at + 3] = i16(row + 3 * _COUNT_ROWS + min(inner, 3) * 4 + wait)
                inputs[at + 4] = i16(row + 4 * _COUNT_ROWS + max(0, min((behind >> 1) + 8, _COUNT_ROWS - 1)))
                self._describe_card(board, seat, card, at + 5, row + 5 * _COUNT_ROWS)
                self.size += CARD_GROUPS
                self.inner_cards[self.inner_count] = card
                self.inner_count += 1
                inner += 1
        inputs[head] = i16(inner)
        inputs[head + 1] = i16(cards)
        inputs[head + 2] = i16(_SEAT_GROUP_ROWS + self._races[seat])
        inputs[head + 3] = i16(2 * _SEAT_GROUP_ROWS + exits)
        inputs[head + 4] = i16(3 * _SEAT_GROUP_ROWS + wait)
        inputs[head + 5] = i16(4 * _SEAT_GROUP_ROWS + self.phase)
        inputs[head + 6] = i16(5 * _SEAT_GROUP_ROWS + max(0, min(behind + 32, 64)))

    def _describe_card(self, board: Mailbox, seat: i64, card: i64, at: i64, row: i64) -> None:
        suit = board.suits[seat]
        rank = card - suit * 9
        to_leave, inputs = self._to_leave, self.inputs
        # A blocker is a rival's card that this one can't capture. A stayer is one that needn't leave first.
        rivals: i64 = 0
        stayers, blockers_reach, blockers_far_reach, stayers_reach = rivals, rivals, rivals, rivals
        for other in range(board.players):
            if other != seat:
                rival = board.suits[other]
                blocking = to_leave[rival * 9 + rank]
                staying = min(blocking, to_leave[card])
                rivals |= self._highest[rival * 10 + to_leave[rival * 9]]
                stayers |= self._highest[rival * 10 + staying]
                blockers_reach |= self._reach[rival * 10 + blocking]
                blockers_far_reach |= self._far_reach[rival * 10 + blocking]
                stayers_reach |= self._reach[rival * 10 + staying]
        whole_suit = suit * 10 + to_leave[suit * 9]
        own, own_reach, own_far_reach = (
            self._highest[whole_suit],
            self._reach[whole_suit],
            self._far_reach[whole_suit],
        )
        lower = EVERY_SQUARE & ~self._at_least[rank]
        square = board.squares[card]

        # Its detour to an edge, under nine assumptions about which squares it will be able to cross.
        plain = _detour(square, lower)
        for way in range(_WAYS):
            inputs[at + way] = i16(row + way * _DETOUR_ROWS + plain)
        # Fewer squares can't let out a card that is shut in, nor can more squares better a straight way.
        if plain != _SHUT_IN:
            self._set_way(at, row, 1, _detour(square, lower & ~rivals))
            self._set_way(at, row, 2, _detour(square, lower & ~blockers_reach))
            self._set_way(at, row, 3, _detour(square, lower & ~blockers_far_reach))
        if plain != 0:
            self._set_way(at, row, 4, _detour(square, lower | own))
            self._set_way(at, row, 5, _detour(square, lower | rivals))
            self._set_way(at, row, 6, _detour(square, lower | own | own_reach | rivals & ~stayers))
            self._set_way(at, row, 7, _detour(square, lower | own | own_far_reach))
        self._set_way(at, row, 8, _detour(square, (lower | own) & ~stayers_reach))

        # Each square round it: what stands there, and who could soon stand there instead.
        cells, pairs, mobile = board.cells, self._pairs, self._mobile
        at += _WAYS
        row += _WAYS * _DETOUR_ROWS
        ours = to_leave[card]
        for slot in range(square * WINDOW, (square + 1) * WINDOW):
            near = WINDOWS[slot]
            other = cells[near]
            relation = _RELATION_OF[pairs[card * 37 + other] + to_leave[other] - ours]
            help = (own_reach >> near & 1) + (own_far_reach >> near & 1)
            threat = (
                (stayers_reach >> near & 1) + (blockers_reach >> near & 1) + (blockers_far_reach >> near & 1)
            )
            wall = _WALL_OF[relation * 2 + (mobile >> near & 1)]
            inputs[at] = i16(row + relation)
            inputs[at + 1] = i16(row + RELATION_ROWS + wall * 12 + help * 4 + threat)
            at += 2
            row += RELATION_ROWS + _CONTEST_ROWS

    def _set_way(self, at: i64, row: i64, way: i64, detour: i64) -> None:
        self.inputs[at + way] = i16(row + way * _DETOUR_ROWS + detour)


def plies_to_go(board: Mailbox, seat: i64, race: i64) -> i64:
    """The plies until a seat has run a race of this length."""
    return (race - 1) * board.players + _wait(board, seat) + 1


def _wait(board: Mailbox, seat: i64) -> i64:
    return seat - board.seat if seat >= board.seat else seat - board.seat + board.players


def _detour(square: i64, passable: i64) -> i64:
    length = way_length(square, passable)
    if length == NO_WAY:
        return _SHUT_IN
    return min(length + 1 - STEPS_LEFT[square], _LONG_DETOUR)


def mirror(square: int, symmetry: int) -> int:
    """Where one of the grid's eight symmetries takes a square."""
    row, file = divmod(square, 6)
    if symmetry & 1:
        row = 5 - row
    if symmetry & 2:
        file = 5 - file
    return file * 6 + row if symmetry & 4 else row * 6 + file


def _windows() -> tuple[vec[i64], vec[i64]]:
    """By symmetry every inner square is b5, c5 or c4: its place. Its window is the 12 nearest squares."""
    places, windows = [0] * 36, [0] * (36 * WINDOW)
    for place, home in enumerate([7, 8, 14]):
        nearest = sorted(
            [(abs(at // 6 - home // 6) + abs(at % 6 - home % 6), steps_to_edge(at), at) for at in range(36)]
        )
        for symmetry in range(8):
            centre = mirror(home, symmetry)
            places[centre] = place
            for slot in range(WINDOW):
                windows[centre * WINDOW + slot] = mirror(nearest[slot + 1][2], symmetry)
    return vec[i64](places), vec[i64](windows)


_TABLES: Final = _windows()
PLACE_OF: Final = _TABLES[0]
WINDOWS: Final = _TABLES[1]

# The relation of another card to an inner one. Some kinds take several rows: by rank, or as `_relation` says.
_NOTHING: Final = 0
_NEUTRAL_LOWER: Final = 1
_OWN_LOWER: Final = 2
_RIVAL_LOWER: Final = 4
_OWN_HIGHER: Final = 6
_NEUTRAL_WALL: Final = 14
_BLOCKER: Final = 23
_LEADS: Final = 17


def _kind(card: int, other: int, suits_in_play: frozenset[int]) -> int:
    if other in (EMPTY, card):
        return _NOTHING
    rank = other % 9
    is_lower = rank < card % 9
    if other // 9 == card // 9:
        return _OWN_LOWER if is_lower else _OWN_HIGHER + max(rank - 1, 0)
    if other // 9 in suits_in_play:
        return _RIVAL_LOWER if is_lower else _BLOCKER
    return _NEUTRAL_LOWER if is_lower else _NEUTRAL_WALL + rank


def _relation(kind: int, lead: int) -> int:
    """A kind of card, split by its `lead`: how many more of its suit leave after it than after ours.

    A blocker with a long lead has to go in good time. One with none can stay until the race is decided.
    """
    if kind in (_OWN_LOWER, _RIVAL_LOWER):
        return kind + int(lead < 2)
    if kind == _BLOCKER:
        return kind + len([bound for bound in (2, 1, 0, -1, -3) if lead < bound])
    return kind


def _wall(relation: int, is_mobile: int) -> int:
    if relation < _OWN_HIGHER:
        return 0
    return 1 + is_mobile if relation < _NEUTRAL_WALL else 3 if relation < _BLOCKER else 4 + is_mobile


_RELATION_OF: Final = vec[i64](
    [_relation(kind, lead) for kind in range(_BLOCKER + 1) for lead in range(-8, _LEADS - 8)]
)
_WALL_OF: Final = vec[i64]([_wall(each, mobile) for each in range(RELATION_ROWS) for mobile in (0, 1)])


@cache
def _pair_table(suits_in_play: frozenset[int]) -> vec[i64]:
    """At `card * 37 + other`, the index in _RELATION_OF to which the other card's lead is added."""
    return vec[i64](
        [_kind(card, other, suits_in_play) * _LEADS + 8 for card in range(36) for other in range(37)]
    )
