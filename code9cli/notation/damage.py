"""Names the cause when a record has been through a program that changed it. It is not repaired."""

from code9cli.game.errors import Fault
from code9cli.game.patterns import lazy_pattern
from code9cli.notation.grammar import STARTS_MOVES, TAG_OPENING, line_end

_RTF = "this is RTF, as a word processor saves it", "save the file as plain text"
_SIGNS_IN_A_LINE = [
    (
        lazy_pattern(r"^\s*>"),
        "this line starts with >, as text quoted in a mail does",
        "remove every line's >",
    ),
    (lazy_pattern(r'\\par\b|"\]\\$'), *_RTF),
    (
        lazy_pattern(r'\[\w+ ""[^\]]+""\]|\{""\w+""'),
        "the quotes here are doubled, as a spreadsheet writes them",
        "copy the text from inside the cell, not the cell",
    ),
    (lazy_pattern(r"^%"), "a line that starts with % is chess notation", "start a comment with ; instead"),
]
_LONGEST_LINE = 2000


def with_cause(fault: Fault, text: str) -> Fault:
    """The fault or, if its line shows what has happened to the record, one that says so."""
    at = max(0, fault.at)
    first = max(0, at - _LONGEST_LINE)
    line = text[max(first, text.rfind("\n", first, at) + 1) : min(line_end(text, at), at + _LONGEST_LINE)]
    if fault.code.startswith("too-") or not line:
        return fault
    if "\0" in line:
        return _utf_16_in_utf_8().placed(at)
    if text.startswith("{\\rtf"):
        return Fault(fault.code, *_RTF).placed(0, 5)
    if text.startswith('"'):
        line += text[:_LONGEST_LINE]
    for sign, message, advice in _SIGNS_IN_A_LINE:
        if (not fault.position or fault.code == "bad-move") and sign.search(line):
            return Fault(fault.code, message, advice).placed(at, fault.width)
    return fault


def refuse_other_encoding(prose: str, at: int) -> None:
    """Text that was added in another encoding than the file's would otherwise pass for a comment."""
    if "\0" in prose:
        raise _utf_16_in_utf_8().placed(at)
    for encoding in ("utf-16-le", "utf-16-be"):
        meant = prose[:8].encode(encoding, "replace").decode("latin-1")
        is_plain = meant.isascii() and "\0" not in meant
        if is_plain and (STARTS_MOVES.match(meant) or TAG_OPENING.match(meant)):
            message = "this was added as UTF-8 to a file saved as UTF-16"
            raise Fault("bad-encoding", message, "remove it, and add moves with `code9 move`").placed(at)


def _utf_16_in_utf_8() -> Fault:
    message = "this line holds NUL bytes: it looks like UTF-16, as Windows PowerShell's >> adds it"
    return Fault("bad-encoding", message, "remove it, and add moves with `code9 move`")
