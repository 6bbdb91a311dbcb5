"""The layout of a diagnostic. It needs no rich, so that a pipe gets its errors quickly."""

from collections.abc import Callable

from code9cli.game.errors import Code9Error
from code9cli.game.wording import Phrase
from code9cli.language import _, worded
from code9cli.record.diagnostics import Finding
from code9cli.view.safe_text import visible

StyledText = tuple[str, str]
"""A text and its role: place, alarm, message, gutter, help or plain."""

SEVERITIES = {"error": Phrase("error"), "warning": Phrase("warning"), "note": Phrase("note")}


def explain(error: Code9Error) -> tuple[str, str]:
    """The error's message and help, in the player's language."""
    message, *help = map(worded, getattr(error, "phrases", [error.message, error.help]))
    return message, "\n".join(help)


def diagnostic_lines(
    finding: Finding, safe: Callable[[str], str], is_result: bool = False
) -> tuple[list[list[StyledText]], list[list[StyledText]]]:
    """The lines of the fault with its excerpt, and the lines of help.

    Editors parse the first line, so nothing is wrapped, and in the result of `validate` the severity is
    not translated.
    """
    found = finding.diagnostic
    severity = found.severity if is_result else worded(SEVERITIES[found.severity])
    place, kind = f"{safe(found.file)}:{found.line}:{found.column}: ", f"{severity}[{found.code}]"
    message, *help = map(worded, finding.phrases)
    lines = [[(place, "place"), (kind, "alarm"), (f": {safe(message)}", "message")]]
    if finding.excerpt:
        before, wrong, after = map(safe, finding.excerpt_parts())
        number, carets = f"{found.line:>5}", " " * _cells(before) + "^" * max(_cells(wrong), 1)
        lines.append([(f"{number} | ", "gutter"), (before, "plain"), (wrong, "alarm"), (after, "plain")])
        lines.append([(f"{' ' * len(number)} | ", "gutter"), (carets, "alarm")])
    return lines, [[(f"   {_('help')}", "help"), (f": {safe(line)}", "plain")] for line in help if line]


def _cells(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def as_text(finding: Finding, is_result: bool = False) -> str:
    lines, help = diagnostic_lines(finding, visible, is_result)
    return "".join("".join(text for text, _role in line) + "\n" for line in lines + help)
