"""The routes of the Club screen and its page for the wall. Only the host changes anything."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import msgspec
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from code9cli.club.club import Club, Outdated, Unconfirmed
from code9cli.club.evening import current_evening
from code9cli.club.members import Member, members_in
from code9cli.club.name_list import WhichColumn, find_names
from code9cli.club.pairing import MAX_PLAYERS
from code9cli.club.rounds import RoundId
from code9cli.collection.roster import likely_misspellings
from code9cli.files.causes import cause_of
from code9cli.game.errors import Code9Error
from code9cli.language import _, worded
from code9cli.play.seating import person_name
from code9cli.record.names import MAX_NAME_LENGTH, name_key
from code9cli.serve import club_practice, pages
from code9cli.serve.access import visitor_of
from code9cli.serve.folder import not_saved
from code9cli.serve.limits import Refusal
from code9cli.serve.site import json_response, read_body, require_host, site_of, with_progress
from code9cli.view.error_text import explain
from code9cli.view.safe_text import visible
from code9cli.view.web.wall import WALL_STYLES

_MOST_MEMBERS = 10 * MAX_PLAYERS
_Group = Annotated[str, msgspec.Meta(max_length=MAX_NAME_LENGTH)]


class _List(msgspec.Struct):
    text: str
    column: str | None = None


class _NewMember(msgspec.Struct):
    name: str
    group: str = ""
    is_active: bool = True


class _Attendance(msgspec.Struct):
    names: Annotated[list[str], msgspec.Meta(max_length=_MOST_MEMBERS)]
    is_here: bool


class _MemberChange(msgspec.Struct):
    name: str
    is_active: bool | None = None
    group: _Group | None = None


class RenameBody(msgspec.Struct):
    name: str
    new_name: str
    is_sure: bool = False


class _Round(msgspec.Struct):
    date: str
    number: int
    size: Annotated[int, msgspec.Meta(ge=2, le=4)] = 4
    seen: str = ""
    """The version of a round that is seated again or taken back."""
    is_sure: bool = False


class _Result(msgspec.Struct):
    seen: str
    result: str


@contextmanager
def refusing_club_errors() -> Iterator[None]:
    """Turns what the club raises into a Refusal, with its advice."""
    try:
        yield
    except OSError as error:
        raise not_saved(cause_of(error)) from None
    except Code9Error as error:
        message, help = explain(error)
        details: dict[str, object] = {"help": help.splitlines(), "isQuestion": isinstance(error, Unconfirmed)}
        if isinstance(error, WhichColumn):
            details["columns"] = list(error.choices.items())
        status = 409 if isinstance(error, Outdated | Unconfirmed) else 422
        raise Refusal(status, visible(message), details) from None


async def _change(request: Request, action: Callable[[Club], None]) -> Response:
    """Carries out a host's action, and replies with the screen as it is then."""
    require_host(request)
    with refusing_club_errors():
        await asyncio.to_thread(action, site_of(request).club)
    return await _state(request)


async def _view(request: Request, kind: str) -> Response:
    evening, seen = (request.query_params.get(name, "") for name in ("evening", "seen"))
    content = await site_of(request).club_views.json(kind, evening, seen)
    return Response(content, media_type="application/json")


async def _page(request: Request) -> Response:
    return pages.page("club", _("Club"), pages.seating_data(request) | {"device": visitor_of(request).id})


async def _state(request: Request) -> Response:
    return await _view(request, "host" if visitor_of(request).is_host else "guest")


async def _wall_page(request: Request) -> Response:
    return pages.page("wall", _("Standings"), styles=tuple(f"/web/{name}" for name in WALL_STYLES))


async def _wall(request: Request) -> Response:
    return await _view(request, "wall")


