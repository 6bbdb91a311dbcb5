"""What a visitor can do at a table, and who may. Each action runs with the table locked and up to date."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Annotated, Literal

import msgspec

from code9cli.arena.players import DEFAULT_LEVEL, LEVELS, computer_name
from code9cli.game.wording import Phrase, suit_phrase
from code9cli.language import _, ngettext, worded
from code9cli.notation.undo import undo_ply
from code9cli.record.edit.mending import Mended, replace_moves, swap_cards
from code9cli.record.record import Record, name_tags
from code9cli.record.tree import note_at
from code9cli.serve.access import HOST, Visitor
from code9cli.serve.limits import Refusal
from code9cli.serve.seats import FREE, holders, is_in_charge, person_name, suits_of, with_holders
from code9cli.serve.table import GameTable, Proposal
from code9cli.view.display_names import display_name

Level = Annotated[int, msgspec.Meta(ge=LEVELS[0], le=LEVELS[-1])]
MoveText = Annotated[str, msgspec.Meta(max_length=20)]


class ActionBody(msgspec.Struct):
    """The body of any action. Each reads only the fields that it needs."""

    seen: str = ""
    """The version of the game that the browser shows."""
    move: MoveText = ""
    ply: int = 0
    suit: str = ""
    name: str = ""
    level: Level = DEFAULT_LEVEL
    cards: tuple[MoveText, MoveText] = ("", "")
    yes: bool = False
    """The answer to a proposal, or to the question that a first try was refused with."""


def require(is_allowed: object, message: str) -> None:
    if not is_allowed:
        raise Refusal(403, message)


def require_turn(record: Record, visitor: Visitor) -> None:
    require(record.result == "*", _("The game is over."))
    require(record.position.turn in suits_of(record, visitor), _("It is not your turn."))


def require_seat(record: Record, visitor: Visitor) -> list[str]:
    require(suits := suits_of(record, visitor), _("You are only watching this game."))
    return suits


def require_charge(record: Record, visitor: Visitor) -> None:
    require(is_in_charge(record, visitor), _("Only the host can change this game."))


async def _move(table: GameTable, visitor: Visitor, body: ActionBody) -> None:
    require_turn(table.record, visitor)
    await table.save(table.game.move, body.move)


async def _resign(table: GameTable, visitor: Visitor, body: ActionBody) -> None:
    require(body.suit in suits_of(table.record, visitor), _("That is not your seat."))
    await table.save(table.game.resign, body.suit)


async def _undo(table: GameTable, visitor: Visitor, body: ActionBody) -> None:
    """Those who would lose a move, or a result, are asked first."""
    record, suits = table.record, require_seat(table.record, visitor)
    ply = undo_ply(record, suits)
    require(ply is not None, _("There is no move of yours to take back."))
    affected = set(record.order)
    if record.result == "*":
        moves = list(enumerate(record.moves))[ply:]
        affected = {record.order[index % len(record.order)] for index, move in moves if move != "pass"}
    await _propose(table, visitor, "undo", affected)


async def _draw(table: GameTable, visitor: Visitor, body: ActionBody) -> None:
    require_seat(table.record, visitor)
    require(table.record.result == "*", _("The game is over."))
    await _propose(table, visitor, "draw", set(table.record.order))


async def _propose(
    table: GameTable, visitor: Visitor, kind: Literal["undo", "draw"], suits: set[str]
) -> None:
    # The host answers for a seat that is free.
    asked = {HOST if who == FREE else who for suit, who in holders(table.record).items() if suit in suits}
    await _settle(table, Proposal(kind, suits_of(table.record, visitor), asked - {visitor.id}))


async def _answer(table: GameTable, visitor: Visitor, body: ActionBody) -> None:
    """`name` is the kind of proposal that the visitor saw, which another may have replaced since."""
    proposal = table.proposal
    if not (proposal and proposal.kind == body.name and visitor.id in proposal.waiting_for):
        raise Refusal(409, _("There is nothing to answer now."))
    if body.yes:
        await _settle(table, replace(proposal, waiting_for=proposal.waiting_for - {visitor.id}))
    else:
        table.proposal, table.notice = None, Phrase("The answer is no. Play on.")


async def _settle(table: GameTable, proposal: Proposal) -> None:
    table.proposal, table.notice = proposal if proposal.waiting_for else None, None
    if table.proposal:
        return
    if proposal.kind == "draw":
        await table.save(table.game.draw, True)
    else:
        table.notice = (await table.save(table.game.undo, proposal.suits)).messages[0]


async def _replace(table: GameTable, visitor: Visitor, body: ActionBody) -> None:
    require_charge(table.record, visitor)
    if not 1 <= body.ply <= len(table.record.moves):
        raise Refusal(422, _("There is no such move."))
    await _mend(table, body, lambda record: replace_moves(record, {body.ply: body.move}))
    table.notice = Phrase("An earlier move was changed to {move}.", move=table.record.moves[body.ply - 1])


async def _swap(table: GameTable, visitor: Visitor, body: ActionBody) -> None:
    require_charge(table.record, visitor)
    await _mend(table, body, lambda record: swap_cards(record, body.cards))
    table.notice = Phrase("{one} and {other} have changed places.", one=body.cards[0], other=body.cards[1])


async def _mend(table: GameTable, body: ActionBody, mend: Callable[[Record], Mended]) -> None:
    """If later moves would no longer be legal, the first try is refused with a question."""
    if (broken := mend(table.record).broken) and not body.yes:
        question = ngettext(
            "Then {move} in round {round} is against the rules, so the game goes back {number} move.",
            "Then {move} in round {round} is against the rules, so the game goes back {number} moves.",
            len(table.record.moves) - broken.ply + 1,
            move=broken.move,
            round=(broken.ply - 1) // len(table.record.order) + 1,
        )
        raise Refusal(409, question, {"isQuestion": True})
    await table.save(table.game.edit, lambda record: mend(record).record)


async def _take_seat(table: GameTable, visitor: Visitor, body: ActionBody) -> None:
    """Also renames one's own seat, and takes one back from the computer."""
    record, suit = table.record, body.suit
    holder = holders(record).get(suit)
    if holder is None:
        require(suit in record.order and is_in_charge(record, visitor), _("That is not your seat."))
    elif holder != visitor.id:
        require(holder == FREE, _("Someone else has taken that seat."))
        require(visitor.is_host or not suits_of(record, visitor), _("You already have a seat."))
    name = person_name(body.name, record.players.get(suit, "") if holder else worded(suit_phrase(suit)))
    await _set_seat(table, suit, name, visitor.id)


