"""Mends a game that was entered by tapping squares.

After a slip the screen shows the wrong cards, but the later taps are still the true ones. So the mended game
replays them from square to square, whichever cards now stand there.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from code9cli.game.board import Mailbox, destination
from code9cli.game.cards import GONE, SQUARE_NAMES
from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES, PASS, card_of
from code9cli.game.position import Position, board_at
from code9cli.record.edit.mending import as_text, legal_part
from code9cli.record.record import Record, with_mended_moves
from code9cli.record.stripping import strip_review
from code9cli.record.tree import NO_NOTE, Line, Note, join_notes, note_at, tail, with_note

CUT_TAPS = "cut"
"""The value on a game's last move that keeps the taps which a mend could not replay, for the next mend."""
_PLIES_SEARCHED = 60


class Retraced(NamedTuple):
    record: Record
    changed: list[tuple[str, str]]
    """Each move that the same tap now makes another, as it was and as it is."""
    cut_from: int | None
    """The ply, in the old record, of the first move that can't be made any more."""


def tap_of(board: Mailbox, move: int) -> str:
    """A legal move other than a pass, by its squares: "e6-d6" or "a1-off"."""
    target = destination(board, move)
    return f"{SQUARE_NAMES[board.squares[card_of(move)]]}-{'off' if target == GONE else SQUARE_NAMES[target]}"


def _taps(record: Record) -> dict[int, str]:
    """By ply. Nobody taps a pass, so those are left out. Taps that were cut follow the last move."""
    board, taps = board_at(record.start), {}
    for ply, move in enumerate(map(MOVE_BY_NAME.__getitem__, record.moves), 1):
        if move != PASS:
            taps[ply] = tap_of(board, move)
        board.make(move)
    cut = note_at(record, len(record.moves)).values.get(CUT_TAPS, "").split()
    return taps | dict(enumerate(cut, len(record.moves) + 1))


def _replay(start: Position, taps: Sequence[str]) -> Iterator[list[str]]:
    """For each tap, while they are legal: the passes that are forced before it, and its move."""
    board = board_at(start)
    for tap in taps:
        moves = []
        while (legal := board.legal_moves()) == [PASS]:
            board.make(PASS)
            moves.append("pass")
        move = next((each for each in legal if tap_of(board, each) == tap), None)
        if move is None:
            return
        board.make(move)
        yield [*moves, MOVE_NAMES[move]]


def with_other_move(record: Record, ply: int, move: str) -> Retraced:
    """Raises IllegalMove or IndexError."""
    before = record.position_at(ply - 1)
    code = MOVE_BY_NAME[replace(record, start=before, moves=(), notes={}, result="*").play(move).moves[0]]
    taps = _taps(record) | ({} if code == PASS else {ply: tap_of(board_at(before), code)})
    retraced = _retraced(record, record.start, taps)
    return retraced._replace(
        changed=[pair for pair in retraced.changed if pair != (record.moves[ply - 1], move)]
    )


def with_other_start(record: Record, start: Position) -> Retraced:
    """`start` has the same cards, some of them on other squares."""
    return _retraced(record, start, _taps(record))


def _retraced(record: Record, start: Position, taps: dict[int, str]) -> Retraced:
    old, moves, changed = _without_cut_taps(strip_review(record)), list[str](), []
    notes, done = {0: note_at(old, 0)}, 0
    for ply, played in zip(taps, _replay(start, list(taps.values())), strict=False):
        moves += played
        # Passes may have come or gone, so their notes join that of the move after them.
        notes[len(moves)] = join_notes([note_at(old, at) for at in range(ply, done, -1)])
        if ply <= len(old.moves) and old.moves[ply - 1] != moves[-1]:
            changed.append((old.moves[ply - 1], moves[-1]))
        done = ply
    line, _broken = legal_part(Line(tuple(moves), {at: n for at, n in notes.items() if n != NO_NOTE}), start)
    cut, rest = [ply for ply in taps if ply > done], tail(old, done)
    values = {CUT_TAPS: " ".join(taps[ply] for ply in cut)} if cut else {}
    kept = Note(comment=as_text([rest]) if rest.notes else "", values=values)
    line = Line(line.moves, with_note(line.notes, len(moves), join_notes([note_at(line, len(moves)), kept])))
    mended = with_mended_moves(record, line, start)
    return Retraced(mended, changed, cut[0] if cut and cut[0] <= len(old.moves) else None)


def _without_cut_taps(record: Record) -> Record:
    return record.annotate(len(record.moves), values={CUT_TAPS: None})


def repairs_for(record: Record, refused: str) -> Iterator[tuple[int, str]]:
    """Changes to one earlier move, as its ply and another move of its card, after which a tap is legal.

    All the moves between must still be legal too. The latest come first.
    """
    taps, positions = _taps(_without_cut_taps(record)), list(record.positions())
    for ply in list(reversed(taps))[:_PLIES_SEARCHED]:
        board, later = board_at(positions[ply - 1]), [tap for at, tap in taps.items() if at > ply]
        for move in board.legal_moves():
            tap = tap_of(board, move)
            if tap != taps[ply] and tap[:2] == taps[ply][:2]:
                wanted = [tap, *later, refused]
                if len(list(_replay(positions[ply - 1], wanted))) == len(wanted):
                    yield ply, MOVE_NAMES[move]
