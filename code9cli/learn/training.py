"""An exercise: one attempt at a lesson or puzzle. It takes an action, and returns what happened as data."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES
from code9cli.game.position import Position, board_at
from code9cli.game.wording import suit_phrase
from code9cli.language import _, worded
from code9cli.learn.lessons import RULES, Lesson
from code9cli.learn.solution import (
    PuzzleStep,
    idea_of,
    is_from_a_mistake,
    line_in_words,
    right_move,
    steps_of,
    task_of,
    wrong_move,
)
from code9cli.record.record import Record, cut_after, deal
from code9cli.record.results import winner_of
from code9cli.review import DEFAULT_NODES
from code9cli.review.ideas import IDEAS
from code9cli.review.move_words import move_in_words
from code9cli.review.reasons import Reason

_CLEAR_FALL = 10
"""The points of chances that a move must lose before we say so."""


class Feedback(NamedTuple):
    """Its texts are in the player's language, and may hold a record's comments."""

    kind: Literal["right", "solved", "wrong", "hint", "answer"]
    """After `right` there is another move to find. `solved` and `answer` end the exercise."""
    record: Record
    """Its last position is the grid to show with the text. After `wrong`, that is not where play goes on."""
    moves: tuple[str, ...]
    """The moves at the end of `record` that this action played."""
    heading: str
    sentences: tuple[str, ...]


class Judgement(NamedTuple):
    """What a search makes of a move that is not the puzzle's own."""

    line: tuple[str, ...]
    """The move, played out."""
    reason: Reason
    """Why it is worse than the solution, as a review would say."""
    chances: int
    best_chances: int
    """The solver's, in per cent, after this move and after the solution."""
    wins_as_fast: bool
    is_good: bool
    """Whether a review would let the move pass."""


