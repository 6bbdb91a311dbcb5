"""A puzzle record as a solver meets it: the task, the moves that are accepted, and why. No search is needed.

The main line is the solution. A variation at a solver's move is a second solution if it is marked `!` or
`!!`, and otherwise a wrong try. Texts are in the player's language, and may hold a record's comments.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from code9cli.game.cards import CARD_BY_NAME
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import Position, board_at
from code9cli.game.wording import Phrase, suit_phrase
from code9cli.language import _, worded
from code9cli.notation.move_words import card_in_words, move_in_words
from code9cli.record.record import Record
from code9cli.record.tree import Line, note_at, tail
from code9cli.record.values import reason_in
from code9cli.review.explainer import purpose
from code9cli.review.ideas import IDEAS, explain

_IDEA_BY_THEME = {"block": "block", "way out": "way out", "escape": "order", "race": "race"}


class RightMove(NamedTuple):
    explanation: str
    replies: tuple[str, ...]
    """The rivals' moves, up to the solver's next turn."""
    next_step: int | None
    """An index into the puzzle's steps. None if this move solves it."""


class WrongMove(NamedTuple):
    explanation: str
    """It does not give the solution away, and may be empty."""
    moves: tuple[str, ...]
    """The move, and what follows it."""


class PuzzleStep(NamedTuple):
    """One move that the solver has to find."""

    position: Position
    right: dict[str, RightMove]
    """The main solution comes first."""
    wrong: dict[str, WrongMove]
    """Only the wrong moves that the record itself plays out."""
    hints: tuple[str, ...]
    """The gentlest first. The last names the card to move."""


def is_puzzle(record: Record) -> bool:
    is_labelled = "Theme" in record.tags or "Idea" in record.tags or record.tags.get("Event") == "Puzzle"
    return is_labelled and "Position" in record.tags and bool(record.moves)


def task_of(puzzle: Record) -> str:
    return _("You are {suit}. Find the best move.", suit=suit_phrase(puzzle.start.turn))


def idea_of(puzzle: Record) -> str | None:
    """A key of IDEAS. Without an `Idea` tag, it is read off the grid or guessed from the `Theme`."""
    if (idea := puzzle.tags.get("Idea", "").strip().lower()) in IDEAS:
        return idea
    explanation = explain(puzzle.start, puzzle.moves[0])
    return explanation.idea if explanation else _IDEA_BY_THEME.get(puzzle.tags.get("Theme", ""))


def steps_of(puzzle: Record) -> list[PuzzleStep]:
    """Solving starts at the first."""
    steps, players = list[PuzzleStep](), len(puzzle.order)
    queue: list[tuple[Position, Line]] = [(puzzle.start, puzzle)]
    for position, main in queue:
        lines = list(_alternatives(main))
        solutions = [line for line in lines if line is main or note_at(line, 1).mark in ("!", "!!")]
        tries = [line for line in lines if line not in solutions]
        right: dict[str, RightMove] = {}
        for line in solutions:
            has_more = len(line.moves) > players
            if has_more:
                queue.append((position_after(position, line.moves[:players]), tail(line, players)))
            why = why_right(position, line, tries)
            right.setdefault(
                line.moves[0], RightMove(why, line.moves[1:players], len(queue) - 1 if has_more else None)
            )
        wrong = {
            line.moves[0]: why_wrong(position, main.moves[0], line.moves)
            for line in tries
            if line.moves[0] not in right
        }
        idea = _idea_at(position, main, tries) or (None if steps else idea_of(puzzle))
        hints = [worded(IDEAS[idea].hint)] if idea else []
        if main.moves[0] != "pass":
            hints.append(_("Move your {card}.", card=card_in_words(main.moves[0][:2])))
        steps.append(PuzzleStep(position, right, wrong, tuple(hints) or (_("You have no move, so pass."),)))
    return steps


def _alternatives(line: Line) -> Iterator[Line]:
    """The line, and every variation that replaces its first move."""
    yield line
    for variation in note_at(line, 1).variations:
        if variation.moves:
            yield from _alternatives(variation)


def _idea_at(position: Position, main: Line, tries: Sequence[Line]) -> str | None:
    explanation = explain(position, main.moves[0], tries[0].moves if tries else ())
    return explanation.idea if explanation else None


def why_right(position: Position, solution: Line, tries: Sequence[Line] = ()) -> str:
    """The author's comment on the solution's first move, or else our own explanation."""
    move, note = solution.moves[0], note_at(solution, 1)
    if comment := note.comment.strip() or (
        "" if reason_in(note) or "reason" in note.values else note.values.get("why")
    ):
        return comment
    for wrong in (*(line.moves for line in tries), ()):
        if explanation := explain(position, move, wrong):
            return in_words(explanation.right)
    reason = purpose(board_at(position), MOVE_BY_NAME[move])
    if reason.kind == "quiet":
        return ""
    return in_words(Phrase(reason.phrase().template, **{**reason.phrase().values, "move": _("This move")}))


def why_wrong(position: Position, right: str, moves: tuple[str, ...]) -> WrongMove:
    """Cuts a wrong line short where its fault shows."""
    if (explanation := explain(position, right, moves)) is None:
        return WrongMove("", moves)
    return WrongMove(in_words(explanation.wrong), moves[: explanation.plies or None])


def in_words(sentence: Phrase) -> str:
    """Translates one of an explanation's sentences, with its cards spelt out."""

    def spelt(value: object) -> object:
        if isinstance(value, Phrase):
            return in_words(value)
        return card_in_words(value) if isinstance(value, str) and value in CARD_BY_NAME else value

    return _(sentence.template, **{name: spelt(value) for name, value in sentence.values.items()})


def line_in_words(position: Position, moves: Sequence[str]) -> str:
    """Legal moves from a position, as in "3 of hearts up, ace of spades off"."""
    words = []
    for move in moves:
        words.append(move_in_words(position, move))
        position = position.play(move)
    return ", ".join(words)


def position_after(position: Position, moves: Sequence[str]) -> Position:
    for move in moves:
        position = position.play(move)
    return position


def wrong_move(step: PuzzleStep, line: Sequence[str]) -> WrongMove:
    """Why a move is wrong. `line` is the move and any play after it, and is cut where the fault shows."""
    return why_wrong(step.position, next(iter(step.right)), tuple(line))


def right_move(step: PuzzleStep, move: str) -> RightMove:
    """Why a move is right: one of the step's own, or another that the caller has found to be as good."""
    tries = [Line(wrong.moves, {}) for wrong in step.wrong.values()]
    return step.right.get(move) or RightMove(why_right(step.position, Line((move,), {}), tries), (), None)
