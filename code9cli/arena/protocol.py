"""Both sides of the protocol in spec/bots.md: the runner's, and the engine's."""

import errno
import os
from collections.abc import Callable, Sequence
from threading import Lock
from time import monotonic, perf_counter

from code9cli.arena.entrants import LONGEST_NAME, cannot_start
from code9cli.arena.game import Forfeit, RefereedGame
from code9cli.arena.process import Broken, Process
from code9cli.engine.engine import Engine
from code9cli.engine.network import fitted_network
from code9cli.game.board import Mailbox
from code9cli.game.errors import Code9Error, Fault
from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES, PASS, card_of
from code9cli.game.position import Position, board_at, position_of
from code9cli.game.resolve import resolve
from code9cli.game.wording import quoted

SECONDS_TO_GREET = 5.0
GRACE_MILLISECONDS = 250
"""Allowed on top of the time for a move, so that a busy machine forfeits no games."""
SECONDS_TO_QUIT = 0.5
_LONGEST_INFO = 200
_START_ADVICE = {
    errno.ENOEXEC: (
        'Windows runs no script by itself: name its program too, as in "python ./bot.py"'
        if os.name == "nt"
        else "a script needs a first line such as #!/bin/sh"
    ),
    errno.ENOENT: "check the program named on its #! line, and that the line does not end in CRLF",
}
_turnover = Lock()  # held while a program is being started or ended


class ExternalBot:
    """One program, kept from game to game, and started afresh after a forfeit."""

    def __init__(self, command: Sequence[str], milliseconds: int, grace: int) -> None:
        self.info = ""
        """The last `info` line before its latest move."""
        self._command = command
        self._milliseconds, self._grace = milliseconds, grace
        self._process: Process | None = None
        self._has_started = False

    def greet(self, log: Callable[[str], None]) -> str:
        """Begins a game, and returns the bot's name. Raises Code9Error if it has never been startable."""
        process = self._process or self._start()
        process.log = log
        process.send("c9i 1")
        seconds = max(SECONDS_TO_GREET, self._milliseconds / 1000)
        name = self._answer(process, "ready", seconds, f"did not answer c9i with ready within {seconds:g} s")
        return " ".join(name.split())[:LONGEST_NAME].rstrip()

    def choose(self, game: RefereedGame) -> int:
        board, process = game.board, self._process
        assert process is not None
        legal = sorted([MOVE_NAMES[move] for move in board.legal_moves()])
        process.send(f"go {position_of(board)} {self._milliseconds} {' '.join(legal)}")
        seconds = (self._milliseconds + self._grace) / 1000
        answer = self._answer(process, "move", seconds, f"did not move in time ({self._milliseconds} ms)")
        self.info = "".join(filter(str.isprintable, " ".join(process.info[:_LONGEST_INFO].split()))).strip()
        if answer in legal:
            return MOVE_BY_NAME[answer]
        try:
            return resolve(board, "".join(answer.split(None, 1)[:1])[:100])
        except Fault as fault:
            raise self._forfeit(
                process, f"played the illegal move {quoted(answer)} ({fault.message})"
            ) from None

    def quit(self) -> None:
        quit_bots([self])

    def _start(self) -> Process:
        try:
            with _turnover:
                self._process = Process(self._command)
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            if self._has_started:
                raise Forfeit(f"could not be started again ({cause})") from None
            raise cannot_start(self._command[0], cause, _START_ADVICE.get(error.errno or 0, "")) from None
        self._has_started = True
        return self._process

    def _answer(self, process: Process, word: str, seconds: float, if_late: str) -> str:
        try:
            return process.receive(word, seconds)
        except (TimeoutError, Broken) as failure:
            reason, said = str(failure) or if_late, process.last_words()
            aside = f"; {said}, but an answer is a line that starts with {word}" if said else ""
            raise self._forfeit(process, reason + aside) from None

    def _forfeit(self, process: Process, reason: str) -> Forfeit:
        with _turnover:
            self._process = None
            return Forfeit(reason, process.close())


def kill_bots(bots: Sequence[ExternalBot]) -> None:
    """For a worker that is ending while a game runs on another thread. No program can start after this."""
    _turnover.acquire()
    for bot in bots:
        if bot._process:
            bot._process.supervisor.kill()


def quit_bots(bots: Sequence[ExternalBot]) -> None:
    """Asks the bots to quit, and then kills whatever is left of them."""
    processes = [process for bot in bots if (process := bot._process)]
    try:
        for process in processes:
            process.send("quit")
            process.close_input()
        deadline = monotonic() + SECONDS_TO_QUIT
        for process in processes:
            process.wait(deadline - monotonic())
    finally:
        for process in processes:
            process.supervisor.kill()
        for process in processes:
            process.close()


NAME = "code9"
_SHARE_OF_TIME = 0.95


class EngineBot:
    """It is sent only positions, and works out the moves between them so as to know the repetitions."""

    def __init__(self, seconds_in_reserve: float = 0.002) -> None:
        self._reserve = seconds_in_reserve
        self._begin_game()
        # Loading the weights on the clock would cost the first move its search.
        for players in (2, 3, 4):
            fitted_network(players)

    def answer(self, line: str) -> str | None:
        """None for a line that needs no answer, or that makes no sense."""
        began = perf_counter()
        match line.split():
            case ["c9i", *_]:
                self._begin_game()
                return f"ready {NAME}"
            case ["go", word, time, *_] if time.isascii() and time.isdecimal() and len(time) < 16:
                try:
                    position = Position(word)
                except Code9Error:
                    return None
                if position.result != "*":
                    return None
                start = self._follow(position)
                seconds = int(time) / 1000 * _SHARE_OF_TIME - self._reserve - (perf_counter() - began)
                return f"move {MOVE_NAMES[self._engine.choose(start, self.moves, seconds=max(seconds, 0))]}"
        return None

    def _begin_game(self) -> None:
        self._engine = Engine()
        self._boards: tuple[Mailbox, Mailbox] | None = None
        self.moves: list[int] = []

    def _follow(self, position: Position) -> Mailbox:
        """Brings `moves` up to the position, and returns the board that they start from."""
        goal = board_at(position)
        if self._boards is not None:
            start, board = self._boards
            if position_of(board) == position:
                return start
            plies = board.order_from_mover().find(position.turn) or board.players
            if plies > 0 and (path := _path(board, goal, plies)) is not None:
                for move in path:
                    board.make(move)
                self.moves += path
                return start
        self._boards, self.moves = (goal, goal.copy()), []
        return goal


def _path(board: Mailbox, goal: Mailbox, plies: int) -> list[int] | None:
    """Moves that lead to the goal. Nobody moves twice, so a card that moves can't be back where it was."""
    if plies == 0:
        return [] if position_of(board) == position_of(goal) else None
    for move in board.legal_moves():
        if move == PASS or board.squares[card_of(move)] != goal.squares[card_of(move)]:
            origin = board.make(move)
            rest = _path(board, goal, plies - 1)
            board.unmake(move, origin)
            if rest is not None:
                return [move, *rest]
    return None
