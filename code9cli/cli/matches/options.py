"""The options that `match` and `tournament` share."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import Signature, signature
from typing import Annotated, TypeVar

import typer

from code9cli.arena.protocol import GRACE_MILLISECONDS

DEFAULT_DEALS = 50
_A_DAY = 86_400_000

BOT_HELP = (
    "random, greedy, engine, engine:nodes=N, computer:LEVEL, a .py file, or a command in quotes;"
    " NAME=BOT names one."
)
Command = TypeVar("Command", bound=Callable[..., None])


@dataclass(kw_only=True)
class MatchOptions:
    seed: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Any text: the same seed gives the same deals.")
    ] = None
    deals: Annotated[
        str | None, typer.Option(metavar="FILE", help="Play the deals of the records in this file.")
    ] = None
    fair: Annotated[
        bool, typer.Option("--fair", help="Play only fair deals, which give no seat a clear lead.")
    ] = False
    time: Annotated[int, typer.Option(min=1, max=_A_DAY, metavar="MS", help="Milliseconds a move.")] = 100
    grace: Annotated[int, typer.Option(min=0, max=_A_DAY, metavar="MS", help="How late a move may be.")] = (
        GRACE_MILLISECONDS
    )
    jobs: Annotated[int, typer.Option(min=1, max=1024, metavar="N", help="Games played at once.")] = 1
    strict: Annotated[bool, typer.Option("--strict", help="Stop and exit with 1 if any bot forfeits.")] = (
        False
    )
    info: Annotated[
        bool, typer.Option("--info", help="Record each move's time, and the bot's info line.")
    ] = False
    transcript: Annotated[
        str | None, typer.Option(metavar="FILE", help="Keep all that the bots are sent and say.")
    ] = None
    summary: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write the figures as JSON; - is standard output.")
    ] = None
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write each game to this file as it ends."),
    ] = None
    resume: Annotated[
        bool, typer.Option("--resume", help="Carry on from the games in the --output file.")
    ] = False


def with_match_options(command: Command) -> Command:
    """Has Typer, which knows no groups of options, fill the command's `**options` with `MatchOptions`."""
    *own, _options = signature(command).parameters.values()
    shared = signature(MatchOptions).parameters.values()
    command.__signature__ = Signature([*own, *shared])  # type: ignore[attr-defined]
    return command
