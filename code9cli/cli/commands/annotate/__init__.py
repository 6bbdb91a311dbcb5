from contextlib import ExitStack, nullcontext
from typing import Annotated

import typer

from code9cli.cli import output
from code9cli.cli.changing import Redo, apply_change, change_in_place, change_to_output, redoing
from code9cli.cli.commands.annotate.reviewer import Effort, Reviewer
from code9cli.cli.failure import Failure
from code9cli.cli.inputs import Inputs, pick_place, pick_reading, require_records
from code9cli.cli.options import Encoding, Files, GameNumber, GamesAtOnce, Output, Ply, Write, at_most_one
from code9cli.cli.output.progress import mention_plain_build
from code9cli.files.interrupts import uninterrupted
from code9cli.files.write import Change
from code9cli.language import _
from code9cli.notation.reader import Reading
from code9cli.record.places import format_place, index_of, lines_to
from code9cli.record.record import Record
from code9cli.record.stripping import is_review_stale, is_reviewed, strip_review
from code9cli.record.tree import Note, join_notes, mark_named, note_at
from code9cli.record.values import has_current_review, nodes_of_review
from code9cli.review import DEFAULT_NODES
from code9cli.view.safe_text import visible

EXAMPLES = (
    "code9 annotate game.c9n | code9 show",
    "code9 annotate games/ --write",
    "code9 annotate games/ --check",
    'code9 annotate game.c9n --ply 2 --mark dubious --comment "Too early" --write',
)


def command(
    files: Files = None,
    nodes: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help=f"The effort for each position: {DEFAULT_NODES} by default."),
    ] = None,
    jobs: GamesAtOnce = None,
    variations: Annotated[bool, typer.Option("--variations", help="Review the variations too.")] = False,
    skip_reviewed: Annotated[
        bool, typer.Option("--skip-reviewed", help="Skip a game whose review still fits its moves.")
    ] = False,
    check: Annotated[
        bool,
        typer.Option("--check", help="Name the games whose review is missing or outdated, and fail if any."),
    ] = False,
    strip: Annotated[bool, typer.Option("--strip", help="Remove the review, and nothing else.")] = False,
    ply: Ply = None,
    comment: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Add your comment at --ply; empty text removes it.")
    ] = None,
    mark: Annotated[
        str | None,
        typer.Option(
            metavar="SIGN",
            help="The sign, or good, mistake, brilliant, blunder, interesting, dubious or none.",
        ),
    ] = None,
    write: Write = False,
    game: GameNumber = None,
    encoding: Encoding = None,
    _output: Output = None,
) -> None:
    """Add the engine's review: chances, leads, mistakes and their reasons. Or add a note of your own."""
    is_note = comment is not None or mark is not None
    for option in ({"nodes": nodes}, {"variations": variations}, {"skip_reviewed": skip_reviewed}):
        at_most_one(comment=comment, strip=strip, **option)
        at_most_one(mark=mark, strip=strip, **option)
    at_most_one(check=check, comment=comment, strip=strip)
    at_most_one(check=check, mark=mark)
    at_most_one(check=check, write=write)
    if ply is not None and not is_note:
        advice = _("add --comment or --mark; for the engine's view of one position, use `code9 analyse`")
        raise Failure(_("--ply says where your own note goes, but a review covers the whole game"), advice)
    effort = Effort(nodes, variations, skip_reviewed or check)
    with Inputs(files, encoding) as inputs:
        if check:
            _check(inputs, game, effort)
            return
        if is_note:
            change = _add_note(inputs, game, ply, comment, mark, write)
            (change_in_place if write else change_to_output)(inputs, change)
            return
        if write and game is not None and len(list(inputs.files())) > 1:
            raise Failure(_("--game with --write picks a record of one file"), _("name only that one"))
        if strip:
            change = redoing(inputs, lambda record, reading: strip_review(record), write, game)
            apply_change(inputs, change, write)
        else:
            mention_plain_build(nodes)
            _review(inputs, game, write, effort, 1 if game else jobs)


def _check(inputs: Inputs, game: int | None, effort: Effort) -> None:
    """Names the games that `--skip-reviewed` would review, but for those that have no move yet."""
    count = failed = 0
    for reading in [pick_reading(inputs, game)] if game else inputs.readings():
        count += 1
        if (record := reading.record) and record.moves and effort.must_review(record):
            failed += 1
            place = f"{reading.file}:{reading.piece.line}"
            message = _("game {number}: {message}", number=reading.number, message=_lack_of(record, effort))
            output.write_for_people(visible(f"{place}: {message}") + "\n")
    require_records(inputs, count)
    if failed:
        inputs.fail()
        output.flush()
        output.note(
            _("to review these games, run this again with --skip-reviewed --write in place of --check")
        )


def _lack_of(record: Record, effort: Effort) -> str:
    if is_review_stale(record):
        return _("the moves have changed since the review")
    if not has_current_review(record):
        return _("the review is of an older kind") if is_reviewed(record) else _("there is no review")
    if (nodes := nodes_of_review(record)) < (effort.asked_nodes or 0):
        return _("the review was made with only --nodes {nodes}", nodes=nodes)
    return _("a variation has no review")


def _review(inputs: Inputs, game: int | None, write: bool, effort: Effort, jobs: int | None) -> None:
    reviewer = Reviewer(inputs, effort, jobs)
    if write:
        with nullcontext(reviewer.review) if jobs == 1 else reviewer.of_files() as review:
            _review_in_place(inputs, game, review)
    else:
        change = redoing(inputs, reviewer.review, False, game) if game else reviewer.of_stream
        change_to_output(inputs, change)


def _review_in_place(inputs: Inputs, game: int | None, review: Redo) -> None:
    """Ctrl-C or a killed worker ends the command only once the file's finished reviews are saved."""
    stopped_by: BaseException | None = None
    between_reviews = ExitStack()

    def review_until_stopped(record: Record, reading: Reading) -> Record | None:
        nonlocal stopped_by
        if stopped_by:
            return None
        try:
            between_reviews.close()  # a signal that was held back is raised here
            return review(record, reading)
        except (KeyboardInterrupt, OSError) as error:
            stopped_by = error
            return None
        finally:
            between_reviews.enter_context(uninterrupted())

    def end_if_stopped() -> None:
        between_reviews.close()
        if stopped_by:
            raise stopped_by

    try:
        with between_reviews:
            apply_change(inputs, redoing(inputs, review_until_stopped, True, game), True, end_if_stopped)
    except KeyboardInterrupt:
        output.note(_("stopped: the finished reviews were saved; carry on with --skip-reviewed"))
        raise


def _add_note(
    inputs: Inputs, game: int | None, ply: str | None, comment: str | None, mark: str | None, in_place: bool
) -> Change:
    sign = None if mark is None else mark_named(mark)
    if in_place and len(list(inputs.files())) > 1:
        raise Failure(_("a note goes into one file"), _("name only that one"))

    def noted(record: Record, reading: Reading) -> Record:
        place = pick_place(record, ply)
        earlier = note_at(lines_to(record, place)[-1], index_of(place))
        joined = comment and join_notes([earlier, Note(comment=comment)]).comment
        return record.annotate(format_place(place), comment=joined, mark=sign)

    return redoing(inputs, noted, in_place, game, only_one=True)
