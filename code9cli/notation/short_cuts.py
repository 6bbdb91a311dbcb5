"""Fast paths for text that is exactly as our writers give it. You can skip this file.

Each function does what the general reader would do, only sooner, or else misses and leaves the work to it.
None reports an error of its own. tests/notation/test_short_cuts.py reads with all of them switched off, and
checks that nothing changes.
"""

# mypyc: compile

from functools import cache
from typing import Any, Final, Literal

from librt.strings import read_u16_be
from mypy_extensions import i64

from code9cli.game.board import squares_of
from code9cli.game.cards import CARD_NAMES, EMPTY, SQUARE_NAMES, UNKNOWN, pair_table
from code9cli.game.moves import CAPTURE, MOVE_BY_NAME, OFF, is_exit, move_code
from code9cli.record.results import RESULTS
from code9cli.record.tags import STANDARD_TAGS, Header, is_name
from code9cli.record.walker import Walker

MISS: Final = -1

# Character codes. Compiled code compares these far quicker than it does strings of one character.
_NEWLINE: Final = 10
_RETURN: Final = 13
_SPACE: Final = 32
_QUOTE: Final = 34
_PERCENT: Final = 37
_HYPHEN: Final = 45
_FULL_STOP: Final = 46
_ZERO: Final = 48
_NINE: Final = 57
_OPEN_BRACKET: Final = 91
_CLOSE_BRACKET: Final = 93

_VERSION_TAG: Final = '[C9N "'
_STANDARD_TAGS: Final = {f"[{name} ": name for name in STANDARD_TAGS}
_SHORTEST_TAG: Final = len('[A""]')
_LONGEST_TAG: Final = 400
_LONGEST_ENDING: Final = 11
"""Room for a result, and the empty lines after it."""
_LONGEST_JSON_LINE: Final = 1 << 16

_MOVE_WIDTH: Final = 6
"""Of "9Dx3C " or "9D-e4 ". "9D-off " has one character more."""
_PADDING: Final = b"?" * len("99. 9D-off ") + b"?"
"""Lets `play_moves` read a round number and a move from any place, without minding the end of the text."""

# From two characters to a card or a square. The "of" of "off" comes after the last square, where OFF is.
_CARDS: Final = pair_table(CARD_NAMES[:EMPTY], 0)
_VICTIMS: Final = pair_table(CARD_NAMES[:EMPTY], CAPTURE)
_SQUARES: Final = pair_table([*SQUARE_NAMES, "of"], 0)


# For the splitter


def record_start(text: str, at: int, in_json: bool) -> int:
    """Where the next record starts, if it is right at `at` or is the next line of JSON. Otherwise MISS."""
    if text.startswith(_VERSION_TAG, at):
        return at
    return at + 1 if in_json and text.startswith('\n{"', at) else MISS


def record_end(text: str, start: int) -> int:
    """Where the next record's version tag stands, or MISS.

    It misses if the moves hold a [ that doesn't open a value such as [%eval ...], since that may be a tag.
    """
    at = skip_tags(text, start) if text.startswith(_VERSION_TAG, start) else start
    if at == start:
        return MISS
    at = text.find("[", at)
    while 0 < at < len(text) - 1 and ord(text[at + 1]) == _PERCENT:
        at = text.find("[", at + 1)
    return at if at > 0 and text.startswith("\n" + _VERSION_TAG, at - 1) else MISS


def skip_tags(text: str, at: int) -> int:
    """Skips the lines from `at` that each hold just one tag, up to the next that could be a version tag."""
    while True:
        end = text.find("\n", at, at + _LONGEST_TAG)
        if end < at + _SHORTEST_TAG or end + len("\n[C9") > len(text) or text.find("[", at + 1, end) >= 0:
            return at
        last = end - 2 if ord(text[end - 1]) == _RETURN else end - 1
        if ord(text[last - 1]) != _QUOTE or ord(text[last]) != _CLOSE_BRACKET:
            return at
        at = end + 1
        is_tag = ord(text[at]) == _OPEN_BRACKET and ord("A") <= ord(text[at + 1]) <= ord("z")
        if not is_tag or ord(text[at + 2]) == _NINE:  # as in [C9N
            return at


# For the text reader


def read_tags(text: str, at: int, header: Header) -> int:
    """Reads the lines from `at` that each hold one standard tag with no escapes. Returns where they end."""
    while (opening := text.find('"', at, at + len('[Termination "'))) > at:
        name = _STANDARD_TAGS.get(text[at:opening])
        closing = text.find('"', opening + 1, opening + _LONGEST_TAG)
        if name is None or not 0 < closing < len(text) - 2:
            break
        if ord(text[closing + 1]) != _CLOSE_BRACKET or ord(text[closing + 2]) != _NEWLINE:
            break
        value = text[opening + 1 : closing]
        if "\\" in value or "[" in value or "\n" in value:
            break
        header.add(name, value, at)
        at = closing + 3
    return at


def as_bytes(text: str) -> bytes:
    """The text as `play_moves` takes it: a byte for each character, so that offsets stay the same."""
    return text.encode("latin-1", "replace") + _PADDING


