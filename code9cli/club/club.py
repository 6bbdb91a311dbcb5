"""A club, and all that can be done with it. It knows no HTTP and no terminal: its files are its state.

1. Every change holds the folder's lock from reading to writing, so two programs never seat one round.
2. A change to a table or a round names the version that it was meant for, and is refused if that has gone.
3. No result is ever deleted, nor a member who has played. A layout or a seat is given up only after
   a question.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from code9cli.club.backups import backups_in
from code9cli.club.folder import SeasonFolder, Snapshot, read_members_sheet
from code9cli.club.members import ABSENT, ACTIVE, GROUP, MEMBERS_FILE, Member, MembersSheet
from code9cli.club.pairing import History, seat_round, table_records
from code9cli.club.renaming import Renaming, join_question
from code9cli.club.rounds import RoundId, is_prepared, is_unplayed, takes_entered_result
from code9cli.club.season import Season, Table, tables_in, version_of_round
from code9cli.files.atomic import locked, replacing, replacing_locked
from code9cli.files.causes import cause_of
from code9cli.files.read import readings_in
from code9cli.files.write import Unrewritable, rewrite, zipped_if
from code9cli.game.errors import Fault
from code9cli.game.wording import Phrase, all_of, quoted
from code9cli.notation.reader import Reading
from code9cli.notation.text_writer import write_text
from code9cli.record.names import is_persons_name, name_key
from code9cli.record.record import Record, random_seed

if TYPE_CHECKING:
    from code9cli.learn.progress import ProgressFile


class ClubError(Fault):
    """The action is refused. It is a Fault, like an error in a name, so that callers catch one kind."""

    def __init__(self, message: Phrase, help: Phrase | str = "") -> None:
        super().__init__("bad-names", message, help)


class Outdated(ClubError):
    """The action was meant for a state that has gone."""


class Unconfirmed(ClubError):
    """The message is a question. After a yes, ask for the action again with `is_sure`."""


class Club:
    """Threads may share one. Every action raises a Fault if it is refused, or OSError."""

    def __init__(self, root: str, on_wait: Callable[[str], None] = lambda path: None) -> None:
        self.root, self._folder, self._on_wait = root, SeasonFolder(root), on_wait

    def snapshot(self) -> Snapshot:
        return self._folder.snapshot()

    def lock(self) -> AbstractContextManager[object]:
        """For a caller that writes the games itself. Inside it, use only the methods that say so."""
        return locked(os.path.join(self.root, "club"), lambda path: self._on_wait(self.root))

    def name_of(self, path: str) -> str:
        """A file's path below the folder."""
        return Path(os.path.relpath(path, self.root)).as_posix()

    # Members

    def add_members(self, members: Iterable[Member]) -> None:
        """Someone who had left, or was absent, is back."""
        with self.lock(), self.changing_members(self.snapshot().season.people) as sheet:
            for member in members:
                sheet.enrol(member)

    def set_active(self, name: str, is_active: bool) -> None:
        """Retires a member, who keeps their points, or takes them back."""
        self._set([name], ACTIVE, "" if is_active else "no")

    def remove_member(self, name: str) -> None:
        """Deletes a name that was added by mistake. Someone who has played can only be retired."""
        with self.lock():
            now = self.snapshot()
            if name_key(_member(now, name).name) in map(name_key, now.season.people):
                raise Outdated(_CHANGED)
            with self.changing_members(now.season.people) as sheet:
                sheet.remove(name)

    def set_group(self, name: str, group: str) -> None:
        self._set([name], GROUP, group)

    def set_absent(self, names: Sequence[str], evening: str | None) -> None:
        """It holds for that evening alone. With None, they are here."""
        self._set(names, ABSENT, evening or "")

    def _set(self, names: Sequence[str], heading: str, value: str) -> None:
        with self.lock():
            now = self.snapshot()
            members = [_member(now, name) for name in names]
            with self.changing_members(now.season.people) as sheet:
                for member in members:
                    if not member.is_active:
                        sheet.set(member.name, ACTIVE, "no")  # their row may have been deleted
                    sheet.set(member.name, heading, value)

    @contextmanager
    def changing_members(self, people: Iterable[str] = ()) -> Iterator[MembersSheet]:
        """Saves the sheet if the block changes it, or it is new and made of `people`. Hold the lock."""
        with replacing(os.path.join(self.root, MEMBERS_FILE), self._on_wait) as replacement:
            sheet = read_members_sheet(self.root, people)
            yield sheet
            replacement.wanted = sheet.has_changed
            replacement.stream.write(sheet.text().encode())

    # Renaming

    def knows(self, name: str) -> bool:
        """Whether it is a member's, or a player's in any game of the folder."""
        return bool(_find(self.snapshot(), name) or self._folder.files_naming(name) - self.backups())

    def backups(self) -> set[str]:
        return backups_in(self.root, self.snapshot().season)

    def rename(self, old: str, new: str, progress: "ProgressFile", *, is_sure: bool = False) -> None:
        """In the learners, the members and all games but backups. Two spellings of one person are joined.

        The members come last, so a rename that was cut off still shows the old name, and can be repeated.
        """
        if not is_persons_name(new):
            raise ClubError(Phrase("{name} can't be a player's name", name=quoted(new)))
        with self.lock():
            if not self.knows(old):
                raise Outdated(Phrase("nobody is called {name}", name=quoted(old)))
            now, renaming, backups = self.snapshot(), Renaming({old: new}), self.backups()
            files = self._folder.files_naming(old) - backups
            self.check_rename(renaming)
            for table in [*now.season.tables(), *(each.left_out for each in now.season.duplicates)]:
                if table.file not in backups:
                    renaming.apply(table.record)
            for path in files & self._folder.files_naming(new):
                for record in filter(None, (reading.record for reading in readings_in(path))):
                    renaming.apply(record)
            is_taken = self.knows(new) or (progress.find(old) and progress.find(new))
            if is_taken and name_key(new) != name_key(old) and not is_sure:
                raise Unconfirmed(join_question(old, new))
            with now.season.keeping_precedence(backups):
                for path in sorted(files):
                    self._rename_in(path, renaming)
            renaming.apply_to_learners(progress, may_join=True)
            self.rename_members(renaming)

    def check_rename(self, renaming: Renaming) -> None:
        """Raises a Fault if the members could not follow, so that no game is changed in vain."""
        sheet = read_members_sheet(self.root)
        renaming.found |= {name_key(member.name) for member in sheet.members} & renaming.new_names.keys()
        sheet.rename(renaming.new_names)
        sheet.text()

    def rename_members(self, renaming: Renaming) -> bool:
        """Returns whether members.csv has changed. Hold the lock."""
        if not os.path.exists(os.path.join(self.root, MEMBERS_FILE)):
            return False
        with self.changing_members() as sheet:
            sheet.rename(renaming.new_names)
        return sheet.has_changed

    def _rename_in(self, path: str, renaming: Renaming) -> None:
        def change(readings: Iterator[Reading]) -> Iterator[tuple[Reading, Record | None]]:
            for reading in readings:
                renamed = reading.record and renaming.apply(reading.record)
                yield reading, None if renamed is reading.record else renamed

        try:
            rewrite(path, change, on_wait=self._on_wait)
        except (OSError, Unrewritable) as error:
            cause = cause_of(error) if isinstance(error, OSError) else error.phrases[0]
            message = Phrase("The rename stopped at {file}: {cause}.", file=self.name_of(path), cause=cause)
            raise ClubError(message, Phrase("Put that right, and rename again to finish.")) from None

    # Rounds

    def seat(self, round_id: RoundId, size: int) -> None:
        """Seats those who are here, in a new file. `round_id` must be the evening's next round."""
        with self.lock():
            now = self.snapshot()
            if round_id != now.season.next_round(round_id.date):
                raise Outdated(Phrase("That round has been seated already."))
            text = _new_round(now, round_id, size)
            stem = os.path.join(self.root, f"{round_id.date}-round-{round_id.number}")
            paths = (f"{stem}{f'-{number}' if number > 1 else ''}.c9n" for number in count(1))
            with replacing(next(path for path in paths if not os.path.lexists(path))) as replacement:
                replacement.stream.write(text)

    def seat_again(self, round_id: RoundId, seen: str, size: int, *, is_sure: bool = False) -> None:
        """Replaces a round that has no move or result."""
        with self.lock(), self._giving_up(now := self.snapshot(), round_id, seen, is_sure) as path:
            text = _new_round(now, round_id, size)
            self._keep_members(now)
            with (
                replacing_locked(path) as replacement,
                zipped_if(path.suffix == ".gz", replacement.stream) as stream,
            ):
                stream.write(text)

    def take_back(self, round_id: RoundId, seen: str, *, is_sure: bool = False) -> None:
        """Deletes a round that has no move or result."""
        with self.lock(), self._giving_up(now := self.snapshot(), round_id, seen, is_sure) as path:
            self._keep_members(now)
            path.unlink()

    def _keep_members(self, now: Snapshot) -> None:
        """Writes members.csv if there is none, since the round that goes may be all that names someone."""
        if not os.path.lexists(os.path.join(self.root, MEMBERS_FILE)):
            with self.changing_members(now.season.people):
                pass

    @contextmanager
    def _giving_up(self, now: Snapshot, round_id: RoundId, seen: str, is_sure: bool) -> Iterator[Path]:
        """Yields the round's file, and keeps it from the phones, which don't take the folder's lock."""
        if round_id not in now.season.rounds:
            raise Outdated(_CHANGED)
        copies = [each.left_out for each in now.season.duplicates if each.left_out.round == round_id]
        file, *others = dict.fromkeys(table.file for table in now.season.rounds[round_id] + copies)
        if others:
            message = Phrase(
                "This round is also in {file}. Remove that file first.", file=self.name_of(others[0])
            )
            raise ClubError(message)
        with locked(file, _refuse_to_wait) as path:
            readings = list(readings_in(file))
            tables = Season(tables_in(readings)).rounds.get(round_id, [])
            if not all(is_unplayed(table.record) for table in tables):
                raise Outdated(Phrase("This round has begun, so it must stay."))
            if version_of_round(tables) != seen:
                raise Outdated(_CHANGED)
            if len(tables) < len(readings):
                raise ClubError(
                    Phrase("{file} holds more than this round, so it must stay.", file=self.name_of(file))
                )
            if (prepared := [table.number for table in tables if is_prepared(table.record)]) and not is_sure:
                raise Unconfirmed(
                    Phrase(
                        "At table {tables}, the cards were entered or a seat was taken. That will be lost.",
                        tables=all_of(prepared),
                    )
                )
            yield path

    # Results

    def enter_result(self, seen: str, result: str) -> None:
        """Enters or corrects the result of the table whose `version` is `seen`. "*" takes it back."""
        with self.lock():
            season = self.snapshot().season
            table = next((each for each in reversed(season.tables()) if each.version == seen), None)
            if table is None:
                raise Outdated(_CHANGED)
            if not takes_entered_result(table.record):
                raise ClubError(Phrase("This game was played to its end. Correct it at its table."))
            self._set_result(table, result)

    def _set_result(self, table: Table, result: str) -> None:
        def change(readings: Iterator[Reading]) -> Iterator[tuple[Reading, Record | None]]:
            is_found = False
            for reading in readings:
                if reading.number != table.game:
                    yield reading, None
                elif (
                    reading.record and Table(table.file, table.game, reading.record).version == table.version
                ):
                    is_found = True
                    yield reading, reading.record.finish(result, None if result == "*" else "adjudication")
            if not is_found:
                raise Outdated(_CHANGED)

        rewrite(table.file, change, on_wait=_refuse_to_wait)


_CHANGED = Phrase("That has just been changed elsewhere. Look again.")


def _refuse_to_wait(path: str) -> None:
    """A command such as `annotate --write` can hold a file for minutes."""
    raise Outdated(Phrase("Another program is writing this game. Try again in a moment."))


def _find(now: Snapshot, name: str) -> Member | None:
    return next((member for member in now.members if name_key(member.name) == name_key(name)), None)


def _member(now: Snapshot, name: str) -> Member:
    if member := _find(now, name):
        return member
    raise Outdated(Phrase("nobody is called {name}", name=quoted(name)))


def _new_round(now: Snapshot, round_id: RoundId, size: int) -> bytes:
    if now.members_error:
        raise now.members_error
    earlier = {other: tables for other, tables in now.season.rounds.items() if other != round_id}
    here, seed = [member for member in now.members if member.is_here(round_id.date)], random_seed()
    tables = seat_round(here, History(earlier, round_id.date), size, seed)
    return "".join(map(write_text, table_records(tables, round_id, seed))).encode()
