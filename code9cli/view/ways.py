"""The way out of each card that is not on the edge, or else the cards that shut it in. It needs no engine."""

from functools import partial
from typing import NamedTuple

from code9cli.game.board import RANK_OF, STEPS_TO_EDGE, Mailbox
from code9cli.game.cards import CARD_BY_NAME, CARD_NAMES, DIRECTIONS, EMPTY, RANKS, SQUARE_NAMES, neighbour
from code9cli.game.position import Position, board_at
from code9cli.game.race import shut_in_by
from code9cli.review.facts import Facts


class WayOut(NamedTuple):
    card: str
    square: str
    path: tuple[str, ...]
    """The squares of a shortest way, as far as the edge. Empty if the card is shut in."""
    walls: tuple[str, ...]
    """The cards that shut it in, the nearest first."""


def ways_out(position: Position) -> list[WayOut]:
    """For the players' cards: those of the player to move first, and each player's lowest first."""
    cards = (rank + suit for suit in position.order for rank in RANKS)
    return [way for card in cards if (way := way_out(position, card))]


def way_out(position: Position, card: str) -> WayOut | None:
    """None for a card that is on the edge, or has left the grid."""
    board, code = board_at(position), CARD_BY_NAME[card]
    if card not in position.cards.values() or not STEPS_TO_EDGE[board.squares[code]]:
        return None
    nearest_first = sorted(shut_in_by(board, code), key=partial(Facts(board).distance, code))
    walls = tuple(CARD_NAMES[wall] for wall in nearest_first)
    path = () if walls else tuple(SQUARE_NAMES[square] for square in _shortest_path(board, code))
    return WayOut(card, SQUARE_NAMES[board.squares[code]], path, walls)


def _shortest_path(board: Mailbox, card: int) -> list[int]:
    """By breadth-first search. Of equally short ways, it takes the one with the fewest cards on it."""
    paths, seen = [[board.squares[card]]], {board.squares[card]}
    while all(STEPS_TO_EDGE[path[-1]] for path in paths):
        longer = [[*path, neighbour(path[-1], way)] for path in paths for way in DIRECTIONS]
        paths = []
        for path in sorted(longer, key=lambda path: sum(board.cells[square] != EMPTY for square in path)):
            there = board.cells[path[-1]]
            if path[-1] not in seen and (there == EMPTY or RANK_OF[there] < RANK_OF[card]):
                seen.add(path[-1])
                paths.append(path)
    return next(path[1:] for path in paths if not STEPS_TO_EDGE[path[-1]])
