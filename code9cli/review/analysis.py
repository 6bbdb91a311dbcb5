"""The engine's view of one position, in the terms of the notation. It loads the engine only to search."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES
from code9cli.game.position import Position, board_at
from code9cli.record.record import Record
from code9cli.record.tree import FrozenDict


class Candidate(NamedTuple):
    """A legal move with the play expected after it, and how things stand once it is played."""

    moves: tuple[str, ...]
    chances: Mapping[str, float]
    lead: Mapping[str, float]
    win: tuple[str, int] | None
    """If the mover wins, the first move is one of the turns."""
    draw: float | None = None


@dataclass(frozen=True)
class Analysis:
    """What the engine thinks of a position. Its figures are by suit, in order of play."""

    chances: Mapping[str, float]
    """Expected scores from 0 to 1. A draw is shared equally, and only a proof or a finished game gives 1."""
    lead: Mapping[str, float]
    """How many turns sooner each suit gets out than its nearest rival."""
    win: tuple[str, int] | None
    """A suit that is proven to win, and in at most how many of its turns."""
    lines: tuple[Candidate, ...]
    """Best first; none once the rules have ended the game."""
    nodes: int
    draw: float | None = None
    """The chance of a draw, from 0 to 1. None with three or four players."""

    @property
    def best(self) -> str | None:
        """The first move of the first line, or None if the game is over."""
        return self.lines[0].moves[0] if self.lines else None


def analysis_of(
    game: Position | Record,
    nodes: int | None,
    seconds: float | None = None,
    lines: int = 1,
    *,
    models_rivals: bool = False,
) -> Analysis:
    """With whichever effort ends first. From a record, the engine knows the repetitions so far.

    With `models_rivals`, three or four players are expected to go on as they have played, as in a review.
    """
    from code9cli.engine.chances import WHOLE
    from code9cli.engine.engine import Engine
    from code9cli.engine.opponent_model import estimate_racers

    def chances(scores: Mapping[str, int]) -> Mapping[str, float]:
        return FrozenDict({suit: score / WHOLE for suit, score in scores.items()})

    def draw(chance: int | None) -> float | None:
        return None if chance is None else chance / WHOLE

    start, moves = (game.start, game.moves) if isinstance(game, Record) else (game, ())
    codes = [MOVE_BY_NAME[move] for move in moves]
    board = board_at(start)
    racers = list(estimate_racers(board, codes)) if models_rivals and board.players > 2 else []
    found = Engine().analyse(board, codes, nodes=nodes, seconds=seconds, lines=lines, racers=racers)
    candidates = tuple(
        Candidate(
            tuple(MOVE_NAMES[move] for move in line.moves),
            chances(line.scores),
            in_turns(line.leads),
            line.win and (line.win.suit, line.win.turns),
            draw(line.draw),
        )
        for line in found.lines
    )
    win = found.win and (found.win.suit, found.win.turns)
    leads = in_turns(found.leads)
    return Analysis(chances(found.scores), leads, win, candidates, found.nodes, draw(found.draw))


def in_turns(leads: Mapping[str, int]) -> Mapping[str, float]:
    """The engine's leads, to a tenth of a turn."""
    from code9cli.engine.evaluation import TURN

    return FrozenDict({suit: round(10 * lead / TURN) / 10 for suit, lead in leads.items()})


def percentages(scores: Mapping[str, float]) -> dict[str, int]:
    """Whole numbers that add up to 100. Rounding never makes a certainty of what is only likely."""
    from code9cli.engine.chances import apportion, without_certainty

    shares = [round(1000 * score) for score in scores.values()]
    parts = apportion(shares, 100)
    return dict(
        zip(scores, parts if max(shares) == sum(shares) else without_certainty(parts, shares), strict=True)
    )


def draw_percentage(chance: float) -> int:
    """From a chance between 0 and 1. Rounding never makes a certainty of what is only likely."""
    return 100 if chance == 1 else min(round(100 * chance), 99)
