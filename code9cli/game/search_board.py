"""The mutable board that the library hands out, for searching."""

# mypyc: compile

from collections.abc import Iterable
from typing import Final, NamedTuple, final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.game.cards import CARD_NAMES, EMPTY, SQUARE_NAMES, SUITS
from code9cli.game.errors import Fault
from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES, OFF, PASS, card_of, target_of, victim_of
from code9cli.game.position import Position, board_at, position_of
from code9cli.game.race import race_length
from code9cli.game.referee import QUIET_ROUNDS, REPETITIONS
from code9cli.game.resolve import resolve

_SUIT_NUMBERS: Final = {suit: number for number, suit in enumerate(SUITS)}


class MoveParts(NamedTuple):
    """A pass has none of them. `target` is a square, or "off"."""

    card: str | None
    origin: str | None
    target: str | None
    captured: str | None


@final
class Board:
    """A position that changes in place, and remembers the moves that led to it.

    `Board(record.start, record.moves)` is a game so far. Raises IllegalMove.
    """

    def __init__(self, start: Position, moves: Iterable[str] = ()) -> None:
        self._start = start
        self._board = board_at(start)
        self._moves: list[int] = []
        self._origins: list[int] = []
        for move in moves:
            self.push(move)

    @property
    def position(self) -> Position:
        return position_of(self._board)

    @property
    def turn(self) -> str:
        return self._board.order[self._board.seat]

    @property
    def result(self) -> str:
        """What the rules say: a win such as `H-wins`, `draw` for a deadlock, or `*`."""
        return self._board.result()

    def legal_moves(self) -> list[str]:
        """The lowest card's first: `["pass"]` if that is forced, and none once the game is over."""
        return [MOVE_NAMES[move] for move in self._board.legal_moves()]

    def push(self, move: str) -> None:
        """Play a move in any accepted spelling. Raises IllegalMove."""
        code = self._code(move)
        self._origins.append(self._board.make(code))
        self._moves.append(code)

    def pop(self) -> str:
        """Take back the last move, and return it. Raises IndexError if there is none."""
        code = self._moves.pop()
        self._board.unmake(code, self._origins.pop())
        return MOVE_NAMES[code]

    def parts(self, move: str) -> MoveParts:
        """What a legal move would do. Raises IllegalMove."""
        code = self._code(move)
        if code == PASS:
            return MoveParts(None, None, None, None)
        squares, card, victim = self._board.squares, card_of(code), victim_of(code)
        square = target_of(code) if victim == EMPTY else squares[victim]
        target = "off" if square == OFF else SQUARE_NAMES[square]
        return MoveParts(
            CARD_NAMES[card],
            SQUARE_NAMES[squares[card]],
            target,
            None if victim == EMPTY else CARD_NAMES[victim],
        )

    def race(self, suit: str) -> int:
        """The suit's cards on the grid, plus their steps to an edge. Raises KeyError for no suit."""
        return race_length(self._board, _SUIT_NUMBERS[suit])

    def repetitions(self) -> int:
        """How many times this position has stood, now included."""
        now, then = self._board.squares, vec[i64](self._board.squares)
        displaced: i64 = 0
        times: i64 = 1
        for back in range(1, self._quiet_plies() + 1):
            card = card_of(self._moves[-back])
            if card != EMPTY:
                displaced += int(self._origins[-back] != now[card]) - int(then[card] != now[card])
                then[card] = self._origins[-back]
            times += int(displaced == 0 and back % self._board.players == 0)
        return times

    def is_drawn(self) -> bool:
        """Whether a match would end here in a draw: by deadlock, repetition or the move limit."""
        is_stalled = self._quiet_plies() >= QUIET_ROUNDS * self._board.players
        return is_stalled or self.repetitions() >= REPETITIONS or self._board.is_deadlocked()

    def __reduce__(self) -> tuple[object, tuple[Position, list[str]]]:
        return Board, (self._start, [MOVE_NAMES[move] for move in self._moves])

    def _quiet_plies(self) -> i64:
        """Since a card last left the grid."""
        plies: i64 = 0
        while plies < len(self._moves) and target_of(self._moves[-1 - plies]) < OFF:
            plies += 1
        return plies

    def _code(self, move: str) -> int:
        code = MOVE_BY_NAME.get(move)
        if code is not None and self._board.is_legal(code):
            return code
        try:
            return resolve(self._board, move.strip())
        except Fault as fault:
            raise fault.as_illegal_move() from None
