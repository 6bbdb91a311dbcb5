"""Reads the bracketed parts of a record: one tag, or one comment with its values."""

import re

from code9cli.game.errors import Fault
from code9cli.game.patterns import lazy_pattern
from code9cli.notation.escapes import HEX_ESCAPE, unescape
from code9cli.notation.lexicon import QUOTE, SPACE, TAG_OPENING
from code9cli.record.header import TAG_NAME

_IN_TAG = lazy_pattern(rf"\\[\\\"\[]|(?P<close>{QUOTE}{SPACE}*\])|(?P<stop>\n|{TAG_OPENING.pattern})")
_IN_COMMENT = lazy_pattern(rf"{HEX_ESCAPE}|\\[\\{{}}]|[{{}}]")
_VALUE = lazy_pattern(rf"\\[\\\[]|\[%({TAG_NAME})(?=[\s\]])")
_VALUE_END = lazy_pattern(r"\\[\\\[]|\]|\[%[A-Za-z]")
_BRACKET = lazy_pattern(r"[{;()]")
_ROUND_BEFORE = lazy_pattern(r"(?<![\w.-])[0-9]+\Z")

_DOUBLE = r"write \\ for a backslash"


def line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end


def line_start(text: str, at: int) -> int:
    """Looks back only as far as an indentation could go."""
    first = max(0, at - 200)
    return max(first, text.rfind("\n", first, at) + 1)


def read_tag(text: str, opening: re.Match[str]) -> tuple[str, int]:
    """The value of the tag that `opening` matched, and where the tag ends."""
    name, start = opening[1], opening.end()
    spans_lines = name.lower() in ("deal", "position")
    # After a straight quote, a curly one closes the tag only if no straight one does.
    waits_for_straight = opening[0].endswith('"') and not spans_lines
    close = None
    for found in _IN_TAG.finditer(text, start):
        if found["close"] and (found[0][0] == '"' or not waits_for_straight):
            close = found
            break
        if found["close"]:
            close = found
        elif found["stop"] and not (spans_lines and found[0] == "\n"):
            break
    if close is None:
        fault = Fault("bad-tag", f"the {name[:40]} tag is not closed", 'end it with "] on the same line')
        if text[start : line_end(text, start)].rstrip().endswith('\\"]'):
            fault = Fault(
                "bad-tag", f"a backslash keeps the {name[:40]} tag's last quote from closing it", _DOUBLE
            )
        raise fault.placed(opening.start(), line_end(text, start) - opening.start())
    return unescape(text[start : close.start()], start), close.end()


def comment_end(text: str, start: int) -> int:
    """Where the comment that opens at `start` ends."""
    for found in _IN_COMMENT.finditer(text, start + 1):
        if found[0] == "}":
            return found.end()
        if found[0] == "{":
            lines = text.count("\n", start, found.start())
            place = "on the same line" if lines == 0 else f"{lines} line{'s' * (lines > 1)} below"
            message = f"this comment is still open at the next {{, {place}"
            advice = r"close it with }, or write \{ for a brace inside it"
            break
    else:
        found, message, advice = None, "this comment is never closed", "end it with }"
    if "\\}" in text[start : found.start() if found else None]:
        advice += f"\na backslash keeps a }} from closing it: {_DOUBLE}"
    raise Fault("unclosed-comment", message, advice).placed(start)


def split_comment(text: str, start: int, end: int) -> tuple[str, list[tuple[str, str]]]:
    """The prose and the values of the comment from `start` to `end`. A value takes one space with it."""
    body = text[start + 1 : end - 1]
    prose, values, taken = [], [], 0
    for opening in _VALUE.finditer(body) if "[%" in body else ():
        if not opening[1]:
            continue
        stops = (found for found in _VALUE_END.finditer(body, opening.end()) if found[0][0] != "\\")
        close = next(stops, None)
        if close is None or close[0] != "]":
            continue
        value = unescape(body[opening.end() + 1 : close.start()], start + opening.end() + 2)
        values.append((opening[1], value))
        before = body[taken : opening.start()]
        prose.append(unescape(before, start + 1 + taken))
        taken = close.end() + body.startswith(" ", close.end())
    rest = unescape(body[taken:], start + 1 + taken)
    joined = "".join(prose) + rest
    return joined.removesuffix(" ") if values and not rest else joined, values


def read_line_comment(text: str, start: int) -> tuple[str, int]:
    """The text of the `;` comment at `start`, and where it ends."""
    end = line_end(text, start)
    comment = text[start + 1 : end]
    if "{" not in comment.partition("}")[0] and "}" in comment:
        # With the { of "{good; or is it?} 9Dx3C" lost, the move would otherwise vanish into this comment.
        raise stray_bracket("}").placed(text.index("}", start))
    return comment.strip(), end


def stray_bracket(bracket: str) -> Fault:
    if bracket == "[":
        return Fault(
            "stray-bracket", "this [ is among the moves", 'tags look like [Name "value"] and come first'
        )
    opener = {")": "(", "}": "{", "]": "["}[bracket]
    return Fault(
        "stray-bracket", f"this {bracket} closes nothing", f"remove it, or add the {opener} before it"
    )


def unclosed_variation(text: str, openings: list[int]) -> Fault | None:
    """The fault, if one of the variations that are open at `openings` is never closed."""
    position = openings[0]
    still_open: list[int] = []
    while found := _BRACKET.search(text, position):
        position = found.end()
        if found[0] == "(":
            still_open.append(found.start())
        elif found[0] == ";":
            position = line_end(text, position)
        elif found[0] == "{":
            try:
                position = comment_end(text, found.start())
            except Fault:
                return None
        elif not _ROUND_BEFORE.search(text, max(0, found.start() - 8), found.start()):
            still_open.pop()
            if not still_open:
                return None
    at = max(opening for opening in still_open[: len(openings)] if opening <= openings[-1])
    return never_closed(at)


def never_closed(opening: int) -> Fault:
    return Fault("unclosed-variation", "this variation is never closed", "end it with )").placed(opening)
