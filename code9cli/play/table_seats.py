"""Who may take, leave or rename a seat. A seat belongs to its person, who can always have it back."""

from collections.abc import Iterable
from typing import NamedTuple

from code9cli.club.rounds import is_club_table, table_number
from code9cli.game.cards import SUIT_NAMES
from code9cli.game.wording import Phrase, all_of, suit_phrase
from code9cli.language import _, worded
from code9cli.play import table_actions as actions
from code9cli.play.devices import (
    FREE,
    HOST,
    Seat,
    holders,
    is_in_charge,
    owned_by,
    seats_of,
    suits_of,
    with_seats,
)
from code9cli.play.seating import person_name
from code9cli.play.table_actions import require
from code9cli.record.names import computer_name, name_key
from code9cli.record.record import Record
from code9cli.record.tree import note_at
from code9cli.view.display_names import display_name


class Changed(NamedTuple):
    record: Record
    notice: Phrase | None = None
    """What to tell everyone at the table."""


def person_in(record: Record, suit: str) -> str:
    """The name of the person whose seat it is. Empty for one that only waits under a name like "Player 2"."""
    seat = seats_of(record)[suit]
    if suit not in holders(record):
        return seat.name
    is_claimed = seat.owner or is_club_table(record) or _has_moved(record, suit)
    return record.players.get(suit, "") if is_claimed else ""


def names_of(record: Record, devices: Iterable[str]) -> object:
    """The people whose devices these are."""
    names: list[Phrase | str] = []
    for device in sorted(devices):
        own = [seats_of(record)[suit].name or display_name(record, suit) for suit in owned_by(record, device)]
        names += own or [Phrase("The host") if device == HOST else Phrase("A guest")]
    return all_of(names)


def stand_in(record: Record, suit: str) -> object:
    """Who moves in place of the seat's own person: other people, or the computer. None if nobody does."""
    seat = seats_of(record)[suit]
    if suit not in holders(record):
        return display_name(record, suit) if seat.name else None
    return names_of(record, [seat.device]) if seat.device not in (FREE, seat.owner) else None


def with_remark(record: Record, remark: Phrase) -> Record:
    """It goes into the opening comment, which no Undo and no correction removes."""
    return record.annotate(0, comment=f"{note_at(record, 0).comment} {worded(remark)}".strip())


def change_seat(record: Record, device: str, change: actions.SeatChange) -> Changed:
    """Raises NotAllowed, or a Fault for a bad name."""
    suit = _seat_to_take(record, device, change) if isinstance(change, actions.TakeSeat) else change.suit
    require(suit in record.order, _("That is not your seat."))
    match change:
        case actions.TakeSeat():
            return _with_takeover_told(record, _taken(record, device, suit, change.name), suit)
        case actions.SeatComputer():
            return _with_takeover_told(record, _given_to_computer(record, device, suit, change.level), suit)
        case actions.FreeSeat():
            return _freed(record, device, suit)
    seat = seats_of(record)[suit]
    is_allowed = device in (HOST, seat.owner) and suit in holders(record) and person_in(record, suit)
    require(is_allowed, _("That is not your seat."))
    require(not is_club_table(record), _("The host changes a member's name on the Club screen."))
    name = _checked_name(record, suit, change.name, old := record.players[suit])
    return Changed(
        _with_seat(record, suit, name, seat), Phrase("{old} is now called {new}.", old=old, new=name)
    )


def renamed_in(record: Record, *, device: str, old: str, new: str) -> Record:
    """An earlier game of the evening, under a person's new name. Raises a Fault if that is taken."""
    for suit, seat in seats_of(record).items():
        if device in (HOST, seat.owner) and name_key(old) == name_key(person_in(record, suit)) != "":
            name = _checked_name(record, suit, new, new)
            if seat.name:
                return with_seats(record, {suit: seat._replace(name=name)})
            return _with_seat(record, suit, name, seat)
    return record


def require_one_seat(record: Record, device: str, tables_of_round: Iterable[Record]) -> None:
    """A phone that belongs to a child at one table of a club can't also sit at another in that round."""
    for other in tables_of_round:
        if owned_by(other, device):
            name, table = names_of(other, [device]), table_number(other)
            message = _("This phone already plays as {name}, at table {table}.", name=name, table=table)
            require(table == table_number(record), message)


def _has_moved(record: Record, suit: str) -> bool:
    return record.order.index(suit) < len(record.moves)


