"""A whole game: its tags, its start, the main line with its notes, and the result."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from code9cli.game.board import Mailbox
from code9cli.game.cards import SUIT_NAMES
from code9cli.game.deal import seeded_deal
from code9cli.game.errors import Code9Error, Fault, require_type
from code9cli.game.grid import format_deal
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import Position, board_at, make_position, parts_of, position_of
from code9cli.game.resolve import game_over
from code9cli.game.wording import Phrase
from code9cli.record import limits
from code9cli.record.edit import edits
from code9cli.record.edit.merging import merged
from code9cli.record.figures import parse_shares
from code9cli.record.places import Place, changed_at, format_place, lines_to, moves_to, parse_place
from code9cli.record.results import parse_termination, require_result, settle_result
from code9cli.record.stripping import is_review_stale, strip_notes
from code9cli.record.tags import Header, check_tag, check_text
from code9cli.record.tree import (
    Line,
    Note,
    concatenated,
    count_plies,
    depth_of,
    freeze,
    head,
    mark_named,
    note_at,
    with_note,
)
from code9cli.record.walker import Walker


class Step(NamedTuple):
    """One move of a game tree, as `Record.walk` yields it. `position` is the one after the move."""

    place: str
    move: str
    position: Position
    note: Note


class Address(NamedTuple):
    """Where a record was read: the file, and its number within that file, from 1."""

    file: str
    game: int


@dataclass(frozen=True)
class Record(Line):
    """One game. It never changes: each method returns a new record.

    Get one from `deal`, `read` or `loads`; the constructor checks nothing. Ply N is the Nth move and the
    position after it: 0 is the start, -1 the last, and one past either end raises IndexError. A string such
    as "7.2.9" is a ply inside a variation.
    """

    start: Position
    players: Mapping[str, str]
    """Names by suit, in order of play."""
    tags: Mapping[str, str]
    """Every tag but the version, the order, the names, the deal and the result."""
    result: str
    address: Address | None = field(default=None, compare=False, repr=False)
    """Where `read` found it, or the record that it was made from. It is never written or compared."""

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

    def position_at(self, ply: int | str) -> Position:
        """The position after a ply such as 7, or at a place such as "7.2.9". Raises IndexError."""
        return position_of(edits.board_from(self.start, moves_to(self, parse_place(self, ply))))

    def walk(self) -> Iterator[Step]:
        """Yields `(place, move, position, note)` for every move, in the order in which they are written."""
        return _walk(self, board_at(self.start), (), 1)

    @property
    def accuracy(self) -> dict[str, int]:
        """A review's accuracy from 0 to 100, by suit. Empty unless there is a review that fits the moves."""
        shares = parse_shares(note_at(self, 0).values.get("accuracy", ""))
        if not shares or is_review_stale(self):
            return {}
        return {suit: shares[suit] for suit in self.order if suit in shares}

    def play(self, *moves: str, ply: int | str | None = None) -> "Record":
        """Adds moves in any spelling: to the game, or as a variation from `ply`. Raises IllegalMove."""
        place = None if ply is None else parse_place(self, ply)
        try:
            walker = walker_at(self, place)
            for move in moves:
                walker.play_alone(require_type(move, str, "a move"))
            return graft(self, walker, place)
        except Fault as fault:
            raise fault.as_illegal_move() from None

    def annotate(
        self,
        ply: int | str,
        *,
        comment: str | None = None,
        mark: str | None = None,
        values: Mapping[str, str | None] | None = None,
    ) -> "Record":
        """Sets what is noted at a ply. "" removes a comment or mark, and None a value. Raises Code9Error.

        A mark is a sign such as "?!", or its name, such as "dubious".
        """

        def noted(line: Line, index: int) -> Line:
            note = note_at(line, index)
            if comment is not None:
                note = replace(note, comment=check_text(require_type(comment, str, "a comment")))
            if mark is not None:
                note = replace(note, mark=mark_named(require_type(mark, str, "a mark")))
            if mark and note.mark and index == 0:
                raise Code9Error("bad-mark", Phrase("ply 0 is the deal: only a move takes a mark"))
            for name, text in (values or {}).items():
                check_tag(name, "" if text is None else require_type(text, str, f"the value {name!r}"))
            kept = {
                name: text for name, text in {**note.values, **(values or {})}.items() if text is not None
            }
            return Line(line.moves, with_note(line.notes, index, replace(note, values=kept)))

        return replace(self, notes=changed_at(self, parse_place(self, ply), noted).notes)

    def replace_move(self, ply: int | str, move: str) -> "Record":
        """Puts another move at a ply, and keeps those after it for as long as they are legal.

        If some are not, the old line stays, as a variation. Raises IllegalMove.
        """
        return with_tree(self, edits.replace_in_tree(self, self.start, {parse_place(self, ply): move})[0])

    def promote(self, variation: str) -> "Record":
        """Swaps a variation, such as "7.2", with the line that it branches from."""
        return with_tree(self, edits.promote(self, [parse_place(self, variation)]))

    def delete(self, variation: str) -> "Record":
        """Removes a variation, such as "7.2", or its moves from a place such as "7.2.9" on."""
        return with_tree(self, edits.delete(self, [parse_place(self, variation)]))

    def without(self, *kinds: Literal["comments", "marks", "variations", "review", "conflicts"]) -> "Record":
        """Removes all notes of these kinds. A review's values count among the comments."""
        return strip_notes(self, kinds)

    def merge(self, other: "Record") -> "Record":
        """Takes in another record of this game, as variations where it differs.

        Raises Code9Error if it has another start, other players, or another Date, Round or Table.
        """
        from code9cli.record.edit.two_way import merge_versions  # which is built on Record

        return merge_versions(self, require_type(other, Record, "the other record"))

    def with_tags(self, /, **tags: str | None) -> "Record":
        """Sets tags, players' names among them (`Hearts="Ana"`); None removes one. Raises Code9Error."""
        for name, value in tags.items():
            require_type("" if value is None else value, str, f"the tag {name}")
        changed = {name.lower() for name in tags}
        old = {name: value for name, value in _all_tags(self).items() if name.lower() not in changed}
        fresh = start_record(old | {name: value for name, value in tags.items() if value is not None})
        if fresh.start != self.start:
            raise Code9Error(
                "conflicting-tags", Phrase("new tags can't change the grid or the order of play")
            )
        if "result" in changed:
            raise Code9Error("bad-result", Phrase("the result is not a tag"))
        return _settled(replace(self, tags=fresh.tags, players=fresh.players), self.result)

    def finish(self, result: str, termination: str | None = None) -> "Record":
        """Gives the game a result, and the `Termination` that this needs, if any. Raises Code9Error."""
        tags = {name: value for name, value in self.tags.items() if name != "Termination"}
        if termination := parse_termination(termination or ""):
            tags["Termination"] = termination
        return _settled(replace(self, tags=tags), require_result(result, "".join(self.order)))


