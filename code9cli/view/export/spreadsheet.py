"""Records as CSV, a row for each game or for each move."""

import csv
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, count
from types import SimpleNamespace

from code9cli.collection.statistics import POINT, points_of
from code9cli.files.formulas import escape_formula
from code9cli.game.board import squares_of
from code9cli.game.cards import SUIT_NAMES
from code9cli.game.grid import format_position
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import board_at, parts_of, position_of
from code9cli.notation.json_writer import json_text
from code9cli.record.names import is_named
from code9cli.record.record import Record
from code9cli.record.result_only import has_made_up_deal
from code9cli.record.results import winner_of
from code9cli.record.tree import Note, note_at
from code9cli.record.values import chances_in, cost_in, leads_in, seconds_in, shown_mark, why_in
from code9cli.review.reasons import mistake_in
from code9cli.view.safe_text import visible_lines

_Row = Sequence[object]

_TAGS = dict.fromkeys(("Event", "Site", "Date", "Round", "Seed", "Termination"), "")
_NO_NAMES = dict.fromkeys(SUIT_NAMES, "")
_NO_FIGURES: list[float | None] = [None] * 4

_SUITS = [name.lower() for name in SUIT_NAMES.values()]
_ADDRESS_COLUMNS = ("file", "game_in_file")
_GAME_COLUMNS = (
    *("game", "event", "site", "date", "round", "players", "order", *_SUITS),
    *("result", "winner", "termination", "plies", *(f"accuracy_{suit}" for suit in _SUITS)),
    *("seed", "start", "moves", "other_tags"),
    *_ADDRESS_COLUMNS,
)
_MOVE_COLUMNS = (
    *("game", "ply", "round", "suit", "player", "move", "card", "from", "to", "captured", "position"),
    *("mark", "comment", *(f"eval_{suit}" for suit in _SUITS), "best", "why"),
    *(*(f"lead_{suit}" for suit in _SUITS), "cost", "kind", "position_before"),
    *(f"{name}_before_{suit}" for name in ("eval", "lead") for suit in _SUITS),
    *("result", "outcome", "time", "info"),
    *_ADDRESS_COLUMNS,
)


def games_csv(records: Iterable[Record]) -> Iterator[str]:
    return csv_text(_GAME_COLUMNS, map(_game_row, count(1), records))


def moves_csv(records: Iterable[Record]) -> Iterator[str]:
    return csv_text(_MOVE_COLUMNS, chain.from_iterable(map(_move_rows, count(1), records)))


def csv_text(columns: Sequence[str], rows: Iterable[_Row]) -> Iterator[str]:
    """The header and then each row, a line at a time."""
    # Without the BOM, Excel takes the file for the system's code page.
    yield "\ufeff" + ",".join(columns) + "\r\n"
    # All text is quoted, or a spreadsheet that also splits at semicolons could find a formula inside it.
    # `write` adds the line end, since the writer would look for every character of a cell in it.
    file = SimpleNamespace(write="{}\r\n".format)
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="")
    yield from map(writer.writerow, rows)  # which returns what `write` does: the line


def text_cell(text: str) -> str:
    """A user's text, with an apostrophe before it if a spreadsheet would take it for a formula."""
    if not text or text.isalnum():
        return text
    if not text.isprintable():
        text = visible_lines(text)
    return escape_formula(text)


def _by_suit(figures: Mapping[str, float] | None) -> list[float | None]:
    return [figures.get(suit) for suit in SUIT_NAMES] if figures else _NO_FIGURES


_file_cell = lru_cache(maxsize=1)(text_cell)


def _address_cells(record: Record) -> _Row:
    return (_file_cell(record.address.file), record.address.game) if record.address else ("", None)


def _game_row(number: int, record: Record) -> _Row:
    cells, other_tags = _TAGS.copy(), {}
    for name, value in record.tags.items():
        if name in cells:
            cells[name] = text_cell(value)
        elif name != "Position":
            other_tags[name] = value
    event, site, day, round_name, seed, termination = cells.values()
    names = _NO_NAMES.copy()
    for suit, name in record.players.items():
        names[suit] = text_cell(name)
    if winner := winner_of(record.result):
        winner = names[winner] if is_named(record, winner) else SUIT_NAMES[winner]
    (order, grid), moves = parts_of(record.start), record.moves
    deal = (seed, format_position(order, grid)) if moves or not has_made_up_deal(record) else ("", "")
    row: list[object] = [number, event, site, day, round_name, len(order), " ".join(order)]
    row += names.values()
    row += record.result, winner, termination, len(moves)
    row += _by_suit(record.accuracy) if record.notes else _NO_FIGURES
    row += deal
    row += " ".join(moves), json_text(other_tags) if other_tags else ""
    row += _address_cells(record)
    return row


def _move_rows(number: int, record: Record) -> Iterator[_Row]:
    order, board = record.order, board_at(record.start)
    names = [text_cell(record.players.get(suit, "")) for suit in order]
    points, address = points_of(record.result, board.order), _address_cells(record)
    position, figures = str(record.start), _figures(note_at(record, 0), order)
    for ply, move in enumerate(record.moves, 1):
        rounds, seat = divmod(ply - 1, len(order))
        code, note = MOVE_BY_NAME[move], note_at(record, ply)
        origin, target = squares_of(board, code, board.make(code))
        before, position = position, str(position_of(board))
        earlier, figures = figures, _figures(note, order)
        mistake, _idea = ("reason" in note.values and mistake_in(note)) or (None, None)
        yield (
            *(number, ply, rounds + 1, order[seat], names[seat], move, origin and move[:2], origin, target),
            *(move.partition("x")[2], position, shown_mark(note), text_cell(note.comment), *figures[:4]),
            *(text_cell(note.values.get("best", "")), text_cell(why_in(note)), *figures[4:]),
            *(cost_in(note) if "lead" in note.values else None, mistake, before, *earlier),
            *(record.result, points and points[seat] / POINT, seconds_in(note)),
            text_cell(note.values.get("info", "")),
            *address,
        )


def _figures(note: Note, order: Sequence[str]) -> list[float | None]:
    """The chances and then the leads."""
    if not note.values:
        return _NO_FIGURES * 2
    return _by_suit(chances_in(note, order)) + _by_suit(leads_in(note, order))
