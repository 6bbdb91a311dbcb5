"""Fit the evaluation for one number of players to games from selfplay.py, and write its weights.

python training/fit.py --players 2 --output code9cli/engine/weights2.json first.jsonl second.jsonl
"""

import argparse
import json
from pathlib import Path

import numpy as np
from model import BOUNDS, Batch, Model, from_weights, make_batches, predict, random_model, to_weights
from positions import read_positions

from code9cli.engine.weights import Weights

BATCH_SIZE = 512
HELD_OUT = 20
"""One game in so many is kept back, to measure the fit."""
LEARNING_RATE = 0.01
WARM_UP_STEPS = 100
DECAYED = ("cards", "seats")


def train(model: Model, batches: list[Batch], epochs: int, decay: float, chance: np.random.Generator) -> None:
    """AdamW, with a rate that falls to nothing."""
    means = {name: np.zeros_like(table) for name, table in model.items()}
    squares = {name: np.zeros_like(table) for name, table in model.items()}
    order = np.concatenate([chance.permutation(len(batches)) for _ in range(epochs)])
    for step, index in enumerate(order):
        rate = LEARNING_RATE * min(step / WARM_UP_STEPS, 1) * (1 - step / len(order))
        for name, gradient in predict(model, batches[index])[1].items():
            table = model[name]
            means[name] += 0.1 * (gradient - means[name])
            squares[name] += 0.01 * (gradient * gradient - squares[name])
            if name in DECAYED:
                table *= 1 - rate * decay
            table -= rate * means[name] / (np.sqrt(squares[name]) + 0.02)
            if name in BOUNDS:
                np.clip(table, -BOUNDS[name], BOUNDS[name], out=table)


def divergence(model: Model, batches: list[Batch]) -> float:
    """The mean Kullback-Leibler divergence of the model's scores from the targets."""
    scores = np.concatenate([predict(model, batch)[0] for batch in batches])
    targets = np.concatenate([batch.targets for batch in batches])
    return float((targets * np.log((targets + 1e-9) / (scores + 1e-9))).sum(axis=1).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, nargs="+")
    parser.add_argument("--players", type=int, choices=(2, 3, 4), required=True)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--start", type=Path, help="weights to begin from, for any number of players")
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--decay", type=float, default=0.15)
    options = parser.parse_args()

    chance = np.random.default_rng(0)
    positions = read_positions(options.games, options.players)
    held_out = positions.games % HELD_OUT == 0
    batches = make_batches(positions, chance.permutation(np.flatnonzero(~held_out)), BATCH_SIZE)
    unseen = make_batches(positions, np.flatnonzero(held_out), BATCH_SIZE)
    model = random_model(chance)
    if options.start:
        model = from_weights(Weights(**json.loads(options.start.read_bytes())))
        print(f"divergence at the start: {divergence(model, unseen):.4f} held out")
    train(model, batches, options.epochs, options.decay, chance)

    weights = to_weights(model)
    options.output.write_text(json.dumps(weights._asdict(), separators=(",", ":")) + "\n")
    rounded = from_weights(weights)
    print(
        f"{len(held_out)} positions; divergence {divergence(rounded, batches[:100]):.4f} fitted, "
        f"{divergence(rounded, unseen):.4f} held out"
    )


if __name__ == "__main__":
    main()
