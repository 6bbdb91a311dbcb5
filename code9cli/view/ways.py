"""The way out of each card that is not on the edge, or else the cards that shut it in. It needs no engine."""

from collections.abc import Iterator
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


def way_out(position: Position, card: str, exit: str | None = None) -> WayOut | None:
    """None for a card that is on the edge or gone, or that can get out but not by a given `exit`."""
    board, code = board_at(position), CARD_BY_NAME[card]
    if card not in position.cards.values() or not STEPS_TO_EDGE[board.squares[code]]:
        return None
    nearest_first = sorted(shut_in_by(board, code), key=partial(Facts(board).distance, code))
    paths = [tuple(SQUARE_NAMES[square] for square in path) for path in _paths_out(board, code)]
    path = next((path for path in paths if exit in (None, path[-1])), ())
    if paths and not path:
        return None
    return WayOut(
        card, SQUARE_NAMES[board.squares[code]], path, tuple(CARD_NAMES[wall] for wall in nearest_first)
    )


def _paths_out(board: Mailbox, card: int) -> Iterator[list[int]]:
    """To each square of the edge, the shortest first, and of those the one with the fewest cards on it."""
    paths, seen = [[board.squares[card]]], {board.squares[card]}
    while paths:
        longer = [[*path, neighbour(path[-1], way)] for path in paths for way in DIRECTIONS]
        paths = []
        for path in sorted(longer, key=lambda path: sum(board.cells[square] != EMPTY for square in path)):
            there = board.cells[path[-1]]
            if path[-1] in seen or (there != EMPTY and RANK_OF[there] >= RANK_OF[card]):
                continue
            seen.add(path[-1])
            if STEPS_TO_EDGE[path[-1]]:
                paths.append(path)
            else:
                yield path[1:]
