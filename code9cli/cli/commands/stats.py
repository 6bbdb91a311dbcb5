from enum import StrEnum
from typing import Annotated

import typer

from code9cli.cli import output
from code9cli.cli.inputs import Inputs
from code9cli.cli.options import Encoding, Files, Output
from code9cli.collection.scratch import scratch_database
from code9cli.collection.tallies import ByDeal, ByPlayer, BySeat, Grouping, Summary
from code9cli.game.wording import all_of, quoted
from code9cli.view.export.stats import stats_csv, stats_json

EXAMPLES = (
    "code9 stats games/",
    "code9 stats evening.c9n --by deal",
    "code9 stats games/ --format json | jq '.players[0]'",
)


class By(StrEnum):
    PLAYER = "player"
    SEAT = "seat"
    DEAL = "deal"


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"


def command(
    files: Files = None,
    by: Annotated[By, typer.Option(help="Whose results to compare.")] = By.PLAYER,
    format: Annotated[Format, typer.Option(help="How to write the figures.")] = Format.TEXT,
    encoding: Encoding = None,
    _output: Output = None,
) -> None:
    """Count results, rate the players, and say how sure each figure is."""
    with Inputs(files, encoding) as inputs, scratch_database() as database:
        summary = Summary()
        grouping: Grouping = (
            ByPlayer() if by == By.PLAYER else BySeat(database) if by == By.SEAT else ByDeal(database)
        )
        for record in inputs.records():
            summary.add(record)
            grouping.add(record)
        if format != Format.TEXT:
            for part in stats_json(summary, grouping) if format == Format.JSON else stats_csv(grouping):
                output.write(part)
        else:
            _draw(summary, grouping)
        output.flush()
        for names in [] if isinstance(grouping, BySeat) else grouping.roster.look_alikes():
            output.warn(f"{all_of([quoted(name) for name in names[:5]])} are counted as different players")


def _draw(summary: Summary, grouping: Grouping) -> None:
    from code9cli.cli.console import draw, stdout_console
    from code9cli.view.terminal.stats import stats_rows
    from code9cli.view.terminal.theme import Theme

    console = stdout_console()
    draw(stats_rows(summary, grouping, Theme.of(console)), console)
