"""Names the cause when another program has damaged a record: git, a mail client, a word processor.

Nothing is repaired. The error keeps its code, and gets a message that says what happened.
"""

from code9cli.game.errors import Fault
from code9cli.game.patterns import lazy_pattern
from code9cli.game.wording import Phrase
from code9cli.notation.grammar import STARTS_MOVES, TAG_OPENING, line_end

CONFLICT_ADVICE = (
    Phrase("this is an unresolved git conflict"),
    Phrase("keep the version that you want, and remove the lines <<<<<<<, ======= and >>>>>>>"),
)
# Not =======, which people also type between games.
_CONFLICT_MARKER = lazy_pattern(r"(?m)^(?:<{7,}|>{7,})(?!\S)")
_RTF = Phrase("this is RTF, as a word processor saves it"), Phrase("save the file as plain text")
_UTF_16 = Phrase("this line holds NUL bytes: it looks like UTF-16, as Windows PowerShell's >> adds it")
_USE_MOVE = Phrase("remove it, and add moves with `code9 move`")
_SYMPTOMS = [
    (lazy_pattern(r"<{7}|>{7}|^\s*(?:={7}\s*$|\|{7})"), *CONFLICT_ADVICE),
    (
        lazy_pattern(r"^\s*>"),
        Phrase("this line starts with >, as text quoted in a mail does"),
        Phrase("remove every line's >"),
    ),
    (lazy_pattern(r'\\par\b|"\]\\$'), *_RTF),
    (
        lazy_pattern(r'\[\w+ ""[^\]]+""\]|\{""\w+""'),
        Phrase("the quotes here are doubled, as a spreadsheet writes them"),
        Phrase("copy the text from inside the cell, not the cell"),
    ),
    (
        lazy_pattern(r"^%"),
        Phrase("a line that starts with % is chess notation"),
        Phrase("start a comment with ; instead"),
    ),
]
_LONGEST_LINE = 2000


def with_cause(fault: Fault, text: str) -> Fault:
    """A fault that names the damage, if the record's text shows any. Otherwise `fault` itself."""
    at = max(0, fault.at)
    first = max(0, at - _LONGEST_LINE)
    line = text[max(first, text.rfind("\n", first, at) + 1) : min(line_end(text, at), at + _LONGEST_LINE)]
    if fault.code.startswith("too-") or not line:
        return fault
    if "\0" in line:
        return Fault("bad-encoding", _UTF_16, _USE_MOVE).placed(at)
    if text.startswith("{\\rtf"):
        return Fault(fault.code, *_RTF).placed(0, 5)
    if fault.position and fault.code != "bad-move":
        return fault  # a move that was understood, and is illegal
    if marker := _CONFLICT_MARKER.search(text):
        return Fault(fault.code, *CONFLICT_ADVICE).placed(marker.start(), len(marker[0]))
    if text.startswith('"'):
        line += text[:_LONGEST_LINE]
    for symptom, message, advice in _SYMPTOMS:
        if symptom.search(line):
            return Fault(fault.code, message, advice).placed(at, fault.width)
    return fault


def refuse_damaged_prose(prose: str, at: int, is_before_tags: bool) -> None:
    """Raises a Fault for a conflict marker or text in another encoding, which would pass for a comment."""
    if _CONFLICT_MARKER.match(prose):
        raise Fault("bad-tag" if is_before_tags else "bad-move", *CONFLICT_ADVICE).placed(at)
    if "\0" in prose:
        raise Fault("bad-encoding", _UTF_16, _USE_MOVE).placed(at)
    for encoding in ("utf-16-le", "utf-16-be"):
        meant = prose[:8].encode(encoding, "replace").decode("latin-1")
        is_plain = meant.isascii() and "\0" not in meant
        if is_plain and (STARTS_MOVES.match(meant) or TAG_OPENING.match(meant)):
            message = Phrase("this was added as UTF-8 to a file saved as UTF-16")
            raise Fault("bad-encoding", message, _USE_MOVE).placed(at)
