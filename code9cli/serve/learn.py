"""The routes of the Learn screen: the course of `code9 train`, and each learner's progress.

A learner belongs to the device that made it, until the host hands it on with a code. Exercises in hand
are kept in memory, but each miss and hint is saved at once.
"""

import asyncio
import secrets
from collections import Counter

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from code9cli.club.renaming import join_question
from code9cli.language import _, worded
from code9cli.learn.course import Course, idea_to_practise, lesson_exercise, progress_by_idea
from code9cli.learn.lessons import LESSONS
from code9cli.learn.progress import Learner, ProgressFile
from code9cli.learn.training import Exercise, Feedback
from code9cli.play.seating import person_name
from code9cli.play.table_actions import MoveText
from code9cli.record.names import name_key
from code9cli.serve import limits, pages
from code9cli.serve.access import Visitor, visitor_of
from code9cli.serve.club import RenameBody, rename_everywhere
from code9cli.serve.limits import Refusal
from code9cli.serve.site import json_response, read_body, require_host, site_of, with_progress
from code9cli.view.display_names import DEFAULT_NAME
from code9cli.view.safe_text import visible

_EXERCISES_KEPT = 500
_CODE_DIGITS, _TRIES_AT_A_CODE = 6, 5


class _Choice(msgspec.Struct):
    name: str = ""
    learner: str = ""
    """The id of the learner whom the page last knew by that name."""
    idea: str | None = None
    lesson: int | None = None
    """To take the lessons of `idea` in order, done or not: the index of the one wanted."""
    rules: bool = False
    """To take only the lessons on the rules that are not done."""
    code: str = ""


class _RenameBody(RenameBody):
    in_games: bool | None = None
    """Whether to rename the folder's player of that name too. With None, the host is asked."""


class _Try(msgspec.Struct):
    exercise: str = ""
    """The id that came with it."""
    move: MoveText = ""


_exercises: dict[str, tuple[Course, Exercise]] = {}
"""By id, the oldest first."""
_wrong_codes = Counter[str]()
"""By the right one."""


def _identity(file: ProgressFile, learner: Learner) -> dict[str, str]:
    """What a page knows its learner by. One who is not saved yet has no id."""
    return {"name": learner.name, "id": learner.ids[0] if file.find_by_id(learner.ids[0]) else ""}


def _progress_data(learner: Learner) -> dict[str, object]:
    rows = [row._asdict() | {"title": worded(row.title)} for row in progress_by_idea(learner)]
    weakest = idea_to_practise(learner)
    return {"name": learner.name, "ideas": rows, "practise": worded(weakest.title) if weakest else ""}


def _own_learner(file: ProgressFile, visitor: Visitor, choice: _Choice) -> Learner:
    """A new one if the name is not known. Raises Refusal if it is another device's."""
    name = person_name(choice.name, DEFAULT_NAME if visitor.is_host else "")
    learner = file.find_by_id(choice.learner) or file.find(name)
    if learner and not visitor.is_host and learner.device != visitor.id:
        if learner.hand_over_code:
            raise Refusal(403, _("To carry on as this learner, type the host's code."), {"needsCode": True})
        if choice.learner in learner.ids:
            raise Refusal(403, _("The host has moved this learner to another phone."))
        message = _("Another learner has that name. Add a letter to yours or, if it is you, ask the host.")
        raise Refusal(403, message)
    return learner or file.learner(name)


def _create_for_guest(file: ProgressFile, learner: Learner, visitor: Visitor) -> None:
    if not learner.name:
        raise Refusal(422, _("Type your name first."))
    if len(file.learners()) >= limits.MAX_LEARNERS:
        raise Refusal(429, _("Guests can't add more learners. Ask the host."))
    file.update(learner, lambda each: setattr(each, "device", visitor.id))


def _existing(file: ProgressFile, name: str) -> Learner:
    if learner := file.find(name):
        return learner
    raise Refusal(409, _("no learner is called {name}", name=visible(name[:100])))


def _notices(request: Request) -> list[str]:
    """They name a file on the host's computer, so only the host is told."""
    notices = site_of(request).progress.notices if visitor_of(request).is_host else []
    return [visible(worded(notices.pop(0))) for _notice in list(notices)]


async def _page(request: Request) -> Response:
    return pages.page("learn", _("Learn"), pages.seating_data(request))


async def _progress(request: Request) -> Response:
    """The named learner's and, for the host, everyone's."""
    choice, visitor = await read_body(request, _Choice), visitor_of(request)

    def read(file: ProgressFile) -> dict[str, object]:
        own, learners = _own_learner(file, visitor, choice), _everyone(file) if visitor.is_host else []
        return {"own": _progress_data(own), "learner": _identity(file, own), "learners": learners}

    return json_response(await with_progress(request, read) | {"notices": _notices(request)})


async def _learners(request: Request) -> Response:
    require_host(request)
    return json_response({"learners": await with_progress(request, _everyone), "notices": _notices(request)})


def _everyone(file: ProgressFile) -> list[dict[str, object]]:
    learners = sorted(file.learners(), key=lambda each: name_key(each.name))
    return [_progress_data(each) | {"code": each.hand_over_code} for each in learners]


