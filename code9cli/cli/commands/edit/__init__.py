"""`code9 edit`: turns the options into edits, applies them to each record, and says what was removed."""

from collections import Counter
from collections.abc import Callable
from contextlib import nullcontext
from enum import StrEnum
from functools import partial, reduce
from typing import Annotated

import typer

from code9cli.cli import output
from code9cli.cli.changing import apply_change, redoing
from code9cli.cli.commands.edit.merge import merge_inputs
from code9cli.cli.commands.edit.renaming import renaming_everywhere
from code9cli.cli.commands.edit.tree_edits import split_pair, tree_edit
from code9cli.cli.failure import CHECK_FAILED, WRONG_CALL, Failure
from code9cli.cli.inputs import STDIN, Inputs, place_of
from code9cli.cli.options import (
    Encoding,
    Files,
    GameNumber,
    Output,
    Repeated,
    Write,
    at_most_one,
    offer_near_names,
    parse_name_option,
    parse_tag_option,
)
from code9cli.club.renaming import Renaming
from code9cli.game.errors import Code9Error, IllegalMove
from code9cli.game.wording import all_of
from code9cli.language import _, ngettext
from code9cli.notation.reader import Reading
from code9cli.record.names import NearNames, name_key
from code9cli.record.record import Edit, Record
from code9cli.record.stripping import count_notes, has_review, strip_notes
from code9cli.record.tags import check_text

EXAMPLES = (
    'code9 edit games/ --rename "Jose=José" --tag Event="Club night" --write',
    "code9 edit game.c9n --replace 7=9Cx5S --write",
    "code9 edit game.c9n --swap 9D=3C --write",
    "code9 edit first.c9n second.c9n --merge -o study.c9n",
)


class NoteKind(StrEnum):
    COMMENTS = "comments"
    MARKS = "marks"
    VARIATIONS = "variations"
    REVIEW = "review"
    CONFLICTS = "conflicts"


def command(
    files: Files = None,
    tag: Annotated[Repeated, typer.Option(metavar="NAME=VALUE", help="Set a tag; NAME= removes it.")] = None,
    rename: Annotated[
        Repeated,
        typer.Option(
            metavar="OLD=NEW", help="Rename a player; in a whole folder, the member and the learner too."
        ),
    ] = None,
    strip: Annotated[list[NoteKind] | None, typer.Option(help="Remove these.")] = None,
    replace: Annotated[
        Repeated, typer.Option(metavar="PLY=MOVE", help="Put another move there; later ones stay if legal.")
    ] = None,
    swap: Annotated[
        Repeated, typer.Option(metavar="CARD=CARD", help="Swap two cards of the layout, as in 9D=3C.")
    ] = None,
    cut: Annotated[str | None, typer.Option(metavar="PLY", help="Remove the moves after this ply.")] = None,
    promote: Annotated[
        Repeated,
        typer.Option(
            metavar="VARIATION", help="Swap a variation, such as 7.2, with the line that it branches from."
        ),
    ] = None,
    reorder: Annotated[
        Repeated,
        typer.Option(
            metavar="VARIATION", help="Put a variation, such as 7.2, first among those of its move."
        ),
    ] = None,
    delete: Annotated[
        Repeated,
        typer.Option(
            metavar="VARIATION", help="Remove a variation, such as 7.2. 7.2.9 removes it from ply 9 on."
        ),
    ] = None,
    merge: Annotated[
        bool, typer.Option("--merge", help="Join copies of one game; --write changes the first file.")
    ] = False,
    base: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="With --merge, the original that both files started from."),
    ] = None,
    path: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="With --base, the file's real name, which git calls %P."),
    ] = None,
    write: Write = False,
    game: GameNumber = None,
    encoding: Encoding = None,
    _output: Output = None,
) -> None:
    """Correct or merge records: tags, names, notes, moves, the layout and variations."""
    at_most_one(
        replace=replace, swap=swap, cut=cut, promote=promote, reorder=reorder, delete=delete, merge=merge
    )
    at_most_one(merge=merge, game=game)
    if base is not None and not merge:
        raise Failure(_("--base needs --merge"))
    if path is not None and base is None:
        raise Failure(_("--path needs --base"))
    renames = _unambiguous("--rename", list(map(_parse_rename, rename or [])), name_key)
    names, renaming, tags = NearNames(renames), Renaming(renames), _tags_edit(tag)
    in_the_tree = tree_edit(replace, swap, cut, promote, reorder, delete)
    edits = [
        in_the_tree,
        partial(_renamed, renaming, names) if renames else None,
        tags,
        partial(strip_notes, kinds=strip) if strip else None,
    ]
    if not (merge or any(edits)):
        raise Failure(_("no edit is given"), _("see code9 edit --help"))
    removed: Counter[str] = Counter()

    def edited(record: Record, reading: Reading) -> Record:
        changed = reduce(lambda each, edit: _try(edit, each, reading), filter(None, edits), record)
        if strip or delete or cut is not None:
            removed.update(count_notes(record) - count_notes(changed))
        removed["reviews"] += has_review(record) and not has_review(changed)
        if record.result not in ("*", changed.result):
            was = " ".join(filter(None, [record.result, record.tags.get("Termination")]))
            output.say(_("the result was {old}, and is now {new}", old=was, new=changed.result) + "\n")
        return changed

    is_for_one = bool(game or in_the_tree)
    with Inputs(files, encoding) as inputs:
        if merge:
            merge_inputs(inputs, base, path, write, edited)
        else:
            is_for_all = bool(write and renames and not is_for_one)
            with renaming_everywhere(inputs, renaming, names) if is_for_all else nullcontext():
                if write:
                    _check_files(inputs, is_for_one, [renaming.apply if is_for_all else None, tags])
                apply_change(inputs, redoing(inputs, edited, write, game, is_for_one), write)
        output.flush()
        _say_removed(+removed)
        offer_near_names(names)


