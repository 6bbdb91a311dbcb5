"""The one definition of "the same game", for statistics, filters, merges and uploads.

A game is its start and its labels: who played each suit, and the tags `Date`, `Round` and `Table`. Notes,
reviews and all other tags describe a game, and never make it another.
"""

# mypyc: compile

from collections.abc import Hashable
from typing import Final

from code9cli.game.position import parts_of
from code9cli.record.names import name_key
from code9cli.record.record import Record
from code9cli.record.tags import UNKNOWN_VALUES

LABEL_TAGS: Final = ("Date", "Round", "Table")


def labels_of(record: Record) -> dict[str, str]:
    """The labels that are known, in the form in which they are compared. A player's is under their suit."""
    labels = {suit: key for suit, name in record.players.items() if (key := name_key(name))}
    for name in LABEL_TAGS:
        if (value := record.tags.get(name)) and (value := value.strip()) not in UNKNOWN_VALUES:
            labels[name] = value
    return labels


def game_key(record: Record) -> Hashable:
    """Equal for copies of a game that have come equally far, whatever their notes."""
    return parts_of(record.start), tuple(labels_of(record).items()), record.moves, record.result


def game_digest(record: Record) -> int:
    """`game_key` in 64 bits, for one process. Among a million games, any collide once in 30 million."""
    return hash(game_key(record))


def differing_labels(one: Record, other: Record) -> list[str]:
    """The suits and tags in which the records contradict each other. A missing label contradicts none."""
    ours, theirs = labels_of(one), labels_of(other)
    their_players = {theirs.get(suit) for suit in other.order}
    return [
        name
        for name, value in ours.items()
        # A player whom the other record seats elsewhere can't also have its unnamed seat.
        if (theirs[name] != value if name in theirs else name in one.order and value in their_players)
    ]


def is_same_game(one: Record, other: Record) -> bool:
    """Whether they are versions of one game. Their moves and results may still disagree."""
    return one.start == other.start and not differing_labels(one, other)


def continues(new: Record, old: Record) -> bool:
    """Whether `new` is the game of `old`, with all its moves and any result. It may add to them."""
    if old.result != "*" and (new.result != old.result or (old.moves and new.moves != old.moves)):
        return False
    return new.moves[: len(old.moves)] == old.moves and is_same_game(new, old)
