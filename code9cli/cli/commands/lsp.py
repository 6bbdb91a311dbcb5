"""`code9 lsp`: the language server."""

from typing import Annotated

import typer

EXAMPLES = ("code9 lsp",)


def command(
    _stdio: Annotated[bool, typer.Option("--stdio", hidden=True, help="Some editors add this.")] = False,
) -> None:
    """Check, complete and format records in an editor, which starts this command itself."""
    from code9cli.lsp.server import server

    server.start_io()