def _try(edit: Edit, record: Record, reading: Reading) -> Record:
    try:
        return edit(record)
    except Code9Error as error:
        status = CHECK_FAILED if isinstance(error, IllegalMove) else WRONG_CALL
        raise Failure.of(error, place_of(reading), status) from None


def _say_removed(removed: Counter[str]) -> None:
    counted = {
        "comments": ngettext("{number} comment", "{number} comments", removed["comments"]),
        "marks": ngettext("{number} mark", "{number} marks", removed["marks"]),
        "variations": ngettext("{number} variation", "{number} variations", removed["variations"]),
        "conflicts": ngettext("{number} conflict", "{number} conflicts", removed["conflicts"]),
        "reviews": ngettext("{number} review", "{number} reviews", removed["reviews"]),
    }
    if removed:
        notes = all_of([text for kind, text in counted.items() if kind in removed])
        output.say(_("removed {notes}", notes=notes) + "\n")


def _check_files(inputs: Inputs, is_for_one: bool, edits: list[Edit | None]) -> None:
    """So that a wrong call changes no file, not even the first."""
    files = [] if STDIN in inputs.paths else list(inputs.files())
    if is_for_one and len(files) > 1:
        advice = _("name only that one, or write to another with -o")
        raise Failure(_("with --write, this edit is for one file"), advice)
    if any(edits) and len(files) > 1:
        for reading in Inputs(files, inputs.encoding).unreported():
            for edit in filter(None, edits):
                if reading.record:
                    _try(edit, reading.record, reading)


def _unambiguous(option: str, pairs: list[tuple[str, str]], key: Callable[[str], str]) -> dict[str, str]:
    """The pairs as a dict. Of two values for one name the last counts, with a warning."""
    last = {key(name): (name, value) for name, value in pairs}
    for name, value in pairs:
        if last[key(name)][1] != value:
            output.warn(_("{option} {name} is given twice, and the last counts", option=option, name=name))
    return dict(last.values())


def _tags_edit(options: Repeated) -> Edit | None:
    pairs = _unambiguous("--tag", list(map(parse_tag_option, options or [])), str.lower)
    tags = {name: value or None for name, value in pairs.items()}
    return (lambda record: record.with_tags(**tags)) if tags else None


def _parse_rename(pair: str) -> tuple[str, str]:
    old, new = split_pair("--rename", pair, '"Jose=José"')
    return parse_name_option("--rename", old), check_text(new)


def _renamed(renaming: Renaming, names: NearNames, record: Record) -> Record:
    names.watch(record)
    return renaming.apply(record)
