"""Gets the players' lines: from a prompt that completes moves, or from a pipe."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import Protocol

from code9cli.cli import output
from code9cli.view.safe_text import visible

_LONGEST_LINE = 1 << 16


class Keyboard(Protocol):
    def ask(self, prompt: str, moves: Sequence[str], commands: Sequence[str]) -> str:
        """One line, which may be empty. Raises EOFError at the end of the input."""


def is_at_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def open_keyboard(has_news: Callable[[], bool]) -> Keyboard:
    """A prompt with nothing typed gives an empty line as soon as `has_news` says so."""
    is_capable = is_at_terminal() and os.environ.get("TERM", "") not in ("dumb", "unknown")
    if not is_capable:
        return _Lines()
    from code9cli.cli.playing.prompt import Prompt

    return Prompt(has_news)


class _Lines:
    def ask(self, prompt: str, moves: Sequence[str], commands: Sequence[str]) -> str:
        output.write_for_people(prompt)
        output.flush()
        data = sys.stdin.buffer.readline(_LONGEST_LINE) if sys.stdin else b""
        line = data.decode("utf-8-sig", "replace").strip()
        if not (data and is_at_terminal()):
            output.write_for_people(f"{visible(line[:200])}\n")
        if not data:
            raise EOFError
        return line
