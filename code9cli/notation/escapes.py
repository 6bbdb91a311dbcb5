"""How any text at all is kept in a tag, a comment or a value."""

# mypyc: compile

import re

from code9cli.game.errors import Fault
from code9cli.game.patterns import lazy_pattern
from code9cli.notation.lexicon import QUOTE, SPACE
from code9cli.record.header import TAG_NAME

HEX_ESCAPE = r"\\u\{[0-9A-Fa-f]{1,8}\}"
CONTROLS = r"\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff"
"""All but the line break. The bidi overrides count as controls: they would reorder the moves round them."""

_ESCAPE = lazy_pattern(rf'{HEX_ESCAPE}|\\[\\"{{}}\[]')
_IN_TAG = lazy_pattern(rf'[\\"\n{CONTROLS}]|\[(?={SPACE}*{TAG_NAME}{SPACE}*(?:{QUOTE}|\Z))')
_IN_COMMENT = lazy_pattern(rf"[\\{{}}{CONTROLS}]|\[(?=%[A-Za-z]|{SPACE}*{TAG_NAME}{SPACE}*{QUOTE})")
_IN_VALUE = lazy_pattern(rf"[\]\n]|{_IN_COMMENT.pattern}")


def _escape(found: re.Match[str]) -> str:
    character = found[0]
    return "\\" + character if character in '\\"{}[' else f"\\u{{{ord(character):X}}}"


def escape_tag(text: str) -> str:
    is_plain = text.isprintable() and '"' not in text and "\\" not in text and "[" not in text
    return text if is_plain else _IN_TAG.sub(_escape, text)


def escape_comment(text: str) -> str:
    return _IN_COMMENT.sub(_escape, text)


def escape_value(text: str) -> str:
    return _IN_VALUE.sub(_escape, text)


def unescape(text: str, at: int) -> str:
    """`at` is where the text stands in its record."""

    def character(found: re.Match[str]) -> str:
        if len(found[0]) == 2:
            return found[0][1]
        number = int(found[0][3:-1], 16)
        if number > 0x10FFFF or 0xD800 <= number <= 0xDFFF:
            fault = Fault("bad-escape", f"{found[0]} is not a Unicode character", r"write \\ for a backslash")
            raise fault.placed(at + found.start(), len(found[0]))
        return chr(number)

    return _ESCAPE.sub(character, text) if "\\" in text else text
