from enum import StrEnum
from typing import Annotated

import typer

from code9cli.cli import output
from code9cli.cli.inputs import pick_position
from code9cli.cli.options import Encoding, Files, GameNumber, Output, Ply, PositionWord
from code9cli.cli.output.progress import mention_plain_build
from code9cli.notation.json_writer import json_text
from code9cli.record.record import Record
from code9cli.review import ANALYSIS_NODES
from code9cli.review.analysis import Analysis, Candidate, analysis_of, draw_percentage, percentages

EXAMPLES = (
    "code9 analyse game.c9n",
    "code9 analyse game.c9n --ply 12 --time 2000",
    "code9 analyse game.c9n --format json | jq -r .best",
)
_LONGEST_TIME = 10**12


class AnalysisFormat(StrEnum):
    text = "text"
    json = "json"


def command(
    files: Files = None,
    game: GameNumber = None,
    ply: Ply = None,
    position: PositionWord = None,
    nodes: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help=f"The effort: {ANALYSIS_NODES} unless --time is given."),
    ] = None,
    time: Annotated[
        int | None, typer.Option(min=1, metavar="MS", help="Stop after this many milliseconds.")
    ] = None,
    lines: Annotated[int, typer.Option(min=1, metavar="N", help="How many of the best moves to give.")] = 3,
    format: Annotated[
        AnalysisFormat, typer.Option(help="For people, or as one JSON object.")
    ] = AnalysisFormat.text,
    encoding: Encoding = None,
    _output: Output = None,
) -> None:
    """Find the best moves in one position, with chances, leads, lines and proven wins."""

    with pick_position(files, encoding, game, ply, position) as record:
        if time is None:
            mention_plain_build(nodes)
            found = analysis_of(record, nodes or ANALYSIS_NODES, None, lines)
        else:
            found = analysis_of(record, nodes, min(time, _LONGEST_TIME) / 1000, lines)
        (_write_json if format is AnalysisFormat.json else _draw)(record, found)


def _draw(record: Record, found: Analysis) -> None:
    from code9cli.cli.output.console import draw, stdout_theme
    from code9cli.view.terminal.analysis import analysis_rows

    draw(analysis_rows(record, found, stdout_theme()))


def _write_json(record: Record, found: Analysis) -> None:
    data = {
        "position": str(record.position),
        "best": found.best,
        **_standing(found),
        "lines": [{"moves": line.moves, **_standing(line)} for line in found.lines],
        "nodes": found.nodes,
    }
    output.write(json_text(data) + "\n")


def _standing(found: Analysis | Candidate) -> dict[str, object]:
    win = found.win and {"suit": found.win[0], "turns": found.win[1]}
    draw = None if found.draw is None else draw_percentage(found.draw)
    return {"eval": percentages(found.chances), "lead": found.lead, "draw": draw, "win": win}
