import re
from typing import Annotated, Any

import typer

from code9cli.arena.schedule import tournament_tables
from code9cli.cli.failure import Failure
from code9cli.cli.matches.options import BOT_HELP, DEFAULT_DEALS, with_match_options
from code9cli.cli.matches.run import MatchRun
from code9cli.cli.usage import is_forced
from code9cli.game.wording import counted, quoted

EXAMPLES = (
    "code9 tournament random greedy engine:nodes=200 ./mybot --games 20 -o games.c9n",
    "code9 tournament new=./mybot old=./oldbot greedy --gauntlet --jobs 4 -o games.c9n",
)


@with_match_options
def command(
    call: typer.Context,
    bots: Annotated[
        list[str], typer.Argument(metavar="BOT...", help=f"Any number of: {BOT_HELP}", show_default=False)
    ],
    games: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help=f"Games at each table; by default {DEFAULT_DEALS} for each seat."
        ),
    ] = None,
    start: Annotated[
        str, typer.Option(metavar="K", help="The first round, or as in 7.3 its first table too.")
    ] = "1",
    players: Annotated[int, typer.Option(min=2, max=4, metavar="N", help="How many sit at a table.")] = 2,
    gauntlet: Annotated[
        bool, typer.Option("--gauntlet", help="Only the first bot meets all the others.")
    ] = False,
    **options: Any,
) -> None:
    """Play a round robin or a gauntlet, and rate the bots."""
    if len(bots) < players:
        raise Failure(f"tables of {players} need at least {players} bots, not {len(bots)}")
    tables = tournament_tables(len(bots), players, gauntlet)
    found = re.fullmatch(r"([1-9][0-9]{0,14})(?:\.([1-9][0-9]{0,5}))?", start)
    if not found or int(found[2] or 1) > len(tables):
        raise Failure(
            f"--start: {quoted(start)} is no game here",
            f"write a round, or as in 7.1 a round and one of its {counted(len(tables), 'table')}",
        )
    first = (int(found[1]) - 1) * len(tables) + int(found[2] or 1) - 1
    MatchRun(tables=tables, first=first, bots=bots, games=games, force=is_forced(call), **options).run()
