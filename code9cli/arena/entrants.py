"""What a BOT argument names: a built-in player, or a program to start."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from hashlib import file_digest
from itertools import chain, count, takewhile
from pathlib import PurePath
from random import Random
from typing import NamedTuple

from code9cli.arena.game import Player
from code9cli.arena.players import EnginePlayer, GreedyPlayer, RandomPlayer, computer
from code9cli.game.errors import Code9Error
from code9cli.game.wording import quoted
from code9cli.record.names import LEVELS, computer_name, level_of, name_key

BUILT_IN = ("random", "greedy", "engine")
LONGEST_NAME = 60
NODES_PER_MILLISECOND = 250
"""Turns a time into an effort that is the same on every machine, and that the compiled engine can make."""
_NAMED = re.compile(r"(\w[\w.+-]*)=(.*)", re.DOTALL)
_INTERPRETER = re.compile(r"(python|pypy)[\d.]*|py|node|deno|ruby|perl|php|lua|java|(ba|da|z)?sh|pwsh|env")


class Entrant(NamedTuple):
    name: str
    """For a program, the name that it goes by if it gives none."""
    command: tuple[str, ...] = ()
    nodes: int = 0
    """The effort of a built-in engine."""
    given_name: str = ""
    """From `NAME=BOT`. It comes before any other."""
    level: int = 0
    """That of `computer:LEVEL`."""
    checksum: str = ""
    """Of the script or the executable, if the command names it by its path."""


def built_in_player(entrant: Entrant, dice: Random) -> Player:
    """For an entrant with no command. None looks at a clock, so that its games repeat."""
    if entrant.level:
        return computer(entrant.level, dice, seconds=None)
    if entrant.nodes:
        return EnginePlayer(entrant.nodes)
    return GreedyPlayer(dice) if entrant.name == "greedy" else RandomPlayer(dice)


def parse_entrants(texts: Sequence[str], milliseconds: int) -> tuple[Entrant, ...]:
    """Raises Code9Error for what can already be told not to work."""
    entrants = tuple(parse_entrant(text, milliseconds) for text in texts)
    taken = set[str]()
    for name in (entrant.given_name for entrant in entrants if entrant.given_name):
        if name_key(name) in taken:
            raise _bad_bot(f"two bots are named {quoted(name)}", "names must differ by more than letter case")
        taken.add(name_key(name))
    return entrants


def parse_entrant(text: str, milliseconds: int) -> Entrant:
    named = _NAMED.fullmatch(text)
    if not named or os.path.isfile(text) or shutil.which(text.split()[0]):
        return _parse_bot(text, milliseconds)
    if len(named[1]) > LONGEST_NAME:
        raise _bad_bot(f"the name {quoted(named[1])} is longer than {LONGEST_NAME} characters")
    try:
        return _parse_bot(named[2], milliseconds)._replace(given_name=named[1])
    except Code9Error as error:
        if not (named[1].isupper() and " " in named[2]):
            raise
        raise _bad_bot(
            error.message, f'{named[1]}= names the bot; to set a variable, write "env {text}"'
        ) from None


def _parse_bot(text: str, milliseconds: int) -> Entrant:
    if text in BUILT_IN:
        return Entrant(text, nodes=milliseconds * NODES_PER_MILLISECOND if text == "engine" else 0)
    if text.startswith("engine:"):
        effort = re.fullmatch(r"engine:nodes=([1-9][0-9]{0,14})", text)
        if not effort:
            raise _bad_bot(f"{quoted(text)} is not a setting of the engine", "write engine:nodes=20000")
        return Entrant(text, nodes=int(effort[1]))
    if level := level_of(text):
        return Entrant(computer_name(level), level=level)
    if text.startswith("computer:"):
        advice = f"write {computer_name(LEVELS[0])} to {computer_name(LEVELS[-1])}"
        raise _bad_bot(f"{quoted(text)} is not a level of the computer", advice)
    words = [text] if os.path.isfile(text) else _split(text)
    if not words:
        raise _bad_bot("a bot's command is empty")
    if _is_for_our_python(words[0]):
        command = (sys.executable, *words)
    elif shutil.which(words[0]):
        command = tuple(words)
    else:
        raise cannot_start(words[0], *_why_not_found(words[0]))
    program = _program_in(words)
    # The name goes into the records.
    name = PurePath(program).stem.encode("utf-8", "replace").decode()[:LONGEST_NAME]
    return Entrant(name, command, checksum=_checksum(program))


def _is_for_our_python(program: str) -> bool:
    """A `.py` file is run by the Python that has code9cli, unless it is executable and names its own."""
    if not (program.lower().endswith(".py") and os.path.isfile(program) and os.access(program, os.R_OK)):
        return False
    with open(program, "rb") as script:
        return os.name == "nt" or not os.access(program, os.X_OK) or script.read(2) != b"#!"


def cannot_start(program: str, cause: str, advice: str = "") -> Code9Error:
    return _bad_bot(f"cannot start {quoted(program, 200)}: {cause}", advice)


def settled_names(entrants: Sequence[Entrant], heard: Sequence[str]) -> tuple[str, ...]:
    """`heard` are the names that the bots gave, if any. A name from the command line is never changed."""
    named_first = sorted(range(len(entrants)), key=lambda bot: not entrants[bot].given_name)
    names = distinct([entrants[bot].given_name or heard[bot] or entrants[bot].name for bot in named_first])
    return tuple(name for _, name in sorted(zip(named_first, names, strict=True)))


def distinct(names: Sequence[str]) -> list[str]:
    """The second `greedy` becomes `greedy-2`, and so does `Greedy`, which `stats` would take for the same."""
    given, chosen = set(map(name_key, names)), dict[str, str]()
    for name in names:
        spare = (f"{name}-{number}" for number in count(2) if name_key(f"{name}-{number}") not in given)
        choice = next(choice for choice in chain([name], spare) if name_key(choice) not in chosen)
        chosen[name_key(choice)] = choice
    return list(chosen.values())


def _bad_bot(message: str, advice: str = "") -> Code9Error:
    return Code9Error("bad-bot", message, advice)


def _split(text: str, windows: bool = os.name == "nt") -> list[str]:
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if windows:
        lexer.escape = ""
    try:
        return list(lexer)
    except ValueError:
        raise _bad_bot(f"the command {quoted(text)} has a quote or a backslash left open") from None


def _why_not_found(program: str) -> tuple[str, str]:
    if os.path.isdir(program):
        return "it is a folder", ""
    if program.lower().endswith(".c9n"):
        return "that is a record, not a bot", f"to save the games: code9 match BOT BOT -o {program}"
    if os.path.isfile(program):
        if os.name != "nt" and os.access(program, os.X_OK):
            return "it is not on the PATH", f"write ./{program}"
        return "it is not executable", f'make it so, or name what runs it: "sh {program}"'
    if program.lower().endswith(".py"):
        return "no such file", ""
    if near := get_close_matches(program.lower().partition(":")[0], (*BUILT_IN, "computer"), n=1):
        return "no such program", f"did you mean {near[0]}?"
    return (
        "no such program",
        "a bot is random, greedy, engine, engine:nodes=N, computer:LEVEL, or a command in quotes",
    )


def _program_in(words: list[str]) -> str:
    """Of `python bots/ada.py` it is `bots/ada.py`, but a program given as text goes by what runs it."""
    before_text = takewhile(lambda word: word not in ("-c", "-e"), words)
    # A variable that `env` sets may be a secret.
    files = [word for word in before_text if not (word.startswith("-") or "=" in word)] or ["bot"]
    stems = {word: PurePath(word).stem for word in files}
    return next((word for word in files if stems[word] and not _INTERPRETER.fullmatch(stems[word])), files[0])


def _checksum(path: str) -> str:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return ""
    with open(path, "rb") as file:
        return file_digest(file, "sha256").hexdigest()[:6]
