from typing import Annotated

import typer

from code9cli.cli.changing import change_in_place, change_to_output
from code9cli.cli.failure import Failure
from code9cli.cli.inputs import Inputs
from code9cli.cli.noting import add_note
from code9cli.cli.options import Encoding, Files, Game, Ply, Write

EXAMPLES = ('code9 annotate game.c9n --ply 2 --mark dubious --comment "Too early" --write',)


def command(
    files: Files = None,
    ply: Ply = None,
    comment: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Add your comment at --ply; empty text removes it.")
    ] = None,
    mark: Annotated[
        str | None,
        typer.Option(
            metavar="SIGN",
            help="The sign, or good, mistake, brilliant, blunder, interesting, dubious or none.",
        ),
    ] = None,
    write: Write = False,
    game: Game = None,
    encoding: Encoding = None,
) -> None:
    """Add a note of your own."""
    if comment is None and mark is None:
        raise Failure("give --comment or --mark")
    with Inputs(files, encoding) as inputs:
        change = add_note(inputs, game, ply, comment, mark, write)
        (change_in_place if write else change_to_output)(inputs, change)