def _seat_to_take(record: Record, device: str, change: actions.TakeSeat) -> str:
    """A person's own seat, known by their name or their device, comes before any other."""
    people, typed = holders(record), name_key(change.name)
    free = [suit for suit, holder in people.items() if holder == FREE]
    away = [suit for suit in record.order if people.get(suit, FREE) == FREE and person_in(record, suit)]
    by_name = [suit for suit in away if name_key(person_in(record, suit)) == typed]
    by_device = [suit for suit in owned_by(record, device) if people.get(suit) != device]
    unclaimed = [suit for suit in free if suit not in away]
    if people.get(change.suit) == device:
        return change.suit
    if suit := next(filter(None, [*by_name, change.suit, *by_device, *unclaimed]), ""):
        return suit
    require(free, _("Someone else has taken that seat."))
    require(len(free) == 1, _("Several seats are free. Choose one."))
    return free[0]


def _checked_name(record: Record, suit: str, typed: str, default: str) -> str:
    others = [
        seat.name or record.players.get(other, "")
        for other, seat in seats_of(record).items()
        if other != suit
    ]
    return person_name(typed, default or worded(suit_phrase(suit)), others)


def _taken(record: Record, device: str, suit: str, typed: str) -> Record:
    seat, people, person = seats_of(record)[suit], holders(record), person_in(record, suit)
    is_club, mine = is_club_table(record), suits_of(record, device)
    default = record.players.get(suit, "") if suit in people else person
    name = _checked_name(record, suit, "" if is_club and person else typed, default)
    is_same_person = bool(person) and name_key(name) == name_key(person)
    if device not in (seat.device, seat.owner):
        if suit in people:
            require(seat.device == FREE, _("Someone else has taken that seat."))
        else:
            require(is_same_person or is_in_charge(record, device), _("That is not your seat."))
        is_only_player = set(people.values()) <= {device, FREE} and not is_club
        has_seat = owned_by(record, device) if is_club else mine
        require(device == HOST or is_only_player or not has_seat, _("You already have a seat."))
    # A phone with no other seat is the person's new one. Any other device only plays for them.
    stands_in = is_same_person and seat.owner not in ("", HOST) and (device == HOST or mine)
    owner = seat.owner if stands_in else device
    return _with_seat(record, suit, person if is_same_person else name, Seat(device, owner))


def _given_to_computer(record: Record, device: str, suit: str, level: int) -> Record:
    seat, person = seats_of(record)[suit], person_in(record, suit)
    require(not is_club_table(record), _("The computer can't play at a club's table."))
    is_allowed = device in (seat.device, seat.owner) or is_in_charge(record, device)
    require(is_allowed or (seat.device == FREE and suits_of(record, device)), _("That is not your seat."))
    require(holders(record).keys() - {suit}, _("At least one seat must be a person's."))
    giver = device if seat.device == FREE else seat.device
    return _with_seat(record, suit, computer_name(level), Seat(giver, seat.owner, person))


def _freed(record: Record, device: str, suit: str) -> Changed:
    seat, name = seats_of(record)[suit], display_name(record, suit)
    is_held = holders(record).get(suit, FREE) != FREE
    require(is_held and device in (HOST, seat.device), _("That is not your seat."))
    # A child who tapped the wrong name must be able to take their own seat, at any table.
    was_a_slip = is_club_table(record) and device == seat.owner and not _has_moved(record, suit)
    freed = with_seats(record, {suit: Seat(FREE, "" if was_a_slip else seat.owner)})
    if device == seat.owner:
        return Changed(freed, Phrase("{name}'s seat is free.", name=name))
    return Changed(freed, Phrase("{who} has freed {name}'s seat.", who=names_of(record, [device]), name=name))


def _with_seat(record: Record, suit: str, name: str, seat: Seat) -> Record:
    return with_seats(record.with_tags(**{SUIT_NAMES[suit]: name}), {suit: seat})


def _with_takeover_told(before: Record, after: Record, suit: str) -> Changed:
    """The tags name one player for each suit, so a remark says who else made its moves."""
    old, new = (worded(stand_in(each, suit) or display_name(each, suit)) for each in (before, after))
    is_for_another = any(stand_in(each, suit) for each in (before, after))
    is_somebody = person_in(before, suit) or suit not in holders(before)
    if name_key(old) == name_key(new) or not is_somebody or not (is_for_another or _has_moved(before, suit)):
        return Changed(after)
    number = len(before.moves) // len(before.order) + 1
    remark = Phrase("In round {round}, {new} took over from {old}.", round=number, new=new, old=old)
    return Changed(with_remark(after, remark), remark)