async def _free_seat(table: GameTable, visitor: Visitor, body: ActionBody) -> None:
    holder = holders(table.record).get(body.suit)
    require(holder and (visitor.is_host or holder == visitor.id), _("That is not your seat."))
    await _set_seat(table, body.suit, "", FREE)


async def _seat_computer(table: GameTable, visitor: Visitor, body: ActionBody) -> None:
    """Also changes the computer's level."""
    record, suit, people = table.record, body.suit, holders(table.record)
    is_allowed = is_in_charge(record, visitor) or people.get(suit) == visitor.id
    require(suit in record.order and is_allowed, _("That is not your seat."))
    require(record.result == "*", _("The game is over."))
    require(people.keys() - {suit}, _("At least one seat must be a person's."))
    # The name leaves the tags, so a comment keeps who made the moves so far.
    comment = _("The computer took the seat of {name}.", name=display_name(record, suit))
    await _set_seat(table, suit, computer_name(body.level), HOST, comment if suit in people else "")


async def _set_seat(table: GameTable, suit: str, name: str, holder: str, comment: str = "") -> None:
    def edit(record: Record) -> Record:
        if comment:
            last = len(record.moves)
            record = record.annotate(last, comment=f"{note_at(record, last).comment} {comment}".strip())
        return with_holders(record.with_tags(**name_tags(suit, [name])), {suit: holder})

    await table.save(table.game.edit, edit)
    table.proposal = None


Action = Callable[[GameTable, Visitor, ActionBody], Awaitable[None]]
GAME_ACTIONS: dict[str, Action] = {
    "move": _move,
    "undo": _undo,
    "draw": _draw,
    "resign": _resign,
    "answer": _answer,
    "replace": _replace,
    "swap": _swap,
}
"""These are refused if the game has changed since the browser last saw it."""
SEAT_ACTIONS: dict[str, Action] = {"take": _take_seat, "free": _free_seat, "computer": _seat_computer}
