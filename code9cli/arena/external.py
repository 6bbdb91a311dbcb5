"""The runner's side of the protocol in spec/bots.md."""

import errno
from collections.abc import Sequence
from threading import Lock
from time import monotonic

from code9cli.arena.child import Broken, Child
from code9cli.arena.entrants import LONGEST_NAME, cannot_start
from code9cli.arena.game import Game
from code9cli.game.errors import Fault, quoted
from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES
from code9cli.game.position import position_of
from code9cli.game.resolve import resolve

SECONDS_TO_GREET = 5.0
GRACE_MILLISECONDS = 250
"""Allowed on top of the time for a move, so that a busy machine forfeits no games."""
SECONDS_TO_QUIT = 0.5
_START_ADVICE = {
    errno.ENOEXEC: "a script needs a first line such as #!/bin/sh",
    errno.ENOENT: "check the program named on its #! line, and that the line does not end in CRLF",
}
_turnover = Lock()  # held while a program is being started or ended


class Forfeit(Exception):
    """`reason` follows the bot's name in a sentence; `errors` is the end of its standard error."""

    def __init__(self, reason: str, errors: str = "") -> None:
        super().__init__(reason, errors)
        self.reason = reason
        self.errors = errors


class ExternalBot:
    """One program, kept from game to game, and started afresh after a forfeit."""

    def __init__(self, command: Sequence[str], milliseconds: int) -> None:
        self._command = command
        self._milliseconds = milliseconds
        self._child: Child | None = None
        self._has_started = False

    def greet(self) -> str:
        """Begins a game, and returns the bot's name. Raises Code9Error if it has never been startable."""
        child = self._child or self._start()
        child.send("c9i 1")
        seconds = max(SECONDS_TO_GREET, self._milliseconds / 1000)
        name = self._answer(child, "ready", seconds, f"did not answer c9i with ready within {seconds:g} s")
        return " ".join(name.split())[:LONGEST_NAME].rstrip()

    def choose(self, game: Game) -> int:
        board, child = game.board, self._child
        assert child is not None
        legal = sorted([MOVE_NAMES[move] for move in board.legal_moves()])
        child.send(f"go {position_of(board)} {self._milliseconds} {' '.join(legal)}")
        seconds = (self._milliseconds + GRACE_MILLISECONDS) / 1000
        answer = self._answer(child, "move", seconds, f"did not move in time ({self._milliseconds} ms)")
        if answer in legal:
            return MOVE_BY_NAME[answer]
        try:
            return resolve(board, "".join(answer.split(None, 1)[:1])[:100])
        except Fault as fault:
            raise self._forfeit(
                child, f"played the illegal move {quoted(answer)} ({fault.message})"
            ) from None

    def _start(self) -> Child:
        try:
            with _turnover:
                self._child = Child(self._command)
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            if self._has_started:
                raise Forfeit(f"could not be started again ({cause})") from None
            raise cannot_start(self._command[0], cause, _START_ADVICE.get(error.errno or 0, "")) from None
        self._has_started = True
        return self._child

    def _answer(self, child: Child, word: str, seconds: float, if_late: str) -> str:
        try:
            return child.receive(word, seconds)
        except (TimeoutError, Broken) as failure:
            reason, said = str(failure) or if_late, child.last_words()
            aside = f"; {said}, but an answer is a line that starts with {word}" if said else ""
            raise self._forfeit(child, reason + aside) from None

    def _forfeit(self, child: Child, reason: str) -> Forfeit:
        with _turnover:
            self._child = None
            return Forfeit(reason, child.close())


def stop_turnover() -> None:
    """For a process that is ending while a game runs on another thread: no program can now slip `dismiss`."""
    _turnover.acquire()


def dismiss(bots: Sequence[ExternalBot]) -> None:
    """Asks the bots to quit, and then kills whatever is left of them."""
    children = [child for bot in bots if (child := bot._child)]
    try:
        for child in children:
            child.send("quit")
            child.close_input()
        deadline = monotonic() + SECONDS_TO_QUIT
        for child in children:
            child.wait(deadline - monotonic())
    finally:
        for child in children:
            child.kill()
        for child in children:
            child.close()
