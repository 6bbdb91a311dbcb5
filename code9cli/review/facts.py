"""Answers the questions that reasons ask of one position: who is shut in, and which move would change that.

`game/race.py` lets a way out pass over a suit's own lower cards, since they leave first. Someone looking at
the grid may not. So a way out counts here as having changed only if it has on both readings.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from code9cli.game.board import ADJACENT, RANK_OF, STEPS_TO_EDGE, SUIT_OF, Mailbox, destination, outranks
from code9cli.game.cards import EMPTY, GONE
from code9cli.game.moves import PASS, card_of, is_exit, victim_of
from code9cli.game.race import NO_WAY, cards_left, progress, shut_in_by, steps_out, way_length

SHUT_IN = 99
"""The length of the way out of a card that has none."""

Change = Literal["shut", "longer", "opened", "shorter", ""]


def way_of(board: Mailbox, card: int) -> int:
    """The steps of the card's shortest way out, or SHUT_IN. 0 for a card on the edge or off the grid."""
    steps = steps_out(board, card)
    return SHUT_IN if steps == NO_WAY else steps


class Facts:
    """A position that never changes, and so can cache its answers. Cards, suits and moves are codes."""

    def __init__(self, board: Mailbox) -> None:
        self.board = board
        self._after: dict[int, Facts] = {}
        self._moves: dict[int, list[int]] = {}

    def after(self, move: int) -> "Facts":
        """The position after a move, which may be made out of turn."""
        if move not in self._after:
            board = self._with_turn(SUIT_OF[card_of(move)]) if move != PASS else self.board.copy()
            board.make(move)
            self._after[move] = Facts(board)
        return self._after[move]

    @cached_property
    def suits(self) -> list[int]:
        """Those in play, from the suit to move."""
        board = self.board
        return [board.suits[(board.seat + turn) % board.players] for turn in range(board.players)]

    @property
    def rivals(self) -> list[int]:
        return self.suits[1:]

    def _with_turn(self, suit: int) -> Mailbox:
        board = self.board.copy()
        board.seat = list(board.suits).index(suit)
        return board

    def moves_of(self, suit: int) -> list[int]:
        """What the suit could play if it were its turn, other than a pass."""
        if suit not in self._moves:
            self._moves[suit] = [move for move in self._with_turn(suit).legal_moves() if move != PASS]
        return self._moves[suit]

    def progress(self, move: int) -> int:
        """1 if the move takes a card off or nearer the edge, -1 if further from it, and otherwise 0."""
        return progress(self.board, move)

    def has(self, card: int) -> bool:
        return self.board.squares[card] != GONE

    def inner_cards(self, *suits: int) -> list[int]:
        """The cards of these suits that are not on the edge, each suit's lowest first."""
        cards = (card for suit in suits for card in cards_left(self.board, suit))
        return [card for card in cards if STEPS_TO_EDGE[self.board.squares[card]]]

    def _way_round(self, card: int) -> int:
        """The steps of the card's shortest way out if it goes round its own suit's lower cards too."""
        cells = enumerate(list(self.board.cells))
        passable = sum(1 << square for square, there in cells if there == EMPTY or outranks(card, there))
        steps = way_length(self.board.squares[card], passable)
        return SHUT_IN if steps == NO_WAY else steps

    def way(self, card: int) -> int:
        return way_of(self.board, card)

    def change(self, later: "Facts", card: int) -> Change:
        """How the card's way out differs in `later`. Empty if it doesn't, or the card is not in both."""
        if not (self.has(card) and later.has(card)):
            return ""
        old, new = self.way(card), later.way(card)
        old_round, new_round = (0, 0) if old == new else (self._way_round(card), later._way_round(card))
        if new > old and new_round > old_round:
            return "shut" if new == SHUT_IN else "longer" if new_round < SHUT_IN else ""
        if new < old and new_round < old_round:
            return "opened" if old == SHUT_IN else "shorter" if old_round < SHUT_IN else ""
        return ""

    def blocks(self, suit: int, card: int) -> list[int]:
        """The suit's moves that would lengthen or close another suit's card's way out, strongest first."""
        if self.way(card) in (0, SHUT_IN):
            return []
        strong = (move for move in self.moves_of(suit) if RANK_OF[card_of(move)] >= RANK_OF[card])
        moves = [move for move in strong if self.after(move).way(card) > self.way(card)]
        return sorted(moves, key=lambda move: -self.after(move).way(card))

    def blocks_by(self, suits: Iterable[int], card: int) -> list[int]:
        return [block for suit in suits for block in self.blocks(suit, card)]

    def distance(self, card: int, other: int) -> int:
        return distance_between(self.board.squares[card], self.board.squares[other])

    def comes_nearer(self, move: int, card: int) -> bool:
        """Whether the move brings a higher card nearer to this one."""
        if move == PASS or is_exit(move) or RANK_OF[card_of(move)] <= RANK_OF[card]:
            return False
        square, origin = self.board.squares[card], self.board.squares[card_of(move)]
        return distance_between(square, destination(self.board, move)) < distance_between(square, origin)

    def threat(self, suit: int, card: int) -> Change:
        """What the suit's strongest block would do to the card."""
        return next((self.change(self.after(move), card) for move in self.blocks(suit, card)), "")

    def walls(self, card: int) -> list[int]:
        """The cards that shut a card in. Empty if it has a way out."""
        return shut_in_by(self.board, card) if self.way(card) == SHUT_IN else []

    def wall_captured(self, move: int, card: int) -> int:
        """The card that the move captures, if it is one of those that shut `card` in, or else EMPTY."""
        return victim_of(move) if victim_of(move) in self.walls(card) else EMPTY

    def wall_attacked(self, move: int, card: int) -> int:
        """One of the cards that shut `card` in which the moving card could capture next, or else EMPTY."""
        if move == PASS or is_exit(move):
            return EMPTY
        near, squares = ADJACENT[destination(self.board, move)], self.board.squares
        walls = (wall for wall in self.walls(card) if wall in self.after(move).walls(card))
        return next(
            (wall for wall in walls if near >> squares[wall] & 1 and outranks(card_of(move), wall)), EMPTY
        )


def distance_between(one: int, other: int) -> int:
    return abs(one // 6 - other // 6) + abs(one % 6 - other % 6)
