"""What reading has to say about a record, and the catalogue of its codes."""

from dataclasses import dataclass
from typing import Literal

from code9cli.game.errors import Code9Error

WARNING_CODES = (
    *("guessed-encoding", "markdown-fence", "moves-in-comment"),
    *("no-result", "stray-text", "wrong-round-number"),
    *("unreadable-date", "differing-duplicate"),
)
ERROR_CODES = (
    *(
        "bad-encoding",
        "damaged-gzip",
        "no-records",
        "several-records",
        "not-c9n",
        "too-deep",
        "too-large",
        "too-many-plies",
    ),
    *("bad-escape", "bad-mark", "bad-move", "bad-tag", "misplaced-variation", "stray-bracket"),
    *("suit-before-rank", "unclosed-comment", "unclosed-variation"),
    *("bad-json", "missing-key", "unknown-key", "wrong-type", "wrong-square"),
    *("bad-deal", "bad-order", "bad-position", "bad-seed", "bad-termination", "conflicting-tags"),
    *("duplicate-card", "duplicate-tag", "no-deal", "no-order", "player-not-playing", "seed-mismatch"),
    *("unknown-version", "ambiguous-date"),
    *("ambiguous-move", "capture-empty-square", "capture-own-suit", "capture-too-high", "card-gone"),
    *("empty-square", "game-over", "needless-pass", "not-adjacent", "off-not-on-edge", "off-out-of-order"),
    *("out-of-turn", "bad-result", "result-mismatch", "unfinished-win"),
)


@dataclass(frozen=True)
class Diagnostic:
    """One fault in the input. Lines, columns and records count from 1. `str()` is a line for editors."""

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


@dataclass(frozen=True)
class Finding:
    """A diagnostic, with what it takes to draw it."""

    diagnostic: Diagnostic
    excerpt: str = ""
    """The faulty line, or the part of a long one round the fault."""
    caret: int = 0
    width: int = 1
    position: str = ""
    """The position in which an illegal move was tried."""


class BadRecord(Code9Error):
    """A record can't be read. `diagnostic` says where and why."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic.code, diagnostic.message, diagnostic.help)
        self.args = (diagnostic,)
        self.diagnostic = diagnostic

    def __str__(self) -> str:
        return str(self.diagnostic)
