"""What a record tells of its game, for any viewer: the review, the result and the races.

Values come from users' files. One that makes no sense reads as absent. Strings are as the user wrote them,
so whoever shows one has to make it safe.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from code9cli.game.cards import RANKS, SQUARE_BY_NAME, steps_to_edge
from code9cli.game.errors import Fault, listed
from code9cli.game.position import Position, board_at
from code9cli.record import limits
from code9cli.record.names import player_name
from code9cli.record.record import Record
from code9cli.record.tree import MARKS, Line, Note, note_at
from code9cli.record.values import accuracy_of, is_review_stale, parse_shares, parse_win
from code9cli.record.walker import Walker
from code9cli.view.scene import Scene

Shares = dict[str, int]
"""A percentage for each player, in order of play."""

MISTAKE_MARKS = ("?!", "?", "??")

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
    winner = record.result[0] if record.result.endswith("wins") else ""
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


def _short_value(note: Note, name: str) -> str:
    """A value may be asked for once for each of many variations, so a huge one is not even looked at."""
    text = note.values.get(name, "")
    return text if len(text) <= 100 else ""


def chances_in(note: Note, order: Sequence[str]) -> Shares | None:
    shares = parse_shares(_short_value(note, "eval"))
    return {suit: shares[suit] for suit in order} if shares and shares.keys() == set(order) else None


def shown_mark(note: Note) -> str:
    """A person's mark, or else the engine's."""
    engines = _short_value(note, "mark").strip()
    return note.mark or (engines if engines in MARKS else "")


def reason_in(note: Note) -> str:
    return note.values.get("why", "").strip()


def win_in(note: Note, order: Sequence[str]) -> tuple[str, int] | None:
    """The suit with a proven win, and in at most how many of its turns."""
    win = parse_win(_short_value(note, "win"))
    return win if win and win[0] in order else None


def better_line(note: Note, before: Position) -> Line | None:
    """The `best` line, played from the position before the note's move. None unless all of it is legal."""
    words = note.values.get("best", "").split(maxsplit=limits.MOST_PLIES)
    if not words:
        return None
    walker = Walker(board_at(before))
    try:
        for word in words:
            walker.play_alone(word)
    except Fault:
        return None
    return Line(tuple(walker.main.moves), {})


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
    if record.result.endswith("wins"):
        return f"{name} wins{how}"
    others = [names[other] for other in record.order if other != suit]
    return f"{name} loses{how}" + (f"; {listed(others, 'and')} share the point" if len(others) > 1 else "")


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

    steps = sum(steps_to_edge(SQUARE_BY_NAME[square]) for square in squares.values())
    return Race({rank: fate(rank) for rank in RANKS}, len(squares), steps)
