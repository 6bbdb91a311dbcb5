import os
import re
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from code9cli.cli import output
from code9cli.cli.changing import change_in_place, pass_on
from code9cli.cli.ending import end_game
from code9cli.cli.failure import CHECK_FAILED, Failure
from code9cli.cli.inputs import STDIN, STDIN_NAME, Inputs, advice_on_missing, pick_place, with_pick
from code9cli.cli.options import Encoding, GameNumber, Output, at_most_one
from code9cli.cli.output.reporting import report
from code9cli.files.read import Source
from code9cli.game.errors import Fault
from code9cli.game.wording import quoted
from code9cli.language import _
from code9cli.notation.grammar import unify_line_ends
from code9cli.notation.reader import Reading, finding_at
from code9cli.notation.splitter import Piece
from code9cli.notation.text_reader import read_moves
from code9cli.notation.text_writer import write_moves
from code9cli.record.edit.corrections import with_taps
from code9cli.record.edit.taps import waiting_in
from code9cli.record.edit.undo import removed_line, undo_ply, undone, was_stopped
from code9cli.record.limits import whole_text
from code9cli.record.record import Record, graft, walker_at
from code9cli.record.tags import check_text
from code9cli.view.safe_text import visible_lines

EXAMPLES = (
    "code9 move game.c9n 9Dx3C 9CxAS",
    "code9 move game.c9n --ply 1 9C-e2",
    "code9 move game.c9n --undo",
    "code9 moves game.c9n | head -1 | code9 move game.c9n -",
)


def command(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="The record to change; - reads one and writes it out.")
    ],
    moves: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[MOVE]...",
            help="Such as 5H-c4, 5Hx3S or AH-off; - reads them from a pipe.",
            show_default=False,
        ),
    ] = None,
    ply: Annotated[
        str | None,
        typer.Option(
            metavar="N",
            help="Add the moves as a variation after move N, such as 7 or 7.1.9; with --undo, go back to it.",
        ),
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the last move, before adding any.")] = False,
    resign: Annotated[
        str | None, typer.Option(metavar="NAME|SUIT", help="End the game: this player resigns.")
    ] = None,
    draw: Annotated[bool, typer.Option("--draw", help="End the game as an agreed draw.")] = False,
    winner: Annotated[
        str | None, typer.Option(metavar="NAME|SUIT", help="End the game: this player won.")
    ] = None,
    game: GameNumber = None,
    encoding: Encoding = None,
    _output: Output = None,
) -> None:
    """Check moves and add them to a record, all or none."""
    at_most_one(resign=resign, draw=draw, winner=winner)
    ends = resign is not None or draw or winner is not None
    is_piped = moves == [STDIN]
    # Before the file is locked, since the other end of the pipe may be waiting to read or change it.
    typed = _piped_moves(file) if is_piped else " ".join(moves or ())
    if not (moves or undo or ends):
        advice = _("name the file, then the moves: code9 move game.c9n 9Dx3C")
        raise Failure(
            _("no move is given"), advice if os.path.exists(file) else advice_on_missing(file) or advice
        )
    if ends and ply is not None and not undo:
        raise Failure(_("a variation has no result"), _("leave out --ply to end the game"))
    outcome: list[tuple[Record, str]] = []

    def edit(reading: Reading) -> Record:
        record, removed = (
            undo_in(inputs, reading, _main_ply(ply)) if undo else (_good_record(inputs, reading), "")
        )
        if moves:
            record = _add_moves(
                record, typed, STDIN_NAME if is_piped else "<arguments>", None if undo else ply
            )
        if ends:
            record = end_game(record, resign, winner)
        outcome.append((record, removed))
        return record

    def change(readings: Iterator[Reading]) -> Iterator[tuple[Reading, Record | None]]:
        for reading, is_picked in with_pick(inputs, readings, game):
            yield reading, edit(reading) if is_picked else None

    with Inputs([file], encoding) as inputs:
        if file == STDIN or _output:
            for reading, record in change(inputs.unreported()):
                pass_on(reading, record or reading.record, encoding)
            output.say(visible_lines(outcome[0][1]))
            return
        if list(inputs.files()) != [file]:
            raise Failure(_("{path} is a folder", path=file), _("name one file"))
        change_in_place(inputs, change)
        if not inputs.status:
            _show_outcome(*outcome[0], is_variation=ply is not None and not undo)


