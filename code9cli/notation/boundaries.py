"""Where one record ends and the next begins. Each function gives -1 if the text so far doesn't tell."""

# mypyc: compile

import re
from typing import Final

from code9cli.game.errors import Fault
from code9cli.game.patterns import lazy_pattern
from code9cli.notation import brackets
from code9cli.notation.lexicon import (
    JSON_OPENING,
    LINE_SPACES,
    MOVE_OR_RESULT,
    NEVER_PROSE,
    QUOTE,
    RESULT,
    SPACE,
    TAG_OPENING,
    unify_line_ends,
)
from code9cli.record.header import TAG_NAME

_LONGEST_PLAIN_TAG: Final = 400
_LOOK_BEHIND: Final = 3
_BRACKETS: Final = rf"(?P<tag>{TAG_OPENING.pattern})|(?P<comment>\{{)|;.*"
_MOVES_AFTER_TAGS: Final = lazy_pattern(rf"{_BRACKETS}|(?P<moves>{MOVE_OR_RESULT})", re.IGNORECASE)
_MOVES_BEFORE_TAGS: Final = lazy_pattern(
    rf"{_BRACKETS}|^{SPACE}*(?P<moves>{NEVER_PROSE})", re.IGNORECASE | re.MULTILINE
)
_ENDS_IN_RESULT: Final = lazy_pattern(rf"{RESULT}\Z", re.IGNORECASE)
_JSON_RECORD: Final = lazy_pattern(JSON_OPENING)
_AFTER_BROKEN_JSON: Final = lazy_pattern(rf'\{{\s*"c9n"|\n(?:(?P<indent>[ \t]*)\{{|{TAG_OPENING.pattern})')
_SURE_STARTS: Final = [
    lazy_pattern(rf"(?P<start>\[)[Cc]9[Nn]{SPACE}*{QUOTE}"),
    lazy_pattern(rf'\n(?<!\]\n)(?<!\]\r\n)(?P<start>\[){TAG_NAME} "'),
    lazy_pattern(r'\n(?P<start>\{)\s*"(?:c9n|tags|order|start)"'),
]


def text_record_end(text: str, start: int) -> int:
    """The end of the C9N record that begins at `start`."""
    end = _next_record_tag(text, start)
    stop = len(text) if end < 0 else end
    if text.find("{", start, stop) >= 0:
        for json in _JSON_RECORD.finditer(text, start + 1, stop):
            before = text[max(start, json.start() - 64) : json.start()]
            # Right after the tags it is the opening comment, whatever it looks like.
            if before.endswith(("\n", "\r")) and not before.rstrip().endswith("]"):
                return json.start()
    return end


def _next_record_tag(text: str, start: int) -> int:
    has_version = text[start : start + 6] == '[C9N "'
    position = _past_plain_tags(text, start) if has_version else start
    if position > start:
        at = text.find("[", position)
        if at > 0 and text[at - 1 : at + 6] == '\n[C9N "':
            return at
    has_tags = has_version = position > start
    no_moves_until = position
    while tag := TAG_OPENING.search(text, position):
        at = tag.start()
        position = tag.end()
        if at > start and text[at - 1] == "\\" and _is_escaped(text, start, at):
            continue
        is_version = tag[1].upper() == "C9N"
        if is_version and has_version:
            return at
        if is_version or _may_begin_record(text, start, at):
            if no_moves_until < at and _has_moves(text[no_moves_until:at], has_tags):
                return at
            no_moves_until = _past_plain_tags(text, at)
            position = max(position, no_moves_until)
        has_tags = True
        has_version = has_version or is_version
    return -1


def _past_plain_tags(text: str, at: int) -> int:
    """Skips lines that each hold just one tag, up to the next that could be a version tag."""
    while True:
        end = text.find("\n", at, at + _LONGEST_PLAIN_TAG)
        if end < at + 5 or end + 4 > len(text) or ord(text[end - 1]) != 93 or ord(text[end - 2]) != 34:  # ] "
            return at
        if text.find("[", at + 1, end) >= 0:
            return at
        at = end + 1
        if ord(text[at]) != 91 or not 65 <= ord(text[at + 1]) <= 122 or ord(text[at + 2]) == 57:  # [ letter 9
            return at


def _is_escaped(text: str, start: int, at: int) -> bool:
    first = at
    while first > start and text[first - 1] == "\\":
        first -= 1
    return (at - first) % 2 == 1


def _may_begin_record(text: str, start: int, at: int) -> bool:
    """Whether the tag at `at` opens a line or follows a result."""
    while at > start and text[at - 1] in LINE_SPACES:
        at -= 1
    if at == start or text[at - 1] in "\r\n":
        return True
    return text[at - 1] != "]" and _ENDS_IN_RESULT.search(text, max(start, at - 16), at) is not None


def _has_moves(text: str, after_tags: bool) -> bool:
    """Whether the text holds a move or a result outside its tags and comments."""
    text = unify_line_ends(text)
    pattern = _MOVES_AFTER_TAGS if after_tags else _MOVES_BEFORE_TAGS
    position = 0
    while found := pattern.search(text, position):
        if found["moves"]:
            return True
        position = found.end()
        try:
            if found["comment"]:
                position = brackets.comment_end(text, found.start())
            elif found["tag"] and (opening := TAG_OPENING.match(text, found.start())):
                position = brackets.read_tag(text, opening)[1]
        except Fault:
            if found["tag"]:
                position = brackets.line_end(text, position)
    return False


def broken_json_end(text: str, start: int, indent: int) -> int:
    """The start of the record after broken JSON, which begins at `start` and is indented by `indent`."""
    for found in _AFTER_BROKEN_JSON.finditer(text, start + 1):
        if found["indent"] is None:
            return found.start()
        if len(found["indent"]) <= indent or text.startswith('"c9n"', found.end()):
            return found.end() - 1
    return -1


def next_sure_start(text: str) -> int:
    """Where to take up reading again, in text from the middle of a record that is too large to keep."""
    if '"' not in text and text.isascii():
        return -1
    found = [pattern.search(text, _LOOK_BEHIND) for pattern in _SURE_STARTS]
    return min([sure.start("start") for sure in found if sure], default=-1)
