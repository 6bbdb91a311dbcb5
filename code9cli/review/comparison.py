"""Compares a move with a better one, and says what it does to the races.

`harms.py` and `remedies.py` build on it, to say what the two moves do to one card's way out.
"""

from collections.abc import Iterator, Sequence

from code9cli.game.board import SUIT_OF
from code9cli.game.cards import CARD_NAMES, GONE, SUITS
from code9cli.game.moves import MOVE_NAMES, PASS, card_of, is_exit, victim_of
from code9cli.game.race import STEPS_LEFT, race_length
from code9cli.review.facts import Facts
from code9cli.review.reasons import Reason


class Comparison:
    """`played` and `best` are lines from `now`. All of `played` after its first move is the refutation."""

    def __init__(self, now: Facts, played: Sequence[int], best: Sequence[int]) -> None:
        self._now, self._played, self._best = now, played, best
        self._worse, self._better = now.after(played[0]), now.after(best[0])
        self._move, self._missed = MOVE_NAMES[played[0]], MOVE_NAMES[best[0]]
        self._mover, self._players = now.board.mover(), now.board.players
        self._moved = card_of(played[0])
        self._vacated = GONE if played[0] == PASS else now.board.squares[self._moved]

    def race_reasons(self) -> Iterator[Reason]:
        """What the move played does to a rival's race, and then to its player's own."""
        now, move, best = self._now, self._played[0], self._best[0]
        victim, other = victim_of(move), victim_of(best)
        if SUIT_OF[victim] in now.rivals:
            turns = STEPS_LEFT[now.board.squares[victim]]
            given_anyway = STEPS_LEFT[now.board.squares[other]] if SUIT_OF[other] == SUIT_OF[victim] else 0
            if turns > given_anyway:
                yield Reason("gift", (CARD_NAMES[victim], str(turns)))
        if now.progress(best) > now.progress(move):
            # A step back along a winding way out need not be undone.
            if now.progress(move) < 0 and self._worse.way(self._moved) >= now.way(self._moved):
                yield Reason("retreat", (self._move,))
            elif now.progress(best) > 0:
                yield Reason("missed-exit" if is_exit(best) else "idle", (self._move, self._missed))

    def missed_help(self, leader: int) -> Iterator[Reason]:
        """With three or four, the better move captures a card of a rival who is behind the `leader`."""
        board, victim = self._now.board, victim_of(self._best[0])
        suit = SUIT_OF[victim]
        is_only_better = suit in self._now.rivals and suit != SUIT_OF[victim_of(self._played[0])]
        if is_only_better and race_length(board, leader) < race_length(board, suit):
            yield Reason("missed-help", (self._missed, CARD_NAMES[victim], f"9{SUITS[leader]}"))

    def _plies_to_edge(self, line: Sequence[int], card: int) -> int:
        """Until the card is on the edge or captured. If it never is, until the soonest that it could be."""
        ways = [after.way(card) for _before, _move, after in self._now.along(line)]
        return ways.index(0) if 0 in ways else len(line) + self._players - 1
