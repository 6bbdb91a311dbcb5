"""A game that the program runs itself, and so must bring to an end."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES
from code9cli.game.position import board_at
from code9cli.game.referee import Referee
from code9cli.record.record import Record
from code9cli.record.results import result_of_giving_up

_ERROR_LINES_SHOWN = 8


class RefereedGame:
    """Carries on from the end of a record. Players may look at `start`, `moves` and `board`."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self.start = board_at(record.start)
        self.board = board_at(record.start)
        self.moves: list[int] = []
        self._referee = Referee(self.board)
        for name in record.moves:
            self.make(MOVE_BY_NAME[name])
        # What people played on through is not ruled on afterwards.
        self._termination: str | None = None

    def __reduce__(self) -> tuple[object, ...]:
        # A board is a compiled class, which can't be pickled, so the moves are played again.
        record = replace(self._record, moves=tuple(MOVE_NAMES[move] for move in self.moves))
        return RefereedGame, (record,), {"_termination": self._termination}

    def make(self, move: int) -> None:
        self.board.make(move)
        self.moves.append(move)
        self._termination = self._referee.observe(self.board)

    def is_over(self) -> bool:
        return self._record.result != "*" or self._termination is not None or self.board.is_over()

    def forfeit(self, seat: int) -> None:
        order = self.board.order
        self._record = self.record().finish(result_of_giving_up(order[seat], order), "forfeit")

    def record(self) -> Record:
        if self._record.result != "*":
            return self._record
        moves = tuple(MOVE_NAMES[move] for move in self.moves)
        record = replace(self._record, moves=moves, result=self.board.result())
        return record.finish("draw", self._termination) if self._termination else record


class Forfeit(Exception):
    """`reason` follows the bot's name in a sentence; `errors` is the end of its standard error."""

    def __init__(self, reason: str, errors: str = "") -> None:
        super().__init__(reason, errors)
        self.reason = reason
        self.errors = errors

    def quoted_errors(self) -> list[str]:
        """The last lines of `errors`, to be shown with the reason."""
        lines = [f"   | {line[:200]}" for line in self.errors.rstrip().splitlines()[-_ERROR_LINES_SHOWN:]]
        if "No module named 'code9cli'" in self.errors:
            lines.append("   help: give the .py file without `python`, and the Python that has code9 runs it")
        return lines


class Player(Protocol):
    def choose(self, game: RefereedGame) -> int:
        """A legal move. Whatever this raises leaves the game as it stood."""


def play_out(game: RefereedGame, players: Sequence[Player]) -> None:
    """Plays to the end. `players` are in the record's order of play."""
    while not game.is_over():
        game.make(players[game.board.seat].choose(game))
