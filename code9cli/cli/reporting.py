"""Prints diagnostics."""

from code9cli.cli import output
from code9cli.record.diagnostics import Finding
from code9cli.view.diagnostics import as_text


def report(finding: Finding) -> None:
    """To standard error, beside a command's result."""
    output.say(as_text(finding))


def report_as_result(finding: Finding) -> None:
    """To standard output, for `validate`."""
    output.write_for_people(as_text(finding))
