"""`code9 lsp`: the language server."""

import gc
from typing import Annotated

import typer

EXAMPLES = ("code9 lsp",)


def command(
    _stdio: Annotated[bool, typer.Option("--stdio", hidden=True, help="Some editors add this.")] = False,
) -> None:
    """Check, complete and format records in an editor, which starts this command itself."""
    from code9cli.lsp.server import server

    gc.freeze()  # The server collects after each keystroke, and need not look through its libraries again.
    server.start_io()
