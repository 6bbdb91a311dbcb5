"""The engine's side of the protocol in spec/bots.md."""

from time import perf_counter

from code9cli.engine import Engine
from code9cli.game.board import Board
from code9cli.game.errors import Code9Error
from code9cli.game.moves import MOVE_NAMES, PASS
from code9cli.game.position import Position, board_at, position_of

NAME = "code9"
_SHARE_OF_TIME = 0.8


class EngineBot:
    """It is sent only positions, and works out the moves between them so as to know the repetitions."""

    def __init__(self, seconds_in_reserve: float = 0.002) -> None:
        self._reserve = seconds_in_reserve
        self._begin_game()

    def answer(self, line: str) -> str | None:
        """None for a line that needs no answer, or that makes no sense."""
        began = perf_counter()
        match line.split():
            case ["c9i", *_]:
                self._begin_game()
                return f"ready {NAME}"
            case ["go", word, time, *_] if time.isascii() and time.isdecimal() and len(time) < 16:
                try:
                    position = Position(word)
                except Code9Error:
                    return None
                if position.result != "*":
                    return None
                start = self._follow(position)
                seconds = int(time) / 1000 * _SHARE_OF_TIME - self._reserve - (perf_counter() - began)
                return f"move {MOVE_NAMES[self._engine.choose(start, self.moves, seconds=max(seconds, 0))]}"
        return None

    def _begin_game(self) -> None:
        self._engine = Engine()
        self._boards: tuple[Board, Board] | None = None
        self.moves: list[int] = []

    def _follow(self, position: Position) -> Board:
        """Brings `moves` up to the position, and returns the board that they start from."""
        goal = board_at(position)
        if self._boards is not None:
            start, board = self._boards
            if position_of(board) == position:
                return start
            plies = board.order_from_mover().find(position.turn) or board.players
            if plies > 0 and (path := _path(board, goal, plies)) is not None:
                for move in path:
                    board.make(move)
                self.moves += path
                return start
        self._boards, self.moves = (goal, goal.copy()), []
        return goal


def _path(board: Board, goal: Board, plies: int) -> list[int] | None:
    """Moves that lead to the goal. Nobody moves twice, so a card that moves can't be back where it was."""
    if plies == 0:
        return [] if position_of(board) == position_of(goal) else None
    for move in board.legal_moves():
        if move == PASS or board.squares[move >> 7] != goal.squares[move >> 7]:
            origin = board.make(move)
            rest = _path(board, goal, plies - 1)
            board.unmake(move, origin)
            if rest is not None:
                return [move, *rest]
    return None
