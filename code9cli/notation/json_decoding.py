"""JSON text to data, with what plain decoding would hide: a key given twice, and where each value stands."""

import json
import re

from code9cli.game.errors import Fault
from code9cli.game.patterns import lazy_pattern
from code9cli.game.wording import quoted
from code9cli.notation.json_writer import bare_moves
from code9cli.record import limits

JsonPath = tuple[str | int, ...]

_LONGEST_QUICK_LINE = 1 << 16
_MOVES = '"moves": ['
_STRING_PART = lazy_pattern(r'\\.|"', re.DOTALL)
_SEPARATORS = lazy_pattern(r"[\s,:]*")
# More than any record within the limits has. Decoding that many would take hundreds of megabytes.
_MOST_CONTAINERS = 10 * limits.MOST_PLIES


class DoubledKey(dict[str, object]):
    """An object that gives `key` twice, which plain decoding would hide."""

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
    return decode_written(text, start) or decode_any(text, start)


def decode_written(text: str, start: int) -> tuple[object, int] | None:
    """A short cut for a line that we wrote. Moves with no notes, and their right squares, come as text."""
    end = text.find("\n", start, start + _LONGEST_QUICK_LINE)
    opening = text.find(_MOVES, start, max(start, end))
    closing = text.rfind("]", start, max(start, end))
    if not 0 <= opening < closing:
        return None
    before, after = text[start:opening], text[closing:end]
    # So the key that is found below can only be this one.
    if "moves" in before or "moves" in after or "\\" in before or "\\" in after:
        return None
    rest = before + _MOVES + after
    try:
        data, length = _DECODER.raw_decode(rest)
        if type(data) is not dict or "moves" not in data or type(data.get("start")) is not str:
            return None
        data["moves"] = bare_moves(text[opening + len(_MOVES) : closing], data["start"])
    except (ValueError, RecursionError, Fault):
        return None
    return None if data["moves"] is None else (data, end - len(rest) + length)


def decode_any(text: str, start: int) -> tuple[object, int]:
    if len(text) - start > _MOST_CONTAINERS and _too_many_containers(text, start):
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
    if text.count("{") + text.count("[") <= _MOST_CONTAINERS:
        return False
    containers, outside_from, inside = 0, 0, False
    for found in _STRING_PART.finditer(text + '"'):
        if found[0] == '"':
            if not inside:
                containers += text.count("{", outside_from, found.start()) + text.count(
                    "[", outside_from, found.start()
                )
                if containers > _MOST_CONTAINERS:
                    return True
            inside, outside_from = not inside, found.end()
    return False


def doubled_key(data: DoubledKey) -> Fault:
    return Fault("bad-json", f"the key {quoted(data.key)} is given twice", "remove one of them")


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
