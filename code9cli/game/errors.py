"""The exceptions for wrong input."""

from collections.abc import Sequence
from typing import Any, Self, TypeVar

from code9cli.game.wording import Phrase

T = TypeVar("T")


class Code9Error(ValueError):
    """Something given to the library is wrong.

    `code` names the kind of error, from spec/diagnostics.md. `message` says what is wrong and `help`, which
    may be empty, what to do about it. Both are always in English.
    """

    def __init__(self, code: str, message: str | Phrase, help: str | Phrase = "") -> None:
        super().__init__(code, str(message), str(help))
        self.code = code
        self.message = str(message)
        self.help = str(help)
        self.phrases = [message, help] if help else [message]
        """The message and then each line of help, for translating."""

    def __str__(self) -> str:
        return f"{self.message} ({self.help})" if self.help else self.message


class IllegalMove(Code9Error):
    """A move can't be read, or the rules don't allow it."""


class Fault(Code9Error):
    """An error or warning that may become a diagnostic. The reader adds its offset in the text."""

    at = -1
    width = 1
    cards: Sequence[int] = ()
    """The cards that an illegal move involves."""
    position: Any = None
    """The position in which the move was tried."""
    misspelt_tag: tuple[str, str] | None = None
    """For a tag that is missing: the name that was probably typed for it, and the right one."""

    def advise(self, *lines: str | Phrase) -> Self:
        """Adds the lines of help that it doesn't have yet."""
        known = set(map(str, self.phrases))
        self.phrases += tuple(line for line in lines if str(line) not in known)
        self.help = "\n".join(map(str, self.phrases[1:]))
        return self

    def placed(self, at: int, width: int = 1) -> Self:
        """Sets the offset and width, unless they are already set."""
        if self.at < 0:
            self.at, self.width = at, width
        return self

    def detached(self) -> Self:
        """Forgets where it was raised, for keeping: a traceback holds every frame, and so the whole text."""
        self.__traceback__ = self.__context__ = self.__cause__ = None
        return self

    def as_illegal_move(self) -> IllegalMove:
        """The same error, as the library raises it."""
        error = IllegalMove(self.code, self.message, self.help)
        error.phrases = self.phrases
        return error


def require_type(argument: T, kind: type, name: str) -> T:
    """Returns a library call's argument, or raises a TypeError that names it."""
    if not isinstance(argument, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {type(argument).__name__}")
    return argument
