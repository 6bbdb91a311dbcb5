"""All that programs may rely on for ever. A line may be added to these snapshots, but never removed."""

import dataclasses
import inspect
import json
import pydoc
import re
import runpy
from functools import cached_property

import typer

import code9cli as c9
from code9cli.cli.main import build_app
from code9cli.record.diagnostics import ERROR_CODES, WARNING_CODES
from support import EXAMPLES, ROOT


def signature(function):
    """Names, kinds and defaults. Annotations print differently from one Python to the next."""
    parameters = inspect.signature(function).parameters.values()
    text = str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))
    return text.replace("(self, /", "(self")


def describe(name, thing):
    if not inspect.isclass(thing):
        yield name + signature(thing)
        return
    if thing is c9.Board:
        # Compiled methods have no signature to inspect.
        thing = runpy.run_path(ROOT / "code9cli/game/search_board.py")[name]
    yield f"class {name}({', '.join(base.__name__ for base in thing.__bases__)})"
    if "__init__" in vars(thing):
        yield f"    __init__{re.sub('<factory>', '{}', signature(thing.__init__))}"
    if dataclasses.is_dataclass(thing):
        yield from (f"    {field.name}" for field in dataclasses.fields(thing))
    for member, value in vars(thing).items():
        if not member.startswith("_") and isinstance(value, property | cached_property):
            yield f"    {member}"
        elif not member.startswith("_") and inspect.isfunction(value):
            yield f"    {member}{signature(value)}"


def test_library(snapshot):
    lines = [line for name in c9.__all__ for line in describe(name, getattr(c9, name))]
    assert "\n".join(lines) + "\n" == snapshot


def test_commands(snapshot):
    lines = []
    for name, command in sorted(typer.main.get_command(build_app()).commands.items()):
        lines.append(name)
        for parameter in command.params:
            choices = "|".join(getattr(parameter.type, "choices", ()))
            lines.append(f"    {' '.join(parameter.opts)} {choices}".rstrip())
    assert "\n".join(lines) + "\n" == snapshot


def test_diagnostic_codes(snapshot):
    lines = [f"error {code}" for code in sorted(ERROR_CODES)] + [f"warning {code}" for code in WARNING_CODES]
    assert "\n".join(lines) + "\n" == snapshot


def keys(data, path=""):
    if isinstance(data, list):
        return {key for item in data for key in keys(item, f"{path}[]")}
    if isinstance(data, dict):
        named = [("SUIT" if key in tuple("SHDC") else key, value) for key, value in data.items()]
        return {found for key, value in named for found in keys(value, f"{path}.{key}")}
    return {path}


def test_json_keys(code9, snapshot):
    games = EXAMPLES / "games"
    code9("match", "greedy", "random", "--games", 4, "--seed", 1, "-o", "match.c9n")
    calls = {
        "validate": ["validate", "-"],
        "replay": ["replay", games / "two-players.c9n"],
        "analyse": ["analyse", games / "two-players.c9n", "--ply", -2, "--nodes", 500],
        **{f"stats --by {by}": ["stats", games, "--by", by] for by in ("player", "seat")},
        "stats --by deal": ["stats", "match.c9n", games, "--by", "deal"],
        "stats --by match": ["stats", "match.c9n", "--by", "match", "--sprt", "0,30"],
    }
    lines = []
    for name, call in calls.items():
        printed = [json.loads(line) for line in code9(*call, "--format", "json").out.splitlines()]
        lines += [name, *(f"    {key}" for key in sorted({key for each in printed for key in keys(each)}))]
    assert "\n".join(lines) + "\n" == snapshot


def test_help_describes_every_public_name_in_both_builds():
    assert [
        name for name in c9.__all__ if callable(getattr(c9, name)) and not getattr(c9, name).__doc__
    ] == []
    assert "Takes back the last move" in pydoc.render_doc(c9.Board)
