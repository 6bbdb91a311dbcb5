"""Diagnostics as plain text, as JSON and as GitHub workflow commands."""

from dataclasses import asdict

from code9cli.notation.json_writer import json_text
from code9cli.record.diagnostics import Diagnostic, Finding
from code9cli.view.safe_text import visible


def excerpt_lines(finding: Finding) -> tuple[str, str, int, int]:
    """The gutter, the faulty line, and the offset and width of the fault in terminal cells."""
    excerpt, caret = finding.excerpt, finding.caret
    before, fault = visible(excerpt[:caret]), visible(excerpt[caret : caret + finding.width])
    return f"{finding.diagnostic.line:>5}", visible(excerpt), _cells(before), max(1, _cells(fault))


def _cells(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def as_text(finding: Finding) -> str:
    lines = [visible(str(finding.diagnostic))]
    if finding.excerpt:
        gutter, excerpt, offset, width = excerpt_lines(finding)
        lines += [f"{gutter} | {excerpt}", f"{' ' * len(gutter)} | {' ' * offset}{'^' * width}"]
    lines += [f"   help: {visible(advice)}" for advice in finding.diagnostic.help.split("\n") if advice]
    return "\n".join(lines) + "\n"


def as_json(diagnostic: Diagnostic) -> str:
    return json_text(asdict(diagnostic)) + "\n"


def as_github(diagnostic: Diagnostic) -> str:
    file = _workflow_text(diagnostic.file).replace(":", "%3A").replace(",", "%2C")
    place = f"file={file},line={diagnostic.line},col={diagnostic.column},title={diagnostic.code}"
    # GitHub marks only ten lines a step, and its log shows nothing but the message.
    opening = f"{diagnostic.file}:{diagnostic.line}:{diagnostic.column}: {diagnostic.message}"
    message = "\n".join(filter(None, [opening, diagnostic.help]))
    return f"::{diagnostic.severity} {place}::{_workflow_text(message)}\n"


def _workflow_text(text: str) -> str:
    return visible(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
