"""Users' text stays text: nothing in it may act on a terminal or reorder what stands round it."""

import os
import re

from code9cli.game.patterns import lazy_pattern
from code9cli.notation.grammar import CONTROLS

_ACTIVE = lazy_pattern(f"[{CONTROLS}\n\u061c\u200e\u200f\ud800-\udfff]")

_CI_COMMAND = lazy_pattern(r"^([^\S\n]*)(?=::)|(##(?:vso)?)(?=\[)", re.MULTILINE)


def visible(text: str) -> str:
    """One line, in which tabs are spaces and all other controls are spelt out as in C9N."""
    if text.isprintable():
        return text
    return _ACTIVE.sub(lambda found: " " if found[0] == "\t" else f"\\u{{{ord(found[0]):X}}}", text)


def visible_lines(text: str) -> str:
    """Like `visible`, but line breaks stay."""
    if text.replace("\n", " ").isprintable():
        return text
    return "\n".join(map(visible, text.replace("\r\n", "\n").split("\n")))


def inert_in_logs(lines: str) -> str:
    """A backslash breaks up what GitHub or Azure would run as a command: `::` opening a line, and `##[`."""
    return _CI_COMMAND.sub(r"\1\2\\", lines) if "::" in lines or "##" in lines else lines


def command_line(words: list[str]) -> str:
    """A command for the user to paste, quoted for this system's shell."""
    import shlex
    import subprocess  # which is slow to import

    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
