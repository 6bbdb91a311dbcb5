"""What is raised when input is wrong."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from code9cli.game.wording import Phrase

if TYPE_CHECKING:
    from code9cli.game.position import Position


class Code9Error(ValueError):
    """Something given to the library is wrong. `code` is one of those in spec/diagnostics.md."""

    def __init__(self, code: str, message: str, help: str = "") -> None:
        super().__init__(code, message, help)
        self.code = code
        self.message = message
        self.help = help

    def __str__(self) -> str:
        return f"{self.message} ({self.help})" if self.help else self.message


class IllegalMove(Code9Error):
    """A move can't be read, or the rules don't allow it."""


class Fault(Code9Error):
    """An error or warning on its way to a diagnostic. Whoever knows its place fills that in."""

    at = -1
    width = 1
    cards: Sequence[int] = ()
    """The cards that an illegal move involves."""
    position: "Position | None" = None
    """Where the move was tried."""

    def __init__(self, code: str, message: str | Phrase, help: str | Phrase = "") -> None:
        super().__init__(code, str(message), str(help))
        self.phrases = [message, help] if help else [message]
        """The message and then each line of help, not yet worded."""

    def advise(self, *lines: str | Phrase) -> "Fault":
        """Adds lines of help."""
        self.phrases += lines
        self.help = "\n".join(map(str, self.phrases[1:]))
        return self

    def placed(self, at: int, width: int = 1) -> "Fault":
        """Say where the fault is, unless that is already known."""
        if self.at < 0:
            self.at, self.width = at, width
        return self


def reason(error: OSError) -> str:
    text = error.strerror or str(error)
    return text[:1].lower() + text[1:]
