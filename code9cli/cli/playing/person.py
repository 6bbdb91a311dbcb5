"""A person's turn: reads lines until one is a legal move, and obeys those that are commands."""

from collections.abc import Callable
from difflib import get_close_matches
from typing import NoReturn

from code9cli.arena.game import Game
from code9cli.arena.levels import LEVELS
from code9cli.cli.failure import Failure
from code9cli.cli.playing import advice
from code9cli.cli.playing.keyboard import is_at_terminal, open_keyboard
from code9cli.cli.playing.saved_game import Edit, SavedGame, same_play
from code9cli.cli.playing.screen import Screen
from code9cli.cli.playing.seating import levels_in, seated
from code9cli.cli.playing.typed import typed_move
from code9cli.cli.undoing import moves_with_notes, undone
from code9cli.game.errors import Fault
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.record.record import Record
from code9cli.record.results import result_of_giving_up
from code9cli.record.tree import NO_NOTE

COMMANDS = ("hint", "undo", "moves", "board", "rules", "level", "draw", "resign", "help", "quit")
_OTHER_WORDS = {"?": "help", "h": "hint", "u": "undo", "back": "undo", "q": "quit", "exit": "quit"}
_CHANGED = "The game was changed from elsewhere."


class StartAgain(Exception):
    """The saved game has changed other than by a move. The text tells the players how."""


class Person:
    """All the people at the table: they share a keyboard."""

    def __init__(self, saved: SavedGame, screen: Screen) -> None:
        self._saved, self._screen = saved, screen
        self._keyboard = open_keyboard(saved.may_have_changed)
        self._line = ""
        self.note = NO_NOTE
        """The mark and comment typed with the last move."""

    def forget_line(self) -> None:
        self._line = ""

    def choose(self, game: Game) -> int:
        legal = self._saved.record.position.legal_moves()
        self._screen.moves(legal)
        while True:
            self._catch_up()
            record = self._saved.record
            line = self._line or self._keyboard.ask(self._screen.prompt(record), legal, COMMANDS)
            self._line = ""
            word, _, rest = line.lower().partition(" ")
            word = _OTHER_WORDS.get(word, word)
            if word == "quit":
                raise EOFError
            if line.startswith(('[C9N "', '{"c9n"')):
                raise Failure("play reads moves here, not a record", "name its file: code9 play game.c9n")
            if line and word not in COMMANDS:
                try:
                    move, self.note = typed_move(record, line)
                    return MOVE_BY_NAME[move]
                except Fault as fault:
                    # The move may follow one that has reached the file but not yet the screen.
                    self._line = line
                    self._catch_up()
                    self._line = ""
                    self._explain(fault, word)
            else:
                self._catch_up()
                self._obey(word, rest.strip(), game)

    def _catch_up(self) -> None:
        if self._saved.refresh():
            raise StartAgain(_CHANGED)

    def _explain(self, fault: Fault, word: str) -> None:
        self._keep_board_in_view()
        self._screen.stress(fault.message)
        near = get_close_matches(word[:20], COMMANDS, n=1) if fault.code == "bad-move" else []
        if near or fault.help:
            self._screen.say(f"did you mean {near[0]}?" if near else fault.help.partition("\n")[0])

    def _keep_board_in_view(self) -> None:
        if is_at_terminal():
            self._screen.board(self._saved.record)

    def _reply(self, text: str) -> None:
        self._keep_board_in_view()
        self._screen.say(text)

    def _obey(self, word: str, rest: str, game: Game) -> None:
        record, screen = self._saved.record, self._screen
        actions: dict[str, Callable[[], None]] = {
            "": lambda: None,
            "hint": lambda: self._reply(advice.hint(game)),
            "undo": self._undo,
            "moves": lambda: screen.moves(record.position.legal_moves()),
            "board": lambda: screen.board(record),
            "rules": lambda: screen.say(advice.RULES),
            "level": lambda: self._set_level(rest),
            "draw": lambda: self._offer_draw(game),
            "resign": self._resign,
            "help": lambda: screen.verbatim(advice.HELP),
        }
        if rest and word in ("undo", "draw", "resign"):
            self._reply(f"Type {word} on its own.")
        else:
            actions[word]()

    def _change(self, edit: Edit, news: str = "") -> NoReturn:
        before, told = self._saved.record, [news]

        def if_as_shown(record: Record) -> Record:
            if same_play(record, before):
                return edit(record)
            told[0] = _CHANGED
            return record

        self._saved.change(if_as_shown)
        raise StartAgain(told[0])

    def _undo(self) -> None:
        """Goes back to the last choice that a person had."""
        moves, levels = self._saved.record.moves, levels_in(self._saved.record)
        for ply in reversed(range(len(moves))):
            if levels[ply % len(levels)] is None and moves[ply] != "pass":
                break
        else:
            self._reply("There is no move of yours to take back.")
            return
        self._change(
            lambda record: undone(record, ply), f"Took back {moves_with_notes(self._saved.record, ply)}."
        )

    def _set_level(self, text: str) -> None:
        if not any(levels_in(self._saved.record)):
            self._reply("The computer has no seat in this game.")
        elif text not in map(str, LEVELS):
            self._reply(f"Type level {LEVELS[0]} for the easiest, up to level {LEVELS[-1]}.")
        else:
            self._change(lambda record: seated(record, [], int(text)), f"The computer is at level {text}.")

    def _offer_draw(self, game: Game) -> None:
        record = self._saved.record
        computers = [suit for suit, level in zip(record.order, levels_in(record), strict=True) if level]
        if advice.takes_draw(game, computers):
            self._change(lambda record: record.finish("draw"))
        self._reply("The computer would rather play on.")

    def _resign(self) -> None:
        record = self._saved.record
        result = result_of_giving_up(record.position.turn, "".join(record.order))
        self._change(lambda record: record.finish(result, "resignation"))
