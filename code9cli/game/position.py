"""The library's immutable `Position`, and conversions to and from the mutable `Mailbox`."""

from code9cli.game.board import Mailbox
from code9cli.game.cards import CARD_NAMES, EMPTY, SQUARE_NAMES
from code9cli.game.errors import Fault, require_type
from code9cli.game.grid import format_position, parse_position
from code9cli.game.moves import MOVE_NAMES
from code9cli.game.resolve import resolve


class Position:
    """A grid and the order of play from the suit to move. `str()` gives its one-word form.

    It never changes, and can be compared and hashed. `Position(word)` reads the one-word form, and raises
    Code9Error if the word is not a position.
    """

    __slots__ = ("_grid", "_order")

    def __init__(self, word: str) -> None:
        self._order, self._grid = parse_position(require_type(word, str, "a position's word"))

    @property
    def order(self) -> tuple[str, ...]:
        """The suits in order of play, starting with the one to move."""
        return tuple(self._order)

    @property
    def turn(self) -> str:
        """The suit to move."""
        return self._order[0]

    @property
    def cards(self) -> dict[str, str]:
        """The card on each occupied square, from a6 to f1."""
        return {
            SQUARE_NAMES[square]: CARD_NAMES[card] for square, card in enumerate(self._grid) if card != EMPTY
        }

    @property
    def result(self) -> str:
        """What the rules say here: a win such as `H-wins`, `draw` for a deadlock, or `*`."""
        return board_at(self).result()

    def legal_moves(self) -> list[str]:
        """The legal moves, sorted: `["pass"]` if that is forced, and none once the game is over."""
        return sorted(MOVE_NAMES[move] for move in board_at(self).legal_moves())

    def play(self, move: str) -> "Position":
        """The position after one move, in any accepted spelling. Raises IllegalMove."""
        board = board_at(self)
        try:
            board.make(resolve(board, require_type(move, str, "a move").strip()))
        except Fault as fault:
            raise fault.as_illegal_move() from None
        return position_of(board)

    def __str__(self) -> str:
        return format_position(self._order, self._grid)

    def __repr__(self) -> str:
        return f"Position({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and (self._order, self._grid) == (other._order, other._grid)

    def __hash__(self) -> int:
        return hash((self._order, self._grid))


def make_position(order: str, grid: bytes) -> Position:
    """A position from parts that are known to be right."""
    position = object.__new__(Position)
    position._order = order
    position._grid = grid
    return position


def parts_of(position: Position) -> tuple[str, bytes]:
    return position._order, position._grid


def board_at(position: Position) -> Mailbox:
    return Mailbox(position._order, position._grid)


def position_of(board: Mailbox) -> Position:
    return make_position(board.order_from_mover(), board.grid())
