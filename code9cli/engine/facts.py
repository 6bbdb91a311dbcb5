"""What is true of a position without any search, for putting a move's faults into words.

Suits and cards are the integers of `game.cards`. A *way out* leads to an edge over empty squares and lower
cards of any suit: the card captures those of other suits, and those of its own suit leave before it does.
"""

from code9cli.engine.ways import NO_WAY, way_length
from code9cli.game.board import ADJACENT, RANK_OF, STEPS_TO_EDGE, Board
from code9cli.game.cards import EMPTY, GONE


def cards_left(board: Board, suit: int) -> list[int]:
    """The suit's cards on the grid, in the order in which they must leave."""
    return [card for card in range(suit * 9, suit * 9 + 9) if board.squares[card] != GONE]


def way_out(board: Board, card: int) -> list[int] | None:
    """The squares that a card on the grid steps on along a shortest way out.

    Empty if it stands on an edge, and None if it is shut in.
    """
    passable = _passable(board, card)
    square = board.squares[card]
    length = way_length(square, passable)
    if length == NO_WAY:
        return None
    way = []
    for steps_left in reversed(range(length)):
        square = next(
            near for near in _squares(ADJACENT[square] & passable) if way_length(near, passable) == steps_left
        )
        way.append(square)
    return way


def shut_in_by(board: Board, card: int) -> list[int]:
    """The cards that wall in a card with no way out; none if it has one."""
    passable = _passable(board, card)
    if way_length(board.squares[card], passable) != NO_WAY:
        return []
    room, border = 0, 1 << board.squares[card]
    while fresh := border & ~room & (passable | 1 << board.squares[card]):
        room |= fresh
        for square in _squares(fresh):
            border |= ADJACENT[square]
    return sorted(board.cells[square] for square in _squares(border & ~room))


def exits_in_a_row(board: Board, suit: int) -> int:
    """How many cards the suit could take off, one a turn, before it has to make a step."""
    cards = cards_left(board, suit)
    inside = (count for count, card in enumerate(cards) if STEPS_TO_EDGE[board.squares[card]] > 0)
    return next(inside, len(cards))


def _passable(board: Board, card: int) -> int:
    return sum(
        1 << square
        for square, there in enumerate(board.cells)
        if there == EMPTY or RANK_OF[there] < RANK_OF[card]
    )


def _squares(bits: int) -> list[int]:
    return [square for square in range(36) if bits >> square & 1]
