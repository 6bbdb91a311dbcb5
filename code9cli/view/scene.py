"""One moment of a game, with what a picture of it needs: the last move, and how each missing card went."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import Position, board_at, position_of
from code9cli.notation.json_writer import squares_of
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

    def after(self, move: str) -> "Scene":
        """The scene after a legal move in written form."""
        board, code = board_at(self.position), MOVE_BY_NAME[move]
        origin, target = squares_of(board, code, board.make(code))
        off = self.off | {move[:2]} if move.endswith("off") else self.off
        captured = self.captured | {move[3:]} if move[2] == "x" else self.captured
        return Scene(position_of(board), self.ply + 1, move, origin, target, off, captured)


def scenes(start: Scene, moves: Iterable[str]) -> Iterator[Scene]:
    """The start, and the scene after each move."""
    yield start
    for move in moves:
        start = start.after(move)
        yield start


def scene_at(record: Record, ply: int | None = None) -> Scene:
    """The scene at a ply of the main line, by default the last."""
    scene = Scene(record.start)
    for move in record.moves[:ply]:
        scene = scene.after(move)
    return scene
