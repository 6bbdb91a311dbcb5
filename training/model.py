"""The engine's network in floating point, with its gradients and its rounding to the engine's integers."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from positions import UNUSED, Positions
from scipy.sparse import csr_matrix  # type: ignore[import-untyped]

from code9cli.engine import weights as stored
from code9cli.engine.features import CARD_ROWS, PHASES, SEAT_GROUPS, SEAT_ROWS
from code9cli.engine.weights import CARD_UNITS, SEAT_UNITS, Weights

Floats = NDArray[np.float32]
Model = dict[str, Floats]

SCALES = {
    "cards": stored.CARD_SCALE,
    "own": stored.MIX_SCALE,
    "everyone": stored.MIX_SCALE,
    "seats": stored.MIX_SCALE,
    "output": stored.OUTPUT_SCALE,
    "sharpness": stored.OUTPUT_SCALE,
}
BOUNDS = {
    "cards": stored.LARGEST_CARD_WEIGHT / stored.CARD_SCALE,
    "own": stored.LARGEST_MIX_WEIGHT / stored.MIX_SCALE,
    "everyone": stored.LARGEST_MIX_WEIGHT / stored.MIX_SCALE,
    "seats": stored.LARGEST_SEAT_WEIGHT / stored.MIX_SCALE,
}


class Batch(NamedTuple):
    card_rows: csr_matrix
    owners: csr_matrix
    seat_rows: csr_matrix
    turns_to_go: Floats
    phases: NDArray[np.uint8]
    targets: Floats


def make_batches(positions: Positions, chosen: NDArray[np.int64], size: int) -> list[Batch]:
    players = positions.targets.shape[1]
    counts = positions.inner_cards.sum(axis=1, dtype=np.int64)
    firsts = np.cumsum(counts) - counts
    ones = np.ones(size * 16 * positions.card_rows.shape[1], np.float32)

    def ones_at(columns: NDArray[Any], per_line: NDArray[Any], width: int) -> csr_matrix:
        ends = np.concatenate([[0], np.cumsum(per_line, dtype=np.int32)])
        matrix = csr_matrix((ones[: len(columns)], columns, ends), shape=(len(per_line), width))
        matrix.data = ones[: len(columns)]  # shared, to halve the memory
        return matrix

    batches = []
    for start in range(0, len(chosen), size):
        picked = chosen[start : start + size]
        sizes = counts[picked]
        cards = np.repeat(firsts[picked] - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())
        rows = positions.card_rows[cards]
        used = rows != UNUSED
        batches.append(
            Batch(
                ones_at(rows[used], used.sum(axis=1), CARD_ROWS),
                ones_at(np.arange(len(cards)), positions.inner_cards[picked].ravel(), len(cards)),
                ones_at(
                    positions.seat_rows[picked].ravel(),
                    np.full(len(picked) * players, SEAT_GROUPS),
                    SEAT_ROWS,
                ),
                positions.plies_to_go[picked].astype(np.float32) / players,
                positions.phases[picked],
                positions.targets[picked],
            )
        )
    return batches


def random_model(chance: np.random.Generator) -> Model:
    model = {
        "cards": chance.normal(0, 0.05, (CARD_ROWS, CARD_UNITS)),
        "own": chance.normal(0, 0.25, (CARD_UNITS, SEAT_UNITS)),
        "everyone": chance.normal(0, 0.1, (CARD_UNITS, SEAT_UNITS)),
        "seats": chance.normal(0.05, 0.05, (SEAT_ROWS, SEAT_UNITS)),
        "output": chance.normal(0, 0.5, SEAT_UNITS),
        "sharpness": np.clip(4 / np.arange(1, PHASES + 1), 0.35, 2),
    }
    return {name: table.astype(np.float32) for name, table in model.items()}


def to_weights(model: Model) -> Weights:
    return Weights(
        **{name: np.rint(model[name] * SCALES[name]).astype(int).ravel().tolist() for name in SCALES}
    )


def from_weights(weights: Weights) -> Model:
    shapes = random_model(np.random.default_rng(0))
    return {
        name: (np.reshape(table, shapes[name].shape) / SCALES[name]).astype(np.float32)
        for name, table in weights._asdict().items()
    }


def predict(model: Model, batch: Batch) -> tuple[Floats, Model]:
    """Each seat's expected score, and the gradients of the batch's cross-entropy."""
    players = batch.targets.shape[1]

    def over_seats(by_seat: Floats) -> Floats:
        return sum((by_seat[seat::players] for seat in range(1, players)), by_seat[::players])

    card_units = np.maximum(batch.card_rows @ model["cards"], 0)
    own = batch.owners @ card_units
    everyone = over_seats(own)
    mixed = own @ model["own"] + np.repeat(everyone @ model["everyone"], players, axis=0)
    seat_units = np.maximum(mixed + batch.seat_rows @ model["seats"], 0)
    turns = (seat_units @ model["output"]).reshape(-1, players) - batch.turns_to_go
    sharpness = model["sharpness"][batch.phases][:, None]
    strengths = turns * sharpness
    odds = np.exp(strengths - strengths.max(axis=1, keepdims=True))
    scores = odds / odds.sum(axis=1, keepdims=True)

    by_strength = scores - batch.targets
    by_turns = (by_strength * sharpness).ravel()
    by_seat_unit = by_turns[:, None] * model["output"] * (seat_units > 0)
    by_shared = over_seats(by_seat_unit)
    by_own = by_seat_unit @ model["own"].T + np.repeat(by_shared @ model["everyone"].T, players, axis=0)
    return scores, {
        "cards": batch.card_rows.T @ ((batch.owners.T @ by_own) * (card_units > 0)),
        "own": own.T @ by_seat_unit,
        "everyone": everyone.T @ by_shared,
        "seats": batch.seat_rows.T @ by_seat_unit,
        "output": by_turns @ seat_units,
        "sharpness": np.bincount(batch.phases, (by_strength * turns).sum(axis=1), PHASES).astype(np.float32),
    }
