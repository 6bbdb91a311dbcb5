"""Changes to a record's tree of lines. None drops a note, unless that is what it is for."""

from collections.abc import Collection
from dataclasses import replace

from code9cli.game.board import Mailbox
from code9cli.game.errors import Code9Error, Fault, IllegalMove
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.wording import one_of
from code9cli.record.places import Place, changed_at, format_place, index_of, lines_to
from code9cli.record.record import Record, line_to, walker_at, with_main_line
from code9cli.record.tree import NO_NOTE, Line, Note, merged, note_at, tail, with_note
from code9cli.record.values import strip_review

STRIPPABLE = ("comments", "marks", "variations")


def replace_move(record: Record, place: Place, typed: str) -> Record:
    index = index_of(place)
    if index == 0:
        raise Code9Error("bad-place", f"no move stands at ply {format_place(place)}")
    walker = walker_at(line_to(record, place), (place[-1] - 1,))
    try:
        walker.play_alone(typed)
    except Fault as fault:
        raise IllegalMove(fault.code, fault.message, fault.help) from None
    if len(walker.main.moves) > 1:
        raise IllegalMove("out-of-turn", f"the move at ply {format_place(place)} is a forced pass")
    if walker.main.moves[0] == lines_to(record, place)[-1].moves[index - 1]:
        return record

    def replaced(line: Line, index: int) -> Line:
        """The new move takes the old one's notes. Those of later moves stay with them, if all are legal."""
        old = tail(line, index - 1)
        for ply, move in enumerate(old.moves[1:], 2):
            are_legal = all(_is_legal(walker.board.copy(), each) for each in note_at(old, ply).variations)
            if not (are_legal and walker.play_code(MOVE_BY_NAME[move])):
                return _forked(line, index, Line(walker.main.moves, {}))
        return Line(line.moves[: index - 1] + walker.main.moves, line.notes)

    return _with_tree(record, changed_at(strip_review(record), place, replaced))


def _is_legal(board: Mailbox, line: Line) -> bool:
    for ply, move in enumerate(line.moves, 1):
        are_legal = all(_is_legal(board.copy(), each) for each in note_at(line, ply).variations)
        if not (are_legal and board.is_legal(MOVE_BY_NAME[move])):
            return False
        board.make(MOVE_BY_NAME[move])
    return True


def _forked(line: Line, index: int, new: Line) -> Line:
    """The line with `new` in the place of its moves from `index` on, which become the first variation."""
    old, first = tail(line, index - 1), note_at(new, 1)
    old = Line(old.moves, with_note(old.notes, 1, replace(note_at(old, 1), variations=())))
    first = replace(first, variations=(old, *note_at(line, index).variations, *first.variations))
    start = Line(line.moves[: index - 1], {at: note for at, note in line.notes.items() if at < index})
    return merged(start, Line(new.moves, with_note(new.notes, 1, first)), index - 1)


def promote(record: Record, place: Place) -> Record:
    variation = _variation_at(record, place)
    if not variation.moves:
        raise Code9Error("bad-place", f"variation {format_place(place[:-1])} has no moves")
    tree = _without(strip_review(record), place)
    new = lines_to(strip_review(record), place)[-1]
    return _with_tree(record, changed_at(tree, place[:-2], lambda line, index: _forked(line, index, new)))


def delete(record: Record, place: Place) -> Record:
    _variation_at(record, place)
    if index_of(place) <= 1:
        return replace(record, notes=_without(record, place).notes)

    def cut(line: Line, index: int) -> Line:
        return Line(line.moves[: index - 1], {at: note for at, note in line.notes.items() if at < index})

    return replace(record, notes=changed_at(record, place, cut).notes)


def _variation_at(record: Record, place: Place) -> Line:
    if len(place) == 1:
        advice = f"its first variation would be {place[0]}.1; `code9 show` prints each one's number"
        raise Code9Error("bad-place", f"ply {place[0]} is on the main line, not in a variation", advice)
    return lines_to(record, place)[-1]


def _without(tree: Line, place: Place) -> Line:
    def dropped(line: Line, index: int) -> Line:
        note, number = note_at(line, index), place[-2]
        note = replace(note, variations=note.variations[: number - 1] + note.variations[number:])
        return Line(line.moves, with_note(line.notes, index, note))

    return changed_at(tree, place[:-2], dropped)


def _with_tree(record: Record, tree: Line) -> Record:
    """The result stays if the game is as long as it was and still open by the rules, as after a slip."""
    changed = with_main_line(record, tree)
    if tree.moves == record.moves:
        return changed
    is_slip = len(tree.moves) == len(record.moves) and sum(map(str.__ne__, tree.moves, record.moves)) == 1
    if is_slip and changed.position.result == record.position.result:
        return changed
    return changed.finish("*")


def strip_notes(record: Record, kinds: Collection[str]) -> Record:
    for kind in set(kinds).difference(STRIPPABLE):
        raise ValueError(f"{kind!r} can't be stripped: name {one_of(STRIPPABLE)}")

    def stripped(line: Line) -> Line:
        notes = {
            ply: Note(
                "" if "marks" in kinds else note.mark,
                "" if "comments" in kinds else note.comment,
                {} if "comments" in kinds else note.values,
                () if "variations" in kinds else tuple(map(stripped, note.variations)),
            )
            for ply, note in line.notes.items()
        }
        return Line(line.moves, {ply: note for ply, note in notes.items() if note != NO_NOTE})

    return replace(record, notes=stripped(record).notes)


def merge(record: Record, other: Record) -> Record:
    """The first keeps its tags, and its main line, which the other may carry on if it is unfinished."""
    if other.start != record.start:
        raise Code9Error(
            "conflicting-tags", "only records of one deal can be merged, and these start differently"
        )
    is_open = record.result == "*" or not record.moves
    joined = with_main_line(record, merged(record, strip_review(other), extends=is_open))
    if joined.moves == other.moves and (record.result == "*" or joined.moves != record.moves):
        return joined.finish(other.result, other.tags.get("Termination"))
    return joined
