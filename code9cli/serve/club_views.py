"""What the Club screen and the wall show. Each is worked out once for a change, however many pages ask."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import msgspec

from code9cli.club.club import Club
from code9cli.club.evening import current_evening
from code9cli.club.folder import Snapshot
from code9cli.club.pairing import TABLE_SIZES, History, size_without_repeats, table_sizes
from code9cli.club.rounds import RoundId, is_unplayed, takes_entered_result
from code9cli.club.season import Season, Table, version_of_round
from code9cli.language import _, language, worded
from code9cli.play.devices import holders
from code9cli.record.names import name_key
from code9cli.serve.folder import Folder, GameId
from code9cli.serve.limits import Refusal
from code9cli.view.club_notices import duplicate_notices, repeats_notice, unreadable_notices, wall_notices
from code9cli.view.display_names import seat_names
from code9cli.view.error_text import explain
from code9cli.view.safe_text import visible
from code9cli.view.web.wall import Wall, unusual_ending, wall_html

_SECONDS_BETWEEN_LOOKS = 0.5
_VIEWS_KEPT = 32
_NOTICES_SHOWN = 50


class _View(NamedTuple):
    """All that a page's content depends on, beside the files."""

    kind: str
    tonight: str
    evening: str
    language: str


class ClubViews:
    def __init__(self, club: Club, folder: Folder) -> None:
        self._club, self._folder = club, folder
        self._snapshot: Snapshot | None = None
        self._next_look = 0.0
        self._drawn: dict[_View, tuple[str, bytes]] = {}
        self._looking = asyncio.Lock()
        self._drawing = defaultdict[str, asyncio.Lock](asyncio.Lock)

    async def json(self, kind: str, evening: str = "", seen: str = "") -> bytes:
        """`kind` is "host", "guest" or "wall". It is an empty object if `seen` is still the version."""
        now, tonight = await self._look(is_poll=bool(seen)), current_evening().isoformat()
        evening = evening if evening in now.season.evenings else now.season.latest_evening(tonight)
        view, version = _View(kind, tonight, evening, language()), f"{now.version} {tonight} {evening}"
        if seen == version:
            return b"{}"
        async with self._drawing[kind]:
            if self._drawn.get(view, [""])[0] != version:
                data = await asyncio.to_thread(self._wall if kind == "wall" else self._screen, now, view)
                if len(self._drawn) >= _VIEWS_KEPT:
                    self._drawn.clear()
                self._drawn[view] = version, msgspec.json.encode(data | {"version": version})
            return self._drawn[view][1]

    async def _look(self, is_poll: bool) -> Snapshot:
        """Pages that only poll share a recent look at the folder, and a large folder gets fewer."""
        if is_poll and self._snapshot and (self._looking.locked() or time.monotonic() < self._next_look):
            return self._snapshot
        async with self._looking:
            before, started = self._snapshot, time.monotonic()
            self._snapshot = await asyncio.to_thread(self._club.snapshot)
            idle_cost = time.monotonic() - started if self._snapshot is before else 0
            self._next_look = time.monotonic() + min(max(_SECONDS_BETWEEN_LOOKS, 20 * idle_cost), 5)
            return self._snapshot

    def _wall(self, now: Snapshot, view: _View) -> dict[str, object]:
        season, rounds = now.season, list(now.season.rounds_of(view.evening).values())
        standings = {_("This evening"): season.tally(view.evening)} if rounds else {}
        if len(season.evenings) > 1:
            standings[_("The season")] = season.tally()
        title = view.evening if rounds else _("No round has been seated yet.")
        wall = Wall(title, rounds[-1] if rounds else [], standings, wall_notices(season, self._club.name_of))
        return {"html": wall_html(wall)}

    def _screen(self, now: Snapshot, view: _View) -> dict[str, object]:
        season, name_of = now.season, self._club.name_of
        file_of = lru_cache(None)(self._file_of)
        rounds = [
            _round(round_id, tables, file_of) for round_id, tables in season.rounds_of(view.evening).items()
        ]
        notices = unreadable_notices(season.unreadable, name_of)
        if view.kind == "host":
            notices += [visible(worded(remark)) for remark in now.remarks]
            notices += duplicate_notices(season.duplicates, name_of)
        screen = {
            "tonight": view.tonight,
            "evening": view.evening,
            "evenings": season.evenings[::-1],
            "rounds": rounds[::-1],
            "notices": notices[:_NOTICES_SHOWN],
        }
        return screen | _hosts_part(now, view.tonight) if view.kind == "host" else dict(screen)

    def _file_of(self, path: str) -> str | None:
        """The file's name for the Table screen, unless that can't open it, as one that is gzipped."""
        with suppress(Refusal):
            self._folder.path_of(name := self._club.name_of(path))
            return name
        return None


def _round(round_id: RoundId, tables: list[Table], file_of: Callable[[str], str | None]) -> dict[str, object]:
    return {
        "number": round_id.number,
        "version": version_of_round(tables),
        "isUnplayed": all(is_unplayed(table.record) for table in tables),
        "tables": [_table(table, file_of(table.file)) for table in tables],
    }


def _table(table: Table, file: str | None) -> dict[str, object]:
    record = table.record
    return {
        "number": visible(table.number[:20]),
        "query": file and GameId(file, table.game).url(""),
        "version": table.version,
        "players": [{"suit": suit, "name": name} for suit, name in seat_names(record).items()],
        "devices": list(holders(record).values()),
        "result": record.result,
        "ending": unusual_ending(record),
        "hasMoves": bool(record.moves),
        "takesResult": takes_entered_result(record),
    }


def _hosts_part(now: Snapshot, tonight: str) -> dict[str, object]:
    season, players = now.season, set(map(name_key, now.season.people))
    members = [
        {"name": each.name, "isActive": each.is_active, "isHere": each.is_here(tonight), "group": each.group}
        | {"hasPlayed": name_key(each.name) in players}
        for each in sorted(now.members, key=lambda each: name_key(each.name))
    ]
    return {
        "members": members,
        "membersError": now.members_error and [visible(line) for line in explain(now.members_error)],
        "nextRound": season.next_round(tonight).number,
        "size": _size_of_last_round(season),
        "repeats": _repeats(season, tonight),
    }


def _size_of_last_round(season: Season) -> int:
    """The largest size of table that it may have aimed for."""
    sizes = sorted(len(table.order) for table in next(reversed(season.rounds.values()), []))
    aims = [aim for aim in TABLE_SIZES if sizes and sorted(table_sizes(sum(sizes), aim)) == sizes]
    return max(aims or TABLE_SIZES)


def _repeats(season: Season, tonight: str) -> dict[str, object] | None:
    """What tonight's last round could not avoid, for as long as it can be seated again."""
    earlier = season.rounds_of(tonight)
    last = earlier.popitem()[1] if earlier else []
    history, tables = History(earlier, tonight), [table.names for table in last]
    if not (pairs := history.repeats(tables)) or not all(is_unplayed(table.record) for table in last):
        return None
    size = size_without_repeats(tables, history)
    return {"notice": repeats_notice(pairs, size), "size": size}
