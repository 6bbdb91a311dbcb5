"""The routes of the Home screen: the list of games, upload and download, and the guests' QR code."""

import asyncio
from io import BytesIO
from pathlib import PurePosixPath
from urllib.parse import quote, urlencode

import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from code9cli.club.rounds import is_club_table
from code9cli.files.read import Source
from code9cli.language import _
from code9cli.notation.text_writer import write_text
from code9cli.play.devices import held_by
from code9cli.record.record import Record
from code9cli.serve import limits, network, pages
from code9cli.serve.access import Visitor, visitor_of
from code9cli.serve.folder import bad_record
from code9cli.serve.limits import Refusal
from code9cli.serve.listing import find_games, not_yet_in
from code9cli.serve.site import game_id_of, json_response, require_host, site_of

_MAX_ROWS = 1000


async def _page(request: Request) -> Response:
    return pages.page("home", "", pages.seating_data(request) | {"mostRows": _MAX_ROWS})


async def _games(request: Request) -> Response:
    site, query, count = (
        site_of(request),
        *(request.query_params.get(name, "") for name in ("query", "count")),
    )
    rows = min(int(count), _MAX_ROWS) if count.isdecimal() and len(count) < 10 else 30
    arguments = str(site.folder.root), query[:200], rows, visitor_of(request).id
    return json_response(await site.files.run(find_games, *arguments))


async def _upload(request: Request) -> Response:
    """The body is a file's bytes. If any record in it is bad, none is saved."""
    site, visitor = site_of(request), visitor_of(request)
    records = await site.files.run(_read_upload, await request.body(), visitor)
    if not (new := await site.files.run(not_yet_in, str(site.folder.root), records)):
        raise Refusal(409, _("The folder has all of that already, so nothing was added."))
    id = await site.add_games(visitor, new, PurePosixPath(request.query_params.get("name", "")).stem)
    if len(records) == 1:
        return json_response({"url": id.url("/table" if new[0].result == "*" else "/review")})
    counts = {"query": id.file, "added": len(new), "known": len(records) - len(new)}
    return json_response({"url": f"/?{urlencode(counts)}"})


def _read_upload(content: bytes, visitor: Visitor) -> list[Record]:
    size = 0

    def limit_size(unzipped: bytes) -> None:
        nonlocal size
        if (size := size + len(unzipped)) > limits.MAX_REQUEST_BYTES:
            raise limits.too_large()

    records = []
    for reading in Source(BytesIO(content), "", on_bytes=limit_size).reader():
        if reading.record is None:
            raise bad_record(reading)
        # A guest must not add to a club's results.
        if is_club_table(reading.record) and not visitor.is_host:
            raise Refusal(403, _("Only the host can add the games of a club's round."))
        records.append(
            reading.record if is_club_table(reading.record) else held_by(reading.record, visitor.id)
        )
    if not records:
        raise Refusal(422, _("This is not a record of Code 9 Attack."))
    return records


async def _download(request: Request) -> Response:
    """One game. A bad one is sent as it stands, so that it can be mended."""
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
