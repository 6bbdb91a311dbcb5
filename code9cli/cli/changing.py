"""Commands that change records send them to standard output, or back to their files."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import repeat
from typing import TYPE_CHECKING

from code9cli.cli import output
from code9cli.cli.failure import CHECK_FAILED, WRONG_CALL, Failure
from code9cli.cli.inputs import STDIN, Inputs, with_pick
from code9cli.cli.output import say_waiting
from code9cli.language import _, ngettext
from code9cli.notation.reader import Reading
from code9cli.notation.text_writer import write_text
from code9cli.record.record import Record
from code9cli.view.error_text import explain

if TYPE_CHECKING:
    from code9cli.files.write import Change

Redo = Callable[[Record, Reading], Record | None]
"""Gives the record to write in place of one that was read, or None to leave its text."""


def pass_on(reading: Reading, record: Record | None, encoding: str | None, colour: bool = False) -> None:
    """Writes the record or, for None, the text that was read."""
    if record is not None and colour:
        from code9cli.view.lexer import in_colour

        output.write(in_colour(write_text(record)))
    elif record is not None:
        output.write(write_text(record))
    elif text := reading.piece.text:
        output.write_unchecked(text if text.endswith(("\n", "\r")) else text + "\n", encoding)


def redoing(inputs: Inputs, redo: Redo, in_place: bool, game: int | None, only_one: bool = False) -> "Change":
    """Reports every reading, and redoes the good ones, or only `game`. In place, the rest keep their text.

    With `only_one` and no `game`, an input of several records is refused.
    """

    def change(readings: Iterator[Reading]) -> Iterator[tuple[Reading, Record | None]]:
        picks = with_pick(inputs, readings, game) if game or only_one else zip(readings, repeat(True))
        for reading, is_picked in picks:
            record = inputs.check(reading).record
            if record and is_picked:
                yield reading, redo(record, reading)
            else:
                yield reading, None if in_place else record

    return change


def change_to_output(inputs: Inputs, change: "Change", colour: bool = False) -> None:
    for reading, record in change(inputs.unreported()):
        pass_on(reading, record, inputs.encoding, colour)


def apply_change(
    inputs: Inputs, change: "Change", in_place: bool, after_each: Callable[[], None] = lambda: None
) -> None:
    """Sends the changed records to the output, or back to their files and says how many changed."""
    if in_place:
        changed = change_in_place(inputs, change, after_each)
        output.say(ngettext("{number} file changed", "{number} files changed", changed) + "\n")
    else:
        change_to_output(inputs, change)


def change_in_place(inputs: Inputs, change: "Change", after_each: Callable[[], None] = lambda: None) -> int:
    """Applies `change` to each file on its own. Returns how many files it changed."""
    from code9cli.files.write import rewrite

    if STDIN in inputs.paths:
        raise Failure(_("standard input can't be changed in place"), _("name a file, or leave out --write"))
    changed = 0
    for path in inputs.files():
        with reporting_refusal(inputs, "change", path):
            changed += rewrite(path, change, inputs.encoding, say_waiting)
        after_each()
    return changed


@contextmanager
def reporting_refusal(inputs: Inputs, verb: str, path: str) -> Iterator[None]:
    """Reports a file that we can't "read" or "change", or must not. The command goes on with the next."""
    from code9cli.files.write import Unrewritable

    try:
        yield
    except OSError as error:
        inputs.cannot(verb, path, error)
    except Unrewritable as refusal:
        cause, advice = explain(refusal)
        output.complain(_("{path} was left as it is: {cause}", path=path, cause=cause), advice)
        inputs.fail(WRONG_CALL if refusal.code == "guessed-encoding" else CHECK_FAILED)
