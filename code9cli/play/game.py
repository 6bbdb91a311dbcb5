"""`play`: people and the computer take turns, and every move is saved."""

import time
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import NoReturn

from code9cli.arena.game import RefereedGame, play_out
from code9cli.arena.players import LEVELS, computer
from code9cli.game.errors import Fault
from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES, PASS
from code9cli.game.wording import Phrase
from code9cli.language import _, worded
from code9cli.notation.undo import moves_with_notes, undone
from code9cli.play.saved_game import Edit, SavedGame, same_play
from code9cli.play.seating import levels_in, seated
from code9cli.play.session import Command, Session, Terminal, deed, quick_analysis
from code9cli.record.record import Record
from code9cli.record.results import result_of_giving_up
from code9cli.record.tree import NO_NOTE, with_note
from code9cli.review import default_effort
from code9cli.review.analysis import analysis_of, percentages

_HELP = Phrase("""\
Type a move: 5H-c4 steps, 5Hx3S captures, AH-off leaves the grid.
5h up, c3 c4 and ah off work too. Tab completes; a card alone shows its moves.
  hint     suggest a move             undo     take back your last move
  rules    how to play                level N  the computer's strength, 1 to 6
  board    show the grid again        draw     agree a draw
  moves    list the legal moves       resign   give up
  quit     stop for now: the game is saved""")
_LOPSIDED = {2: 85, 3: 70, 4: 60}


_SECONDS_TO_FOLLOW_A_MOVE = 0.4


_CHANGED = Phrase("The game was changed from elsewhere.")


class StartAgain(Exception):
    """The saved game has changed other than by a move. The text tells the players how."""


