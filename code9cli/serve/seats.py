"""Which device moves for which suit.

It is kept in the record, as in `[Devices "H=5f0c21d7a9b3e864 S=free"]`, so that it outlasts the server.
A person's seat that the tag doesn't name is the host's, as every seat of a game from the terminal is.
"""

from collections.abc import Mapping

from code9cli.arena.players import level_of
from code9cli.language import _
from code9cli.record.names import name_key
from code9cli.record.record import Record
from code9cli.record.tags import check_text
from code9cli.serve import limits
from code9cli.serve.access import HOST, Visitor
from code9cli.serve.limits import Refusal
from code9cli.view.safe_text import visible

DEVICES_TAG = "Devices"
FREE = "free"


def holders(record: Record) -> dict[str, str]:
    """For each suit that a person plays: a visitor's id, or FREE."""
    named = {word[0]: word[2:] for word in record.tags.get(DEVICES_TAG, "").split()}
    people = (suit for suit in record.order if not level_of(record.players.get(suit, "")))
    return {suit: named.get(suit, HOST) for suit in people}


def with_holders(record: Record, changes: Mapping[str, str]) -> Record:
    pairs = [f"{suit}={changes.get(suit, holder)}" for suit, holder in holders(record).items()]
    text = " ".join(pair for pair in pairs if pair[2:] != HOST)
    return record.with_tags(**{DEVICES_TAG: text or None})


def held_by(record: Record, visitor: Visitor) -> Record:
    """The record with every person's seat at one device."""
    return with_holders(record, dict.fromkeys(record.order, visitor.id))


def suits_of(record: Record, visitor: Visitor) -> list[str]:
    return [suit for suit, holder in holders(record).items() if holder == visitor.id]


def is_in_charge(record: Record, visitor: Visitor) -> bool:
    """Whether the visitor may change the whole game: the host, or a guest who has every person's seat."""
    return visitor.is_host or set(holders(record).values()) == {visitor.id}


def person_name(typed: str, default: str) -> str:
    """Raises Refusal for a name that is too long, or that the record would take for the computer."""
    name = " ".join(check_text(typed).split())
    if len(name) > limits.MAX_NAME_LENGTH:
        raise Refusal(422, _("A name can have up to {number} letters.", number=limits.MAX_NAME_LENGTH))
    if level_of(name):
        raise Refusal(422, _("“{name}” is the computer's name. Choose another.", name=visible(name)))
    return name if name_key(name) else default
