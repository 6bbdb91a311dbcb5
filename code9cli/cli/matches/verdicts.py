"""The verdicts of `--sprt` and `--min-score`, for a match that is being played or one that was saved."""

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
    if board.sprt and not board.verdict():
        name = next(iter(board.entries), "the first bot")
        output.finish()
        _require_fair_test(board)
        if board.verdict() is None and not board.sprt.is_stalled:
            advice = "it needs more games, or bounds that are further apart"
            raise Failure(
                f"the test has not yet settled whether {name} is better", advice, status=CHECK_FAILED
            )
        raise Failure(f"{name} was not accepted as better", status=CHECK_FAILED)


def require_score(board: Scoreboard, min_score: float) -> None:
    _require_fair_test(board)
    name, score = next(iter(board.entries)), board.earned_score()
    if score < min_score:
        raise Failure(f"{name} scored {score:.4g}, below --min-score {min_score:g}", status=CHECK_FAILED)


def _require_fair_test(board: Scoreboard) -> None:
    if name := board.failing_bot():
        forfeits = board.entries[name].forfeits
        raise Failure(
            f"there is no verdict, since {name} forfeited {forfeits} of {board.games} games",
            "correct that bot or, if it is only late, give it more --grace",
            CHECK_FAILED,
        )
