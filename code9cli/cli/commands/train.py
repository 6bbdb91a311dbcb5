import sys
from collections.abc import Iterator
from itertools import chain, islice
from typing import Annotated

import typer

from code9cli.cli.failure import Failure
from code9cli.cli.inputs import STDIN, Inputs
from code9cli.cli.options import Encoding, offer_near_names, parse_name_option
from code9cli.cli.progress import ProgressBar
from code9cli.cli.prompt import Prompt
from code9cli.language import _
from code9cli.play.exercises import Exercise, built_in, exercises_in
from code9cli.play.training import TrainingSession
from code9cli.record.names import NearNames

EXAMPLES = ("code9 train", "code9 train games/ --player Ana", "code9 train puzzles.c9n --start 10")


def command(
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FILE]...", help="Puzzles or games; with none, the first lessons.", show_default=False
        ),
    ] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Only this player's mistakes.")] = None,
    start: Annotated[int, typer.Option(min=1, metavar="K", help="The number of the first exercise.")] = 1,
    encoding: Encoding = None,
) -> None:
    """Solve puzzles, or try again where games went wrong."""
    if not files:
        if player is not None:
            raise Failure(
                "--player picks mistakes from games", "name their files: code9 train games/ --player Ana"
            )
        _train(built_in(), start)
        return
    if STDIN in files:
        raise Failure("train reads your moves from standard input, so it needs a file")
    names = NearNames([] if player is None else [parse_name_option("--player", player)])

    def exercises() -> Iterator[Exercise]:
        for record in inputs.records():
            names.watch(record)
            with ProgressBar(None):
                found = list(exercises_in(record, player))
            yield from found
        offer_near_names(names)

    with Inputs(files, encoding) as inputs:
        _train(exercises(), start)


def _train(exercises: Iterator[Exercise], start: int) -> None:
    prompt, waiting = Prompt(), islice(enumerate(exercises, 1), min(start - 1, sys.maxsize), None)
    session = TrainingSession(prompt)
    if (first := next(waiting, None)) is None:
        prompt.say(_("There is nothing to train on: no puzzle, and no marked mistake."))
        return
    try:
        session.run(chain([first], waiting))
    finally:
        prompt.say(session.score())
