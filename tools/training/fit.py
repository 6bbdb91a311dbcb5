"""Fit the network for one number of players to games from selfplay.py, and write its weights.

python tools/training/fit.py --players 2 --output code9cli/engine/weights2.bin first.jsonl second.jsonl

With no games, it writes a network that only counts the races, to play the first round with.
"""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from positions import UNKNOWN, Positions, read_positions
from torch.nn import functional

from code9cli.engine.evaluation import LOGIT, TURN
from code9cli.engine.features import CARD_GROUPS, PHASES, SEAT_GROUPS
from code9cli.engine.move_features import MAX_SEATS
from code9cli.engine.network import CEILING, LARGEST_WEIGHT, NARROW, POLICY_SHAPES, SCALE, SHAPES, tables_of
from code9cli.game.board import MAX_MOVES

Model = dict[str, torch.Tensor]

BATCH_SIZE = 2048
HELD_OUT = 40
"""One game in so many is kept back, to measure the fit."""
LOSS_WEIGHTS = {"chances": 1, "turns": 0.3, "draw": 0.1, "policy": 0.05}
"""What each loss counts for. All are cross-entropies, but for the Huber loss of the differences in turns."""


class Prediction(NamedTuple):
    """What `code9cli.engine` works out, in floating point."""

    logits: torch.Tensor
    turns: torch.Tensor
    draw_logits: torch.Tensor
    move_logits: torch.Tensor


def fresh_model() -> Model:
    model = {name: torch.randn(shape) * (0.04 if "rows" in name else 0.12) for name, shape in SHAPES.items()}
    model["output"].zero_()
    model["term_rows"].zero_()
    model["sharpness"] = (4 / torch.arange(1, PHASES + 1)).clamp(0.4, 2)
    return model


def to_bytes(model: Model) -> bytes:
    return b"".join((model[name].detach() * SCALE).round().numpy().astype("<i2").tobytes() for name in SHAPES)


def from_bytes(weights: bytes) -> Model:
    tables = tables_of(weights)
    return {name: torch.tensor(tables[name] / SCALE, dtype=torch.float32) for name in tables}


