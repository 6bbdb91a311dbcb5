"""Prints diagnostics. On a terminal they have colour, and an illegal move comes with the grid."""

import os
import sys
from typing import TextIO

from code9cli.cli import output
from code9cli.record.diagnostics import Finding
from code9cli.view.error_text import as_text


def report(finding: Finding) -> None:
    """To standard error, beside a command's result."""
    if _wants_style(sys.stderr):
        _draw(finding, is_result=False)
    else:
        output.say(as_text(finding))


def report_as_result(finding: Finding) -> None:
    """To standard output, for `validate`."""
    if _wants_style(sys.stdout):
        _draw(finding, is_result=True)
    else:
        output.write_for_people(as_text(finding, is_result=True))


def _wants_style(stream: TextIO) -> bool:
    return stream.isatty() or bool(os.environ.get("FORCE_COLOR"))


def _draw(finding: Finding, is_result: bool) -> None:
    from code9cli.cli.output.console import draw, stderr_console, stdout_console
    from code9cli.view.terminal.error_rows import fault_rows
    from code9cli.view.terminal.theme import Theme

    stream, console = (sys.stdout, stdout_console()) if is_result else (sys.stderr, stderr_console())
    draw(fault_rows(finding, Theme.of(console), with_grid=stream.isatty(), is_result=is_result), console)