Edit = Callable[[Record], Record]


def _walk(line: Line, board: Mailbox, parent: Place, first_ply: int) -> Iterator[Step]:
    for index, move in enumerate(line.moves, 1):
        note, place = note_at(line, index), (*parent, first_ply + index - 1)
        before = board.copy() if note.variations else board
        board.make(MOVE_BY_NAME[move])
        yield Step(format_place(place), move, position_of(board), note)
        for number, variation in enumerate(note.variations, 1):
            yield from _walk(variation, before.copy(), (*place, number), place[-1])


def _settled(record: Record, stated: str) -> Record:
    termination = record.tags.get("Termination", "")
    result = settle_result(stated, record.position.result, termination, "".join(record.order))
    return replace(record, result=result)


def named_tags(record: Record) -> dict[str, str]:
    """`record.tags` with the players' names, as tags."""
    return {SUIT_NAMES[suit]: name for suit, name in record.players.items()} | dict(record.tags)


def _all_tags(record: Record) -> dict[str, str]:
    tags = named_tags(record)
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


def board_after(record: Record, ply: int) -> Mailbox:
    return edits.board_from(record.start, record.moves[:ply])


def cut_after(record: Record, ply: int) -> Record:
    """The game as it stood at a ply, still open unless the rules had ended it."""
    return with_main_line(record, head(record, ply)).finish("*")


