"""What a device can ask for at a table. `table_rules.py` says who may, and what comes of it."""

from typing import Annotated

from msgspec import Meta, Struct

from code9cli.arena.players import DEFAULT_LEVEL, LEVELS

Level = Annotated[int, Meta(ge=LEVELS[0], le=LEVELS[-1])]
MoveText = Annotated[str, Meta(max_length=20)]


class Move(Struct, frozen=True):
    move: MoveText


class Resign(Struct, frozen=True):
    suit: str


class Undo(Struct, frozen=True):
    pass


class OfferDraw(Struct, frozen=True):
    pass


class ReplaceMove(Struct, frozen=True):
    ply: int
    move: MoveText
    is_sure: bool = False
    """Whether the player has been told that later moves will be cut."""


class SwapCards(Struct, frozen=True):
    cards: tuple[MoveText, MoveText]
    is_sure: bool = False


class Answer(Struct, frozen=True):
    question: str
    """The id of the question that was shown with the button."""
    yes: bool


class Withdraw(Struct, frozen=True):
    question: str


class TakeSeat(Struct, frozen=True):
    """Also renames one's own seat, and takes one back from the computer."""

    suit: str = ""
    """Empty for any free seat."""
    name: str = ""


class FreeSeat(Struct, frozen=True):
    suit: str


class SeatComputer(Struct, frozen=True):
    """Also changes the computer's level."""

    suit: str
    level: Level = DEFAULT_LEVEL


Mend = ReplaceMove | SwapCards
Proposal = Undo | OfferDraw | Mend
"""What other players may have to agree to."""
SeatChange = TakeSeat | FreeSeat | SeatComputer
Action = Move | Resign | Proposal | Answer | Withdraw | SeatChange

ACTIONS: dict[str, type[Action]] = {
    "move": Move,
    "resign": Resign,
    "undo": Undo,
    "draw": OfferDraw,
    "replace": ReplaceMove,
    "swap": SwapCards,
    "answer": Answer,
    "withdraw": Withdraw,
    "take": TakeSeat,
    "free": FreeSeat,
    "computer": SeatComputer,
}