def search_move(position: Position, move: str, solution: str) -> Judgement:
    """Searches, for some tenths of a second."""
    from code9cli.engine.engine import Engine
    from code9cli.review.annotation import judge_last_move
    from code9cli.review.diagnosis import diagnose

    tried, best = (
        Engine().analyse(board_at(position), nodes=10 * DEFAULT_NODES, include=MOVE_BY_NAME[each]).included
        for each in (move, solution)
    )
    assert tried and best
    suit = position.turn
    wins = [line.win.turns for line in (tried, best) if line.win and line.win.suit == suit]
    found = diagnose(board_at(position), tried, best, DEFAULT_NODES // 2)
    return Judgement(
        tuple(MOVE_NAMES[each] for each in found.played),
        found.reason,
        round(tried.scores[suit] / 10),
        round(best.scores[suit] / 10),
        len(wins) == 2 and wins[0] <= wins[1],
        "best" not in judge_last_move(deal(position).play(move), DEFAULT_NODES),
    )


class Exercise:
    def __init__(self, puzzle: Record, lesson: Lesson | None = None) -> None:
        self.puzzle, self.lesson = puzzle, lesson
        self.idea = lesson.idea if lesson else idea_of(puzzle)
        """A key of IDEAS, or None."""
        self.record = cut_after(puzzle, 0)
        """The moves so far. The solver's next is played at its end."""
        self.is_over = self.is_solved = False
        self.is_unaided = True
        """Whether there has been no wrong move, no hint, no skip and no look at the answer."""
        self._step_index = self._hints_given = 0

    @property
    def is_mistake(self) -> bool:
        return is_from_a_mistake(self.puzzle)

    @property
    def title(self) -> str:
        """A puzzle's idea would give its answer away, so only a lesson's is named."""
        if self.lesson:
            return _("Lesson: {idea}", idea=IDEAS[self.idea].title if self.idea else RULES)
        return _("From a game") if self.is_mistake else _("Puzzle")

    @property
    def task(self) -> str:
        if self.record.moves:
            return _("Find your next move.")
        if self.lesson:
            return worded(self.lesson.task)
        return task_of(self.puzzle)

    @property
    def _step(self) -> PuzzleStep:
        return steps_of(self.puzzle, self.lesson.card if self.lesson else None)[self._step_index]

    def search_for(self, move: str) -> Callable[[], Judgement] | None:
        """The search that `move` needs, if any. It can be pickled, and run in another process."""
        step = self._step
        if move in step.right or winner_of(step.position.play(move).result):
            return None
        return partial(search_move, step.position, move, next(iter(step.right)))

    def move(self, move: str, judgement: Judgement | None = None) -> Feedback:
        """Tries a legal move in written form. Runs `search_for(move)` unless given its result."""
        step, search = self._step, self.search_for(move)
        if search and (judgement := judgement or search()):
            is_good = self.is_mistake and judgement.is_good and move not in step.wrong
            if not (is_good or judgement.wins_as_fast):
                return self._wrong(step, judgement)
        right = right_move(step, move)
        heading = _("Correct: {move}.", move=move_in_words(step.position, move))
        self.record, self._hints_given = self.record.play(move), 0
        if right.next_step is None:
            self.is_over = self.is_solved = True
            return Feedback("solved", self.record, (move,), heading, self._teaching(right.explanation))
        replies = _("Then: {moves}.", moves=line_in_words(self.record.position, right.replies))
        self.record, self._step_index = self.record.play(*right.replies), right.next_step
        return Feedback(
            "right",
            self.record,
            (move, *right.replies),
            heading,
            tuple(filter(None, (right.explanation, replies))),
        )

    def hint(self) -> Feedback:
        """Each call gives away more, up to the card to move."""
        self.is_unaided, self._hints_given = False, self._hints_given + 1
        hints = self._step.hints[-1 if self.lesson else 0 :][: self._hints_given]
        return Feedback("hint", self.record, (), _("Hint:"), hints)

    def answer(self) -> Feedback:
        """Gives up, and plays the move that was to be found."""
        step = self._step
        move, right = next(iter(step.right.items()))
        self.record, self.is_over, self.is_unaided = self.record.play(move), True, False
        heading = _("The answer is {move}.", move=move_in_words(step.position, move))
        return Feedback("answer", self.record, (move,), heading, self._teaching(right.explanation))

    def skip(self) -> None:
        """Gives up without a look at the answer."""
        self.is_over, self.is_unaided = True, False

    def _teaching(self, explanation: str) -> tuple[str, ...]:
        """Why the last move is right, and the name of the idea."""
        if self.lesson and (self.is_solved or len(self.puzzle.moves) <= len(self.record.moves)):
            explanation = worded(self.lesson.moral)
        sentences = [explanation]
        if self.idea:
            sentences.append(_("The idea: {idea}.", idea=IDEAS[self.idea].title))
        return tuple(filter(None, sentences))

    def _wrong(self, step: PuzzleStep, judgement: Judgement) -> Feedback:
        self.is_unaided, position = False, step.position
        move = judgement.line[0]
        why, moves = wrong_move(step, judgement.line, judgement.reason)
        shown = self.record.play(*moves)
        sentences = [why]
        if len(moves) > 1:
            sentences.insert(0, _("Then: {moves}.", moves=line_in_words(position.play(move), moves[1:])))
        if (winner := winner_of(shown.result)) and winner != position.turn:
            sentences.append(_("{suit} get out first, and win.", suit=suit_phrase(winner)))
        elif winner:
            sentences.append(_("You would still win, but not as quickly."))
        elif judgement.best_chances - judgement.chances >= _CLEAR_FALL:
            sentences.append(
                _(
                    "Your chances fall from {best}% to {share}%.",
                    best=judgement.best_chances,
                    share=judgement.chances,
                )
            )
        heading = _("Not {move}.", move=move_in_words(position, move))
        return Feedback("wrong", shown, moves, heading, tuple(filter(None, sentences)))
