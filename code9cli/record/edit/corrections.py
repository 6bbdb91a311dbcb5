"""Corrects the slips in a record of a real game: a wrong move, or two cards in each other's places.

Each correction changes the layout or one entry, and `play_again` then plays the game. Typed moves name cards,
so they keep their names. Tapped moves name squares, so they keep those: see `taps.py`.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from code9cli.game.cards import CARD_BY_NAME, CARD_NAMES, EMPTY, SQUARE_BY_NAME
from code9cli.game.errors import Code9Error, Fault
from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES, PASS, card_of
from code9cli.game.position import Position, board_at, make_position, parts_of
from code9cli.game.resolve import card_history
from code9cli.game.spelling import card_name, fold
from code9cli.game.wording import Phrase, quoted
from code9cli.record.edit.edits import BrokenMove, board_from, play_again, replace_in_tree, split_off_illegal
from code9cli.record.edit.taps import Waiting, ending_of, taps_of, waiting_in, with_waiting
from code9cli.record.places import parse_place
from code9cli.record.record import Record, walker_at, with_corrected_moves
from code9cli.record.stripping import strip_review
from code9cli.record.tree import NO_NOTE, Line, Note, concatenated, head, join_notes, note_at, tail
from code9cli.record.walker import Walker

_TAPS_SEARCHED = 60


class Corrected(NamedTuple):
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


def replace_moves(record: Record, moves: Mapping[int | str, str]) -> Corrected:
    """Puts other moves at some plies, and keeps the later ones. Raises IllegalMove or IndexError.

    If a later move is no longer legal, the game ends before it, and the old line stays as a variation.
    """
    typed = {parse_place(record, ply): move for ply, move in moves.items()}
    tree, broken = replace_in_tree(record, record.start, typed)
    return _with_waiting_tried(Corrected(with_corrected_moves(record, tree), broken))


def swap_cards(record: Record, *pairs: tuple[str, str]) -> Corrected:
    """Swaps each pair of cards in the layout. A card may be named by its first square. Raises Code9Error."""
    return _with_waiting_tried(with_layout(record, swapped_grid(record.start, *pairs)))


def _with_waiting_tried(corrected: Corrected) -> Corrected:
    """A typed correction may be the one that the taps of a browser were waiting for."""
    record = corrected.record
    return Corrected(with_taps(record, {}), corrected.broken) if waiting_in(record).taps else corrected


def with_taps(record: Record, changes: Mapping[int, str | None], grid: bytes | None = None) -> Record:
    """The game played again from its taps, on another layout if `grid` is given. No tap is ever refused.

    `changes` are by the plies of `taps_of`, and None drops a tap. Those that are not legal wait.
    """
    taps = {ply: tap for ply, tap in {**taps_of(record), **changes}.items() if tap}
    start = make_position("".join(record.order), grid) if grid else record.start
    walker = Walker(board_at(start))
    play_again(walker, taps.values())
    while walker.play_code(PASS):
        pass
    moves = walker.main.moves
    # Passes may have come or gone, so a tap's ply may have changed.
    new_plies = dict(zip(taps, (ply for ply, move in enumerate(moves, 1) if move != "pass"), strict=False))
    old = with_waiting(strip_review(record), Waiting())
    line, _broken = _legal_part(Line(moves, _moved_notes(old, new_plies)), start)
    if (rest := tail(old, max(new_plies, default=0))).notes:
        line = concatenated(line, Line((), {0: Note(comment=_as_text([rest]))}))
    waiting = Waiting(tuple(taps.values())[len(new_plies) :], ending_of(record))
    return with_waiting(with_corrected_moves(old, line, start).finish("*"), waiting)


def _moved_notes(line: Line, new_plies: Mapping[int, int]) -> dict[int, Note]:
    """The notes of a pass join that of the move after it."""
    notes, previous = {0: note_at(line, 0)}, 0
    for old, new in new_plies.items():
        notes[new] = join_notes([note_at(line, ply) for ply in range(old, previous, -1)])
        previous = old
    return {ply: note for ply, note in notes.items() if note != NO_NOTE}


def likely_slips(record: Record, move: str) -> list[Slip]:
    """For a move that was played at the table but is refused here: the earlier moves that may be to blame."""
    try:
        walker_at(record, None).play_alone(move)
    except Fault as fault:
        return [
            Slip(ply, why, list(_repairs(record, ply, record.moves[ply:], move)))
            for ply, why in dict(card_history(fault, record.moves, len(record.order))).items()
        ]
    return []


def repairs_for_tap(record: Record, refused: str) -> Iterator[tuple[int, str]]:
    """The same for a tap, which names no card to look for: each repair with its ply, the latest first."""
    taps = [(ply, tap) for ply, tap in taps_of(record).items() if ply <= len(record.moves)][-_TAPS_SEARCHED:]
    for index, (ply, _tap) in reversed(list(enumerate(taps))):
        for move in _repairs(record, ply, [tap for _ply, tap in taps[index + 1 :]], refused):
            yield ply, move


def _repairs(record: Record, ply: int, later: Iterable[str], refused: str) -> Iterator[str]:
    """The other moves of a ply's card after which the later entries are legal, and then the refused one."""
    board, played = board_from(record.start, record.moves[: ply - 1]), MOVE_BY_NAME[record.moves[ply - 1]]
    for move in board.legal_moves():
        walker = Walker(board.copy())
        is_alternative = move not in (played, PASS) and card_of(move) == card_of(played)
        if is_alternative and not play_again(walker, [MOVE_NAMES[move], *later]):
            with suppress(Fault):
                walker.play_alone(refused)
                yield MOVE_NAMES[move]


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


