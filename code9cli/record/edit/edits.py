"""Edits of a game tree: replacing moves, and promoting, reordering and deleting variations.

Each takes several places, all of which name moves of the tree as it is before the edit.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from code9cli.game.board import Mailbox
from code9cli.game.cards import SQUARE_BY_NAME
from code9cli.game.errors import Code9Error, Fault, IllegalMove
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import Position, board_at
from code9cli.game.wording import Phrase
from code9cli.record.edit.merging import merged
from code9cli.record.places import Place, changed_at, format_place, index_of, lines_to, moves_to
from code9cli.record.stripping import strip_review
from code9cli.record.tree import (
    Line,
    Note,
    concatenated,
    head,
    join_notes,
    note_at,
    tail,
    with_note,
    with_variations,
)
from code9cli.record.walker import Walker


class BrokenMove(NamedTuple):
    """The first move of a line that an edit has made illegal."""

    ply: int
    move: str
    error: IllegalMove


def replace_in_tree(
    tree: Line, start: Position, typed: Mapping[Place, str]
) -> tuple[Line, BrokenMove | None]:
    """The tree with other moves, in any spelling, at some places; and the main line's first broken move.

    Later moves stay for as long as they are legal. What is no longer legal stays too, in a variation that
    starts with the old move. The review is removed. Raises IllegalMove if a new move is not legal.
    """
    by_line: defaultdict[Place, dict[int, str]] = defaultdict(dict)
    for place, move in typed.items():
        if index_of(place) == 0:
            raise Code9Error("bad-place", Phrase("no move stands at ply {ply}", ply=format_place(place)))
        by_line[place[:-1]][index_of(place)] = move
    changed, broken = tree, None
    # Later and deeper lines go first, so that no edit moves the place of the next.
    for name in sorted(by_line, reverse=True):
        place = (*name, name[-2] if name else 1)
        earlier = moves_to(tree, place)[:-1]
        line, broken = _replayed(lines_to(changed, place)[-1], start, earlier, by_line[name])
        if line is not None:
            changed = changed_at(strip_review(changed), place, lambda *_, new=line: new)
            if name and 1 in by_line[name]:
                changed = changed_at(changed, name[:-1], _without_repeats)
    return changed, broken if () in by_line else None


def _replayed(
    old: Line, start: Position, earlier: tuple[str, ...], typed: Mapping[int, str]
) -> tuple[Line | None, BrokenMove | None]:
    """One line with other moves at some indexes, or None if they are the moves that it has."""
    walker = Walker(board_from(start, earlier), earlier)
    broken = play_again(walker, old.moves, typed)
    if broken and broken.ply - len(earlier) <= max(typed):
        raise broken.error
    moves = walker.main.moves
    changes = [index for index in sorted(typed) if moves[index - 1] != old.moves[index - 1]]
    if not changes:
        return None, None
    old, first = strip_review(old), changes[0]
    if broken:
        line = _forked(old, first, Line(moves[first - 1 :], {}))
    else:
        line, illegal = split_off_illegal(Line(moves, old.notes), board_from(start, earlier))
        if illegal:
            stem = tail(Line(old.moves[: max(illegal)], illegal), first - 1)
            line = merged(line, stem, first - 1)
    for index in changes:
        line = _without_repeats(line, index)
    return line, broken


def board_from(start: Position, moves: Iterable[str]) -> Mailbox:
    board = board_at(start)
    for move in moves:
        board.make(MOVE_BY_NAME[move])
    return board


def play_again(
    walker: Walker, entries: Iterable[str], typed: Mapping[int, str] | None = None
) -> BrokenMove | None:
    """Plays a list of moves after a correction, as far as they are legal. Returns the first that is not.

    A written move, such as "9Dx3C", must be that same move again. A tap, such as "e6-d6", moves whichever
    card now stands there, after any forced passes. `typed` replaces entries, by their number from 1.
    """
    for number, entry in enumerate(entries, 1):
        try:
            if typed and number in typed:
                _play_one_ply(walker, typed[number], as_written=False)
            elif entry[:2] in SQUARE_BY_NAME:
                walker.play(entry)
            else:
                _play_one_ply(walker, entry, as_written=True)
        except Fault as fault:
            return BrokenMove(walker.ply + 1, entry, fault.as_illegal_move())
        except IllegalMove as error:
            return BrokenMove(walker.ply + 1, entry, error)
    return None


def _play_one_ply(walker: Walker, move: str, *, as_written: bool) -> None:
    """Allows no forced pass before the move. With `as_written`, `9D-d6` may not mean `9Dx3C`."""
    if as_written and move in MOVE_BY_NAME and walker.play_code(MOVE_BY_NAME[move]):
        return
    ply = walker.ply + 1
    walker.play_alone(move)
    if walker.ply > ply:
        error = IllegalMove("out-of-turn", Phrase("the move at ply {ply} is a forced pass", ply=ply))
    elif as_written:
        error = IllegalMove(
            "bad-move", Phrase("{move} would now be {other}", move=move, other=walker.main.moves[-1])
        )
    else:
        return
    while walker.ply >= ply:
        walker.take_back()
    raise error


def split_off_illegal(line: Line, board: Mailbox) -> tuple[Line, dict[int, Note]]:
    """A legal line without those of its variations that are not legal, and notes that hold those."""
    notes, illegal = dict(line.notes), {}
    for index, move in enumerate(line.moves, 1):
        note = note_at(line, index)
        verdicts = [(each, _is_legal(board.copy(), each)) for each in note.variations]
        if bad := tuple(each for each, is_legal in verdicts if not is_legal):
            illegal[index] = Note(variations=bad)
            notes[index] = replace(note, variations=tuple(each for each, is_legal in verdicts if is_legal))
        board.make(MOVE_BY_NAME[move])
    return Line(line.moves, {index: note for index, note in notes.items() if note != Note()}), illegal


def _is_legal(board: Mailbox, line: Line) -> bool:
    for index, move in enumerate(line.moves, 1):
        are_legal = all(_is_legal(board.copy(), each) for each in note_at(line, index).variations)
        if not (are_legal and move in MOVE_BY_NAME and board.is_legal(MOVE_BY_NAME[move])):
            return False
        board.make(MOVE_BY_NAME[move])
    return True


def _without_repeats(line: Line, index: int) -> Line:
    """If a move stands twice among the one at `index` and its alternatives, makes one branch of the two."""
    alternatives = list(_alternatives(note_at(line, index)))
    first_moves = [line.moves[index - 1], *(each.moves[0] for each in alternatives if each.moves)]
    if len(set(first_moves)) == len(first_moves):
        return line
    line = with_variations(line, index, [each for each in alternatives if not each.moves])
    for each in alternatives:
        if each.moves[:1] == line.moves[index - 1 : index]:
            notes = with_note(tail(each, 0).notes, 1, join_notes([note_at(each, 0), note_at(each, 1)]))
            each = Line(each.moves, notes)
        line = merged(line, each, index - 1, extends=False) if each.moves else line
    return line


def _alternatives(note: Note) -> Iterator[Line]:
    """A move's variations, with those of their first moves beside them."""
    for variation in note.variations:
        yield with_variations(variation, 1, ())
        yield from _alternatives(note_at(variation, 1))


