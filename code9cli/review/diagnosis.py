"""Explains a move by search: finds the cause with `attribution.py`, and has it put into a reason."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from code9cli.engine.engine import Engine, RootMove
from code9cli.game.board import Mailbox
from code9cli.game.cards import CARD_BY_NAME, SUITS
from code9cli.game.position import Position
from code9cli.game.race import progress
from code9cli.review.attribution import cause_of
from code9cli.review.explainer import why_wrong
from code9cli.review.faults import ROUNDS_SHOWN
from code9cli.review.journeys import Journey, Play
from code9cli.review.purpose import purpose
from code9cli.review.reasons import Reason

_ROUNDS_PLAYED = 10
_COMPARING_EFFORT = 8


class Diagnosis(NamedTuple):
    reason: Reason
    played: Sequence[int]
    """The move, and then its refutation: the best play after it."""
    better: Sequence[int]
    """The line to play in place of the move."""


def diagnose(
    board: Mailbox, played: RootMove, best: RootMove, nodes: int, seen: Container[Position] = ()
) -> Diagnosis:
    """Why `played` is worse than `best`. `nodes` is for each search, and `seen` is as for `why_wrong`."""
    engine = Engine()
    worse, better = (_played_out(engine, board, line.moves, nodes) for line in (played, best))
    reason = why_wrong(board, worse, better, cause_of(engine, board, played, best, nodes), seen)
    plies = ROUNDS_SHOWN * board.players
    for card in {part.named["card"] for part in reason.parts if "card" in part.named}:
        journeys = (Journey(Play(board, line), CARD_BY_NAME[card]) for line in (worse, better))
        plies = max(plies, *(len(journey.plies) for journey in journeys))
    return Diagnosis(reason, worse[:plies], better[:plies])


def _played_out(engine: Engine, board: Mailbox, line: Sequence[int], nodes: int) -> list[int]:
    """The end of a search's line is little better than a guess, so each search adds only one round."""
    players, effort = board.players, nodes
    moves, plies = list(line[: max(players, len(line) // 2)]), _ROUNDS_PLAYED * players
    while len(moves) < plies and (sequels := engine.analyse(board, moves, nodes=effort).lines):
        moves += sequels[0].moves[:players]
    return moves[:plies]


def tempting_moves(board: Mailbox, right: int) -> list[int]:
    """The other moves that do most for the mover's race."""
    gains = {move: progress(board, move) for move in board.legal_moves() if move != right}
    return [move for move, gain in gains.items() if gain == max(gains.values())]


def diagnose_best_of(board: Mailbox, wrong: Sequence[int], right: int, nodes: int) -> Diagnosis:
    """Why the best of some `wrong` moves is worse than the `right` one. `nodes` is as for `diagnose`."""
    mover = SUITS[board.mover()]
    found = Engine().analyse(board, nodes=_COMPARING_EFFORT * nodes, lines=len(board.legal_moves()))
    lines = {line.moves[0]: line for line in found.lines}
    played = max((lines[move] for move in wrong), key=lambda line: (line.scores[mover], line.leads[mover]))
    return diagnose(board, played, lines[right], nodes)


def why_good(board: Mailbox, move: int, nodes: int) -> Reason:
    """What a good move does that a tempting one would not."""
    if not (tempting := tempting_moves(board, move)):
        return purpose(board, move)
    found = diagnose_best_of(board, tempting, move, nodes)
    # That a move captures no rival's card is worth saying only if it does nothing better.
    card = None if found.reason.mistake == "gift" else found.reason.card
    return purpose(board, move, found.played[0], card=card)
