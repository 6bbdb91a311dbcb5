"""How a command ends badly."""

CHECK_FAILED = 1
WRONG_CALL = 2
INTERRUPTED = 130
TERMINATED = 143


class Failure(Exception):
    """Ends the command with one message on standard error."""

    def __init__(self, message: str, help: str = "", status: int = WRONG_CALL) -> None:
        super().__init__(message)
        self.help = help
        self.status = status


class Terminated(KeyboardInterrupt):
    """SIGTERM, which ends a command as tidily as Ctrl-C does."""


class OutputClosed(Exception):
    """Whoever read standard output has stopped, as `head` does. That is no failure."""
