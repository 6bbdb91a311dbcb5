"""Says why a move was wrong, from the play after it and the play after a better move.

Reviews, puzzles and homework all take their reasons from here. `purpose.py` does the same for a good move.
"""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from code9cli.game.board import SUIT_OF, Mailbox, destination
from code9cli.game.cards import CARD_BY_NAME, CARD_NAMES, EMPTY, GONE, SQUARE_NAMES, SUITS
from code9cli.game.moves import MOVE_NAMES, PASS, card_of, is_exit, move_code
from code9cli.game.position import Position, position_of
from code9cli.game.race import STEPS_LEFT, race_length
from code9cli.review.comparison import ROUNDS_TO_CAPTURE, Comparison
from code9cli.review.facts import SHUT_IN, Facts
from code9cli.review.journeys import Play
from code9cli.review.purpose import missed_merit
from code9cli.review.reasons import Reason

ROUNDS_SHOWN = 5
"""The least of each line that a reader sees."""
_HALF_A_REASON = 1.5
_ROUNDS_A_TURN = 4
"""What shows this much later in the lines is the weaker evidence, by as much as a turn of difference."""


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
    return next(
        Explainer(board, played, best).reasons(cause, seen), Reason("general", (MOVE_NAMES[best[0]],))
    )


def why_not(board: Mailbox, move: int, right: int, name: str | None) -> tuple[Reason, list[int]] | None:
    """Why a move doesn't solve a puzzle, without naming the `right` one, and the replies that show it.

    It needs no search, since the puzzle says the `name` of its card. Without one, the race comes first.
    """
    now, card = Facts(board), CARD_BY_NAME[name] if name else EMPTY
    replies = _telling_replies(now, move, card)
    answered = Play(now.after(right).board, ())
    for reply in replies:
        if answered.boards[-1].is_legal(reply):
            answered = Play(answered.boards[0], [*answered.moves, reply])
    cause = Cause(is_race=card == EMPTY, weigh=lambda cards: {card: SHUT_IN})
    reasons = Explainer(board, [move, *replies], [right, *answered.moves]).reasons(cause, ())
    clues = [reason.clue for reason in reasons if reason.clue]
    about_the_card = (clue for clue in clues if clue.card == name or clue.mistake == "ending")
    return (next(about_the_card, clues[0]), replies) if clues else None


def _telling_replies(now: Facts, move: int, card: int) -> list[int]:
    """The next player's reply, if one changes the card's way out in their favour or uses the square left."""
    worse, sign = now.after(move), 1 if SUIT_OF[card] == now.board.mover() else -1
    if card == EMPTY or move == PASS or not worse.way(card):
        return []

    def effect(reply: int) -> tuple[int, bool]:
        is_let_in = (
            card_of(reply) == card and destination(worse.board, reply) == now.board.squares[card_of(move)]
        )
        return sign * (worse.after(reply).way(card) - worse.way(card)), is_let_in

    reply = max(worse.board.legal_moves(), key=effect, default=PASS)
    return [reply] if reply != PASS and effect(reply) > (0, False) else []


def _is_half_a_reason(reason: Reason) -> bool:
    """Whether it tells of only one line, and leaves the reader to wonder what is different in the other."""
    return reason.remedy is None and reason.mistake not in ("gift", "release", "blocked")


