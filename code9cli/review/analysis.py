"""The engine's view of one position, in the terms of the notation."""

from typing import NamedTuple

from code9cli.engine.engine import Engine, Win
from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES
from code9cli.game.position import board_at
from code9cli.record.record import Record
from code9cli.review.outlook import percentages

_LINES = 3


class Option(NamedTuple):
    moves: tuple[str, ...]
    """A legal move, and the play expected after it."""
    chances: dict[str, int]
    win: Win | None
    """If the mover wins, the first move is one of the turns."""


class Advice(NamedTuple):
    options: list[Option]
    """Best first; none when the rules have ended the game."""
    chances: dict[str, int]
    win: Win | None
    nodes: int


def advise(record: Record, nodes: int | None, seconds: float | None) -> Advice:
    """The best moves in the record's last position, found with whichever effort ends first."""
    moves = [MOVE_BY_NAME[move] for move in record.moves]
    found = Engine().analyse(board_at(record.start), moves, nodes=nodes, seconds=seconds, lines=_LINES)
    options = [
        Option(tuple(MOVE_NAMES[move] for move in line.moves), percentages(line.scores), line.win)
        for line in found.lines
    ]
    return Advice(options, percentages(found.scores), found.win, found.nodes)
