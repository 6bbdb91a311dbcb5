"""What the routes of one server share, and how they read a request and stream events."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Sequence
from contextlib import aclosing
from threading import Lock
from typing import TypeVar
from weakref import WeakValueDictionary

import msgspec
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from code9cli.club.club import Club
from code9cli.language import _
from code9cli.learn.progress import ProgressFile
from code9cli.parallel import usable_cores
from code9cli.record.record import Record
from code9cli.serve import limits
from code9cli.serve.access import Visitor, visitor_of
from code9cli.serve.club_views import ClubViews
from code9cli.serve.folder import Folder, GameId, no_such_game
from code9cli.serve.limits import Refusal
from code9cli.serve.links import Links
from code9cli.serve.table import GameTable
from code9cli.serve.workers import WorkerPool

Body = TypeVar("Body")
Result = TypeVar("Result")


class Site:
    def __init__(self, folder: Folder, links: Links) -> None:
        self.folder, self.links = folder, links
        self.club = Club(str(folder.root))
        self.club_views = ClubViews(self.club, folder)
        self.progress, self.progress_lock = ProgressFile(), Lock()
        self.searches = WorkerPool(2, niceness=5)
        """For what a player waits for: the computer's move, a hint, a fair deal."""
        self.reviews = WorkerPool(usable_cores(), niceness=15)
        self.practice_lock = asyncio.Lock()
        self.files = WorkerPool(1, niceness=5)
        """For reading many records. Its one process keeps the list of the folder's games."""
        self.streams: Counter[str] = Counter()
        """How many event streams each client has open."""
        self.is_closing = False
        self._guest_games: Counter[str] = Counter()
        # A table lives for as long as a request or its own task uses it.
        self._tables: WeakValueDictionary[GameId, GameTable] = WeakValueDictionary()

    async def table(self, id: GameId) -> GameTable:
        """The one table that everyone at this game shares. Raises Refusal."""
        if table := self._tables.get(id):
            return table
        record = await asyncio.to_thread(self.folder.read, id)
        table = GameTable(id, record, self.folder, self.searches)
        await table.read_earlier_games()
        return self._tables.setdefault(id, table)

    async def add_games(self, visitor: Visitor, records: Sequence[Record], title: str = "") -> GameId:
        """Saves a visitor's records in a new file. Raises Refusal."""
        made, added = self._guest_games, Counter({visitor.client: 0 if visitor.is_host else len(records)})
        is_over_own = made[visitor.client] + added.total() > limits.MAX_GUEST_GAMES_PER_CLIENT
        if is_over_own or made.total() + added.total() > limits.MAX_GUEST_GAMES:
            raise Refusal(429, _("Guests can't add that many games. Ask the host."))
        made.update(added)
        try:
            return await asyncio.to_thread(self.folder.add, records, title)
        except Refusal:
            made.subtract(added)
            raise

    def close(self) -> None:
        for pool in (self.searches, self.reviews, self.files):
            pool.close()


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


async def with_progress(request: Request, use: Callable[[ProgressFile], Result]) -> Result:
    """Runs `use` in a thread, one at a time."""
    site = site_of(request)

    def locked() -> Result:
        with site.progress_lock:
            return use(site.progress)

    return await asyncio.to_thread(locked)


def game_id_of(request: Request) -> GameId:
    """The game that `?file=NAME&game=N` names, under the file's real name. Raises Refusal."""
    folder, number = site_of(request).folder, request.query_params.get("game", "1")
    if not (number.isdecimal() and len(number) < 10 and int(number)):
        raise no_such_game()
    path = folder.path_of(request.query_params.get("file", ""))
    return GameId(path.relative_to(folder.root).as_posix(), int(number))


def require_host(request: Request) -> None:
    if not visitor_of(request).is_host:
        raise Refusal(403, _("Only the host can do that."))


async def read_body(request: Request, shape: type[Body]) -> Body:
    """The request's body, checked by msgspec against a type. Raises Refusal."""
    try:
        return msgspec.json.decode(await request.body(), type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal(400, _("The request was not understood: {cause}.", cause=error)) from None


def json_response(data: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, media_type="application/json")


def event_stream(request: Request, events: AsyncGenerator[object, None]) -> Response:
    """Sends each event as JSON, by server-sent events. `events` must yield every second or so.

    None sends nothing, but lets the stream end when the server does. A Refusal is sent as the last event.
    """
    site, client = site_of(request), visitor_of(request).client
    guests_token = None if visitor_of(request).is_host else site.links.guest

    async def lines() -> AsyncIterator[bytes]:
        site.streams[client] += 1
        try:
            is_over_own = site.streams[client] > limits.MAX_EVENT_STREAMS_PER_CLIENT
            if is_over_own or site.streams.total() > limits.MAX_EVENT_STREAMS:
                raise Refusal(503, _("Too many pages are open. Close some."))
            async with aclosing(events):
                async for event in events:
                    if site.is_closing or guests_token not in (None, site.links.guest):
                        return
                    if event is not None:
                        yield b"data: %b\n\n" % msgspec.json.encode(event)
        except Refusal as refusal:
            yield b"data: %b\n\n" % msgspec.json.encode({"error": refusal.message, **refusal.details})
        finally:
            site.streams[client] -= 1

    return StreamingResponse(lines(), media_type="text/event-stream")
