"""The progress file: what each learner has done, as JSON in the user's data folder.

spec/progress.md has the format. Every change reads the file again under a lock, so trainers can share it.
"""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from secrets import token_hex
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from platformdirs import user_data_path

from code9cli.files.atomic import replacing
from code9cli.files.causes import cause_of
from code9cli.game.wording import Phrase
from code9cli.learn.solution import MISTAKE_EVENT
from code9cli.record.names import name_key

VERSION = 2

_Time = Annotated[datetime, Meta(tz=True)]


class Repeat(Struct, omit_defaults=True):
    """When a puzzle comes back. The last three fields are FSRS's memory state, once it has been tried."""

    record: str
    """The puzzle as C9N."""
    due: _Time
    last_review: _Time | None = None
    stability: Annotated[float, Meta(gt=0, le=1e6)] | None = None
    difficulty: Annotated[float, Meta(ge=1, le=10)] | None = None


class PuzzleHistory(Struct, omit_defaults=True):
    idea: str | None = None
    solved: bool | None = None
    """Whether the last attempt was right without help. None before the first."""
    repeat: Repeat | None = None
    first_try: bool | None = None
    """The same of the first attempt, which no later one changes."""


class Learner(Struct):
    name: str
    level: Annotated[float, Meta(ge=0, le=10)] = 1.0
    """The rating of the puzzles that suit them."""
    lessons: list[str] = []
    """The names of the lessons solved."""
    puzzles: dict[str, PuzzleHistory] = {}
    """By their positions, in one word."""
    missed_lessons: dict[str, _Time] = {}
    """Those that were missed and are not solved yet, each with the time from which it is due again."""
    device: str | None = None
    """The one guest of `code9 serve` who may use this learner. The host always may."""
    hand_over_code: str | None = None
    """The guest who types it becomes the learner's `device`."""
    first_tries: dict[str, bool] = {}
    """By a lesson's name: whether the first attempt at it was right without help."""
    ids: list[str] = []
    """What a phone or a running trainer knows the learner by. One who was joined has several."""

    def absorb(self, other: "Learner") -> None:
        """Takes in the same person's work under another name. A first try is missed if either missed it."""
        if len(other.puzzles) > len(self.puzzles):
            self.level = other.level
        self.lessons += [name for name in other.lessons if name not in self.lessons]
        missed = other.missed_lessons | self.missed_lessons
        self.missed_lessons = {name: due for name, due in missed.items() if name not in self.lessons}
        for name, was_right in other.first_tries.items():
            self.first_tries[name] = was_right and self.first_tries.get(name, True)
        for position, theirs in other.puzzles.items():
            ours = self.puzzles.get(position, theirs)
            tries = [each.first_try for each in (ours, theirs) if each.first_try is not None]
            self.puzzles[position] = theirs if theirs.repeat and not ours.repeat else ours
            self.puzzles[position].first_try = all(tries) if tries else None
        self.device, self.ids = self.device or other.device, self.ids + other.ids


_Change = Callable[[list[Learner]], None]


class _Versioned(Struct):
    version: Annotated[int, Meta(ge=1)]


class _Contents(_Versioned):
    learners: list[Learner]
    """The one who trained last comes last."""


class _LaterVersion(Exception):
    pass


def default_path() -> Path:
    folder = os.environ.get("CODE9_HOME") or user_data_path("code9", appauthor=False)
    return Path(folder).expanduser() / "progress.json"