class Explainer:
    def __init__(self, board: Mailbox, played: Sequence[int], best: Sequence[int]) -> None:
        self._now, self._played, self._best = Facts(board), Play(board, played), Play(board, best)
        self._move, self._missed = MOVE_NAMES[played[0]], MOVE_NAMES[best[0]]

    def reasons(self, cause: Cause, seen: Container[Position]) -> Iterator[Reason]:
        """All that could be said, the likeliest cause first."""
        now = self._now
        yield from self._endings(seen)
        suits = now.suits if cause.rival is None else (now.suits[0], cause.rival)
        linked = [
            each for each in self._comparisons if SUIT_OF[each.card] in suits and self._weight(each) > 0
        ]
        if cause.is_race:
            # A capture or a lost step is the cause, unless a card that is blocked or let out costs more.
            lost = max([1, *(int(gift.named["turns"]) for gift in self._gifts())])
            yield from self._about_cards(
                [each for each in linked if each.link == 2 and each.gap > lost], cause
            )
            yield from self._gifts()
            yield from self._lost_steps()
        if cause.is_rivals_gain and cause.rival is not None:
            yield from self._help_withheld(cause.rival)
        yield from self._offers(only_if_taken_off=True)
        if self._is_played_a_turn_late():
            yield from self._about_cards([each for each in linked if each.link == 2], cause)
            yield from self._gifts()
            yield from self._lost_turns()
        yield from self._about_cards(linked, cause)
        yield from self._gifts()
        yield from self._lost_turns()
        yield from self._lost_steps()
        yield from self._offers(only_if_taken_off=False)
        # From here on, it is whatever else shows.
        others = sorted(self._comparisons, key=lambda each: (-each.link, -each.gap))
        found = [self._about(each) for each in others if each.gap > 0 or (each.is_own and each.gap == 0)]
        yield from sorted(filter(None, found), key=_is_half_a_reason)
        yield from self._idle_moves()

    @cached_property
    def _comparisons(self) -> list[Comparison]:
        cards = self._now.inner_cards(*self._now.suits)
        return [Comparison(self._played, self._best, card) for card in cards]

    def _weight(self, each: Comparison) -> float:
        """How well the lines bear out that the card is the cause. 0 if they don't."""
        if each.card == self._played.victims[0]:
            return max(each.gap, 1) + 2
        link = each.link or self._missed_merit(each) is not None
        return max(each.gap + link - each.rounds / _ROUNDS_A_TURN, 0.1) if each.gap > 0 and link else 0

    def _missed_merit(self, each: Comparison) -> Reason | None:
        return missed_merit(self._now, self._best.moves[0], self._played.moves[0], each.card)

    def _about_cards(self, comparisons: list[Comparison], cause: Cause) -> Iterator[Reason]:
        found = {each: reason for each in comparisons if (reason := self._about(each))}
        shares = cause.weigh([each.card for each in found]) if len(found) > 1 else {}
        weights = {
            each: self._weight(each) + shares.get(each.card, 0) - _HALF_A_REASON * _is_half_a_reason(reason)
            for each, reason in found.items()
        }
        return (found[each] for each in sorted(found, key=lambda each: -weights[each]))

    def _about(self, each: Comparison) -> Reason | None:
        """One sentence for each line, or for the one in which something shows."""
        if each.card == self._played.victims[0]:
            is_rescue = self._now.way(each.card) == SHUT_IN and each.card != self._best.victims[0]
            return Reason("rescue", (CARD_NAMES[each.card],)) if is_rescue else next(self._gifts(), None)
        harm, remedy = each.harm(), self._remedy(each)
        if each.is_own and remedy and not harm and any(gift.words[1] != "1" for gift in self._gifts()):
            return next(self._gifts())
        if each.is_own and remedy:
            harm = harm or next(self._lead_ins(each), None)
        elif harm and harm.mistake == "release":
            # After the better move, the card that was played simply goes on doing what it did.
            remedy = None if harm.kind == "spares-capture" else each.delay()
        elif harm and not each.is_own:
            remedy = remedy or each.delay()
        return harm._replace(remedy=remedy) if harm else remedy

    def _remedy(self, each: Comparison) -> Reason | None:
        remedy = each.remedy()
        return remedy if remedy and remedy.kind != "then-walks-out" else self._missed_merit(each) or remedy

    def _lead_ins(self, each: Comparison) -> Iterator[Reason]:
        """What the move played did in place of helping a card that nobody goes on to block."""
        move, delay = self._played.moves[0], each.delay()
        yield from self._gifts()
        yield from (each for each in self._idle_moves() if each.kind == "comes-back")
        if delay and card_of(move) == each.card:
            yield delay
        yield from self._idle_moves()
        if delay:
            yield delay
        if self._now.progress(move) > 0 and card_of(move) != each.card and move in self._best.moves:
            yield Reason("can-wait", (self._move,))

    def _is_wasted(self) -> bool:
        """Whether the move played gains no step, and helps none of its player's cards out."""
        now, move = self._now, self._played.moves[0]
        own = [each for each in self._comparisons if each.is_own]
        is_of_use = any(0 in each.hard.plan and each.gap <= 0 for each in own) or any(
            each.hard.end is None and each.hard.ways[1] < each.hard.ways[0] for each in own
        )
        return now.progress(move) <= 0 and not is_of_use

    def _is_played_a_turn_late(self) -> bool:
        """Whether the move played does nothing, and its player soon has to make the better move after all."""
        players = self._now.board.players
        return (
            self._is_wasted() and self._best.moves[0] in self._played.moves[players : 3 * players : players]
        )

    def _lost_turns(self) -> Iterator[Reason]:
        """The move played does nothing, and the better move is a step in getting a card out."""
        own = (
            each for each in self._comparisons if each.is_own and (each.gap >= 0 or each.easy.exit != GONE)
        )
        helped = [each for each in own if 0 in each.easy.plan or self._missed_merit(each)]
        for idle in self._idle_moves():
            for each in sorted(helped, key=lambda each: len(each.easy.plies)):
                if remedy := self._remedy(each):
                    yield idle._replace(remedy=remedy)
            yield from self._lost_steps()

    def _offers(self, *, only_if_taken_off: bool) -> Iterator[Reason]:
        """A rival soon captures one of the mover's cards in the better line, and never in the other."""
        played, best = self._played, self._best
        for ply, card in enumerate(best.victims[: ROUNDS_TO_CAPTURE * self._now.board.players]):
            if SUIT_OF[card] == self._now.board.mover() and card not in played.victims:
                offer = Reason("gets-captured", (self._missed, CARD_NAMES[card], CARD_NAMES[best.cards[ply]]))
                if is_exit(played.moves[0]) and played.cards[0] == card != best.cards[0]:
                    yield Reason("can-wait", (self._move,), offer)
                elif not only_if_taken_off:
                    yield next((idle._replace(remedy=offer) for idle in self._idle_moves()), offer)

    def _endings(self, seen: Container[Position]) -> Iterator[Reason]:
        worse, better = self._played.boards[1], self._best.boards[1]
        repeats = position_of(worse) in seen
        if better.winner == self._now.board.mover():
            yield Reason("missed-win", (self._missed,))
        elif worse.is_deadlocked():
            yield Reason("deadlock", (self._move,))
        elif repeats != (position_of(better) in seen):
            yield Reason("repeats", (self._move,)) if repeats else Reason("missed-repeat", (self._missed,))

    def _gifts(self) -> Iterator[Reason]:
        victim, other = self._played.victims[0], self._best.victims[0]
        given_anyway = STEPS_LEFT[self._best.targets[0]] if SUIT_OF[other] == SUIT_OF[victim] else 0
        if (
            SUIT_OF[victim] in self._now.rivals
            and (turns := STEPS_LEFT[self._played.targets[0]]) > given_anyway
        ):
            yield Reason("saves", (CARD_NAMES[victim], str(turns)))

    def _lost_steps(self) -> Iterator[Reason]:
        now, move, best = self._now, self._played.moves[0], self._best.moves[0]
        if now.progress(best) <= now.progress(move):
            return
        # A step back along a winding way out need not be undone.
        if now.progress(move) < 0 and now.after(move).way(card_of(move)) >= now.way(card_of(move)):
            yield Reason("retreat", (self._move,))
        elif now.progress(best) > 0:
            yield Reason("missed-exit" if is_exit(best) else "idle", (self._move, self._missed))

    def _idle_moves(self) -> Iterator[Reason]:
        """The card that moved soon goes back to where it stood, or else its move does nothing."""
        play, soon = self._played, ROUNDS_SHOWN * self._now.board.players
        card, origin = play.cards[0], play.origins[0]
        later = next((move for move in play.moves[1:soon] if card_of(move) == card), None)
        is_anyway = later in self._best.moves[:soon]
        if origin != GONE and later == move_code(card, origin) and not is_anyway:
            yield Reason("comes-back", (self._move, CARD_NAMES[card], SQUARE_NAMES[origin]))
        elif self._is_wasted():
            yield Reason("wastes", (self._move,))

    def _help_withheld(self, leader: int) -> Iterator[Reason]:
        """With three or four, the better move captures a card of a rival who is behind the `leader`."""
        board, victim = self._now.board, self._best.victims[0]
        suit = SUIT_OF[victim]
        is_only_better = suit in self._now.rivals and suit != SUIT_OF[self._played.victims[0]]
        if is_only_better and race_length(board, leader) < race_length(board, suit):
            yield Reason("helps-chaser", (self._missed, CARD_NAMES[victim], f"9{SUITS[leader]}"))
