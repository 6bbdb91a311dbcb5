"""Picks the games that `stats` counts: each table of a club once and, with `--evening`, only an evening's."""

import os
from collections.abc import Iterator

from code9cli.cli import output
from code9cli.cli.failure import Failure
from code9cli.cli.inputs import Inputs
from code9cli.club.evening import current_evening
from code9cli.club.rounds import counts_as_table, is_club_table
from code9cli.club.season import Season, Table, Unreadable, tables_in
from code9cli.game.wording import quoted
from code9cli.language import _, ngettext
from code9cli.record.dates import date_readings
from code9cli.record.record import Record
from code9cli.view.club_notices import duplicate_notices

_LAST, _ALL = "last", "all"
_MOST_WARNINGS = 20


class GamesToCount:
    def __init__(self, inputs: Inputs, evening: str | None) -> None:
        self._inputs, self._evening = inputs, None if evening is None else _parse_evening(evening)
        self.season = Season([])
        """The club's tables, once `records` has run to its end."""

    def records(self) -> Iterator[Record]:
        """A club's tables come last, since only then is it known which of two records of one counts."""
        if self._evening is None:
            yield from self._casual_games()
            yield from self.season.records()
            yield from (each.left_out.record for each in self.season.duplicates if each.is_another_game)
            return
        casual = self._casual_games_by_day()
        wanted, evenings = self._evening, self.season.evenings
        if wanted == _LAST:
            tonight = current_evening().isoformat()
            wanted = self.season.latest_evening(tonight) if evenings else max(casual, default="")
        games = [game for day, games in casual.items() if wanted in (_ALL, day) for game in games]
        if wanted in evenings or (wanted == _ALL and evenings):
            yield from self.season.records(None if wanted == _ALL else wanted)
            say_left_out(sum(not is_club_table(game) for game in games))
        elif games:
            yield from games
        elif self._evening in (_LAST, _ALL):
            output.warn(_("no game has a Date"), _("give one with --tag Date=2026-09-30, in `new` or `edit`"))
        else:
            output.warn(_("no game was played on that date"))

    def _casual_games_by_day(self) -> dict[str, list[Record]]:
        """Only the days that `--evening` may mean are kept, so that a large folder needs little memory."""
        by_day: dict[str, list[Record]] = {}
        undated = 0
        for record in self._casual_games():
            days = date_readings(record.tags.get("Date", ""))
            undated += len(days) != 1
            if len(days) == 1 and self._evening in (_LAST, _ALL, str(days[0])):
                by_day.setdefault(str(days[0]), []).append(record)
            if self._evening == _LAST and len(by_day) > 1:
                del by_day[min(by_day)]
        if undated and not self.season.evenings:
            output.warn(
                ngettext(
                    "{number} game was left out, since its Date is missing or unclear",
                    "{number} games were left out, since their Date is missing or unclear",
                    undated,
                ),
                _("write it as in 2026-09-30"),
            )
        return by_day

    def _casual_games(self) -> Iterator[Record]:
        """Yields the good records that are no table of a club, and then sets `season`."""
        backups = {file for path in self._inputs.paths for file in _backups_in_subfolders(path)}
        found: list[Table | Unreadable] = []
        for reading in self._inputs.readings():
            if (record := reading.record) and not counts_as_table(record):
                if reading.file not in backups:
                    yield record
            else:
                found += tables_in([reading])
        self.season = Season(found)
        duplicates = [
            each
            for each in self.season.duplicates
            if self._evening in (_LAST, _ALL, each.counted.round.date)
            or (self._evening is None and not each.is_another_game)
        ]
        for notice in duplicate_notices(duplicates)[:_MOST_WARNINGS]:
            output.warn(notice)


def _backups_in_subfolders(path: str) -> set[str]:
    """A casual game in one may have a name from before a rename, and so would not pass for a repeat."""
    if not os.path.isdir(path):
        return set()
    from code9cli.club.backups import files_in_subfolders_of_club
    from code9cli.club.club import Club

    return Club(path).backups() if files_in_subfolders_of_club(path) else set()


def _parse_evening(text: str) -> str:
    words = {_LAST: _LAST, _("last"): _LAST, _ALL: _ALL, _("all"): _ALL}
    return words.get(text.strip().lower()) or parse_date_option(text)


def parse_date_option(text: str) -> str:
    if len(days := date_readings(text)) != 1:
        raise Failure(_("{text} is not one date", text=quoted(text)), _("write it as in 2026-09-30"))
    return str(days[0])


def say_left_out(count: int) -> None:
    if count:
        output.note(
            ngettext(
                "{number} game was left out: a club's games have both a Round and a Table tag",
                "{number} games were left out: a club's games have both a Round and a Table tag",
                count,
            )
        )
