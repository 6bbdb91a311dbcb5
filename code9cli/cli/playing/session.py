"""Runs the game loop over a saved game, with people and the computer in its seats."""

import time
from dataclasses import replace
from random import Random

from code9cli.arena.game import Game, play_out
from code9cli.arena.levels import computer
from code9cli.cli.playing.keyboard import is_at_terminal
from code9cli.cli.playing.person import Person, StartAgain
from code9cli.cli.playing.saved_game import SavedGame, same_play
from code9cli.cli.playing.screen import Screen
from code9cli.cli.playing.seating import levels_in
from code9cli.game.moves import MOVE_NAMES, PASS
from code9cli.record.record import Record
from code9cli.record.tree import NO_NOTE, with_note

_SECONDS_TO_FOLLOW_A_MOVE = 0.4


class Session:
    """To the game loop, this is the player in every seat."""

    def __init__(self, saved: SavedGame, screen: Screen) -> None:
        self._saved, self._screen = saved, screen
        self._person = Person(saved, screen)
        self._is_watched = is_at_terminal()
        self.news: list[str] = []
        """What has happened since a person's last turn. It is told under the next board."""

    def run(self) -> None:
        """Plays to the end. Raises EOFError if the players leave before that."""
        while self._saved.record.result == "*":
            record = self._saved.record
            try:
                play_out(Game(record), [self] * len(record.order), self._save_move)
            except StartAgain as change:
                self.news = [str(change)]
        self._show_table()

    def choose(self, game: Game) -> int:
        record, level = self._saved.record, levels_in(self._saved.record)[game.board.seat]
        if game.board.legal_moves() == [PASS]:
            return PASS
        if level is None:
            self._show_table()
            self.news = []
            return self._person.choose(game)
        self._person.forget_line()
        began = time.monotonic()
        if self._is_watched:
            self._screen.board(record)
        # The same position gets the same reply, so that after an undo a better move can be tried against it.
        move = computer(level, Random(f"{record.position} {len(record.moves)}")).choose(game)
        if self._is_watched:
            time.sleep(max(0.0, began + _SECONDS_TO_FOLLOW_A_MOVE - time.monotonic()))
        return move

    def _show_table(self) -> None:
        self._screen.board(self._saved.record)
        if news := "  ".join(filter(None, self.news)):
            self._screen.say(news)

    def _save_move(self, game: Game) -> None:
        before, move, ended = self._saved.record, MOVE_NAMES[game.moves[-1]], game.record()
        ply, suit = len(before.moves), before.position.turn
        is_persons = levels_in(before)[before.order.index(suit)] is None and move != "pass"
        note = self._person.note if is_persons else NO_NOTE
        mishap = []

        def add(record: Record) -> Record:
            if same_play(record, before):
                record = replace(record.play(move), notes=with_note(record.notes, ply + 1, note))
                return record.finish(ended.result, ended.tags.get("Termination"))
            mishap.append("The game was changed from elsewhere.")
            has_gone_on = record.start == before.start and record.moves[:ply] == before.moves
            if not is_persons or (has_gone_on and record.moves[ply : ply + 1] == (move,)):
                return record
            if has_gone_on and len(record.moves) > ply:
                mishap.append(f"Your {move} came too late, and is kept as a variation.")
                return record.play(move, ply=ply)
            mishap.append(f"Your {move} was not played.")
            return record

        self._saved.change(add)
        if mishap:
            raise StartAgain(" ".join(mishap))
        if not is_persons:
            deed = "has no move, and passes" if move == "pass" else f"played {move}"
            self.news.append(f"{self._screen.name(before, suit)} {deed}.")
            if None not in levels_in(before) and not self._is_watched:
                self._screen.say(self.news[-1])
            self.news = self.news[-len(before.order) :] if None in levels_in(before) else []
