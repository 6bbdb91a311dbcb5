"""Lists the remedies for a mistake: what the better move would have done for one card, or against it.

Each list starts with the fact that is easiest to see on the grid. The search says which card to ask about.
"""

from collections.abc import Iterator

from code9cli.game.board import SUIT_OF, destination, outranks
from code9cli.game.cards import CARD_BY_NAME, CARD_NAMES, EMPTY, GONE, SQUARE_NAMES
from code9cli.game.moves import MOVE_NAMES, card_of, is_exit, victim_of
from code9cli.review.comparison import Comparison
from code9cli.review.facts import SHUT_IN, Facts
from code9cli.review.reasons import Reason

_PLAINEST_REMEDIES = ("missed-edge", "missed-shut", "missed-hinder")
_MATTERS_OF_TIME = ("will-reach", "will-open", "will-clear")


class Remedies(Comparison):
    def at_once(self, card: int) -> Iterator[Reason]:
        """Those that show straight after the better move."""
        if SUIT_OF[card] == self._mover:
            yield from self._own_way_improved(card)
            yield from self._own_card_advanced(card)
            yield from self._wall_attacked(card)
        elif self._worse.has(card) and self._better.has(card) and not self._is_out_as_soon(card):
            yield from self._rivals_card_blocked(card)

    def later(self, card: int) -> Iterator[Reason]:
        """Those that show only further on in the better line."""
        if self._worse.has(card) and self._better.has(card):
            yield from self._two_move_plans(card)
            if SUIT_OF[card] == self._mover:
                yield from self._freed_later(card)
                yield from self._out_sooner(card)
            else:
                yield from self._blocked_later(card)

    def after_harm(self, harm: Reason, remedy: Reason | None) -> Reason | None:
        """What to say of the better move after a harm, given what else it does for the same card."""
        square = destination(self._now.board, self._best[0])
        takes_it = square != GONE and harm.named.get("square") == SQUARE_NAMES[square]
        if takes_it and harm.kind.startswith("can-") and not (remedy and remedy.kind in _PLAINEST_REMEDIES):
            # A lower card keeps no higher one from a square. It only makes that one capture it.
            is_offer = "rival" not in harm.named and outranks(
                CARD_BY_NAME[harm.named["card"]], card_of(self._best[0])
            )
            kind = "missed-offer" if is_offer else "missed-square"
            return Reason(kind, (self._missed, SQUARE_NAMES[square]))
        if remedy is None and harm.kind in _MATTERS_OF_TIME:
            return Reason("missed-delay", (self._missed,))
        return remedy

    def offer(self) -> Iterator[Reason]:
        """A rival answers the better move by capturing a card, as never happens in the other line."""
        for card in map(victim_of, self._best[1 : self._players]):
            if SUIT_OF[card] == self._mover and card not in map(victim_of, self._played):
                yield Reason("line-offer", (self._missed, CARD_NAMES[card]))

    def _is_out_as_soon(self, card: int) -> bool:
        """Whether a rival's card reaches the edge in the better line as soon as it does in the other."""
        plies = self._plies_to_edge(self._best, card)
        return plies < len(self._best) and plies <= self._plies_to_edge(self._played, card)

    def support(self, card: int) -> Iterator[Reason]:
        """The least that can be said for a card of the mover's that stays shut in."""
        now, name = self._now, CARD_NAMES[card]
        is_nearer = now.comes_nearer(self._best[0], card) and not now.comes_nearer(self._played[0], card)
        if SUIT_OF[card] == self._mover and now.way(card) == self._worse.way(card) == SHUT_IN and is_nearer:
            yield Reason("missed-support", (name, self._missed))

    def _own_way_improved(self, card: int) -> Iterator[Reason]:
        now, worse, better, words = self._now, self._worse, self._better, (self._missed, CARD_NAMES[card])
        change, is_moved = now.change(better, card), card == card_of(self._best[0])
        if change == "opened" and worse.way(card) == SHUT_IN:
            yield Reason("missed-opening", words)
        elif change in ("opened", "shorter") and not is_moved and worse.change(better, card) == "shorter":
            yield Reason("missed-shortcut", words)

    def _own_card_advanced(self, card: int) -> Iterator[Reason]:
        now, best, words = self._now, self._best[0], (CARD_NAMES[card], self._missed)
        if card != card_of(best) or is_exit(best) or self._better.way(card) >= self._worse.way(card):
            return
        is_winding = 0 < now.detour(card) < SHUT_IN and now.way(card) > 2
        if is_winding and self._better.way(card) and now.change(self._better, card) == "shorter":
            yield Reason("missed-round", words)
        elif now.progress(best) > 0 and card != self._moved:
            is_in_danger = bool(self._worse.blocks_by(now.rivals, card))
            yield Reason(
                "missed-edge" if is_in_danger and not self._better.way(card) else "missed-advance", words
            )
        elif now.change(self._better, card) == "shorter":
            yield Reason("missed-step", words)

    def _wall_attacked(self, card: int) -> Iterator[Reason]:
        """The better move starts to free a card that is shut in, and the move played does not."""
        now, move, best, walls = self._now, self._played[0], self._best[0], self._worse.walls(card)
        if now.wall_captured(move, card) != EMPTY:
            return
        if (wall := now.wall_captured(best, card)) in walls:
            yield Reason("missed-wall", (CARD_NAMES[card], CARD_NAMES[wall], self._missed))
        elif (wall := now.wall_attacked(best, card)) in walls and wall != now.wall_attacked(move, card):
            yield Reason("missed-approach", (CARD_NAMES[card], CARD_NAMES[wall], self._missed))

    def _rivals_card_blocked(self, card: int) -> Iterator[Reason]:
        now, worse, better, words = self._now, self._worse, self._better, (self._missed, CARD_NAMES[card])
        change = now.change(better, card)
        if change == "shut" and worse.way(card) < SHUT_IN:
            yield Reason("missed-shut", words)
        elif change == "longer" and worse.way(card) <= now.way(card):
            yield Reason("missed-hinder", words)
        elif (
            worse.way(card) == SHUT_IN
            and now.can_move(card)
            and worse.can_move(card)
            and not better.can_move(card)
        ):
            yield Reason("missed-trap", words)
        elif better.way(card) == worse.way(card):
            threat, anyway = better.threat(self._mover, card), worse.blocks(self._mover, card)
            if threat == "shut" and not (anyway and worse.after(anyway[0]).way(card) == SHUT_IN):
                yield Reason("missed-threat", words)
            elif threat and not anyway:
                yield Reason("missed-guard", words)

    def _own_later_moves(self) -> list[tuple[Facts, int, Facts]]:
        return list(self._now.along(self._best))[self._players :: self._players]

    def _two_move_plans(self, card: int) -> Iterator[Reason]:
        """The better move prepares one of the mover's later moves in its line, which opens or blocks."""
        now, worse, better = self._now, self._worse, self._better
        for before, later, after in self._own_later_moves():
            if later not in better.moves_of(self._mover) or card == card_of(later):
                continue
            # It must hold in the line, and also for a reader who plays just the two moves.
            alone = better.after(later)
            instead = worse.after(later) if later in worse.moves_of(self._mover) else worse
            changes = {before.change(after, card), now.change(alone, card), instead.change(alone, card)}
            words = (self._missed, MOVE_NAMES[later], CARD_NAMES[card])
            if SUIT_OF[card] != self._mover and changes <= {"shut", "longer"}:
                yield Reason("plan-block", words)
            elif SUIT_OF[card] == self._mover and changes <= {"opened", "shorter"}:
                yield Reason("plan-opening", words)

    def _blocked_later(self, card: int) -> Iterator[Reason]:
        """The mover blocks a rival's card later in the better line, and not in the other."""
        own_moves = list(self._now.along(self._played))[:: self._players]
        if any(before.way(card) < after.way(card) for before, _move, after in own_moves):
            return
        for before, move, after in self._own_later_moves():
            blocker = card_of(move)
            if before.change(after, card) in ("shut", "longer") and blocker not in map(victim_of, self._best):
                square = SQUARE_NAMES[destination(before.board, move)]
                yield Reason("line-blocker", (self._missed, CARD_NAMES[blocker], square, CARD_NAMES[card]))

    def _freed_later(self, card: int) -> Iterator[Reason]:
        """The better move is by a card that is shut in, or by the one that goes on to free it."""
        now, better, name, first = self._now, self._better, CARD_NAMES[card], card_of(self._best[0])
        if not now.way(card) == self._worse.way(card) == better.way(card) == SHUT_IN:
            return
        stays_shut_in = all(after.way(card) == SHUT_IN for _before, _move, after in now.along(self._played))
        for before, move, after in self._own_later_moves():
            if first not in (card, card_of(move)):
                continue
            wall = before.wall_captured(move, card)
            if wall in better.walls(card) and (first == card or wall not in map(victim_of, self._played)):
                yield Reason("then-clears", (name, self._missed, CARD_NAMES[card_of(move)], CARD_NAMES[wall]))
            elif stays_shut_in and before.change(after, card) == "opened":
                yield Reason("then-opens", (name, self._missed, MOVE_NAMES[move]))

    def _out_sooner(self, card: int) -> Iterator[Reason]:
        """In the better line the card is captured, or the better move takes it to the edge by stages."""
        best, plies = self._best, self._plies_to_edge(self._best, card)
        if not 0 < plies < min(len(best), self._plies_to_edge(self._played, card)):
            return
        if card_of(best[plies]) == card == card_of(best[0]):
            square = SQUARE_NAMES[self._now.after(*best[: plies + 1]).board.squares[card]]
            yield Reason("then-reaches", (self._missed, CARD_NAMES[card], square))
        elif victim_of(best[plies]) == card and card not in map(victim_of, self._played):
            yield Reason("line-offer", (self._missed, CARD_NAMES[card]))
