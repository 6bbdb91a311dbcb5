"""Opponent model for three or four players: how likely each rival is to be a racer.

A racer only shortens their own race, and never blocks. A search that expects such a rival to stop the leader
gains nothing from its depth.
"""

# mypyc: compile

from collections.abc import Sequence
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.game.board import NOBODY, SUIT_OF, Mailbox
from code9cli.game.moves import PASS, victim_of
from code9cli.game.race import progress, race_length

ALWAYS: Final = 16
# Likelihoods: of 20 turns with a choice, on how many a racer and a thinking player make the most progress.
_TURNS: Final = 20
_RACER_RACES: Final = 19
_THINKER_RACES: Final = 11


def estimate_racers(start: Mailbox, moves: Sequence[int]) -> vec[i64]:
    """How likely each seat is to be a racer, out of ALWAYS, by Bayes' rule. The seat to move gets 0."""
    board = start.copy()
    racer, thinker = [1] * board.players, [2] * board.players
    for move in moves:
        gains = {progress(board, legal) for legal in board.legal_moves() if legal != PASS}
        if len(gains) > 1:
            raced = progress(board, move) == max(gains)
            racer[board.seat] *= _RACER_RACES if raced else _TURNS - _RACER_RACES
            thinker[board.seat] *= _THINKER_RACES if raced else _TURNS - _THINKER_RACES
        board.make(move)
    racer[board.seat] = 0
    return vec[i64]([ALWAYS * odds // (odds + thinker[seat]) for seat, odds in enumerate(racer)])


def leading_rival(board: Mailbox) -> i64:
    """The suit, other than the mover's, with the shortest race."""
    leader: i64 = NOBODY
    shortest: i64 = 1000
    for seat in range(board.players):
        if seat != board.seat:
            race = race_length(board, board.suits[seat])
            if race < shortest:
                leader, shortest = board.suits[seat], race
    return leader


def racer_score(board: Mailbox, move: i64, leader: i64) -> i64:
    """How a racer rates a move: its progress, less 1 if it helps the leader by capturing their card."""
    return progress(board, move) - (1 if SUIT_OF[victim_of(move)] == leader else 0)
