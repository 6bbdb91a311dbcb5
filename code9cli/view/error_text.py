"""The layout of a diagnostic. It needs no rich, so that a pipe gets its errors quickly."""

from collections.abc import Callable

from code9cli.language import _, worded
from code9cli.record.diagnostics import Finding
from code9cli.view.safe_text import visible

Part = tuple[str, str]
"""A text and its role: place, alarm, message, gutter, help or plain."""


def diagnostic_lines(
    finding: Finding, safe: Callable[[str], str]
) -> tuple[list[list[Part]], list[list[Part]]]:
    """The fault with its excerpt, and the help. Nothing is wrapped, so editors can read the first line."""
    found = finding.diagnostic
    place, kind = f"{safe(found.file)}:{found.line}:{found.column}: ", f"{found.severity}[{found.code}]"
    message, *help = map(worded, finding.fault.phrases) if finding.fault else [found.message, found.help]
    lines = [[(place, "place"), (kind, "alarm"), (f": {safe(message)}", "message")]]
    if finding.excerpt:
        text, start, end = finding.excerpt, finding.caret, finding.caret + finding.width
        before, wrong, after = (safe(part) for part in (text[:start], text[start:end], text[end:]))
        number, carets = f"{found.line:>5}", " " * _cells(before) + "^" * max(_cells(wrong), 1)
        lines.append([(f"{number} | ", "gutter"), (before, "plain"), (wrong, "alarm"), (after, "plain")])
        lines.append([(f"{' ' * len(number)} | ", "gutter"), (carets, "alarm")])
    return lines, [[(f"   {_('help')}", "help"), (f": {safe(line)}", "plain")] for line in help if line]


def _cells(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def as_text(finding: Finding) -> str:
    lines, help = diagnostic_lines(finding, visible)
    return "".join("".join(text for text, _role in line) + "\n" for line in lines + help)
