"""A season's folder as it is now. Only the files that have changed since the last look are read again."""

import os
from collections.abc import Iterable
from hashlib import sha256
from threading import Lock
from typing import NamedTuple

from code9cli.club.members import MEMBERS_FILE, Member, MembersSheet
from code9cli.club.season import Season, Table, Unreadable, tables_in
from code9cli.club.sheet import sheet_text
from code9cli.files.causes import cause_of
from code9cli.files.read import Source, readings_in, record_files
from code9cli.files.streams import stamp_of
from code9cli.game.errors import Fault
from code9cli.game.wording import Phrase
from code9cli.record.names import name_key


class Snapshot(NamedTuple):
    version: str
    """Changes whenever the club's tables or members may have."""
    season: Season
    members: list[Member]
    remarks: list[Phrase]
    """On the lines of members.csv that name nobody."""
    members_error: Fault | None = None
    """Why members.csv can't be read. Until it can, `members` are the people of the tables."""


def read_members_sheet(root: str, people: Iterable[str] = ()) -> MembersSheet:
    """With no such file, `people` are the members. Raises a Fault that names the file."""
    path = os.path.join(root, MEMBERS_FILE)
    try:
        if os.path.lexists(path):
            with open(path, "rb") as stream:
                text = sheet_text(Source(stream, path))
            if text.strip():
                return MembersSheet(text)
    except OSError as error:
        raise Fault(
            "bad-names", Phrase("cannot read {path}: {cause}", path=MEMBERS_FILE, cause=cause_of(error))
        ) from None
    except Fault as fault:
        message = Phrase("{file}: {cause}", file=MEMBERS_FILE, cause=fault.phrases[0])
        raise Fault(fault.code, message).advise(*fault.phrases[1:]) from None
    sheet = MembersSheet("Name,Active,Group\r\n")
    sheet.add(people)
    return sheet


def all_members(sheet: MembersSheet, season: Season) -> list[Member]:
    """Someone who has played, and whose row has been deleted, counts as having left."""
    members = sheet.members
    listed = {name_key(member.name) for member in members}
    return members + [Member(name, is_active=False) for name in season.people if name_key(name) not in listed]


class _File(NamedTuple):
    stamp: object
    found: list[Table | Unreadable]
    names: set[str]
    """The key of every player, in casual games too."""


class SeasonFolder:
    """Threads may share it."""

    def __init__(self, root: str) -> None:
        self.root = root
        self._files: dict[str, _File] = {}
        self._last: Snapshot | None = None
        self._lock = Lock()

    def files_naming(self, name: str) -> set[str]:
        """As of the last snapshot."""
        return {path for path, file in self._files.items() if name_key(name) in file.names}

    def snapshot(self) -> Snapshot:
        with self._lock:
            closed: list[Table | Unreadable] = []
            paths = record_files(self.root, lambda error: closed.append(Unreadable(error.filename)))
            self._files = {path: self._current(path) for path in paths}
            stamps = [(path, file.stamp) for path, file in self._files.items() if file.found]
            tables_version = _digest(stamps, closed)
            version = tables_version + _digest(stamp_of(os.path.join(self.root, MEMBERS_FILE)))
            if self._last is None or not self._last.version.startswith(tables_version):
                found = [each for file in self._files.values() for each in file.found]
                self._last = self._with_members(version, Season(closed + found))
            elif self._last.version != version:
                self._last = self._with_members(version, self._last.season)
            return self._last

    def _with_members(self, version: str, season: Season) -> Snapshot:
        try:
            sheet = read_members_sheet(self.root, season.people)
        except Fault as fault:
            return Snapshot(version, season, list(map(Member, season.people)), [], fault)
        return Snapshot(version, season, all_members(sheet, season), sheet.remarks)

    def _current(self, path: str) -> _File:
        # Taken before the reading, so that a change during it is noticed next time.
        file = _File(stamp_of(path), [], set())
        if path in self._files and self._files[path].stamp == file.stamp:
            return self._files[path]
        try:
            for reading in readings_in(path):
                file.found.extend(tables_in([reading]))
                file.names.update(map(name_key, reading.record.players.values()) if reading.record else ())
        except OSError:
            file.found.extend([Unreadable(path)] if os.path.lexists(path) else [])
        return file


def _digest(*stamps: object) -> str:
    return sha256(ascii(stamps).encode()).hexdigest()[:12]
