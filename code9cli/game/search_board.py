"""The library's `Board`: a mutable position with push and pop, for writing a search."""

# mypyc: compile

from collections.abc import Iterable
from typing import Final, NamedTuple, Protocol, final

from code9cli.game.board import destination
from code9cli.game.cards import CARD_BY_NAME, CARD_NAMES, EMPTY, GONE, SQUARE_BY_NAME, SQUARE_NAMES, SUITS
from code9cli.game.errors import Fault
from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES, PASS, card_of, victim_of
from code9cli.game.position import Position, board_at, position_of
from code9cli.game.race import race_length
from code9cli.game.referee import Referee, random_keys
from code9cli.game.resolve import resolve

_SUIT_NUMBERS: Final = {suit: number for number, suit in enumerate(SUITS)}


class MoveParts(NamedTuple):
    """A move's card, its two squares and the card it captures. `target` may be "off". A pass has none."""

    card: str | None
    origin: str | None
    target: str | None
    captured: str | None


class _AnyRecord(Protocol):
    """A Record, which this package can't import."""

    @property
    def start(self) -> Position: ...

    @property
    def moves(self) -> tuple[str, ...]: ...


@final
class Board:
    """A position that changes in place, and remembers the moves that led to it.

    `start` is a Position, a position's word, or a Record, whose moves are then played. `moves` are played
    after that. Raises Code9Error for a bad word, and IllegalMove.

    `position` is the present Position, `turn` the suit to move, and `result` as for a Position. `key` is a
    Zobrist hash for a transposition table: an int that is the same for equal positions.
    """

    def __init__(self, start: "Position | str | _AnyRecord", moves: Iterable[str] = ()) -> None:
        if isinstance(moves, str):
            raise TypeError("moves is a list of moves, not one string")
        if isinstance(start, Position):
            self._start = start
        elif isinstance(start, str):
            self._start = Position(start)
        elif hasattr(start, "start") and hasattr(start, "moves"):
            self._start, moves = start.start, [*start.moves, *moves]
        else:
            raise TypeError(f"a Board starts from a Position or a Record, not {type(start).__name__}")
        self._board = board_at(self._start)
        self._referee = Referee(self._board)
        order = self._board.order
        rotations = [order[seat:] + order[:seat] for seat in range(len(order))]
        self._order_key = random_keys(min(rotations).encode(), 1)[0]
        self._moves: list[int] = []
        self._origins: list[int] = []
        for move in moves:
            self.push(move)

    @property
    def key(self) -> int:
        return self._referee.key ^ self._order_key

    @property
    def position(self) -> Position:
        return position_of(self._board)

    @property
    def turn(self) -> str:
        return self._board.order[self._board.seat]

    @property
    def result(self) -> str:
        return self._board.result()

    def card_at(self, square: str) -> str | None:
        """The card on a square such as "e6", or None if it is empty. Raises KeyError for no such square."""
        if square not in SQUARE_BY_NAME:
            raise KeyError(f"{square!r} is not a square: they run from 'a1' to 'f6'")
        card = self._board.cells[SQUARE_BY_NAME[square]]
        return None if card == EMPTY else CARD_NAMES[card]

    def square_of(self, card: str) -> str | None:
        """The square of a card such as "9D", or None if it has left. Raises KeyError for no such card."""
        if card not in CARD_BY_NAME:
            raise KeyError(f"{card!r} is not a card: they look like 'AH' or '7C'")
        square = self._board.squares[CARD_BY_NAME[card]]
        return None if square == GONE else SQUARE_NAMES[square]

    def legal_moves(self) -> list[str]:
        """The legal moves, the lowest card's first: `["pass"]` if that is forced, and none at the end."""
        return [MOVE_NAMES[move] for move in self._board.legal_moves()]

    def push(self, move: str) -> None:
        """Plays a move in any accepted spelling. Raises IllegalMove, and then changes nothing."""
        code = self._code(move)
        origin = self._board.make(code)
        self._referee.push(self._board, code, origin)
        self._origins.append(origin)
        self._moves.append(code)

    def pop(self) -> str:
        """Takes back the last move, and returns it. Raises IndexError if there is none."""
        code = self._moves.pop()
        self._board.unmake(code, self._origins.pop())
        self._referee.pop()
        return MOVE_NAMES[code]

    def parts(self, move: str) -> MoveParts:
        """A legal move's `card`, `origin`, `target` and `captured`. Raises IllegalMove."""
        code = self._code(move)
        if code == PASS:
            return MoveParts(None, None, None, None)
        card, victim, target = card_of(code), victim_of(code), destination(self._board, code)
        return MoveParts(
            CARD_NAMES[card],
            SQUARE_NAMES[self._board.squares[card]],
            "off" if target == GONE else SQUARE_NAMES[target],
            None if victim == EMPTY else CARD_NAMES[victim],
        )

    def race(self, suit: str) -> int:
        """The suit's cards on the grid, plus their steps to an edge. Raises KeyError for no such suit."""
        number = _SUIT_NUMBERS.get(suit)
        if number is None:
            raise KeyError(f"{suit!r} is not a suit: they are 'S', 'H', 'D' and 'C'")
        return race_length(self._board, number)

    def repetitions(self) -> int:
        """How many times this position has occurred, now included."""
        return self._referee.repetitions()

    def is_drawn(self) -> bool:
        """Whether a match would end here in a draw: by deadlock, repetition or the move limit."""
        return self._referee.is_drawn() or self._board.is_deadlocked()

    def __reduce__(self) -> tuple[object, tuple[Position, list[str]]]:
        return Board, (self._start, [MOVE_NAMES[move] for move in self._moves])

    def __repr__(self) -> str:
        return f"Board({str(self.position)!r})"

    def _code(self, move: str) -> int:
        code = MOVE_BY_NAME.get(move)
        if code is not None and self._board.is_legal(code):
            return code
        try:
            return resolve(self._board, move.strip())
        except Fault as fault:
            raise fault.as_illegal_move() from None
