"""The syntax of C9N text that the splitter, the reader and the writer share.

First the patterns, then the escapes, then the parts in brackets: tags, comments and variations.
"""

# mypyc: compile

import re

from code9cli.game.errors import Fault
from code9cli.game.patterns import lazy_pattern
from code9cli.game.spelling import DASHES, INDONESIAN_SUITS, INVISIBLE, SUIT_SIGNS, WORD_TARGETS
from code9cli.game.wording import Phrase
from code9cli.record.tags import TAG_NAME

# Records are split before their encoding is known, so these also match undecoded Windows-1252 bytes.
QUOTE = r'["“”„‟\udc84\udc93\udc94]'
LINE_SPACES = (
    " \t\f\v\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, [*range(0x2000, 0x200B), 0xDCA0])) + INVISIBLE
)
SPACE = f"[{LINE_SPACES}]"

TAG_OPENING = lazy_pattern(rf"\[{SPACE}*({TAG_NAME}){SPACE}*{QUOTE}")
BLANK = lazy_pattern(rf"[\s{INVISIBLE}]*")
FENCE = r"(?:`{3,}|~{3,})(?:\w+[ \t]*$)?"

_DASH = rf"[-{DASHES}\udc96\udc97]"
_SIGN = f"[{SUIT_SIGNS}][\ufe0e\ufe0f]?"
_PIECE = f"(?:[a1-9](?:[shdc]|{_SIGN})|{_SIGN}[a1-9]|[a-f][1-6])"
_WORD_TARGET = "|".join(WORD_TARGETS)
_WORD_END = r"(?![\w'’])"
MOVE = rf"{_PIECE}(?:{_DASH}|[x×\udcd7])?(?:{_PIECE}|{_WORD_TARGET}){_WORD_END}"
_SUIT = f"(?:[shdc]|{_SIGN}|spades|hearts|diamonds|clubs|{'|'.join(INDONESIAN_SUITS)})"
RESULT = rf"(?:\*|draw|{_SUIT}{_DASH}(?:wins|loses)|1{_DASH}0|0{_DASH}1|1/2{_DASH}1/2|½{_DASH}½)"
MOVE_OR_RESULT = rf"\*|(?<!\w)(?:{MOVE}|(?:{RESULT}|pass){_WORD_END})"

ROUND = rf"[0-9]+(?:[.)…]+(?![0-9.])|[.)…]+(?={_PIECE}))"
_MISTYPED_MOVE = rf"(?:[0-9]{{1,2}}[a-z]|[a-z][0-9])(?:{_DASH}|[x×])\w"
# "As expected" and "9D was the key" are prose, but "9D left" and "9D lefft" are mistyped moves.
_OTHER_WORD = rf"[,:]? +(?!(?:{_WORD_TARGET}|to|takes|x|pass|a[shdc])\b|{MOVE})[^\W\d_]+{_WORD_END}"
_SENTENCE = rf"a[shdc]{_OTHER_WORD}|{_PIECE}(?:{_OTHER_WORD}){{2}}"
NEVER_PROSE = (
    rf"(?:{ROUND}|{MOVE}|(?!{_SENTENCE}){_PIECE}(?:{_WORD_END}|[x×])|{_MISTYPED_MOVE}"
    rf"|(?:{RESULT}|pass){SPACE}*(?=[\r\n{{;(!?,`]|\Z|{ROUND}|{MOVE}))"
)
"""The start of a line of moves, even where prose may stand."""
STARTS_MOVES = lazy_pattern(rf"(?:\({SPACE}*)?{NEVER_PROSE}", re.IGNORECASE)

ONLY_MOVES = lazy_pattern(rf"(?:(?:{ROUND} *)?{MOVE}[ ;,]*){{1,200}}", re.IGNORECASE)

JSON_OPENING = r'\{\s*"(?:c9n|tags|order|players|start|comment|values|moves|result)"\s*:'


def unify_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


HEX_ESCAPE = r"\\u\{[0-9A-Fa-f]{1,8}\}"
CONTROLS = r"\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff"
"""Control characters, except the line break. Bidi overrides count: they would reorder the moves."""

_ESCAPE = lazy_pattern(rf'{HEX_ESCAPE}|\\[\\"{{}}\[]')
_TO_ESCAPE_IN_TAG = lazy_pattern(rf'[\\"\n{CONTROLS}]|\[(?={SPACE}*{TAG_NAME}{SPACE}*(?:{QUOTE}|\Z))')
_TO_ESCAPE_IN_COMMENT = lazy_pattern(rf"[\\{{}}{CONTROLS}]|\[(?=%[A-Za-z]|{SPACE}*{TAG_NAME}{SPACE}*{QUOTE})")
_TO_ESCAPE_IN_VALUE = lazy_pattern(rf"[\]\n]|{_TO_ESCAPE_IN_COMMENT.pattern}")


def _escape(found: re.Match[str]) -> str:
    character = found[0]
    return "\\" + character if character in '\\"{}[' else f"\\u{{{ord(character):X}}}"


def escape_tag(text: str) -> str:
    is_plain = text.isprintable() and '"' not in text and "\\" not in text and "[" not in text
    return text if is_plain else _TO_ESCAPE_IN_TAG.sub(_escape, text)


def _is_plain(text: str) -> bool:
    return text.isprintable() and not ("\\" in text or "[" in text or "{" in text or "}" in text)


