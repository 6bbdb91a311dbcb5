"""The prompt loop of `play`: shows the game, reads a move or a command, and calls `Game` with it."""

import time
from collections.abc import Callable, Mapping

from code9cli.cli.prompts.prompt import Prompt
from code9cli.game.errors import Fault
from code9cli.game.wording import Phrase, quoted
from code9cli.language import _, worded
from code9cli.play.game import (
    CHANGED_ELSEWHERE,
    Game,
    Outcome,
    automatic_move,
    computer_accepts_draw,
    needs_automatic_move,
)
from code9cli.play.hints import describe_hint, favourite
from code9cli.play.seating import levels_in
from code9cli.play.typed_line import TypedCommand, TypedMove, parse_line, parse_replacement
from code9cli.play.typed_words import COMMAND_WORDS
from code9cli.record.edit.taps import waiting_in
from code9cli.record.names import LEVELS, name_key
from code9cli.record.record import Record
from code9cli.view.story import player_name

_COMMANDS = {
    "hint": Phrase("suggest a move"),
    "undo": Phrase("take back your last move"),
    "history": Phrase("list the moves so far"),
    "replace": Phrase("correct an earlier move, as in replace 7 5H-c4"),
    "level": Phrase("the computer's strength, from level 1 to level 6"),
    "draw": Phrase("agree a draw"),
    "resign": Phrase("give up; out of turn, add your name"),
    "quit": Phrase("stop for now: the game is saved"),
}
_SECONDS_TO_SEE_A_MOVE = 0.4


class GameLoop:
    """All the people share one keyboard. `bots` has what chooses the moves of each suit that a bot plays."""

    def __init__(self, game: Game, prompt: Prompt, bots: Mapping[str, Callable[[Record], str]]) -> None:
        self._game, self._prompt, self._bots = game, prompt, bots
        self._pending_messages: list[str] = []  # shown under the next grid, where they stay in sight
        self._pending_line = ""  # typed for a position that had reached the file but not yet the screen

    def run(self) -> None:
        """Plays to the end. Raises EOFError if the players leave before that."""
        if self._game.record.result == "*":
            self._greet()
        while self._game.record.result == "*":
            if needs_automatic_move(self._game.record) or self._game.record.position.turn in self._bots:
                self._automatic_turn()
            else:
                self._persons_turn()
        self._show_game()

    def _suits_of_people(self) -> list[str]:
        record = self._game.record
        seats = zip(record.order, levels_in(record), strict=True)
        return [suit for suit, level in seats if level is None and suit not in self._bots]

    def _greet(self) -> None:
        record, path = self._game.record, self._game.saved.path
        self._pending_messages.append(
            _("Type a move, hint, undo, rules, help or quit. Saving to {file}.", file=path)
        )
        is_new_deal = not record.moves and "Position" not in record.tags
        if is_new_deal and self._suits_of_people() and (found := favourite(record)):
            name, share = self._prompt.name(record, found[0]), found[1]
            self._pending_messages.append(
                _(
                    "This deal favours {name} ({share}%); play --fair gives a fair deal.",
                    name=name,
                    share=share,
                )
            )

    def _show_game(self) -> None:
        self._prompt.board(self._game.record)
        if taps := " ".join(waiting_in(self._game.record).taps):
            self._pending_messages.append(
                _(
                    "These taps from a browser are waiting, and your move replaces the first: {taps}",
                    taps=taps,
                )
            )
        if self._pending_messages:
            self._prompt.say("  ".join(self._pending_messages))
        self._pending_messages = []

    def _automatic_turn(self) -> None:
        record, prompt, began = self._game.record, self._prompt, time.monotonic()
        has_person, self._pending_line = bool(self._suits_of_people()), ""
        move, bot = "pass", self._bots.get(record.position.turn)
        if bot or record.position.legal_moves() != [move]:
            if prompt.is_watched:
                prompt.board(record)
            move = bot(record) if bot else automatic_move(record)
            if prompt.is_watched:
                time.sleep(max(0.0, began + _SECONDS_TO_SEE_A_MOVE - time.monotonic()))
        outcome = self._game.move(move)
        text = describe_move(prompt.name(record, record.position.turn), move)
        if not outcome.is_done:
            self._pending_messages = list(map(worded, outcome.messages))
        elif has_person:
            self._pending_messages = [*self._pending_messages, text][-len(record.order) - 1 :]
        elif not prompt.is_watched:
            prompt.say(text)

    def _persons_turn(self) -> None:
        """Returns once the game has changed."""
        record = self._game.record
        self._show_game()
        self._prompt.moves(record)
        while True:
            line, self._pending_line = self._pending_line or self._prompt.read_line(record, _COMMANDS), ""
            if self._game.saved.may_have_changed() and self._catch_up(line):
                return
            typed = self._prompt.interpret(record, line, _COMMANDS)
            outcome = self._act(typed) if typed else None
            if outcome and (outcome.is_done or CHANGED_ELSEWHERE in outcome.messages):
                self._pending_messages = list(map(worded, outcome.messages))
                return
            if outcome:
                self._prompt.reply(record, " ".join(map(worded, outcome.messages)))

    def _catch_up(self, line: str) -> bool:
        """Reads the file again, and returns whether another writer had changed the game."""
        try:
            typed = parse_line(self._game.record, line, COMMAND_WORDS) if line else None
        except Fault:
            typed, self._pending_line = None, line
        # A move is never dropped: `Game.move` keeps one that comes too late.
        if isinstance(typed, TypedMove) or not self._game.saved.refresh():
            self._pending_line = ""
            return False
        self._pending_messages = [worded(CHANGED_ELSEWHERE)]
        return True

    def _act(self, typed: TypedMove | TypedCommand) -> Outcome | None:
        """Returns None if it has already said all there is to say."""
        game = self._game
        match typed:
            case TypedMove(move, note):
                return game.move(move, note)
            case TypedCommand("undo"):
                return game.undo(self._suits_of_people())
            case TypedCommand("history" | "replace") if not game.record.moves:
                return Outcome(False, (Phrase("No move has been made yet."),))
            case TypedCommand("history"):
                self._prompt.history(game.record)
                return None
            case TypedCommand("replace", argument):
                try:
                    return game.replace(*parse_replacement(game.record, argument))
                except Fault as fault:
                    self._prompt.refuse(game.record, fault)
                    return None
            case TypedCommand("level", level):
                return game.set_level(int(level) if level in map(str, LEVELS) else 0)
            case TypedCommand("draw"):
                return game.draw(computer_accepts_draw(game.record))
            case TypedCommand("resign", name):
                return self._resign(name)
        return Outcome(False, (describe_hint(game.record),))

    def _resign(self, name: str) -> Outcome:
        """For the player to move, or for any other person who is named."""
        record = self._game.record
        people = {name_key(player_name(record, suit)): suit for suit in self._suits_of_people()}
        if name and name_key(name) not in people:
            return Outcome(False, (Phrase("nobody in this game is called {name}", name=quoted(name)),))
        return self._game.resign(people[name_key(name)] if name else None)


def describe_move(name: str, move: str) -> str:
    if move == "pass":
        return _("{name} has no move, and passes.", name=name)
    return _("{name} played {move}.", name=name, move=move)
