"""The served folder: which of its files can be reached, reading a game, and naming a new one."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from code9cli.club.evening import current_evening
from code9cli.files.atomic import replacing
from code9cli.files.causes import cause_of
from code9cli.files.read import Source
from code9cli.language import _, worded
from code9cli.notation.reader import Reading
from code9cli.notation.text_writer import write_text
from code9cli.record.record import Record
from code9cli.record.tags import NEXT_GAME_TAG, PREVIOUS_GAME_TAG
from code9cli.serve.limits import Refusal
from code9cli.view.safe_text import visible

_LINK = re.compile(r"(.+?)(?:, game ([1-9][0-9]{0,8}))?")


class GameId(NamedTuple):
    file: str
    """The path below the folder, with forward slashes."""
    game: int = 1
    """The game's number in its file."""

    def url(self, route: str) -> str:
        query = {"file": self.file} | ({"game": self.game} if self.game > 1 else {})
        return f"{route}?{urlencode(query)}"

    def __str__(self) -> str:
        """As a tag names another game."""
        return self.file + (f", game {self.game}" if self.game > 1 else "")


class Folder:
    def __init__(self, path: str) -> None:
        self.root = Path(path).resolve()

    def path_of(self, name: str) -> Path:
        """The real path of a `*.c9n` file below the folder, and not hidden. Raises Refusal for any other."""
        # Checked before the file system is asked, since on Windows resolving a UNC path connects to its host.
        is_relative = not Path(name).anchor and ".." not in Path(name).parts
        with suppress(OSError, ValueError, RuntimeError):
            path = (self.root / name).resolve() if is_relative else self.root
            is_hidden = any(part.startswith(".") for part in path.relative_to(self.root).parts)
            if not is_hidden and path.suffix.lower() == ".c9n" and path.is_file():
                return path
        raise no_such_game()

    def linked(self, record: Record, tag: str) -> GameId | None:
        """The game that a tag names, if its file is there."""
        with suppress(Refusal):
            if link := _LINK.fullmatch(record.tags.get(tag, "")):
                self.path_of(link[1])
                return GameId(link[1], int(link[2] or 1))
        return None

    def games_before(self, record: Record) -> dict[GameId, Record]:
        """The earlier games of a family's evening, in order, as far as they can be read. It blocks."""
        return dict(reversed(self._chain(record, PREVIOUS_GAME_TAG).items()))

    def latest_after(self, record: Record) -> GameId | None:
        """The last of the evening's games that follow this one. It blocks."""
        return next(reversed(self._chain(record, NEXT_GAME_TAG)), None)

    def _chain(self, record: Record, tag: str) -> dict[GameId, Record]:
        games: dict[GameId, Record] = {}
        with suppress(Refusal):
            while (id := self.linked(record, tag)) and id not in games:
                games[id] = record = self.read(id)
        return games

    def reading(self, id: GameId) -> Reading:
        """A game, good or bad. Raises Refusal if it is missing. It blocks, so call it in a thread."""
        try:
            with self.path_of(id.file).open("rb") as file:
                reading = next(islice(Source(file, id.file).reader(), id.game - 1, None), None)
        except OSError as error:
            raise Refusal(403, _("The game can't be read: {cause}.", cause=cause_of(error))) from None
        if reading is None:
            raise no_such_game()
        return reading

    def read(self, id: GameId) -> Record:
        """As `reading`, but a game with an error is refused too."""
        reading = self.reading(id)
        if reading.record is None:
            raise bad_record(reading)
        return reading.record

    def add(self, records: Sequence[Record], title: str = "") -> GameId:
        """Saves records in a new file, named by the date and `title`. Raises Refusal. It blocks."""
        stem = "-".join([str(current_evening()), *re.findall(r"[^\W_]+", title[:40])])
        text = "".join(map(write_text, records)).encode()
        try:
            for number in count(1):
                path = self.root / f"{stem}-{number}.c9n"
                if not os.path.lexists(path):
                    with replacing(str(path)) as replacement:
                        replacement.stream.write(text)
                        # Another writer may have taken the name while we waited for the lock.
                        replacement.wanted = not os.path.lexists(path)
                    if replacement.wanted:
                        break
        except OSError as error:
            raise not_saved(cause_of(error)) from None
        return GameId(path.name)


def no_such_game() -> Refusal:
    return Refusal(404, _("There is no such game in the folder."))


def refuse_to_wait(path: str) -> None:
    """A command such as `annotate --write` can hold a file for minutes, and would hold a thread as long."""
    raise Refusal(409, _("Another program is writing this game. Try again in a moment."))


def not_saved(cause: str) -> Refusal:
    return Refusal(507, _("That could not be saved, so nothing has changed: {cause}.", cause=cause))


def bad_record(reading: Reading) -> Refusal:
    """Gives the error of a bad record, with its line split around the faulty part."""
    for finding in reading.findings:
        if (found := finding.diagnostic).severity == "error":
            cause, *help = (visible(worded(phrase)) for phrase in finding.phrases if phrase)
            excerpt = list(map(visible, finding.excerpt_parts()))
            message = _(
                "Line {line}, column {column}: {cause}", line=found.line, column=found.column, cause=cause
            )
            if reading.number > 1:
                message = _("Game {number}", number=reading.number) + f". {message}"
            return Refusal(422, message, {"excerpt": excerpt, "help": help})
    return Refusal(422, _("This is not a record of Code 9 Attack."))
