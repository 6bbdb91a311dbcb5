"""Who sits where, from the flags and from the names in the record."""

from code9cli.arena.players import DEFAULT_LEVEL, LEVELS, computer_name, level_of
from code9cli.game.errors import Code9Error
from code9cli.game.wording import quoted
from code9cli.record.names import name_key
from code9cli.record.record import Record, name_tags
from code9cli.record.tags import check_text

PERSON = "Player"


def check_seats(seats: list[str]) -> None:
    if len(seats) > 4:
        raise _bad_seat(f"the game is for two to four players, not {len(seats)}")
    for seat in map(check_text, seats):
        word = seat.strip().lower()
        if not word or (word.partition(":")[0] in ("computer", "engine") and level_of(word) is None):
            advice = f"give a name, or computer, or computer:{LEVELS[0]} to computer:{LEVELS[-1]}"
            raise _bad_seat(f"{quoted(seat)} can't take a seat", advice)


def seated(record: Record, seats: list[str], level: int | None) -> Record:
    """The record with a name in every seat. The computer takes those that have none."""
    size = len(record.order)
    if len(seats) > size:
        raise _bad_seat(f"{len(seats)} seats are too many: this game is for {size}")
    named = [record.players.get(suit, "") for suit in record.order]
    names = seats or [name.strip() if name_key(name) else "" for name in named]
    if not any(names):
        names[len(record.moves) % size] = PERSON
    names = [name or "computer" for name in [*names, *[""] * (size - len(names))]]
    if level and not any(map(level_of, names)):
        raise _bad_seat("no seat is the computer's, so it has no level", "give it one with --seat computer")

    def settled(name: str) -> str:
        own = level_of(name)
        if own is None:
            return name
        is_asked_for = ":" in name and (seats or not level)
        return computer_name(own if is_asked_for else level or DEFAULT_LEVEL)

    tags = name_tags("".join(record.order), [settled(name) for name in names])
    return record if list(tags.values()) == list(record.players.values()) else record.with_tags(**tags)


def levels_in(record: Record) -> list[int | None]:
    """Each seat's level, or None for a person."""
    return [level_of(record.players.get(suit, "")) for suit in record.order]


def _bad_seat(message: str, advice: str = "") -> Code9Error:
    return Code9Error("bad-seat", message, advice)
