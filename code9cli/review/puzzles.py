"""Finds positions in which one move is right and every other is clearly worse."""

from collections.abc import Container

from code9cli.engine.engine import WHOLE, Engine, RootMove
from code9cli.game.board import Mailbox
from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES, is_exit
from code9cli.game.position import Position, board_at
from code9cli.game.race import greedy_moves
from code9cli.record.names import name_key
from code9cli.record.record import Record, deal
from code9cli.review import PUZZLE_NODES
from code9cli.review.reasons import purpose

LEAST_GAP = 250
"""By how much the right move's chances must beat those of every other, in thousandths."""

THEMES = {
    "block": ("shuts", "blocks", "threatens"),
    "way out": ("opens", "clears", "approaches"),
    "escape": ("escapes",),
    "race": ("advances", "exits", "wins"),
    "waiting": ("holds", "waits"),
}
"""Each with the kinds of reason that it stands for."""

# The searches that a move must come through: their shares of the effort, and the gap that each must find.
_SIEVES = ((500, 100), (50, 200), (8, LEAST_GAP), (1, LEAST_GAP))
_MOST_MOVES_ASKED = 3
_NODES_BY_DIFFICULTY = {2: 1, 3: 200, 4: 2_000}


def puzzles_in(
    record: Record, nodes: int = PUZZLE_NODES, player: str | None = None
) -> list[tuple[int, Record]]:
    """Each with its ply. With `player`, only those where that player went wrong."""
    found: list[tuple[int, Record]] = []
    for ply, position in enumerate(record.positions()):
        played = record.moves[ply] if ply < len(record.moves) else None
        is_theirs = played and name_key(record.players.get(position.turn, "")) == name_key(player or "")
        # The same chance often stands for several turns, and makes only one puzzle.
        unwanted = {puzzle.moves[0] for _, puzzle in found} | {played if player else None}
        if (player is None or is_theirs) and (line := only_move(position, nodes, unwanted)):
            found.append((ply, _puzzle(record, position, line, nodes, played)))
    return found


def only_move(position: Position, nodes: int, unwanted: Container[str | None] = ()) -> RootMove | None:
    """The line of the one right move, if there is one and it is no exit."""
    board, engine = board_at(position), Engine()
    if len(board.legal_moves()) < 2:
        return None
    moves = set()
    for divisor, gap in _SIEVES:
        best, second = engine.analyse(board, nodes=nodes // divisor + 1, lines=2).lines
        share, move = best.scores[position.turn], best.moves[0]
        moves.add(move)
        if len(moves) > 1 or is_exit(move) or MOVE_NAMES[move] in unwanted:
            return None
        if share - second.scores[position.turn] < gap or share < WHOLE * 4 // 5 // board.players:
            return None
    return best


def _puzzle(source: Record, position: Position, line: RootMove, nodes: int, played: str | None) -> Record:
    puzzle, players = (
        deal(position, players=[source.players.get(suit, "") for suit in position.order]),
        len(position.order),
    )
    first = purpose(board_at(position), line.moves[0])
    for _ in range(_MOST_MOVES_ASKED):
        reason = purpose(board_at(puzzle.position), line.moves[0])
        puzzle = puzzle.play(MOVE_NAMES[line.moves[0]])
        puzzle = puzzle.annotate(-1, values={"reason": str(reason), "why": str(reason.phrase())})
        answered = puzzle.play(*(MOVE_NAMES[move] for move in line.moves[1:players]))
        is_next_turn = (
            len(answered.moves) % players == 0 and len(answered.moves) < _MOST_MOVES_ASKED * players
        )
        if not is_next_turn or (following := only_move(answered.position, nodes)) is None:
            break
        puzzle, line = answered, following
    theme = next(theme for theme, kinds in THEMES.items() if first.kind in kinds)
    difficulty = _difficulty(board_at(position), MOVE_BY_NAME[puzzle.moves[0]])
    wrong = played if played != puzzle.moves[0] else None
    return puzzle.with_tags(Event="Puzzle", Theme=theme, Difficulty=str(difficulty), Played=wrong)


def _difficulty(board: Mailbox, move: int) -> int:
    """From 1, if counting the race finds the move, to 5, if only a long search does."""
    if move in greedy_moves(board):
        return 1
    found = (
        level for level, nodes in _NODES_BY_DIFFICULTY.items() if Engine().choose(board, nodes=nodes) == move
    )
    return next(found, 5)
