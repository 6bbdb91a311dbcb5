"""Searches a game's main line for a ply with a given move, mark, position or cards on squares."""

# mypyc: compile

import re
from fnmatch import fnmatchcase
from typing import Final, final

from mypy_extensions import i64

from code9cli.game.board import Mailbox
from code9cli.game.cards import CARD_NAMES, SQUARE_NAMES
from code9cli.game.errors import Fault
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import Position, board_at
from code9cli.game.spelling import fold
from code9cli.game.wording import quoted
from code9cli.record.record import Record
from code9cli.record.result_only import has_made_up_deal
from code9cli.record.tree import Note

_PLACEMENT_FORM: Final = "write CARD@SQUARE, as in '9?@a1 8H@??': ? stands for any rank, suit, file or row"


@final
class Placement:
    """One word of `--has`, such as `9?@a1`. Raises a Fault if it is not one."""

    def __init__(self, word: str) -> None:
        card, at_sign, square = word.partition("@")
        if not at_sign:
            raise Fault("bad-position", f"{quoted(word)} has no @", _PLACEMENT_FORM)
        self.cards = _fitting(card.upper().replace("1", "A"), CARD_NAMES[:36])
        self.squares: i64 = sum([1 << each for each in _fitting(square.lower(), SQUARE_NAMES)])  # a bitboard
        if not self.cards:
            message = f"{quoted(card)} is not a card: that is A to 9, then S, H, D or C"
            raise Fault("bad-position", message, _PLACEMENT_FORM)
        if not self.squares:
            message = f"{quoted(square)} is not a square: that is a to f, then 1 to 6"
            raise Fault("bad-position", message, _PLACEMENT_FORM)

    def holds(self, board: Mailbox) -> bool:
        return any((self.squares >> board.squares[card]) & 1 == 1 for card in self.cards)


def _fitting(pattern: str, names: list[str]) -> list[int]:
    """The indexes of the two-character names that fit the pattern."""
    return [at for at, name in enumerate(names) if pattern in (name, name[0] + "?", "?" + name[1], "??")]


def parse_placements(text: str) -> list[Placement]:
    """The words of `--has`, between spaces or commas. Raises a Fault."""
    words = re.sub(" ?@ ?", "@", " ".join(fold(text).replace(",", " ").split())).split()
    if not words:
        raise Fault("bad-position", "no card is given", _PLACEMENT_FORM)
    return [Placement(word) for word in words]


def moves_matching(pattern: str) -> set[str]:
    """All written moves that fit a shell-style pattern. Raises a Fault if there are none."""
    plain = fold(pattern).strip()
    # Letter case is tried first, since it is all that tells Clubs from the file c in `*C*`.
    moves = {move for move in MOVE_BY_NAME if fnmatchcase(move, plain)}
    moves = moves or {move for move in MOVE_BY_NAME if fnmatchcase(move.lower(), plain.lower())}
    if not moves:
        advice = "it must match a whole move, such as 5H-c4, 9Dx3C, AH-off or pass: try '9?x*' or '*-off'"
        raise Fault("bad-move", f"no move can match {quoted(pattern)}", advice)
    return moves


@final
class PlySearch:
    """Conditions that must hold at one ply: of the move that led to it, and of the position after it.

    Each argument lists alternatives, and an empty one is no condition. `plies` are inclusive ranges, in
    which (-1, -1) is the last ply.
    """

    def __init__(
        self,
        moves: set[str],
        marks: set[str],
        patterns: list[list[Placement]],
        positions: list[Position],
        plies: list[tuple[int, int]],
    ) -> None:
        self._moves = moves
        self._marks = marks
        self._patterns = patterns
        self._boards = [board_at(position) for position in positions]
        self._plies = plies

    def matches(self, record: Record) -> bool:
        if len(record.moves) == 0 and has_made_up_deal(record):
            return False
        board, moves, notes = board_at(record.start), record.moves, record.notes
        for ply in range(len(moves) + 1):
            move = moves[ply - 1] if ply else ""
            if ply:
                board.make(MOVE_BY_NAME[move])
            if (
                (len(self._moves) == 0 or move in self._moves)
                and self._is_in_range(ply, len(moves))
                and (len(self._patterns) == 0 or self._has_pattern(board))
                and (len(self._boards) == 0 or self._is_position(board))
                and (len(self._marks) == 0 or (ply in notes and self._is_marked(notes[ply])))
            ):
                return True
        return False

    def _is_in_range(self, ply: int, length: int) -> bool:
        return any(first <= ply <= last or (last == -1 and ply == length) for first, last in self._plies)

    def _has_pattern(self, board: Mailbox) -> bool:
        return any(all(each.holds(board) for each in pattern) for pattern in self._patterns)

    def _is_position(self, board: Mailbox) -> bool:
        return any(
            board.on_grid == each.on_grid
            and board.order_from_mover() == each.order
            and board.grid() == each.grid()
            for each in self._boards
        )

    def _is_marked(self, note: Note) -> bool:
        return note.mark in self._marks or note.values.get("mark", "").strip() in self._marks
