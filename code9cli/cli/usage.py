"""What every command does with its command line, beyond what Typer does."""

import os
from collections import Counter
from typing import TYPE_CHECKING, Any

from typer._click import Context, exceptions
from typer.core import TyperCommand, TyperOption

from code9cli.cli import output
from code9cli.cli.commands import ALIASES
from code9cli.cli.failure import Failure
from code9cli.cli.options import at_most_one
from code9cli.game.wording import one_of, quoted
from code9cli.language import _, language

if TYPE_CHECKING:
    from code9cli.cli.output.file import OutputFile

OUTPUT_OPTIONS = ("--output", "--summary", "--transcript")


def is_forced(call: Context) -> bool:
    return bool(call.meta.get("force"))


class Subcommand(TyperCommand):
    """Warns of a repeated option, translates Typer's usage errors, and guards and finishes the output."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if any(parameter.opts[0] in OUTPUT_OPTIONS for parameter in self.params):
            help = "Replace the output file even if it holds work that would be lost."
            self.params.append(TyperOption(param_decls=["--force"], is_flag=True, default=False, help=help))

    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        try:
            if not ctx.resilient_parsing:  # which is shell completion
                self._warn_of_repeats(ctx, args.copy())
            return super().parse_args(ctx, args)
        except exceptions.UsageError as error:
            if language() == "en":
                raise
            advice = _("`{command} --help` lists the options", command=ctx.command_path)
            raise Failure(_translated(error), advice) from None

    def invoke(self, ctx: Context) -> Any:
        ctx.meta["force"] = ctx.params.pop("force", False)
        # `match` and `tournament` have an `output` of their own, to which they add game by game.
        path = ctx.params.get("_output")
        at_most_one(write=ctx.params.get("write"), output=None if path == "-" else path)
        with output.sent_to(path) as file:
            if not is_forced(ctx):
                self._protect_files(ctx, file)
            super().invoke(ctx)
            output.finish()

    def _protect_files(self, ctx: Context, file: "OutputFile | None") -> None:
        outputs, inputs = dict[str, str](), list[str]()
        for parameter in self.params:
            if value := ctx.params.get(parameter.name or ""):
                if parameter.opts[0] in OUTPUT_OPTIONS:
                    outputs[parameter.opts[0]] = value
                elif "FILE" in (parameter.metavar or ""):
                    inputs += [value] if isinstance(value, str) else value
        if any(map(os.path.isfile, outputs.values())):
            from code9cli.cli.output.overwriting import protect_files  # only now is there anything to lose

            command = ALIASES.get(self.name or "", self.name or "")
            check = protect_files(command, ctx.params, outputs, inputs)
            if file:
                file.check_result = check

    def _warn_of_repeats(self, ctx: Context, args: list[str]) -> None:
        """Not an error, since scripts override an option by giving it again."""
        values, _rest, given = self.make_parser(ctx).parse_args(args)
        for option, times in Counter(given).items():
            if times > 1 and isinstance(option, TyperOption) and not (option.multiple or option.is_flag):
                output.warn(
                    _(
                        "{option} is given {times} times, but only the last counts: {value}",
                        option=option.opts[0],
                        times=times,
                        value=quoted(values[option.name or ""]),
                    )
                )


def _translated(error: exceptions.UsageError) -> str:
    """Typer has its sentences in English only."""
    if isinstance(error, exceptions.NoSuchOption):
        message = _("there is no option {option}", option=error.option_name)
        near = error.possibilities and _("did you mean {guess}?", guess=one_of(error.possibilities))
        return f"{message}; {near}" if near else message
    if isinstance(error, exceptions.BadOptionUsage):
        if "requires" in error.message:
            return _("{option} needs a value", option=error.option_name)
        return _("{option} takes no value", option=error.option_name)
    if not isinstance(error, exceptions.BadParameter) or error.param is None:
        return _("there are too many arguments")
    name, kind = error.param.get_error_hint(error.ctx), error.param.type  # type: ignore[arg-type]
    if isinstance(error, exceptions.MissingParameter):
        return _("{option} needs a value", option=name)
    if choices := getattr(kind, "choices", None):
        return _("{option} must be {choices}", option=name, choices=one_of(choices))
    low, high = getattr(kind, "min", None), getattr(kind, "max", None)
    if low is None:
        return _("{option} must be a number", option=name)
    if high is None:
        return _("{option} must be a number from {low} up", option=name, low=low)
    return _("{option} must be a number from {low} to {high}", option=name, low=low, high=high)
