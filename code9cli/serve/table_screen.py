"""The routes of the Table screen: the page, its stream of states, and the actions."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from code9cli.arena.players import level_of
from code9cli.language import _, worded
from code9cli.notation.undo import undo_ply
from code9cli.play.game import computer_accepts_draw, needs_automatic_move
from code9cli.play.hints import hint
from code9cli.record.edit.mending import likely_slips
from code9cli.record.record import Record
from code9cli.record.results import winner_of
from code9cli.serve import pages
from code9cli.serve import table_actions as actions
from code9cli.serve.access import Visitor, visitor_of
from code9cli.serve.folder import GameId
from code9cli.serve.limits import Refusal
from code9cli.serve.listing import short_names
from code9cli.serve.seats import FREE, holders, is_in_charge, suits_of
from code9cli.serve.site import event_stream, game_id_of, json_response, read_json, site_of
from code9cli.serve.table import CONTINUED_TAG, GameTable, has_real_cards, version_of
from code9cli.view.story import result_in_words

_HEARTBEAT_SECONDS = 10


def _state(table: GameTable, visitor: Visitor) -> dict[str, object]:
    """All that the screen shows, for one visitor."""
    record, names, mine = table.record, short_names(table.record), suits_of(table.record, visitor)
    people, sequel = holders(record), _sequel_url(table)
    turn = record.position.turn if record.result == "*" and not sequel else ""
    can_move = turn in mine and not needs_automatic_move(record)
    return {
        "version": version_of(record),
        "start": str(record.start),
        "moves": record.moves,
        "position": str(record.position),
        "legal": record.position.legal_moves() if can_move else [],
        "turn": turn,
        "winner": winner_of(record.result),
        "headline": _headline(record, names, mine) if not sequel else _("Carried on in a new record"),
        "players": [
            {
                "suit": suit,
                "name": names[suit],
                "level": level_of(record.players.get(suit, "")),
                "isMine": suit in mine,
                "isFree": people.get(suit) == FREE,
            }
            for suit in record.order
        ],
        "canUndo": bool(mine) and undo_ply(record, mine) is not None,
        "isInCharge": is_in_charge(record, visitor),
        "hasRealCards": has_real_cards(record),
        "proposal": _proposal(table, visitor, names),
        "notice": table.notice and worded(table.notice),
        "problem": table.problem and table.problem.message,
        "sequel": sequel,
    }


def _headline(record: Record, names: dict[str, str], mine: list[str]) -> str:
    turn = record.position.turn
    if record.result != "*":
        return _("You win!") if mine == [winner_of(record.result)] else result_in_words(record, names)
    if holders(record).get(turn) == FREE:
        return _("Waiting for a player")
    return _("Your turn") if mine == [turn] else _("{name} to move", name=names[turn])


def _proposal(table: GameTable, visitor: Visitor, names: dict[str, str]) -> dict[str, object] | None:
    if not (proposal := table.proposal):
        return None
    name, is_asked = names[proposal.suits[0]], visitor.id in proposal.waiting_for
    text = _("{name} offers a draw.", name=name)
    if proposal.kind == "undo":
        text = _("{name} asks to take back a move.", name=name)
    return {
        "kind": proposal.kind,
        "isAsked": is_asked,
        "text": text if is_asked else _("Waiting for an answer…"),
    }


def _sequel_url(table: GameTable) -> str:
    """The table at which the game was carried on, if that file is still there."""
    name = table.record.tags.get(CONTINUED_TAG)
    return GameId(name).url("/table") if name and table.folder.has(name) else ""


def require_seen(table: GameTable, seen: str) -> None:
    """A second tap, or one in a stale tab, must not act on a position that the player hasn't seen."""
    if seen != version_of(table.record):
        raise Refusal(409, _("The game has moved on. This is how it stands now."))


async def _table_of(request: Request) -> GameTable:
    return await site_of(request).table(game_id_of(request))


async def _page(request: Request) -> Response:
    table, visitor = await _table_of(request), visitor_of(request)
    async with table.lock:
        await table.refresh()
    data = {"state": _state(table, visitor), **pages.seating_data(request)}
    return pages.page("table", "", data, styles=(*pages.STYLES, "/web/races.css"))


async def _events(request: Request) -> Response:
    async def states() -> AsyncGenerator[object, None]:
        table, visitor, quiet_seconds = await _table_of(request), visitor_of(request), 0
        async with aclosing(table.watch(is_player=bool(suits_of(table.record, visitor)))) as changes:
            async for has_changed in changes:
                quiet_seconds = 0 if has_changed else quiet_seconds + 1
                heartbeat: object = None if quiet_seconds % _HEARTBEAT_SECONDS else {}
                yield _state(table, visitor) if has_changed else heartbeat

    return event_stream(request, states())


async def _act(request: Request) -> Response:
    """Replies with the new state. A refusal has the state too, so that a stale tab catches up."""
    name, visitor = request.path_params["action"], visitor_of(request)
    if not (action := (actions.GAME_ACTIONS | actions.SEAT_ACTIONS).get(name)):
        raise Refusal(404, _("There is no such page."))
    body, table = await read_json(request, actions.ActionBody), await _table_of(request)
    try:
        if name == "draw":
            await _ask_computer_for_draw(table, visitor)
        async with table.lock:
            await table.refresh()
            if name in actions.GAME_ACTIONS:
                require_seen(table, body.seen)
            before = table.proposal, table.notice
            await action(table, visitor, body)
            if before != (table.proposal, table.notice):
                table.notify()
    except Refusal as refusal:
        raise Refusal(
            refusal.status, refusal.message, refusal.details | {"state": _state(table, visitor)}
        ) from None
    table.start(is_player=True)
    return json_response({"state": _state(table, visitor)})


async def _ask_computer_for_draw(table: GameTable, visitor: Visitor) -> None:
    """Before the table is locked, since it searches."""
    record = table.record
    actions.require_seat(record, visitor)
    has_computer = len(holders(record)) < len(record.order) and record.result == "*"
    if has_computer and not await table.searches.run(computer_accepts_draw, record):
        raise Refusal(409, _("The computer would rather play on."))


async def _hint(request: Request) -> Response:
    table = await _table_of(request)
    actions.require_turn(record := table.record, visitor_of(request))
    found = await table.searches.run(hint, record)
    assert found
    return json_response({"version": version_of(record), "move": found.move, "reason": worded(found.reason)})


async def _slips(request: Request) -> Response:
    """The changes to one earlier move that would make a refused move legal."""
    body, record = await read_json(request, actions.ActionBody), (await _table_of(request)).record
    actions.require_turn(record, visitor_of(request))
    slips = likely_slips(record, body.move)
    return json_response([{"ply": slip.ply, "move": move} for slip in slips for move in slip.repairs])


ROUTES = [
    Route("/table", _page),
    Route("/api/table/events", _events),
    Route("/api/table/hint", _hint, methods=["POST"]),
    Route("/api/table/slips", _slips, methods=["POST"]),
    Route("/api/table/{action}", _act, methods=["POST"]),
]