def play_moves(data: bytes, at: i64, walker: Walker) -> i64:
    """Plays the legal moves from `at`, skipping spaces and right round numbers. Returns where it stopped."""
    players = walker.board.players
    while True:
        if data[at + 1] <= _NINE:  # a digit or a full stop, where a card would have the letter of its suit
            at = _skip_round(data, at, walker.ply // players + 1)
        move = _move_at(data, at)
        if move != MISS and walker.play_code(move):
            at += _MOVE_WIDTH + 1 if is_exit(move) else _MOVE_WIDTH
        elif data[at] in (_SPACE, _NEWLINE):
            at += 1
        else:
            return at


def _skip_round(data: bytes, at: i64, number: i64) -> i64:
    """Skips a round number such as "12. ", if it is `number` and is below 100."""
    end = at
    if number >= 10:
        if data[end] != _ZERO + number // 10 or number >= 100:
            return at
        end += 1
    is_right = data[end] == _ZERO + number % 10 and data[end + 1] == _FULL_STOP and data[end + 2] == _SPACE
    return end + 3 if is_right else at


def _move_at(data: bytes, at: i64) -> i64:
    """The code of a move such as 9Dx3C, 9D-e4 or 9D-off, if a space or a line end follows it, or MISS."""
    card: i64 = _CARDS[read_u16_be(data, at)]
    if data[at + 2] == ord("x"):
        target: i64 = _VICTIMS[read_u16_be(data, at + 3)]
    elif data[at + 2] == _HYPHEN:
        target = _SQUARES[read_u16_be(data, at + 3)]
        if target == OFF:
            at += 1
            if data[at + 4] != ord("f"):
                return MISS
    else:
        return MISS
    if card == UNKNOWN or target == UNKNOWN or data[at + 5] not in (_SPACE, _NEWLINE):
        return MISS
    return move_code(card, target)


def final_result(text: str, at: int) -> str:
    """The result, if nothing else is left from `at`. Otherwise empty."""
    rest = text[at:].rstrip() if len(text) - at <= _LONGEST_ENDING else ""
    return rest if rest in RESULTS else ""


def read_comment(text: str, start: int) -> tuple[str, list[tuple[str, str]], int] | None:
    """Like `grammar.read_comment`, if the values come first and nothing is escaped. Otherwise None."""
    end = text.find("}", start)
    if end < 0 or text.find("\\", start, end) >= 0 or text.find("{", start + 1, end) >= 0:
        return None
    values: list[tuple[str, str]] = []
    at = start + 1
    while ord(text[at]) == _OPEN_BRACKET and ord(text[at + 1]) == _PERCENT:
        close = text.find("]", at, end)
        space = text.find(" ", at, max(at, close))
        if space < 0 or not is_name(name := text[at + 2 : space]) or text.find("[", space, close) >= 0:
            return None
        values.append((name, text[space + 1 : close]))
        at = close + 2 if ord(text[close + 1]) == _SPACE else close + 1
    if at < end and (text.find("[", at, end) >= 0 or (values and text[at].isspace())):
        return None
    return text[at:end], values, end + 1


# For the JSON reader


@cache
def _json_decoder() -> Any:
    """Gives a record, and how many colons it accounts for. Made on first use: msgspec is slow to import."""
    import msgspec

    # For a Literal, msgspec gives back our own string and does not make a new one.
    one_of: Any = Literal
    name, square = one_of[tuple(MOVE_BY_NAME)], one_of[(*SQUARE_NAMES, None)]
    move_keys: Any = [("move", name), ("origin", square, msgspec.field(name="from")), ("to", square)]
    move: Any = msgspec.defstruct("PlainMove", move_keys, forbid_unknown_fields=True, gc=False)
    keys = [(key, Any) for key in ("c9n", "tags", "order", "players", "start", "result")]
    plain = msgspec.defstruct("PlainRecord", [*keys, ("moves", list[move])], forbid_unknown_fields=True)
    decode_plain, encode = msgspec.json.Decoder(plain).decode, msgspec.json.encode

    def decode(line: str) -> tuple[object, int]:
        try:
            record = msgspec.structs.asdict(decode_plain(line))
        except msgspec.ValidationError:  # it has notes
            record = msgspec.json.decode(line)
            return record, encode(record).count(b":")
        return record, encode(record | {"moves": []}).count(b":") + len(move_keys) * len(record["moves"])

    return decode


def decode_json_line(text: str, start: int) -> tuple[object, int] | None:
    """Like `decode_json`, for a record on one line. With no notes, its moves are for `play_json_moves`."""
    line_end = text.find("\n", start, start + _LONGEST_JSON_LINE)
    end = text.rfind("}", start, max(start, line_end)) + 1
    line = text[start:end]
    try:
        record, colons = _json_decoder()(line)
    except (ValueError, RecursionError):
        return None
    # msgspec silently drops a repeated key, which we must report. Its colon is then missing from the
    # record, unless a colon that was written as an escape makes up the number.
    may_have_escaped_colon = "\\" in line and "\\u003" in line
    return (record, end) if colons == line.count(":") and not may_have_escaped_colon else None


def play_json_moves(moves: list[Any], walker: Walker) -> list[Any]:
    """Plays the moves from `decode_json_line`, if all are legal and name the right squares.

    Returns the moves that are left to the general reader, as it expects them: none, or all.
    """
    if not moves or type(moves[0]).__name__ != "PlainMove":
        return moves
    first_ply, line = walker.ply, walker.line
    for move in moves:
        code = MOVE_BY_NAME[move.move]
        if not walker.play_code(code):
            break
        origin, target = squares_of(walker.board, code, line.last_origin())
        if origin != move.origin or target != move.to:
            break
    else:
        return []
    while walker.ply > first_ply:
        walker.take_back()
    return [{"move": move.move, "from": move.origin, "to": move.to} for move in moves]