class SumOfRows(torch.autograd.Function):
    """`embedding_bag`, whose own backward pass takes more time on a CPU than all the rest together."""

    @staticmethod
    def forward(context, table: torch.Tensor, rows: np.ndarray) -> torch.Tensor:
        context.rows, context.size = rows, len(table)
        return functional.embedding_bag(torch.from_numpy(rows).long(), table.detach(), mode="sum")

    @staticmethod
    def backward(context, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
        rows = context.rows.ravel()
        users = torch.from_numpy(rows.argsort(kind="stable") // context.rows.shape[1])
        counts = torch.from_numpy(np.bincount(rows, minlength=context.size))
        return functional.embedding_bag(
            users, gradient.contiguous(), counts.cumsum(0) - counts, mode="sum"
        ), None


def activated(sums: torch.Tensor) -> torch.Tensor:
    return functional.hardtanh(sums, 0, CEILING / SCALE)


def ragged(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For groups of these sizes laid end to end: each item's group, and its place in that group."""
    groups = np.repeat(np.arange(len(counts)), counts)
    return groups, np.arange(len(groups)) - (np.cumsum(counts) - counts)[groups]


def predict(model: Model, positions: Positions, chosen: np.ndarray) -> Prediction:
    def summed(table: str, firsts: np.ndarray, groups: int) -> torch.Tensor:
        rows = positions.inputs[firsts[:, None] + np.arange(groups)]
        return SumOfRows.apply(model[table], rows)

    heads = positions.seats[chosen].ravel()
    owners, places = ragged(positions.inputs[heads])
    wide = activated(summed("card_rows", heads[owners] + 1 + SEAT_GROUPS + places * CARD_GROUPS, CARD_GROUPS))
    cards = activated(wide @ model["card_layer"].T + model["card_bias"])
    empty, owner = torch.zeros(len(heads), NARROW), torch.from_numpy(owners)
    largest = empty.scatter_reduce(0, owner[:, None].expand_as(cards), cards, "amax")
    pooled = torch.cat([empty.index_add(0, owner, cards), largest], 1)
    seats = activated(pooled @ model["seat_layer"].T + summed("seat_rows", heads + 1, SEAT_GROUPS))
    seats = seats.view(len(chosen), -1, NARROW)
    table = torch.cat([seats, seats.sum(1, keepdim=True) - seats], 2)
    outputs = activated(table @ model["table_layer"].T + model["table_bias"]) @ model["output"].T * SCALE
    turns = torch.from_numpy(positions.races[chosen]) * TURN + outputs[..., 0]
    sharpness = model["sharpness"][torch.from_numpy(positions.phases[chosen]).long(), None]

    of_seats = activated(table.flatten(0, 1) @ model["policy_seat_layer"].T + model["policy_seat_bias"])
    of_cards = activated(wide @ model["policy_card_layer"].T + of_seats.index_select(0, owner))
    return Prediction(
        (outputs[..., 1] - turns * sharpness) / LOGIT,
        turns / TURN,
        outputs[..., 2].sum(1) / LOGIT,
        rate_moves(model, positions, chosen, torch.cat([of_seats, of_cards])),
    )


def rate_moves(
    model: Model, positions: Positions, chosen: np.ndarray, subjects: torch.Tensor
) -> torch.Tensor:
    """`subjects` has a line for each seat of the chosen positions, and then for each of their inner cards."""
    players, starts = positions.seats.shape[1], positions.term_starts
    owners, places = ragged(starts[chosen + 1] - starts[chosen])
    move, subject, row = positions.terms[starts[chosen][owners] + places].astype(np.int64).T
    cards = positions.inputs[positions.seats[chosen]].sum(1)
    first_card = len(chosen) * players + np.cumsum(cards) - cards
    line = subject + np.where(subject < MAX_SEATS, owners * players, first_card[owners] - MAX_SEATS)
    weights = model["term_rows"].index_select(0, torch.from_numpy(row))
    terms = (subjects.index_select(0, torch.from_numpy(line)) * weights).sum(1)
    logits = torch.zeros(len(chosen) * MAX_MOVES).index_add(
        0, torch.from_numpy(owners * MAX_MOVES + move), terms
    )
    return logits.view(-1, MAX_MOVES)


def losses(model: Model, positions: Positions, chosen: np.ndarray) -> dict[str, torch.Tensor]:
    said = predict(model, positions, chosen)
    chances, visits = torch.from_numpy(positions.chances[chosen]), torch.from_numpy(positions.visits[chosen])
    missed = said.turns - torch.from_numpy(positions.turns[chosen])
    priors = said.move_logits.masked_fill(visits == UNKNOWN, -1000).log_softmax(1)
    return {
        "chances": functional.kl_div(said.logits.log_softmax(1), chances, reduction="batchmean"),
        "turns": functional.smooth_l1_loss(missed, missed.mean(1, keepdim=True).expand_as(missed), beta=0.25),
        "draw": draw_loss(said, torch.from_numpy(positions.draws[chosen])),
        "policy": functional.kl_div(priors, visits.clamp(min=0), reduction="batchmean"),
    }


def draw_loss(said: Prediction, draws: torch.Tensor) -> torch.Tensor:
    """The output says what share of the weakest seat's expected score comes from draws."""
    most = said.logits.detach().softmax(1).amin(1) * said.logits.shape[1]
    chance = (most * said.draw_logits.sigmoid()).clamp(1e-6, 1 - 1e-6)
    return functional.binary_cross_entropy(chance, draws.clamp(min=0), (draws != UNKNOWN).float())


def train(
    model: Model, positions: Positions, chosen: np.ndarray, epochs: int, rates: dict[str, float]
) -> None:
    """Fits the tables that have a learning rate above 0."""
    names = [name for name in model if rates[name]]
    groups = [
        {"params": [model[name].requires_grad_()], "weight_decay": 0.5 if name == "card_rows" else 0.01}
        for name in names
    ]
    dice = np.random.default_rng(0)
    parts = max(1, len(chosen) // BATCH_SIZE)
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser,
        [rates[name] for name in names],
        epochs * parts + 1,
        pct_start=0.05,
        anneal_strategy="linear",
        cycle_momentum=False,
    )
    for _ in range(epochs):
        for batch in np.array_split(dice.permutation(chosen), parts):
            loss = sum(LOSS_WEIGHTS[name] * each for name, each in losses(model, positions, batch).items())
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            for table in model.values():
                table.detach().clamp_(-LARGEST_WEIGHT / SCALE, LARGEST_WEIGHT / SCALE)


def report(title: str, model: Model, positions: Positions, chosen: np.ndarray) -> None:
    with torch.no_grad():
        found = losses(model, positions, chosen[:: len(chosen) // 50_000 + 1])
    print(f"{title}:", ", ".join(f"{name} {loss:.4f}" for name, loss in found.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, nargs="*")
    parser.add_argument("--players", type=int, choices=(2, 3, 4), required=True)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--start", type=Path, help="weights to begin from, for any number of players")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--rate", type=float, default=0.004, help="the learning rate; 0 keeps the evaluation")
    parser.add_argument("--policy-rate", type=float, default=0.004, help="the same, for the policy head")
    options = parser.parse_args()

    torch.manual_seed(0)
    model = from_bytes(options.start.read_bytes()) if options.start else fresh_model()
    if options.games:
        positions = read_positions(options.games, options.players, len(options.games))
        is_held_out = positions.games % HELD_OUT == 0
        fitted, held_out = np.flatnonzero(~is_held_out), np.flatnonzero(is_held_out)
        report(f"{len(is_held_out):,} positions; held out, before", model, positions, held_out)
        rates = {name: options.policy_rate if name in POLICY_SHAPES else options.rate for name in model}
        train(model, positions, fitted, options.epochs, rates)
        model = from_bytes(to_bytes(model))
        report("fitted", model, positions, fitted)
        report("held out", model, positions, held_out)
    options.output.write_bytes(to_bytes(model))


if __name__ == "__main__":
    main()
