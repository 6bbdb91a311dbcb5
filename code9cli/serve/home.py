"""The routes of the Home screen: the list of games, upload and download, and the guests' QR code."""

import asyncio
from pathlib import PurePosixPath
from urllib.parse import quote, urlencode

import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from code9cli.language import _
from code9cli.notation.text_writer import write_text
from code9cli.serve import network, pages
from code9cli.serve.access import visitor_of
from code9cli.serve.limits import Refusal
from code9cli.serve.listing import find_games
from code9cli.serve.site import game_id_of, json_response, require_host, site_of
from code9cli.serve.uploads import take_in

_MAX_ROWS = 1000


async def _page(request: Request) -> Response:
    return pages.page("home", "", pages.seating_data(request) | {"mostRows": _MAX_ROWS})


async def _games(request: Request) -> Response:
    site = site_of(request)
    query, count = (request.query_params.get(name, "") for name in ("query", "count"))
    rows = min(int(count), _MAX_ROWS) if count.isdecimal() and len(count) < 10 else 30
    arguments = str(site.folder.root), query[:200], rows, visitor_of(request).id
    return json_response(await site.files.run(find_games, *arguments))


async def _upload(request: Request) -> Response:
    """The body is a file's bytes. The reply counts what became of its games, and names any new file."""
    site, visitor = site_of(request), visitor_of(request)
    new, counts = await site.files.run(take_in, str(site.folder.root), await request.body(), visitor.id)
    reply: dict[str, object] = {"counts": {"added": len(new), **counts}}
    if new:
        id = await site.add_games(visitor, new, PurePosixPath(request.query_params.get("name", "")).stem)
        reply |= {"file": id.file, "url": id.url("/table" if new[0].result == "*" else "/review")}
    return json_response(reply)


async def _download(request: Request) -> Response:
    """One game. A bad one is sent as it stands, so that it can be corrected."""
    id = game_id_of(request)
    reading = await asyncio.to_thread(site_of(request).folder.reading, id)
    text = write_text(reading.record) if reading.record else reading.piece.text
    name = PurePosixPath(id.file).stem + (f"-{id.game}" if id.game > 1 else "") + ".c9n"
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    # Not text/plain, to which a phone would add ".txt".
    return Response(text.encode(errors="replace"), media_type="application/octet-stream", headers=headers)


async def _invitation(request: Request) -> Response:
    """The guests' link and QR code for each network. With a game in the address, they lead to its table."""
    token, (address, port) = site_of(request).links.guest, request.scope["server"]
    if not token:
        raise Refusal(404, _("To let phones join, start code9 serve with --lan."))
    if not (addresses := network.lan_addresses() if address == network.LOOPBACK else [address]):
        raise Refusal(503, _("This computer is on no network, so no phone can reach it."))
    path = game_id_of(request).url("/table") + "&" if "file" in request.query_params else "/?"
    links = {each: f"http://{each}:{port}{path}{urlencode({'token': token})}" for each in addresses}
    return json_response(
        [
            {
                "address": each,
                "link": link,
                "picture": segno.make_qr(link).svg_data_uri(light="white", omitsize=True),
            }
            for each, link in links.items()
        ]
    )


async def _renew_invitation(request: Request) -> Response:
    require_host(request)
    site_of(request).links.renew_guests()
    return json_response({})


ROUTES = [
    Route("/", _page),
    Route("/download", _download),
    Route("/api/games", _games),
    Route("/api/games/upload", _upload, methods=["POST"]),
    Route("/api/invitation", _invitation),
    Route("/api/invitation/renew", _renew_invitation, methods=["POST"]),
]
