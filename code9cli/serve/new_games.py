"""The routes that start a game: dealt, laid out, next in an evening, carried on, or from a position."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from code9cli.club.evening import current_evening
from code9cli.club.rounds import is_club_table
from code9cli.language import _
from code9cli.play.devices import (
    FREE,
    HOST,
    held_by,
    holders,
    owned_by,
    seats_of,
    suits_of,
    with_holders,
    with_seats,
)
from code9cli.play.game import REAL_CARDS
from code9cli.play.seating import new_game, next_game, next_order, person_name, seat_one_player
from code9cli.play.table_actions import Level, MoveText
from code9cli.play.table_rules import require_in_charge, require_seat
from code9cli.record.names import DEFAULT_LEVEL, computer_name
from code9cli.record.record import Record, name_tags, start_record
from code9cli.record.tags import CONTINUED_TAG, CONTINUES_TAG, DEVICES_TAG, NEXT_GAME_TAG, PREVIOUS_GAME_TAG
from code9cli.serve import pages
from code9cli.serve.access import visitor_of
from code9cli.serve.folder import GameId
from code9cli.serve.limits import Refusal, moved_on
from code9cli.serve.site import json_response, read_body, require_host, site_of
from code9cli.serve.table import GameTable, version_of
from code9cli.serve.table_screen import require_seen, table_of
from code9cli.view.display_names import DEFAULT_NAME, seat_names

_TWO_TO_FOUR = msgspec.Meta(min_length=2, max_length=4)
_ShortText = Annotated[str, msgspec.Meta(max_length=200)]
_MAX_MOVES = 5000


class _SeatChoice(msgspec.Struct):
    kind: Literal["here", "away", "computer"]
    name: str = ""
    level: Level = DEFAULT_LEVEL


class _DealBody(msgspec.Struct):
    seats: Annotated[list[_SeatChoice], _TWO_TO_FOUR]
    fair: bool = True


class _LayoutBody(msgspec.Struct):
    order: _ShortText
    deal: _ShortText
    names: Annotated[list[str], _TWO_TO_FOUR]


class _CarryOnBody(msgspec.Struct):
    seen: str
    position: _ShortText


class _BranchBody(msgspec.Struct):
    moves: Annotated[list[MoveText], msgspec.Meta(max_length=_MAX_MOVES)]
    suit: Literal["S", "H", "D", "C"]
    """The one that the visitor will play."""


def _numbered_name(index: int) -> str:
    """Every person needs a name, since `code9 play` gives an unnamed seat to the computer."""
    return _("Player {number}", number=index + 1)


async def _add(request: Request, record: Record) -> GameId:
    dated = record.with_tags(Date=record.tags.get("Date", current_evening().isoformat()))
    return await site_of(request).add_games(visitor_of(request), [dated])


def _link_to(id: GameId) -> Response:
    return json_response({"url": id.url("/table")})


async def _new_page(request: Request) -> Response:
    return pages.page("new", _("New game"), pages.seating_data(request))


async def _deal(request: Request) -> Response:
    body = await read_body(request, _DealBody)
    people = sum(seat.kind != "computer" for seat in body.seats)
    if not people:
        raise Refusal(422, _("At least one seat must be a person's."))
    names: list[str] = []
    for index, seat in enumerate(body.seats):
        default = _numbered_name(index) if people > 1 else DEFAULT_NAME
        is_computer = seat.kind == "computer"
        names.append(computer_name(seat.level) if is_computer else person_name(seat.name, default, names))
    record = await site_of(request).searches.run(partial(new_game, names, fair=body.fair))
    free = {suit: FREE for suit, seat in zip(record.order, body.seats, strict=True) if seat.kind == "away"}
    return _link_to(await _add(request, with_holders(held_by(record, visitor_of(request).id), free)))


async def _next_game(request: Request) -> Response:
    """The same people at the same devices. Whoever asks second is led to the game that the first got."""
    table = await table_of(request)
    async with table.lock:
        if not (id := await _next_game_of(table, request)):
            old, new = table.record, await table.searches.run(next_game, table.record)
            seats = list(seats_of(old).values())
            seated = with_seats(new, dict(zip(new.order, seats[1:] + seats[:1], strict=True)))
            id = await _add_next(request, table, seated)
    return _link_to(id)


async def _next_game_of(table: GameTable, request: Request) -> GameId | None:
    """The latest game that already follows. If none does, raises Refusal unless the visitor may start one."""
    await table.refresh()
    if id := await asyncio.to_thread(table.folder.latest_after, table.record):
        return id
    if not (visitor_of(request).is_host or owned_by(table.record, visitor_of(request).id)):
        require_seat(table.record, visitor_of(request).id)
    if table.record.result == "*" or is_club_table(table.record):
        raise moved_on()
    return None


async def _add_next(request: Request, table: GameTable, record: Record) -> GameId:
    id = await _add(request, record.with_tags(**{PREVIOUS_GAME_TAG: str(table.id)}))
    await table.edit(lambda old: old.with_tags(**{NEXT_GAME_TAG: str(id)}))
    return id


async def _layout_page(request: Request) -> Response:
    """For a game in the address, it sets the cards as they lie now, or with `for`, lays out a new deal."""
    data, purpose = pages.seating_data(request), request.query_params.get("for")
    if "file" not in request.query_params:
        return pages.page("layout", _("Lay out the cards"), data)
    table = await table_of(request)
    async with table.lock:
        await table.refresh()
    record = table.record
    if purpose:
        names = next_order(record) if purpose == "next" else list(record.players.values())
        return pages.page("layout", _("Lay out the cards"), data | {"names": names})
    require_in_charge(record, visitor_of(request).id)
    game = {"version": version_of(record), "position": str(record.position), "names": seat_names(record)}
    return pages.page("layout", _("Set the cards as they lie"), {"game": game})


async def _lay_out(request: Request) -> Response:
    """A game of its own; with `for=next`, the one after a game; with `for=table`, a club table's own deal."""
    body, purpose = await read_body(request, _LayoutBody), request.query_params.get("for")
    record, names = start_record({"Order": body.order, "Deal": body.deal} | REAL_CARDS), list[str]()
    for index, name in enumerate(body.names):
        names.append(person_name(name, _numbered_name(index), names))
    record = held_by(record.with_tags(**name_tags("".join(record.order), names)), visitor_of(request).id)
    if not purpose:
        return _link_to(await _add(request, record))
    table = await table_of(request)
    async with table.lock:
        if purpose == "next":
            return _link_to(await _next_game_of(table, request) or await _add_next(request, table, record))
        require_host(request)
        await table.refresh()
        await table.edit(lambda old: _with_own_layout(old, record))
    return _link_to(table.id)


