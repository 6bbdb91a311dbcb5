"""What is raised when input is wrong."""

from collections.abc import Sequence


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
    position = ""
    """The position in which the move was tried."""

    def placed(self, at: int, width: int = 1) -> "Fault":
        """Say where the fault is, unless that is already known."""
        if self.at < 0:
            self.at, self.width = at, width
        return self


def quoted(text: str, longest: int = 40) -> str:
    """A user's text, short enough for a message, and valid Unicode."""
    start = text[:longest].encode(errors="backslashreplace").decode()
    return f"'{start}'" if len(text) <= longest else f"'{start}...'"


def listed(words: Sequence[str], joiner: str = "or") -> str:
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
