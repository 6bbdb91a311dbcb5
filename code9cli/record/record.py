"""A whole game: its tags, its start, the main line with its notes, and the result."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from code9cli.game.board import Board
from code9cli.game.cards import SUIT_NAMES
from code9cli.game.deal import seeded_deal
from code9cli.game.errors import Code9Error, Fault, IllegalMove
from code9cli.game.grid import format_deal
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import Position, board_at, make_position, parts_of, position_of
from code9cli.game.resolve import game_over
from code9cli.game.wording import Phrase
from code9cli.record import limits
from code9cli.record.results import parse_termination, require_result, settle_result
from code9cli.record.tags import Header, check_tag, check_text
from code9cli.record.tree import (
    Line,
    count_plies,
    depth_of,
    freeze,
    merged,
    note_at,
    parse_mark,
    tail,
    with_note,
)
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

    def __post_init__(self) -> None:
        freeze(self, "notes", "players", "tags")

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
        if mark and ply == 0:
            raise Code9Error("bad-mark", "ply 0 is the deal: only a move takes a mark")
        if mark is not None:
            note = replace(note, mark=mark and parse_mark(mark))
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
        if termination := parse_termination(termination or ""):
            tags["Termination"] = termination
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
    return _with_main_line(record, Line(record.moves[:ply], notes)).finish("*")


def taken_back(record: Record, ply: int) -> Record:
    """Like `cut_after`, but variations of the moves that go stay, as lines from that ply.

    At ply 0 there is no move to hang them on, so there the caller must find them a place: see `lines_after`.
    """
    kept = cut_after(record, ply)
    for line in lines_after(record, ply) if ply else ():
        kept = with_line(kept, line, ply)
    return kept


def lines_after(record: Record, ply: int) -> list[Line]:
    """Lines from a ply that hold all the variations after it, and as little of the main line as can be."""
    rest = tail(record, ply)
    last = max((at for at, note in rest.notes.items() if note.variations), default=0)
    stem = Line(rest.moves[: last - 1], {at: note for at, note in rest.notes.items() if at < last})
    variations = note_at(rest, last).variations
    if last <= 1:
        return list(variations)
    for variation in variations:
        stem = merged(stem, variation, last - 1)
    return [stem]


def walker_at(record: Record, ply: int | None) -> Walker:
    """A walker for new moves after a ply or, with None, at the end of the game. `graft` adds them."""
    index = len(record.moves) if ply is None else ply_index(record, ply)
    board = board_after(record, index)
    if ply is None and record.result != "*" and not board.is_over():
        raise game_over(Phrase("the result is {result}", result=record.result))
    return Walker(board, record.moves[:index])


def graft(record: Record, walker: Walker, ply: int | None) -> Record:
    line = Line(tuple(walker.main.moves), walker.main.closed_notes())
    if ply is not None and record.moves:
        return with_line(record, line, ply_index(record, ply))
    longer = _with_main_line(record, merged(record, line, len(record.moves)))
    return replace(longer, result=walker.board.result())


def with_line(record: Record, line: Line, ply: int) -> Record:
    """The record with legal moves from a ply, as a variation from where they leave what it already has."""
    return _with_main_line(record, merged(record, line, ply, extends=False))


def _with_main_line(record: Record, line: Line) -> Record:
    if count_plies(line) > limits.MOST_PLIES:
        raise limits.too_many_plies()
    if depth_of(line) > limits.DEEPEST_VARIATION:
        raise limits.too_deep()
    notes, opening = line.notes, note_at(line, 0)
    if line.moves != record.moves and "accuracy" in opening.values:
        # It was the accuracy of other moves.
        values = {name: text for name, text in opening.values.items() if name != "accuracy"}
        notes = with_note(notes, 0, replace(opening, values=values))
    return replace(record, moves=line.moves, notes=notes)


# No letters that are easily taken for digits, so that a seed can be read aloud.
_SEED_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def random_seed() -> str:
    return "".join(random.SystemRandom().choices(_SEED_LETTERS, k=8))


def deal(seed: str | None = None, *, players: int | Sequence[str] = 2) -> Record:
    """A new game: the same seed gives the same deal for ever. With no seed, a random one is recorded.

    `players` is their number, or their names in order of play. Raises Code9Error.
    """
    if isinstance(players, str) or not isinstance(seed, str | None):
        raise TypeError("the seed is a string, and players is a number or a list of names")
    names = () if isinstance(players, int) else players
    count = players if isinstance(players, int) else len(players)
    if not 2 <= count <= 4:
        raise Code9Error("bad-order", f"the game is for two to four players, not {count}")
    seed = random_seed() if seed is None else check_text(seed)
    order, _ = seeded_deal(seed, count)
    return start_record({"Order": order, "Seed": seed} | name_tags(order, names))


def name_tags(order: str, names: Sequence[str]) -> dict[str, str]:
    """The tags that seat names in order of play. An empty name leaves its seat unnamed."""
    return {SUIT_NAMES[suit]: name for suit, name in zip(order, names, strict=False) if name}
