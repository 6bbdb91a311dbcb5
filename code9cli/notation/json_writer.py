"""Writes a record in the JSON form."""

# mypyc: compile

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Final

from librt.strings import StringWriter

from code9cli.game.board import Mailbox, destination
from code9cli.game.cards import SQUARE_NAMES
from code9cli.game.grid import format_position
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.patterns import lazy_pattern
from code9cli.game.position import parts_of
from code9cli.notation.grammar import CONTROLS
from code9cli.record.figures import (
    format_shares,
    format_turns,
    format_win,
    parse_cost,
    parse_draw,
    parse_leads,
    parse_shares,
    parse_win,
)
from code9cli.record.limits import within_size
from code9cli.record.record import Record
from code9cli.record.tags import VERSION, ordered_tags
from code9cli.record.tree import Line, Note

_CONTROL = lazy_pattern(f"[{CONTROLS}]")
_SURROGATE = lazy_pattern(r"[\ud800-\udfff]")
_LONGEST_CACHED: Final = 40
_TO: Final = [*(f'"{name}"' for name in SQUARE_NAMES), "null"]  # the last is for GONE
_FROM: Final = [f'", "from": {square}, "to": ' for square in _TO]


def json_text(data: object, indent: int | None = None) -> str:
    """Any data as JSON that is readable in any language, and safe to print on a terminal."""
    return _printable(json.dumps(data, ensure_ascii=False, check_circular=False, indent=indent))


def _printable(text: str) -> str:
    if ("\x7f" not in text) if text.isascii() else text.isprintable():
        return text
    return _CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", _SURROGATE.sub("\ufffd", text))


def write_json(record: Record) -> str:
    """The record on one line, as `json_text` would write it."""
    order, grid = parts_of(record.start)
    header = {
        "c9n": VERSION,
        "tags": ordered_tags(record.tags),
        "order": list(order),
        "players": record.players,
        "start": format_position(order, grid),
    }
    out = StringWriter()
    out.write("{" + _members(header) + ", ")
    _write_line(out, record, Mailbox(order, grid))
    out.write(f', "result": {json.dumps(record.result)}}}\n')
    return within_size(out.getvalue())


def _members(data: Mapping[str, object]) -> str:
    """An object's JSON without its braces. msgspec is several times quicker than `json_text`."""
    import msgspec

    try:
        return _printable(msgspec.json.format(msgspec.json.encode(data), indent=0).decode())[1:-1]
    except (UnicodeError, TypeError):  # msgspec takes no lone surrogate, and no subclass of str
        return json_text(data)[1:-1]


def _write_line(out: StringWriter, line: Line, board: Mailbox) -> None:
    """Moves need no escapes, and are written as text: building objects for msgspec takes twice as long."""
    notes = line.notes
    has_notes = len(notes) > 0
    if has_notes and 0 in notes and (opening := _note_members(notes[0])):
        out.write(opening + ", ")
    out.write('"moves": [')
    for ply, name in enumerate(line.moves, 1):
        code = MOVE_BY_NAME[name]
        origin = board.make(code)
        out.write(', {"move": "' if ply > 1 else '{"move": "')
        out.write(name)
        out.write(_FROM[origin])
        out.write(_TO[destination(board, code)])
        if has_notes and ply in notes:
            board.unmake(code, origin)
            _write_note(out, notes[ply], board)
            board.make(code)
        out.write("}")
    out.write("]")


def _write_note(out: StringWriter, note: Note, before: Mailbox) -> None:
    if members := _note_members(note):
        out.write(", " + members)
    for index, variation in enumerate(note.variations):
        out.write(", {" if index else ', "variations": [{')
        _write_line(out, variation, before.copy())
        out.write("}")
    if note.variations:
        out.write("]")


def _note_members(note: Note) -> str:
    values = {name: value_to_json(name, text) for name, text in note.values.items()}
    parts = {"mark": note.mark, "comment": note.comment, "values": values}
    return _members({key: part for key, part in parts.items() if part})


def value_to_json(name: str, text: str) -> object:
    """A review's value as data, if that turns back into exactly the same text. Any other value stays text."""
    # Reviews repeat the same few figures. Callers must not change the result, which is shared.
    return (_cached_value if len(name) + len(text) <= _LONGEST_CACHED else _typed_value)(name, text)


def _typed_value(name: str, text: str) -> object:
    if name in ("eval", "accuracy") and (shares := parse_shares(text)) and format_shares(shares) == text:
        return shares
    if name == "draw" and (draw := parse_draw(text)) is not None:
        return draw
    if name == "lead" and (leads := parse_leads(text)) and format_shares(leads) == text:
        return leads
    if name == "cost" and (cost := parse_cost(text)) is not None and format_turns(cost) == text:
        return json.loads(text)  # not `cost`, which the compiled build would write as 1.0 for 1
    if name == "win" and (win := parse_win(text)) and format_win(*win) == text:
        return {"suit": win[0], "turns": win[1]}
    if name in ("best", "refutation") and text and " ".join(text.split()) == text:
        return text.split()
    return text


_cached_value: Final = lru_cache(maxsize=4096)(_typed_value)
