"""Records as CSV, a row for each game or for each move."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from io import StringIO
from itertools import starmap

from code9cli.collection.statistics import POINT, points_of
from code9cli.game.board import squares_of
from code9cli.game.cards import SUIT_NAMES
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import board_at, position_of
from code9cli.notation.json_writer import json_text
from code9cli.record.names import is_named
from code9cli.record.record import Record
from code9cli.record.results import winner_of
from code9cli.record.tree import Note, note_at
from code9cli.record.values import (
    accuracy_of,
    chances_in,
    cost_in,
    leads_in,
    reason_in,
    seconds_in,
    shown_mark,
    why_in,
)
from code9cli.view.safe_text import visible_lines

_Row = Sequence[object]

_TAGS = ("Event", "Site", "Date", "Round", "Seed", "Termination")

_NOTHING: list[float | None] = [None] * 8

_SUITS = [name.lower() for name in SUIT_NAMES.values()]
_GAME_COLUMNS = (
    *("game", "event", "site", "date", "round", "players", "order", *_SUITS),
    *("result", "winner", "termination", "plies", *(f"accuracy_{suit}" for suit in _SUITS)),
    *("seed", "start", "moves", "other_tags"),
)
_MOVE_COLUMNS = (
    *("game", "ply", "round", "suit", "player", "move", "card", "from", "to", "captured", "position"),
    *("mark", "comment", *(f"eval_{suit}" for suit in _SUITS), "best", "why"),
    *(*(f"lead_{suit}" for suit in _SUITS), "cost", "kind", "position_before"),
    *(f"{name}_before_{suit}" for name in ("eval", "lead") for suit in _SUITS),
    *("result", "outcome", "time", "info"),
)
# Some spreadsheets skip spaces first, and some take the full-width signs too.
_FORMULA = re.compile(r"[\s\u200b-\u200d\u2060]*[-=+@＝＋－＠]|\n")


def games_csv(records: Iterable[Record]) -> Iterator[str]:
    return csv_text(_GAME_COLUMNS, starmap(_game_rows, enumerate(records, 1)))


def moves_csv(records: Iterable[Record]) -> Iterator[str]:
    return csv_text(_MOVE_COLUMNS, starmap(_move_rows, enumerate(records, 1)))


def csv_text(columns: Sequence[str], batches: Iterable[Iterable[_Row]]) -> Iterator[str]:
    # Without the BOM, Excel takes the file for the system's code page.
    yield "\ufeff" + ",".join(columns) + "\r\n"
    for rows in batches:
        text = StringIO()
        # All text is quoted, or a spreadsheet that also splits at semicolons could find a formula inside it.
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
        yield text.getvalue()


def text_cell(text: str) -> str:
    """A user's text, with an apostrophe before it if a spreadsheet would take it for a formula."""
    if not text or text.isalnum():
        return text
    text = visible_lines(text)
    return "'" + text if _FORMULA.match(text) else text


def _by_suit(shares: Mapping[str, float] | None) -> list[float | None]:
    return [(shares or {}).get(suit) for suit in SUIT_NAMES]


def _game_rows(number: int, record: Record) -> Iterator[_Row]:
    event, site, day, round_name, seed, termination = (text_cell(record.tags.get(name, "")) for name in _TAGS)
    others = {name: value for name, value in record.tags.items() if name not in (*_TAGS, "Position")}
    names = {suit: text_cell(record.players.get(suit, "")) for suit in SUIT_NAMES}
    winner = winner_of(record.result)
    yield (
        *(number, event, site, day, round_name, len(record.order), " ".join(record.order), *names.values()),
        *(
            record.result,
            winner and (names[winner] if is_named(record, winner) else SUIT_NAMES[winner]),
            termination,
            len(record.moves),
        ),
        *_by_suit(accuracy_of(record)),
        *(seed, str(record.start), " ".join(record.moves), json_text(others) if others else ""),
    )


def _move_rows(number: int, record: Record) -> Iterator[_Row]:
    order, board = record.order, board_at(record.start)
    names = [text_cell(record.players.get(suit, "")) for suit in order]
    outcomes: Sequence[float | None] = [
        won / POINT for won in points_of(record.result, board.order) or ()
    ] or _NOTHING
    position, figures = str(record.start), _figures(note_at(record, 0), order)
    for ply, move in enumerate(record.moves, 1):
        rounds, seat = divmod(ply - 1, len(order))
        code, note = MOVE_BY_NAME[move], note_at(record, ply)
        origin, target = squares_of(board, code, board.make(code))
        before, position = position, str(position_of(board))
        earlier, figures = figures, _figures(note, order)
        reason = reason_in(note) if "reason" in note.values else None
        yield (
            *(number, ply, rounds + 1, order[seat], names[seat], move, origin and move[:2], origin, target),
            *(move.partition("x")[2], position, shown_mark(note), text_cell(note.comment), *figures[:4]),
            *(text_cell(note.values.get("best", "")), text_cell(why_in(note)), *figures[4:]),
            *(cost_in(note) if "lead" in note.values else None, reason and reason.mistake, before, *earlier),
            *(record.result, outcomes[seat], seconds_in(note), text_cell(note.values.get("info", ""))),
        )


def _figures(note: Note, order: Sequence[str]) -> list[float | None]:
    """The chances and then the leads."""
    return _by_suit(chances_in(note, order)) + _by_suit(leads_in(note, order)) if note.values else _NOTHING
