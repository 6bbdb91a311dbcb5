"""Explains a move by search: finds the cause with `attribution.py`, and has it put into a reason."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from code9cli.engine.engine import Engine, RootMove
from code9cli.game.board import Mailbox
from code9cli.game.cards import CARD_NAMES, SUITS
from code9cli.game.moves import PASS
from code9cli.game.position import Position
from code9cli.game.race import progress
from code9cli.review.attribution import cause_of
from code9cli.review.explainer import Cause, cards_moved, why_wrong
from code9cli.review.purpose import purpose
from code9cli.review.reasons import Reason

_USUAL_PLIES = {2: 8, 3: 9, 4: 12}
"""The length of the two lines, by the number of players. It is doubled if the cause does not show in them."""
_LINE_EFFORT_DIVISOR = 3


class Diagnosis(NamedTuple):
    reason: Reason
    better: Sequence[int]
    """The line to play in place of the move."""
    refutation: Sequence[int]
    """The best play after the move."""


def diagnose(
    board: Mailbox, played: RootMove, best: RootMove, nodes: int, seen: Container[Position] = ()
) -> Diagnosis:
    """Why `played` is worse than `best`. `nodes` is for each search, and `seen` is as for `why_wrong`."""
    engine, usual = Engine(), _USUAL_PLIES[board.players]
    cause = cause_of(engine, board, played, best, nodes)
    lines: list[Sequence[int]] = [played.moves, best.moves]
    found = []
    for plies in (usual, 2 * usual):
        lines = [_continued(engine, board, line, plies, nodes // _LINE_EFFORT_DIVISOR + 1) for line in lines]
        worse, better = (line[:plies] for line in lines)
        found.append(Diagnosis(why_wrong(board, worse, better, cause, seen), better, worse[1:]))
        if _shows(found[-1].reason, cause):
            return found[-1]
    return min(found, key=lambda each: each.reason.is_vague)


def _shows(reason: Reason, cause: Cause) -> bool:
    names_a_main_card = any(CARD_NAMES[card] in reason.cards for card in cause.main_cards)
    return not reason.is_vague and (
        names_a_main_card or not cause.main_cards or reason.mistake in ("ending", "blocked")
    )


def _continued(engine: Engine, board: Mailbox, line: Sequence[int], plies: int, nodes: int) -> list[int]:
    """The line with the engine's play after it, until it is long enough or the game ends."""
    moves = list(line)
    while len(moves) < plies and (sequels := engine.analyse(board, moves, nodes=nodes).lines):
        moves += sequels[0].moves
    return moves


def tempting_moves(board: Mailbox, right: int) -> list[int]:
    """The other moves that do most for the mover's race."""
    gains = {move: progress(board, move) for move in board.legal_moves() if move != right}
    return [move for move, gain in gains.items() if gain == max(gains.values())]


def what_is_at_stake(board: Mailbox, right: int, nodes: int) -> tuple[int, list[int]]:
    """The best of the moves that tempt in place of a good one, and the cards that tell the two apart.

    The cards come with the most important first. There are none if it is a matter of the race.
    """
    engine, mover, tempting = Engine(), SUITS[board.mover()], tempting_moves(board, right)
    if not tempting:
        return PASS, []
    found = engine.analyse(board, nodes=4 * nodes, lines=len(board.legal_moves()))
    lines = {line.moves[0]: line for line in found.lines}
    instead = max(tempting, key=lambda move: (lines[move].scores[mover], lines[move].leads[mover]))
    cause = cause_of(engine, board, lines[instead], lines[right], nodes)
    return instead, [] if cause.is_race else [*cause.main_cards, *cards_moved(right), *cause.lesser_cards]


def why_good(board: Mailbox, move: int, nodes: int) -> Reason:
    """What a good move does that a tempting one would not."""
    instead, cards = what_is_at_stake(board, move, nodes)
    return purpose(board, move, instead, cards=cards)
