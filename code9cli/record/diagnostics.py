"""The errors and warnings that reading reports, and the list of their codes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from code9cli.game.errors import Code9Error, Fault
from code9cli.game.wording import Phrase

WARNING_CODES = """guessed-encoding markdown-fence moves-in-comment no-result stray-text wrong-round-number
    unreadable-date differing-duplicate""".split()
ERROR_CODES = """not-c9n no-records several-records damaged-gzip bad-encoding too-large too-many-plies
    too-deep bad-tag bad-escape bad-move suit-before-rank bad-mark unclosed-comment unclosed-variation
    misplaced-variation stray-bracket bad-json missing-key unknown-key wrong-type wrong-square
    unknown-version duplicate-tag conflicting-tags no-deal no-order bad-order bad-seed seed-mismatch bad-deal
    duplicate-card bad-position player-not-playing bad-termination ambiguous-date
    ambiguous-player merge-conflict
    game-over needless-pass empty-square card-gone out-of-turn off-not-on-edge off-out-of-order not-adjacent
    capture-empty-square capture-own-suit capture-too-high ambiguous-move bad-result result-mismatch
    unfinished-win""".split()


@dataclass(frozen=True)
class Diagnostic:
    """An error or a warning about the input. `str()` gives "file:line:column: severity[code]: message".

    `line`, `column` and `record` count from 1. `code` is from spec/diagnostics.md. `help` may be empty.
    """

    file: str
    line: int
    column: int
    record: int
    severity: Literal["error", "warning"]
    code: str
    message: str
    help: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.severity}[{self.code}]: {self.message}"


class Finding(NamedTuple):
    """A diagnostic, with the excerpt of the input that is shown under it."""

    diagnostic: Diagnostic
    excerpt: str = ""
    """The faulty line, or the part of a long one round the fault."""
    caret: int = 0
    width: int = 1
    fault: Fault | None = None
    """The cause, with its translatable message and, for an illegal move, the position and the cards."""
    end: tuple[int, int] | None = None
    """The line and the column just past the fault. None if it concerns no text, as with an empty input."""

    @property
    def phrases(self) -> Sequence[Phrase | str]:
        """The message and each line of help, translatable if they can be."""
        return self.fault.phrases if self.fault else [self.diagnostic.message, self.diagnostic.help]

    def excerpt_parts(self) -> tuple[str, str, str]:
        """What stands before the fault, at it and after it."""
        start, end = self.caret, self.caret + self.width
        return self.excerpt[:start], self.excerpt[start:end], self.excerpt[end:]


class BadRecord(Code9Error):
    """A record can't be read. `diagnostic` says where and why."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic.code, diagnostic.message, diagnostic.help)
        self.args = (diagnostic,)
        self.diagnostic = diagnostic

    def __str__(self) -> str:
        return str(self.diagnostic)