def with_layout(record: Record, grid: bytes) -> Corrected:
    """The game with its cards laid out in another way.

    The moves stay as they are written. But they may have been entered by squares, on a grid that showed the
    wrong cards: so if more of them are legal with the names exchanged as well, that is done. Moves that are
    legal in neither way stay as the text of a comment. The review goes, and the `Seed` of the old grid.
    """
    order, old_grid = parts_of(record.start)
    if grid == old_grid:
        return Corrected(record, None)
    start, tree = make_position(order, grid), strip_review(record)
    names = {CARD_NAMES[old]: CARD_NAMES[new] for old, new in zip(old_grid, grid, strict=True)}
    readings = [_legal_part(each, start) for each in (tree, _renamed(tree, names))]
    line, broken = max(readings, key=lambda reading: len(reading[0].moves))
    return Corrected(with_corrected_moves(record, line, start), broken)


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


def _legal_part(tree: Line, start: Position) -> tuple[Line, BrokenMove | None]:
    """The tree as far as it is legal from `start`, with all the rest as text in its comments."""
    walker = Walker(board_at(start))
    broken = play_again(walker, tree.moves)
    last = int(walker.ply)
    line, illegal = split_off_illegal(head(tree, last), board_at(start))
    texts = [(index, _as_text(note.variations)) for index, note in illegal.items()]
    notes = dict(line.notes)
    for index, text in [*texts, (last, _as_text([tail(tree, last)]))] if broken else texts:
        notes[index] = join_notes([notes.get(index, Note()), Note(comment=text)])
    return Line(line.moves, dict(sorted(notes.items()))), broken


def _as_text(lines: Iterable[Line]) -> str:
    """Lines in brackets with all their notes, for keeping in a comment."""
    return " ".join(f"({line_as_text(line)})" for line in lines)


def line_as_text(line: Line) -> str:
    """Moves with all their notes, and no round numbers. They need not be legal."""
    words = []
    for index, move in enumerate(("", *line.moves)):
        note = note_at(line, index)
        prose = " ".join([*(f"[%{name} {text}]" for name, text in note.values.items()), note.comment]).strip()
        words += [move + note.mark, prose and f"{{{prose}}}", _as_text(note.variations)]
    return " ".join(filter(None, words))