class GameSession(Session):
    """To the game loop, this is the player in every seat. All the people share one keyboard."""

    def __init__(self, saved: SavedGame, terminal: Terminal) -> None:
        commands: dict[str, Command] = {
            "undo": self._alone("undo", self._undo),
            "level": self._set_level,
            "draw": self._alone("draw", self._offer_draw),
            "resign": self._alone("resign", self._resign),
        }
        super().__init__(terminal, worded(_HELP), commands)
        self._saved = saved
        self._line = ""  # a move to try again once the screen has caught up with the file
        self._note = NO_NOTE  # the mark and comment typed with the last move
        self.news: list[str] = []
        """What has happened since a person's last turn. It is told under the next board."""

    @property
    def record(self) -> Record:
        return self._saved.record

    def run(self) -> None:
        """Plays to the end. Raises EOFError if the players leave before that."""
        while self.record.result == "*":
            try:
                play_out(RefereedGame(self.record), [self] * len(self.record.order), self._save_move)
            except StartAgain as change:
                self.news = [str(change)]
        self._show_table()

    def choose(self, game: RefereedGame) -> int:
        record, level = self.record, levels_in(self.record)[game.board.seat]
        if game.board.legal_moves() == [PASS]:
            return PASS
        if level is None:
            self._show_table()
            self.news = []
            name, self._note = self.read_move()
            return MOVE_BY_NAME[name]
        self._line, began = "", time.monotonic()
        if self.terminal.is_watched:
            self.terminal.board(record)
        # The same position gets the same reply, so that after an undo a better move can be tried against it.
        move = computer(level, Random(f"{record.position} {len(record.moves)}")).choose(game)
        if self.terminal.is_watched:
            time.sleep(max(0.0, began + _SECONDS_TO_FOLLOW_A_MOVE - time.monotonic()))
        return move

    def next_line(self) -> str:
        self._catch_up()
        line, self._line = self._line or super().next_line(), ""
        if line.lower().partition(" ")[0] in self.commands:
            self._catch_up()
        return line

    def refuse(self, line: str, fault: Fault) -> None:
        # The move may follow one that has reached the file but not yet the screen.
        self._line = line
        self._catch_up()
        self._line = ""
        super().refuse(line, fault)

    def _alone(self, word: str, command: Callable[[], None]) -> Command:
        return lambda rest: self.reply(_("Type {word} on its own.", word=word)) if rest else command()

    def _catch_up(self) -> None:
        if self._saved.refresh():
            raise StartAgain(worded(_CHANGED))

    def _show_table(self) -> None:
        self.terminal.board(self.record)
        if news := "  ".join(filter(None, self.news)):
            self.terminal.say(news)

    def _save_move(self, game: RefereedGame) -> None:
        before, move, ended = self.record, MOVE_NAMES[game.moves[-1]], game.record()
        ply, suit = len(before.moves), before.position.turn
        is_persons = levels_in(before)[before.order.index(suit)] is None and move != "pass"
        note = self._note if is_persons else NO_NOTE
        mishap = []

        def add(record: Record) -> Record:
            if same_play(record, before):
                record = replace(record.play(move), notes=with_note(record.notes, ply + 1, note))
                return record.finish(ended.result, ended.tags.get("Termination"))
            mishap.append(worded(_CHANGED))
            has_gone_on = record.start == before.start and record.moves[:ply] == before.moves
            if not is_persons or (has_gone_on and record.moves[ply : ply + 1] == (move,)):
                return record
            if has_gone_on and len(record.moves) > ply:
                mishap.append(_("Your {move} came too late, and is kept as a variation.", move=move))
                return record.play(move, ply=ply)
            mishap.append(_("Your {move} was not played.", move=move))
            return record

        self._saved.change(add)
        if mishap:
            raise StartAgain(" ".join(mishap))
        if not is_persons:
            self.news.append(deed(self.terminal.name(before, suit), move))
            if None not in levels_in(before) and not self.terminal.is_watched:
                self.terminal.say(self.news[-1])
            self.news = self.news[-len(before.order) :] if None in levels_in(before) else []

    def _change(self, edit: Edit, news: str = "") -> NoReturn:
        before, told = self.record, [news]

        def if_as_shown(record: Record) -> Record:
            if same_play(record, before):
                return edit(record)
            told[0] = worded(_CHANGED)
            return record

        self._saved.change(if_as_shown)
        raise StartAgain(told[0])

    def _undo(self) -> None:
        """Goes back to the last choice that a person had."""
        moves, levels = self.record.moves, levels_in(self.record)
        for ply in reversed(range(len(moves))):
            if levels[ply % len(levels)] is None and moves[ply] != "pass":
                break
        else:
            self.reply(_("There is no move of yours to take back."))
            return
        self._change(
            lambda record: undone(record, ply),
            _("Took back {moves}.", moves=moves_with_notes(self.record, ply)),
        )

    def _set_level(self, text: str) -> None:
        if not any(levels_in(self.record)):
            self.reply(_("The computer has no seat in this game."))
        elif text not in map(str, LEVELS):
            self.reply(
                _("Type level {first} for the easiest, up to level {last}.", first=LEVELS[0], last=LEVELS[-1])
            )
        else:
            self._change(
                lambda record: seated(record, [], int(text)),
                _("The computer is at level {level}.", level=text),
            )

    def _offer_draw(self) -> None:
        record = self.record
        computers = [suit for suit, level in zip(record.order, levels_in(record), strict=True) if level]
        if _takes_draw(record, computers):
            self._change(lambda record: record.finish("draw"))
        self.reply(_("The computer would rather play on."))

    def _resign(self) -> None:
        record = self.record
        result = result_of_giving_up(record.position.turn, "".join(record.order))
        self._change(lambda record: record.finish(result, "resignation"))


def _takes_draw(record: Record, suits: list[str]) -> bool:
    """Whether none of these suits can expect more from playing on."""
    chances = quick_analysis(record).chances if suits else {}
    return all(chances[suit] <= 1 / len(chances) for suit in suits)


def warning_of_lopsided_deal(record: Record, terminal: Terminal) -> str:
    if record.moves or "Position" in record.tags or None not in levels_in(record):
        return ""
    chances = percentages(analysis_of(record, default_effort(10_000)).chances)
    suit = max(chances, key=chances.__getitem__)
    if chances[suit] < _LOPSIDED[len(chances)]:
        return ""
    name = terminal.name(record, suit)
    return _(
        "This deal favours {name} ({share}%); play --fair deals a level one.", name=name, share=chances[suit]
    )
