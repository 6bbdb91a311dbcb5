"""`code9 replay`: the full-screen viewer on a terminal, and every ply as text or JSON in a pipe."""

import math
from enum import StrEnum
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from code9cli.cli import output
from code9cli.cli.failure import Failure
from code9cli.cli.inputs import NO_MOVES, Inputs, Shown, games_to_show
from code9cli.cli.options import Encoding, Files, Output
from code9cli.cli.output.progress import mention_plain_build
from code9cli.language import _, worded
from code9cli.notation.json_writer import json_text
from code9cli.record.record import Edit, Record, line_to
from code9cli.record.result_only import has_made_up_deal

if TYPE_CHECKING:
    from rich.console import Console

EXAMPLES = (
    "code9 replay game.c9n",
    "code9 match engine:nodes=1000 greedy --games 1 | code9 replay --auto 1",
    "code9 replay games/ --format json",
)


class ReplayFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


def command(
    files: Files = None,
    game: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="The game to start at, from 1; piped, the only one."),
    ] = None,
    ply: Annotated[
        str,
        typer.Option(
            metavar="N", help="The ply to start at: 0 is the deal, -1 the last, 7.1.9 in a variation."
        ),
    ] = "0",
    auto: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="Start in autoplay, with this many seconds for each move."),
    ] = None,
    review: Annotated[
        bool, typer.Option("--review", help="Review a game that has no review, as it opens. Changes no file.")
    ] = False,
    nodes: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Like --review, with this effort for each position."),
    ] = None,
    format: Annotated[
        ReplayFormat, typer.Option(help="With json, one object for each ply.")
    ] = ReplayFormat.TEXT,
    encoding: Encoding = None,
    _output: Output = None,
) -> None:
    """Step through games with the arrow keys, and try moves. When piped, print every ply."""
    if auto is not None and not 0 < auto < math.inf:
        raise Failure(_("--auto takes a number of seconds above 0"), _("as in --auto 0.5"))
    if format == ReplayFormat.JSON:
        with Inputs(files, encoding) as inputs:
            for shown in games_to_show(inputs, game, ply):
                if not has_made_up_deal(shown.record):
                    _write_json(shown)
        return
    from code9cli.cli.output.console import stdout_console

    console = stdout_console()
    prepare: Edit = partial(_reviewed, nodes) if review or nodes else lambda record: record
    if review or nodes:
        mention_plain_build(nodes)
    if output.is_terminal() and not console.is_dumb_terminal:
        from code9cli.cli.commands.replay.games import watch

        watch(files, encoding, game, ply, auto, console, prepare)
    else:
        with Inputs(files, encoding) as inputs:
            _print_plies(inputs, game, ply, console, prepare)


def _reviewed(nodes: int | None, record: Record) -> Record:
    """As `code9 review` would review it, so that the commands which that prints open what it showed."""
    from code9cli.cli.commands.annotate.reviewer import Effort

    return Effort(nodes).review(record) or record


def _write_json(shown: Shown) -> None:
    record = line_to(shown.record, shown.place)
    for ply, position in islice(enumerate(record.positions()), shown.place[-1], None):
        entry = {
            "record": shown.number,
            "ply": ply,
            "move": record.moves[ply - 1] if ply else None,
            "position": str(position),
            "legal": position.legal_moves(),
            "result": record.result if ply == len(record.moves) else "*",
            **shown.address._asdict(),
        }
        output.write(json_text(entry) + "\n")


def _print_plies(inputs: Inputs, game: int | None, ply: str, console: "Console", prepare: Edit) -> None:
    from code9cli.cli.output.console import draw
    from code9cli.view.terminal.sheet import frame_rows
    from code9cli.view.terminal.theme import Theme

    theme, has_moves = Theme.of(console), False
    for count, shown in enumerate(games_to_show(inputs, game, ply)):
        draw([[], []] if count else [], console)
        draw(
            frame_rows(
                line_to(prepare(shown.record), shown.place), shown.label, shown.place[-1], theme, shown.is_cut
            ),
            console,
        )
        has_moves = has_moves or bool(shown.record.moves)
    if not has_moves and not inputs.status:
        output.flush()
        output.say(worded(NO_MOVES))
