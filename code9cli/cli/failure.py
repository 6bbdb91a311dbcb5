"""The exit statuses, and the exceptions that end a command early."""

import signal

from code9cli.game.errors import Code9Error
from code9cli.game.wording import Phrase
from code9cli.language import _
from code9cli.view.error_text import explain

CHECK_FAILED = 1
WRONG_CALL = 2
INTERRUPTED = 130


class Failure(Exception):
    """Ends the command with one message on standard error. A Phrase is translated."""

    def __init__(self, message: str | Phrase, help: str | Phrase = "", status: int = WRONG_CALL) -> None:
        super().__init__(message)
        self.message = message
        self.help = help
        self.status = status

    @classmethod
    def of(cls, error: Code9Error, place: str = "", status: int = WRONG_CALL) -> "Failure":
        """The library's error in the player's language, after `place` and a colon."""
        message, help = explain(error)
        return cls(f"{place}: {message}" if place else message, help, status)


def refusal(message: str, advice: str = "") -> Failure:
    """For an output file that may not be replaced."""
    advice = advice or _("write to another file")
    return Failure(message, advice + "\n" + _("to replace it all the same, add --force"))


class Terminated(KeyboardInterrupt):
    """SIGTERM or SIGHUP, which end a command as tidily as Ctrl-C does."""

    def __init__(self, number: int = signal.SIGTERM) -> None:
        super().__init__(number)
        self.status = 128 + number


class OutputClosed(Exception):
    """The reader of the output has stopped, as `head` does. That is no failure."""
