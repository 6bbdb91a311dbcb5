"""A position as the network sees it."""

# mypyc: compile

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.game.board import ADJACENT, Board
from code9cli.game.cards import EMPTY, GONE, steps_to_edge
from code9cli.game.race import EVERY_SQUARE, NO_WAY, STEPS_LEFT, around, way_length

PLACES: Final = 3
"""Turned or mirrored, every inner square is b5, c5 or c4."""
WINDOW_SIZE: Final = 8
"""The squares that are looked at: the four neighbours, and at most four edge squares two steps away."""
RELATIONS: Final = 16
"""The ways in which one card can stand to another: see `_relation`."""
_LEADS: Final = 17


def mirror(square: int, symmetry: int) -> int:
    """Where one of the grid's eight symmetries takes a square."""
    row, file = divmod(square, 6)
    if symmetry & 1:
        row = 5 - row
    if symmetry & 2:
        file = 5 - file
    return file * 6 + row if symmetry & 4 else row * 6 + file


def _windows() -> tuple[vec[i64], vec[i64], vec[i64]]:
    places, sizes, windows = [0] * 36, [0] * 36, [0] * (36 * WINDOW_SIZE)
    for place, home in enumerate([7, 8, 14]):
        window = []
        for square in range(36):
            distance = abs(square // 6 - home // 6) + abs(square % 6 - home % 6)
            if distance == 1 or (distance == 2 and steps_to_edge(square) == 0):
                window.append(square)
        for symmetry in range(8):
            centre = mirror(home, symmetry)
            places[centre], sizes[centre] = place, len(window)
            for slot, square in enumerate(window):
                windows[centre * WINDOW_SIZE + slot] = mirror(square, symmetry)
    return vec[i64](places), vec[i64](sizes), vec[i64](windows)


_TABLES: Final = _windows()
PLACE_OF: Final = _TABLES[0]
WINDOW_LENGTHS: Final = _TABLES[1]
WINDOWS: Final = _TABLES[2]

_NOTHING: Final = 0
_OWN_LOWER: Final = 1
_NEUTRAL_LOWER: Final = 2
_NEUTRAL_MIDDLE: Final = 3
_NEUTRAL_HIGH: Final = 4
_NEUTRAL_NINE: Final = 5
_OWN_HIGHER: Final = 6
_RIVAL_LOWER: Final = 8
_RIVAL_BLOCKER: Final = 10


def _kind(card: int, other: int, suits_in_play: list[int]) -> int:
    if other == EMPTY:
        return _NOTHING
    rank = other % 9
    lower = rank < card % 9
    if other // 9 == card // 9:
        return _OWN_LOWER if lower else _OWN_HIGHER
    if other // 9 in suits_in_play:
        return _RIVAL_LOWER if lower else _RIVAL_BLOCKER
    if lower:
        return _NEUTRAL_LOWER
    return _NEUTRAL_MIDDLE if rank < 6 else _NEUTRAL_HIGH if rank < 8 else _NEUTRAL_NINE


def _relation(kind: int, lead: int) -> int:
    """A kind of card, split by its `lead`: how many more of its suit leave after it than after ours.

    A blocker with a long lead has to go in good time. One with none can stay until the race is decided.
    """
    if kind == _OWN_HIGHER:
        return kind + int(lead < -2)
    if kind == _RIVAL_LOWER:
        return kind + int(lead < 2)
    if kind == _RIVAL_BLOCKER:
        return kind + len([bound for bound in (2, 1, 0, -1, -3) if lead < bound])
    return kind


RELATION_OF: Final = vec[i64](
    [_relation(kind, lead) for kind in range(_RIVAL_BLOCKER + 1) for lead in range(-8, _LEADS - 8)]
)


def pair_table(suits_in_play: list[int]) -> vec[i64]:
    """At `card * 37 + other`, the index in RELATION_OF to which the other card's lead is added."""
    return vec[i64](
        [_kind(card, other, suits_in_play) * _LEADS + 8 for card in range(36) for other in range(37)]
    )


# A card's rows come in groups of RELATIONS, one row from each group, and each place has its own groups.
_COUNTS: Final = 4
_WAYS: Final = 9
CARD_GROUPS: Final = _COUNTS + _WAYS + WINDOW_SIZE
_PLACE_ROWS: Final = CARD_GROUPS * RELATIONS
CARD_ROWS: Final = PLACES * _PLACE_ROWS
_LONG_DETOUR: Final = 3
_SHUT_IN: Final = 4

SEAT_GROUPS: Final = 6
_SEAT_GROUP_SIZE: Final = 24
SEAT_ROWS: Final = SEAT_GROUPS * _SEAT_GROUP_SIZE
PHASES: Final = 20


@final
class Features:
    """Describes boards on which the same suits play as on the first one."""

    def __init__(self, board: Board) -> None:
        self.card_values = vec[i64]([0] * (16 * CARD_GROUPS))
        """For each inner card, seat by seat, which row of each group applies."""
        self.card_squares = vec[i64]([0] * 16)
        self.inner_cards = vec[i64]([0] * 4)
        self.seat_rows = vec[i64]([0] * (4 * SEAT_GROUPS))
        self.plies_to_go = vec[i64]([0] * 4)
        """When each seat would finish if nothing stood in its way."""
        self.phase: i64 = 0
        """The shortest race."""
        self._pairs = pair_table([board.suits[seat] for seat in range(board.players)])
        self._at_least = vec[i64]([0] * 9)  # by rank: where the cards of that rank or higher stand
        self._to_leave = vec[i64]([1] * 37)  # by a player's card: how many of its suit have at least its rank
        self._highest = vec[i64]([0] * 40)  # by suit and count: where so many of its highest cards stand
        self._reach = vec[i64]([0] * 40)  # and where those could step

    def describe(self, board: Board) -> None:
        self._survey(board)
        self.phase = PHASES - 1
        described: i64 = 0
        for seat in range(board.players):
            first = board.suits[seat] * 9
            cards = self._to_leave[first]
            wait = seat - board.seat if seat >= board.seat else seat - board.seat + board.players
            race, exits = cards, cards
            inner: i64 = 0
            for card in range(first, first + 9):
                square = board.squares[card]
                if STEPS_LEFT[square] > 1:
                    race += STEPS_LEFT[square] - 1
                    before = cards - self._to_leave[card]
                    exits = min(exits, before)
                    at = described * CARD_GROUPS
                    self.card_squares[described] = square
                    self.card_values[at] = before
                    self.card_values[at + 1] = self._to_leave[card]
                    self.card_values[at + 2] = card - first
                    self.card_values[at + 3] = min(inner, 3) * 4 + wait
                    self._describe_ways(board, seat, card, at + _COUNTS)
                    self._describe_window(board, card, at + _COUNTS + _WAYS)
                    described += 1
                    inner += 1
            self.inner_cards[seat] = inner
            self.plies_to_go[seat] = race * board.players + wait
            at = seat * SEAT_GROUPS
            self.seat_rows[at] = cards
            self.seat_rows[at + 1] = _SEAT_GROUP_SIZE + race
            self.seat_rows[at + 2] = 2 * _SEAT_GROUP_SIZE + exits
            self.seat_rows[at + 3] = 3 * _SEAT_GROUP_SIZE + wait
            self.phase = min(race, self.phase)
        for seat in range(board.players):
            soonest: i64 = 1000
            for rival in range(board.players):
                if rival != seat:
                    soonest = min(soonest, self.plies_to_go[rival])
            behind = (self.plies_to_go[seat] - soonest) // board.players + 8
            self.seat_rows[seat * SEAT_GROUPS + 4] = 4 * _SEAT_GROUP_SIZE + max(min(behind, 16), 0)
            self.seat_rows[seat * SEAT_GROUPS + 5] = 5 * _SEAT_GROUP_SIZE + self.phase

    def _survey(self, board: Board) -> None:
        squares = board.squares
        taken: i64 = 0
        for rank in range(8, -1, -1):
            taken |= 1 << squares[rank] | 1 << squares[rank + 9]
            taken |= 1 << squares[rank + 18] | 1 << squares[rank + 27]
            self._at_least[rank] = taken
        for seat in range(board.players):
            suit = board.suits[seat]
            count: i64 = 0
            held: i64 = 0
            reach: i64 = 0
            for rank in range(8, -1, -1):
                square = squares[suit * 9 + rank]
                if square != GONE:
                    count += 1
                    held |= 1 << square
                    reach |= ADJACENT[square] & ~self._at_least[rank]
                    self._highest[suit * 10 + count] = held
                    self._reach[suit * 10 + count] = reach
                self._to_leave[suit * 9 + rank] = count

    def _describe_ways(self, board: Board, seat: i64, card: i64, at: i64) -> None:
        """The card's detour to an edge, under nine guesses at which squares it will be able to cross."""
        suit = board.suits[seat]
        rank = card - suit * 9
        rivals: i64 = 0
        stayers: i64 = 0  # rivals' cards that it cannot capture, and that need not leave before it
        threatened: i64 = 0  # where a card that it cannot capture could step
        threatened_for_good: i64 = 0  # where a stayer could
        for other in range(board.players):
            if other != seat:
                rival = board.suits[other]
                blockers = self._to_leave[rival * 9 + rank]
                staying = min(blockers, self._to_leave[card])
                held = self._highest[rival * 10 + self._to_leave[rival * 9]]
                rivals |= held
                stayers |= self._highest[rival * 10 + staying]
                threatened |= self._reach[rival * 10 + blockers] & ~held
                threatened_for_good |= self._reach[rival * 10 + staying] & ~held
        own = self._highest[suit * 10 + self._to_leave[suit * 9]]
        own_reach = self._reach[suit * 10 + self._to_leave[suit * 9]]
        lower = EVERY_SQUARE & ~self._at_least[rank]

        square = board.squares[card]
        values = self.card_values
        plain = _detour(square, lower)
        for index in range(at, at + _WAYS):
            values[index] = plain
        # Fewer squares cannot let out a card that is shut in, nor can more squares better a straight way.
        if plain != _SHUT_IN:
            values[at + 1] = _detour(square, lower & ~rivals)
            values[at + 2] = _detour(square, lower & ~own)
            values[at + 3] = _detour(square, lower & ~threatened)
            values[at + 4] = _detour(square, lower & ~(threatened | around(threatened & lower)))
        if plain != 0:
            values[at + 5] = _detour(square, lower | own)
            values[at + 6] = _detour(square, lower | rivals)
            values[at + 8] = _detour(square, lower | own | own_reach | rivals & ~stayers)
        values[at + 7] = _detour(square, (lower | own) & ~threatened_for_good)

    def _describe_window(self, board: Board, card: i64, at: i64) -> None:
        cells, pairs, to_leave, values = board.cells, self._pairs, self._to_leave, self.card_values
        square = board.squares[card]
        window = square * WINDOW_SIZE
        first_pair = card * 37
        ours = to_leave[card]
        for slot in range(WINDOW_LENGTHS[square]):
            other = cells[WINDOWS[window + slot]]
            values[at + slot] = RELATION_OF[pairs[first_pair + other] + to_leave[other] - ours]


def groups_used(square: i64) -> i64:
    """How many of the groups apply to a card on this square."""
    return _COUNTS + _WAYS + WINDOW_LENGTHS[square]


def first_row(square: i64) -> i64:
    return PLACE_OF[square] * _PLACE_ROWS


def _detour(square: i64, passable: i64) -> i64:
    length = way_length(square, passable)
    if length == NO_WAY:
        return _SHUT_IN
    return min(length + 1 - STEPS_LEFT[square], _LONG_DETOUR)
