"""Lists and searches the folder's games, for the Home screen. It runs in a worker, which keeps the index.

A call reads for only a moment, newest files first, and says whether there is more. So the first games of a
large folder show at once. Later calls read only the files that have changed.
"""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from code9cli.club.rounds import is_club_table
from code9cli.files.read import readings_in
from code9cli.language import _, language, ngettext
from code9cli.play.devices import FREE, HOST, holders, owned_by
from code9cli.play.game import has_real_cards
from code9cli.record.record import Record
from code9cli.record.tags import CONTINUED_TAG, is_unicode
from code9cli.serve.folder import Folder, GameId
from code9cli.view.display_names import seat_names, shortened
from code9cli.view.search import SearchEntry, search, search_entry
from code9cli.view.story import result_in_words

_SECONDS_TO_READ = 0.2


def _has_free_seat(record: Record) -> bool:
    """For anyone, that is. The seats of a club's table have their players already."""
    return FREE in holders(record).values() and not is_club_table(record)


class _Entry:
    """One game. `record` is None if it has an error."""

    __slots__ = ("_texts", "id", "rank", "record")

    def __init__(self, id: GameId, record: Record | None, modified: int) -> None:
        self.id, self.record = id, record and replace(record, notes={})
        is_open = bool(record and record.result == "*" and CONTINUED_TAG not in record.tags)
        has_free_seat = bool(record and is_open and _has_free_seat(record))
        self.rank = (not has_free_seat, not is_open, -modified, id)
        self._texts: dict[str, SearchEntry] = {}

    def texts(self, code: str) -> SearchEntry:
        """`code` is the language in use."""
        if code not in self._texts:
            problem = "" if self.record else _("Can't be read")
            self._texts[code] = search_entry(self.record, self.id.file, problem)
        return self._texts[code]

    def row(self, visitor_id: str) -> dict[str, object]:
        record, is_open = self.record, not self.rank[1]
        place = shortened(self.id.file) + (f" · {self.id.game}" if self.id.game > 1 else "")
        row: dict[str, object] = {"url": self.id.url("/table"), "download": self.id.url("/download")}
        if record is None:
            return row | {
                "kind": "damaged",
                "players": [],
                "status": _("Can't be read"),
                "about": place,
            }
        names, people = seat_names(record), holders(record)
        if not is_open:
            kind, status = "finished", result_in_words(record, names)
            if record.result == "*":
                status = _("Carried on in a new record")
            elif record.moves and not has_real_cards(record):
                row["url"] = self.id.url("/review")
        elif visitor_id != HOST and any(
            people.get(suit) != visitor_id for suit in owned_by(record, visitor_id)
        ):
            kind, status = "yours", _("Your seat is waiting for you")
        elif _has_free_seat(record):
            kind, status = "free", _("A seat is free")
        elif people.get(turn := record.position.turn) == visitor_id and len(set(people.values())) > 1:
            kind, status = "yours", _("Your turn")
        else:
            kind, status = "open", _("{name} to move", name=names[turn])
        moves = ngettext("{number} move", "{number} moves", len(record.moves))
        about = [
            *(shortened(record.tags[name]) for name in ("Date", "Event") if name in record.tags),
            moves,
            place,
        ]
        players = [{"suit": suit, "name": name} for suit, name in names.items()]
        return row | {"kind": kind, "players": players, "status": status, "about": " · ".join(about)}


class _Index:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._files: dict[str, tuple[object, list[_Entry]]] = {}
        """By name: the file's inode, size and time when it was read, and its games."""
        self._scan: Iterator[None] | None = None
        self._next_scan = 0.0
        self._has_changed = self.is_complete = False
        self.entries: list[_Entry] = []

    def update(self) -> None:
        started = time.monotonic()
        if self._scan is None and started < self._next_scan:
            return
        self._scan = self._scan or self._scanning()
        for _step in self._scan:
            if time.monotonic() > started + _SECONDS_TO_READ:
                self.is_complete = False
                break
        else:
            # A large folder is walked less often, however many phones show the list.
            self._next_scan = time.monotonic() + 4 * (time.monotonic() - started)
            self._scan, self.is_complete = None, True
        if self._has_changed:
            entries = (entry for _stamp, games in self._files.values() for entry in games)
            self.entries, self._has_changed = sorted(entries, key=lambda entry: entry.rank), False

    def update_fully(self) -> None:
        """Scans from the start, since a scan under way may have missed the newest changes."""
        self._scan, self._next_scan = None, 0
        self.update()
        while self._scan:
            self.update()

    def _scanning(self) -> Iterator[None]:
        """Yields after each small step, so that it can be paused."""
        found: dict[str, os.stat_result] = {}
        folders = [""]
        for prefix in folders:
            with suppress(OSError), os.scandir(self._folder.root / prefix) as children:
                for child in children:
                    name = prefix + child.name
                    with suppress(OSError):
                        if child.name.startswith(".") or not is_unicode(name):
                            continue
                        if child.is_dir(follow_symlinks=False):
                            folders.append(f"{name}/")
                        elif name.lower().endswith(".c9n") and child.is_file(follow_symlinks=False):
                            found[name] = child.stat()
            yield
        for name in self._files.keys() - found.keys():
            del self._files[name]
            self._has_changed = True
        for name, status in sorted(found.items(), key=lambda item: -item[1].st_mtime_ns):
            stamp = status.st_ino, status.st_size, status.st_mtime_ns
            if name not in self._files or self._files[name][0] != stamp:
                # It has no stamp until it has been read to its end.
                self._files[name] = None, (games := [])
                self._has_changed = True
                for number, record in enumerate(_records_in(self._folder.root / name), 1):
                    games.append(_Entry(GameId(name, number), record, status.st_mtime_ns))
                    self._has_changed = True
                    yield
                self._files[name] = stamp, games


def _records_in(path: Path) -> Iterator[Record | None]:
    try:
        yield from (reading.record for reading in readings_in(str(path)))
    except OSError:
        yield None


@cache
def _index_of(root: str) -> _Index:
    return _Index(Folder(root))


def every_game(root: str) -> Iterator[tuple[GameId, Record]]:
    """The folder's good games as they are now, without their notes."""
    index = _index_of(root)
    index.update_fully()
    return ((entry.id, entry.record) for entry in index.entries if entry.record)


def find_games(root: str, query: str, count: int, visitor_id: str) -> dict[str, object]:
    """The first `count` games that match: those with a free seat, then the unfinished, then the newest."""
    index, code = _index_of(root), language()
    index.update()
    found = index.entries
    if in_that_file := [entry for entry in found if entry.id.file == query]:
        found = in_that_file
    elif query.strip():
        found = [found[at] for at in search(query, [entry.texts(code) for entry in found])]
    rows = [entry.row(visitor_id) for entry in found[:count]]
    return {"games": rows, "total": len(found), "isComplete": index.is_complete}
