"""The routes of the Learn screen: the course of `code9 train`, and each learner's progress.

Exercises in hand are kept in memory. After a restart the course offers the same one again.
"""

import asyncio
import secrets
from collections.abc import Callable
from threading import Lock
from typing import TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from code9cli.language import _, worded
from code9cli.learn.course import Course, progress_by_idea
from code9cli.learn.progress import Learner, ProgressFile
from code9cli.learn.training import Exercise, Feedback
from code9cli.serve import limits, pages
from code9cli.serve.access import visitor_of
from code9cli.serve.limits import Refusal
from code9cli.serve.seats import person_name
from code9cli.serve.site import json_response, read_json, site_of
from code9cli.serve.table_actions import MoveText
from code9cli.view.display_names import DEFAULT_NAME
from code9cli.view.safe_text import visible

Result = TypeVar("Result")
_EXERCISES_KEPT = 500


class _Body(msgspec.Struct):
    name: str = ""
    idea: str | None = None
    exercise: str = ""
    """The id that came with it."""
    move: MoveText = ""


_exercises: dict[str, tuple[Course, Exercise]] = {}
"""By id, the oldest first."""
_file_lock = Lock()


async def with_progress(request: Request, use: Callable[[ProgressFile], Result]) -> Result:
    """Runs `use` in a thread, one at a time."""

    def locked() -> Result:
        with _file_lock:
            return use(site_of(request).progress)

    return await asyncio.to_thread(locked)


def _progress_data(learner: Learner) -> dict[str, object]:
    rows = [row._asdict() | {"title": worded(row.title)} for row in progress_by_idea(learner)]
    return {"name": visible(learner.name), "ideas": rows}


def _notices(request: Request) -> list[str]:
    """They name a file on the host's computer, so only the host is told."""
    notices = site_of(request).progress.notices if visitor_of(request).is_host else []
    return [visible(worded(notices.pop(0))) for _notice in list(notices)]


async def _page(request: Request) -> Response:
    return pages.page("learn", _("Learn"), pages.seating_data(request))


async def _progress(request: Request) -> Response:
    """The named learner's and, for the host, everyone's."""
    name = person_name((await read_json(request, _Body)).name, DEFAULT_NAME)
    own, everyone = await with_progress(request, lambda file: (file.learner(name), file.learners()))
    others = reversed(everyone) if visitor_of(request).is_host else []
    return json_response(
        {
            "own": _progress_data(own),
            "learners": list(map(_progress_data, others)),
            "notices": _notices(request),
        }
    )


async def _next(request: Request) -> Response:
    body, is_host = await read_json(request, _Body), visitor_of(request).is_host
    course = Course(site_of(request).progress, person_name(body.name, DEFAULT_NAME))

    def pick(file: ProgressFile) -> Exercise | None:
        learners = file.learners()
        if not is_host and len(learners) >= limits.MAX_LEARNERS and course.learner not in learners:
            raise Refusal(429, _("Guests can't add more learners. Ask the host."))
        return course.next(body.idea)

    if (exercise := await with_progress(request, pick)) is None:
        raise Refusal(404, _("You have done them all, and none is due again yet."))
    _exercises[id := secrets.token_urlsafe(12)] = course, exercise
    for old in list(_exercises)[:-_EXERCISES_KEPT]:
        del _exercises[old]
    return json_response({"id": id, "title": exercise.title, **_question(exercise)})


def _question(exercise: Exercise) -> dict[str, object]:
    position = exercise.record.position
    return {"task": exercise.task, "position": str(position), "legal": position.legal_moves()}


async def _act(request: Request) -> Response:
    body, action = await read_json(request, _Body), request.path_params["action"]
    course, exercise = _exercises.get(body.exercise, (None, None))
    if course is None or exercise is None:
        raise Refusal(409, _("This exercise is over. Go on to the next."), {"isOver": True})
    if action == "hint":
        feedback = exercise.hint()
    elif action == "answer":
        feedback = exercise.answer()
    else:
        feedback = await _try_move(request, exercise, body.move)
    if exercise.is_over:
        _exercises.pop(body.exercise, None)
        await with_progress(request, lambda file: course.save(exercise))
    said = {"kind": feedback.kind, "heading": feedback.heading, "moves": feedback.moves}
    sentences = [*map(visible, feedback.sentences), *_notices(request)]
    return json_response(said | {"sentences": sentences, "question": _question(exercise)})


async def _try_move(request: Request, exercise: Exercise, move: str) -> Feedback:
    before, judgement = exercise.record, None
    is_legal = move in before.position.legal_moves()
    if is_legal and (search := exercise.search_for(move)):
        judgement = await site_of(request).searches.run(search)
    if not is_legal or exercise.record is not before:
        raise Refusal(409, _("That move can't be made now."))
    return exercise.move(move, judgement)


ROUTES = [
    Route("/learn", _page),
    Route("/api/learn/progress", _progress, methods=["POST"]),
    Route("/api/learn/next", _next, methods=["POST"]),
    Route("/api/learn/{action}", _act, methods=["POST"]),
]
