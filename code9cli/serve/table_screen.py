"""The routes of the Table screen: the page, its stream of states, and the actions."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from itertools import islice

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from code9cli.arena.players import level_of
from code9cli.club.rounds import is_club_table
from code9cli.language import _, worded
from code9cli.play import table_actions as actions
from code9cli.play import table_rules as rules
from code9cli.play.devices import FREE, devices_of, holders, is_in_charge, suits_of
from code9cli.play.game import computer_accepts_draw, has_real_cards, needs_automatic_move
from code9cli.play.hints import hint
from code9cli.record.edit.retracing import repairs_for
from code9cli.record.record import Record
from code9cli.record.results import winner_of
from code9cli.record.tags import CONTINUED_TAG
from code9cli.serve import pages
from code9cli.serve.access import visitor_of
from code9cli.serve.limits import Refusal
from code9cli.serve.listing import short_names
from code9cli.serve.site import event_stream, game_id_of, json_response, read_json, site_of
from code9cli.serve.table import GameTable, version_of
from code9cli.view.standings import games_won
from code9cli.view.story import result_in_words

_HEARTBEAT_SECONDS = 10
_REPAIRS_OFFERED = 4


class _Seen(msgspec.Struct):
    seen: str = ""
    """The version of the game that the browser shows."""


class _RefusedTap(msgspec.Struct):
    tap: actions.MoveText


def _state(table: GameTable, device: str) -> dict[str, object]:
    """All that the screen shows, for one device."""
    record, names, mine = table.record, short_names(table.record), suits_of(table.record, device)
    people, sequel = holders(record), _linked_table(table, CONTINUED_TAG)
    turn = record.position.turn if record.result == "*" and not sequel else ""
    can_move = turn in mine and not needs_automatic_move(record)
    evening = [*table.earlier_games, record]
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
                "isLentByMe": suit not in people and devices_of(record)[suit] == device,
            }
            for suit in record.order
        ],
        "canUndo": rules.undo_target(record, device) is not None,
        "isInCharge": is_in_charge(record, device),
        "isClubTable": is_club_table(record),
        "hasRealCards": has_real_cards(record),
        "question": _question(table.state, device),
        "notice": table.state.notice and worded(table.state.notice),
        "problem": table.problem and table.problem.message,
        "sequel": sequel,
        "nextGame": _linked_table(table, rules.NEXT_GAME_TAG),
        "score": games_won(evening) if len(evening) > 1 else "",
    }


def _headline(record: Record, names: dict[str, str], mine: list[str]) -> str:
    turn = record.position.turn
    if record.result != "*":
        return _("You win!") if mine == [winner_of(record.result)] else result_in_words(record, names)
    if holders(record).get(turn) == FREE:
        return _("Waiting for a player")
    return _("Your turn") if mine == [turn] else _("{name} to move", name=names[turn])


def _question(state: rules.TableState, device: str) -> dict[str, object] | None:
    """The question together with the label of the button that agrees to it."""
    if not (question := state.question):
        return None
    name = rules.names_at(state.record, [question.asker])
    match question.proposal:
        case actions.OfferDraw():
            text, agree = _("{name} offers a draw.", name=name), _("Agree a draw")
        case actions.Undo() if state.record.result != "*":
            text, agree = _("{name} asks to take back the result, and play on.", name=name), _("Play on")
        case actions.Undo():
            text, agree = _("{name} asks to take back a move.", name=name), _("Take it back")
        case actions.ReplaceMove(ply, move):
            old = state.record.moves[ply - 1]
            text, agree = (
                _("{name} asks to change {old} to {new}.", name=name, old=old, new=move),
                _("Change it"),
            )
        case actions.SwapCards((one, other)):
            text, agree = (
                _("{name} asks to swap {one} and {other}.", name=name, one=one, other=other),
                _("Swap them"),
            )
    if device not in question.waiting_for:
        text += " " + _("Waiting for {names}.", names=rules.names_at(state.record, question.waiting_for))
    return {
        "id": question.id,
        "text": text,
        "agree": agree if device in question.waiting_for else "",
        "isMine": device == question.asker,
    }


def _linked_table(table: GameTable, tag: str) -> str:
    """The address of the game that a tag names, if its file is still there."""
    id = table.folder.linked(table.record, tag)
    return id.url("/table") if id else ""


def require_seen(table: GameTable, seen: str) -> None:
    """A second tap, or one in a stale tab, must not act on a position that the player hasn't seen."""
    if seen != version_of(table.record):
        raise Refusal(409, _("The game has moved on. This is how it stands now."))


async def table_of(request: Request) -> GameTable:
    return await site_of(request).table(game_id_of(request))


async def _page(request: Request) -> Response:
    table = await table_of(request)
    async with table.lock:
        await table.refresh()
    data = {"state": _state(table, visitor_of(request).id), **pages.seating_data(request)}
    return pages.page("table", "", data, styles=(*pages.STYLES, "/web/races.css"))


async def _events(request: Request) -> Response:
    async def states() -> AsyncGenerator[object, None]:
        table, device, quiet_seconds = await table_of(request), visitor_of(request).id, 0
        is_player = bool(suits_of(table.record, device)) and "watching" not in request.query_params
        async with aclosing(table.watch(is_player=is_player)) as changes:
            async for has_changed in changes:
                quiet_seconds = 0 if has_changed else quiet_seconds + 1
                heartbeat: object = None if quiet_seconds % _HEARTBEAT_SECONDS else {}
                yield _state(table, device) if has_changed else heartbeat

    return event_stream(request, states())


async def _act(request: Request) -> Response:
    """Replies with the new state. A refusal has the state too, so that a stale tab catches up."""
    if not (shape := actions.ACTIONS.get(request.path_params["action"])):
        raise Refusal(404, _("There is no such page."))
    action, seen = await read_json(request, shape), (await read_json(request, _Seen)).seen
    table, device = await table_of(request), visitor_of(request).id
    try:
        if isinstance(action, actions.OfferDraw):
            await _ask_computer_for_draw(table, device)
        async with table.lock:
            await table.refresh()
            if not isinstance(action, actions.SeatChange):
                require_seen(table, seen)
            await table.change(lambda state: rules.act(state, device, action))
    except (Refusal, rules.NotAllowed) as error:
        refusal = Refusal.of(error)
        refusal.details["state"] = _state(table, device)
        raise refusal from None
    table.start(is_player=True)
    return json_response({"state": _state(table, device)})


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


async def _slips(request: Request) -> Response:
    """The changes to one earlier move that would make a refused tap legal."""
    body, record = await read_json(request, _RefusedTap), (await table_of(request)).record
    rules.require_turn(record, visitor_of(request).id)
    repairs = await asyncio.to_thread(list, islice(repairs_for(record, body.tap), _REPAIRS_OFFERED))
    return json_response([{"ply": ply, "move": move} for ply, move in repairs])


ROUTES = [
    Route("/table", _page),
    Route("/api/table/events", _events),
    Route("/api/table/hint", _hint, methods=["POST"]),
    Route("/api/table/slips", _slips, methods=["POST"]),
    Route("/api/table/{action}", _act, methods=["POST"]),
]
