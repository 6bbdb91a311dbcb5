"""The routes that start a game: dealt, laid out with real cards, carried on, or played on from a position."""

from dataclasses import replace
from datetime import date
from typing import Annotated, Literal

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from code9cli.arena.players import DEFAULT_LEVEL, computer_name
from code9cli.language import _
from code9cli.play.seating import new_game, taken_up
from code9cli.record.record import Record, name_tags, start_record
from code9cli.serve import pages
from code9cli.serve.access import visitor_of
from code9cli.serve.folder import GameId
from code9cli.serve.limits import Refusal
from code9cli.serve.listing import short_names
from code9cli.serve.seats import DEVICES_TAG, FREE, held_by, person_name, with_holders
from code9cli.serve.site import game_id_of, json_response, read_json, site_of
from code9cli.serve.table import CONTINUED_TAG, CONTINUES_TAG, REAL_CARDS, version_of
from code9cli.serve.table_actions import Level, MoveText, require_charge
from code9cli.serve.table_screen import require_seen
from code9cli.view.display_names import DEFAULT_NAME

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


def _numbered_name(index: int) -> str:
    """Every person needs a name, since `code9 play` gives an unnamed seat to the computer."""
    return _("Player {number}", number=index + 1)


async def _add(request: Request, record: Record) -> GameId:
    dated = record.with_tags(Date=date.today().isoformat())
    return await site_of(request).add_games(visitor_of(request), [dated])


def _link_to(id: GameId) -> Response:
    return json_response({"url": id.url("/table")})


async def _new_page(request: Request) -> Response:
    return pages.page("new", _("New game"), pages.seating_data(request))


async def _deal(request: Request) -> Response:
    body = await read_json(request, _DealBody)
    people = sum(seat.kind != "computer" for seat in body.seats)
    if not people:
        raise Refusal(422, _("At least one seat must be a person's."))
    names = [
        computer_name(seat.level)
        if seat.kind == "computer"
        else person_name(seat.name, _numbered_name(index) if people > 1 else DEFAULT_NAME)
        for index, seat in enumerate(body.seats)
    ]
    record = await site_of(request).searches.run(_dealt, names, body.fair)
    free = {suit: FREE for suit, seat in zip(record.order, body.seats, strict=True) if seat.kind == "away"}
    return _link_to(await _add(request, with_holders(held_by(record, visitor_of(request)), free)))


def _dealt(names: list[str], fair: bool) -> Record:
    return new_game(names, fair=fair)


async def _layout_page(request: Request) -> Response:
    """With a game in its address, the screen sets that game's cards as they lie now."""
    if "file" not in request.query_params:
        return pages.page("layout", _("Lay out the cards"), pages.seating_data(request))
    table = await site_of(request).table(game_id_of(request))
    async with table.lock:
        await table.refresh()
    record = table.record
    require_charge(record, visitor_of(request))
    game = {"version": version_of(record), "position": str(record.position), "names": short_names(record)}
    return pages.page("layout", _("Set the cards as they lie"), {"game": game})


async def _lay_out(request: Request) -> Response:
    body = await read_json(request, _LayoutBody)
    record = start_record({"Order": body.order, "Deal": body.deal} | REAL_CARDS)
    names = [person_name(name, _numbered_name(index)) for index, name in enumerate(body.names)]
    record = record.with_tags(**name_tags("".join(record.order), names))
    return _link_to(await _add(request, held_by(record, visitor_of(request))))


async def _carry_on(request: Request) -> Response:
    """Starts a new record from the cards as they lie. Each record gets a tag that names the other."""
    body, table = await read_json(request, _CarryOnBody), await site_of(request).table(game_id_of(request))
    async with table.lock:
        await table.refresh()
        old = table.record
        require_charge(old, visitor_of(request))
        require_seen(table, body.seen)
        if CONTINUED_TAG in old.tags and table.folder.has(old.tags[CONTINUED_TAG]):
            raise Refusal(409, _("This game has already been carried on in a new record."))
        new = start_record({"Position": body.position})
        if set(new.order) != set(old.order) or new.result != "*":
            raise Refusal(422, _("Every player needs their 9 on the grid, and someone must be able to move."))
        kept = ("Event", "Site", "Round", DEVICES_TAG, *REAL_CARDS)
        tags = {name: value for name, value in old.tags.items() if name in kept}
        tags[CONTINUES_TAG] = table.id.file + (f", game {table.id.game}" if table.id.game > 1 else "")
        names = name_tags("".join(old.players), list(old.players.values()))
        id = await _add(request, new.with_tags(**tags, **names))
        await table.save(table.game.edit, lambda record: record.with_tags(**{CONTINUED_TAG: id.file}))
    return _link_to(id)


async def _branch(request: Request) -> Response:
    """A new game against the computer, from this game's start and the given moves."""
    body, old = (
        await read_json(request, _BranchBody),
        (await site_of(request).table(game_id_of(request))).record,
    )
    tags = {name: value for name, value in old.tags.items() if name in ("Seed", "Position")}
    record = replace(old, moves=(), notes={}, tags=tags, result=old.start.result).play(*body.moves)
    if record.result != "*":
        raise Refusal(422, _("The game is over."))
    return _link_to(await _add(request, held_by(taken_up(record), visitor_of(request))))


ROUTES = [
    Route("/new", _new_page),
    Route("/layout", _layout_page),
    Route("/api/games/deal", _deal, methods=["POST"]),
    Route("/api/games/lay-out", _lay_out, methods=["POST"]),
    Route("/api/games/carry-on", _carry_on, methods=["POST"]),
    Route("/api/games/branch", _branch, methods=["POST"]),
]
