"""A puzzle as the JSON that homework.js reads. All text in it is translated, and safe to show."""

from code9cli.game.position import Position
from code9cli.language import _
from code9cli.learn.solution import (
    PuzzleStep,
    RightMove,
    idea_of,
    is_from_a_mistake,
    line_in_words,
    steps_of,
    task_of,
    wrong_move,
)
from code9cli.record.record import Record
from code9cli.record.results import winner_of
from code9cli.review.ideas import IDEAS
from code9cli.review.move_words import move_in_words
from code9cli.view.safe_text import visible, visible_lines
from code9cli.view.web.game_data import Json

_DIFFICULTIES = {str(level): level for level in range(1, 6)}


def puzzle_data(puzzle: Record) -> Json:
    idea = idea_of(puzzle)
    return {
        "task": visible_lines(task_of(puzzle)),
        "idea": _("The idea: {idea}.", idea=IDEAS[idea].title) if idea else "",
        "difficulty": _DIFFICULTIES.get(puzzle.tags.get("Difficulty", "").strip()),
        "owner": visible(puzzle.players.get(puzzle.start.turn, "")[:60]) if is_from_a_mistake(puzzle) else "",
        "steps": [_step(step) for step in steps_of(puzzle)],
    }


def _step(step: PuzzleStep) -> Json:
    """The page can't search, so a move that the record leaves out is judged by the grid alone."""
    position, right, wrong = step.position, dict(step.right), {}
    for move in position.legal_moves():
        if winner_of(position.play(move).result) == position.turn:
            right.setdefault(move, RightMove("", (), None))
        elif move not in right:
            explanation, line = step.wrong.get(move) or wrong_move(step, [move])
            wrong[move] = _answer(position, move, line[1:], explanation)
    return {
        "position": str(position),
        "hints": step.hints,
        "right": {
            move: _answer(position, move, each.replies, each.explanation) | {"nextStep": each.next_step}
            for move, each in right.items()
        },
        "wrong": wrong,
    }


def _answer(position: Position, move: str, replies: tuple[str, ...], explanation: str) -> Json:
    parts = {
        "words": move_in_words(position, move),
        "replies": replies,
        "then": replies and _("Then: {moves}.", moves=line_in_words(position.play(move), replies)),
        "why": visible_lines(explanation),
    }
    return {key: part for key, part in parts.items() if part}
