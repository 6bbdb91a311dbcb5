from enum import StrEnum
from typing import Annotated

import typer

from code9cli.cli import output
from code9cli.cli.inputs import Inputs
from code9cli.cli.options import Encoding, Files
from code9cli.notation.json_writer import write_json
from code9cli.notation.text_writer import write_text

EXAMPLES = ("code9 convert game.c9n --to json",)


class Form(StrEnum):
    JSON = "json"
    C9N = "c9n"


def command(
    to: Annotated[Form, typer.Option(help="The form to write.", show_default=False)],
    files: Files = None,
    encoding: Encoding = None,
) -> None:
    """Write records in another form."""
    with Inputs(files, encoding) as inputs:
        write = write_json if to == Form.JSON else write_text
        for record in inputs.records():
            output.write(write(record))
