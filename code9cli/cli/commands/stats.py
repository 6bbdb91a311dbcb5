"""`code9 stats`: adds up a collection by player, seat, deal or match, and prints the figures."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from typing import Annotated

import typer

from code9cli.cli import output
from code9cli.cli.evenings import GamesToCount
from code9cli.cli.failure import Failure
from code9cli.cli.inputs import Inputs
from code9cli.cli.matches.verdicts import SprtBounds, parse_sprt_option, require_better
from code9cli.cli.options import Encoding, Files, Output
from code9cli.club.rounds import round_of
from code9cli.collection.groupings import ByDeal, BySeat, DealOrder, Grouping, Summary, count_games
from code9cli.collection.repeats import Repeats
from code9cli.collection.scoreboard import SavedMatch
from code9cli.collection.scratch import scratch_database
from code9cli.collection.sprt import Sprt
from code9cli.collection.tally import Tally
from code9cli.game.wording import all_of, counted, quoted
from code9cli.language import _, ngettext
from code9cli.record.record import Record
from code9cli.record.result_only import has_made_up_deal, has_made_up_seats
from code9cli.view.club_notices import wall_notices
from code9cli.view.export.stats import scoreboard_csv, scoreboard_json, stats_csv, stats_json

EXAMPLES = (
    "code9 stats games/",
    "code9 stats season/ --evening last --format html -o wall.html",
    "code9 stats evening.c9n --by deal --sort one-sided --top 5",
    "code9 stats pieces/ --by match --sprt 0,30",
    "code9 stats games/ --format json | jq '.players[0]'",
)


class GroupBy(StrEnum):
    PLAYER = "player"
    SEAT = "seat"
    DEAL = "deal"
    MATCH = "match"


class StatsFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    HTML = "html"


def command(
    files: Files = None,
    by: Annotated[GroupBy, typer.Option(help="Whose results to compare.")] = GroupBy.PLAYER,
    format: Annotated[StatsFormat, typer.Option(help="How to write the figures.")] = StatsFormat.TEXT,
    evening: Annotated[
        str | None, typer.Option(metavar="DATE", help="Count a club's evening: a date, last or all.")
    ] = None,
    sort: Annotated[
        DealOrder | None, typer.Option(help="With --by deal: the deals' order. CSV then lists the deals.")
    ] = None,
    top: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="With --by deal: list only the first N deals.")
    ] = None,
    sprt: SprtBounds = None,
    encoding: Encoding = None,
    _output: Output = None,
) -> None:
    """Show the standings, rate the players, and say how sure each figure is."""
    # Ratings import NumPy, whose threads take longer to start than a club's ratings take to fit.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sprt is not None and by != GroupBy.MATCH:
        raise Failure(_("--sprt needs --by match"))
    if (sort or top) and by != GroupBy.DEAL:
        raise Failure(_("--sort and --top need --by deal"))
    if format == StatsFormat.HTML and by != GroupBy.PLAYER:
        raise Failure(_("--format html needs --by player"))
    with Inputs(files, encoding) as inputs, scratch_database() as database:
        repeats = Repeats(database)
        games = GamesToCount(inputs, evening)
        records = games.records()
        if format == StatsFormat.HTML:
            _write_wall(games, repeats)
            return
        if by == GroupBy.MATCH:
            _score_match(records, SavedMatch(database), repeats, parse_sprt_option(sprt), format)
            return
        grouping: Grouping = (
            Tally()
            if by == GroupBy.PLAYER
            else BySeat(database)
            if by == GroupBy.SEAT
            else ByDeal(database, sort, top)
        )
        if by != GroupBy.PLAYER:
            records = _without(has_made_up_seats if by == GroupBy.SEAT else has_made_up_deal, records)
        summary = count_games(records, grouping, repeats)
        if format != StatsFormat.TEXT:
            for part in stats_json(summary, grouping) if format == StatsFormat.JSON else stats_csv(grouping):
                output.write(part)
        else:
            _draw(summary, grouping)
        output.flush()
        if by == GroupBy.DEAL and format == StatsFormat.CSV and not (sort or top) and sys.stderr.isatty():
            output.note(_("these are the players' matchpoints; for a row for each deal, add --sort input"))
        _warn_of_repeats(repeats)
        if isinstance(grouping, Tally):
            _warn_of_names(grouping.doubtful_names())
        elif isinstance(grouping, ByDeal):
            _warn_of_names(grouping.roster.look_alikes())


def _without(is_made_up: Callable[[Record], bool], records: Iterable[Record]) -> Iterator[Record]:
    left_out = 0
    for record in records:
        if is_made_up(record):
            left_out += 1
        else:
            yield record
    if left_out:
        output.note(
            ngettext(
                "{number} game was left out, since only its result is known",
                "{number} games were left out, since only their results are known",
                left_out,
            )
        )


def _write_wall(games: GamesToCount, repeats: Repeats) -> None:
    """The standings and, while a round is open, its seating."""
    from code9cli.view.web.wall import Wall, wall_page

    dates = set[str]()

    def counted_games() -> Iterator[Record]:
        for record in filter(repeats.is_new_game, games.records()):
            dates.add(round_of(record).date)
            yield record

    tally, dated = Tally(counted_games()), sorted(filter(None, dates))
    title = " – ".join(dict.fromkeys(dated[:1] + dated[-1:])) or "Code 9 Attack"
    rounds = [tables for round_id, tables in games.season.rounds.items() if round_id.date in dates]
    is_open = rounds and any(table.record.result == "*" for table in rounds[-1])
    notices = wall_notices(games.season, os.path.basename)
    for part in wall_page(Wall(title, rounds[-1] if is_open else [], {_("Standings"): tally}, notices)):
        output.write(part)
    _warn_of_repeats(repeats)
    _warn_of_names(tally.doubtful_names())


def _warn_of_repeats(repeats: Repeats) -> None:
    if repeats.count:
        output.warn(
            ngettext(
                "left out {number} repeat of an earlier game, with the same deal, players, moves and result",
                "left out {number} repeats of earlier games, with the same deal, players, moves and result",
                repeats.count,
            ),
            _("if it really was played again, give it a Round or a Date of its own"),
        )


def _warn_of_names(groups: Iterable[list[str]]) -> None:
    for names in groups:
        output.warn(_("{names} are counted as different players", names=all_of([*map(quoted, names[:5])])))


def _score_match(
    records: Iterable[Record], match: SavedMatch, repeats: Repeats, sprt: Sprt | None, format: StatsFormat
) -> None:
    from code9cli.view.terminal.scoreboard import scoreboard_text

    for record in filter(repeats.is_new_game, records):
        match.add(record)
    board = match.scoreboard(sprt)
    if sprt and len(board.tables) > 1:
        raise Failure(
            f"--sprt tests one match, but these games are of {len(board.tables)} tables",
            "pick one with code9 filter --player NAME --player NAME",
        )
    if format == StatsFormat.TEXT:
        output.write_for_people(scoreboard_text(board))
    else:
        output.write(scoreboard_json(board) if format == StatsFormat.JSON else "".join(scoreboard_csv(board)))
    if match.left_out:
        output.warn(
            f"left out {counted(match.left_out, 'game')} with no result, or without a name for each seat"
        )
    _warn_of_repeats(repeats)
    _warn_of_names(match.roster.look_alikes())
    require_better(board)


def _draw(summary: Summary, grouping: Grouping) -> None:
    from code9cli.cli.output.console import draw, stdout_theme
    from code9cli.view.terminal.stats import stats_rows

    draw(stats_rows(summary, grouping, stdout_theme()))