def _forked(line: Line, index: int, new: Line) -> Line:
    """The line with `new` in the place of its moves from `index` on, which become the first variation."""
    old = with_variations(tail(line, index - 1), 1, ())
    variations = (old, *note_at(line, index).variations, *note_at(new, 1).variations)
    return concatenated(head(line, index - 1), with_variations(new, 1, variations))


def promote(tree: Line, places: Iterable[Place]) -> Line:
    """Swaps each variation with the line that it branches from, and removes the review."""

    def promoted(numbers: list[int], line: Line, index: int) -> Line:
        for done, number in enumerate(numbers):
            # Each promotion takes out one variation, and puts the old line before all the others.
            number += sum(earlier > number for earlier in numbers[:done])
            variations = list(note_at(line, index).variations)
            new = variations.pop(number - 1)
            line = _forked(with_variations(line, index, variations), index, new)
        return line

    changed = strip_review(tree)
    for parent, numbers in _by_parent(tree, places):
        for number in numbers:
            if not lines_to(tree, (*parent, number, parent[-1]))[-1].moves:
                name = format_place((*parent, number))
                raise Code9Error("bad-place", Phrase("variation {name} has no moves", name=name))
        changed = changed_at(changed, parent, partial(promoted, numbers))
    return changed


def reorder(tree: Line, places: Iterable[Place]) -> Line:
    """Puts these variations before the others of their move, in the order given."""

    def reordered(numbers: list[int], line: Line, index: int) -> Line:
        rest = dict(enumerate(note_at(line, index).variations, 1))
        first = [rest.pop(number) for number in numbers]
        return with_variations(line, index, [*first, *rest.values()])

    for parent, numbers in _by_parent(tree, places):
        tree = changed_at(tree, parent, partial(reordered, numbers))
    return tree


def _by_parent(tree: Line, places: Iterable[Place]) -> list[tuple[Place, list[int]]]:
    """Variations' numbers, by the place of the move that they replace: the latest and deepest first."""
    numbers: defaultdict[Place, list[int]] = defaultdict(list)
    for place in map(_in_variation, places):
        if place[-2] not in numbers[place[:-2]]:
            numbers[place[:-2]].append(place[-2])
    return sorted(numbers.items(), reverse=True)


def delete(tree: Line, places: Iterable[Place]) -> Line:
    """Removes the moves of variations from these places on. From its first move, a variation goes whole."""

    def without(number: int, line: Line, index: int) -> Line:
        variations = note_at(line, index).variations
        return with_variations(line, index, variations[: number - 1] + variations[number:])

    # The latest and deepest go first, so that no deletion moves the place of the next.
    for place in sorted(set(map(_in_variation, places)), reverse=True):
        if index_of(place) > 1:
            tree = changed_at(tree, place, lambda line, index: head(line, index - 1))
        else:
            tree = changed_at(tree, place[:-2], partial(without, place[-2]))
    return tree


def _in_variation(place: Place) -> Place:
    if len(place) == 1:
        raise Code9Error(
            "bad-place",
            Phrase("ply {ply} is on the main line, not in a variation", ply=place[0]),
            Phrase(
                "its first variation would be {ply}.1; `code9 show` prints each one's number", ply=place[0]
            ),
        )
    return place
