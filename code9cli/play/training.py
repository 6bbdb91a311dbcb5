"""`train`: asks exercises one at a time, plays the replies and keeps the score."""

from collections.abc import Iterable
from contextlib import suppress

from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import board_at
from code9cli.game.wording import Phrase, all_of, turns_phrase
from code9cli.language import _, worded
from code9cli.play.exercises import Exercise
from code9cli.play.session import Session, Terminal, deed
from code9cli.record.record import Record, cut_after
from code9cli.record.results import winner_of
from code9cli.record.tree import Note
from code9cli.record.values import chances_in, cost_in, reason_in
from code9cli.review import DEFAULT_NODES
from code9cli.review.analysis import analysis_of
from code9cli.review.annotation import judge_last_move
from code9cli.review.reasons import purpose

_HELP = Phrase("""\
Type a move: 5H-c4 steps, 5Hx3S captures, AH-off leaves the grid.
5h up, c3 c4 and ah off work too. Tab completes; a card alone shows its moves.
  hint     which card to move         answer   show the solution
  skip     go on to the next          rules    how to play
  board    show the grid again        moves    list the legal moves
  quit     stop, and see your score""")


class _GivenUp(Exception):
    pass


class TrainingSession(Session):
    def __init__(self, terminal: Terminal) -> None:
        super().__init__(terminal, worded(_HELP), {"hint": self._hint, "answer": self._answer, "skip": _skip})
        self.asked = self.solved = self.unaided = 0
        self._news: list[str] = []  # told under the next board, where it stays in sight

    @property
    def record(self) -> Record:
        return self._record

    def run(self, exercises: Iterable[tuple[int, Exercise]]) -> None:
        with suppress(EOFError):
            for number, exercise in exercises:
                with suppress(_GivenUp):
                    self._ask(number, exercise)
                self.asked += 1

    def score(self) -> str:
        score = _(
            "Solved {solved} of {asked}, {unaided} at the first try.",
            solved=self.solved,
            asked=self.asked,
            unaided=self.unaided,
        )
        return " ".join([*self._news, score])

    def _ask(self, number: int, exercise: Exercise) -> None:
        self._exercise, self._is_unaided = exercise, True
        self._record = cut_after(exercise.solution, 0)
        self._task = f"{number}. {exercise.task}"
        moves, players = exercise.solution.moves, len(exercise.solution.order)
        for ply in range(0, len(moves), players):
            self.terminal.board(self._record)
            if self._news:
                self.terminal.say(" ".join(self._news))
            self.terminal.stress(self._task)
            self._news = []
            move = self._right_move(moves[ply])
            self._news = [_("Right!"), self._reason(move)]
            if move != moves[ply]:
                break
            self._record = self._record.play(*moves[ply : ply + players])
            for suit, reply in zip(self._record.order[1:], moves[ply + 1 : ply + players], strict=False):
                self._news.append(deed(self.terminal.name(self._record, suit), reply))
            self._task = _("Go on.")
        self.solved += 1
        self.unaided += self._is_unaided

    def _right_move(self, solution: str) -> str:
        while True:
            move = self.read_move(listing=False).move
            tried = self._record.play(move)
            if move == solution or winner_of(tried.result):
                return move
            verdict = Note(values=judge_last_move(tried, DEFAULT_NODES))
            if self._exercise.played not in ("", move) and "best" not in verdict.values:
                return move
            self._is_unaided = False
            self.reply(self._why_not(tried, verdict, solution))

    def _why_not(self, tried: Record, verdict: Note, solution: str) -> str:
        """It gives away neither the solution nor a move that the engine takes for it."""
        suit, reason, said = (
            self._record.position.turn,
            reason_in(verdict),
            [_("Not {move}.", move=tried.moves[-1])],
        )
        secrets = {solution, *verdict.values.get("best", "").split()[:1]}
        if reason and reason.mistake and secrets.isdisjoint(reason.words):
            said.append(worded(reason.phrase()))
        elif "best" in verdict.values and (answer := analysis_of(tried, DEFAULT_NODES).best):
            said.append(_("The answer would be {move}.", move=answer))
        if verdict.values.get("mark") in ("?", "??") and (chances := chances_in(verdict, tried.order)):
            said.append(_("Your chances fall to {share}%.", share=chances[suit]))
        elif cost := cost_in(verdict):
            said.append(_("Costs {turns}.", turns=turns_phrase(cost)))
        return " ".join([*said, _("Try again, or type hint or answer.")])

    def _reason(self, move: str) -> str:
        return worded(purpose(board_at(self._record.position), MOVE_BY_NAME[move]).phrase())

    def _hint(self, rest: str) -> None:
        self._is_unaided, move = False, self._exercise.solution.moves[len(self._record.moves)]
        named = [
            card
            for card in purpose(board_at(self._record.position), MOVE_BY_NAME[move]).cards
            if card not in move
        ]
        watch = _("Think about {cards}.", cards=all_of(named)) if named else ""
        self.reply(f"{_('Hint:')} {_('move {card}.', card=move[:2])} {watch}".rstrip())

    def _answer(self, rest: str) -> None:
        moves = self._exercise.solution.moves[len(self._record.moves) :]
        self._news = [_("The answer was {moves}.", moves=" ".join(moves)), self._reason(moves[0])]
        raise _GivenUp


def _skip(rest: str) -> None:
    raise _GivenUp
