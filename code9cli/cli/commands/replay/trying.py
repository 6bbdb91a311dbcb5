"""The prompt under the replay viewer, at which moves are tried. Replies go to the viewer's last row."""

from collections.abc import Callable
from threading import Lock, Thread

from code9cli.game.errors import Code9Error, Fault
from code9cli.game.wording import Phrase
from code9cli.language import _, worded
from code9cli.play.hints import describe_hint
from code9cli.play.saved_game import SavedGame
from code9cli.play.trial import Trial, judge
from code9cli.play.typed_line import TypedCommand, TypedMove, parse_line
from code9cli.play.typed_words import command_word
from code9cli.record.edit.merging import merged
from code9cli.record.places import format_place, place_after
from code9cli.record.record import Edit, Record, with_line, with_main_line
from code9cli.view.terminal.viewer.viewer import Viewer

_COMMANDS = ("undo", "hint", "comment", "mark", "keep", "drop", "moves", "help", "quit")
_HELP = Phrase("Type moves, or: undo, hint, comment TEXT, mark ?!, keep, drop (Esc)")


class TrialPrompt:
    """`game` ends where the trying begins. `save` edits a game of the input, by its number, in its file."""

    def __init__(
        self, game: Record, viewer: Viewer, save: Callable[[int, Edit], SavedGame], redraw: Callable[[], None]
    ) -> None:
        self.trial, self.is_over = Trial(game), False
        self._viewer, self._save, self._redraw = viewer, save, redraw
        self.command_words = [command_word(name) for name in _COMMANDS]
        self._searching = Lock()
        self._say(worded(_HELP))

    def enter(self, line: str) -> None:
        try:
            if line:
                self._say(self._act(parse_line(self.trial.record, line, _COMMANDS)))
        except Fault as fault:
            self._say("; ".join(map(worded, fault.phrases[:2])))
        except Code9Error as error:
            self._say(error.message)

    def _act(self, typed: TypedMove | TypedCommand) -> str | None:
        """Returns the reply, or None if a search will give it."""
        match typed:
            case TypedMove(move, note):
                self.trial.move(move, note)
                self._search(self._judge)
                return None
            case TypedCommand("hint"):
                self._search(lambda record: worded(describe_hint(record)))
                return None
            case TypedCommand("undo"):
                if removed := self.trial.undo():
                    return _("Took back {moves}.", moves=removed)
                return _("There is no move of yours to take back.")
            case TypedCommand("comment" | "mark" as kind, text):
                self.trial.annotate(**{kind: text})
                return ""
            case TypedCommand("keep"):
                return self._keep()
            case TypedCommand("drop" | "quit"):
                self.is_over = True
                return _("Dropped: the record is as it was.") if self.trial.line() else ""
            case TypedCommand("moves"):
                return " ".join(self.trial.record.position.legal_moves())
        return worded(_HELP)

    def _say(self, text: str | None) -> None:
        if text is not None:
            self._viewer.message = text
            self._redraw()

    def _search(self, search: Callable[[Record], str]) -> None:
        """Runs in a thread, so that no key has to wait. A search for a position since left is not shown."""
        record = self.trial.record

        def is_wanted() -> bool:
            return record.moves == self.trial.record.moves and not self.is_over

        def run() -> None:
            with self._searching:
                if is_wanted() and (text := search(record)) and is_wanted():
                    self._say(text)

        self._say("")
        Thread(target=run, daemon=True).start()

    def _judge(self, record: Record) -> str:
        verdict = judge(record)
        self.trial.add_verdict(verdict)
        self._redraw()
        said = [] if "best" in verdict.values else [_("A good move.")]
        return " ".join([*said, _("Best reply: {move}.", move=verdict.reply)] if verdict.reply else said)

    def _keep(self) -> str:
        line, viewer = self.trial.line(), self._viewer
        if line is None:
            return _("There is nothing to keep yet.")

        def with_trial(record: Record) -> Record:
            if record.start != self.trial.record.start:
                raise Code9Error("cannot-save", _("The game was changed from elsewhere."))
            if not record.moves:
                return with_main_line(record, merged(record, line)).finish("*")
            return with_line(record, line, (0,))

        saved = self._save(viewer.game.number, with_trial)
        place = place_after(saved.record, line.moves) or (0,)
        viewer.open(viewer.game._replace(record=saved.record), place)
        self.is_over = True
        return _("Kept at {place} in {file}.", place=format_place(place), file=saved.path)
