"""What a device can ask for at a table. `table_rules.py` says who may, and what comes of it."""

from typing import Annotated

from msgspec import Meta, Struct

from code9cli.record.edit.taps import TAP_PATTERN
from code9cli.record.names import DEFAULT_LEVEL, LEVELS

Level = Annotated[int, Meta(ge=LEVELS[0], le=LEVELS[-1])]
MoveText = Annotated[str, Meta(max_length=20)]
Tap = Annotated[str, Meta(pattern=rf"^{TAP_PATTERN}\Z")]


class NotAllowed(Exception):
    """The action is refused, and nothing has changed. The message is for the player."""


class NotNow(NotAllowed):
    """It would have been allowed a moment ago, or will be."""


def require(is_allowed: object, message: str) -> None:
    if not is_allowed:
        raise NotAllowed(message)


class Move(Struct, frozen=True):
    move: MoveText


class Resign(Struct, frozen=True):
    suit: str


class Undo(Struct, frozen=True):
    pass


class OfferDraw(Struct, frozen=True):
    pass


class ReplaceTap(Struct, frozen=True):
    ply: int
    """As `taps_of` counts, so it may be that of a waiting tap."""
    tap: Tap


class SwapCards(Struct, frozen=True):
    cards: tuple[MoveText, MoveText]


class DropTaps(Struct, frozen=True):
    ply: int = 0
    """That of one waiting tap. With 0 they all go, and the result that waits with them."""


class UndoCorrection(Struct, frozen=True):
    pass


class Answer(Struct, frozen=True):
    question: str
    """The id of the question that was shown with the button."""
    yes: bool


class Withdraw(Struct, frozen=True):
    question: str


class TakeSeat(Struct, frozen=True):
    suit: str = ""
    """Empty for one's own seat, or else for any free one that is nobody's."""
    name: str = ""
    """Empty for the name that the seat has. Another name means another person."""


class Rename(Struct, frozen=True):
    suit: str
    name: str


class FreeSeat(Struct, frozen=True):
    suit: str


class SeatComputer(Struct, frozen=True):
    """Also changes the computer's level."""

    suit: str
    level: Level = DEFAULT_LEVEL


Correction = ReplaceTap | SwapCards | DropTaps | UndoCorrection
Proposal = Undo | OfferDraw | Resign | Correction
"""What other players may have to agree to."""
SeatChange = TakeSeat | Rename | FreeSeat | SeatComputer
Action = Move | Proposal | Answer | Withdraw | SeatChange

ACTIONS: dict[str, type[Action]] = {
    "move": Move,
    "resign": Resign,
    "undo": Undo,
    "draw": OfferDraw,
    "replace": ReplaceTap,
    "swap": SwapCards,
    "drop": DropTaps,
    "undo-correction": UndoCorrection,
    "answer": Answer,
    "withdraw": Withdraw,
    "take": TakeSeat,
    "rename": Rename,
    "free": FreeSeat,
    "computer": SeatComputer,
}
