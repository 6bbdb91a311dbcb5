"""A puzzle record as a solver meets it: the task, the moves that are accepted, and why. No search is needed.

The main line is the solution. A variation at a solver's move is a second solution if it is marked `!` or
`!!`, and otherwise a wrong try. Texts are in the player's language, and may hold a record's comments.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from code9cli.game.board import SUIT_OF
from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES, PASS, victim_of
from code9cli.game.position import Position, board_at
from code9cli.game.wording import suit_phrase
from code9cli.language import _, worded
from code9cli.record.record import Record
from code9cli.record.tree import Line, note_at, tail
from code9cli.record.values import why_in
from code9cli.review.explainer import why_not
from code9cli.review.facts import Facts
from code9cli.review.ideas import IDEAS
from code9cli.review.moments import telling_replies
from code9cli.review.move_words import card_in_words, move_in_words
from code9cli.review.purpose import purpose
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
    card: str | None
    """The card whose way out decides, if the puzzle says."""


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
    return _merit(puzzle.start, puzzle.moves[0], tries, None, None).idea


def _is_solution(line: Line, main: Line) -> bool:
    return line is main or note_at(line, 1).mark in ("!", "!!")


def steps_of(puzzle: Record, lessons_card: str | None = None) -> list[PuzzleStep]:
    """Solving starts at the first. A lesson names its card, where a puzzle stores a reason."""
    steps, players = list[PuzzleStep](), len(puzzle.order)
    queue: list[tuple[Position, Line]] = [(puzzle.start, puzzle)]
    for position, main in queue:
        lines = list(_alternatives(main))
        solutions = [line for line in lines if _is_solution(line, main)]
        tries = [line for line in lines if line not in solutions]
        stored = reason_in(note_at(main, 1))
        card = next((each.card for each in (stored, _mistake_among(tries)) if each), lessons_card)
        idea = (
            (stored or _merit(position, main.moves[0], tries, None, card)).idea if steps else idea_of(puzzle)
        )
        right: dict[str, RightMove] = {}
        for line in solutions:
            has_more = len(line.moves) > players
            if has_more:
                queue.append((position_after(position, line.moves[:players]), tail(line, players)))
            why = _why_right(position, line, tries, idea, card)
            right.setdefault(
                line.moves[0], RightMove(why, line.moves[1:players], len(queue) - 1 if has_more else None)
            )
        wrong = {
            line.moves[0]: _why_wrong(position, main.moves[0], line.moves, card, reason_in(note_at(line, 1)))
            for line in tries
            if line.moves[0] not in right
        }
        hints = [_hint(position, idea)] if idea else []
        if main.moves[0] != "pass":
            hints.append(_("Move your {card}.", card=card_in_words(main.moves[0][:2])))
        steps.append(
            PuzzleStep(position, right, wrong, tuple(hints or [_("You have no move, so pass.")]), idea, card)
        )
    return steps


def _alternatives(line: Line) -> Iterator[Line]:
    """The line, and every variation that replaces its first move."""
    yield line
    for variation in note_at(line, 1).variations:
        if variation.moves:
            yield from _alternatives(variation)


def _hint(position: Position, idea: str) -> str:
    """Never a question that has no answer on this grid."""
    now = Facts(board_at(position))
    mover, own, theirs = now.suits[0], now.inner_cards(now.suits[0]), now.inner_cards(*now.rivals)
    has_answer = {
        "no capture": any(SUIT_OF[victim_of(move)] in now.rivals for move in now.moves_of(mover)),
        "way out": any(map(now.walls, own)),
        "block": any(now.blocks(mover, card) for card in theirs),
        "shut in": any(SUIT_OF[wall] == mover for card in theirs for wall in now.walls(card)),
        "order": any(now.blocks_by(now.rivals, card) for card in own),
    }
    return worded(IDEAS[idea].hint if has_answer.get(idea, True) else IDEAS[idea].wider_hint)


def _mistake_among(tries: Sequence[Line]) -> Reason | None:
    """What a review said of the move that was played, in a puzzle made from a mistake."""
    return reason_in(note_at(tries[0], 1)) if tries else None


def _merit(
    position: Position, move: str, tries: Sequence[Line], idea: str | None, card: str | None
) -> Reason:
    instead = MOVE_BY_NAME[tries[0].moves[0]] if tries else PASS
    return purpose(board_at(position), MOVE_BY_NAME[move], instead, idea, card)


def _why_right(
    position: Position, solution: Line, tries: Sequence[Line], idea: str | None, card: str | None
) -> str:
    """The author's comment on the solution's first move, or else our own explanation."""
    note, move = note_at(solution, 1), solution.moves[0]
    if comment := note.comment.strip() or ("" if "reason" in note.values else why_in(note)):
        return comment
    stored, mistake = reason_in(note), _mistake_among(tries)
    reason = (
        stored if stored and stored.named.get("move") == move else _merit(position, move, tries, idea, card)
    )
    # Where most moves were fine, all that there is to learn is what the move in the game did.
    if mistake and not stored and (card is None or reason.card != card):
        is_its_better_move = mistake.parts[-1].named.get("best") == move
        told = mistake if is_its_better_move else mistake.clue
        if told and not told.is_only_a_clue:
            words = told.in_words(position.turn, _("the move played"), _("this move"))
            return (
                words
                if told.is_about_the_better_move
                else _("The move in the game was worse. {reason}", reason=words)
            )
    return reason.in_words(position.turn, _("this move"))


def _why_wrong(
    position: Position, right: str, moves: tuple[str, ...], card: str | None, stored: Reason | None = None
) -> WrongMove:
    """`stored` is what a review said of the move, with `moves` as its refutation."""
    told = [(stored.clue, moves[1:])] if stored and stored.mistake and stored.clue else []
    if found := why_not(board_at(position), MOVE_BY_NAME[moves[0]], MOVE_BY_NAME[right], card):
        told.append((found[0], tuple(MOVE_NAMES[reply] for reply in found[1])))
    if not told:
        return WrongMove("", moves)
    reason, replies = min(told, key=lambda each: (each[0].card != card, each[0].is_only_a_clue))
    # A lost race shows only at its end.
    if reason.mistake not in ("gift", "retreat", "idle"):
        moves = (moves[0], *telling_replies(reason, position.play(moves[0]), replies))
    return WrongMove(reason.in_words(position.turn, _("that move")), moves)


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


def wrong_move(step: PuzzleStep, line: Sequence[str], reason: Reason | None = None) -> WrongMove:
    """Why a move is wrong. `line` is the move and any play after it, and is cut where the fault shows.

    `reason` is a review's for that line, if the caller could search.
    """
    return _why_wrong(step.position, next(iter(step.right)), tuple(line), step.card, reason)


def right_move(step: PuzzleStep, move: str) -> RightMove:
    """Why a move is right: one of the step's own, or another that the caller has found to be as good."""
    tries = [Line(wrong.moves, {}) for wrong in step.wrong.values()]
    return step.right.get(move) or RightMove(
        _why_right(step.position, Line((move,), {}), tries, step.idea, step.card), (), None
    )
