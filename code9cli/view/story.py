"""What a record tells of its game, for any viewer: the review, the result and the races.

Values come from users' files. One that makes no sense reads as absent. Strings are as the user wrote them,
so whoever shows one has to make it safe.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from code9cli.game.cards import RANKS, SUITS
from code9cli.game.position import board_at
from code9cli.game.race import race_length
from code9cli.game.wording import all_of
from code9cli.record.names import player_name
from code9cli.record.record import Record
from code9cli.record.results import winner_of
from code9cli.record.tree import note_at
from code9cli.record.values import MISTAKE_MARKS, Shares, accuracy_of, chances_in, is_review_stale, shown_mark
from code9cli.view.scene import Scene

STALE = "The moves have changed since the review: run code9 annotate again."

_DRAWS = {"repetition": "by repetition", "move-limit": "by the move limit", "adjudication": "by adjudication"}


class Story(NamedTuple):
    chances: list[Shares | None]
    """One for each ply from 0, where the record gives them."""
    accuracy: Shares
    mistakes: list[int]
    """The plies of the main line whose shown mark is ?!, ? or ??."""
    turning_point: int | None
    """The last mistake that gave the winner the lead, or else the costliest one that helped the winner.

    Where nobody has won, it is the costliest of all.
    """
    reviewer: str
    is_stale: bool
    """Whether the moves have changed since the review. It then has no accuracy or turning point."""

    @property
    def deal(self) -> Shares | None:
        """What the deal alone was worth."""
        return self.chances[0]

    @property
    def is_reviewed(self) -> bool:
        return any(self.chances) or bool(self.accuracy)


def story_of(record: Record) -> Story:
    order, opening = record.order, note_at(record, 0)
    chances = [chances_in(note_at(record, ply), order) for ply in range(len(record.moves) + 1)]
    mistakes = sorted(ply for ply, note in record.notes.items() if ply and shown_mark(note) in MISTAKE_MARKS)
    is_stale, reviewer = is_review_stale(record), opening.values.get("review", "")
    turning_point = None if is_stale else _turning_point(record, chances, mistakes)
    return Story(chances, accuracy_of(record), mistakes, turning_point, reviewer, is_stale)


def _turning_point(record: Record, chances: list[Shares | None], mistakes: list[int]) -> int | None:
    winner = winner_of(record.result)
    costs, handovers = {}, []
    for ply in mistakes:
        before, after, suit = chances[ply - 1], chances[ply], mover_at(record, ply)
        if before and after and before[suit] > after[suit] and (not winner or after[winner] > before[winner]):
            costs[ply] = before[suit] - after[suit]
            if winner and _leads(winner, after) and not _leads(winner, before):
                handovers.append(ply)
    return handovers[-1] if handovers else max(costs, key=costs.__getitem__, default=None)


def _leads(suit: str, shares: Shares) -> bool:
    return all(share < shares[suit] for other, share in shares.items() if other != suit)


def mover_at(record: Record, ply: int) -> str:
    return record.order[(ply - 1) % len(record.order)]


def matchup(names: Iterable[str]) -> str:
    return " v ".join(names)


def result_in_words(record: Record, names: Mapping[str, str] | None = None) -> str:
    """`names` stand in for the players' own, which may be too long."""
    names = names or {suit: player_name(record, suit) for suit in record.order}
    termination, suit = record.tags.get("Termination", ""), record.result[0]
    if record.result == "*":
        return "Unfinished"
    if record.result == "draw":
        unforced = "by agreement" if record.position.result == "*" else "by deadlock"
        return f"Drawn {_DRAWS.get(termination, unforced)}"
    name, how = names[suit], f" by {termination}" if termination else ""
    if winner_of(record.result):
        return f"{name} wins{how}"
    others = [names[other] for other in record.order if other != suit]
    return f"{name} loses{how}" + (f"; {all_of(others)} share the point" if len(others) > 1 else "")


class Race(NamedTuple):
    fates: dict[str, str]
    """For each rank from the ace: `off`, `captured`, `gone` before the record began, `next` or `waiting`."""
    cards: int
    """How many are left on the grid."""
    steps: int
    """Their steps to an edge, in all."""


def race_of(scene: Scene, suit: str) -> Race:
    squares = {card[0]: square for square, card in scene.position.cards.items() if card[1] == suit}
    lowest = min(squares, key=RANKS.index, default="")

    def fate(rank: str) -> str:
        if rank in squares:
            return "next" if rank == lowest else "waiting"
        return "off" if rank + suit in scene.off else "captured" if rank + suit in scene.captured else "gone"

    steps = race_length(board_at(scene.position), SUITS.index(suit)) - len(squares)
    return Race({rank: fate(rank) for rank in RANKS}, len(squares), steps)
