"""Writes a record in the JSON form."""

import json

from code9cli.game.board import Board
from code9cli.game.cards import GONE, SQUARE_NAMES
from code9cli.game.moves import MOVE_BY_NAME, PASS, card_of
from code9cli.game.patterns import lazy_pattern
from code9cli.game.position import board_at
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


def json_text(data: object, indent: int | None = None) -> str:
    """JSON that is readable in any language, and safe to print on a terminal."""
    text = json.dumps(data, ensure_ascii=False, check_circular=False, indent=indent)
    if text.isascii() and "\x7f" not in text:
        return text
    return _CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", _SURROGATE.sub("\ufffd", text))


def record_to_json(record: Record) -> dict[str, object]:
    return {
        "c9n": VERSION,
        "tags": ordered_tags(record.tags),
        "order": list(record.order),
        "players": dict(record.players),
        "start": str(record.start),
        **_line(record, board_at(record.start)),
        "result": record.result,
    }


def write_json(record: Record) -> str:
    return json_text(record_to_json(record)) + "\n"


def squares_of(board: Board, move: int, origin: int) -> tuple[str | None, str | None]:
    """Where the move just made came from and went to. A card taken off goes nowhere; so does a pass."""
    if move == PASS:
        return None, None
    target = board.squares[card_of(move)]
    return SQUARE_NAMES[origin], None if target == GONE else SQUARE_NAMES[target]


def _line(line: Line, board: Board) -> dict[str, object]:
    moves = []
    for ply, name in enumerate(line.moves, 1):
        note = line.notes.get(ply)
        variations = [_line(variation, board.copy()) for variation in note.variations] if note else []
        move = MOVE_BY_NAME[name]
        origin, target = squares_of(board, move, board.make(move))
        entry: dict[str, object] = {"move": name, "from": origin, "to": target}
        if note:
            entry |= _note(note)
        if variations:
            entry["variations"] = variations
        moves.append(entry)
    return {**(_note(line.notes[0]) if 0 in line.notes else {}), "moves": moves}


def _note(note: Note) -> dict[str, object]:
    values = {name: value_to_json(name, text) for name, text in note.values.items()}
    parts: dict[str, object] = {"mark": note.mark, "comment": note.comment, "values": values}
    return {key: part for key, part in parts.items() if part}


def value_to_json(name: str, text: str) -> object:
    if name in ("eval", "accuracy") and (shares := parse_shares(text)) and format_shares(shares) == text:
        return shares
    if name == "lead" and (leads := parse_leads(text)) and format_shares(leads) == text:
        return leads
    if name == "cost" and (cost := parse_cost(text)) is not None and format_turns(cost) == text:
        return cost
    if name == "win" and (win := parse_win(text)) and format_win(*win) == text:
        return {"suit": win[0], "turns": win[1]}
    if name == "best" and text and " ".join(text.split()) == text:
        return text.split()
    return text
