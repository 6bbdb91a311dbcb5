"""The evaluation network. For each seat it corrects the race's turns to go, and the logit that those imply.

1. Each inner card sums its features' rows of weights, and passes them through a layer.
2. Each seat pools its cards by sum and by maximum, adds its own rows, and passes them through a layer.
3. A last layer sees each seat beside the sum of its rivals, and gives those two outputs and a third. With
   two players, the sum of the seats' third outputs is the logit of `Evaluator.draw_share`.
4. The policy head gives each seat and inner card a layer of its own. A move's logit is the sum of its terms,
   each the dot product of one of those with a row of weights.

It is quantised to integers, with 1.0 stored as SCALE, and its activation is a clipped ReLU. The compiled
build runs it in kernel.c, and the plain build in `forward_in_numpy`. tools/training/fit.py fits the weights.
"""

import sys
from array import array
from collections.abc import Callable
from functools import cache, partial
from itertools import accumulate
from math import prod
from mmap import mmap
from pathlib import Path
from typing import Any

from code9cli.engine.features import CARD_GROUPS, CARD_ROWS, PHASES, SEAT_GROUPS, SEAT_ROWS
from code9cli.engine.move_features import MAX_SEATS, TERM_ROWS, TERM_SIZE
from code9cli.game.board import MAX_MOVES

WIDE, NARROW = 64, 32
OUTPUTS = 3
SCALE = 256
CEILING = 8 * SCALE - 1
LARGEST_WEIGHT = 3 * SCALE
"""Within this bound no sum can overflow, in any position."""

POLICY_SHAPES = {
    "policy_seat_layer": (NARROW, WIDE),
    "policy_seat_bias": (NARROW,),
    "policy_card_layer": (NARROW, WIDE),
    "term_rows": (TERM_ROWS, NARROW),
}
SHAPES = {
    "card_rows": (CARD_ROWS, WIDE),
    "card_layer": (NARROW, WIDE),
    "card_bias": (NARROW,),
    "seat_rows": (SEAT_ROWS, NARROW),
    "seat_layer": (NARROW, WIDE),
    "table_layer": (NARROW, WIDE),
    "table_bias": (NARROW,),
    "output": (OUTPUTS, NARROW),
    **POLICY_SHAPES,
    "sharpness": (PHASES,),
}
"""The tables of a weights file, which holds them in this order as little-endian 16-bit integers."""


class Network:
    def __init__(self, weights: bytes) -> None:
        numbers = array("h", weights)
        if sys.byteorder == "big":
            numbers.byteswap()
        self.sharpness = numbers[-PHASES:].tolist()
        """The logit that a turn of lead is worth, by phase."""
        self.forward: Callable[[memoryview, int, memoryview, int], bytes]
        """Takes the inputs, the players, the terms and their count. Gives little-endian 32-bit integers:
        each seat's three outputs and then, if there are terms, MAX_MOVES logits."""
        try:
            from code9cli.engine import kernel
        except ImportError:
            self.forward = partial(forward_in_numpy, tables_of(weights))
        else:
            aligned = mmap(-1, len(weights))  # so that no row straddles a cache line needlessly
            aligned.write(numbers)
            self.forward = partial(kernel.forward, memoryview(aligned))


def weights_file(players: int) -> Path:
    return Path(__file__).with_name(f"weights{players}.bin")


@cache
def fitted_network(players: int) -> Network:
    return Network(weights_file(players).read_bytes())


def tables_of(weights: bytes) -> dict[str, Any]:
    import numpy as np

    ends = list(accumulate(map(prod, SHAPES.values())))
    parts = np.split(np.frombuffer(weights, "<i2").astype(np.int32), ends[:-1])
    return {name: part.reshape(shape) for (name, shape), part in zip(SHAPES.items(), parts, strict=True)}


def forward_in_numpy(
    tables: dict[str, Any], inputs: memoryview, players: int, terms: memoryview, count: int
) -> bytes:
    import numpy as np

    def activated(sums: Any) -> Any:
        return np.minimum(np.maximum(sums, 0), CEILING)

    def layer(name: str, units: Any, bias: Any) -> Any:
        return activated(units @ tables[name].T // SCALE + bias)

    numbers, at = np.frombuffer(inputs, np.int16), 0
    pooled, bias = np.zeros((players, WIDE), np.int32), np.empty((players, NARROW), np.int32)
    inner = []
    for seat in range(players):
        first = at + 1 + SEAT_GROUPS
        end = first + inputs[at] * CARD_GROUPS
        bias[seat] = tables["seat_rows"][numbers[at + 1 : first]].sum(0)
        if end > first:
            cards = activated(tables["card_rows"][numbers[first:end].reshape(-1, CARD_GROUPS)].sum(1))
            inner.append((seat, cards))
            cards = layer("card_layer", cards, tables["card_bias"])
            pooled[seat, :NARROW], pooled[seat, NARROW:] = cards.sum(0), cards.max(0)
        at = end
    seats = layer("seat_layer", pooled, bias)
    seats = np.hstack([seats, seats.sum(0) - seats])
    outputs = layer("table_layer", seats, tables["table_bias"]) @ tables["output"].T // SCALE
    if count == 0:
        return bytes(outputs.astype("<i4"))

    subjects = np.zeros((MAX_SEATS, NARROW), np.int32)
    subjects[:players] = layer("policy_seat_layer", seats, tables["policy_seat_bias"])
    subjects = np.vstack(
        [subjects, *(layer("policy_card_layer", cards, subjects[at]) for at, cards in inner)]
    )
    move, subject, row = np.frombuffer(terms, np.int16, count * TERM_SIZE).reshape(-1, TERM_SIZE).T
    logits = np.zeros(MAX_MOVES, np.int32)
    np.add.at(logits, move, (subjects[subject] * tables["term_rows"][row]).sum(1) // SCALE)
    return bytes(np.append(outputs, logits).astype("<i4"))
