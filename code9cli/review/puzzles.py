"""Finds puzzles: positions in which one move is right, every other is clearly worse, and we can say why."""

from dataclasses import replace
from typing import NamedTuple

from code9cli.engine.chances import WHOLE
from code9cli.engine.engine import Engine, RootMove
from code9cli.game.board import Mailbox
from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES, is_exit
from code9cli.game.position import Position, board_at
from code9cli.game.race import greedy_moves
from code9cli.record.names import name_key
from code9cli.record.record import Record, deal
from code9cli.record.tree import Line, Note
from code9cli.review import PUZZLE_NODES
from code9cli.review.diagnosis import Diagnosis, diagnose_best_of, tempting_moves
from code9cli.review.explainer import why_not
from code9cli.review.purpose import purpose
from code9cli.review.reasons import Reason

MIN_GAP = 250
"""By how much the right move's chances must beat those of every other, in thousandths."""

_QUICK_SEARCHES = ((300, 15), (3_000, 100), (30_000, MIN_GAP))
"""The nodes of each search that weeds out positions before the long one, and the gap that it must find."""
_MAX_MOVES_ASKED = 3
_FEW_MOVES = 8
REASON_NODES = 4_000
_PREPARATIONS = ("threatens", "guards", "guards-leader", "approaches")
"""The kinds of reason for a move that only prepares the next."""


class _Solution(NamedTuple):
    line: tuple[str, ...]
    """The right move, and the play expected after it."""
    fault: Diagnosis
    """What is wrong with a tempting move."""
    reason: Reason
    """What the right move does."""


def puzzles_in(
    record: Record, nodes: int = PUZZLE_NODES, player: str | None = None
) -> list[tuple[int, Record]]:
    """A game's puzzles, each with its ply. With `player`, only those where that player went wrong."""
    found: dict[str, tuple[int, Record]] = {}
    names = {suit: name_key(record.players.get(suit, "")) for suit in record.order}
    for ply, position in enumerate(record.positions()):
        played = record.moves[ply] if ply < len(record.moves) else None
        is_wanted = player is None or (played and names[position.turn] == name_key(player))
        puzzle = puzzle_at(position, nodes, record) if is_wanted else None
        if puzzle and (puzzle.moves[0] != played or player is None):
            # The same move is often the only one for several turns, and makes only one puzzle.
            wrong = played if played != puzzle.moves[0] else None
            found.setdefault(puzzle.moves[0], (ply, puzzle.with_tags(Played=wrong)))
    return list(found.values())


def puzzle_at(position: Position, nodes: int, game: Record | None = None) -> Record | None:
    """The position as a puzzle, if it is one by a search of `nodes`. The players' names come from `game`.

    The main line is the solution. Each of the solver's moves has a tempting one as a variation, marked `?`.
    """
    solution = _solve(position, nodes)
    if solution is None:
        return None
    puzzle = deal(position, players=[game.players.get(suit, "") for suit in position.order] if game else [])
    puzzle = puzzle.with_tags(
        Event="Puzzle",
        Idea=solution.reason.idea,
        Difficulty=str(_difficulty(position, solution)),
    )
    players = len(position.order)
    while True:
        note = solvers_note(solution.reason, solution.fault)
        puzzle = puzzle.play(solution.line[0])
        puzzle = replace(puzzle, notes={**puzzle.notes, len(puzzle.moves): note})
        answered = puzzle.play(*solution.line[1:players])
        rounds, rest = divmod(len(answered.moves), players)
        if rest or rounds == _MAX_MOVES_ASKED or (solution := _solve(answered.position, nodes)) is None:
            return puzzle
        puzzle = answered


def only_move(position: Position, nodes: int, gap: int = MIN_GAP) -> RootMove | None:
    """The best move's line, if a search of `nodes` puts its chances `gap` ahead of every other move's."""
    lines, suit = Engine().analyse(board_at(position), nodes=nodes, lines=2).lines, position.turn
    return lines[0] if len(lines) == 2 and lines[0].scores[suit] - lines[1].scores[suit] >= gap else None


def _solve(position: Position, nodes: int) -> _Solution | None:
    is_promising = all(only_move(position, quick, gap) for quick, gap in _QUICK_SEARCHES if quick < nodes)
    best = only_move(position, nodes) if is_promising else None
    # Anyone would think of taking a card off, and the least bad move of a lost game teaches little.
    if not best or is_exit(best.moves[0]) or best.scores[position.turn] < WHOLE * 0.8 / len(position.order):
        return None
    line = tuple(MOVE_NAMES[move] for move in best.moves)
    board, right, effort = board_at(position), best.moves[0], min(nodes // 10 + 1, REASON_NODES)
    tempting = tempting_moves(board, right)
    if not tempting:
        return None
    card = diagnose_best_of(board, tempting, right, effort).reason.card
    by_reason: dict[Reason, list[int]] = {}
    for move in tempting:
        if reason := _lesson(board, right, move, card):
            by_reason.setdefault(reason, []).append(move)
    reason = max(by_reason, key=lambda each: len(by_reason[each]), default=None)
    if reason is None or 2 * len(by_reason[reason]) < len(tempting):
        return None
    # A preparation is the point of the move only if the engine goes on with that card.
    if reason.kind in _PREPARATIONS and [move[:2] for move in line[board.players :][:1]] != [line[0][:2]]:
        return None
    return _Solution(line, diagnose_best_of(board, by_reason[reason], right, effort), reason)


def solvers_note(merit: Reason, fault: Diagnosis) -> Note:
    """For a solver's move: what it does, and as a variation the tempting move with a review's reason."""
    moves = tuple(MOVE_NAMES[move] for move in fault.played)
    tempting = Line(moves, {1: Note(mark="?", values={"reason": str(fault.reason)})})
    return Note(values=merit.as_values(), variations=(tempting,))


def _lesson(board: Mailbox, right: int, tempting: int, card: str | None) -> Reason | None:
    """What the right move does, if that and the tempting move's fault are cases of one idea.

    `card` is the one that the search has found to matter.
    """
    found = why_not(board, tempting, right, card)
    if found is None:
        return None
    fault = found[0]
    if fault.idea in ("block", "no capture"):
        merit = purpose(board, right, tempting, "leader", card)
        if merit.idea == "leader" and merit.card == fault.card:
            return merit
    merit = purpose(board, right, tempting, fault.idea, card)
    # These are true of almost any good move, so they teach nothing.
    return merit if merit.idea == fault.idea and merit.kind not in ("advances", "steps") else None


def _difficulty(position: Position, solution: _Solution) -> int:
    """From 1, if counting the race finds the move, to 5, if only a search does. See docs/training.md."""
    board, move = board_at(position), MOVE_BY_NAME[solution.line[0]]
    racing = greedy_moves(board)
    if racing == [move]:
        return 1
    if Engine().choose(board, nodes=1) != move:
        return 5
    if move in racing:
        return 2
    return 4 if solution.reason.kind in _PREPARATIONS or len(board.legal_moves()) > _FEW_MOVES else 3
