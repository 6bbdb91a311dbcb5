"""Says why a move was wrong, from the play after it and the play after a better move.

Reviews, puzzles and homework all take their reasons from here. `purpose.py` does the same for a good move.
"""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from code9cli.game.board import SUIT_OF, Mailbox, destination
from code9cli.game.cards import CARD_BY_NAME, CARD_NAMES, EMPTY, GONE
from code9cli.game.moves import MOVE_NAMES, PASS, card_of
from code9cli.game.position import Position
from code9cli.review.comparison import Comparison, compare
from code9cli.review.facts import SHUT_IN, Facts
from code9cli.review.faults import Faults
from code9cli.review.journeys import Play
from code9cli.review.purpose import missed_merit
from code9cli.review.reasons import Reason

# Evidence that a card is the cause is weighed in turns.
_ROUNDS_A_TURN = 4
"""What takes this many rounds longer to show weighs a turn less."""
_DOUBT = 1.5
"""Taken off for a reason that is incomplete, and twice if it is about a rival who gains nothing."""
_FAINT = 0.1


class Cause(NamedTuple):
    """What the search has found out about the difference between two moves. See `attribution.py`."""

    is_race: bool = False
    """Whether counting the races explains most of it."""
    weigh: Callable[[Sequence[int]], Mapping[int, float]] = lambda cards: {}
    """Measures how many turns of it each of some cards accounts for."""
    rival: int | None = None
    """The suit that gains by the move, if that is known."""
    is_rivals_gain: bool = False
    """With three or four: whether that suit gains far more than the mover loses."""


def why_wrong(
    board: Mailbox, played: Sequence[int], best: Sequence[int], cause: Cause, seen: Container[Position] = ()
) -> Reason:
    """Why the first move of the line `played` is worse than that of `best`.

    `seen` holds the earlier positions, if repeating one matters.
    """
    reasons = Explainer(board, played, best).reasons(cause, seen)
    return next(reasons, Reason("general", (MOVE_NAMES[best[0]],)))


def why_not(board: Mailbox, move: int, right: int, name: str | None) -> tuple[Reason, list[int]] | None:
    """Why a move doesn't solve a puzzle, without naming the `right` one, and the replies that show it.

    It needs no search, since the puzzle says the `name` of its card. Without one, the race comes first.
    """
    now, card = Facts(board), CARD_BY_NAME[name] if name else EMPTY
    replies = _telling_replies(now, move, card)
    better = [right, *filter(now.after(right).board.is_legal, replies)]
    cause = Cause(is_race=card == EMPTY, weigh=lambda cards: {card: SHUT_IN})
    reasons = Explainer(board, [move, *replies], better).reasons(cause)
    clues = [reason.clue for reason in reasons if reason.clue]
    about_the_card = (clue for clue in clues if clue.card == name or clue.mistake == "ending")
    return (next(about_the_card, clues[0]), replies) if clues else None


def _telling_replies(now: Facts, move: int, card: int) -> list[int]:
    """The next player's reply, if one changes the card's way out in their favour or uses the square left."""
    worse, sign = now.after(move), 1 if SUIT_OF[card] == now.board.mover() else -1
    if card == EMPTY or move == PASS or not worse.way(card):
        return []
    vacated = now.board.squares[card_of(move)]

    def effect(reply: int) -> tuple[int, bool]:
        is_let_in = card_of(reply) == card and destination(worse.board, reply) == vacated
        return sign * (worse.after(reply).way(card) - worse.way(card)), is_let_in

    reply = max(worse.board.legal_moves(), key=effect, default=PASS)
    return [reply] if reply != PASS and effect(reply) > (0, False) else []


