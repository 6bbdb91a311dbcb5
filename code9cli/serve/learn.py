"""The routes of the Learn screen: the course of `code9 train`, and each learner's progress.

A learner belongs to the device that made it, until the host hands it on. Exercises in hand are kept in
memory, but each miss and hint is saved at once.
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
from code9cli.learn.course import Course, idea_to_practise, lesson_exercise, progress_by_idea
from code9cli.learn.lessons import LESSONS
from code9cli.learn.progress import Learner, NameTaken, ProgressFile
from code9cli.learn.training import Exercise, Feedback
from code9cli.play.devices import FREE
from code9cli.play.seating import person_name
from code9cli.play.table_actions import MoveText
from code9cli.record.names import name_key
from code9cli.serve import limits, pages
from code9cli.serve.access import Visitor, visitor_of
from code9cli.serve.limits import Refusal
from code9cli.serve.site import json_response, read_json, require_host, site_of
from code9cli.view.display_names import DEFAULT_NAME
from code9cli.view.safe_text import visible

Result = TypeVar("Result")
_EXERCISES_KEPT = 500


class _Choice(msgspec.Struct):
    name: str = ""
    idea: str | None = None
    lesson: int | None = None
    """To take the lessons of `idea` in order, done or not: the index of the one wanted."""


class _Renaming(msgspec.Struct):
    name: str
    new_name: str


class _Try(msgspec.Struct):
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
    weakest = idea_to_practise(learner)
    return {
        "name": visible(learner.name),
        "ideas": rows,
        "practise": worded(weakest.title) if weakest else "",
        "isHandedOn": learner.device == FREE,
    }


def _own_learner(file: ProgressFile, visitor: Visitor, typed: str) -> Learner:
    """A new one if the name is not known. Raises Refusal if it is another device's."""
    learner = file.find(name := person_name(typed, DEFAULT_NAME if visitor.is_host else ""))
    if learner and not visitor.is_host and learner.device not in (visitor.id, FREE):
        message = _("Another learner has that name. Add a letter to yours or, if it is you, ask the host.")
        raise Refusal(403, message)
    return learner or Learner(name)


def _claim(file: ProgressFile, learner: Learner, visitor: Visitor) -> None:
    """Makes a new learner, or one that was handed on, a guest's own."""
    if not learner.name:
        raise Refusal(422, _("Type your name first."))
    if not file.find(learner.name) and len(file.learners()) >= limits.MAX_LEARNERS:
        raise Refusal(429, _("Guests can't add more learners. Ask the host."))
    if learner.device != visitor.id:
        file.update(learner.name, lambda each: setattr(each, "device", visitor.id))


def _notices(request: Request) -> list[str]:
    """They name a file on the host's computer, so only the host is told."""
    notices = site_of(request).progress.notices if visitor_of(request).is_host else []
    return [visible(worded(notices.pop(0))) for _notice in list(notices)]


async def _page(request: Request) -> Response:
    return pages.page("learn", _("Learn"), pages.seating_data(request))


async def _progress(request: Request) -> Response:
    """The named learner's and, for the host, everyone's."""
    name, visitor = (await read_json(request, _Choice)).name, visitor_of(request)
    own, everyone = await with_progress(
        request, lambda file: (_own_learner(file, visitor, name), file.learners())
    )
    others = reversed(everyone) if visitor_of(request).is_host else []
    return json_response(
        {
            "own": _progress_data(own),
            "learners": list(map(_progress_data, others)),
            "notices": _notices(request),
        }
    )


async def _rename(request: Request) -> Response:
    require_host(request)
    body = await read_json(request, _Renaming)
    new_name = person_name(body.new_name, body.name)
    try:
        await with_progress(
            request, lambda file: file.rename(body.name, new_name) if file.find(body.name) else None
        )
    except NameTaken:
        raise Refusal(409, _("There is already a learner called {name}.", name=visible(new_name))) from None
    for course, _exercise in _exercises.values():
        course.name = new_name if name_key(course.name) == name_key(body.name) else course.name
    return json_response({})


async def _hand_on(request: Request) -> Response:
    """The next guest who starts under the learner's name gets it."""
    require_host(request)
    name = (await read_json(request, _Choice)).name

    def hand_on(file: ProgressFile) -> None:
        if file.find(name):
            file.update(name, lambda learner: setattr(learner, "device", FREE))

    await with_progress(request, hand_on)
    return json_response({})


async def _next(request: Request) -> Response:
    body, visitor = await read_json(request, _Choice), visitor_of(request)

    def pick(file: ProgressFile) -> tuple[Course, Exercise | None]:
        learner = _own_learner(file, visitor, body.name)
        if not visitor.is_host:
            _claim(file, learner, visitor)
        course, lessons = Course(file, learner.name), [each for each in LESSONS if each.idea == body.idea]
        if body.lesson is None:
            return course, course.next(body.idea)
        return course, lesson_exercise(lessons[body.lesson]) if 0 <= body.lesson < len(lessons) else None

    course, exercise = await with_progress(request, pick)
    if exercise is None:
        ended = _("You have done them all, and none is due again yet.")
        raise Refusal(404, ended if body.lesson is None else _("That was the last of these lessons."))
    _exercises[id := secrets.token_urlsafe(12)] = course, exercise
    for old in list(_exercises)[:-_EXERCISES_KEPT]:
        del _exercises[old]
    return json_response({"id": id, "title": exercise.title, **_question(exercise)})


def _question(exercise: Exercise) -> dict[str, object]:
    return {"task": exercise.task, "position": str(exercise.record.position)}


async def _act(request: Request) -> Response:
    body, action = await read_json(request, _Try), request.path_params["action"]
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
    remark = await with_progress(request, lambda file: course.save(exercise))
    said = {"kind": feedback.kind, "heading": feedback.heading, "moves": feedback.moves}
    sentences = [*map(visible, feedback.sentences), *([worded(remark)] if remark else []), *_notices(request)]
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
    Route("/api/learn/rename", _rename, methods=["POST"]),
    Route("/api/learn/hand-on", _hand_on, methods=["POST"]),
    Route("/api/learn/next", _next, methods=["POST"]),
    Route("/api/learn/{action}", _act, methods=["POST"]),
]
