"""The prompt loop of `play` and `train`. Lines come from a line editor that completes moves, or a pipe."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress

from rich.segment import Segment
from rich.style import Style

from code9cli.cli import output
from code9cli.cli.output.console import draw, show_position, stdout_console
from code9cli.game.errors import Fault
from code9cli.game.wording import Phrase
from code9cli.language import _, worded
from code9cli.play.typed_line import TypedCommand, TypedMove, parse_line
from code9cli.play.typed_words import command_word, commands_by_word, is_yes
from code9cli.record.record import Record
from code9cli.view.safe_text import visible
from code9cli.view.terminal.layout import Row, flowed, padded, paragraphs, trimmed
from code9cli.view.terminal.position import prompt_text, short_name
from code9cli.view.terminal.rules import rules_rows
from code9cli.view.terminal.theme import BOLD, FAINT, Theme, move_row

_ROWS_OF_A_LARGE_GRID = 19
_MAX_LINE_BYTES = 1 << 16
_SHARED_COMMANDS = {
    "moves": Phrase("list the legal moves"),
    "board": Phrase("show the grid again"),
    "rules": Phrase("how to play"),
}
_HOW_TO_MOVE = Phrase("""\
Type a move: 5H-c4 steps, 5Hx3S captures, AH-off leaves the grid.
Or say it: 5 of hearts up, 5h takes 3s, c3 to c4, ace of hearts off.
Tab completes a move, and a card alone shows its moves.""")


class Prompt:
    """The console is asked for afresh each time, since the window may have been resized.

    While nothing is typed, the wait for a line ends as soon as `is_stale` returns True. The cards are
    drawn small unless `rows_of_text` fit under large ones.
    """

    def __init__(self, is_stale: Callable[[], bool] = bool, rows_of_text: int = 5) -> None:
        self._rows_for_large_cards = _ROWS_OF_A_LARGE_GRID + rows_of_text
        self.is_watched = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
        """Whether a person is at the screen, and not a script at a pipe."""
        self._editor = None
        if self.is_watched and os.environ.get("TERM", "") not in ("dumb", "unknown"):
            from code9cli.cli.prompts.line_editor import LineEditor

            self._editor = LineEditor(is_stale)

    def read(self, record: Record, commands: Mapping[str, Phrase]) -> TypedMove | TypedCommand:
        """Asks until a legal move or one of `commands` is typed. Raises EOFError if the player leaves.

        `commands` has each one's line of help. `moves`, `board`, `rules`, `help` and `quit` are handled here.
        """
        while (typed := self.interpret(record, self.read_line(record, commands), commands)) is None:
            pass
        return typed

    def read_line(self, record: Record, commands: Iterable[str]) -> str:
        return self.ask(
            record, [command_word(name) for name in (*commands, *_SHARED_COMMANDS, "help", "quit")]
        )

    def interpret(
        self, record: Record, line: str, commands: Mapping[str, Phrase]
    ) -> TypedMove | TypedCommand | None:
        """One step of `read`. Returns None for a line that it has answered itself."""
        described = {**commands, **_SHARED_COMMANDS, "quit": commands.get("quit", Phrase("stop for now"))}
        try:
            typed = parse_line(record, line, [*described, "help"]) if line else None
        except Fault as fault:
            self.refuse(record, fault)
            return None
        match typed:
            case TypedCommand("quit"):
                raise EOFError
            case TypedCommand("moves"):
                self.moves(record)
            case TypedCommand("board"):
                self.board(record)
            case TypedCommand("rules"):
                self.rules()
            case TypedCommand("help"):
                rows = (f"  {command_word(name):<10}{worded(text)}" for name, text in described.items())
                self.verbatim("\n".join([worded(_HOW_TO_MOVE), *rows]))
            case _:
                return typed
        return None

    def confirm(self, question: str) -> bool:
        """Asks yes or no; Enter alone is yes. A script is never asked."""
        if not self.is_watched:
            return False
        with suppress(EOFError):
            answer = self.ask_text(question)
            return not answer or is_yes(answer)
        return False

    def pause(self, text: str) -> None:
        """Waits for Enter, so that a person can read the screen. Raises EOFError if they leave."""
        if self.is_watched and commands_by_word().get(self.ask_text(text).lower()) == "quit":
            raise EOFError

    def ask_text(self, question: str) -> str:
        """Raises EOFError at the end of the input."""
        output.write_for_people(visible(question))
        output.flush()
        data = sys.stdin.buffer.readline(_MAX_LINE_BYTES) if sys.stdin else b""
        line = data.decode("utf-8-sig", "replace").strip()
        if not (data and self.is_watched):
            output.write_for_people(f"{visible(line[:200])}\n")
        if not data:
            raise EOFError
        return line

    def reply(self, record: Record, text: str) -> None:
        """Says something with the grid above it, which the text would otherwise scroll away."""
        self._keep_board_in_view(record)
        self.say(text)

    def refuse(self, record: Record, fault: Fault) -> None:
        self._keep_board_in_view(record)
        self.emphasise(worded(fault.phrases[0]))
        for advice in fault.phrases[1:]:
            self.say(worded(advice))

    def _keep_board_in_view(self, record: Record) -> None:
        if self.is_watched:
            self.board(record)

    def name(self, record: Record, suit: str) -> str:
        return short_name(record, suit, Theme.of(stdout_console()))

    def ask(self, record: Record, commands: Sequence[str]) -> str:
        prompt = prompt_text(record, Theme.of(stdout_console()))
        if self._editor:
            return self._editor.ask(prompt, record.position.legal_moves(), commands)
        return self.ask_text(prompt)

    def say(self, text: str, style: Style | None = None) -> None:
        theme = Theme.of(stdout_console())
        if sys.stdout.isatty():
            self.draw(paragraphs(text, theme, theme.width, [], style))
        else:
            self.draw([Segment(theme.safe(line), style)] for line in text.split("\n"))

    def verbatim(self, text: str) -> None:
        """For tables, and for commands to be copied: never wrapped."""
        theme = Theme.of(stdout_console())
        self.draw([Segment(theme.safe(line))] for line in text.split("\n"))

    def emphasise(self, text: str) -> None:
        self.say(text, BOLD)

    def board(self, record: Record) -> None:
        console = stdout_console()
        self.draw([[]])
        show_position(
            record, console, small=not sys.stdout.isatty() or console.height < self._rows_for_large_cards
        )

    def rules(self) -> None:
        self.draw(rules_rows(Theme.of(stdout_console())))

    def moves(self, record: Record) -> None:
        moves = record.position.legal_moves()
        self.draw(flowed(map(move_row, moves), stdout_console().width, [Segment(_("Moves") + ": ", FAINT)]))

    def history(self, record: Record) -> None:
        """Lists the moves so far, each with its ply."""
        numbered = (
            [Segment(f"{ply:>3} ", FAINT), *padded(move_row(move), len("AH-off"))]
            for ply, move in enumerate(record.moves, 1)
        )
        one_round = len(record.order) * len("100 AH-off ")
        width = stdout_console().width
        self.draw(map(trimmed, flowed(numbered, max(width // one_round, 1) * one_round, [])))

    def draw(self, rows: Iterable[Row]) -> None:
        draw(rows)
        output.flush()
