"""Records as CSV, a row for each game or for each move."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from io import StringIO

from code9cli.game.cards import SUIT_NAMES
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import board_at, position_of
from code9cli.notation.json_writer import json_text, squares_of
from code9cli.record.names import player_name
from code9cli.record.record import Record
from code9cli.record.results import winner_of
from code9cli.record.tree import note_at
from code9cli.record.values import accuracy_of, chances_in, reason_in, shown_mark
from code9cli.view.safe_text import visible_lines

_Row = Sequence[object]

_TAGS = ("Event", "Site", "Date", "Round", "Seed", "Termination")
_SUITS = [name.lower() for name in SUIT_NAMES.values()]
_GAME_COLUMNS = (
    *("game", "event", "site", "date", "round", "players", "order", *_SUITS),
    *("result", "winner", "termination", "plies", *(f"accuracy_{suit}" for suit in _SUITS)),
    *("seed", "start", "moves", "other_tags"),
)
_MOVE_COLUMNS = (
    *("game", "ply", "round", "suit", "player", "move", "card", "from", "to", "captured", "position"),
    *("mark", "comment", *(f"eval_{suit}" for suit in _SUITS), "best", "why"),
)
# Some spreadsheets skip spaces first, and some take the full-width signs too.
_FORMULA = re.compile(r"[\s\u200b-\u200d\u2060]*[-=+@＝＋－＠]|\n")


def games_csv(records: Iterable[Record]) -> Iterator[str]:
    return _csv(_GAME_COLUMNS, _game_rows, records)


def moves_csv(records: Iterable[Record]) -> Iterator[str]:
    return _csv(_MOVE_COLUMNS, _move_rows, records)


def _csv(
    columns: Sequence[str], rows_of: Callable[[int, Record], Iterable[_Row]], records: Iterable[Record]
) -> Iterator[str]:
    # Without the BOM, Excel takes the file for the system's code page.
    yield "\ufeff" + ",".join(columns) + "\r\n"
    for number, record in enumerate(records, 1):
        text = StringIO()
        # All text is quoted, or a spreadsheet that also splits at semicolons could find a formula inside it.
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows_of(number, record))
        yield text.getvalue()


def _cell(text: str) -> str:
    """A user's text, with an apostrophe before it if a spreadsheet would take it for a formula."""
    if not text or text.isalnum():
        return text
    text = visible_lines(text)
    return "'" + text if _FORMULA.match(text) else text


def _by_suit(shares: Mapping[str, int] | None) -> list[int | None]:
    return [(shares or {}).get(suit) for suit in SUIT_NAMES]


def _game_rows(number: int, record: Record) -> Iterator[_Row]:
    event, site, day, round_name, seed, termination = (_cell(record.tags.get(name, "")) for name in _TAGS)
    others = {name: value for name, value in record.tags.items() if name not in (*_TAGS, "Position")}
    names = {suit: _cell(record.players.get(suit, "")) for suit in SUIT_NAMES}
    winner = winner_of(record.result)
    yield (
        *(number, event, site, day, round_name, len(record.order), " ".join(record.order), *names.values()),
        *(record.result, winner and _cell(player_name(record, winner)), termination, len(record.moves)),
        *_by_suit(accuracy_of(record)),
        *(seed, str(record.start), " ".join(record.moves), json_text(others) if others else ""),
    )


def _move_rows(number: int, record: Record) -> Iterator[_Row]:
    order, board = record.order, board_at(record.start)
    names = [_cell(record.players.get(suit, "")) for suit in order]
    for ply, move in enumerate(record.moves, 1):
        rounds, seat = divmod(ply - 1, len(order))
        code, note = MOVE_BY_NAME[move], note_at(record, ply)
        origin, target = squares_of(board, code, board.make(code))
        yield (
            *(number, ply, rounds + 1, order[seat], names[seat], move, origin and move[:2], origin, target),
            *(move.partition("x")[2], str(position_of(board)), shown_mark(note), _cell(note.comment)),
            *_by_suit(chances_in(note, order)),
            *(_cell(note.values.get("best", "")), _cell(reason_in(note))),
        )
