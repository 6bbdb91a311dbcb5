"""Compares what becomes of one card after a move and after a better move, and puts the difference in words.

For a card of the mover's, things should go easily in the better line and hard in the refutation. For a
rival's card it is the other way round. Each sentence tells of something that happens in one of the lines.
"""

from functools import cached_property

from code9cli.game.board import ADJACENT, SUIT_OF, outranks
from code9cli.game.cards import CARD_NAMES, EMPTY, GONE, SQUARE_NAMES
from code9cli.game.moves import MOVE_NAMES
from code9cli.game.race import shut_in_by
from code9cli.review.facts import SHUT_IN
from code9cli.review.journeys import Journey, Play
from code9cli.review.reasons import Reason

_MAX_WALLS_NAMED = 4
# What happens after more rounds than these is hard to put down to the first move of a line.
ROUNDS_TO_CAPTURE = 4
_ROUNDS_TO_BLOCK = 6
_LEAST_DELAY = 3
"""In rounds. A shorter one may be only a matter of the order in which the cards were moved."""
_LARGEST_GAP = 4
"""In turns. The lines are not exact enough to tell larger gaps apart."""


class Comparison:
    def __init__(self, played: Play, best: Play, card: int) -> None:
        self.card, self._name = card, CARD_NAMES[card]
        self._played, self._best = played, best
        self._move, self._missed = MOVE_NAMES[played.moves[0]], MOVE_NAMES[best.moves[0]]
        self._players: int = played.boards[0].players
        self.is_own = SUIT_OF[card] == played.boards[0].mover()
        lines = (best, played) if self.is_own else (played, best)
        self.easy, self.hard = (Journey(play, card) for play in lines)
        self._blocks = self._find_blocks()

    @cached_property
    def gap(self) -> float:
        """About how many more turns the card costs its owner in the hard line. 0 or less if it doesn't."""
        easy, hard = self.easy, self.hard
        if easy.end is None:
            is_nearer = easy.ways[-1] < hard.ways[-1] or (easy.steps and not hard.steps)
            return int(hard.end is None and bool(is_nearer))
        wait = (hard.waits - easy.waits) / 2
        if hard.end is None:
            return min(max(hard.cost - easy.cost, wait, 0) + (hard.ways[-1] > 1), _LARGEST_GAP)
        extra = hard.cost - easy.cost
        return min(max(extra, wait) if extra >= 0 else extra + wait, _LARGEST_GAP)

    @property
    def rounds(self) -> float:
        """How long it takes for the difference to show."""
        return min([len(self.easy.plies), *(ply + self._players for ply in self._blocks)]) / self._players

    @property
    def link(self) -> int:
        """How plainly the two moves bear on the card: 2 at once, 1 through later moves, and 0 not at all."""
        easy, hard, blocks = self.easy, self.hard, self._blocks
        is_at_once = bool(blocks) and blocks[0] < self._players
        if self.is_own:
            is_harmed = 0 in hard.plan or (blocks and 0 in hard.play.leading_to(blocks[:1]))
            is_helped = 0 in easy.plan or (easy.is_captured and easy.plies[-1] < self._players)
            return 2 if is_at_once and (is_harmed or is_helped) else int(bool(is_harmed or is_helped))
        if (blocks and blocks[0] == 0) or (self._user_of_the_square_left() or self._players) < self._players:
            return 2
        is_guarded = any(0 in hard.play.leading_to([ply]) for ply in blocks) or self._is_guard_moved()
        return int(is_guarded or self._user_of_the_square_left() is not None)

    def _find_blocks(self) -> list[int]:
        """The plies of the hard line at which a card gets in the way, as it doesn't in the easy line."""
        easy, hard, play = self.easy, self.hard, self.hard.play
        wanted = set(easy.route)
        anyway = {(easy.play.cards[ply], easy.play.targets[ply]) for ply in easy.plies}
        blocks = []
        for ply in hard.plies[: _ROUNDS_TO_BLOCK * self._players]:
            card, square = play.cards[ply], play.targets[ply]
            if card == self.card:
                wanted.discard(square)
            if hard.is_owners(ply) or (card, square) in anyway or play.victims[ply] == self.card:
                continue
            if self._is_lower(card):
                blocks += [ply] if square in wanted and ply < 2 * self._players else []
            elif square in wanted or self._closes_another_way(ply):
                blocks.append(ply)
        return blocks

    def _closes_another_way(self, ply: int) -> bool:
        """Whether a move of the hard line holds the card up, though not on the route of the easy line."""
        easy, hard, play = self.easy, self.hard, self.hard.play
        is_beside = ADJACENT[play.boards[ply].squares[self.card]] >> play.targets[ply] & 1
        if is_beside and ply < self._players:
            return (
                hard.end is None
                or hard.ways[ply + 1] == SHUT_IN
                or (hard.is_blocked_at(ply) and hard.cost > easy.cost)
            )
        return hard.is_blocked_at(ply) and (
            hard.end is None or (bool(is_beside) and hard.ways[ply + 1] == SHUT_IN)
        )

    def _is_lower(self, blocker: int) -> bool:
        """A lower card keeps no higher one from a square. It only makes that one capture it."""
        return outranks(self.card, blocker)

    def _user_of_the_square_left(self) -> int | None:
        """The ply at which a rival's card goes to the square that the move played has left, for this card."""
        play, square = self._played, self._played.origins[0]
        is_left_anyway = self._best.origins[0] == square
        if self.is_own or 0 not in self.easy.plan or is_left_anyway:
            return None
        ply, moved = next(ply for ply in self.easy.work if play.targets[ply] == square), play.cards[0]
        is_spared = moved not in play.victims and (
            moved in self._best.victims or play.cards[ply] == self.card
        )
        return ply if is_spared or not outranks(play.cards[ply], moved) else None

    def _is_guard_moved(self) -> bool:
        return any(self._best.cards[ply] == self._played.cards[0] for ply in self._blocks)

    def harm(self) -> Reason | None:
        """What goes wrong for the mover in the refutation."""
        return self._own_card_held_up() if self.is_own else self._rivals_card_let_through()

    def remedy(self) -> Reason | None:
        """What goes right for the mover in the better line."""
        return self._own_card_freed() if self.is_own else self._rivals_card_held_up()

    def _own_card_held_up(self) -> Reason | None:
        hard, play, name = self.hard, self._played, self._name
        is_on_route = self.easy.end is None or play.targets[0] in self.easy.route
        if play.cards[0] != self.card and is_on_route and self._is_blocked_by_the_first_move():
            walls = [CARD_NAMES[wall] for wall in shut_in_by(play.boards[1], self.card)]
            if 0 < len(walls) <= _MAX_WALLS_NAMED:
                return Reason("shuts-in", (self._move, name, *walls))
            return Reason("closes" if walls else "hinders", (self._move, name))
        for ply in self._blocks:
            words = (*_card_and_square(play, ply), name)
            if self._is_lower(play.cards[ply]):
                return Reason("can-offer", words)
            if hard.end is None and sum(play.cards[each] == play.cards[ply] for each in self._blocks) > 1:
                return Reason("keeps-blocking", words)
            if ply >= self._players:
                return Reason("will-block", words)
            if play.targets[ply] == play.origins[0] and play.cards[0] != self.card:
                return Reason("vacated-block", (CARD_NAMES[play.cards[0]], *words))
            return Reason(
                "can-shut" if hard.ways[ply] < hard.ways[ply + 1] == SHUT_IN else "can-block", words
            )
        if 0 in hard.plan and (gift := self._extra_gift()):
            return Reason("must-give", (self._move, CARD_NAMES[play.victims[gift]], name))
        return None

    def _is_blocked_by_the_first_move(self) -> bool:
        return (
            self.hard.is_blocked_at(0)
            and self.hard.ways[1] > self.easy.ways[1]
            and self.card != self._played.victims[0]
        )

    def _extra_gift(self) -> int | None:
        """The ply at which the card's owner captures a rival's card for it, only in the hard line."""
        victims = self.hard.play.victims
        extra = [ply for ply in self.hard.gifts if victims[ply] not in self.easy.play.victims]
        return extra[0] if extra and len(self.hard.gifts) > len(self.easy.gifts) else None

    def _own_card_freed(self) -> Reason | None:
        easy, play, words = self.easy, self._best, (self._missed, self._name)
        is_first = any(self._played.targets[ply] == play.targets[0] for ply in self._blocks[:1])
        if easy.end is None or (easy.is_captured and easy.end >= ROUNDS_TO_CAPTURE * self._players):
            if is_first:
                return Reason("missed-square", (self._missed, SQUARE_NAMES[play.targets[0]]))
            return Reason("gets-away", words) if self._blocks and play.cards[0] == self.card else None
        if easy.is_captured:
            return Reason("gets-captured", (*words, CARD_NAMES[play.cards[easy.end]]))
        if easy.end == 0:
            return Reason.of(
                "missed-edge" if self._blocks else "to-the-edge", {"best": self._missed, "card": self._name}
            )
        way_out, helps = SQUARE_NAMES[easy.exit], easy.room_made
        if is_first and play.cards[0] == self.card:
            return Reason("gets-first", (*words, SQUARE_NAMES[play.targets[0]], way_out))
        if play.cards[0] == self.card and not helps:
            return Reason("walks-out", (*words, way_out))
        if not helps:
            return Reason("then-walks-out", (*words, way_out)) if self._blocks else None
        cleared = [ply for ply in easy.work if ply not in easy.steps and play.targets[ply] in easy.route]
        if captures := [ply for ply in cleared if play.victims[ply] != EMPTY]:
            digger = play.cards[captures[0]]
            walls = (CARD_NAMES[play.victims[ply]] for ply in captures if play.cards[ply] == digger)
            return Reason("digs-out", (*words, CARD_NAMES[digger], way_out, *walls))
        if helps == [0]:
            return Reason("makes-room", (*words, way_out))
        return Reason("then-makes-room", (*words, CARD_NAMES[play.cards[helps[-1]]], way_out))

    def _rivals_card_let_through(self) -> Reason | None:
        easy, play, name = self.easy, self._played, self._name
        if (ply := self._user_of_the_square_left()) is not None:
            moved, (user, square) = CARD_NAMES[play.cards[0]], _card_and_square(play, ply)
            if outranks(play.cards[ply], play.cards[0]):
                return Reason("spares-capture", (moved, square, user))
            if user != name:
                return Reason("vacated-room", (moved, user, square, name))
            if easy.exit == GONE:
                return Reason("lets-move", (moved, name, square))
            if ply == easy.end:
                return Reason("lets-out" if easy.ways[0] == SHUT_IN else "makes-way", (moved, name, square))
            return Reason("lets-pass", (moved, name, square, SQUARE_NAMES[easy.exit]))
        sets_off = bool(easy.steps) and easy.steps[0] < self._players
        if easy.end is None:
            return Reason("can-move", (name, SQUARE_NAMES[easy.route[0]])) if sets_off else None
        if easy.is_captured:
            is_movers = SUIT_OF[play.cards[easy.end]] == play.boards[0].mover()
            is_soon = 0 < easy.end < ROUNDS_TO_CAPTURE * self._players and not self.hard.is_captured
            return (
                Reason("will-give", (CARD_NAMES[play.cards[easy.end]], name))
                if is_movers and is_soon
                else None
            )
        if sets_off and len(easy.steps) > 1:
            return Reason("sets-off", (name, SQUARE_NAMES[easy.route[0]], SQUARE_NAMES[easy.exit]))
        if helps := easy.room_made:
            return Reason("will-free", (CARD_NAMES[play.cards[helps[0]]], name, SQUARE_NAMES[easy.exit]))
        return Reason(
            "can-reach" if easy.end < self._players else "will-reach", (name, SQUARE_NAMES[easy.exit])
        )

    def _rivals_card_held_up(self) -> Reason | None:
        hard, play, words = self.hard, self._best, (self._missed, self._name)
        gift = self._extra_gift()
        if (
            gift
            and SUIT_OF[play.victims[gift]] == play.boards[0].mover()
            and gift < ROUNDS_TO_CAPTURE * self._players
        ):
            return Reason("must-capture", (self._missed, CARD_NAMES[play.victims[gift]], self._name))
        for ply in self._blocks:
            if self._is_lower(play.cards[ply]):
                return Reason("then-offers", (*words, *_card_and_square(play, ply)))
            if ply == 0 and self._is_blocked_by_the_first_move():
                return Reason("missed-shut" if hard.ways[1] == SHUT_IN else "missed-hinder", words)
            if ply > 0:
                return Reason("then-blocks", (*words, *_card_and_square(play, ply)))
            if play.targets[0] in self.easy.route:
                return Reason("missed-square", (self._missed, SQUARE_NAMES[play.targets[0]]))
        return None

    def delay(self) -> Reason | None:
        """That the card stays inside for longer in the hard line. It is said where nothing shows why."""
        easy, hard = self.easy, self.hard
        late = len(hard.plies) - len(easy.plies)
        if easy.end is None or late <= 0:
            return None
        if self.is_own and GONE not in (easy.exit, hard.exit) and hard.cost > easy.cost:
            return Reason("goes-round", (self._move, self._name, SQUARE_NAMES[hard.exit]))
        if late < _LEAST_DELAY * self._players:
            return None
        words = (self._name, str(len(hard.plies) // self._players - 1))
        return (
            Reason("stays-in", (self._move, *words))
            if self.is_own
            else Reason("kept-in", (self._missed, *words))
        )


def _card_and_square(play: Play, ply: int) -> tuple[str, str]:
    return CARD_NAMES[play.cards[ply]], SQUARE_NAMES[play.targets[ply]]
