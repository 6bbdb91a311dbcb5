"""One moment of a game, with what a picture of it needs: the last move, and how each missing card went."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from code9cli.game.board import squares_of
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import Position, board_at, position_of
from code9cli.game.wording import suit_phrase
from code9cli.language import _
from code9cli.record.record import Record


class Scene(NamedTuple):
    """`Scene(position)` is a start. `after` and `scenes` give the scenes that follow it."""

    position: Position
    ply: int = 0
    move: str = ""
    origin: str | None = None
    target: str | None = None
    """Where the card that moved now stands: nowhere if it was taken off."""
    off: frozenset[str] = frozenset()
    captured: frozenset[str] = frozenset()

    @property
    def mover(self) -> str:
        """The suit that made the move."""
        return self.position.order[-1]

    def squares_in_words(self) -> str:
        if self.origin is None:
            return _("{suit} can't move", suit=suit_phrase(self.mover))
        if self.target is None:
            return _("from {origin}", origin=self.origin)
        return _("{origin} to {target}", origin=self.origin, target=self.target)

    def after(self, move: str) -> "Scene":
        """The scene after a legal move in written form."""
        return list(scenes(self, [move]))[1]


def scenes(start: Scene, moves: Iterable[str]) -> Iterator[Scene]:
    """The start, and the scene after each move."""
    yield start
    board, off, captured = board_at(start.position), start.off, start.captured
    for ply, move in enumerate(moves, start.ply + 1):
        code = MOVE_BY_NAME[move]
        origin, target = squares_of(board, code, board.make(code))
        if move.endswith("off"):
            off |= {move[:2]}
        elif move[2] == "x":
            captured |= {move[3:]}
        yield Scene(position_of(board), ply, move, origin, target, off, captured)


def scene_at(record: Record, ply: int | None = None) -> Scene:
    """The scene at a ply of the main line, by default the last."""
    return deque(scenes(Scene(record.start), record.moves[:ply]), maxlen=1)[0]
