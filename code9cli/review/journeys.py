"""Follows one card through a line of play: how it gets to the edge, which moves help it, and which block it.

A ply here is an index into the line, so ply 0 is the move that the line starts with.
"""

from collections.abc import Iterable, Sequence

from code9cli.game.board import SUIT_OF, Mailbox, destination
from code9cli.game.cards import EMPTY, GONE
from code9cli.game.moves import card_of, victim_of
from code9cli.game.race import STEPS_LEFT, progress
from code9cli.review.facts import SHUT_IN, distance_between, way_of


class Play:
    """A line of legal moves, with each position on the way. Each list has an entry for every ply."""

    def __init__(self, board: Mailbox, moves: Sequence[int]) -> None:
        self.moves = moves
        self.cards = [card_of(move) for move in moves]
        self.victims = [victim_of(move) for move in moves]
        self.boards = [board]
        """Before each move, and then after the last."""
        self.origins: list[int] = []
        self.targets: list[int] = []
        for move in moves:
            board = board.copy()
            self.origins.append(board.make(move))
            self.targets.append(destination(board, move))
            self.boards.append(board)

    def has_moved(self, card: int, square: int, plies: int) -> bool:
        """Whether the card goes to the square in the first so many plies."""
        return (card, square) in zip(self.cards[:plies], self.targets, strict=False)

    def leading_to(self, plies: Iterable[int]) -> list[int]:
        """These plies of one player, and the earlier ones without which they could not be played.

        Those are the same card's earlier moves, and the move that emptied the square. If that was another
        player's, it is listed but not followed further back.
        """
        found, pending = set[int](), list(plies)
        suits = {SUIT_OF[self.cards[ply]] for ply in pending}
        while pending:
            found.add(ply := pending.pop())
            if SUIT_OF[self.cards[ply]] in suits and self.targets[ply] != GONE:
                needed = [at for at in range(ply) if self.cards[at] == self.cards[ply]][-1:]
                if self.victims[ply] == EMPTY:
                    needed += [at for at in range(ply) if self.origins[at] == self.targets[ply]][-1:]
                pending += set(needed) - found
        return sorted(found)


class Journey:
    """What becomes of an inner card in a line, up to the ply at which it reaches the edge or is captured."""

    def __init__(self, play: Play, card: int) -> None:
        self.play, self.card = play, card
        self.ways = [way_of(board, card) for board in play.boards]
        """The length of its way out in each of the line's positions."""
        self.end = self.ways.index(0) - 1 if 0 in self.ways else None
        """None if it is still inside when the line ends."""
        self.plies = range(len(play.moves) if self.end is None else self.end + 1)
        self.steps = [ply for ply in self.plies if play.cards[ply] == card]
        openings = [ply for ply in self.plies if self.is_owners(ply) and self.ways[ply + 1] < self.ways[ply]]
        self.plan = play.leading_to(self.steps + openings if self.end is None else self.steps)
        """The plies that it takes to make its `steps` and, if it stays inside, to shorten its way out."""
        self.work = [ply for ply in self.plan if self.is_owners(ply)]
        """Those of them that are its owner's."""
        self.first_move = next((ply for ply in self.work if ply < play.boards[0].players), None)
        """The ply of its owner's first move in the line, if that is part of the plan."""
        self.captures = [ply for ply in self.work if play.victims[ply] != EMPTY]
        self.route = [play.targets[ply] for ply in self.steps]
        self.is_captured = self.end is not None and play.victims[self.end] == card
        self.exit = GONE if self.end is None or self.is_captured else play.targets[self.end]

    def is_owners(self, ply: int) -> bool:
        return SUIT_OF[self.play.cards[ply]] == SUIT_OF[self.card]

    @property
    def room_made(self) -> list[int]:
        """The plies at which another card of its suit moves off its route."""
        play, route = self.play, self.route
        return [ply for ply in self.work if ply not in self.steps and play.origins[ply] in route]

    @property
    def gifts(self) -> list[int]:
        """The plies of its plan that capture another player's card."""
        board = self.play.boards[0]
        suits = list(board.suits)[: board.players]
        return [ply for ply in self.captures if SUIT_OF[self.play.victims[ply]] in suits]

    @property
    def cost(self) -> int:
        """The turns that its owner loses by it, beyond what counting the race allows for."""
        play = self.play
        spent = sum(1 - progress(play.boards[ply], play.moves[ply]) for ply in self.work)
        given = sum(STEPS_LEFT[play.targets[ply]] for ply in self.gifts)
        saved = STEPS_LEFT[play.targets[self.plies[-1]]] if self.is_captured else 0
        return spent + given - saved

    @property
    def waits(self) -> int:
        """For how many of its owner's turns it is the next card to leave, and so holds up all the others."""
        return sum(self.is_owners(ply) and self.play.boards[ply].is_lowest(self.card) for ply in self.plies)

    def distance(self, ply: int) -> int:
        """From the card to the square that a ply moves to."""
        return distance_between(self.play.boards[ply].squares[self.card], self.play.targets[ply])

    def is_blocked_at(self, ply: int) -> bool:
        return self.ways[ply + 1] > self.ways[ply]

    def is_shut_in_at(self, ply: int) -> bool:
        return self.ways[ply] < self.ways[ply + 1] == SHUT_IN
