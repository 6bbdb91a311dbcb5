"""The club as the served folder holds it. These run in a worker, since they read many records or search."""

from datetime import date
from functools import lru_cache
from typing import NamedTuple

from code9cli.club.name_list import checked_names
from code9cli.club.pairing import History, seat_round, table_records
from code9cli.club.rounds import RoundId, by_round, is_club_table, is_unplayed, names_at, next_round, round_of
from code9cli.collection.tally import Tally
from code9cli.language import _
from code9cli.learn.exercises import seats_of
from code9cli.notation.text_writer import write_text
from code9cli.play.devices import suits_of
from code9cli.play.table_rules import takes_entered_result
from code9cli.record.names import name_key
from code9cli.record.record import Record, random_seed
from code9cli.serve.folder import GameId
from code9cli.serve.limits import Refusal
from code9cli.serve.listing import every_game, short_names
from code9cli.serve.table import version_of
from code9cli.view.story import practice_in_words, result_in_words
from code9cli.view.web.wall import wall_html

_GAMES_PRACTISED, _PUZZLES_SET = 8, 12


class Club:
    """All the folder's club tables. The evening is today's."""

    def __init__(self, root: str) -> None:
        self.today = date.today().isoformat()
        # A copy of a round's file must not count twice.
        games = {write_text(record): (id, record) for id, record in every_game(root) if is_club_table(record)}
        self._ids = {text: id for text, (id, _record) in games.items()}
        self.rounds = by_round(record for _id, record in games.values())
        self.tonight = {
            round_id: tables for round_id, tables in self.rounds.items() if round_id.date == self.today
        }
        self.last_tables = self.tonight[max(self.tonight)] if self.tonight else []

    def id_of(self, record: Record) -> GameId:
        return self._ids[write_text(record)]

    def unplayed_file(self) -> str | None:
        """The file of tonight's last round, if nobody has begun it."""
        files = {self.id_of(record).file for record in self.last_tables}
        return files.pop() if len(files) == 1 and all(map(is_unplayed, self.last_tables)) else None


def _tally(rounds: dict[RoundId, list[Record]]) -> Tally:
    return Tally(record for tables in rounds.values() for record in tables)


def club_state(root: str, device: str) -> dict[str, object]:
    """What the Club screen shows."""
    club = Club(root)
    return {
        "date": club.today,
        "members": sorted(_tally(club.rounds).roster.names().values(), key=name_key),
        "lastSeated": [name for record in club.last_tables for name in names_at(record)],
        "nextRound": next_round(club.rounds, club.today).number,
        "canSeatAgain": club.unplayed_file() is not None,
        "rounds": [
            {"number": round_id.number, "tables": [_table(club, record, device) for record in tables]}
            for round_id, tables in reversed(club.tonight.items())
        ],
    }


def _table(club: Club, record: Record, device: str) -> dict[str, object]:
    names = short_names(record)
    return {
        "number": record.tags["Table"][:20],
        "query": club.id_of(record).url(""),
        "version": version_of(record),
        "players": [{"suit": suit, "name": name} for suit, name in names.items()],
        "result": record.result,
        "outcome": result_in_words(record, names) if record.result.endswith("loses") else "",
        "hasMoves": bool(record.moves),
        "takesResult": takes_entered_result(record),
        "isMine": bool(suits_of(record, device)),
    }


def live_wall(root: str) -> str:
    club = Club(root)
    standings = {_("This evening"): _tally(club.tonight)} if club.tonight else {}
    if len(club.tonight) < len(club.rounds):
        standings[_("The season")] = _tally(club.rounds)
    return wall_html(
        club.today if club.rounds else _("No round has been seated yet."), club.last_tables, standings
    )


class Seating(NamedTuple):
    records: list[Record]
    replaces: str | None
    """The file of the round that is seated again."""


def new_round(root: str, names: list[str], size: int, number: int, is_again: bool) -> Seating:
    """Raises Refusal unless `number` is the next round or, with `is_again`, an unplayed last one."""
    club, seed = Club(root), random_seed()
    replaces, rounds = club.unplayed_file() if is_again else None, dict(club.rounds)
    if replaces:
        del rounds[max(club.tonight)]
    round_id = next_round(rounds, club.today)
    if round_id.number != number:
        raise Refusal(409, _("That round has been seated already."))
    tables = seat_round(checked_names(enumerate(names, 1)), History(rounds, club.today), size, seed)
    return Seating(list(table_records(tables, round_id, seed)), replaces)


def recent_games(root: str, name: str) -> tuple[str, ...]:
    """The text of the last games in which the player's moves were recorded, at the club or not."""
    games = [record for _id, record in every_game(root) if record.moves and seats_of(record, name)]
    return tuple(map(write_text, sorted(games, key=round_of)[-_GAMES_PRACTISED:]))


@lru_cache(maxsize=64)
def _practice(texts: tuple[str, ...], name: str) -> tuple[tuple[str, int] | None, list[Record]]:
    from code9cli.api import loads
    from code9cli.learn.practice import commonest_idea, homework_from, reviewed

    games = [reviewed(loads(text)) for text in texts]
    commonest, puzzles = (
        commonest_idea(games, name),
        [each for game in games[::-1] for each in homework_from(game, name)],
    )
    puzzles.sort(key=lambda puzzle: not commonest or puzzle.tags["Idea"] != commonest[0])
    return commonest, puzzles[:_PUZZLES_SET]


def practice_summary(texts: tuple[str, ...], name: str) -> dict[str, object]:
    commonest, puzzles = _practice(texts, name)
    return {"advice": practice_in_words(name, len(texts), commonest), "puzzles": len(puzzles)}


def practice_page(texts: tuple[str, ...], name: str, answers: bool) -> str:
    from code9cli.view.web.page import homework_html

    if not (puzzles := _practice(texts, name)[1]):
        raise Refusal(404, _("There is no such page."))
    return "".join(homework_html(puzzles, answers or None, name))