async def _rename(request: Request) -> Response:
    """To another learner's name, it joins the two."""
    require_host(request)
    body = await read_body(request, _RenameBody)
    new_name = person_name(body.new_name, body.name)

    def rename(file: ProgressFile) -> None:
        learner, other = _existing(file, body.name), file.find(new_name)
        if other and other.ids != learner.ids and not body.is_sure:
            raise Refusal(409, worded(join_question(body.name, new_name)), {"isQuestion": True})
        file.rename({body.name: new_name})

    is_player = body.in_games is not False and await asyncio.to_thread(site_of(request).club.knows, body.name)
    if is_player and body.in_games is None:
        message = _(
            "The games or the club of this folder have {name} too. Is that the same person?", name=body.name
        )
        raise Refusal(409, message, {"isPlayer": True})
    await (rename_everywhere(request, body) if is_player else with_progress(request, rename))
    return json_response({})


async def _remove(request: Request) -> Response:
    require_host(request)
    name = (await read_body(request, _Choice)).name

    def remove(file: ProgressFile) -> None:
        ids = _existing(file, name).ids
        for id, (course, _exercise) in list(_exercises.items()):
            if course.learner.ids == ids:
                _exercises.pop(id, None)
        file.remove(name)

    await with_progress(request, remove)
    return json_response({})


async def _hand_on(request: Request) -> Response:
    """Takes the learner from their phone, and makes the code that gives them to another."""
    require_host(request)
    name = (await read_body(request, _Choice)).name
    code = f"{secrets.randbelow(10**_CODE_DIGITS):0{_CODE_DIGITS}}"

    def release(learner: Learner) -> None:
        learner.device, learner.hand_over_code = None, code

    await with_progress(request, lambda file: file.update(_existing(file, name), release))
    return json_response({"code": code})


async def _take_over(request: Request) -> Response:
    choice, device = await read_body(request, _Choice), visitor_of(request).id

    def take(learner: Learner) -> None:
        learner.device, learner.hand_over_code = device, None

    def check(file: ProgressFile) -> None:
        learner = file.find_by_id(choice.learner) or file.find(choice.name)
        code = learner and learner.hand_over_code
        if not (learner and code) or _wrong_codes[code] >= _TRIES_AT_A_CODE:
            raise Refusal(403, _("That code no longer works. Ask the host for a new one."))
        if "".join(choice.code.split()) != code:
            _wrong_codes[code] += 1
            raise Refusal(403, _("That is not the code."))
        file.update(learner, take)

    await with_progress(request, check)
    return json_response({})


async def _next(request: Request) -> Response:
    body, visitor = await read_body(request, _Choice), visitor_of(request)

    def pick(file: ProgressFile) -> tuple[Course, Exercise | None, dict[str, str]]:
        learner = _own_learner(file, visitor, body)
        if body.learner and not file.find(learner.name):
            raise Refusal(409, _("The host has removed this learner. Start again, or type another name."))
        if not visitor.is_host and learner.device != visitor.id:
            _create_for_guest(file, learner, visitor)
        course = Course(file, learner)
        return course, _chosen_exercise(course, body), _identity(file, learner)

    course, exercise, learner = await with_progress(request, pick)
    if exercise is None:
        is_lessons = body.rules or body.lesson is not None
        ended = (
            _("That was the last of these lessons.")
            if is_lessons
            else _("You have done them all, and none is due again yet.")
        )
        raise Refusal(404, ended)
    _exercises[id := secrets.token_urlsafe(12)] = course, exercise
    for old in list(_exercises)[:-_EXERCISES_KEPT]:
        del _exercises[old]
    return json_response({"id": id, "learner": learner, "title": exercise.title, **_question(exercise)})


def _chosen_exercise(course: Course, choice: _Choice) -> Exercise | None:
    if choice.rules:
        return course.next_on_the_rules()
    if choice.lesson is None:
        return course.next(choice.idea)
    lessons = [each for each in LESSONS if each.idea == choice.idea]
    return lesson_exercise(lessons[choice.lesson]) if 0 <= choice.lesson < len(lessons) else None


def _question(exercise: Exercise) -> dict[str, object]:
    return {"task": exercise.task, "position": str(exercise.record.position)}


async def _act(request: Request) -> Response:
    body, action = await read_body(request, _Try), request.path_params["action"]
    course, exercise = _exercises.get(body.exercise, (None, None))
    visitor = visitor_of(request)
    owner = await with_progress(request, lambda file: course.learner.device if course else None)
    if course is None or exercise is None or not (visitor.is_host or owner == visitor.id):
        raise Refusal(409, _("This exercise is over. Go on to the next."), {"isOver": True})
    if action == "hint":
        feedback = exercise.hint()
    elif action == "answer":
        feedback = exercise.answer()
    else:
        feedback = await _try_move(request, exercise, body.move)
    if exercise.is_over:
        _exercises.pop(body.exercise, None)
    remark, learner = await with_progress(
        request, lambda file: (course.save(exercise), _identity(file, course.learner))
    )
    said = {"kind": feedback.kind, "heading": feedback.heading, "moves": feedback.moves}
    sentences = [*map(visible, feedback.sentences), *([worded(remark)] if remark else []), *_notices(request)]
    return json_response(said | {"sentences": sentences, "question": _question(exercise), "learner": learner})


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
    Route("/api/learn/learners", _learners),
    Route("/api/learn/rename", _rename, methods=["POST"]),
    Route("/api/learn/hand-on", _hand_on, methods=["POST"]),
    Route("/api/learn/take-over", _take_over, methods=["POST"]),
    Route("/api/learn/remove", _remove, methods=["POST"]),
    Route("/api/learn/next", _next, methods=["POST"]),
    Route("/api/learn/{action}", _act, methods=["POST"]),
]
