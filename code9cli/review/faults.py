"""What can be said against a move without following any card: it ends the game badly, or loses time."""

from collections.abc import Container, Sequence

from code9cli.game.board import SUIT_OF
from code9cli.game.cards import CARD_NAMES, EMPTY, GONE, SQUARE_NAMES, SUITS
from code9cli.game.moves import MOVE_NAMES, card_of, is_exit, move_code
from code9cli.game.position import Position, position_of
from code9cli.game.race import STEPS_LEFT, race_length
from code9cli.review.comparison import Comparison
from code9cli.review.facts import Facts
from code9cli.review.journeys import Play
from code9cli.review.reasons import Reason

ROUNDS_SHOWN = 5
"""The least of each line that a reader sees."""


class Faults:
    """Each method gives its reason if it holds of the first move of `played`, beside that of `best`."""

    def __init__(self, now: Facts, played: Play, best: Play) -> None:
        self._now, self._played, self._best = now, played, best
        self._move, self._missed = MOVE_NAMES[played.moves[0]], MOVE_NAMES[best.moves[0]]

    def ending(self, seen: Container[Position]) -> Reason | None:
        worse, better = self._played.boards[1], self._best.boards[1]
        if better.winner == self._now.board.mover():
            return Reason("missed-win", (self._missed,))
        if worse.is_deadlocked():
            return Reason("deadlock", (self._move,))
        repeats = position_of(worse) in seen
        if repeats != (position_of(better) in seen):
            return Reason("repeats", (self._move,)) if repeats else Reason("missed-repeat", (self._missed,))
        return None

    def gift(self) -> Reason | None:
        """It captures a rival's card, and so saves that rival more turns than the better move would."""
        victim, turns = self._played.victims[0], STEPS_LEFT[self._played.targets[0]]
        anyway = STEPS_LEFT[self._best.targets[0]] if SUIT_OF[self._best.victims[0]] == SUIT_OF[victim] else 0
        if SUIT_OF[victim] not in self._now.rivals or turns <= anyway:
            return None
        less = Reason("saves-less", (self._missed, str(anyway))) if anyway else None
        return Reason("saves", (CARD_NAMES[victim], str(turns)), less)

    def lost_step(self) -> Reason | None:
        now, move, best = self._now, self._played.moves[0], self._best.moves[0]
        if now.progress(best) <= now.progress(move):
            return None
        # A step back along a winding way out need not be undone.
        if now.progress(move) < 0 and now.after(move).way(card_of(move)) >= now.way(card_of(move)):
            return Reason("retreat", (self._move,))
        kind = "missed-exit" if is_exit(best) else "idle"
        return Reason(kind, (self._move, self._missed)) if now.progress(best) > 0 else None

    def dead_end(self) -> Reason | None:
        """In the refutation, the card's next move takes it back to where it stood."""
        play, soon = self._played, ROUNDS_SHOWN * self._now.board.players
        card, origin = play.cards[0], play.origins[0]
        later = next((move for move in play.moves[1:soon] if card_of(move) == card), None)
        if origin == GONE or later != move_code(card, origin) or later in self._best.moves[:soon]:
            return None
        return Reason("comes-back", (self._move, CARD_NAMES[card], SQUARE_NAMES[origin]))

    def waste(self, own_cards: Sequence[Comparison]) -> Reason | None:
        """It gains no step, and is no part of a way out that works as well as in the better line."""
        is_of_use = any(
            0 in each.hard.plan and each.hard.end is not None and each.gap <= 0 for each in own_cards
        )
        if self._now.progress(self._played.moves[0]) > 0 or is_of_use:
            return None
        clears_a_way = any(each.hard.ways[1] < each.hard.ways[0] for each in own_cards)
        return Reason("no-progress" if clears_a_way else "wastes", (self._move,))

    def could_wait(self) -> Reason | None:
        """It is a useful move, but one that could as well be played later."""
        move = self._played.moves[0]
        is_useful = self._now.progress(move) > 0 and self._best.cards[0] != card_of(move)
        can_wait = is_exit(move) or move in self._best.moves
        return Reason("can-wait", (self._move,)) if is_useful and can_wait else None

    def missed_offer(self) -> Reason | None:
        """A rival answers the better move by capturing one of the two cards, as never happens otherwise."""
        played, best, moved = self._played, self._best, self._played.cards[0]
        for ply, card in enumerate(best.victims[: 2 * self._now.board.players]):
            is_taken_off = card == moved != best.cards[0] and is_exit(played.moves[0])
            is_offered = card in (moved, best.cards[0]) and ply < self._now.board.players
            if card not in (EMPTY, *played.victims) and (is_taken_off or is_offered):
                offer = Reason("gets-captured", (self._missed, CARD_NAMES[card], CARD_NAMES[best.cards[ply]]))
                return Reason("can-wait", (self._move,), offer) if is_taken_off else offer
        return None

    def help_withheld(self, leader: int) -> Reason | None:
        """With three or four, the better move captures a card of a rival who is behind the `leader`."""
        board, victim = self._now.board, self._best.victims[0]
        suit = SUIT_OF[victim]
        is_only_better = suit in self._now.rivals and suit != SUIT_OF[self._played.victims[0]]
        if is_only_better and race_length(board, leader) < race_length(board, suit):
            return Reason("helps-chaser", (self._missed, CARD_NAMES[victim], f"9{SUITS[leader]}"))
        return None
