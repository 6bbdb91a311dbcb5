"""`code9 lsp`: the language server."""

import gc
import signal
from typing import Annotated

import typer

from code9cli.files.interrupts import ENDING_SIGNALS

EXAMPLES = ("code9 lsp",)


def command(
    _stdio: Annotated[bool, typer.Option("--stdio", hidden=True, help="Some editors add this.")] = False,
) -> None:
    """Check, complete and format records in an editor, which starts this command itself."""
    from code9cli.lsp.server import serve

    # There is nothing to tidy away, and a tidy end would wait for the thread that is reading the input.
    for number in {*ENDING_SIGNALS, signal.SIGINT}:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)
    gc.freeze()  # Otherwise each full collection would look through the libraries again.
    if not serve():
        raise SystemExit(1)  # as the protocol asks
