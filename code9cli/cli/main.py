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
from code9cli.cli.failure import INTERRUPTED, WRONG_CALL, Failure, OutputClosed, Terminated
from code9cli.cli.usage import Subcommand
from code9cli.files.causes import cause_of
from code9cli.files.interrupts import ENDING_SIGNALS
from code9cli.game.errors import Code9Error
from code9cli.language import _, language, using_language
from code9cli.view.error_text import explain


def _print_version(wanted: bool) -> None:
    if wanted:
        from code9cli.cli.output.progress import mention_compile_error

        output.write(f"code9 {VERSION} ({BUILD})\n")
        mention_compile_error()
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
                    app.command(
                        spelling,
                        cls=Subcommand,
                        epilog=epilog,
                        rich_help_panel=group,
                        hidden=spelling != name,
                    )(module.command)
    return app


def run(arguments: list[str]) -> int:
    """Runs one call, and returns its exit status."""
    try:
        # Asking the environment again for every message would slow a long export.
        with using_language(language()):
            return _call(arguments)
    except KeyboardInterrupt as interrupt:
        return _signal_status(interrupt) or INTERRUPTED
    except Failure as failure:
        output.complain(failure.message, failure.help)
        return failure.status
    except Code9Error as error:
        output.complain(*explain(error))
    except OSError as error:
        output.complain(f"{error.filename}: {cause_of(error)}" if error.filename else cause_of(error))
    except MemoryError:
        output.complain(_("out of memory"))
    return WRONG_CALL


def _call(arguments: list[str]) -> int:
    first = ALIASES.get(arguments[0], arguments[0]) if arguments else ""
    if first.endswith((".c9n", ".gz", ".json", ".jsonl")):
        raise Failure(_("a command comes before the file"), _("try: code9 show {path}", path=first))
    if "--install-completion" in arguments:
        _refuse_powershell()
    is_command = any(first in names for names in GROUPS.values())
    status = 0
    with suppress(OutputClosed):
        try:
            build_app(first if is_command or first == "--version" else None)(arguments, prog_name="code9")
        except SystemExit as ending:
            status = _signal_status(ending) or int(ending.code or 0)
        finally:
            output.flush()
    return status


def _refuse_powershell() -> None:
    """There Typer's installer would set the execution policy to Unrestricted."""
    import shellingham  # type: ignore[import-untyped]

    with suppress(shellingham.ShellDetectionFailure):
        if shellingham.detect_shell()[0] in ("powershell", "pwsh"):
            raise Failure(
                "--install-completion would have to change PowerShell's execution policy",
                "for Tab in this window: code9 --show-completion | Out-String | Invoke-Expression\n"
                "if your policy lets a profile run, put that line in your $profile",
            )


def _signal_status(error: BaseException | None) -> int | None:
    """Typer turns every interrupt into exit status 130, so the signal is looked for among the causes."""
    if error is None:
        return None
    return error.status if isinstance(error, Terminated) else _signal_status(error.__context__)


def prepare_streams() -> None:
    """Output never fails for a closed stream, or for a character that its encoding lacks."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
        with suppress(AttributeError):
            getattr(sys, name).reconfigure(errors="backslashreplace")


def end_tidily_on_signals() -> None:
    """SIGTERM and SIGHUP act like Ctrl-C, unless they are ignored, as under nohup."""

    def terminate(number: int, frame: object) -> None:
        if number != signal.SIGTERM:
            # A closing terminal sends SIGHUP twice, and the second must not cut the tidying short.
            signal.signal(number, lambda *ignored: None)
        raise Terminated(number)

    for number in ENDING_SIGNALS:
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, terminate)
