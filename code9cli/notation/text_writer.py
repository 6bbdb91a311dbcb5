"""Writes a record in its one written form."""

# mypyc: compile

from collections.abc import Mapping

from code9cli.game.cards import SUIT_NAMES
from code9cli.game.layout import format_deal
from code9cli.game.position import parts_of
from code9cli.notation.escapes import escape_comment, escape_tag, escape_value
from code9cli.record.header import LEADING_TAGS, TRAILING_TAGS, VERSION
from code9cli.record.record import Record
from code9cli.record.tree import Line, Note


def write_text(record: Record) -> str:
    order, grid = parts_of(record.start)
    out = [f'[C9N "{VERSION}"]\n']
    _write_tags(out, record.tags, record.players, order, grid)
    out.append("\n")
    if _write_line(out, record, 0, len(order), "\n"):
        out.append("\n")
    out.append(record.result)
    out.append("\n\n")
    return "".join(out)


def write_moves(line: Line, ply: int, players: int) -> str:
    """Part of a game on one line. `ply` is the number of moves before it."""
    out: list[str] = []
    _write_line(out, line, ply, players, " ")
    return "".join(out)


def _write_tags(
    out: list[str], tags: Mapping[str, str], players: Mapping[str, str], order: str, grid: bytes
) -> None:
    rest = dict(tags)
    for name in LEADING_TAGS:
        if name in rest:
            out.append(_tag(name, rest.pop(name)))
    is_dealt = "Position" not in rest
    if is_dealt:
        out.append(f'[Order "{" ".join(order)}"]\n')
    for suit in order:
        if suit in players:
            out.append(_tag(SUIT_NAMES[suit], players[suit]))
    for name in TRAILING_TAGS:
        if name in rest:
            out.append(_tag(name, rest.pop(name)))
        if name == "Seed" and is_dealt:
            out.append(f'[Deal "{format_deal(grid)}"]\n')
    for name, value in rest.items():
        out.append(_tag(name, value))


def _tag(name: str, value: str) -> str:
    return f'[{name} "{escape_tag(value)}"]\n'


def _write_line(out: list[str], line: Line, ply: int, players: int, between_rounds: str) -> bool:
    """`ply` is the number of moves before the line. Returns whether the line held anything."""
    notes = line.notes
    has_notes = len(notes) > 0
    opening = _comment(notes[0]) if has_notes and 0 in notes else ""
    out.append(opening)
    gap = between_rounds if opening else ""
    count = 0
    for move in line.moves:
        if ply % players == 0:
            out.append(f"{between_rounds if count else gap}{ply // players + 1}. ")
        else:
            out.append(" " if count else f"{gap}{ply // players + 1}... ")
        out.append(move)
        count += 1
        if has_notes and count in notes:
            _write_note(out, notes[count], ply, players)
        ply += 1
    return count > 0 or opening != ""


def _write_note(out: list[str], note: Note, ply: int, players: int) -> None:
    out.append(note.mark)
    if comment := _comment(note):
        out.append(" " + comment)
    for variation in note.variations:
        out.append(" (")
        _write_line(out, variation, ply, players, " ")
        out.append(")")


def _comment(note: Note) -> str:
    parts = [
        f"[%{name} {escape_value(text)}]" if text else f"[%{name}]" for name, text in note.values.items()
    ]
    if note.comment:
        parts.append(escape_comment(note.comment))
    return "{" + " ".join(parts) + "}" if parts else ""
