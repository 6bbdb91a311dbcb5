import shlex
from typing import Annotated, Any

import typer

from code9cli.cli.failure import Failure
from code9cli.cli.matches.options import BOT_HELP, DEFAULT_DEALS, with_match_options
from code9cli.cli.matches.run import MatchRun
from code9cli.cli.matches.verdicts import SprtBounds, parse_sprt_option, require_better, require_score
from code9cli.cli.usage import is_forced

EXAMPLES = (
    "code9 match greedy random --games 20 -o games.c9n",
    "code9 match new=new.py old=old.py --sprt 0,30 --strict -o games.c9n --resume",
    "code9 match ./mybot engine:nodes=5000 greedy --games 300 --jobs 4 -o games.c9n",
)


@with_match_options
def command(
    call: typer.Context,
    bots: Annotated[
        list[str], typer.Argument(metavar="BOT...", help=f"Two to four of: {BOT_HELP}", show_default=False)
    ],
    games: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help=f"How many games; by default {DEFAULT_DEALS} for each bot."),
    ] = None,
    start: Annotated[int, typer.Option(min=1, metavar="K", help="The number of the first game.")] = 1,
    sprt: SprtBounds = None,
    min_score: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="Exit with 1 if the first bot scores less, as in 0.5."),
    ] = None,
    **options: Any,
) -> None:
    """Play bots against each other, every deal from every seat."""
    if len(bots) == 1:
        raise Failure("a match needs two to four bots", f"try: code9 match {shlex.quote(bots[0])} greedy")
    if len(bots) > 4:
        advice = 'quote a command, as in "python mybot.py"; for more bots, use code9 tournament'
        raise Failure(f"a match takes two to four bots, not {len(bots)}", advice)
    if min_score is not None and not 0 <= min_score <= 1:
        raise Failure(f"--min-score is a share from 0 to 1, not {min_score:g}", "half the points is 0.5")
    match = MatchRun(
        tables=[tuple(range(len(bots)))],
        first=start - 1,
        bots=bots,
        games=games,
        force=is_forced(call),
        needs_verdict=sprt is not None or min_score is not None,
        **options,
    )
    board = match.run(parse_sprt_option(sprt))
    if min_score is not None:
        require_score(board, min_score)
    require_better(board)