def _piped_moves(file: str) -> str:
    if file == STDIN:
        raise Failure(_("the record and the moves can't both come from standard input"), _("name one file"))
    text = whole_text(Source(sys.stdin.buffer, STDIN_NAME).text()) if sys.stdin else ""
    if not text.strip():
        raise Failure(_("standard input holds no move"), status=CHECK_FAILED)
    return unify_line_ends(text)


def _good_record(inputs: Inputs, reading: Reading) -> Record:
    record = inputs.check(reading).record
    if record is None:
        raise refusal_at_fault(_("nothing was added, since the record has an error"), reading.good_part)
    return record


def _main_ply(ply: str | None) -> int | None:
    if ply is not None and not re.fullmatch(r"\s*-?[0-9]{1,18}\s*", ply):
        advice = _("to remove moves from a variation: code9 edit FILE --delete {place} --write", place=ply)
        raise Failure(
            _("--undo goes back to a ply of the main line, not to {text}", text=quoted(ply)), advice
        )
    return None if ply is None else int(ply)


def _add_moves(record: Record, text: str, source: str, ply: str | None) -> Record:
    place = None if ply is None else pick_place(record, ply)
    try:
        walker = walker_at(record, place)
        read_moves(check_text(text), walker)
        longer = graft(record, walker, place)
        # Each new move has replaced one of a browser's waiting taps, and the others may now fit.
        return with_taps(longer, {}) if place is None and waiting_in(record).taps else longer
    except Fault as fault:
        report(finding_at(fault, "error", text, Piece("", text, 1, 1), source, 1))
        raise SystemExit(CHECK_FAILED) from None


def _show_outcome(record: Record, removed: str, is_variation: bool) -> None:
    output.write_for_people(visible_lines(removed))
    if sys.stdout.isatty():
        from code9cli.cli.output.console import show_position

        if is_variation:
            output.say(_("The variation is added; the game stands as it did.") + "\n")
        show_position(record)


def undo_in(inputs: Inputs, reading: Reading, ply: int | None) -> tuple[Record, str]:
    """The record without its last move, or without all after `ply`, and a line that shows what is removed."""
    record = reading.record
    if record is None:
        return _undo_fault(inputs, reading, ply)
    inputs.check(reading)
    ply = undo_ply(record) if ply is None else pick_place(record, ply)[0]
    if ply is None:
        raise Failure(_("there is no move to take back"), status=CHECK_FAILED)
    ending = ""
    if was_stopped(record) or "Termination" in record.tags:
        from code9cli.view.story import result_in_words  # not at the top, so that adding a move starts sooner

        ending = f"{record.result} ({result_in_words(record)})"
    return undone(record, ply), _removed(record, ply, ending)


def _undo_fault(inputs: Inputs, reading: Reading, ply: int | None) -> tuple[Record, str]:
    good = reading.good_part
    unread = reading.unread.strip()
    only_the_fault_goes = len(unread.removesuffix("*").split()) <= 1
    if good is None or not (only_the_fault_goes if ply is None else 0 <= ply <= len(good.moves)):
        inputs.check(reading)
        raise refusal_at_fault(
            _("nothing was taken back, since the record has an error before that point"), good
        )
    ply = len(good.moves) if ply is None else ply
    return undone(good, ply), _removed(good, ply, unread)


def refusal_at_fault(message: str, good_part: Record | None) -> Failure:
    advice = (
        _("--undo --ply {ply} takes back the error and all after it", ply=len(good_part.moves))
        if good_part
        else ""
    )
    return Failure(message, advice, CHECK_FAILED)


def _removed(record: Record, ply: int, ending: str) -> str:
    parts = [write_moves(removed_line(record, ply), ply, len(record.order)), ending]
    return _("removed: {moves}", moves=" ".join(filter(None, parts)) or _("nothing")) + "\n"
