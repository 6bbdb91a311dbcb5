"""Mends the slips in a record made at a real table: a wrong move, or two cards in each other's places."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from code9cli.game.cards import CARD_BY_NAME, CARD_NAMES, EMPTY, SQUARE_BY_NAME
from code9cli.game.errors import Code9Error, Fault, IllegalMove
from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES
from code9cli.game.position import Position, board_at, make_position, parts_of
from code9cli.game.resolve import card_history
from code9cli.game.spelling import card_name, fold
from code9cli.game.wording import Phrase, quoted
from code9cli.record.edit import edits
from code9cli.record.edit.edits import BrokenMove, board_from, play_exactly, split_off_illegal
from code9cli.record.places import parse_place
from code9cli.record.record import Record, walker_at, with_mended_moves
from code9cli.record.stripping import strip_review
from code9cli.record.tree import Line, Note, head, join_notes, note_at, tail
from code9cli.record.walker import Walker


class Mended(NamedTuple):
    record: Record
    broken: BrokenMove | None
    """The first move of the main line that is no longer legal. The game now ends just before it."""


class Slip(NamedTuple):
    """An earlier move that may have been written down wrongly."""

    ply: int
    why: Phrase
    """Such as "AS was captured in round 1, with 9CxAS (ply 2)"."""
    repairs: list[str]
    """The moves of the same card that, in its place, make all the later moves legal, and the refused one."""


def replace_moves(record: Record, moves: Mapping[int | str, str]) -> Mended:
    """Puts other moves at some plies, and keeps the later ones. Raises IllegalMove or IndexError.

    If a later move is no longer legal, the game ends before it, and the old line stays as a variation.
    """
    typed = {parse_place(record, ply): move for ply, move in moves.items()}
    tree, broken = edits.replace_in_tree(record, record.start, typed)
    return Mended(with_mended_moves(record, tree), broken)


def likely_slips(record: Record, move: str) -> list[Slip]:
    """For a move that was played at the table but is refused here: the earlier moves that may be to blame."""
    try:
        walker_at(record, None).play_alone(move)
    except Fault as fault:
        history = dict(card_history(fault, record.moves, len(record.order)))
        return [Slip(ply, why, list(_repairs(record, ply, move))) for ply, why in history.items()]
    return []


def _repairs(record: Record, ply: int, refused: str) -> Iterator[str]:
    board = board_from(record.start, record.moves[: ply - 1])
    for code in board.legal_moves():
        walker = Walker(board.copy())
        is_same_card = MOVE_NAMES[code][:2] == record.moves[ply - 1][:2]
        if is_same_card and all(
            map(walker.play_code, [code, *map(MOVE_BY_NAME.__getitem__, record.moves[ply:])])
        ):
            with suppress(Fault):
                walker.play_alone(refused)
                yield MOVE_NAMES[code]


def swap_cards(record: Record, *pairs: tuple[str, str]) -> Mended:
    """Swaps each pair of cards in the layout. A card may be named by its first square. Raises Code9Error."""
    return with_layout(record, swapped_grid(record.start, *pairs))


def swapped_grid(start: Position, *pairs: tuple[str, str]) -> bytes:
    _order, old_grid = parts_of(start)
    grid = bytearray(old_grid)
    for pair in pairs:
        one, other = (grid.index(_card_in(old_grid, typed)) for typed in pair)
        if one == other:
            raise Code9Error(
                "bad-deal", Phrase("{card} can't be swapped with itself", card=CARD_NAMES[grid[one]])
            )
        grid[one], grid[other] = grid[other], grid[one]
    return bytes(grid)


def with_layout(record: Record, grid: bytes) -> Mended:
    """The game with its cards laid out in another way.

    The moves stay as they are written. But they may have been entered by squares, on a grid that showed the
    wrong cards: so if more of them are legal with the names exchanged as well, that is done. Moves that are
    legal in neither way stay as the text of a comment. The review goes, and the `Seed` of the old grid.
    """
    order, old_grid = parts_of(record.start)
    if grid == old_grid:
        return Mended(record, None)
    start, tree = make_position(order, grid), strip_review(record)
    names = {CARD_NAMES[old]: CARD_NAMES[new] for old, new in zip(old_grid, grid, strict=True)}
    readings = [legal_part(each, start) for each in (tree, _renamed(tree, names))]
    line, broken = max(readings, key=lambda reading: len(reading[0].moves))
    return Mended(with_mended_moves(record, line, start), broken)


def _card_in(grid: bytes, typed: str) -> int:
    """The card that a card's or a square's name means. As in a move, `d6` is the square and `6D` the card."""
    word = fold(typed).strip()
    square = SQUARE_BY_NAME.get(word.lower())
    card = CARD_BY_NAME.get(card_name(word) or "", EMPTY) if square is None else grid[square]
    if card == EMPTY or card not in grid:
        raise Code9Error("bad-deal", Phrase("{text} is not a card of the layout", text=quoted(typed)))
    return card


def _renamed(line: Line, names: Mapping[str, str]) -> Line:
    """The same steps from square to square, by other cards. Some may be no moves at all, such as `2Hx9S`."""
    moves = [names.get(move[:2], move[:2]) + move[2] + names.get(move[3:], move[3:]) for move in line.moves]
    notes = {
        index: replace(note, variations=tuple([_renamed(each, names) for each in note.variations]))
        for index, note in line.notes.items()
    }
    return Line(tuple(moves), notes)


def legal_part(tree: Line, start: Position) -> tuple[Line, BrokenMove | None]:
    """The tree as far as it is legal from `start`, with all the rest as text in its comments."""
    walker, broken = Walker(board_at(start)), None
    for ply, move in enumerate(tree.moves, 1):
        try:
            play_exactly(walker, move, as_written=True)
        except IllegalMove as error:
            broken = BrokenMove(ply, move, error)
            break
    last = int(walker.ply)
    line, illegal = split_off_illegal(head(tree, last), board_at(start))
    texts = [(index, as_text(note.variations)) for index, note in illegal.items()]
    notes = dict(line.notes)
    for index, text in [*texts, (last, as_text([tail(tree, last)]))] if broken else texts:
        notes[index] = join_notes([notes.get(index, Note()), Note(comment=text)])
    return Line(line.moves, dict(sorted(notes.items()))), broken


def as_text(lines: Iterable[Line]) -> str:
    """Lines in brackets with all their notes, for keeping in a comment."""
    return " ".join(f"({line_as_text(line)})" for line in lines)


def line_as_text(line: Line) -> str:
    """Moves with all their notes, and no round numbers. They need not be legal."""
    words = []
    for index, move in enumerate(("", *line.moves)):
        note = note_at(line, index)
        prose = " ".join([*(f"[%{name} {text}]" for name, text in note.values.items()), note.comment]).strip()
        words += [move + note.mark, prose and f"{{{prose}}}", as_text(note.variations)]
    return " ".join(filter(None, words))
