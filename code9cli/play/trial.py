"""Trying moves in `replay`. The engine judges them on a thread, so that no key has to wait for it."""

from collections.abc import Callable
from dataclasses import replace
from threading import Lock, Thread

from code9cli.game.errors import Code9Error
from code9cli.game.wording import Phrase
from code9cli.language import _, worded
from code9cli.notation.undo import moves_with_notes
from code9cli.play.session import Command, Session, Terminal, hint
from code9cli.record.record import Record, cut_after
from code9cli.record.tree import MARKS, Line, Note, note_at, with_note
from code9cli.review import DEFAULT_NODES
from code9cli.review.analysis import analysis_of
from code9cli.review.annotation import judge_last_move

_HELP = Phrase("Type moves, or: undo, hint, comment TEXT, mark ?!, keep, drop (Esc)")


class Trial(Session):
    """`game` ends where the trying begins. `keep` is given the whole line, and may raise Code9Error."""

    def __init__(self, game: Record, terminal: Terminal, keep: Callable[[Line], None]) -> None:
        commands: dict[str, Command] = {
            "undo": self._undo,
            "hint": lambda rest: self._think(lambda record: terminal.say(hint(record))),
            "comment": lambda text: self._note(comment=text),
            "mark": lambda sign: self._note(mark=sign or ""),
            "keep": self._keep,
            "drop": self._drop,
        }
        super().__init__(terminal, worded(_HELP), commands)
        self.commands["quit"] = self._drop
        self._game, self._on_keep = game, keep
        self._tried = replace(game, notes={})
        self._verdicts: dict[tuple[str, ...], dict[str, str]] = {}
        self._thinking = Lock()
        self.is_over = False
        terminal.verbatim(worded(_HELP))

    @property
    def record(self) -> Record:
        return self._tried

    def shown(self) -> Record:
        """The game with the moves tried, and with the verdicts that have come. Those are never kept."""
        record = self._tried
        notes = {ply: Note(values=note.values) for ply, note in self._game.notes.items() if ply} | dict(
            record.notes
        )
        for ply in range(len(self._game.moves) + 1, len(record.moves) + 1):
            notes[ply] = replace(note_at(record, ply), values=self._verdicts.get(record.moves[:ply], {}))
        return replace(record, notes=notes)

    def enter(self, line: str) -> None:
        try:
            typed = self.take(line)
        except Code9Error as error:
            self.terminal.stress(error.message)
            return
        if typed:
            longer = self._tried.play(typed.move)
            self._tried = replace(longer, notes=with_note(longer.notes, len(longer.moves), typed.note))
            self.terminal.say("")
            self._think(self._judge)

    def _think(self, task: Callable[[Record], None]) -> None:
        def run(record: Record) -> None:
            with self._thinking:
                if record.moves == self._tried.moves and not self.is_over:
                    task(record)

        Thread(target=run, args=(self._tried,), daemon=True).start()

    def _judge(self, record: Record) -> None:
        values = self._verdicts[record.moves] = judge_last_move(record, DEFAULT_NODES)
        said = [] if "best" in values else [_("A good move.")]
        if answer := analysis_of(record, DEFAULT_NODES).best:
            said.append(_("Best answer: {move}.", move=answer))
        if record.moves == self._tried.moves:
            self.terminal.say(" ".join(said))

    def _undo(self, rest: str) -> None:
        if len(self._tried.moves) == len(self._game.moves):
            self.terminal.say(_("There is no move of yours to take back."))
            return
        self.terminal.say(
            _("Took back {moves}.", moves=moves_with_notes(self._tried, len(self._tried.moves) - 1))
        )
        self._tried = cut_after(self._tried, len(self._tried.moves) - 1)

    def _note(self, *, comment: str | None = None, mark: str | None = None) -> None:
        sign = mark and next((sign for sign, word in MARKS.items() if word == mark.lower()), mark)
        self._tried = self._tried.annotate(-1, comment=comment, mark=sign)
        self.terminal.say("")

    def _keep(self, rest: str) -> None:
        if self._is_untouched():
            self.terminal.say(_("There is nothing to keep yet."))
            return
        self._on_keep(Line(self._tried.moves, self._tried.notes))
        self.is_over = True

    def _drop(self, rest: str) -> None:
        self.terminal.say("" if self._is_untouched() else _("Dropped: the record is as it was."))
        self.is_over = True

    def _is_untouched(self) -> bool:
        return self._tried.moves == self._game.moves and not self._tried.notes
