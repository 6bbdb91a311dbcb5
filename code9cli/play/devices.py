"""Which device moves for which suit, and whose seat it is.

It is kept in the record, as in `[Devices "H=5f0c21d7 S=free:a9b3e864"]`, so that it outlasts the server. Each
word has the fields of a `Seat`, as far as they say something. A seat that the tag doesn't name is the host's,
as every seat of a game from the terminal is. At a club's table it is free, for the player whose name it has.
"""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote

from code9cli.club.rounds import is_club_table
from code9cli.record.names import people_in
from code9cli.record.record import Record
from code9cli.record.tags import DEVICES_TAG

HOST, FREE = "host", "free"


class Seat(NamedTuple):
    device: str
    """A guest's id, HOST or FREE. For the computer's seat, the device that gave it."""
    owner: str = ""
    """The device of the person whose seat it is, also while they are away. Empty if nobody has had it."""
    name: str = ""
    """That person's name, while the computer's stands in the record."""


def _usual_seat(record: Record, suit: str, device: str = "") -> Seat:
    """What a word with only a device means, or no word at all."""
    device = device or (FREE if is_club_table(record) else HOST)
    return Seat(device, device if device != FREE and suit in people_in(record) else "")


def seats_of(record: Record) -> dict[str, Seat]:
    """For every suit, in order of play."""
    words = {word[0]: word[2:] for word in record.tags.get(DEVICES_TAG, "").split()}
    seats = {}
    for suit in record.order:
        device, *rest = words.get(suit, "").split(":", 2)
        seats[suit] = Seat(device, *map(unquote, rest)) if rest else _usual_seat(record, suit, device)
    return seats


def with_seats(record: Record, changes: Mapping[str, Seat]) -> Record:
    words = []
    for suit, seat in (seats_of(record) | dict(changes)).items():
        if seat != _usual_seat(record, suit, seat.device):
            words.append(f"{suit}={seat.device}:{seat.owner}" + (f":{quote(seat.name)}" if seat.name else ""))
        elif seat != _usual_seat(record, suit):
            words.append(f"{suit}={seat.device}")
    return record.with_tags(**{DEVICES_TAG: " ".join(words) or None})


def with_holders(record: Record, devices: Mapping[str, str]) -> Record:
    return with_seats(record, {suit: _usual_seat(record, suit, device) for suit, device in devices.items()})


def held_by(record: Record, device: str) -> Record:
    """The record with every seat at one device."""
    return with_holders(record, dict.fromkeys(record.order, device))


def holders(record: Record) -> dict[str, str]:
    """The device of each suit that a person plays."""
    seats = seats_of(record)
    return {suit: seats[suit].device for suit in people_in(record)}


def suits_of(record: Record, device: str) -> list[str]:
    """Those that the device moves for."""
    return [suit for suit, holder in holders(record).items() if holder == device]


def owned_by(record: Record, device: str) -> list[str]:
    """The suits of the people whose device it is, even if the seat is free or another plays it."""
    return [suit for suit, seat in seats_of(record).items() if seat.owner == device]


def is_in_charge(record: Record, device: str) -> bool:
    """Whether it is the host's, or has every person's seat."""
    return device == HOST or set(holders(record).values()) == {device}