class ProgressFile:
    """No fault of the file stops training. It is told once, through `notices`, which the caller empties."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or default_path()
        self.notices: list[Phrase] = []
        self._learners: list[Learner] = []  # as last read, which is all there is if the file can't be used
        self._unsaved: list[_Change] = []
        self._last_problem = ""

    def learners(self) -> list[Learner]:
        """Everyone, as the file now has them. The one who trained last comes last."""
        try:
            if not self._unsaved:
                self._learners = _decode(self._read())
        except (ValueError, RecursionError):
            self._save()
        except (OSError, _LaterVersion) as error:
            self._report(error)
        return self._learners

    def names(self) -> list[str]:
        return [learner.name for learner in self.learners()]

    def find(self, name: str) -> Learner | None:
        return _find(self.learners(), name)

    def find_by_id(self, id: str) -> Learner | None:
        return next((learner for learner in self.learners() if id in learner.ids), None)

    def learner(self, who: str | Learner) -> Learner:
        """By name, or one that was read before, as they are now. A new one is not saved until `update`."""
        return _current(self.learners(), who)

    def update(self, who: str | Learner, change: Callable[[Learner], None]) -> None:
        """Changes the learner as the file now has them."""
        known = _current(self._learners, who) if isinstance(who, str) else who

        def update_one(learners: list[Learner]) -> None:
            change(learner := _current(learners, known))
            learners[:] = [*(other for other in learners if other is not learner), learner]

        self._change(update_one)

    def rename(self, new_names: Mapping[str, str]) -> None:
        """By the old names, all at once. Learners who then have one name are joined."""
        by_key = {name_key(old): new for old, new in new_names.items()}

        def rename_all(learners: list[Learner]) -> None:
            kept = {name_key(each.name): each for each in learners if name_key(each.name) not in by_key}
            for learner in [each for each in learners if name_key(each.name) in by_key]:
                learner.name = by_key[name_key(learner.name)]
                if (other := kept.setdefault(name_key(learner.name), learner)) is not learner:
                    other.absorb(learner)
                    learners[:] = [each for each in learners if each is not learner]

        self._change(rename_all)

    def remove(self, name: str) -> None:
        def remove_one(learners: list[Learner]) -> None:
            learners[:] = [each for each in learners if name_key(each.name) != name_key(name)]

        self._change(remove_one)

    @property
    def is_saved(self) -> bool:
        return not self._unsaved

    def _change(self, change: _Change) -> None:
        """If saving fails, the next call tries again."""
        change(self._learners)
        self._unsaved.append(change)
        self._save()

    def _read(self) -> bytes | None:
        return self.path.read_bytes() if self.path.exists() else None

    def _save(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(str(self.path)) as replacement:
                data = self._read()
                try:
                    learners = _decode(data)
                except (ValueError, RecursionError) as error:
                    learners = _sound_learners(data or b"")
                    self._set_aside(data or b"", error, is_all_lost=not learners)
                for change in self._unsaved:
                    change(learners)
                encoded = msgspec.json.encode(_Contents(VERSION, learners))
                replacement.stream.write(msgspec.json.format(encoded, indent=1) + b"\n")
            self._learners, self._unsaved = learners, []
        except (OSError, _LaterVersion) as error:
            self._report(error)

    def _set_aside(self, data: bytes, error: Exception, *, is_all_lost: bool) -> None:
        names = (self.path.with_suffix(f".damaged-{number}.json") for number in count(1))
        copy = next(name for name in names if not os.path.lexists(name))
        with replacing(str(copy)) as replacement:
            replacement.stream.write(data)
        if is_all_lost:
            notice = Phrase(
                "The progress file is damaged ({cause}). It is kept as {copy}, and a new one is begun.",
                cause=error,
                copy=copy,
            )
        else:
            notice = Phrase(
                "Part of the progress file is damaged ({cause}). Only that part is reset. "
                "The file as it was is kept as {copy}.",
                cause=error,
                copy=copy,
            )
        self.notices.append(notice)

    def _report(self, error: Exception) -> None:
        notice = Phrase(
            "{file} is from a later version of code9. It is left alone, and this training is not saved.",
            file=self.path,
        )
        if isinstance(error, OSError):
            cause = cause_of(error)
            notice = Phrase("Progress can't be saved in {file}: {cause}.", file=self.path, cause=cause)
        if str(notice) != self._last_problem:
            self._last_problem = str(notice)
            self.notices.append(notice)


def _decode(data: bytes | None) -> list[Learner]:
    """Raises ValueError or RecursionError if the data is damaged."""
    if data is None:
        return []
    text = data.decode("utf-8-sig")
    if msgspec.json.decode(text, type=_Versioned).version > VERSION:
        raise _LaterVersion
    return list(map(_migrated, msgspec.json.decode(text, type=_Contents).learners))


def _migrated(learner: Learner) -> Learner:
    """Version 1 had no ids and no first tries. Those that follow from what it did keep are filled in."""
    if not learner.ids:
        learner.ids = [name_key(learner.name)]
        learner.first_tries = dict.fromkeys(learner.missed_lessons, False) | learner.first_tries
        for puzzle in learner.puzzles.values():
            # A puzzle came back once it had been missed. One from the learner's own game always did.
            is_from_a_game = puzzle.repeat and f'[Event "{MISTAKE_EVENT}"]' in puzzle.repeat.record
            if puzzle.solved is not None and puzzle.first_try is None and not is_from_a_game:
                puzzle.first_try = puzzle.solved and puzzle.repeat is None
        if learner.device == "free":  # it was open to any phone
            learner.device = None
    return learner


def _sound_learners(data: bytes) -> list[Learner]:
    """What can be kept of a damaged file: a bad value costs only itself."""
    try:
        stored = msgspec.json.decode(data.decode("utf-8-sig"), type=dict[str, Any]).get("learners")
    except (ValueError, RecursionError):
        return []
    learners = []
    for each in stored if isinstance(stored, list) else ():
        fields = _sound_fields(each, Learner)
        if "name" not in fields:
            continue
        if isinstance(lessons := each.get("lessons"), list):
            fields["lessons"] = [name for name in lessons if isinstance(name, str)]
        if isinstance(puzzles := each.get("puzzles"), dict):
            fields["puzzles"] = {position: _sound_history(value) for position, value in puzzles.items()}
        learners.append(_migrated(Learner(**fields)))
    return learners


def _sound_history(stored: Any) -> PuzzleHistory:
    """A puzzle whose schedule is damaged is due now."""
    history = PuzzleHistory(**_sound_fields(stored, PuzzleHistory))
    if history.repeat is None and isinstance(stored, dict):
        record = _sound_fields(stored.get("repeat"), Repeat).get("record")
        history.repeat = Repeat(record, datetime.now(UTC)) if record else None
    return history


def _sound_fields(stored: object, shape: type[Struct]) -> dict[str, Any]:
    """Those fields of a JSON object that have the types that `shape` gives them."""
    fields = {}
    for field in msgspec.structs.fields(shape):
        if isinstance(stored, dict) and field.name in stored:
            with suppress(msgspec.ValidationError):
                fields[field.name] = msgspec.convert(stored[field.name], field.type)
    return fields


def _find(learners: list[Learner], name: str) -> Learner | None:
    return next((learner for learner in learners if name_key(learner.name) == name_key(name)), None)


def _current(learners: list[Learner], who: str | Learner) -> Learner:
    name, ids = (who, [token_hex(8)]) if isinstance(who, str) else (who.name, who.ids)
    same = (learner for learner in learners if ids[0] in learner.ids)
    return next(same, None) or _find(learners, name) or Learner(name, ids=ids[:1])
