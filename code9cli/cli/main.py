"""Puts the commands together, and turns every way of ending into an exit status."""

import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from typing import Annotated

import typer

from code9cli.build import BUILD, VERSION
from code9cli.cli import output
from code9cli.cli.commands import ALIASES, EXAMPLES, GROUPS
from code9cli.cli.failure import INTERRUPTED, TERMINATED, WRONG_CALL, Failure, OutputClosed, Terminated
from code9cli.game.errors import Code9Error, reason
from code9cli.language import language


def _print_version(wanted: bool) -> None:
    if wanted:
        output.write(f"code9 {VERSION} ({BUILD})\n")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", is_eager=True, callback=_print_version, help="Show the version and build."),
    ] = False,
) -> None:
    """Deal, record, check, replay and review games of Code 9 Attack, the card game by José Adrião."""


def _epilog(examples: tuple[str, ...]) -> str:
    return "\n\n".join(f"$ {example}" for example in examples)


def build_app(only: str | None = None) -> typer.Typer:
    """With `only`, just that command is loaded, which is what makes a call start quickly."""
    app = typer.Typer(
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(epilog=_epilog(EXAMPLES))(_root)
    for group, names in GROUPS.items():
        for name in names:
            if only in (None, name):
                module = import_module(f"code9cli.cli.commands.{name}")
                for spelling in (name, *(alias for alias in ALIASES if ALIASES[alias] == name)):
                    epilog = _epilog(module.EXAMPLES)
                    app.command(spelling, epilog=epilog, rich_help_panel=group, hidden=spelling != name)(
                        module.command
                    )
    return app


def run(arguments: list[str]) -> int:
    """Runs one call, and returns its exit status."""
    language.cache_clear()
    status = WRONG_CALL
    try:
        status = _run(arguments)
    finally:
        status = output.close_file(status)
    return status


def _run(arguments: list[str]) -> int:
    first = ALIASES.get(arguments[0], arguments[0]) if arguments else ""
    status = 0
    try:
        try:
            if first.endswith((".c9n", ".gz", ".json", ".jsonl")):
                raise Failure("a command comes before the file", f"try: code9 show {first}")
            is_command = any(first in names for names in GROUPS.values())
            build_app(first if is_command or first == "--version" else None)(arguments, prog_name="code9")
        except SystemExit as ending:
            status = TERMINATED if _was_terminated(ending) else int(ending.code or 0)
        finally:
            output.flush()
    except OutputClosed:
        pass
    except KeyboardInterrupt as interrupt:
        return TERMINATED if _was_terminated(interrupt) else INTERRUPTED
    except Failure as failure:
        output.complain(str(failure), failure.help)
        return failure.status
    except Code9Error as error:
        output.complain(error.message, error.help)
        return WRONG_CALL
    except OSError as error:
        output.complain(f"{error.filename}: {reason(error)}" if error.filename else reason(error))
        return WRONG_CALL
    except MemoryError:
        output.complain("out of memory")
        return WRONG_CALL
    return status


def _was_terminated(error: BaseException | None) -> bool:
    """Typer turns every interrupt into the same exit, with the cause behind it."""
    return error is not None and (isinstance(error, Terminated) or _was_terminated(error.__context__))


def prepare_streams() -> None:
    """Output never fails for a closed stream, or for a character that its encoding lacks."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
        with suppress(AttributeError):
            getattr(sys, name).reconfigure(errors="backslashreplace")


def end_tidily_on_sigterm() -> None:
    def terminate(*_: object) -> None:
        raise Terminated

    if signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
        signal.signal(signal.SIGTERM, terminate)
