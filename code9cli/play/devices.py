"""Which device moves for which suit.

It is kept in the record, as in `[Devices "H=5f0c21d7a9b3e864 S=free"]`, so that it outlasts the server.
A seat that the tag doesn't name is the host's, as every seat of a game from the terminal is. At a club's
table it is free instead, for the player whose name it has. The computer's seat names the device that gave it.
"""

from collections.abc import Mapping

from code9cli.club.rounds import is_club_table
from code9cli.play.seating import people_in
from code9cli.record.record import Record

DEVICES_TAG = "Devices"
HOST, FREE = "host", "free"


def _default_device(record: Record) -> str:
    return FREE if is_club_table(record) else HOST


def devices_of(record: Record) -> dict[str, str]:
    """For every suit: a guest's id, HOST or FREE."""
    named = {word[0]: word[2:] for word in record.tags.get(DEVICES_TAG, "").split()}
    return {suit: named.get(suit, _default_device(record)) for suit in record.order}


def holders(record: Record) -> dict[str, str]:
    """The same, for the suits that people play."""
    devices = devices_of(record)
    return {suit: devices[suit] for suit in people_in(record)}


def with_holders(record: Record, changes: Mapping[str, str]) -> Record:
    devices = devices_of(record) | dict(changes)
    text = " ".join(
        f"{suit}={device}" for suit, device in devices.items() if device != _default_device(record)
    )
    return record.with_tags(**{DEVICES_TAG: text or None})


def held_by(record: Record, device: str) -> Record:
    """The record with every seat at one device."""
    return with_holders(record, dict.fromkeys(record.order, device))


def suits_of(record: Record, device: str) -> list[str]:
    return [suit for suit, holder in holders(record).items() if holder == device]


def is_in_charge(record: Record, device: str) -> bool:
    """Whether it is the host's, or has every person's seat."""
    return device == HOST or set(holders(record).values()) == {device}
