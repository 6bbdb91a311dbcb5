from enum import StrEnum
from typing import Annotated

import typer

from code9cli.cli import output
from code9cli.cli.inputs import pick_position
from code9cli.cli.options import Encoding, Files, Game, Ply, PositionWord
from code9cli.cli.progress import mention_slow_build
from code9cli.engine.engine import Win
from code9cli.notation.json_writer import json_text
from code9cli.record.record import Record
from code9cli.review.analysis import Advice, advise

EXAMPLES = (
    "code9 analyse game.c9n",
    "code9 analyse game.c9n --ply 12 --time 2000",
    "code9 analyse game.c9n --format json | jq -r .best",
)
_DEFAULT_NODES = 200_000
_LONGEST_TIME = 10**12


class Format(StrEnum):
    text = "text"
    json = "json"


def command(
    files: Files = None,
    game: Game = None,
    ply: Ply = None,
    position: PositionWord = None,
    nodes: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help=f"The effort: {_DEFAULT_NODES} unless --time is given."),
    ] = None,
    time: Annotated[
        int | None, typer.Option(min=1, metavar="MS", help="Stop after this many milliseconds.")
    ] = None,
    format: Annotated[Format, typer.Option(help="For people, or as one JSON object.")] = Format.text,
    encoding: Encoding = None,
) -> None:
    """Find the best moves in one position, with chances, lines and proven wins."""

    with pick_position(files, encoding, game, ply, position) as record:
        if time is None:
            mention_slow_build()
            advice = advise(record, nodes or _DEFAULT_NODES, None)
        else:
            advice = advise(record, nodes, min(time, _LONGEST_TIME) / 1000)
        (_write_json if format is Format.json else _draw)(record, advice)


def _draw(record: Record, advice: Advice) -> None:
    from code9cli.cli.console import draw, stdout_console
    from code9cli.view.terminal.analysis import advice_rows
    from code9cli.view.terminal.theme import Theme

    console = stdout_console()
    draw(advice_rows(record, advice, Theme.of(console)), console)


def _write_json(record: Record, advice: Advice) -> None:
    found = {
        "position": str(record.position),
        "best": advice.options[0].moves[0] if advice.options else None,
        "eval": advice.chances,
        "win": _win_json(advice.win),
        "lines": [
            {"moves": option.moves, "eval": option.chances, "win": _win_json(option.win)}
            for option in advice.options
        ],
        "nodes": advice.nodes,
    }
    output.write(json_text(found) + "\n")


def _win_json(win: Win | None) -> dict[str, object] | None:
    return None if win is None else {"suit": win.suit, "turns": win.turns}