def _with_own_layout(old: Record, laid_out: Record) -> Record:
    if old.moves or old.result != "*":
        raise Refusal(409, _("This game has already begun."))
    if sorted(old.players.values()) != sorted(laid_out.players.values()):
        raise Refusal(422, _("These are not the players of this table."))
    tags = {name: value for name, value in old.tags.items() if name not in ("Seed", "Position", DEVICES_TAG)}
    return held_by(replace(laid_out.with_tags(**tags), notes=old.notes), HOST)


async def _carry_on(request: Request) -> Response:
    """Starts a new record from the cards as they lie. Each record gets a tag that names the other."""
    body, table = await read_body(request, _CarryOnBody), await table_of(request)
    async with table.lock:
        await table.refresh()
        old = table.record
        require_in_charge(old, visitor_of(request).id)
        require_seen(table, body.seen)
        if table.folder.linked(old, CONTINUED_TAG):
            raise Refusal(409, _("This game has already been carried on in a new record."))
        if old.result != "*":
            raise Refusal(409, _("The game is over."))
        if suits_of(old, HOST) and set(holders(old).values()) - {HOST, FREE}:
            raise Refusal(403, _("You play in this game, so you can't move the others' cards."))
        new = start_record({"Position": body.position})
        if set(new.order) != set(old.order) or new.result != "*":
            raise Refusal(422, _("Every player needs their 9 on the grid, and someone must be able to move."))
        kept = ("Event", "Site", "Date", "Round", "Table", DEVICES_TAG, PREVIOUS_GAME_TAG, *REAL_CARDS)
        tags = {name: value for name, value in old.tags.items() if name in kept}
        names = name_tags("".join(old.players), list(old.players.values()))
        id = await _add(request, new.with_tags(**tags, **names, **{CONTINUES_TAG: str(table.id)}))
        await table.edit(lambda record: record.with_tags(**{CONTINUED_TAG: str(id)}))
    return _link_to(id)


async def _branch(request: Request) -> Response:
    """A new game against the computer, from this game's start and the given moves."""
    body, old = await read_body(request, _BranchBody), (await table_of(request)).record
    tags = {name: value for name, value in old.tags.items() if name in ("Seed", "Position")}
    record = replace(old, moves=(), notes={}, tags=tags, result=old.start.result).play(*body.moves)
    if record.result != "*":
        raise Refusal(422, _("The game is over."))
    device = visitor_of(request).id
    if body.suit not in record.order:
        raise Refusal(422, _("That is not your seat."))
    if body.suit not in suits_of(old, device):
        # The visitor plays someone else's cards, but not under their name.
        record = record.with_tags(**name_tags(body.suit, [DEFAULT_NAME]))
    return _link_to(await _add(request, held_by(seat_one_player(record, body.suit), device)))


ROUTES = [
    Route("/new", _new_page),
    Route("/layout", _layout_page),
    Route("/api/games/deal", _deal, methods=["POST"]),
    Route("/api/games/next", _next_game, methods=["POST"]),
    Route("/api/games/lay-out", _lay_out, methods=["POST"]),
    Route("/api/games/carry-on", _carry_on, methods=["POST"]),
    Route("/api/games/branch", _branch, methods=["POST"]),
]