def line_to(record: Record, place: Place) -> Record:
    """A game whose main line is the one that leads through a place. Only the real one has its result."""
    if len(place) == 1:
        return record
    moves, notes = tuple[str, ...](), {0: note_at(record, 0)}
    ends = [*(ply - 1 for ply in place[:-1:2]), limits.MAX_PLIES]
    for line, end in zip(lines_to(record, place), ends, strict=True):
        notes |= {len(moves) + at: note for at, note in line.notes.items() if 0 < at <= end - len(moves)}
        moves += line.moves[: end - len(moves)]
    return replace(record, moves=moves, notes=notes).finish("*")


def walker_at(record: Record, place: Place | None) -> Walker:
    """A walker for new moves after a place or, with None, at the end of the game. `graft` adds them."""
    line, ply = (record, len(record.moves)) if place is None else (line_to(record, place), place[-1])
    board = board_after(line, ply)
    # With no move for a variation to replace, the new moves would be the game.
    if (place is None or not record.moves) and record.result != "*" and not board.is_over():
        raise game_over(Phrase("the result is {result}", result=record.result))
    return Walker(board, line.moves[:ply])


def graft(record: Record, walker: Walker, place: Place | None) -> Record:
    line = Line(walker.main.moves, walker.main.closed_notes())
    if place is not None and record.moves:
        return with_line(record, line, place)
    longer = with_main_line(record, concatenated(record, line))
    return replace(longer, result=walker.board.result())


def with_line(record: Record, line: Line, place: Place) -> Record:
    """The record with legal moves from a place, as a variation from where they leave what it already has."""
    return with_main_line(
        record, changed_at(record, place, lambda base, at: merged(base, line, at, extends=len(place) > 1))
    )


def with_tree(record: Record, tree: Line) -> Record:
    """The record after an edit of its tree. It keeps its result unless the game is now another."""
    is_slip = len(tree.moves) == len(record.moves) and sum(map(str.__ne__, tree.moves, record.moves)) <= 1
    return with_corrected_moves(record, tree) if is_slip else with_main_line(record, tree).finish("*")


def with_corrected_moves(record: Record, tree: Line, start: Position | None = None) -> Record:
    """The record with corrected moves and, if given, a corrected start, which no `Seed` deals any more.

    It keeps its result, unless moves went or the rules now give another.
    """
    changed = with_main_line(record, tree)
    if start is not None and start != record.start:
        tags = {name: text for name, text in record.tags.items() if name != "Seed"}
        changed = replace(
            changed, start=start, tags=tags | ({"Position": str(start)} if "Position" in tags else {})
        )
    is_whole = len(tree.moves) == len(record.moves) and changed.position.result == record.position.result
    return changed if is_whole else changed.finish("*")


def with_main_line(record: Record, line: Line) -> Record:
    if count_plies(line) > limits.MAX_PLIES:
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
    from random import SystemRandom  # not at the top, so that reading records starts sooner

    return "".join(SystemRandom().choices(_SEED_LETTERS, k=8))


def deal(seed: str | Position | None = None, *, players: int | Sequence[str] = 2) -> Record:
    """A new game, from a seed or a position. The library's `deal` has the whole contract."""
    names = () if isinstance(players, int) else players
    if isinstance(seed, Position):
        if len(names) > len(seed.order):
            raise Code9Error("bad-order", f"{len(names)} names are too many for a game of {len(seed.order)}")
        return start_record({"Position": str(seed)} | name_tags("".join(seed.order), names))
    count = players if isinstance(players, int) else len(players)
    if not 2 <= count <= 4:
        raise Code9Error("bad-order", f"the game is for two to four players, not {count}")
    seed = random_seed() if seed is None else check_text(seed)
    order, _ = seeded_deal(seed, count)
    return start_record({"Order": order, "Seed": seed} | name_tags(order, names))


def name_tags(order: str, names: Sequence[str]) -> dict[str, str]:
    """The tags that seat names in order of play. An empty name leaves its seat unnamed."""
    return {SUIT_NAMES[suit]: name for suit, name in zip(order, names, strict=False) if name}
