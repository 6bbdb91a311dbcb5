"""The simplest measure of a position, and the player that follows it."""

from code9cli.game.board import STEPS_TO_EDGE, Board
from code9cli.game.cards import GONE


def race(board: Board, suit: int) -> int:
    """A suit's cards left plus their steps to an edge."""
    squares = [board.squares[card] for card in range(suit * 9, suit * 9 + 9)]
    return sum(1 + STEPS_TO_EDGE[square] for square in squares if square != GONE)


def greedy_moves(board: Board) -> list[int]:
    """The legal moves that leave the mover the best lead over the best rival. A win comes before all."""
    mover = board.mover()
    rivals = [board.suits[seat] for seat in range(board.players) if seat != board.seat]
    leads = {}
    for move in board.legal_moves():
        origin = board.make(move)
        leads[move] = (
            board.winner == mover,
            min(race(board, rival) for rival in rivals) - race(board, mover),
        )
        board.unmake(move, origin)
    best = max(leads.values(), default=None)
    return [move for move, lead in leads.items() if lead == best]