def escape_comment(text: str) -> str:
    return text if _is_plain(text) else _TO_ESCAPE_IN_COMMENT.sub(_escape, text)


def escape_value(text: str) -> str:
    return text if _is_plain(text) and "]" not in text else _TO_ESCAPE_IN_VALUE.sub(_escape, text)


def unescape(text: str, at: int) -> str:
    """Raises a Fault for a bad escape. `at` is the text's offset in its record."""

    def character(found: re.Match[str]) -> str:
        if len(found[0]) == 2:
            return found[0][1]
        number = int(found[0][3:-1], 16)
        if number > 0x10FFFF or 0xD800 <= number <= 0xDFFF:
            message = Phrase("{text} is not a Unicode character", text=found[0])
            advice = Phrase("write \\\\ for a backslash")
            raise Fault("bad-escape", message, advice).placed(at + found.start(), len(found[0]))
        return chr(number)

    return _ESCAPE.sub(character, text) if "\\" in text else text


_IN_TAG = lazy_pattern(rf"\\[\\\"\[]|(?P<close>{QUOTE}{SPACE}*\])|(?P<stop>\n|{TAG_OPENING.pattern})")
_IN_COMMENT = lazy_pattern(rf"{HEX_ESCAPE}|\\[\\{{}}]|[{{}}]")
_VALUE = lazy_pattern(rf"\\[\\\[]|\[%({TAG_NAME})(?=[\s\]])")
_VALUE_END = lazy_pattern(r"\\[\\\[]|\]|\[%[A-Za-z]")
_BRACKET = lazy_pattern(r"[{;()]")
_ROUND_BEFORE = lazy_pattern(r"(?<![\w.-])[0-9]+\Z")

_DOUBLE_THE_BACKSLASH = Phrase("write \\\\ for a backslash")


def line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end


def line_start(text: str, at: int) -> int:
    """Looks back no further than any real indentation, so that a huge line costs no more."""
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
        message = Phrase("the {tag} tag is not closed", tag=name[:40])
        advice = Phrase('end it with "] on the same line')
        if text[start : line_end(text, start)].rstrip().endswith('\\"]'):
            message = Phrase("a backslash keeps the {tag} tag's last quote from closing it", tag=name[:40])
            advice = _DOUBLE_THE_BACKSLASH
        raise Fault("bad-tag", message, advice).placed(
            opening.start(), line_end(text, start) - opening.start()
        )
    return unescape(text[start : close.start()], start), close.end()


def tag_end(text: str, start: int) -> int:
    """Where the tag at `start` ends, or `start` if no whole tag stands there."""
    opening = TAG_OPENING.match(text, start)
    try:
        return read_tag(text, opening)[1] if opening else start
    except Fault:
        return start


def comment_end(text: str, start: int) -> int:
    """Where the comment that opens at `start` ends. Raises a Fault if it is not closed."""
    for found in _IN_COMMENT.finditer(text, start + 1):
        if found[0] == "}":
            return found.end()
        if found[0] == "{":
            lines = text.count("\n", start, found.start())
            place = Phrase("{number} lines below", number=lines) if lines > 1 else Phrase("1 line below")
            place = place if lines else Phrase("on the same line")
            message = Phrase("this comment is still open at the next {{, {place}", place=place)
            advice = Phrase("close it with }}, or write \\{{ for a brace inside it")
            break
    else:
        found, message, advice = None, Phrase("this comment is never closed"), Phrase("end it with }}")
    fault = Fault("unclosed-comment", message, advice).placed(start)
    if "\\}" in text[start : found.start() if found else None]:
        fault.advise(Phrase("a backslash keeps a }} from closing it: {advice}", advice=_DOUBLE_THE_BACKSLASH))
    raise fault


def read_comment(text: str, start: int) -> tuple[str, list[tuple[str, str]], int]:
    """The prose, the `[%name value]` pairs and the end of the comment that opens at `start`.

    Each value is cut out of the prose together with one space of any kind. Space between values is no prose.
    """
    end = comment_end(text, start)
    body = text[start + 1 : end - 1]
    values: list[tuple[str, str]] = []
    prose, taken = [], 0
    for opening in _VALUE.finditer(body) if "[%" in body else ():
        if not opening[1]:
            continue
        stops = (found for found in _VALUE_END.finditer(body, opening.end()) if found[0][0] != "\\")
        close = next(stops, None)
        if close is None or close[0] != "]":
            continue
        value = unescape(body[opening.end() + 1 : close.start()], start + opening.end() + 2)
        before = body[taken : opening.start()]
        if not (values and before.isspace()):
            prose.append(unescape(before, start + 1 + taken))
        values.append((opening[1], value))
        taken = close.end() + body[close.end() : close.end() + 1].isspace()
    rest = unescape(body[taken:], start + 1 + taken)
    joined = "".join(prose) + rest
    return joined[:-1] if values and not rest and joined[-1:].isspace() else joined, values, end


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
            "stray-bracket",
            Phrase("this [ is among the moves"),
            Phrase('tags look like [Name "value"] and come first'),
        )
    opener = {")": "(", "}": "{", "]": "["}[bracket]
    return Fault(
        "stray-bracket",
        Phrase("this {bracket} closes nothing", bracket=bracket),
        Phrase("remove it, or add the {opener} before it", opener=opener),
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
    return Fault(
        "unclosed-variation", Phrase("this variation is never closed"), Phrase("end it with )")
    ).placed(opening)
