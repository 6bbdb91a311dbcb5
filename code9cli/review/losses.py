"""Sums up what each player gave away in a reviewed game."""

from collections import Counter
from typing import NamedTuple

from code9cli.record.record import Record
from code9cli.record.tree import note_at
from code9cli.record.values import cost_in, has_current_review
from code9cli.review.reasons import mistake_in


class Losses(NamedTuple):
    moves: int
    turns: float
    costliest: list[int]
    """The plies that cost a turn or more, the costliest first."""
    mistakes: Counter[str]
    """By the keys of MISTAKES."""
    ideas: Counter[str]
    """The same mistakes by the keys of IDEAS, without those for which nothing shows on the grid."""


def losses_of(record: Record) -> dict[str, Losses]:
    """By suit, for those who have moved. Empty unless the game has a review with leads that still fits it."""
    if not has_current_review(record):
        return {}
    losses, players = {}, len(record.order)
    for seat, suit in enumerate(record.order):
        plies = range(seat + 1, len(record.moves) + 1, players)
        notes = {ply: note_at(record, ply) for ply in plies if record.moves[ply - 1] != "pass"}
        costs = {ply: cost_in(note) for ply, note in notes.items() if "cost" in note.values}
        found = [each for note in notes.values() if "reason" in note.values and (each := mistake_in(note))]
        costliest = sorted((ply for ply in costs if costs[ply] >= 1), key=lambda ply: -costs[ply])
        if notes:
            mistakes = Counter(mistake for mistake, _idea in found)
            ideas = Counter(idea for _mistake, idea in found if idea)
            losses[suit] = Losses(len(notes), sum(costs.values()), costliest, mistakes, ideas)
    return losses
