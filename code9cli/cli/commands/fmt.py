"""`code9 fmt`: writes records in their canonical form, or says which files are not in it."""

import os
from collections.abc import Iterator
from typing import Annotated

import typer

from code9cli.cli import output
from code9cli.cli.changing import change_in_place, change_to_output, reporting_refusal
from code9cli.cli.inputs import Inputs, name_of, require_records
from code9cli.cli.options import Encoding, Files, Output, SkipUnfenced, Write, at_most_one
from code9cli.files.write import Change, Revision
from code9cli.language import ngettext
from code9cli.notation.reader import Reading
from code9cli.record.record import Record
from code9cli.view.export.patch import unified_diff
from code9cli.view.safe_text import inert_in_logs, visible

EXAMPLES = ("code9 fmt typed.c9n", "code9 fmt games/ --write", "code9 fmt games/ --check")


def command(
    files: Files = None,
    write: Write = False,
    check: Annotated[
        bool, typer.Option("--check", help="Name the files that would change, and fail if any.")
    ] = False,
    diff: Annotated[
        bool, typer.Option("--diff", help="Show what would change, and fail if anything.")
    ] = False,
    skip_unfenced: SkipUnfenced = False,
    encoding: Encoding = None,
    _output: Output = None,
) -> None:
    """Tidy records into the standard written form. One with an error is passed through as it is."""
    at_most_one(write=write, check=check)
    at_most_one(write=write, diff=diff)
    with Inputs(files, encoding, skip_unfenced=skip_unfenced) as inputs:
        count = 0

        def canonical(readings: Iterator[Reading]) -> Iterator[tuple[Reading, Record | None]]:
            nonlocal count
            for reading in readings:
                count += 1
                yield inputs.check(reading), reading.record

        if write:
            output.say(
                ngettext(
                    "{number} file reformatted",
                    "{number} files reformatted",
                    change_in_place(inputs, canonical),
                )
                + "\n"
            )
        elif check or diff:
            for path in inputs.files():
                with reporting_refusal(inputs, "read", path):
                    _compare(inputs, path, canonical, diff)
            require_records(inputs, count)
        else:
            is_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
            # An old Windows console would print the colours' codes. Windows Terminal sets this.
            has_colours = os.name != "nt" or "WT_SESSION" in os.environ
            change_to_output(inputs, canonical, output.is_terminal() and has_colours and not is_plain)


def _compare(inputs: Inputs, path: str, change: Change, diff: bool) -> None:
    name = name_of(path)
    with inputs.open(path) as stream:
        revision = Revision(stream, name, inputs.encoding)
        parts = [part for part in revision.parts(change) if diff]
    if not revision.differs():
        return
    inputs.fail()
    if not diff:
        output.write_for_people(f"would reformat {visible(name)}\n")
    elif patch := unified_diff([part.old for part in parts], [part.new for part in parts], name):
        # A patch must be exact, but in a CI log it is only read.
        output.write_unchecked(inert_in_logs(patch) if output.is_ci_log() else patch)
    else:
        output.say(f"{visible(name)} would change only in its encoding, to UTF-8 without a BOM\n")
