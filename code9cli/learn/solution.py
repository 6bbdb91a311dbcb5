"""A puzzle record as a solver meets it: the task, the moves that are accepted, and why. No search is needed.

The main line is the solution. A variation at a solver's move is a second solution if it is marked `!` or
`!!`, and otherwise a wrong try. Texts are in the player's language, and may hold a record's comments.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from code9cli.game.moves import MOVE_BY_NAME, PASS, card_of
from code9cli.game.position import Position, board_at
from code9cli.game.race import steps_out
from code9cli.game.wording import Phrase, suit_phrase
from code9cli.language import _, worded
from code9cli.notation.move_words import card_in_words, move_in_words, rank_in_words
from code9cli.record.record import Record
from code9cli.record.tree import Line, note_at, tail
from code9cli.record.values import why_in
from code9cli.review.explainer import purpose, why_not
from code9cli.review.ideas import IDEAS
from code9cli.review.reasons import Reason, reason_in

MISTAKE_EVENT = "Mistake"
"""The `Event` tag of a puzzle made from a mistake. Any good move solves it."""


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
    idea: str | None


def is_puzzle(record: Record) -> bool:
    is_labelled = "Theme" in record.tags or "Idea" in record.tags or record.tags.get("Event") == "Puzzle"
    return is_labelled and "Position" in record.tags and bool(record.moves)


def is_from_a_mistake(puzzle: Record) -> bool:
    return puzzle.tags.get("Event") == MISTAKE_EVENT and bool(note_at(puzzle, 1).variations)


def task_of(puzzle: Record) -> str:
    if is_from_a_mistake(puzzle) and (played := puzzle.tags.get("Played")) in puzzle.start.legal_moves():
        return _(
            "You are {suit}. The move in the game was {move}. Find a better one.",
            suit=suit_phrase(puzzle.start.turn),
            move=move_in_words(puzzle.start, played or ""),
        )
    return _("You are {suit}. Find the best move.", suit=suit_phrase(puzzle.start.turn))


def idea_of(puzzle: Record) -> str | None:
    """A key of IDEAS. Without an `Idea` tag, it is read off the grid."""
    if (idea := puzzle.tags.get("Idea", "").strip().lower()) in IDEAS:
        return idea
    tries = [line for line in _alternatives(puzzle) if not _is_solution(line, puzzle)]
    return _merit(puzzle.start, puzzle.moves[0], tries, None).idea


def _is_solution(line: Line, main: Line) -> bool:
    return line is main or note_at(line, 1).mark in ("!", "!!")


def steps_of(puzzle: Record) -> list[PuzzleStep]:
    """Solving starts at the first."""
    steps, players = list[PuzzleStep](), len(puzzle.order)
    queue: list[tuple[Position, Line]] = [(puzzle.start, puzzle)]
    for position, main in queue:
        lines = list(_alternatives(main))
        solutions = [line for line in lines if _is_solution(line, main)]
        tries = [line for line in lines if line not in solutions]
        stored = reason_in(note_at(main, 1))
        idea = (stored or _merit(position, main.moves[0], tries, None)).idea if steps else idea_of(puzzle)
        right: dict[str, RightMove] = {}
        for line in solutions:
            has_more = len(line.moves) > players
            if has_more:
                queue.append((position_after(position, line.moves[:players]), tail(line, players)))
            why = _why_right(position, line, tries, idea)
            right.setdefault(
                line.moves[0], RightMove(why, line.moves[1:players], len(queue) - 1 if has_more else None)
            )
        wrong = {
            line.moves[0]: _why_wrong(position, main.moves[0], line.moves, idea)
            for line in tries
            if line.moves[0] not in right
        }
        hints = [worded(IDEAS[idea].hint)] if idea else []
        if main.moves[0] != "pass":
            hints.append(_("Move your {card}.", card=card_in_words(main.moves[0][:2])))
        steps.append(
            PuzzleStep(position, right, wrong, tuple(hints or [_("You have no move, so pass.")]), idea)
        )
    return steps


def _alternatives(line: Line) -> Iterator[Line]:
    """The line, and every variation that replaces its first move."""
    yield line
    for variation in note_at(line, 1).variations:
        if variation.moves:
            yield from _alternatives(variation)


def _merit(position: Position, move: str, tries: Sequence[Line], idea: str | None) -> Reason:
    instead = MOVE_BY_NAME[tries[0].moves[0]] if tries else PASS
    return purpose(board_at(position), MOVE_BY_NAME[move], instead, idea)


def _why_right(position: Position, solution: Line, tries: Sequence[Line], idea: str | None) -> str:
    """The author's comment on the solution's first move, or else our own explanation."""
    note = note_at(solution, 1)
    if comment := note.comment.strip() or ("" if "reason" in note.values else why_in(note)):
        return comment
    reason = _merit(position, solution.moves[0], tries, idea)
    return _in_words(reason, reason.sentence, _("this move")) if reason.idea else ""


def _why_wrong(position: Position, right: str, moves: tuple[str, ...], idea: str | None) -> WrongMove:
    reason = why_not(board_at(position), MOVE_BY_NAME[moves[0]], MOVE_BY_NAME[right], idea)
    if reason is None or reason.clue is None:
        return WrongMove("", moves)
    return WrongMove(_in_words(reason, reason.clue, _("that move")), _until_it_shows(position, moves, reason))


def _until_it_shows(position: Position, moves: tuple[str, ...], reason: Reason) -> tuple[str, ...]:
    """As much of a wrong line as shows its fault."""
    if reason.mistake in ("gift", "retreat", "idle"):
        return moves
    if reason.mistake == "no-block":
        board = board_at(position)
        for ply, move in enumerate(moves, 1):
            board.make(MOVE_BY_NAME[move])
            if move[:2] == reason.named["card"] and not steps_out(board, card_of(MOVE_BY_NAME[move])):
                return moves[:ply]
    return moves[:1]


def _in_words(reason: Reason, sentence: Phrase, move: str) -> str:
    """For a player who doesn't read notation. `move` stands for the move that the reason is about."""

    def spell(slot: str, word: str) -> str:
        if slot == "move":
            return move
        if slot == "card" and "{suit}' {card}" in sentence.template:
            return rank_in_words(word)
        return _("the {card}", card=card_in_words(word[:2])) if word != "pass" else word

    text = worded(reason.phrase(sentence, spell))
    return text[0].upper() + text[1:]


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
    return _why_wrong(step.position, next(iter(step.right)), tuple(line), step.idea)


def right_move(step: PuzzleStep, move: str) -> RightMove:
    """Why a move is right: one of the step's own, or another that the caller has found to be as good."""
    tries = [Line(wrong.moves, {}) for wrong in step.wrong.values()]
    return step.right.get(move) or RightMove(
        _why_right(step.position, Line((move,), {}), tries, step.idea), (), None
    )
