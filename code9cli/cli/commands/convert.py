"""`code9 convert`: writes records as a web page, Markdown, a picture, CSV, JSON or C9N."""

import os
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain
from typing import Annotated

import typer

from code9cli.cli import output
from code9cli.cli.failure import Failure
from code9cli.cli.inputs import Inputs, pick_place, pick_record
from code9cli.cli.options import Encoding, Files, GameNumber, Output, Ply
from code9cli.files.read import addressed_records
from code9cli.game.wording import one_of, quoted
from code9cli.language import _
from code9cli.notation.json_writer import write_json
from code9cli.notation.text_writer import write_text
from code9cli.record.record import Record, line_to
from code9cli.record.result_only import require_real_deal

EXAMPLES = (
    "code9 convert game.c9n -o game.html",
    "code9 convert puzzles.c9n -o homework.html",
    "code9 convert games/ -o games.csv",
    "code9 convert game.c9n --ply 12 -o position.svg",
    "code9 convert game.c9n --to markdown",
)


class Form(StrEnum):
    JSON = "json"
    C9N = "c9n"
    CSV = "csv"
    SVG = "svg"
    HTML = "html"
    MARKDOWN = "markdown"


_FORMS_BY_SUFFIX = {f".{form}": form for form in Form} | {
    ".htm": Form.HTML,
    ".jsonl": Form.JSON,
    ".md": Form.MARKDOWN,
}


class CsvRow(StrEnum):
    GAME = "game"
    MOVE = "move"


def command(
    files: Files = None,
    to: Annotated[
        Form | None, typer.Option(help="The form to write; by default, the one that the name after -o says.")
    ] = None,
    by: Annotated[
        CsvRow | None, typer.Option(help="What a row of CSV stands for; by default, a game.")
    ] = None,
    game: GameNumber = None,
    ply: Ply = None,
    answers: Annotated[
        bool | None,
        typer.Option(
            "--answers/--no-answers",
            help="For a page of puzzles: print it with a sheet of answers, or never show one.",
            show_default=False,
        ),
    ] = None,
    encoding: Encoding = None,
    _output: Output = None,
) -> None:
    """Write records as a web page, Markdown, a picture, a spreadsheet, JSON or C9N."""
    to = to or form_of(_output)
    if by is not None and to != Form.CSV:
        raise Failure(_("--by goes with --to csv only"))
    if ply is not None and to != Form.SVG:
        raise Failure(_("--ply goes with --to svg only"), _("the other forms hold whole games"))
    if answers is not None and to != Form.HTML:
        raise Failure(_("--answers and --no-answers go with --to html only"))
    with Inputs(files, encoding) as inputs:
        if to == Form.SVG:
            output.write(_picture(inputs, game, ply))
        else:
            for part in _converted(_records(inputs, game, to), to, by, answers):
                output.write(part)


def form_of(path: str | None) -> Form:
    suffix = os.path.splitext((path or "").lower().removesuffix(".gz"))[1]
    if suffix and suffix not in _FORMS_BY_SUFFIX:
        endings = one_of(sorted(_FORMS_BY_SUFFIX))
        raise Failure(
            _("convert does not write {ending} files", ending=quoted(suffix)),
            _("end the name in {endings}", endings=endings),
        )
    if not suffix:
        advice = _("add --to with {choices}, or name a file, as in -o game.html", choices=one_of(list(Form)))
        raise Failure(_("it is not clear which form to write"), advice)
    return _FORMS_BY_SUFFIX[suffix]


# Each form imports only what it needs, so that JSON and C9N start quickly.


def _records(inputs: Inputs, game: int | None, to: Form) -> Iterable[Record]:
    if game is not None:
        return [pick_record(inputs, game)]
    return addressed_records(inputs.readings()) if to == Form.CSV else inputs.records()


def _converted(records: Iterable[Record], to: Form, by: CsvRow | None, answers: bool | None) -> Iterable[str]:
    if to == Form.CSV:
        from code9cli.view.export.spreadsheet import games_csv, moves_csv

        return moves_csv(records) if by == CsvRow.MOVE else games_csv(records)
    if to == Form.MARKDOWN:
        from code9cli.view.export.markdown import game_markdown

        return map(game_markdown, records)
    if to == Form.HTML:
        return _page(iter(records), answers)
    return map(write_json if to == Form.JSON else write_text, records)


def _page(records: Iterator[Record], answers: bool | None) -> Iterator[str]:
    """Homework if every record is a puzzle, and otherwise the viewer."""
    from code9cli.learn.solution import is_puzzle
    from code9cli.view.web.page import homework_html, page_html

    first = []
    for record in records:
        first.append(record)
        if not is_puzzle(record):
            break
    if not first:
        output.warn(_("the page is empty, since there was no game or puzzle to put on it"))
    if first and is_puzzle(first[-1]):
        return homework_html(first, answers)
    if answers is False and first:
        raise Failure(_("record {number} is not a puzzle, so its moves can't be hidden", number=len(first)))

    def with_warning() -> Iterator[Record]:
        has_puzzles = False
        for record in chain(first, records):
            has_puzzles = has_puzzles or is_puzzle(record)
            yield record
        if has_puzzles:
            output.warn(
                _(
                    "record {number} is not a puzzle, so the page shows the puzzles' answers",
                    number=len(first),
                ),
                _("for homework, convert the puzzles alone; each needs Position and Idea tags"),
            )

    return page_html(with_warning())


def _picture(inputs: Inputs, game: int | None, ply: str | None) -> str:
    from code9cli.view.web.picture import position_svg

    record = require_real_deal(pick_record(inputs, game))
    place = pick_place(record, ply)
    return position_svg(line_to(record, place), place[-1])
