"""Compares what becomes of one card after a move and after a better move, and puts the difference in words.

A card of the mover's should have an easy journey in the better line, and a hard one in the refutation. For a
rival's card it is the other way round. Each sentence tells of something that happens in one of the lines.
"""

from abc import ABC, abstractmethod
from functools import cached_property

from code9cli.game.board import RANK_OF, SUIT_OF, outranks
from code9cli.game.cards import CARD_NAMES, EMPTY, GONE, SQUARE_NAMES
from code9cli.game.moves import MOVE_NAMES
from code9cli.game.race import shut_in_by
from code9cli.review.facts import SHUT_IN, Facts
from code9cli.review.journeys import Journey, Play
from code9cli.review.reasons import Reason

# What happens after more rounds than these is hard to put down to the first move of a line.
_ROUNDS_IN_SIGHT = 4
_ROUNDS_TO_BLOCK = 6
_LEAST_DELAY = 3
"""In rounds. A shorter one may be only a matter of the order in which the cards were moved."""
_LARGEST_GAP = 4
"""In turns. The lines are not exact enough to tell larger gaps apart."""


class Comparison(ABC):
    def __init__(self, played: Play, best: Play, card: int) -> None:
        self.card, self._played, self._best = card, played, best
        self._players: int = played.boards[0].players
        self.is_own = SUIT_OF[card] == played.boards[0].mover()
        self.easy = Journey(best if self.is_own else played, card)
        self.hard = Journey(played if self.is_own else best, card)

    @property
    @abstractmethod
    def link(self) -> int:
        """How plainly the two moves bear on the card: 2 at once, 1 through later moves, and 0 not at all."""

    @abstractmethod
    def harm(self) -> Reason | None:
        """What goes wrong for the mover in the refutation."""

    @abstractmethod
    def remedy(self) -> Reason | None:
        """What goes right for the mover in the better line."""

    @cached_property
    def gap(self) -> float:
        """About how many more turns the card costs its owner in the hard line. 0 or less if it doesn't."""
        easy, hard = self.easy, self.hard
        if easy.end is None:
            is_nearer = easy.ways[-1] < hard.ways[-1] or (easy.plan and not hard.plan)
            gap = float(hard.end is None and bool(is_nearer or self._is_square_contested))
        elif hard.end is None:
            is_cut_short = hard.play.boards[-1].is_over() and len(hard.plies) <= len(easy.plies)
            is_stuck = hard.ways[-1] > 1 and not is_cut_short
            gap = max(hard.cost - easy.cost, (hard.waits - easy.waits) / 2, 0) + is_stuck
        else:
            extra, wait = hard.cost - easy.cost, (hard.waits - easy.waits) / 2
            gap = max(extra, wait) if extra >= 0 and wait >= 0 else extra + wait
        return min(gap + (gap > 0 and self._is_square_contested), _LARGEST_GAP)

    @property
    def rounds(self) -> float:
        """How long it takes for the difference to show."""
        return min([len(self.easy.plies), *(ply + self._players for ply in self.blocks)]) / self._players

    @cached_property
    def blocks(self) -> list[int]:
        """The plies of the hard line at which another player gets in the way, unlike in the easy line."""
        easy, hard = self.easy, self.hard
        plies = [ply for ply in hard.plies[: _ROUNDS_TO_BLOCK * self._players] if self._could_matter(ply)]
        on_the_plan = [ply for ply in plies if self._card_kept_out(ply) != EMPTY]
        # To close some other way out explains nothing if the card never wanted it.
        is_explained = easy.end is not None and (on_the_plan or easy.route == hard.route)
        closes_a_way = hard.is_shut_in_at if is_explained else self._closes_a_way
        return [ply for ply in plies if ply in on_the_plan or (closes_a_way(ply) and hard.distance(ply) <= 2)]

    def _could_matter(self, ply: int) -> bool:
        """Whether a ply of the hard line takes another player's card somewhere new, unlike the easy line."""
        easy, play, card = self.easy, self.hard.play, self.hard.play.cards[ply]
        is_no_news = card == EMPTY or play.targets[ply] == play.boards[0].squares[card]
        if self.hard.is_owners(ply) or play.victims[ply] == self.card or is_no_news:
            return False
        is_played_anyway = easy.play.has_moved(card, play.targets[ply], len(easy.plies))
        is_captured_anyway = card in play.victims[: ply + self._players] and card in easy.play.victims
        return not is_captured_anyway and (self._takes_the_first_square(ply) or not is_played_anyway)

    def _card_kept_out(self, ply: int) -> int:
        """The card that needs the square of a ply of the hard line, for the easy line's plan. Or EMPTY."""
        easy, play, square = self.easy, self.hard.play, self.hard.play.targets[ply]
        for card in (easy.play.cards[at] for at in easy.work if easy.play.targets[at] == square != GONE):
            # A lower card keeps no higher one from a square. It only makes that one capture it.
            is_offer = card == self.card and ply < self._players
            if (is_offer or not outranks(card, play.cards[ply])) and not play.has_moved(card, square, ply):
                return card
        return EMPTY

    def _takes_the_first_square(self, ply: int) -> bool:
        """Whether a ply in the hard line's first round takes the square that the easy plan begins with."""
        easy, play = self.easy, self.hard.play
        first = easy.first_move
        if first is None or ply >= self._players or outranks(easy.play.cards[first], play.cards[ply]):
            return False
        return easy.play.targets[first] == play.targets[ply] != GONE

    @property
    def _is_square_contested(self) -> bool:
        return any(map(self._takes_the_first_square, self.blocks))

    def _closes_a_way(self, ply: int) -> bool:
        hard = self.hard
        if hard.distance(ply) == 1 and ply < self._players and not self._is_lower(ply):
            return hard.ways[ply + 1] == SHUT_IN or (hard.is_blocked_at(ply) and hard.cost > self.easy.cost)
        return hard.is_blocked_at(ply) and hard.end is None

    def _is_lower(self, ply: int) -> bool:
        return outranks(self.card, self.hard.play.cards[ply])

    def _goes_on_blocking(self, ply: int) -> bool:
        blockers = [self.hard.play.cards[each] for each in self.blocks]
        return self.hard.end is None and blockers.count(self.hard.play.cards[ply]) > 1

    @property
    def _is_blocked_by_the_first_move(self) -> bool:
        return self.hard.is_blocked_at(0) and self.hard.ways[1] > self.easy.ways[1]

    @property
    def _extra_gift(self) -> int | None:
        """The ply at which the card's owner captures another player's card for it, only in the hard line."""
        easy, hard = self.easy, self.hard
        extra = [ply for ply in hard.gifts if hard.play.victims[ply] not in easy.play.victims]
        is_soon = extra and extra[0] < _ROUNDS_IN_SIGHT * self._players
        return extra[0] if is_soon and len(hard.gifts) > len(easy.gifts) else None

    def delay(self) -> Reason | None:
        """That the card reaches the edge later in the hard line. It is said where nothing shows why."""
        easy, hard = self.easy, self.hard
        late = len(hard.plies) - len(easy.plies)
        if easy.end is None or late <= 0:
            return None
        if self.is_own and GONE not in (easy.exit, hard.exit) and hard.cost > easy.cost:
            return self._say("goes-round", exit=SQUARE_NAMES[hard.exit])
        turns = str(len(hard.plies) // self._players - 1)
        is_clear = late >= _LEAST_DELAY * self._players
        return self._say("stays-in" if self.is_own else "kept-in", turns=turns) if is_clear else None

    def _say(self, kind: str, play: Play | None = None, ply: int = 0, **words: str) -> Reason:
        """A reason about the card. A ply of a line gives it the `other` card, its `square` and its victim."""
        named = {
            "move": MOVE_NAMES[self._played.moves[0]],
            "best": MOVE_NAMES[self._best.moves[0]],
            "moved": CARD_NAMES[self._played.cards[0]],
            "card": CARD_NAMES[self.card],
        }
        if self.easy.exit != GONE:
            named["exit"] = SQUARE_NAMES[self.easy.exit]
        if play:
            named |= {"other": CARD_NAMES[play.cards[ply]], "wall": CARD_NAMES[play.victims[ply]]}
        if play and play.targets[ply] != GONE:
            named["square"] = SQUARE_NAMES[play.targets[ply]]
        return Reason.of(kind, named | words)


class OwnCard(Comparison):
    """A card of the mover's, which the move played holds up or leaves to be blocked."""

    @property
    def link(self) -> int:
        if self._own_block():
            return 2
        is_harmed = 0 in self.hard.plan or 0 in self._played.leading_to(self.blocks[:1])
        if not (is_harmed or 0 in self.easy.plan):
            return 0
        return 2 if self.blocks and self.blocks[0] < self._players else 1

    def _could_matter(self, ply: int) -> bool:
        """A block that could be played just as well straight after the better move is not the difference."""
        if not super()._could_matter(ply):
            return False
        replies = Facts(self._best.boards[1]).moves_of(SUIT_OF[self._played.cards[ply]])
        return self._played.moves[ply] not in replies or self._card_kept_out(ply) == EMPTY

    def _own_block(self) -> Reason | None:
        """The move played puts another card of the mover's in this one's way."""
        play = self._played
        if play.targets[0] in self.easy.route and RANK_OF[play.cards[0]] > RANK_OF[self.card]:
            return self._say("own-block", play)
        if self.easy.end is None and play.cards[0] != self.card and self._is_blocked_by_the_first_move:
            return self._say("closes" if self.hard.ways[1] == SHUT_IN else "hinders")
        return None

    def harm(self) -> Reason | None:
        hard, play = self.hard, self._played
        if own_block := self._own_block():
            return own_block
        if self.blocks:
            return self._block(self.blocks[0])
        gift = self._extra_gift
        return self._say("must-give", play, gift) if gift and 0 in hard.plan else None

    def _block(self, ply: int) -> Reason:
        play, helper = self._played, self._card_kept_out(ply)
        if ply < self._players and self.hard.is_shut_in_at(ply):
            return self._say("can-shut", play, ply)
        if helper not in (EMPTY, self.card):
            return self._say("stops-helper", play, ply, helper=CARD_NAMES[helper])
        if self._is_lower(ply):
            return self._say("can-offer", play, ply)
        kind = "can-block" if ply < self._players else "will-block"
        return self._say("keeps-blocking" if self._goes_on_blocking(ply) else kind, play, ply)

    def remedy(self) -> Reason | None:
        easy, play = self.easy, self._best
        is_moved = play.cards[0] == self.card
        is_first = (
            play.targets[0] in [self._played.targets[ply] for ply in self.blocks[:1]]
            and not self._own_block()
        )
        if easy.is_captured and is_moved and easy.plies[-1] < self._players:
            return self._say("gets-captured", play, easy.plies[-1])
        if self.blocks and self._played.cards[self.blocks[0]] == play.victims[0] and not self._own_block():
            return self._say("takes-blocker", play)
        if easy.exit == GONE:
            return self._say("missed-square", play) if is_first else None
        if easy.end == 0:
            return self._say("missed-edge" if self.blocks else "to-the-edge") if self.hard.end != 0 else None
        if is_moved and is_first:
            return self._say("gets-first", play)
        if not (helps := easy.room_made):
            kind = "walks-out" if is_moved else "then-walks-out"
            return self._say(kind) if is_moved or self.blocks else None
        captures = (ply for ply in easy.captures if play.targets[ply] in easy.route)
        helper = next((ply for ply in helps if play.cards[ply] == play.cards[0]), helps[-1])
        if dug := [ply for ply in captures if play.cards[ply] == play.cards[helper]]:
            walls = " ".join(CARD_NAMES[play.victims[ply]] for ply in dug)
            return self._say("starts-digging" if dug == [0] else "digs-out", play, dug[0], walls=walls)
        return self._say("then-makes-room" if helper else "makes-room", play, helper)


class RivalsCard(Comparison):
    """A rival's card, which the move played lets out or fails to block."""

    @property
    def link(self) -> int:
        first, play = self.easy.first_move, self._played
        if self.blocks[:1] == [0] or (
            first and play.targets[first] == play.origins[0] != self._best.origins[0]
        ):
            return 2
        is_guard_moved = any(self._best.cards[ply] == self._played.cards[0] for ply in self.blocks)
        is_prepared = any(0 in self._best.leading_to([ply]) for ply in self.blocks)
        return int(bool(self._user_of_the_square_left) or is_guard_moved or is_prepared)

    @property
    def rounds(self) -> float:
        user = self._user_of_the_square_left
        return min(super().rounds, 1 + user / self._players) if user else super().rounds

    @cached_property
    def _user_of_the_square_left(self) -> int | None:
        """The ply at which the rival uses the square that the move played has left, to get this card out."""
        play, moved, square = self._played, self._played.cards[0], self._played.origins[0]
        if 0 not in self.easy.plan or self._best.cards[0] == moved:
            return None
        ply = next(ply for ply in self.easy.work if play.targets[ply] == square)
        soon = _ROUNDS_IN_SIGHT * self._players
        if ply >= (self._players if self.blocks[:1] == [0] else soon):
            return None
        is_needed = moved in self._best.victims[:soon] or play.cards[ply] == self.card
        is_spared = is_needed and moved not in play.victims[:soon]
        return ply if is_spared or not outranks(play.cards[ply], moved) else None

    def harm(self) -> Reason | None:
        easy, play, first = self.easy, self._played, self.easy.first_move
        if user := self._user_of_the_square_left:
            return self._release(user)
        if easy.is_captured:
            return None
        if first in easy.steps:
            kind = "can-move" if easy.end is None else "can-reach" if easy.end == first else "sets-off"
            return self._say(kind, play, first)
        if first and play.targets[first] != GONE and easy.ways[first + 1] < easy.ways[first]:
            return self._say("can-open", play, first)
        if easy.end is None:
            return None
        return self._say("will-free", play, easy.room_made[0]) if easy.room_made else self._say("will-reach")

    def _release(self, ply: int) -> Reason | None:
        easy, play = self.easy, self._played
        was_shut_in = play.cards[0] in shut_in_by(play.boards[0], self.card)
        if outranks(play.cards[ply], play.cards[0]):
            return self._say("spares-capture", play, ply, card=CARD_NAMES[play.cards[ply]])
        if play.cards[ply] != self.card:
            is_of_use = easy.steps or easy.ways[ply + 1] < easy.ways[ply]
            return self._say("vacated-room", play, ply) if is_of_use else None
        if ply == easy.end:
            return self._say("lets-out" if was_shut_in else "makes-way", play, ply)
        if easy.exit != GONE:
            return self._say("lets-pass", play, ply)
        kind = "lets-move" if was_shut_in else "can-move"
        return self._say(kind, play, ply) if ply == easy.steps[0] else None

    def remedy(self) -> Reason | None:
        play, gift = self._best, self._extra_gift
        if gift and SUIT_OF[play.victims[gift]] == play.boards[0].mover():
            return self._say("must-capture", play, gift)
        if not self.blocks or self.card == self._played.victims[0]:
            return None
        ply = self.blocks[0]
        is_blocked_at_once = ply == 0 and self._is_blocked_by_the_first_move
        if is_blocked_at_once and self.hard.ways[1] == SHUT_IN:
            return self._say("missed-shut")
        if self._is_lower(ply) and play.targets[ply] in self.easy.route:
            return self._say("then-offers", play, ply)
        if self._goes_on_blocking(ply):
            return self._say("keeps-guard", play, ply)
        harm = self.harm()
        if ply == 0 and harm and SQUARE_NAMES[play.targets[0]] in harm.words:
            return self._say("blocks-first", play)
        return self._say("missed-hinder" if is_blocked_at_once else "then-blocks", play, ply)


def compare(played: Play, best: Play, card: int) -> Comparison:
    """For an inner card, and two lines from one position."""
    return (OwnCard if SUIT_OF[card] == played.boards[0].mover() else RivalsCard)(played, best, card)
