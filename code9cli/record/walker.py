"""Builds a game tree from moves, marks, comments and brackets, and checks that each move is legal.

The text reader, the JSON reader and the library's `play` all use it.
"""

# mypyc: compile

from typing import Final, TypeVar, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from code9cli.game.board import Mailbox
from code9cli.game.errors import Fault
from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES, PASS
from code9cli.game.position import position_of
from code9cli.game.resolve import card_history, resolve
from code9cli.game.spelling import PASS_WORDS, fold
from code9cli.game.wording import Phrase
from code9cli.record import limits
from code9cli.record.conflicts import CONFLICT
from code9cli.record.tree import FrozenDict, Line, Note, parse_mark

Frozen = TypeVar("Frozen")

_NAMES: Final = [MOVE_NAMES.get(move, "") for move in range(PASS + 1)]
_MAX_PLIES: Final = limits.MAX_PLIES
_CONFLICT: Final = CONFLICT
_NO_NOTES: Final[FrozenDict[int, Note]] = FrozenDict()


def assembled(kind: type[Frozen], fields: dict[str, object]) -> Frozen:
    """A frozen dataclass from all its fields, bypassing `__init__`, which is slower than parsing a game."""
    made = object.__new__(kind)
    vars(made).update(fields)
    return made


@final
class _OpenNote:
    def __init__(self) -> None:
        self.mark = ""
        self.comments: list[str] = []
        self.values: dict[str, str] = {}
        self.variations: list[Line] = []

    def close(self) -> Note:
        parts: dict[str, object] = {
            "mark": self.mark,
            "comment": " ".join(self.comments),
            "values": FrozenDict(self.values),
            "variations": tuple(self.variations),
        }
        return assembled(Note, parts)


@final
class _OpenLine:
    def __init__(self, at: int) -> None:
        self.at = at
        # Each entry is `move << 6 | origin`.
        self.played = vec[i64](capacity=64 if at < 0 else 4)
        self.notes: dict[int, _OpenNote] = {}

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple([_NAMES[step >> 6] for step in self.played])

    def is_empty(self) -> bool:
        return len(self.played) == 0

    def last_move(self) -> i64:
        return self.played[-1] >> 6

    def last_origin(self) -> i64:
        return self.played[-1] & 63

    def last_note(self) -> _OpenNote:
        ply = len(self.played)
        note = self.notes.get(ply)
        if note is None:
            note = self.notes[ply] = _OpenNote()
        return note

    def closed_notes(self) -> FrozenDict[int, Note]:
        return (
            FrozenDict({ply: note.close() for ply, note in self.notes.items()}) if self.notes else _NO_NOTES
        )


@final
class Walker:
    """Plays moves on `board`. `earlier` are the game's moves that led to it.

    A method that is given bad input raises a Fault, and changes nothing.
    """

    def __init__(self, board: Mailbox, earlier: tuple[str, ...] = ()) -> None:
        self.board = board
        self.ply: i64 = len(earlier)
        self.main = _OpenLine(-1)
        self.line = self.main
        self.outer: list[_OpenLine] = []
        self.has_conflict = False
        """Whether a note has a `[%conflict]` value. Noting it here spares `validate` a search."""
        self._earlier = earlier
        self._last_ply: i64 = self.ply + _MAX_PLIES  # as far as this line may go within the limit

    def play_code(self, move: i64) -> bool:
        """Fast path: plays a move by its code. Returns False if it is illegal or past the ply limit."""
        board, line = self.board, self.line
        if self.ply == self._last_ply or not board.is_legal(move):
            return False
        line.played = append(line.played, move << 6 | board.make(move))
        self.ply += 1
        return True

    def play(self, word: str) -> None:
        """Play a move in any spelling, after any forced passes that were left out before it."""
        move = MOVE_BY_NAME.get(word)
        if move is not None and self.play_code(move):
            return
        passes = 0
        try:
            while fold(word).lower() not in PASS_WORDS and self.play_code(PASS):
                passes += 1
            self._require_room()
            self.play_code(resolve(self.board, word))
        except Fault as fault:
            fault.position = position_of(self.board)
            history = card_history(fault, self._moves_so_far(), self.board.players)
            fault.advise(*[text for _, text in history])
            for _ in range(passes):
                self.take_back()
            raise

    def play_alone(self, text: str) -> None:
        """Play a move that comes as a string of its own, with any space round it and `#` after it."""
        word = text.strip()
        self.play(word.removesuffix("#"))
        if word.endswith("#"):
            self.claim_win()

    def claim_win(self) -> None:
        if self.line.is_empty() or self.board.result() in ("*", "draw"):
            message = Phrase("# follows a winning move, but no 9 has left the grid")
            raise Fault("result-mismatch", message, Phrase("remove it"))

    def mark(self, typed: str) -> None:
        sign = parse_mark(typed)
        if self.line.is_empty():
            raise Fault("bad-mark", Phrase("the mark {mark} has no move before it", mark=sign))
        note = self.line.last_note()
        if note.mark:
            message = Phrase("{move} already has the mark {mark}", move=self.line.moves[-1], mark=note.mark)
            raise Fault("bad-mark", message, Phrase("keep one"))
        note.mark = sign

    def comment(self, text: str) -> None:
        if text:
            self.line.last_note().comments.append(text)

    def value(self, name: str, text: str) -> None:
        if name == _CONFLICT:
            self.has_conflict = True
        if self.line.last_note().values.setdefault(name, text) != text:
            # A note holds each name once; a second value is kept as comment text.
            self.comment(f"[%{name} {text}]")

    def open_variation(self, at: int) -> None:
        line = self.line
        if line.is_empty():
            advice = Phrase("a variation follows the move that it replaces")
            raise Fault("misplaced-variation", Phrase("this variation has no move before it"), advice)
        if len(self.outer) == limits.DEEPEST_VARIATION:
            raise limits.too_deep()
        self.board.unmake(line.last_move(), line.last_origin())
        self._shift(-1)
        self.outer.append(line)
        self.line = _OpenLine(at)

    def close_variation(self) -> None:
        line = self.line
        if line.is_empty():
            self._require_room()
            self._last_ply -= 1
        variation = Line(line.moves, line.closed_notes())
        while not line.is_empty():
            self.take_back()
        self.line = self.outer.pop()
        self.line.last_note().variations.append(variation)
        self.board.make(self.line.last_move())
        self._shift(1)

    def _require_room(self) -> None:
        if self.ply == self._last_ply:
            raise limits.too_many_plies()

    def _shift(self, plies: i64) -> None:
        """Changes the current ply without counting towards the ply limit."""
        self.ply += plies
        self._last_ply += plies

    def take_back(self) -> None:
        line = self.line
        line.played, step = pop(line.played)
        self.board.unmake(step >> 6, step & 63)
        self._shift(-1)

    def _moves_so_far(self) -> list[str]:
        moves = list(self._earlier)
        for line in self.outer:
            moves += line.moves[:-1]
        return [*moves, *self.line.moves]
