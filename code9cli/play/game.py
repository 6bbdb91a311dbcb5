"""A game in progress, for the terminal and the browser. Each action is saved before it returns.

The engine's searches are plain functions of a record, so that a server can run them in another process.
"""

from collections.abc import Collection
from dataclasses import replace
from random import Random
from typing import NamedTuple

from code9cli.arena.game import RefereedGame
from code9cli.arena.players import computer
from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES
from code9cli.game.wording import Phrase
from code9cli.play.hints import quick_analysis
from code9cli.play.saved_game import SavedGame, same_play
from code9cli.play.seating import levels_in, seated
from code9cli.record.edit.corrections import line_as_text, replace_moves, with_taps
from code9cli.record.edit.taps import waiting_in
from code9cli.record.edit.undo import removed_line, undo_ply, undone
from code9cli.record.names import LEVELS, people_in
from code9cli.record.record import Edit, Record
from code9cli.record.results import result_of_giving_up
from code9cli.record.stripping import strip_review
from code9cli.record.tree import NO_NOTE, Note, join_notes, note_at, with_note

CHANGED_ELSEWHERE = Phrase("The game was changed from elsewhere.")
REAL_CARDS = {"Mode": "OTB"}
"""The tag of a game played with real cards. It is PGN's, and stands for "over the board"."""
_REOPENED = Phrase("The result was taken back. Play on.")


class Outcome(NamedTuple):
    """What an action did."""

    is_done: bool
    """False if it was refused, or if another writer had changed the game first."""
    messages: tuple[Phrase, ...] = ()
    """What to tell the player. A move that is simply made needs no message."""


def _refused(message: Phrase) -> Outcome:
    return Outcome(False, (message,))


class Game:
    """An action applies to `record`, the game as last read. If the file has moved on, it is not done.

    Every action raises Code9Error if the file can't be written, and DamagedGame if it now has an error.
    """

    def __init__(self, saved: SavedGame) -> None:
        self.saved = saved

    @property
    def record(self) -> Record:
        return self.saved.record

    def move(self, move: str, note: Note = NO_NOTE) -> Outcome:
        """Plays a move for whoever's turn it is. Raises IllegalMove."""
        before, ply = self.record, len(self.record.moves)
        move = before.play(move).moves[-1]
        outcome = Outcome(True)

        def add(record: Record) -> Record:
            nonlocal outcome
            if same_play(record, before):
                after = with_move(record, move)
                noted = join_notes([note, note_at(after, ply + 1)])
                return replace(after, notes=with_note(after.notes, ply + 1, noted))
            outcome = _refused(CHANGED_ELSEWHERE)
            has_gone_on = record.start == before.start and record.moves[:ply] == before.moves
            if needs_automatic_move(before) or (has_gone_on and record.moves[ply : ply + 1] == (move,)):
                return record
            if has_gone_on and len(record.moves) > ply:
                late = Phrase("Your {move} came too late, and is kept as a variation.", move=move)
                outcome = Outcome(False, (CHANGED_ELSEWHERE, late))
                return record.play(move, ply=ply)
            outcome = Outcome(False, (CHANGED_ELSEWHERE, Phrase("Your {move} was not played.", move=move)))
            return record

        self.saved.change(add)
        return outcome

    def undo(self, suits: Collection[str] = ()) -> Outcome:
        """One undo for `suits`, by default those of all the people. The message has all that is removed."""
        ply = undo_ply(self.record, suits or people_in(self.record))
        if ply is None:
            return _refused(Phrase("There is no move of yours to take back."))
        messages: list[Phrase] = []

        def take_back(record: Record) -> Record:
            # Worded from the file's record, which may have gained a comment since it was read.
            messages[:] = [_undo_in_words(record, ply)]
            return undone(record, ply)

        outcome = self.edit(take_back)
        return Outcome(True, tuple(messages)) if outcome.is_done else outcome

    def replace(self, ply: int, move: str) -> Outcome:
        """Corrects the move at `ply`, and keeps the later ones while they are legal. Raises IllegalMove."""
        corrected, broken = replace_moves(self.record, {ply: move})
        old, new = self.record.moves[ply - 1], corrected.moves[ply - 1]
        messages = [Phrase("Move {number} is now {new}, not {old}.", number=ply, new=new, old=old)]
        if broken:
            text = Phrase(
                "Move {number}, {move}, no longer works: {why}. The game goes on from there, "
                "and the old moves are kept as a variation."
            )
            text.values.update(number=broken.ply, move=broken.move, why=broken.error.phrases[0])
            messages.append(text)
        return self.edit(lambda record: replace_moves(record, {ply: move}).record, *messages)

    def set_level(self, level: int) -> Outcome:
        """Sets the level of all the computer's seats."""
        if not any(levels_in(self.record)):
            return _refused(Phrase("The computer has no seat in this game."))
        if level not in LEVELS:
            first, last = LEVELS[0], LEVELS[-1]
            return _refused(
                Phrase("Type level {first} for the easiest, up to level {last}.", first=first, last=last)
            )
        message = Phrase("The computer is at level {level}.", level=level)
        return self.edit(lambda record: seated(record, [], level), message)

    def draw(self, computer_agrees: bool) -> Outcome:
        """Ends the game as an agreed draw. Pass the answer of `computer_accepts_draw`."""
        if not computer_agrees:
            return _refused(Phrase("The computer would rather play on."))
        return self._finish("draw")

    def resign(self, suit: str | None = None) -> Outcome:
        """Ends the game: `suit`, by default the player to move, gives up."""
        order = "".join(self.record.order)
        return self._finish(result_of_giving_up(suit or self.record.position.turn, order), "resignation")

    def edit(self, edit: Edit, *messages: Phrase) -> Outcome:
        """Saves any other change. `edit` gets the file's record, with any notes added meanwhile."""
        before, outcome = self.record, Outcome(True, messages)

        def if_unchanged(record: Record) -> Record:
            nonlocal outcome
            if same_play(record, before):
                return edit(record)
            outcome = _refused(CHANGED_ELSEWHERE)
            return record

        self.saved.change(if_unchanged)
        return outcome

    def _finish(self, result: str, termination: str | None = None) -> Outcome:
        if self.record.result != "*":
            return _refused(Phrase("The game is over."))
        return self.edit(lambda record: record.finish(result, termination))


