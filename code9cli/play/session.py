"""What every session does with a typed line: obeys a command, or reads it as a move."""

from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from typing import Protocol

from code9cli.game.errors import Code9Error, Fault
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import board_at
from code9cli.game.wording import Phrase, suit_phrase, turns_phrase
from code9cli.language import _, worded
from code9cli.play.typed_line import TypedMove, parse_move
from code9cli.record.record import Record
from code9cli.review import default_effort
from code9cli.review.analysis import Analysis, analysis_of, percentages
from code9cli.review.reasons import purpose
from code9cli.view.scene import Scene

_OTHER_WORDS = {"?": "help", "h": "hint", "u": "undo", "back": "undo", "q": "quit", "exit": "quit"}

_NODES = default_effort(100_000)
_MOST_SECONDS = 1.5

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

    def rules(self) -> None: ...

    def moves(self, record: Record) -> None: ...

    def name(self, record: Record, suit: str) -> str: ...


class Session:
    def __init__(self, terminal: Terminal, help: str, commands: Mapping[str, Command]) -> None:
        self.terminal = terminal
        self.commands: dict[str, Command] = {
            "hint": lambda rest: self.reply(hint(self.record)),
            **commands,
            "moves": lambda rest: terminal.moves(self.record),
            "board": lambda rest: terminal.board(self.record),
            "rules": lambda rest: terminal.rules(),
            "help": lambda rest: terminal.verbatim(help),
            "quit": _quit,
        }

    @property
    def record(self) -> Record:
        """The game up to the position in which moves are typed."""
        raise NotImplementedError

    def read_move(self, *, listing: bool = True) -> TypedMove:
        """Raises EOFError if the player leaves."""
        if listing:
            self.terminal.moves(self.record)
        while (move := self.take(self.next_line())) is None:
            pass
        return move

    def next_line(self) -> str:
        return self.terminal.ask(self.record, list(self.commands))

    def take(self, line: str) -> TypedMove | None:
        word, _space, rest = line.partition(" ")
        word = _OTHER_WORDS.get(word.lower(), word.lower())
        if line.startswith(('[C9N "', '{"c9n"')):
            raise Code9Error(
                "not-a-move", "moves are read here, not a record", "name its file in the command"
            )
        if word in self.commands:
            self.commands[word](rest.strip())
        elif line:
            try:
                return parse_move(self.record, line)
            except Fault as fault:
                self.refuse(line, fault)
        return None

    def refuse(self, line: str, fault: Fault) -> None:
        self._keep_board_in_view()
        self.terminal.stress(worded(fault.phrases[0]))
        word = line.lower().partition(" ")[0][:20]
        near = get_close_matches(word, self.commands, n=1) if fault.code == "bad-move" else []
        for advice in [Phrase("did you mean {guess}?", guess=near[0])] if near else fault.phrases[1:2]:
            self.terminal.say(worded(advice))

    def reply(self, text: str) -> None:
        self._keep_board_in_view()
        self.terminal.say(text)

    def _keep_board_in_view(self) -> None:
        if self.terminal.is_watched:
            self.terminal.board(self.record)


def _quit(rest: str) -> None:
    raise EOFError


def quick_analysis(record: Record) -> Analysis:
    return analysis_of(record, _NODES, _MOST_SECONDS)


def hint(record: Record) -> str:
    found, position = quick_analysis(record), record.position
    if found.best is None:
        return _("The game is over.")
    if found.win is None:
        share, lead = percentages(found.chances)[position.turn], found.lead[position.turn]
        turns = turns_phrase(abs(lead))
        standing = _("{turns} ahead", turns=turns) if lead > 0 else _("{turns} behind", turns=turns)
        outlook = _("Your chances are then about {share}%, {standing}.", share=share, standing=standing)
    elif found.win[0] != position.turn:
        turns = turns_phrase(abs(found.lead[position.turn]))
        outlook = _(
            "{suit} can force a win, but may yet slip: you are {turns} behind.",
            suit=suit_phrase(found.win[0]),
            turns=turns,
        )
    else:
        outlook = _("You can win in {turns}, whatever anyone does.", turns=turns_phrase(found.win[1]))
    squares, reason = (
        Scene(position).after(found.best).squares_in_words(),
        purpose(board_at(position), MOVE_BY_NAME[found.best]),
    )
    return f"{_('Hint:')} {found.best} ({squares}). {worded(reason.phrase())} {outlook}"


def deed(name: str, move: str) -> str:
    return (
        _("{name} has no move, and passes.", name=name)
        if move == "pass"
        else _("{name} played {move}.", name=name, move=move)
    )
