"""Writes a record as C9N text, in the canonical form that spec/notation.md calls the written form."""

# mypyc: compile

from collections.abc import Mapping
from typing import Final

from librt.strings import StringWriter
from mypy_extensions import i64

from code9cli.game.cards import SUIT_NAMES
from code9cli.game.grid import ORDERS, format_deal
from code9cli.game.position import parts_of
from code9cli.notation.grammar import escape_comment, escape_tag, escape_value
from code9cli.record.limits import within_size
from code9cli.record.record import Record
from code9cli.record.tags import LEADING_TAGS, TRAILING_TAGS, VERSION
from code9cli.record.tree import Line, Note

_SPACE: Final = 32
_VERSION_TAG: Final = f'[C9N "{VERSION}"]\n'
_ORDER_TAGS: Final = {order: f'[Order "{" ".join(order)}"]\n' for order in ORDERS.values()}
_ROUND_NUMBERS: Final = [f"{number + 1}. " for number in range(100)]


def write_text(record: Record) -> str:
    order, grid = parts_of(record.start)
    out = StringWriter()
    out.write(_VERSION_TAG)
    _write_tags(out, record.tags, record.players, order, grid)
    out.write("\n")
    if _write_line(out, record, 0, len(order), "\n"):
        out.write("\n")
    out.write(record.result)
    out.write("\n\n")
    return within_size(out.getvalue())


def write_moves(line: Line, ply: int, players: int) -> str:
    """Part of a game on one line. `ply` is the number of moves before it."""
    out = StringWriter()
    _write_line(out, line, ply, players, " ")
    return out.getvalue()


def _write_tags(
    out: StringWriter, tags: Mapping[str, str], players: Mapping[str, str], order: str, grid: bytes
) -> None:
    rest = dict(tags)
    for name in LEADING_TAGS:
        if name in rest:
            out.write(_tag(name, rest.pop(name)))
    is_dealt = "Position" not in rest
    if is_dealt:
        out.write(_ORDER_TAGS[order])
    for suit in order:
        if suit in players:
            out.write(_tag(SUIT_NAMES[suit], players[suit]))
    for name in TRAILING_TAGS:
        if name in rest:
            out.write(_tag(name, rest.pop(name)))
        if name == "Seed" and is_dealt:
            out.write(f'[Deal "{format_deal(grid)}"]\n')
    for name, value in rest.items():
        out.write(_tag(name, value))


def _tag(name: str, value: str) -> str:
    return f'[{name} "{escape_tag(value)}"]\n'


def _write_line(out: StringWriter, line: Line, ply: i64, players: i64, between_rounds: str) -> bool:
    """`ply` is the number of moves before the line. Returns whether the line held anything."""
    notes = line.notes
    has_notes = len(notes) > 0
    opening = _comment(notes[0]) if has_notes and 0 in notes else ""
    out.write(opening)
    gap = between_rounds if opening else ""
    count = 0
    for move in line.moves:
        if ply % players == 0:
            out.write(between_rounds if count else gap)
            rounds = ply // players
            out.write(_ROUND_NUMBERS[rounds] if rounds < len(_ROUND_NUMBERS) else f"{rounds + 1}. ")
        elif count:
            out.append(_SPACE)
        else:
            out.write(f"{gap}{ply // players + 1}... ")
        out.write(move)
        count += 1
        if has_notes and count in notes:
            _write_note(out, notes[count], ply, players)
        ply += 1
    return count > 0 or opening != ""


def _write_note(out: StringWriter, note: Note, ply: int, players: int) -> None:
    out.write(note.mark)
    if comment := _comment(note):
        out.write(" " + comment)
    for variation in note.variations:
        out.write(" (")
        _write_line(out, variation, ply, players, " ")
        out.write(")")


def _comment(note: Note) -> str:
    parts = [
        f"[%{name} {escape_value(text)}]" if text else f"[%{name}]" for name, text in note.values.items()
    ]
    if note.comment:
        parts.append(escape_comment(note.comment))
    return "{" + " ".join(parts) + "}" if parts else ""
