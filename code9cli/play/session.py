"""What every session does with a typed line: obeys a command, or reads it as a move."""

from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from typing import Protocol

from code9cli.game.errors import Code9Error, Fault
from code9cli.game.wording import Phrase
from code9cli.play.typed_move import TypedMove, typed_move
from code9cli.record.record import Record

_OTHER_WORDS = {"?": "help", "h": "hint", "u": "undo", "back": "undo", "q": "quit", "exit": "quit"}

Command = Callable[[str], None]
"""It is given the rest of the line."""


class Terminal(Protocol):
    is_watched: bool
    """Whether a person is at the screen, and not a script at a pipe."""

    def ask(self, record: Record, commands: Sequence[str]) -> str:
        """One line from the player to move, which may be empty. Raises EOFError at the end of the input."""

    def say(self, text: str) -> None: ...

    def stress(self, text: str) -> None: ...

    def verbatim(self, text: str) -> None:
        """For tables, and for commands to be copied: never wrapped."""

    def board(self, record: Record) -> None: ...

    def moves(self, record: Record) -> None: ...

    def name(self, record: Record, suit: str) -> str: ...


class Session:
    def __init__(self, terminal: Terminal, help: str, commands: Mapping[str, Command]) -> None:
        self.terminal = terminal
        self.commands: dict[str, Command] = {
            **commands,
            "moves": lambda _: terminal.moves(self.record),
            "board": lambda _: terminal.board(self.record),
            "rules": lambda _: terminal.say(RULES),
            "help": lambda _: terminal.verbatim(help),
            "quit": _quit,
        }

    @property
    def record(self) -> Record:
        """The game up to the position in which moves are typed."""
        raise NotImplementedError

    def read_move(self) -> TypedMove:
        """Raises EOFError if the player leaves."""
        self.terminal.moves(self.record)
        while (move := self.take(self.next_line())) is None:
            pass
        return move

    def next_line(self) -> str:
        return self.terminal.ask(self.record, list(self.commands))

    def take(self, line: str) -> TypedMove | None:
        word, _, rest = line.partition(" ")
        word = _OTHER_WORDS.get(word.lower(), word.lower())
        if line.startswith(('[C9N "', '{"c9n"')):
            raise Code9Error(
                "not-a-move", "moves are read here, not a record", "name its file in the command"
            )
        if word in self.commands:
            self.commands[word](rest.strip())
        elif line:
            try:
                return typed_move(self.record, line)
            except Fault as fault:
                self.refuse(line, fault)
        return None

    def refuse(self, line: str, fault: Fault) -> None:
        self._keep_board_in_view()
        self.terminal.stress(fault.message)
        word = line.lower().partition(" ")[0][:20]
        near = get_close_matches(word, self.commands, n=1) if fault.code == "bad-move" else []
        for advice in [Phrase("did you mean {guess}?", guess=near[0])] if near else fault.phrases[1:2]:
            self.terminal.say(str(advice))

    def reply(self, text: str) -> None:
        self._keep_board_in_view()
        self.terminal.say(text)

    def _keep_board_in_view(self) -> None:
        if self.terminal.is_watched:
            self.terminal.board(self.record)


def _quit(_: str) -> None:
    raise EOFError


RULES = """\
Be the first to take all your cards off the grid, lowest first and the 9 last.
On your turn, do one of these with a card of your own suit:
- step one square up, down, left or right, to an empty square;
- step onto a lower card of another suit, which captures it;
- take it off, if it is on an edge square and is your lowest card left.
Careful: capturing a rival's card leaves that rival one card fewer to take off!"""
