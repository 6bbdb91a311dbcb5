"""The rules: move generation, legality and make/unmake on a mailbox board."""

# mypyc: compile

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.game.cards import DIRECTIONS, EMPTY, GONE, SQUARE_NAMES, SUITS, neighbour, steps_to_edge
from code9cli.game.moves import CAPTURE, OFF, PASS

NOBODY: Final = -1
MAX_MOVES: Final = 40
"""An upper bound on the legal moves of a position."""

SUIT_OF: Final = vec[i64]([card // 9 for card in range(37)])
RANK_OF: Final = vec[i64]([card % 9 for card in range(37)])
STEPS_TO_EDGE: Final = vec[i64]([steps_to_edge(square) for square in range(36)])
NEIGHBOURS: Final = vec[i64]([neighbour(square, way) for square in range(36) for way in DIRECTIONS])
"""Four entries a square; GONE where the grid ends."""
ADJACENT: Final = vec[i64](
    [
        sum([1 << near for near in {neighbour(square, way) for way in DIRECTIONS} - {GONE}])
        for square in range(36)
    ]
)
"""For each square, a bitboard of its neighbours."""


@final
class Mailbox:
    """A grid and whose turn it is.

    `order` holds the suits in order of play from seat 0, who moves first, and `grid` the 36 squares' cards.
    """

    def __init__(self, order: str, grid: bytes) -> None:
        self.order = order
        self.players: i64 = len(order)
        self.seat: i64 = 0
        self.suits = vec[i64]([0] * 4)
        cells, squares = vec[i64]([EMPTY] * 36), vec[i64]([GONE] * 36)
        on_grid: i64 = 0
        for square in range(36):
            card: i64 = grid[square]
            if card != EMPTY:
                cells[square] = card
                squares[card] = square
                on_grid |= 1 << card
        self.cells = cells
        self.squares = squares
        self.on_grid = on_grid  # a bit for each card
        self.winner: i64 = NOBODY  # a suit
        for seat in range(self.players):
            suit: i64 = SUITS.index(order[seat])
            self.suits[seat] = suit
            if self.squares[suit * 9 + 8] == GONE:
                self.winner = suit

    def copy(self) -> "Mailbox":
        board = Mailbox(self.order, self.grid())
        board.seat = self.seat
        return board

    def grid(self) -> bytes:
        return bytes(list(self.cells))

    def order_from_mover(self) -> str:
        return self.order[self.seat :] + self.order[: self.seat]

    def mover(self) -> i64:
        return self.suits[self.seat]

    def is_lowest(self, card: i64) -> bool:
        """Whether no lower card of the same suit is on the grid."""
        rank = RANK_OF[card]
        return (self.on_grid >> (card - rank)) & ((1 << rank) - 1) == 0

    def is_legal(self, move: i64) -> bool:
        if self.winner != NOBODY:
            return False
        if move == PASS:
            return not self.can_move(self.mover()) and not self.is_deadlocked()
        card = move >> 7
        origin = self.squares[card]
        if origin == GONE or SUIT_OF[card] != self.suits[self.seat]:
            return False
        target = move & 127
        if target == OFF:
            return STEPS_TO_EDGE[origin] == 0 and self.is_lowest(card)
        if target < OFF:
            return (ADJACENT[origin] >> target) & 1 == 1 and self.cells[target] == EMPTY
        victim = target - CAPTURE
        return (ADJACENT[origin] >> self.squares[victim]) & 1 == 1 and outranks(card, victim)

    def make(self, move: i64) -> i64:
        """Play a legal move. Returns the square that it came from, which `unmake` needs."""
        self.seat += 1
        if self.seat == self.players:
            self.seat = 0
        if move == PASS:
            return GONE
        card = move >> 7
        target = move & 127
        origin = self.squares[card]
        self.cells[origin] = EMPTY
        if target == OFF:
            self.squares[card] = GONE
            self.on_grid ^= 1 << card
            if RANK_OF[card] == 8:
                self.winner = SUIT_OF[card]
            return origin
        if target >= CAPTURE:
            victim = target - CAPTURE
            target = self.squares[victim]
            self.squares[victim] = GONE
            self.on_grid ^= 1 << victim
        self.cells[target] = card
        self.squares[card] = target
        return origin

    def unmake(self, move: i64, origin: i64) -> None:
        if self.seat == 0:
            self.seat = self.players
        self.seat -= 1
        if move == PASS:
            return
        card = move >> 7
        target = move & 127
        if target == OFF:
            self.on_grid ^= 1 << card
            self.winner = NOBODY
        elif target >= CAPTURE:
            victim = target - CAPTURE
            square = self.squares[card]
            self.cells[square] = victim
            self.squares[victim] = square
            self.on_grid ^= 1 << victim
        else:
            self.cells[target] = EMPTY
        self.cells[origin] = card
        self.squares[card] = origin

    def generate(self, suit: i64, moves: vec[i64], start: i64) -> i64:
        """Write the suit's moves, other than a pass, into `moves` from `start`. Returns where they end."""
        end = start
        lowest = True
        for card in range(suit * 9, suit * 9 + 9):
            origin = self.squares[card]
            if origin == GONE:
                continue
            if lowest and STEPS_TO_EDGE[origin] == 0:
                moves[end] = card << 7 | OFF
                end += 1
            lowest = False
            for index in range(origin * 4, origin * 4 + 4):
                square = NEIGHBOURS[index]
                if square == GONE:
                    continue
                there = self.cells[square]
                if there == EMPTY:
                    moves[end] = card << 7 | square
                    end += 1
                elif outranks(card, there):
                    moves[end] = card << 7 | CAPTURE + there
                    end += 1
        return end

    def can_move(self, suit: i64) -> bool:
        return self.generate(suit, vec[i64]([0] * MAX_MOVES), 0) > 0

    def is_deadlocked(self) -> bool:
        """Whether no player has a move, which draws the game."""
        if self.winner != NOBODY:
            return False
        return not any(self.can_move(self.suits[seat]) for seat in range(self.players))

    def is_over(self) -> bool:
        return self.winner != NOBODY or self.is_deadlocked()

    def legal_moves(self) -> list[int]:
        """A forced pass is a move; a finished game has none."""
        if self.winner != NOBODY:
            return []
        moves = vec[i64]([0] * MAX_MOVES)
        end = self.generate(self.mover(), moves, 0)
        if end == 0:
            return [] if self.is_deadlocked() else [PASS]
        return [moves[index] for index in range(end)]

    def result(self) -> str:
        """What the rules alone say: `H-wins`, `draw` or `*`."""
        if self.winner != NOBODY:
            return SUITS[self.winner] + "-wins"
        return "draw" if self.is_deadlocked() else "*"


def outranks(card: i64, victim: i64) -> bool:
    return RANK_OF[victim] < RANK_OF[card] and SUIT_OF[victim] != SUIT_OF[card]


def destination(board: Mailbox, move: i64) -> i64:
    """Where a move takes its card, asked just before it is made or just after. GONE for an exit or a pass."""
    target = move & 127
    if move == PASS or target == OFF:
        return GONE
    if target < CAPTURE:
        return target
    victims = board.squares[target - CAPTURE]
    return board.squares[move >> 7] if victims == GONE else victims


def squares_of(board: Mailbox, move: i64, origin: i64) -> tuple[str | None, str | None]:
    """The names of the move's origin and destination. A card taken off goes nowhere; so does a pass."""
    target = destination(board, move)
    return None if origin == GONE else SQUARE_NAMES[origin], None if target == GONE else SQUARE_NAMES[target]