class Explainer:
    def __init__(self, board: Mailbox, played: Sequence[int], best: Sequence[int]) -> None:
        self._now, self._played, self._best = Facts(board), Play(board, played), Play(board, best)
        self._faults = Faults(self._now, self._played, self._best)
        inner = self._now.inner_cards(*self._now.suits)
        self._cards = [compare(self._played, self._best, card) for card in inner]
        self._own_cards = [each for each in self._cards if each.is_own]

    def reasons(self, cause: Cause, seen: Container[Position] = ()) -> Iterator[Reason]:
        """All that could be said, the likeliest cause first."""
        return filter(None, self._in_order(cause, seen))

    def _in_order(self, cause: Cause, seen: Container[Position]) -> Iterator[Reason | None]:
        faults, linked = self._faults, [each for each in self._cards if self._weight(each) > 0]
        plain, gift = [each for each in linked if each.link == 2], faults.gift()
        yield faults.ending(seen)
        if cause.is_race:
            # A capture or a lost step is the cause, unless a card that is blocked or let out costs more.
            lost = int(gift.named["turns"]) if gift else 1
            yield from self._weighed([each for each in plain if each.gap > lost], cause)
            yield gift or faults.lost_step()
        if cause.is_rivals_gain and cause.rival is not None:
            yield faults.help_withheld(cause.rival)
        if (offer := faults.missed_offer()) and offer.remedy:
            yield from self._weighed([each for each in plain if each.gap > 1], cause)
            yield offer
        if self._is_played_a_turn_late():
            yield from self._weighed(plain, cause)
            yield gift
            yield from self._lost_turns()
        yield from self._weighed(linked, cause)
        yield gift
        yield from self._lost_turns()
        yield faults.lost_step() or offer
        # From here on, it is whatever else shows.
        found = (self._about(each) for each in self._cards if each.link == 2 and each.easy.plan)
        yield from (reason for reason in found if reason and not _is_half_a_reason(reason))
        yield from (self._about(each) for each in self._own_cards if each.link and each.gap == 0)
        yield self._idle_move()
        yield from (self._about(each) for each in self._own_cards if each.gap > 0)

    def _weight(self, each: Comparison) -> float:
        """In turns: how well the lines bear out that the card is the cause. 0 if they don't."""
        if each.card == self._played.victims[0]:
            return max(each.gap, 1) + 2
        link = each.gap > 0 and (each.link or self._missed_merit(each) is not None)
        return max(each.gap + link - each.rounds / _ROUNDS_A_TURN, _FAINT) if link else 0

    def _weighed(self, cards: list[Comparison], cause: Cause) -> Iterator[Reason]:
        """A reason for each card. Where there is a choice, the lines and the search both have a say."""
        found = {each: reason for each, reason in zip(cards, map(self._about, cards), strict=True) if reason}
        shares = cause.weigh([each.card for each in found]) if len(found) > 1 else {}

        def weight(each: Comparison) -> float:
            is_bystander = not each.is_own and cause.rival not in (None, SUIT_OF[each.card])
            doubts = 2 * is_bystander + _is_half_a_reason(found[each])
            return self._weight(each) + shares.get(each.card, 0) - _DOUBT * doubts

        return (found[each] for each in sorted(found, key=weight, reverse=True))

    def _about(self, each: Comparison) -> Reason | None:
        """One sentence for each line, or for the one in which something shows."""
        gift = self._faults.gift()
        if each.card == self._played.victims[0]:
            is_rescue = self._now.way(each.card) == SHUT_IN and each.card != self._best.victims[0]
            return Reason("saves-trapped", (CARD_NAMES[each.card],)) if is_rescue else gift
        harm, remedy = each.harm(), self._remedy(each)
        if each.is_own and remedy and not harm:
            if gift and gift.named["turns"] != "1":
                return gift
            harm = gift or self._lead_in(each)
        elif harm and harm.kind == "will-block" and not remedy:
            return None
        elif harm and harm.mistake == "release":
            # After the better move, the card that was played simply goes on doing what it did.
            remedy = None if harm.kind == "spares-capture" else each.delay()
        elif harm and not each.is_own:
            remedy = remedy or each.delay()
        return harm._replace(remedy=remedy) if harm else remedy

    def _remedy(self, each: Comparison) -> Reason | None:
        """What happens to the card in the better line, or else what the better move does for it at once."""
        is_unrelated = each.is_own and 0 not in each.easy.plan and not each.harm()
        remedy = None if is_unrelated else each.remedy()
        if remedy is None or remedy.kind == "then-walks-out":
            remedy = self._missed_merit(each) or remedy
        is_moved = each.card == self._best.cards[0] != self._played.cards[0]
        if remedy is None and is_moved and self._now.progress(self._best.moves[0]) >= 0:
            return Reason("gets-moving", (MOVE_NAMES[self._best.moves[0]], CARD_NAMES[each.card]))
        return remedy

    def _missed_merit(self, each: Comparison) -> Reason | None:
        return missed_merit(self._now, self._best.moves[0], self._played.moves[0], each.card)

    def _lead_in(self, each: Comparison) -> Reason | None:
        """What the move played did in place of helping a card that nobody goes on to block."""
        delay = each.delay()
        if delay and delay.kind == "goes-round" and each.card == self._played.cards[0]:
            return self._faults.dead_end() or delay
        return self._idle_move() or delay or self._faults.could_wait()

    def _idle_move(self) -> Reason | None:
        return self._faults.dead_end() or self._faults.waste(self._own_cards)

    def _is_played_a_turn_late(self) -> bool:
        """Whether the move played does nothing, and its player soon has to make the better move after all."""
        players = self._now.board.players
        is_played_later = self._best.moves[0] in self._played.moves[players : 3 * players : players]
        return is_played_later and self._faults.waste(self._own_cards) is not None

    def _lost_turns(self) -> Iterator[Reason | None]:
        """The move played does nothing, and the better move is a step in getting a card out."""
        if not self._idle_move():
            return
        for each in sorted(self._own_cards, key=lambda each: (-each.gap, len(each.easy.plies))):
            is_helped = 0 in each.easy.plan or self._missed_merit(each)
            if is_helped and (each.gap >= 0 or each.easy.exit != GONE) and (remedy := self._remedy(each)):
                is_harmed = each.gap > 0 or "square" in remedy.named
                harm = (each.harm() if is_harmed else None) or self._lead_in(each)
                yield harm and harm._replace(remedy=remedy)
        yield self._faults.lost_step()


def _is_half_a_reason(reason: Reason) -> bool:
    """Whether it leaves the reader to wonder what makes the difference between the two lines."""
    if reason.kind in ("can-wait", "stays-in", "can-move", "lets-move", "can-offer"):
        return True
    return reason.remedy is None and reason.mistake not in ("gift", "release", "blocked")
