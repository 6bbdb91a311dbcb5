"""What a player should practise, from their own games: an idea of the course, and their mistakes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from code9cli.learn.exercises import mistakes_in
from code9cli.record.names import suits_named
from code9cli.record.record import Record, cut_after
from code9cli.record.tree import Line, Note, note_at, with_variations
from code9cli.record.values import has_current_review
from code9cli.review import DEFAULT_NODES
from code9cli.review.annotation import judge_last_move, review
from code9cli.review.losses import losses_of


def reviewed(record: Record) -> Record:
    """It searches, unless the game has a review or no moves."""
    return record if has_current_review(record) or not record.moves else review(record)


def commonest_idea(games: Iterable[Record], player: str) -> tuple[str, int] | None:
    """The key in IDEAS behind most of a player's mistakes in reviewed games, and their number."""
    ideas = Counter[str]()
    for game in games:
        for suit, losses in losses_of(game).items():
            ideas.update(losses.ideas if suit in suits_named(game, player) else ())
    return next(iter(ideas.most_common(1)), None)


def homework_from(game: Record, player: str) -> list[Record]:
    """A puzzle for each of the player's marked mistakes that has a reason on the grid. It searches."""
    puzzles = mistakes_in(game, suits_named(game, player))
    return [_with_good_moves(puzzle) for puzzle in puzzles if puzzle.tags["Idea"] != "-"]


def _with_good_moves(puzzle: Record) -> Record:
    """A page can't search, so the puzzle lists every other move that a review would let pass."""
    start, known = cut_after(puzzle, 0), (puzzle.moves[0], puzzle.tags["Played"])
    good = [
        Line((move,), {1: Note(mark="!")})
        for move in puzzle.start.legal_moves()
        if move not in known and "best" not in judge_last_move(start.play(move), DEFAULT_NODES)
    ]
    return replace(puzzle, notes=with_variations(puzzle, 1, [*note_at(puzzle, 1).variations, *good]).notes)
