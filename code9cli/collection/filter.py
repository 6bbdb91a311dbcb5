"""The conditions of `filter` on a whole game. Each function makes one, as a predicate on a record."""

import sqlite3
from collections.abc import Callable, Iterable
from datetime import date

from code9cli.game.cards import SUIT_NAMES
from code9cli.game.errors import Fault
from code9cli.game.grid import format_deal, parse_deal, parse_order
from code9cli.game.position import Position, parts_of
from code9cli.game.spelling import fold
from code9cli.game.wording import quoted
from code9cli.record.dates import either_day, period_readings, written_date
from code9cli.record.identity import game_digest
from code9cli.record.names import ambiguous_player, name_key, suits_meant, suits_named
from code9cli.record.record import Record
from code9cli.record.result_only import has_made_up_deal, has_made_up_seats
from code9cli.record.results import parse_result, parse_termination, require_result, winner_of
from code9cli.record.tags import VERSION

Criterion = Callable[[Record], bool]

_SUIT_BY_TAG = {name.lower(): suit for suit, name in SUIT_NAMES.items()}


def any_of(criteria: Iterable[Criterion]) -> Criterion:
    choices = list(criteria)
    return choices[0] if len(choices) == 1 else lambda record: any(each(record) for each in choices)


def played_by(name: str) -> Criterion:
    key = name_key(name)
    return lambda record: key in map(name_key, record.players.values())


def won_by(name_or_suit: str) -> Criterion:
    """The predicate raises a Fault, `ambiguous-player`, where the word is a name and another's suit."""

    def matches(record: Record) -> bool:
        if has_made_up_deal(record):
            return winner_of(record.result) in suits_named(record, name_or_suit)
        if winner_of(record.result) not in suits_meant(record, name_or_suit):
            return False
        if ambiguity := ambiguous_player(record, name_or_suit):
            raise ambiguity
        return True

    return matches


def for_players(count: int) -> Criterion:
    return lambda record: len(record.order) == count


def ended_in(result: str) -> Criterion:
    """Raises a Fault if that is not a result."""
    if result.lower() == "unfinished":
        result = "*"
    try:
        written = require_result(result, "SHDC")
    except Fault:
        # `1-0` names a seat, so it is another suit in each game.
        require_result(result, "SH")
        return lambda record: (
            len(record.order) == 2
            and parse_result(result, "".join(record.order)) == record.result
            and (record.result == "draw" or not has_made_up_seats(record))
        )
    return lambda record: record.result == written and (written == "draw" or not has_made_up_deal(record))


def tagged(name: str, value: str) -> Criterion:
    """An empty value stands for a tag that is missing. Raises a Fault for a value that the tag can't have."""
    name = name.lower()
    if name == "result":
        return ended_in(value)
    # Seeds that differ in case deal different grids.
    key = str if name == "seed" else name_key if name in _SUIT_BY_TAG else _value_key
    wanted = key(_as_written(name, value) if value else "")
    return lambda record: key(_tag_of(record, name)) == wanted


def _value_key(value: str) -> str:
    """A dash is nobody as a name, but a value like any other in a tag such as Round."""
    return "-" if fold(value).strip() == "-" else name_key(value)


def _as_written(name: str, value: str) -> str:
    match name:
        case "date":
            return written_date(value)
        case "order":
            return parse_order(value)
        case "deal":
            return format_deal(parse_deal(value))
        case "position":
            return str(Position(value))
        case "termination":
            return parse_termination(value)
    return value


def _tag_of(record: Record, name: str) -> str:
    if name in _SUIT_BY_TAG:
        return record.players.get(_SUIT_BY_TAG[name], "")
    match name:
        case "c9n":
            return str(VERSION)
        case "order":
            return "".join(record.order)
        case "deal":
            return format_deal(parts_of(record.start)[1])
    return next((value for tag, value in record.tags.items() if tag.lower() == name), "")


def lasting(fewest: int, most: int | None) -> Criterion:
    return lambda record: fewest <= len(record.moves) and (most is None or len(record.moves) <= most)


def dated(since: date, until: date, warn: Callable[[Fault], None]) -> Criterion:
    """The predicate raises a Fault, `ambiguous-date`, for a Date with two readings."""

    def matches(record: Record) -> bool:
        text = record.tags.get("Date", "")
        readings = period_readings(text)
        if len(readings) > 1:
            message = f"the date {quoted(text)} has two readings, so it can't be compared"
            raise Fault("ambiguous-date", message, f"write {either_day(readings)}")
        if not readings and text.strip(" ?.-/"):
            message = f"the date {quoted(text)} can't be read, so it is in no period"
            warn(Fault("unreadable-date", message, "dates look like 2026-12-25, 2026-12 or 2026"))
        return any(since <= period.first and period.last <= until for period in readings)

    return matches


def not_seen_before(database: sqlite3.Connection, warn: Callable[[Fault], None]) -> Criterion:
    """True of the first copy of each game. It remembers, so put it after all the others."""
    database.execute("CREATE TABLE seen (game INTEGER PRIMARY KEY, notes)")

    def matches(record: Record) -> bool:
        game, notes = game_digest(record), hash(repr(record.notes)) if record.notes else None
        if database.execute("INSERT OR IGNORE INTO seen VALUES (?, ?)", (game, notes)).rowcount:
            return True
        if (
            notes
            and (notes,) != database.execute("SELECT notes FROM seen WHERE game = ?", (game,)).fetchone()
        ):
            message = "this game repeats an earlier one, but not its notes"
            warn(Fault("differing-duplicate", message, "it is left out; --unique --invert lists such games"))
        return False

    return matches
