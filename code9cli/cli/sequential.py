"""`--sprt`, for a match that is being played or one that was saved."""

from typing import Annotated

import typer

from code9cli.cli import output
from code9cli.cli.failure import CHECK_FAILED, Failure
from code9cli.collection.scoreboard import Scoreboard
from code9cli.collection.sprt import LARGEST_ELO, Sprt
from code9cli.game.wording import quoted

SprtBounds = Annotated[
    str | None,
    typer.Option(
        metavar="ELO0,ELO1",
        help="Test until it is settled whether the first bot is ELO1 better, or only ELO0.",
    ),
]


def parse_sprt_option(text: str | None) -> Sprt | None:
    if text is None:
        return None
    try:
        elo0, elo1 = map(float, text.strip("[] ").split(","))
    except ValueError:
        raise Failure(f"--sprt takes two numbers, not {quoted(text)}", "as in --sprt 0,30") from None
    if not -LARGEST_ELO <= elo0 < elo1 <= LARGEST_ELO:
        raise Failure(
            f"--sprt: the first bound must be the lower, and both within {LARGEST_ELO} of 0",
            "as in --sprt 0,30",
        )
    return Sprt(elo0, elo1)


def require_better(board: Scoreboard) -> None:
    if board.sprt and not board.sprt.is_better:
        name = next(iter(board.entries), "the first bot")
        output.finish()
        raise Failure(f"{name} was not accepted as better", status=CHECK_FAILED)
