"""Writes a record in the JSON form."""

# mypyc: compile

import json
from functools import lru_cache
from typing import Final

from code9cli.game.board import Mailbox, squares_of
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


def json_text(data: object, indent: int | None = None) -> str:
    """Any data as JSON that is readable in any language, and safe to print on a terminal."""
    return _printable(json.dumps(data, ensure_ascii=False, check_circular=False, indent=indent))


def _printable(text: str) -> str:
    if ("\x7f" not in text) if text.isascii() else text.isprintable():
        return text
    return _CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", _SURROGATE.sub("\ufffd", text))


def write_json(record: Record) -> str:
    """The record on one line, as `json_text` would write it. msgspec is several times quicker."""
    import msgspec

    order, grid = parts_of(record.start)
    data: dict[str, object] = {
        "c9n": VERSION,
        "tags": ordered_tags(record.tags),
        "order": list(order),
        "players": record.players,
        "start": format_position(order, grid),
    }
    _add_line(data, record, Mailbox(order, grid))
    data["result"] = record.result
    try:
        text = _printable(msgspec.json.format(msgspec.json.encode(data), indent=0).decode())
    except (UnicodeError, TypeError):  # msgspec takes no lone surrogate, and no subclass of str
        text = json_text(data)
    return within_size(text) + "\n"


def _add_line(data: dict[str, object], line: Line, board: Mailbox) -> dict[str, object]:
    notes = line.notes
    has_notes = len(notes) > 0
    if has_notes and 0 in notes:
        _add_note(data, notes[0], board)
    data["moves"] = moves = list[object]()
    for ply, name in enumerate(line.moves, 1):
        code = MOVE_BY_NAME[name]
        square = board.make(code)
        origin, target = squares_of(board, code, square)
        move: dict[str, object] = {"move": name, "from": origin, "to": target}
        if has_notes and ply in notes:
            board.unmake(code, square)
            _add_note(move, notes[ply], board)
            board.make(code)
        moves.append(move)
    return data


def _add_note(data: dict[str, object], note: Note, before: Mailbox) -> None:
    if note.mark:
        data["mark"] = note.mark
    if note.comment:
        data["comment"] = note.comment
    if note.values:
        data["values"] = {
            name: (_cached_value if len(name) + len(text) <= _LONGEST_CACHED else value_to_json)(name, text)
            for name, text in note.values.items()
        }
    if note.variations:
        data["variations"] = [_add_line({}, variation, before.copy()) for variation in note.variations]


def value_to_json(name: str, text: str) -> object:
    """A review's value as data, if that turns back into exactly the same text. Any other value stays text."""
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


_cached_value: Final = lru_cache(maxsize=4096)(value_to_json)
