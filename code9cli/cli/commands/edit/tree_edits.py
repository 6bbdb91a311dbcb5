"""The edits of one game's moves and layout. Places name the record as it was before any of them."""

from collections.abc import Callable
from functools import partial

from code9cli.cli import output
from code9cli.cli.failure import Failure
from code9cli.cli.inputs import pick_place
from code9cli.game.wording import quoted
from code9cli.language import _
from code9cli.notation.text_writer import write_moves
from code9cli.record.edit import edits
from code9cli.record.edit.corrections import Corrected, replace_moves, swap_cards
from code9cli.record.places import Place, format_place
from code9cli.record.record import Edit, Record, cut_after, with_tree
from code9cli.record.tree import Line
from code9cli.view.error_text import explain
from code9cli.view.safe_text import visible


def tree_edit(
    replace: list[str] | None,
    swap: list[str] | None,
    cut: str | None,
    promote: list[str] | None,
    reorder: list[str] | None,
    delete: list[str] | None,
) -> Edit | None:
    """The edit that the one option given asks for."""
    if replace:
        return partial(_replaced, [split_pair("--replace", pair, "7=9Cx5S") for pair in replace])
    if swap:
        return partial(_swapped, [split_pair("--swap", pair, "9D=3C") for pair in swap])
    for edit, places in ((edits.promote, promote), (edits.reorder, reorder), (edits.delete, delete)):
        if places:
            return partial(_at_variations, edit, places)
    return None if cut is None else partial(_cut, cut)


def split_pair(option: str, pair: str, example: str) -> tuple[str, str]:
    left, equals, right = pair.partition("=")
    if not equals:
        message = _("{option} needs an = in {text}", option=option, text=quoted(pair))
        raise Failure(message, _("as in {option} {example}", option=option, example=example))
    return left, right


def _at_variations(edit: Callable[[Line, list[Place]], Line], places: list[str], record: Record) -> Record:
    return with_tree(record, edit(record, [pick_place(record, place) for place in places]))


def _replaced(pairs: list[tuple[str, str]], record: Record) -> Record:
    moves: dict[int | str, str] = {}
    for ply, move in pairs:
        if moves.setdefault(format_place(pick_place(record, ply)), move) != move:
            raise Failure(_("--replace gives two moves for ply {ply}", ply=ply))
    return _reported(replace_moves(record, moves), _("the old line is kept as a variation"))


def _swapped(pairs: list[tuple[str, str]], record: Record) -> Record:
    corrected = _reported(swap_cards(record, *pairs), _("the later moves are kept in a comment"))
    if "Seed" in record.tags and "Seed" not in corrected.tags:
        output.say(_("removed the Seed tag, which dealt the old layout") + "\n")
    if corrected.moves != record.moves[: len(corrected.moves)]:
        output.say(_("the moves keep their squares, so the swapped cards changed places in them too") + "\n")
    return corrected


def _reported(corrected: Corrected, kept: str) -> Record:
    if broken := corrected.broken:
        cause = visible(explain(broken.error)[0])
        ending = _("the game now ends at ply {ply}, since {cause}", ply=broken.ply - 1, cause=cause)
        output.say(f"{ending}; {kept}\n")
    return corrected.record


def _cut(typed: str, record: Record) -> Record:
    ply, *variation = pick_place(record, typed)
    if variation:
        raise Failure(_("--cut takes a ply of the main line"), _("--delete cuts a variation"))
    if ply == len(record.moves):
        return record
    moves = write_moves(Line(record.moves[ply:], {}), ply, len(record.order))
    output.say(_("removed: {moves}", moves=moves) + "\n")
    return cut_after(record, ply)
