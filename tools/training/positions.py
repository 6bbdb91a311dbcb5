"""Turns the games that selfplay.py wrote into arrays of features and targets."""

import json
from array import array
from collections.abc import Iterable
from operator import itemgetter
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from librt.vecs import vec
from mypy_extensions import i64

from code9cli.engine.chances import WHOLE
from code9cli.engine.evaluation import TURN
from code9cli.engine.features import CARD_GROUPS, SEAT_GROUPS, Features, mirror
from code9cli.engine.move_features import TERM_SIZE, MoveFeatures
from code9cli.game.board import MAX_MOVES, Mailbox
from code9cli.game.cards import SUITS
from code9cli.game.moves import OFF, card_of, move_code, target_of

TD_LAMBDA = 0.8
"""The λ of TD(λ): how much of a position's target comes from the next position's, not from its own search."""
PLAIN_RACE = 1 / 8
"""The race's weight in the target for turns. It keeps a player going whose rival is shut in for good."""

DECIDED, KEPT_OF_DECIDED = 970, 0.3
"""Half of all positions are decided. They are quickly learned, so only some are kept."""

UNKNOWN = -1

_SYMMETRIES = [[mirror(square, symmetry) for square in range(36)] for symmetry in range(8)]


class Positions(NamedTuple):
    """`inputs` are those of `Features` and `terms` those of `MoveFeatures`, one position after another.

    The rest have a line for each position.
    """

    inputs: np.ndarray
    terms: np.ndarray
    term_starts: np.ndarray
    """Where each position's terms begin, and lastly where they end."""
    visits: np.ndarray
    """Each legal move's share of the visits, then -1. All -1 where there was no choice or no MCTS."""
    seats: np.ndarray
    """Where each seat's inputs begin."""
    races: np.ndarray
    phases: np.ndarray
    chances: np.ndarray
    turns: np.ndarray
    draws: np.ndarray
    """1 if the game was drawn and 0 if it was won, or UNKNOWN if a random move may have followed."""
    games: np.ndarray


def targets_of(game: dict, players: int) -> np.ndarray:
    values = np.array(game["values"], np.float32)
    for ply in reversed(range(len(game["moves"]))):
        # What followed a random move says nothing of the position before it, and a proof is exact.
        if ply not in game["random_plies"]:
            first = players if values[ply, :players].max() == WHOLE else 0
            values[ply, first:] += TD_LAMBDA * (values[ply + 1, first:] - values[ply, first:])
    return values[:-1]


def policy_of(visits: list[int]) -> list[float]:
    """Each legal move's share of the search's choice. Empty if it had none, or was not MCTS."""
    votes = [each - 1 for each in visits]  # every move gets one visit, whatever the search thinks of it
    total = sum(votes)
    return [each / total for each in votes] if total and len(votes) > 1 else []


def mirrored(board: Mailbox, sources: list[int]) -> tuple[Mailbox, list[int]]:
    """The board with each square's card taken from its source, and what the legal moves become there."""
    image = Mailbox(board.order, bytes(itemgetter(*sources)(board.grid())))
    image.seat = board.seat
    return image, [
        move_code(card_of(move), sources.index(target_of(move))) if target_of(move) < OFF else move
        for move in board.legal_moves()
    ]


def read_positions(paths: Iterable[Path], players: int, seed: int = 0) -> Positions:
    order, dice = SUITS[:players], Random(seed)
    features = Features(Mailbox(order, bytes(range(36))))
    move_features = MoveFeatures(features)
    numbers, plies_view = memoryview(features.inputs), memoryview(features.plies_to_go)[:players]
    terms_view = memoryview(move_features.terms)
    inputs, plies, starts, phases, targets = bytearray(), bytearray(), array("q"), bytearray(), []
    terms, term_starts, shares = bytearray(), array("q", [0]), array("f")
    draws = array("f")
    for line in (line for path in paths for line in path.read_text().splitlines()):
        game = json.loads(line)
        values = targets_of(game, players)
        is_kept = [best < DECIDED or dice.random() < KEPT_OF_DECIDED for best in values[:, :players].max(1)]
        targets.append(values[is_kept])
        board = Mailbox(order, bytes(game["grid"]))
        for ply, move in enumerate(game["moves"]):
            if is_kept[ply]:
                image, moves = mirrored(board, dice.choice(_SYMMETRIES))
                features.describe(image)
                starts.append(len(inputs) // 2)
                inputs += numbers[: features.size]
                plies += plies_view
                phases.append(features.phase)
                draws.append(game["is_drawn"] if ply >= game["exploring_plies"] else UNKNOWN)
                policy = policy_of(game["visits"][ply])
                move_features.describe(image, vec[i64](moves), len(policy))
                terms += terms_view[: move_features.count * TERM_SIZE]
                term_starts.append(term_starts[-1] + move_features.count)
                shares.extend(policy + [UNKNOWN] * (MAX_MOVES - len(policy)))
            board.make(move)

    rows, seats = np.frombuffer(inputs, np.int16), [np.frombuffer(starts, np.int64)]
    for _ in range(players - 1):
        seats.append(seats[-1] + 1 + SEAT_GROUPS + rows[seats[-1]] * CARD_GROUPS)
    races = (np.frombuffer(plies, np.int64).reshape(-1, players) / players).astype(np.float32)
    chances, turns = np.hsplit(np.concatenate(targets), 2)
    return Positions(
        rows,
        np.frombuffer(terms, np.int16).reshape(-1, TERM_SIZE),
        np.frombuffer(term_starts, np.int64),
        np.frombuffer(shares, np.float32).reshape(-1, MAX_MOVES),
        np.stack(seats, axis=1),
        races,
        np.frombuffer(phases, np.uint8),
        chances / chances.sum(axis=1, keepdims=True),
        turns / TURN * (1 - PLAIN_RACE) + races * PLAIN_RACE,
        np.frombuffer(draws, np.float32),
        np.repeat(np.arange(len(targets)), [len(each) for each in targets]),
    )
