"""Decodes any JSON, keeping what a diagnostic needs: a key that is given twice, and each value's offset.

This uses the standard decoder because msgspec reports neither, and can't stop after one value of several.
"""

import json
import re

from code9cli.game.errors import Fault
from code9cli.game.patterns import lazy_pattern
from code9cli.notation import short_cuts
from code9cli.record import limits

JsonPath = tuple[str | int, ...]

_STRING_PART = lazy_pattern(r'\\.|"', re.DOTALL)
_SEPARATORS = lazy_pattern(r"[\s,:]*")
# More than any record within the limits has. Decoding that many would take hundreds of megabytes.
_MAX_CONTAINERS = 10 * limits.MAX_PLIES


class DoubledKey(dict[str, object]):
    """An object that gives `key` twice."""

    key = ""


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    plain = dict(pairs)
    if len(plain) == len(pairs):
        return plain
    doubled = DoubledKey()
    for key, value in pairs:
        if key in doubled:
            doubled.key = key
        doubled[key] = value
    return doubled


_DECODER = json.JSONDecoder(object_pairs_hook=_object, strict=False)


def decode_json(text: str, start: int = 0) -> tuple[object, int]:
    """The value at `start`, and where it ends. Raises a Fault, placed at the end if the text stops short."""
    if decoded := short_cuts.decode_json_line(text, start):
        return decoded
    if len(text) - start > _MAX_CONTAINERS and _too_many_containers(text, start):
        raise limits.too_many_plies().placed(start)
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        if error.msg.startswith("Unterminated") or not text[error.pos : error.pos + 80].strip():
            raise Fault("bad-json", "the JSON stops short of its end").placed(len(text.rstrip())) from None
        reason = error.msg.removesuffix(" at")
        raise Fault("bad-json", f"broken JSON: {reason[0].lower()}{reason[1:]}").placed(error.pos) from None
    except RecursionError:
        raise limits.too_deep().placed(start) from None
    except ValueError:
        raise Fault("bad-json", "broken JSON: a number is far too long").placed(start) from None


def _too_many_containers(text: str, start: int) -> bool:
    end = text.find('\n{"', start)
    text = text[start:end] if end >= 0 else text[start:]
    if text.count("{") + text.count("[") <= _MAX_CONTAINERS:
        return False
    containers, outside_from, in_string = 0, 0, False
    for found in _STRING_PART.finditer(text + '"'):
        if found[0] == '"':
            if not in_string:
                outside = text[outside_from : found.start()]
                containers += outside.count("{") + outside.count("[")
                if containers > _MAX_CONTAINERS:
                    return True
            in_string, outside_from = not in_string, found.end()
    return False


def locate(text: str, path: JsonPath) -> tuple[int, int]:
    """The offset and width of the value that a path leads to, in valid JSON."""

    def skip(position: int) -> int:
        separators = _SEPARATORS.match(text, position)
        return separators.end() if separators else position

    def past_value(position: int) -> int:
        return skip(_DECODER.raw_decode(text, position)[1])

    position = 0
    for step in path:
        position = skip(position + 1)
        if isinstance(step, int):
            for _ in range(step):
                position = past_value(position)
        else:
            while _DECODER.raw_decode(text, position)[0] != step:
                position = past_value(past_value(position))
            position = past_value(position)
    is_container = text[position] in "{["
    return position, 1 if is_container else _DECODER.raw_decode(text, position)[1] - position
