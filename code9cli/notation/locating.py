"""Turns a fault's offset into a line, a column and an excerpt. Good records never pay for this."""

from typing import Literal

from code9cli.game.errors import Fault
from code9cli.notation.brackets import line_end
from code9cli.notation.lexicon import unify_line_ends
from code9cli.notation.splitter import Piece
from code9cli.record.diagnostics import Diagnostic, Finding

_WHOLE_LINE = 140
_CONTEXT = 32
# These concern a whole input, which may be anything: an excerpt would be noise.
_NO_EXCERPT = ("not-c9n", "damaged-gzip", "too-large")


def finding_at(
    fault: Fault, severity: Literal["error", "warning"], text: str, piece: Piece, file: str, record: int
) -> Finding:
    at = max(0, fault.at)
    if "\r" in text:
        at, text = len(unify_line_ends(text[:at])), unify_line_ends(text)
    start, end = text.rfind("\n", 0, at) + 1, line_end(text, at)
    line = piece.line + text.count("\n", 0, at)
    column = at - start + (piece.column if start == 0 else 1)
    diagnostic = Diagnostic(file, line, column, record, severity, fault.code, fault.message, fault.help)
    if fault.code in _NO_EXCERPT:
        return Finding(diagnostic)
    first, last = (
        (start, end) if end - start <= _WHOLE_LINE else (max(start, at - _CONTEXT), min(end, at + _CONTEXT))
    )
    before, after = "..." * (first > start), "..." * (last < end)
    width = max(1, min(fault.width, last - at))
    return Finding(
        diagnostic, before + text[first:last] + after, len(before) + at - first, width, fault.position
    )
