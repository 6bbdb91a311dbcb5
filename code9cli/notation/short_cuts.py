"""Fast paths for text that is exactly as our writers give it. You can skip this file.

Each function does what the general reader would do, only sooner, or else misses and leaves the work to it.
None reports an error of its own. tests/notation/test_short_cuts.py reads with all of them switched off, and
checks that nothing changes.
"""

# mypyc: compile

from functools import cache
from typing import Any, Final, Literal

from librt.strings import BytesWriter, read_u16_be
from mypy_extensions import i64, u8

from code9cli.game.board import Mailbox, squares_of
from code9cli.game.cards import CARD_NAMES, EMPTY, SQUARE_NAMES
from code9cli.game.grid import ORDERS
from code9cli.game.moves import CAPTURE, MOVE_BY_NAME, OFF, is_exit, move_code
from code9cli.record.results import RESULTS
from code9cli.record.tags import STANDARD_TAGS, Header, is_name
from code9cli.record.walker import Walker

MISS: Final = -1

# Numbers, because mypyc folds these but not ord("[").
_NEWLINE: Final = 10
_SPACE: Final = 32
_QUOTE: Final = 34
_PERCENT: Final = 37
_HYPHEN: Final = 45
_FULL_STOP: Final = 46
_ZERO: Final = 48
_OPEN_BRACKET: Final = 91
_CLOSE_BRACKET: Final = 93

_VERSION_TAG: Final = '[C9N "'
_STANDARD_TAGS: Final = {f"[{name} ": name for name in STANDARD_TAGS}
_LONGEST_TAG: Final = 400
_LONGEST_JSON_LINE: Final = 1 << 16
_UNKNOWN: Final = 255


def _pair_table(names: list[str], first: int) -> bytes:
    """Maps two ASCII characters, read as 16 bits, to `first` plus their index in `names`, or to _UNKNOWN."""
    table = bytearray([_UNKNOWN]) * (1 << 15)
    for index, name in enumerate(names):
        table[ord(name[0]) << 8 | ord(name[1])] = first + index
    return bytes(table)


_CARDS: Final = _pair_table(CARD_NAMES[:36], 0)
_VICTIMS: Final = _pair_table(CARD_NAMES[:36], CAPTURE)
_SQUARES: Final = _pair_table([*SQUARE_NAMES, "of"], 0)


# For the splitter


def record_start(text: str, at: int, in_json: bool) -> int:
    """Where the next record starts, if it is right at `at` or is the next line of JSON. Otherwise MISS."""
    if text.startswith(_VERSION_TAG, at):
        return at
    return at + 1 if in_json and text.startswith('\n{"', at) else MISS


def record_end(text: str, start: int) -> int:
    """The next version tag, if between it and this record's tags only values have a [. Otherwise MISS."""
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
        if end < at + 5 or end + 4 > len(text) or text.find("[", at + 1, end) >= 0:
            return at
        if ord(text[end - 2]) != _QUOTE or ord(text[end - 1]) != _CLOSE_BRACKET:
            return at
        at = end + 1
        is_tag = ord(text[at]) == _OPEN_BRACKET and ord("A") <= ord(text[at + 1]) <= ord("z")
        if not is_tag or ord(text[at + 2]) == _ZERO + 9:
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
    """A byte for each character, padded so that `play_moves` can look ahead."""
    return text.encode("ascii", "replace") + b"????????????"


def play_moves(data: bytes, at: i64, walker: Walker) -> i64:
    """Plays the legal moves from `at`, skipping spaces and right round numbers. Returns where it stopped."""
    players = walker.board.players
    while True:
        if data[at + 1] <= _ZERO + 9:  # a card's second character is a letter
            at = _skip_round(data, at, walker.ply // players + 1)
        move = _move_at(data, at)
        if move != MISS and walker.play_code(move):
            at += 7 if is_exit(move) else 6
        elif data[at] in (_SPACE, _NEWLINE):
            at += 1
        else:
            return at


def _skip_round(data: bytes, at: i64, number: i64) -> i64:
    end = at
    if number >= 10:
        if data[end] != _ZERO + number // 10 or number >= 100:
            return at
        end += 1
    is_right = data[end] == _ZERO + number % 10 and data[end + 1] == _FULL_STOP and data[end + 2] == _SPACE
    return end + 3 if is_right else at


def _move_at(data: bytes, at: i64) -> i64:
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
    if card == _UNKNOWN or target == _UNKNOWN or data[at + 5] not in (_SPACE, _NEWLINE):
        return MISS
    return move_code(card, target)


def final_result(text: str, at: int) -> str:
    """The result, if nothing else is left from `at`. Otherwise empty."""
    return rest if len(text) - at < 12 and (rest := text[at:].rstrip()) in RESULTS else ""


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


def read_deal(position: str) -> tuple[str, bytes] | None:
    """Like `parse_position`, if all 36 cards are on the grid. Otherwise None."""
    suits, _, rows = position.partition(":")
    order = ORDERS.get(suits)
    if order is None or len(rows) != 36 * 2 + 5:
        return None
    data, grid = as_bytes(rows), BytesWriter()
    seen: i64 = 0
    for square in range(i64(36)):
        at = 2 * square + square // 6
        card: i64 = _CARDS[read_u16_be(data, at)]
        if card >= EMPTY or (square and square % 6 == 0 and data[at - 1] != ord("/")):
            return None
        seen |= 1 << card
        grid.append(u8(card))
    return (order, grid.getvalue()) if seen == (1 << 36) - 1 else None


@cache
def _json_decoder() -> Any:
    """Built on first use, so that commands which meet no JSON don't import msgspec."""
    import msgspec

    # For a Literal, msgspec gives back our own string and does not make a new one.
    one_of: Any = Literal
    name, square, texts = one_of[tuple(MOVE_BY_NAME)], one_of[(*SQUARE_NAMES, None)], dict[str, str]
    squares: Any = [("move", name), ("origin", square, msgspec.field(name="from")), ("to", square)]
    move: Any = msgspec.defstruct("PlainMove", squares, forbid_unknown_fields=True, gc=False)
    keys = [("c9n", int), ("tags", texts), ("order", list[str]), ("players", texts), ("start", str)]
    record = msgspec.defstruct("PlainRecord", [*keys, ("moves", list[move]), ("result", str)])
    return msgspec.json.Decoder(record)


def decode_json_line(text: str, start: int) -> tuple[object, int] | None:
    """Like `decode_json`, for a line with a dealt game, legal moves and no notes. Otherwise None.

    Each move comes as a plain string, since its squares have been checked.
    """
    import msgspec

    end = text.rfind("}", start, max(start, text.find("\n", start, start + _LONGEST_JSON_LINE))) + 1
    line = text[start:end]
    try:
        data = msgspec.structs.asdict(_json_decoder().decode(line))
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    tags, players, moves = data["tags"], data["players"], data["moves"]
    # msgspec drops a repeated or unknown key in silence. That leaves a colon unaccounted for.
    keys = len(data) + len(tags) + len(players) + 3 * len(moves)
    texts = "".join([data["start"], *tags.values(), *players.values()])
    deal = read_deal(data["start"])
    if deal is None or "\\" in line or line.count(":") != keys + texts.count(":"):
        return None
    board = Mailbox(deal[0], deal[1])
    data["moves"] = names = [move.move for move in moves]
    for name, move in zip(names, moves, strict=True):
        code = MOVE_BY_NAME[name]
        if not board.is_legal(code):
            return None
        origin, target = squares_of(board, code, board.make(code))
        if origin != move.origin or target != move.to:
            return None
    return data, end
