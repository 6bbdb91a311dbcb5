"""Writes a record in the JSON form."""

# mypyc: compile

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Final

from librt.strings import StringWriter
from mypy_extensions import i64

from code9cli.game.board import Mailbox, destination
from code9cli.game.cards import GONE, SQUARE_NAMES
from code9cli.game.grid import format_position, parse_position
from code9cli.game.moves import MOVE_BY_NAME, PASS, card_of
from code9cli.game.patterns import lazy_pattern
from code9cli.game.position import parts_of
from code9cli.notation.grammar import CONTROLS
from code9cli.record.record import Record
from code9cli.record.tags import VERSION, ordered_tags
from code9cli.record.tree import Line, Note
from code9cli.record.values import (
    format_shares,
    format_turns,
    format_win,
    parse_cost,
    parse_leads,
    parse_shares,
    parse_win,
)

_CONTROL = lazy_pattern(f"[{CONTROLS}]")
_SURROGATE = lazy_pattern(r"[\ud800-\udfff]")
_SQUARES: Final = [*(f'"{name}"' for name in SQUARE_NAMES), "null"]
_FROM: Final = [f'", "from": {square}, "to": ' for square in _SQUARES]
_OPENING: Final = f'{{"c9n": {VERSION}, "tags": '
_CLOSING_BRACE: Final = 125
_LONGEST_CACHED: Final = 40


def json_text(data: object, indent: int | None = None) -> str:
    """JSON that is readable in any language, and safe to print on a terminal."""
    text = json.dumps(data, ensure_ascii=False, check_circular=False, indent=indent)
    if text.isascii() and "\x7f" not in text:
        return text
    return _CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", _SURROGATE.sub("\ufffd", text))


def write_json(record: Record) -> str:
    """What `json_text` would give. It is written piece by piece, since building the data takes far longer."""
    order, grid = parts_of(record.start)
    out = StringWriter()
    out.write(_OPENING)
    _write_texts(out, ordered_tags(record.tags))
    out.write(', "order": ["' + '", "'.join(order) + '"], "players": ')
    _write_texts(out, record.players)
    out.write(f', "start": "{format_position(order, grid)}", ')
    _write_line(out, record, Mailbox(order, grid))
    out.write(f', "result": {_string(record.result)}}}\n')
    return out.getvalue()


def _string(text: str) -> str:
    return f'"{text}"' if text.isprintable() and '"' not in text and "\\" not in text else json_text(text)


def _write_texts(out: StringWriter, texts: Mapping[str, str]) -> None:
    out.write("{" + ", ".join([f"{_string(key)}: {_string(text)}" for key, text in texts.items()]) + "}")


def _write_line(out: StringWriter, line: Line, board: Mailbox) -> None:
    notes = line.notes
    has_notes = len(notes) > 0
    for member in _members(notes[0]) if has_notes and 0 in notes else []:
        out.write(member + ", ")
    out.write('"moves": [')
    for ply, name in enumerate(line.moves, 1):
        out.write(', {"move": "' if ply > 1 else '{"move": "')
        move = MOVE_BY_NAME[name]
        _write_move(out, name, move, board)
        if has_notes and ply in notes:
            _write_note(out, notes[ply], board)
        board.make(move)
        out.append(_CLOSING_BRACE)
    out.write("]")


def bare_moves(text: str, start: str) -> list[str] | None:
    """The moves, if they are legal from `start` and `text` is just what we write for them with no notes."""
    order, grid = parse_position(start)
    board, out = Mailbox(order, grid), StringWriter()
    names: list[str] = []
    while len(out) < len(text):
        out.write(', {"move": "' if names else '{"move": "')
        name = text[len(out) : text.find('"', len(out))]
        move = MOVE_BY_NAME.get(name)
        if move is None or not board.is_legal(move):
            return None
        _write_move(out, name, move, board)
        out.append(_CLOSING_BRACE)
        board.make(move)
        names.append(name)
    return names if out.getvalue() == text else None


def _write_move(out: StringWriter, name: str, move: i64, before: Mailbox) -> None:
    out.write(name)
    out.write(_FROM[GONE if move == PASS else before.squares[card_of(move)]])
    out.write(_SQUARES[destination(before, move)])


def _write_note(out: StringWriter, note: Note, before: Mailbox) -> None:
    for member in _members(note):
        out.write(", " + member)
    for index, variation in enumerate(note.variations):
        out.write(", {" if index else ', "variations": [{')
        _write_line(out, variation, before.copy())
        out.write("}")
    if note.variations:
        out.write("]")


def _members(note: Note) -> list[str]:
    members = []
    if note.mark:
        members.append(f'"mark": {_string(note.mark)}')
    if note.comment:
        members.append(f'"comment": {_string(note.comment)}')
    if note.values:
        values = [
            (_cached_value if len(name) + len(text) <= _LONGEST_CACHED else _value)(name, text)
            for name, text in note.values.items()
        ]
        members.append('"values": {' + ", ".join(values) + "}")
    return members


def _value(name: str, text: str) -> str:
    value = value_to_json(name, text)
    return f"{_string(name)}: {_string(value) if isinstance(value, str) else json_text(value)}"


_cached_value: Final = lru_cache(maxsize=4096)(_value)


def value_to_json(name: str, text: str) -> object:
    if name in ("eval", "accuracy") and (shares := parse_shares(text)) and format_shares(shares) == text:
        return shares
    if name == "lead" and (leads := parse_leads(text)) and format_shares(leads) == text:
        return leads
    if name == "cost" and (cost := parse_cost(text)) is not None and format_turns(cost) == text:
        return json.loads(text)  # not `cost`, which the compiled build would write as 1.0 for 1
    if name == "win" and (win := parse_win(text)) and format_win(*win) == text:
        return {"suit": win[0], "turns": win[1]}
    if name == "best" and text and " ".join(text.split()) == text:
        return text.split()
    return text
