"""The options that `match` and `tournament` share."""

from typing import Annotated

import typer

DEFAULT_DEALS = 50
_A_DAY = 86_400_000

BOT_HELP = (
    "random, greedy, engine, engine:nodes=N, computer:LEVEL, a .py file, or a command in quotes;"
    " NAME=BOT names one."
)
Seed = Annotated[
    str | None, typer.Option(metavar="TEXT", help="Any text: the same seed gives the same deals.")
]
Deals = Annotated[
    str | None, typer.Option(metavar="FILE", help="Play the deals of the records in this file.")
]
Fair = Annotated[bool, typer.Option("--fair", help="Play only fair deals, which give no seat a clear lead.")]
Time = Annotated[int, typer.Option(min=1, max=_A_DAY, metavar="MS", help="Milliseconds a move.")]
Grace = Annotated[int, typer.Option(min=0, max=_A_DAY, metavar="MS", help="How late a move may be.")]
Jobs = Annotated[int, typer.Option(min=1, max=1024, metavar="N", help="Games played at once.")]
Strict = Annotated[bool, typer.Option("--strict", help="Stop and exit with 1 if any bot forfeits.")]
Info = Annotated[bool, typer.Option("--info", help="Record each move's time, and the bot's info line.")]
Transcript = Annotated[
    str | None, typer.Option(metavar="FILE", help="Keep all that the bots are sent and say.")
]
Summary = Annotated[
    str | None, typer.Option(metavar="FILE", help="Write the figures as JSON; - is standard output.")
]
Games = Annotated[
    str | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write each game to this file as it ends."),
]
Resume = Annotated[bool, typer.Option("--resume", help="Carry on from the games in the --output file.")]
