"""The one walker. Text, JSON and arguments hand it moves as written; it checks them and builds the tree."""

# mypyc: compile

from typing import Final, final

from mypy_extensions import i64

from code9cli.game.board import Board
from code9cli.game.errors import Fault
from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES, PASS
from code9cli.game.position import position_of
from code9cli.game.resolve import card_history, resolve
from code9cli.game.spelling import fold
from code9cli.record import limits
from code9cli.record.tree import Line, Note, parse_mark

_NAMES: Final = [MOVE_NAMES.get(move, "") for move in range(PASS + 1)]
_MOST_PLIES: Final = limits.MOST_PLIES


@final
class _OpenNote:
    def __init__(self) -> None:
        self.mark = ""
        self.comments: list[str] = []
        self.values: dict[str, str] = {}
        self.variations: list[Line] = []

    def close(self) -> Note:
        return Note(self.mark, " ".join(self.comments), self.values, tuple(self.variations))


@final
class _OpenLine:
    def __init__(self, at: int) -> None:
        self.at = at
        self.moves: list[str] = []
        self.origins: list[int] = []
        self.notes: dict[int, _OpenNote] = {}

    def last_note(self) -> _OpenNote:
        ply = len(self.moves)
        if ply not in self.notes:
            self.notes[ply] = _OpenNote()
        return self.notes[ply]

    def closed_notes(self) -> dict[int, Note]:
        return {ply: note.close() for ply, note in self.notes.items()}


@final
class Walker:
    """Walks on from `board`, which `earlier` moves of the game led to.

    Every method raises a Fault for what it can't accept, and leaves the good part as it was.
    """

    def __init__(self, board: Board, earlier: tuple[str, ...] = ()) -> None:
        self.board = board
        self.ply: i64 = len(earlier)
        self.main = _OpenLine(-1)
        self.line = self.main
        self.outer: list[_OpenLine] = []
        self._earlier = earlier
        self._last_ply: i64 = self.ply + _MOST_PLIES  # as far as this line may go within the limit

    def play_code(self, move: i64) -> bool:
        """Play the move if it is legal just as it is. This is all that a move in written form costs."""
        board, line = self.board, self.line
        if self.ply == self._last_ply or not board.is_legal(move):
            return False
        line.origins.append(board.make(move))
        line.moves.append(_NAMES[move])
        self.ply += 1
        return True

    def play(self, word: str) -> None:
        """Play a move in any spelling, after any forced passes that were left out before it."""
        move = MOVE_BY_NAME.get(word)
        if move is not None and self.play_code(move):
            return
        passes = 0
        try:
            while fold(word).lower() != "pass" and self.play_code(PASS):
                passes += 1
            self._require_room()
            self.play_code(resolve(self.board, word))
        except Fault as fault:
            fault.position = position_of(self.board)
            fault.advise(*card_history(fault, self._moves_so_far(), self.board.players))
            for _ in range(passes):
                self._take_back(self.line)
            raise

    def play_alone(self, text: str) -> None:
        """Play a move that comes as a string of its own, with any space round it and `#` after it."""
        word = text.strip()
        self.play(word.removesuffix("#"))
        if word.endswith("#"):
            self.claim_win()

    def claim_win(self) -> None:
        if not self.line.moves or self.board.result() in ("*", "draw"):
            raise Fault(
                "result-mismatch", "# follows a winning move, but no 9 has left the grid", "remove it"
            )

    def mark(self, typed: str) -> None:
        sign = parse_mark(typed)
        if not self.line.moves:
            raise Fault("bad-mark", f"the mark {sign} has no move before it")
        note = self.line.last_note()
        if note.mark:
            raise Fault("bad-mark", f"{self.line.moves[-1]} already has the mark {note.mark}", "keep one")
        note.mark = sign

    def comment(self, text: str) -> None:
        if text:
            self.line.last_note().comments.append(text)

    def value(self, name: str, text: str) -> None:
        if self.line.last_note().values.setdefault(name, text) != text:
            # A note holds each name once; a second value lives on as prose.
            self.comment(f"[%{name} {text}]")

    def open_variation(self, at: int) -> None:
        line = self.line
        if not line.moves:
            advice = "a variation follows the move that it replaces"
            raise Fault("misplaced-variation", "this variation has no move before it", advice)
        if len(self.outer) == limits.DEEPEST_VARIATION:
            raise limits.too_deep()
        self.board.unmake(MOVE_BY_NAME[line.moves[-1]], line.origins[-1])
        self._shift(-1)
        self.outer.append(line)
        self.line = _OpenLine(at)

    def close_variation(self) -> None:
        line = self.line
        if not line.moves:
            self._require_room()
            self._last_ply -= 1
        variation = Line(tuple(line.moves), line.closed_notes())
        while line.moves:
            self._take_back(line)
        self.line = self.outer.pop()
        self.line.last_note().variations.append(variation)
        self.board.make(MOVE_BY_NAME[self.line.moves[-1]])
        self._shift(1)

    def _require_room(self) -> None:
        if self.ply == self._last_ply:
            raise limits.too_many_plies()

    def _shift(self, plies: i64) -> None:
        """Moves along the game without using up, or giving back, any of the limit."""
        self.ply += plies
        self._last_ply += plies

    def _take_back(self, line: _OpenLine) -> None:
        self.board.unmake(MOVE_BY_NAME[line.moves.pop()], line.origins.pop())
        self._shift(-1)

    def _moves_so_far(self) -> list[str]:
        moves = list(self._earlier)
        for line in self.outer:
            moves += line.moves[:-1]
        return moves + self.line.moves
