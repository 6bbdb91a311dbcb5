"""The fitted weights of the evaluation, one file for each number of players. training/fit.py writes them."""

import json
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

CARD_UNITS: Final = 16
SEAT_UNITS: Final = 12
# What 1.0 is stored as.
CARD_SCALE: Final = 128
MIX_SCALE: Final = 64
OUTPUT_SCALE: Final = 256
# Within these bounds no sum can overflow 64 bits, in any position.
LARGEST_CARD_WEIGHT: Final = 170
LARGEST_MIX_WEIGHT: Final = 120
LARGEST_SEAT_WEIGHT: Final = 512


class Weights(NamedTuple):
    """Flat tables of integers, row by row."""

    cards: list[int]
    """CARD_UNITS for each row that describes a card."""
    own: list[int]
    """SEAT_UNITS for each card unit, summed over the seat's cards."""
    everyone: list[int]
    """SEAT_UNITS for each card unit, summed over all the players' cards."""
    seats: list[int]
    """SEAT_UNITS for each row that describes a seat."""
    output: list[int]
    """The turns that each seat unit is worth."""
    sharpness: list[int]
    """The logits that a turn is worth, by phase."""


def weights_file(players: int) -> Path:
    return Path(__file__).with_name(f"weights{players}.json")


@cache
def fitted_weights(players: int) -> Weights:
    return Weights(**json.loads(weights_file(players).read_bytes()))
