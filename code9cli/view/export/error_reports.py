"""Diagnostics as JSON and as GitHub workflow commands."""

from dataclasses import asdict

from code9cli.notation.json_writer import json_text
from code9cli.record.diagnostics import Diagnostic, Finding
from code9cli.view.safe_text import visible


def as_json(finding: Finding) -> str:
    found = finding.diagnostic
    end_line, end_column = finding.end or (found.line, found.column)
    return json_text(asdict(found) | {"end_line": end_line, "end_column": end_column}) + "\n"


def as_github(diagnostic: Diagnostic) -> str:
    file = _workflow_text(diagnostic.file).replace(":", "%3A").replace(",", "%2C")
    place = f"file={file},line={diagnostic.line},col={diagnostic.column},title={diagnostic.code}"
    # GitHub marks only ten lines a step, and its log shows nothing but the message.
    opening = f"{diagnostic.file}:{diagnostic.line}:{diagnostic.column}: {diagnostic.message}"
    message = "\n".join(filter(None, [opening, diagnostic.help]))
    return f"::{diagnostic.severity} {place}::{_workflow_text(message)}\n"


def _workflow_text(text: str) -> str:
    return visible(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