def has_real_cards(record: Record) -> bool:
    return REAL_CARDS.items() <= record.tags.items()


def with_move(record: Record, move: str) -> Record:
    """Raises IllegalMove. The referee may then draw the game, unless it is played with real cards.

    If taps are waiting, the move takes the place of the first, and the others follow as far as they fit.
    """
    after = record.play(move)
    if waiting_in(record).taps:
        return with_taps(after, {})
    if has_real_cards(record) or after.result != "*":
        return after
    refereed = RefereedGame(record)
    for each in after.moves[len(record.moves) :]:
        refereed.make(MOVE_BY_NAME[each])
    ruling = refereed.record()
    return after.finish(ruling.result, ruling.tags.get("Termination"))


def _undo_in_words(record: Record, ply: int) -> Phrase:
    """All that going back to a ply removes."""
    moves = line_as_text(removed_line(strip_review(record), ply))
    return Phrase("Took back {moves}.", moves=moves) if moves else _REOPENED


def _level_to_move(record: Record) -> int | None:
    return levels_in(record)[len(record.moves) % len(record.order)]


def needs_automatic_move(record: Record) -> bool:
    """Whether the game goes on with no person's help: it is the computer's turn, or a pass is forced."""
    return record.result == "*" and bool(_level_to_move(record) or record.position.legal_moves() == ["pass"])


def automatic_move(record: Record) -> str:
    """The computer's move or the forced pass. The top level searches for up to three seconds."""
    level = _level_to_move(record)
    if level is None or record.position.legal_moves() == ["pass"]:
        return "pass"
    # The same position gets the same reply, so that after an undo a better move can be tried against it.
    player = computer(level, Random(f"{record.position} {len(record.moves)}"))
    return MOVE_NAMES[player.choose(RefereedGame(record))]


def computer_accepts_draw(record: Record) -> bool:
    """Whether none of the computer's seats, if it has any, can expect more from playing on. It searches."""
    suits = [suit for suit, level in zip(record.order, levels_in(record), strict=True) if level]
    chances = quick_analysis(record).chances if suits else {}
    return all(chances[suit] <= 1 / len(chances) for suit in suits)
