"""The Review screen: reviews a game in a worker, and judges and analyses the moves that a visitor tries.

It changes no game's file: recent reviews are kept in memory. A learner's mistakes go into their progress.
"""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from importlib.resources import files
from typing import Annotated

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from code9cli.language import _
from code9cli.learn.course import add_reviewed_game
from code9cli.notation.text_writer import write_text
from code9cli.play.devices import suits_of
from code9cli.play.live_analysis import STAGES, analyse_stage
from code9cli.record.figures import format_shares
from code9cli.record.record import Record, cut_after
from code9cli.record.tree import Note
from code9cli.record.values import has_current_review
from code9cli.serve import pages
from code9cli.serve.access import visitor_of
from code9cli.serve.limits import Refusal
from code9cli.serve.site import (
    Site,
    event_stream,
    game_id_of,
    json_response,
    read_body,
    site_of,
    with_progress,
)
from code9cli.view.web.assets import read_asset, translate_html
from code9cli.view.web.game_data import Json, best_moves_data, game_data, moments_data, move_data
from code9cli.view.web.page import VIEWER_STYLES

MAX_PLIES = 2000
"""The longest game that is reviewed, and the longest line that is judged."""
_REVIEWS_KEPT = 30
_ABANDONED_AFTER_SECONDS = 60
_POLL_SECONDS = 0.2
_SUMMARY = files(__package__) / "static" / "review.html"


class _ReviewJob:
    """A review in a worker. It outlives its page for a while, since a hidden tab closes its stream."""

    def __init__(self, site: Site, record: Record) -> None:
        self.positions_done = 0
        self.watched_at = time.monotonic()
        self.task = asyncio.create_task(site.reviews.run(_review, record, on_progress=self._advance))
        # Keeps asyncio from logging a failure that nobody was watching.
        self.task.add_done_callback(lambda task: self.has_failed)

    @property
    def has_failed(self) -> bool:
        return self.task.done() and (self.task.cancelled() or self.task.exception() is not None)

    def _advance(self) -> None:
        self.positions_done += 1
        if time.monotonic() - self.watched_at > _ABANDONED_AFTER_SECONDS:
            self.task.cancel()


_jobs: dict[str, _ReviewJob] = {}
"""By the record's text, the least recently asked for first."""


def _job_for(site: Site, record: Record) -> _ReviewJob:
    key = write_text(record)
    job = _jobs.pop(key, None)
    job = _jobs[key] = job if job and not job.has_failed else _ReviewJob(site, record)
    for old in [each for each in _jobs if _jobs[each].task.done()][:-_REVIEWS_KEPT]:
        del _jobs[old]
    return job


def _review(record: Record, on_progress: Callable[[], None]) -> Record:
    from code9cli.review.annotation import review

    return review(record, on_position=on_progress)


def _needs_review(record: Record) -> bool:
    """Raises Refusal if it does, but is too long."""
    if not record.moves or has_current_review(record):
        return False
    if len(record.moves) > MAX_PLIES:
        raise Refusal(422, _("This game is too long to review here: over {number} moves.", number=MAX_PLIES))
    return True


async def _record_of(request: Request) -> Record:
    return await asyncio.to_thread(site_of(request).folder.read, game_id_of(request))


async def _page(request: Request) -> Response:
    # A game that is missing, damaged or too long gets the error page.
    _needs_review(record := await _record_of(request))
    body = translate_html(_SUMMARY.read_text(encoding="utf-8") + read_asset("viewer.html"))
    data = {"suits": suits_of(record, visitor_of(request).id)}
    return pages.page(
        "review", _("Review"), data, body=body, styles=tuple(f"/web/{name}" for name in VIEWER_STYLES)
    )


async def _progress_then_review(request: Request) -> Response:
    async def events() -> AsyncGenerator[object, None]:
        record = await _record_of(request)
        if _needs_review(record):
            job = _job_for(site_of(request), record)
            while not job.task.done():
                job.watched_at = time.monotonic()
                yield {"progress": job.positions_done / (len(record.moves) + 1)}
                await asyncio.wait([job.task], timeout=_POLL_SECONDS)
            if job.task.cancelled():
                return  # The browser reconnects, which starts it again.
            record = job.task.result()
        visitor = visitor_of(request)
        if visitor.is_host or suits_of(record, visitor.id):
            device = None if visitor.is_host else visitor.id
            await with_progress(request, lambda file: add_reviewed_game(file, record, device))
        yield await asyncio.to_thread(lambda: {"game": game_data(record), "people": moments_data(record)})

    return event_stream(request, events())


class _TriedLine(msgspec.Struct):
    start: str
    moves: Annotated[list[str], msgspec.Meta(min_length=1, max_length=MAX_PLIES)]
    chances: dict[str, int] = {}
    """Those that the page shows before the last move, so that the verdict agrees with it."""


def _verdict(game: Record, line: _TriedLine) -> Json:
    from code9cli.play.trial import judge

    earlier = cut_after(game, 0).play(*line.moves[:-1])
    verdict = judge(earlier.play(line.moves[-1]))
    before = Note(values={"eval": format_shares(line.chances)})
    data = move_data(game, earlier.position, line.moves[-1], before, Note(values=verdict.values))
    return data | {"reply": verdict.reply}


async def _game_for(request: Request, start: str) -> Record:
    game = await _record_of(request)
    if start != str(game.start):
        raise Refusal(409, _("The cards of this game have been changed. Reload the page."))
    return game


async def _judge(request: Request) -> Response:
    line = await read_body(request, _TriedLine)
    game = await _game_for(request, line.start)
    return json_response(await site_of(request).searches.run(_verdict, game, line))


class _ShownLine(msgspec.Struct):
    start: str
    moves: Annotated[list[str], msgspec.Meta(max_length=MAX_PLIES)]
    stage: Annotated[int, msgspec.Meta(ge=0, lt=len(STAGES))]


def _best_moves(game: Record, line: _ShownLine) -> Json:
    shown = cut_after(game, 0).play(*line.moves)
    lines = best_moves_data(shown, analyse_stage(shown, line.stage))
    return {"stage": line.stage, "isLast": line.stage == len(STAGES) - 1, "lines": lines}


async def _analyse(request: Request) -> Response:
    line = await read_body(request, _ShownLine)
    game = await _game_for(request, line.start)
    return json_response(await site_of(request).searches.run(_best_moves, game, line))


ROUTES = [
    Route("/review", _page),
    Route("/api/review", _progress_then_review),
    Route("/api/review/judge", _judge, methods=["POST"]),
    Route("/api/review/analyse", _analyse, methods=["POST"]),
]
