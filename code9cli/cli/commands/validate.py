from collections import Counter
from enum import StrEnum
from typing import Annotated

import typer

from code9cli.cli import output
from code9cli.cli.inputs import Inputs, name_of
from code9cli.cli.options import Encoding, Files, SkipUnfenced
from code9cli.cli.output.reporting import report_as_result
from code9cli.files.read import is_markdown
from code9cli.game.errors import Fault
from code9cli.game.wording import Phrase
from code9cli.language import ngettext, thousands
from code9cli.record.diagnostics import Diagnostic, Finding
from code9cli.view.export.error_reports import as_github, as_json

EXAMPLES = ("code9 validate game.c9n", "code9 validate games/ --strict --format github")


class ReportFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"


def command(
    files: Files = None,
    format: Annotated[
        ReportFormat, typer.Option(help="How to write the errors and warnings.")
    ] = ReportFormat.TEXT,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    skip_unfenced: SkipUnfenced = False,
    encoding: Encoding = None,
) -> None:
    """Check the syntax, the deal, every move and variation, and the result."""
    found: Counter[str] = Counter()

    def report(finding: Finding) -> None:
        found[finding.diagnostic.severity] += 1
        if strict or finding.diagnostic.severity == "error":
            inputs.fail()
        if format == ReportFormat.TEXT:
            report_as_result(finding)
        else:
            output.write(as_json(finding) if format == ReportFormat.JSON else as_github(finding.diagnostic))

    with Inputs(files, encoding, report, skip_unfenced) as inputs:
        records = paths = 0
        for path in inputs.files():
            paths += 1
            before = records, inputs.unreadable
            for reading in inputs.readings_of(path, check_prose=True):
                records += 1
                if reading.findings or reading.has_conflict:
                    # Not at the top, so that checking good records starts sooner.
                    from code9cli.notation.recovery import all_findings

                    for finding in all_findings(reading):
                        report(finding)
            if (records, inputs.unreadable) == before and not is_markdown(path):
                report(_no_records(name_of(path), Phrase("the input holds no record")))
        if paths == 0 and not inputs.status and not skip_unfenced:
            report(_no_records(inputs.paths[0], Phrase("the folder holds no *.c9n or *.c9n.gz file")))
        output.flush()
        checked = ngettext(
            "{count} record checked", "{count} records checked", records, count=thousands(records)
        )
        errors = ngettext("{count} error", "{count} errors", found["error"], count=thousands(found["error"]))
        warnings = ngettext(
            "{count} warning", "{count} warnings", found["warning"], count=thousands(found["warning"])
        )
        output.say(f"{checked}: {errors}, {warnings}\n")


def _no_records(file: str, message: Phrase) -> Finding:
    diagnostic = Diagnostic(file, 1, 1, 1, "error", "no-records", str(message), "")
    return Finding(diagnostic, fault=Fault("no-records", message))
