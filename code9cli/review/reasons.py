"""The reason for a mark, in words that are true of the position."""

from collections.abc import Container, Mapping

from code9cli.engine.engine import Line, Win
from code9cli.game.cards import SUIT_NAMES, SUITS
from code9cli.game.moves import MOVE_NAMES
from code9cli.game.position import Position, board_at
from code9cli.review.contrasts import Fork
from code9cli.review.outlook import drawn, percentages
from code9cli.review.verdicts import Turn
from code9cli.review.wording import moves_named, spelled


def why_wrong(position: Position, turn: Turn, seen: Container[Position]) -> str:
    """What the move did on the grid, then what that is proven to cost. `seen` holds the game so far."""
    if turn.best.win == Win(turn.mover, 1):
        return f"{MOVE_NAMES[turn.best.moves[0]]} would have won at once."
    cause = _draw(position, turn, seen) or _fork(position, turn.played, turn.best).clearest()
    return " ".join(filter(None, [cause, _proven_cost(turn)])) or _unexplained(turn)


def why_only_move(turn: Turn) -> str:
    other = turn.found.lines[1]
    fate = f"leaves {SUIT_NAMES[turn.mover]} {_percent(other.scores, turn.mover)}%"
    if other.win is not None:
        fate = "loses by force"
    return f"The only move that holds: the next best, {MOVE_NAMES[other.moves[0]]}, {fate}."


def _draw(position: Position, turn: Turn, seen: Container[Position]) -> str | None:
    if position.play(MOVE_NAMES[turn.move]).result == "draw":
        return "Now nobody can move, and the game is drawn."
    even = drawn(list(turn.after.scores)).scores
    heads_for_it = "an earlier position, which heads for a draw."
    if (turn.after.is_drawn or turn.played.scores == even) and (
        way := _way_back(position, turn.played, seen)
    ):
        return f"{way} goes back to {heads_for_it}"
    if turn.best.scores == even and (way := _way_back(position, turn.best, seen)):
        return f"{way} would have gone back to {heads_for_it}"
    return None


def _way_back(position: Position, line: Line, seen: Container[Position]) -> str | None:
    """The start of the line, if within two rounds it comes to a position that has stood before."""
    for length, move in enumerate(line.moves[: 2 * len(position.order)], 1):
        position = position.play(MOVE_NAMES[move])
        if position in seen:
            return moves_named(line.moves[:length])
    return None


def _fork(position: Position, worse: Line, better: Line) -> Fork:
    rival = max(position.order[1:], key=lambda suit: worse.scores[suit] - better.scores[suit])
    return Fork(board_at(position), worse.moves, better.moves, SUITS.index(rival))


def _proven_cost(turn: Turn) -> str | None:
    won, lost = turn.best.win, turn.after.win
    if won is not None and won.suit == turn.mover:
        return f"{MOVE_NAMES[turn.best.moves[0]]} would have won in at most {spelled(won.turns, 'turn')}."
    if lost is not None:
        return f"{SUIT_NAMES[lost.suit]} can now win in at most {spelled(lost.turns, 'turn')}."
    return None


def _unexplained(turn: Turn) -> str:
    """When nothing on the grid sets the moves apart, the search's own figures are all that is known."""
    answer = f" The best answer is {MOVE_NAMES[turn.played.moves[1]]}." if turn.played.moves[1:] else ""
    kept, could = (_percent(outlook.scores, turn.mover) for outlook in (turn.after, turn.before))
    missed = f"{MOVE_NAMES[turn.best.moves[0]]} would have kept {could}%"
    return f"This leaves {SUIT_NAMES[turn.mover]} {kept}%, where {missed}.{answer}"


def _percent(scores: Mapping[str, int], suit: str) -> int:
    return percentages(scores)[suit]
