"""A whole game: its tags, its start, the main line with its notes, and the result."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from code9cli.game.board import Board
from code9cli.game.cards import SUIT_NAMES
from code9cli.game.errors import Code9Error, Fault, IllegalMove
from code9cli.game.layout import format_deal
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import Position, board_at, make_position, parts_of, position_of
from code9cli.record import limits
from code9cli.record.header import Header, check_tag, check_text
from code9cli.record.results import parse_termination, require_result, settle_result
from code9cli.record.tree import Line, Note, check_mark, count_plies, note_at, with_note
from code9cli.record.walker import Walker


@dataclass(frozen=True)
class Record(Line):
    """One game. It never changes: each method returns a new record.

    Get one from `deal`, `read` or `loads`; the constructor checks nothing. Ply N is the Nth move and the
    position after it: 0 is the start, -1 the last, and one past either end raises IndexError.
    """

    start: Position
    players: Mapping[str, str]
    """Names by suit, in order of play."""
    tags: Mapping[str, str]
    """Every tag but the version, the order, the names, the deal and the result."""
    result: str

    @property
    def order(self) -> tuple[str, ...]:
        """The suits in order of play."""
        return self.start.order

    @cached_property
    def position(self) -> Position:
        """The position after the last move."""
        return position_of(board_after(self, len(self.moves)))

    def positions(self) -> Iterator[Position]:
        """The position at every ply, from 0."""
        board = board_at(self.start)
        yield self.start
        for move in self.moves:
            board.make(MOVE_BY_NAME[move])
            yield position_of(board)

    def play(self, *moves: str, ply: int | None = None) -> "Record":
        """Add moves in any spelling: to the game, or as a variation from `ply`. Raises IllegalMove."""
        try:
            walker = walker_at(self, ply)
            for move in moves:
                walker.play_alone(move)
            return graft(self, walker, ply)
        except Fault as fault:
            raise IllegalMove(fault.code, fault.message, fault.help) from None

    def annotate(self, ply: int, *, comment: str | None = None, mark: str | None = None) -> "Record":
        """Set the comment or the mark at a ply; an empty string removes it. Raises Code9Error."""
        ply = ply_index(self, ply)
        note = note_at(self, ply)
        if comment is not None:
            note = replace(note, comment=check_text(comment))
        if mark:
            check_mark(mark)
        if mark and ply == 0:
            raise Code9Error("bad-mark", "ply 0 is the deal: only a move takes a mark")
        if mark is not None:
            note = replace(note, mark=mark)
        return replace(self, notes=with_note(self.notes, ply, note))

    def with_tags(self, **tags: str | None) -> "Record":
        """Set tags, players' names among them (`Hearts="Ana"`); None removes one. Raises Code9Error."""
        changed = {name.lower() for name in tags}
        old = {name: value for name, value in _all_tags(self).items() if name.lower() not in changed}
        fresh = start_record(old | {name: value for name, value in tags.items() if value is not None})
        if fresh.start != self.start:
            raise Code9Error("conflicting-tags", "new tags can't change the grid or the order of play")
        if "result" in changed:
            raise Code9Error("bad-result", "the result is not a tag")
        return _settled(replace(self, tags=fresh.tags, players=fresh.players), self.result)

    def finish(self, result: str, termination: str | None = None) -> "Record":
        """Give the game a result, and the `Termination` that this needs, if any. Raises Code9Error."""
        tags = {name: value for name, value in self.tags.items() if name != "Termination"}
        if termination:
            tags["Termination"] = parse_termination(termination)
        return _settled(replace(self, tags=tags), require_result(result, "".join(self.order)))


def _settled(record: Record, stated: str) -> Record:
    termination = record.tags.get("Termination", "")
    result = settle_result(stated, record.position.result, termination, "".join(record.order))
    return replace(record, result=result)


def _all_tags(record: Record) -> dict[str, str]:
    tags = {SUIT_NAMES[suit]: name for suit, name in record.players.items()} | dict(record.tags)
    if "Position" not in tags:
        order, grid = parts_of(record.start)
        tags |= {"Order": order, "Deal": format_deal(grid)}
    return tags


def start_record(tags: Mapping[str, str]) -> Record:
    """A record with no moves, from tags as they would stand in a file. Raises a Fault."""
    header = Header()
    for name, value in tags.items():
        check_tag(name, value)
        header.add(name, value, 0)
    header.finish(0)
    start = make_position(header.order, header.grid)
    return Record((), {}, start, header.players, header.tags, start.result)


def ply_index(record: Record, ply: int) -> int:
    """A ply counted from either end, as one counted from the start."""
    last = len(record.moves)
    if not -last - 1 <= ply <= last:
        raise IndexError(f"there is no ply {ply}: the game runs from ply 0 to ply {last}")
    return ply % (last + 1)


def board_after(record: Record, ply: int) -> Board:
    board = board_at(record.start)
    for move in record.moves[:ply]:
        board.make(MOVE_BY_NAME[move])
    return board


def cut_after(record: Record, ply: int) -> Record:
    """The game as it stood at a ply, still open unless the rules had ended it."""
    notes = {at: note for at, note in record.notes.items() if at <= ply}
    return replace(record, moves=record.moves[:ply], notes=notes).finish("*")


def walker_at(record: Record, ply: int | None) -> Walker:
    """A walker for new moves after a ply or, with None, at the end of the game. `graft` adds them."""
    index = len(record.moves) if ply is None else ply_index(record, ply)
    board = board_after(record, index)
    if ply is None and record.result != "*" and not board.is_over():
        raise Fault("game-over", f"no move can follow the end of the game: the result is {record.result}")
    return Walker(board, record.moves[:index])


def graft(record: Record, walker: Walker, ply: int | None) -> Record:
    line = Line(tuple(walker.main.moves), walker.main.closed_notes())
    if ply is None or not record.moves:
        longer = _joined(record, line)
        record = replace(record, moves=longer.moves, notes=longer.notes, result=walker.board.result())
    elif line.moves:
        replaced = ply_index(record, ply) + 1
        if replaced > len(record.moves):
            # No move follows for the variation to replace, so it starts by repeating the last one.
            replaced -= 1
            line = _joined(Line(record.moves[-1:], {}), line)
        note = note_at(record, replaced)
        note = replace(note, variations=(*note.variations, line))
        record = replace(record, notes=with_note(record.notes, replaced, note))
    if count_plies(record) > limits.MOST_PLIES:
        raise limits.too_many_plies()
    return record


def _joined(first: Line, second: Line) -> Line:
    joint = len(first.moves)
    notes = dict(first.notes) | {joint + ply: note for ply, note in second.notes.items()}
    if 0 in second.notes:
        old, new = note_at(first, joint), second.notes[0]
        comment = " ".join(filter(None, [old.comment, new.comment]))
        notes[joint] = Note(old.mark, comment, {**old.values, **new.values}, old.variations)
    return Line(first.moves + second.moves, notes)
