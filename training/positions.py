"""Turns the games that selfplay.py wrote into arrays of features and targets."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from code9cli.engine.features import (
    CARD_GROUPS,
    RELATIONS,
    SEAT_GROUPS,
    Features,
    first_row,
    groups_used,
    mirror,
)
from code9cli.game.board import Board
from code9cli.game.cards import SUITS
from code9cli.game.deal import shuffle

HINDSIGHT = 0.85
"""The λ of TD(λ): how much of a position's target comes from the next position's, not from its own search."""
UNUSED = -1
_SYMMETRIES = [itemgetter(*[mirror(square, symmetry) for square in range(36)]) for symmetry in range(8)]


@dataclass
class Positions:
    """`card_rows` has a line for each inner card; the other arrays have one for each position."""

    card_rows: NDArray[np.int16]
    inner_cards: NDArray[np.uint8]
    seat_rows: NDArray[np.uint8]
    plies_to_go: NDArray[np.uint8]
    phases: NDArray[np.uint8]
    targets: NDArray[np.float32]
    games: NDArray[np.int32]


def targets_of(game: dict[str, Any]) -> NDArray[np.float32]:
    scores = np.array(game["scores"]) / 1000
    proven = scores.max(axis=1) == 1
    later = np.array(game["result"])
    for ply in reversed(range(len(scores))):
        # What followed a random move says nothing of the position before it, and a proof needs no hindsight.
        if not proven[ply] and ply not in game["slips"]:
            scores[ply] += HINDSIGHT * (later - scores[ply])
        later = scores[ply]
    return np.asarray(scores, np.float32)


def read_positions(paths: Iterable[Path], players: int) -> Positions:
    order = SUITS[:players]
    features = Features(Board(order, bytes(range(36))))
    values, squares, inner, seats, plies = (
        np.asarray(numbers).view(np.uint8)[::8]  # shares their memory; each fits in its lowest byte
        for numbers in (
            features.card_values,
            features.card_squares,
            features.inner_cards,
            features.seat_rows,
            features.plies_to_go,
        )
    )
    columns = [bytearray() for _ in range(6)]
    targets = []
    chance = Random(0)
    for line in (line for path in paths for line in path.read_text().splitlines()):
        game = json.loads(line)
        targets.append(targets_of(game))
        board = Board(order, shuffle(game["seed"])[0])
        for move in game["moves"]:
            turned = Board(order, bytes(chance.choice(_SYMMETRIES)(board.grid())))
            turned.seat = board.seat
            features.describe(turned)
            counts = inner[:players].tobytes()
            columns[0] += values[: sum(counts) * CARD_GROUPS].tobytes()
            columns[1] += squares[: sum(counts)].tobytes()
            columns[2] += counts
            columns[3] += seats[: players * SEAT_GROUPS].tobytes()
            columns[4] += plies[:players].tobytes()
            columns[5].append(features.phase)
            board.make(move)
    values, squares, inner, seats, plies, phases = (np.frombuffer(column, np.uint8) for column in columns)
    return Positions(
        _card_rows(values.reshape(-1, CARD_GROUPS), squares),
        inner.reshape(-1, players),
        seats.reshape(-1, players * SEAT_GROUPS),
        plies.reshape(-1, players),
        phases,
        np.concatenate(targets),
        np.repeat(np.arange(len(targets), dtype=np.int32), [len(each) for each in targets]),
    )


def _card_rows(values: NDArray[np.uint8], squares: NDArray[np.uint8]) -> NDArray[np.int16]:
    groups = np.arange(CARD_GROUPS)
    firsts = np.array([first_row(square) + groups * RELATIONS for square in range(36)], np.int16)
    used = np.array([groups < groups_used(square) for square in range(36)])
    return np.where(used[squares], firsts[squares] + values, np.int16(UNUSED))