async def _read_names(request: Request) -> Response:
    """Changes nothing. Each name comes with the member whom it is, or may be a slip for."""
    require_host(request)
    body, club = await read_body(request, _List), site_of(request).club

    def read() -> dict[str, object]:
        listed, members = find_names(body.text, body.column), club.snapshot().members
        found = members_in(listed)
        keys = {name_key(each.name) for each in members}
        retired = {name_key(each.name) for each in members if not each.is_active}
        near = dict(likely_misspellings([each.name for each in found], [each.name for each in members]))
        people = [
            {"name": each.name, "group": each.group, "is_active": each.is_active}
            | {"isMember": name_key(each.name) in keys, "near": near.get(each.name)}
            | {"hasLeft": name_key(each.name) in retired}
            for each in found
        ]
        return {"people": people, "remarks": [visible(worded(remark)) for remark in listed.remarks]}

    with refusing_club_errors():
        return json_response(await asyncio.to_thread(read))


async def _add_members(request: Request) -> Response:
    body = await read_body(request, list[_NewMember])
    if len(body) > _MOST_MEMBERS:
        raise Refusal(422, _("this is too long to be a list of names"))
    members = [Member(person_name(each.name, ""), each.is_active, each.group) for each in body]
    return await _change(request, lambda club: club.add_members(members))


async def _attend(request: Request) -> Response:
    body, tonight = await read_body(request, _Attendance), current_evening().isoformat()
    return await _change(request, lambda club: club.set_absent(body.names, None if body.is_here else tonight))


async def _change_member(request: Request) -> Response:
    body = await read_body(request, _MemberChange)

    def change(club: Club) -> None:
        if body.is_active is not None:
            club.set_active(body.name, body.is_active)
        if body.group is not None:
            club.set_group(body.name, " ".join(body.group.split()))

    return await _change(request, change)


async def _remove_member(request: Request) -> Response:
    name = (await read_body(request, _MemberChange)).name
    return await _change(request, lambda club: club.remove_member(name))


async def rename_everywhere(request: Request, body: RenameBody) -> None:
    require_host(request)
    club, new_name = site_of(request).club, person_name(body.new_name, body.name)
    with refusing_club_errors():
        await with_progress(
            request, lambda file: club.rename(body.name, new_name, file, is_sure=body.is_sure)
        )


async def _rename(request: Request) -> Response:
    await rename_everywhere(request, await read_body(request, RenameBody))
    return await _state(request)


async def _seat(request: Request) -> Response:
    body = await read_body(request, _Round)
    round_id = RoundId(body.date, body.number)

    def seat(club: Club) -> None:
        if body.date != current_evening().isoformat():
            raise Refusal(409, _("That evening is over. Look again."))
        if body.seen:
            club.seat_again(round_id, body.seen, body.size, is_sure=body.is_sure)
        else:
            club.seat(round_id, body.size)

    return await _change(request, seat)


async def _take_back(request: Request) -> Response:
    body = await read_body(request, _Round)
    round_id = RoundId(body.date, body.number)
    return await _change(request, lambda club: club.take_back(round_id, body.seen, is_sure=body.is_sure))


async def _enter_result(request: Request) -> Response:
    body = await read_body(request, _Result)
    return await _change(request, lambda club: club.enter_result(body.seen, body.result))


async def _games_to_practise(request: Request) -> tuple[list[club_practice.Study], str]:
    require_host(request)
    site, name = site_of(request), request.query_params.get("name", "")[:200]
    return await club_practice.study_recent_games(site, name), name


async def _practice(request: Request) -> Response:
    games, name = await _games_to_practise(request)
    return json_response(await site_of(request).reviews.run(club_practice.practice_summary, games, name))


async def _homework(request: Request) -> Response:
    games, name = await _games_to_practise(request)
    page = await site_of(request).reviews.run(
        club_practice.practice_page, games, name, "answers" in request.query_params
    )
    # The page states its own, stricter policy.
    return HTMLResponse(page, headers={"content-security-policy": "frame-ancestors 'none'"})


_ACTIONS = {
    "names": _read_names,
    "add": _add_members,
    "attend": _attend,
    "member": _change_member,
    "remove": _remove_member,
    "rename": _rename,
    "seat": _seat,
    "take-back": _take_back,
    "result": _enter_result,
}
ROUTES = [
    Route("/club", _page),
    Route("/club/wall", _wall_page),
    Route("/club/homework", _homework),
    Route("/api/club", _state),
    Route("/api/club/wall", _wall),
    Route("/api/club/practice", _practice),
    *(Route(f"/api/club/{name}", action, methods=["POST"]) for name, action in _ACTIONS.items()),
]
