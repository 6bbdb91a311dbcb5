"""Deals a game and seats its players. A seat holds a person's name, or `computer:LEVEL`."""

from collections.abc import Iterable

from code9cli.game.cards import SUIT_NAMES
from code9cli.game.errors import Fault
from code9cli.game.wording import Phrase, quoted
from code9cli.record.names import DEFAULT_LEVEL, LEVELS, MAX_NAME_LENGTH, computer_name, level_of, name_key
from code9cli.record.record import Record, deal, name_tags
from code9cli.record.stripping import strip_review
from code9cli.record.tags import check_text
from code9cli.review.fairness import fair_seed
from code9cli.view.display_names import DEFAULT_NAME
from code9cli.view.safe_text import visible


def check_seats(seats: list[str]) -> None:
    if len(seats) > 4:
        raise Fault("bad-seat", Phrase("the game is for two to four players, not {count}", count=len(seats)))
    for seat in map(check_text, seats):
        word = seat.strip().lower()
        if not word or (word.partition(":")[0] in ("computer", "engine") and level_of(word) is None):
            advice = Phrase("give a name, or computer, or computer:1 to computer:{last}", last=LEVELS[-1])
            raise Fault("bad-seat", Phrase("{name} can't take a seat", name=quoted(seat)), advice)


def new_game(
    seats: list[str], level: int | None = None, seed: str | None = None, *, fair: bool | None = None
) -> Record:
    """A dealt and seated game. Unless `fair` says, it is fair if a person meets the computer with no seed."""
    size = max(2, len(seats))
    record = seated(deal(seed, players=size), seats, level)
    if fair is None:
        fair = seed is None and None in levels_in(record) and any(levels_in(record))
    return seated(deal(fair_seed(record.tags["Seed"], size), players=size), seats, level) if fair else record


def next_game(record: Record) -> Record:
    """The same players on a new, fair deal. The dealer moves on one seat, so the second player now starts."""
    return new_game(next_order(record), fair=True)


def next_order(record: Record) -> list[str]:
    """The names, in the order in which they play the next game."""
    names = [record.players.get(suit) or SUIT_NAMES[suit] for suit in record.order]
    return names[1:] + names[:1]


def seat_one_player(record: Record, suit: str | None = None) -> Record:
    """An unfinished game, seated for one person to play on: as `suit`, or else as the side to move."""
    suit, names = suit or record.position.turn, {each: record.players.get(each, "") for each in record.order}
    mine, level = names[suit], max(filter(None, levels_in(record)), default=DEFAULT_LEVEL)
    names = {each: name if level_of(name) else computer_name(level) for each, name in names.items()}
    names[suit] = mine if name_key(mine) and not level_of(mine) else DEFAULT_NAME
    tags = name_tags("".join(record.order), list(names.values()))
    return seated(strip_review(record).with_tags(**tags), [], None)


def person_name(typed: str, default: str, others: Iterable[str] = ()) -> str:
    """Raises a Fault for a name that is too long, the computer's, or one of the `others` at the table."""
    name = " ".join(check_text(typed).split())
    if len(name) > MAX_NAME_LENGTH:
        raise Fault("bad-seat", Phrase("A name can have up to {number} letters.", number=MAX_NAME_LENGTH))
    if level_of(name):
        raise Fault(
            "bad-seat", Phrase("“{name}” is the computer's name. Choose another.", name=visible(name))
        )
    if name_key(name) and name_key(name) in map(name_key, others):
        message = Phrase("Someone here is already called “{name}”. Add a letter to it.", name=visible(name))
        raise Fault("bad-seat", message)
    return name if name_key(name) else default


def seated(record: Record, seats: list[str], level: int | None) -> Record:
    """The record with a name in every seat. The computer takes those that have none."""
    size = len(record.order)
    if len(seats) > size:
        message = Phrase("{count} seats are too many: this game is for {size}", count=len(seats), size=size)
        raise Fault("bad-seat", message)
    named = [record.players.get(suit, "") for suit in record.order]
    names = seats or [name.strip() if name_key(name) else "" for name in named]
    if not any(names):
        names[len(record.moves) % size] = DEFAULT_NAME
    names = [name or "computer" for name in [*names, *[""] * (size - len(names))]]
    if level and not any(map(level_of, names)):
        message = Phrase("no seat is the computer's, so it has no level")
        raise Fault("bad-seat", message, Phrase("give it one with --seat computer"))

    def with_level(name: str) -> str:
        own = level_of(name)
        if own is None:
            return name
        is_asked_for = ":" in name and (seats or not level)
        return computer_name(own if is_asked_for else level or DEFAULT_LEVEL)

    tags = name_tags("".join(record.order), [with_level(name) for name in names])
    return record if list(tags.values()) == list(record.players.values()) else record.with_tags(**tags)


def levels_in(record: Record) -> list[int | None]:
    """Each seat's level, or None for a person."""
    return [level_of(record.players.get(suit, "")) for suit in record.order]
