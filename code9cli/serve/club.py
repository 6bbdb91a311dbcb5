"""The routes of the Club screen and its page for the wall. Only the host seats people and enters results."""

import asyncio
from typing import Annotated

import msgspec
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from code9cli.club.name_list import MAX_PLAYERS, parse_names
from code9cli.collection.roster import near_spellings
from code9cli.language import _
from code9cli.play.table_rules import with_entered_result
from code9cli.record.names import name_key
from code9cli.serve import club_files, pages
from code9cli.serve.access import visitor_of
from code9cli.serve.site import json_response, read_json, require_host, site_of
from code9cli.serve.table_screen import require_seen, table_of
from code9cli.view.web.wall import WALL_STYLES

_Names = Annotated[list[str], msgspec.Meta(max_length=10 * MAX_PLAYERS)]


class _NewNames(msgspec.Struct):
    text: str
    members: _Names


class _Round(msgspec.Struct):
    names: _Names
    size: Annotated[int, msgspec.Meta(ge=2, le=4)]
    number: int
    is_again: bool = False


class _Result(msgspec.Struct):
    seen: str
    result: str


def _root(request: Request) -> str:
    return str(site_of(request).folder.root)


async def _page(request: Request) -> Response:
    return pages.page("club", _("Club"), pages.seating_data(request))


async def _state(request: Request) -> Response:
    return json_response(
        await site_of(request).files.run(club_files.club_state, _root(request), visitor_of(request).id)
    )


async def _wall(request: Request) -> Response:
    body = await site_of(request).files.run(club_files.live_wall, _root(request))
    return pages.page("wall", _("Standings"), body=body, styles=tuple(f"/web/{name}" for name in WALL_STYLES))


async def _read_names(request: Request) -> Response:
    """Each typed name as the club spells it, with the members that a new one may be a slip for."""
    require_host(request)
    body = await read_json(request, _NewNames)
    known = {name_key(name): name for name in body.members}
    names = [known.get(name_key(name), name) for name in parse_names(body.text)]
    others = [member for member in body.members if member not in names]
    near = dict(near_spellings([name for name in names if name_key(name) not in known], others))
    return json_response([{"name": name, "near": near.get(name)} for name in names])


async def _seat(request: Request) -> Response:
    require_host(request)
    body, site = await read_json(request, _Round), site_of(request)
    async with site.club_lock:
        arguments = _root(request), body.names, body.size, body.number, body.is_again
        records, replaced = await site.files.run(club_files.new_round, *arguments)
        if replaced:
            await asyncio.to_thread(site.folder.replace_round, replaced, records)
        else:
            await site.add_games(visitor_of(request), records, f"round {body.number}")
    return await _state(request)


async def _enter_result(request: Request) -> Response:
    require_host(request)
    body, table = await read_json(request, _Result), await table_of(request)
    async with table.lock:
        await table.refresh()
        require_seen(table, body.seen)
        await table.edit(lambda record: with_entered_result(record, body.result))
    return await _state(request)


async def _games_to_practise(request: Request) -> tuple[tuple[str, ...], str]:
    require_host(request)
    name = request.query_params.get("name", "")[:200]
    return await site_of(request).files.run(club_files.recent_games, _root(request), name), name


async def _practice(request: Request) -> Response:
    games, name = await _games_to_practise(request)
    return json_response(await site_of(request).reviews.run(club_files.practice_summary, games, name))


async def _homework(request: Request) -> Response:
    games, name = await _games_to_practise(request)
    page = await site_of(request).reviews.run(
        club_files.practice_page, games, name, "answers" in request.query_params
    )
    # The page states its own, stricter policy.
    return HTMLResponse(page, headers={"content-security-policy": "frame-ancestors 'none'"})


ROUTES = [
    Route("/club", _page),
    Route("/club/wall", _wall),
    Route("/club/homework", _homework),
    Route("/api/club", _state),
    Route("/api/club/practice", _practice),
    Route("/api/club/names", _read_names, methods=["POST"]),
    Route("/api/club/seat", _seat, methods=["POST"]),
    Route("/api/club/result", _enter_result, methods=["POST"]),
]
