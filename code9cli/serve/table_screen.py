"""The routes of the Table screen: the page, its stream of states, and the actions."""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, suppress
from functools import partial
from itertools import islice
from typing import Annotated

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from code9cli.club.rounds import is_club_table, round_of
from code9cli.game.errors import Code9Error
from code9cli.language import _, worded
from code9cli.learn.progress import ProgressFile
from code9cli.play import table_actions as actions
from code9cli.play import table_rules as rules
from code9cli.play.devices import HOST, holders, seats_of
from code9cli.play.game import computer_accepts_draw
from code9cli.play.hints import hint
from code9cli.play.table_seats import renamed_in, require_one_seat
from code9cli.record.edit.corrections import repairs_for_tap
from code9cli.record.record import Record
from code9cli.serve import pages
from code9cli.serve.access import visitor_of
from code9cli.serve.limits import Refusal, moved_on, no_such_page
from code9cli.serve.site import (
    Site,
    event_stream,
    game_id_of,
    json_response,
    read_body,
    site_of,
    with_progress,
)
from code9cli.serve.table import GameTable, version_of
from code9cli.serve.table_state import state_for

_HEARTBEAT_SECONDS = 10
_REPAIRS_OFFERED = 4


class _Sent(msgspec.Struct):
    """What comes with every action."""

    seen: str = ""
    """The version of the game that the browser shows."""
    request: Annotated[str, msgspec.Meta(max_length=40)] = ""
    """An id, which stays the same if the action is sent again."""


class _RefusedTap(msgspec.Struct):
    tap: actions.Tap


def require_seen(table: GameTable, seen: str) -> None:
    """A second tap, or one in a stale tab, must not act on a position that the player hasn't seen."""
    if seen != version_of(table.record):
        raise moved_on()


async def table_of(request: Request) -> GameTable:
    return await site_of(request).table(game_id_of(request))


async def _page(request: Request) -> Response:
    table = await table_of(request)
    async with table.lock:
        await table.refresh()
        await table.read_earlier_games()
    data = {"state": state_for(table, visitor_of(request).id), **pages.seating_data(request)}
    return pages.page("table", "", data, styles=(*pages.STYLES, "/web/races.css"))


async def _events(request: Request) -> Response:
    async def states() -> AsyncGenerator[object, None]:
        table, device, quiet_seconds = await table_of(request), visitor_of(request).id, 0
        async with aclosing(table.watch(None if "watching" in request.query_params else device)) as changes:
            async for has_changed in changes:
                quiet_seconds = 0 if has_changed else quiet_seconds + 1
                heartbeat: object = None if quiet_seconds % _HEARTBEAT_SECONDS else {}
                yield state_for(table, device) if has_changed else heartbeat

    return event_stream(request, states())


async def _act(request: Request) -> Response:
    """Replies with the new state. A refusal has the state too, so that a stale tab catches up."""
    if not (shape := actions.ACTIONS.get(request.path_params["action"])):
        raise no_such_page()
    action, sent = await read_body(request, shape), await read_body(request, _Sent)
    table, device = await table_of(request), visitor_of(request).id
    try:
        if isinstance(action, actions.OfferDraw) and sent.request not in table.done_requests:
            await _ask_computer_for_draw(table, device)
        async with table.lock:
            await table.refresh()
            if sent.request not in table.done_requests:
                if not isinstance(action, actions.SeatChange):
                    require_seen(table, sent.seen)
                if isinstance(action, actions.TakeSeat) and is_club_table(table.record) and device != HOST:
                    await _require_one_seat(site_of(request), table.record, device)
                if isinstance(action, actions.Rename):
                    await _rename_elsewhere(request, table, device, action)
                present = set(table.present)
                await table.change(lambda state: rules.act(state, device, action, present), sent.request)
    except (Refusal, actions.NotAllowed) as error:
        refusal = Refusal.of(error)
        refusal.details["state"] = state_for(table, device)
        raise refusal from None
    table.start(is_player=True)
    return json_response({"state": state_for(table, device)})


async def _require_one_seat(site: Site, record: Record, device: str) -> None:
    season = (await asyncio.to_thread(site.club.snapshot)).season
    require_one_seat(record, device, [table.record for table in season.rounds.get(round_of(record), [])])


async def _rename_elsewhere(request: Request, table: GameTable, device: str, action: actions.Rename) -> None:
    """A new name also reaches the evening's earlier games, and so its score, and the person's learner."""
    old = table.record.players.get(action.suit, "")
    new = rules.act(table.state, device, action).record.players[action.suit]
    rename = partial(renamed_in, device=device, old=old, new=new)
    await table.read_earlier_games()
    # Every game is tried before any is saved, so that a refusal changes nothing.
    for id in [id for id, game in table.earlier_games.items() if id != table.id and rename(game) != game]:
        earlier = await site_of(request).table(id)
        async with earlier.lock:
            await earlier.refresh()
            await earlier.edit(rename)
    await table.read_earlier_games()

    def rename_learner(file: ProgressFile) -> None:
        learner = file.find(old)
        if (
            learner
            and (learner.device or HOST) == seats_of(table.record)[action.suit].owner
            and file.find(new) in (None, learner)
        ):
            file.rename({old: new})

    await with_progress(request, rename_learner)


async def _ask_computer_for_draw(table: GameTable, device: str) -> None:
    """Before the table is locked, since it searches."""
    record = table.record
    rules.require_seat(record, device)
    has_computer = len(holders(record)) < len(record.order) and record.result == "*"
    if has_computer and not await table.searches.run(computer_accepts_draw, record):
        raise Refusal(409, _("The computer would rather play on."))


async def _hint(request: Request) -> Response:
    table = await table_of(request)
    rules.require_turn(record := table.record, visitor_of(request).id)
    found = await table.searches.run(hint, record)
    assert found
    return json_response({"version": version_of(record), "move": found.move, "reason": worded(found.reason)})


async def _seat_choices(request: Request) -> Response:
    """For each suit, the names of the changes of seat that the rules would allow this device."""
    state, device = (await table_of(request)).state, visitor_of(request).id

    def allowed(suit: str) -> Iterator[str]:
        changes: dict[str, actions.Action] = {
            "take": actions.TakeSeat(suit),
            "rename": actions.Rename(suit, ""),
            "free": actions.FreeSeat(suit),
            "computer": actions.SeatComputer(suit),
        }
        for name, change in changes.items():
            with suppress(actions.NotAllowed):
                # A name that is refused is no reason to hide the button, since another can be typed.
                with suppress(Code9Error):
                    rules.act(state, device, change)
                yield name

    return json_response({suit: list(allowed(suit)) for suit in state.record.order})


async def _slips(request: Request) -> Response:
    """The changes to one earlier move that would make a refused tap legal."""
    body, record = await read_body(request, _RefusedTap), (await table_of(request)).record
    rules.require_in_charge(record, visitor_of(request).id)
    repairs = await asyncio.to_thread(list, islice(repairs_for_tap(record, body.tap), _REPAIRS_OFFERED))
    return json_response([{"ply": ply, "move": move} for ply, move in repairs])


ROUTES = [
    Route("/table", _page),
    Route("/api/table/events", _events),
    Route("/api/table/hint", _hint, methods=["POST"]),
    Route("/api/table/seats", _seat_choices, methods=["POST"]),
    Route("/api/table/slips", _slips, methods=["POST"]),
    Route("/api/table/{action}", _act, methods=["POST"]),
]
