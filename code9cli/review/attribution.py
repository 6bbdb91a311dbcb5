"""Finds by search what makes one move worse than another: the race, or which card.

A card matters as far as the difference between the two moves vanishes when that card is taken off the grid.
This is how SARFA (Puri and others, 2020) explains moves in chess. Turns are in the engine's units.
"""

from collections.abc import Sequence
from typing import NamedTuple

from code9cli.engine.engine import Engine, RootMove
from code9cli.engine.evaluation import TURN
from code9cli.game.board import RANK_OF, SUIT_OF, Mailbox
from code9cli.game.cards import EMPTY, SUITS
from code9cli.game.moves import card_of, victim_of
from code9cli.game.race import race_length
from code9cli.review.explainer import Cause
from code9cli.review.facts import Facts
from code9cli.review.verdicts import MISTAKE

_NINE = 8
"""As a rank. Taking a 9 off would end the game."""
_CLEAR_GAIN = 50
"""In thousandths of the chances."""


class Attribution(NamedTuple):
    """How much more lead over a rival the better move keeps than the move played, and why."""

    position: int
    """The part that counting the races does not show: cards that are held up, or let through."""
    by_card: dict[int, int]
    """How much of `position` vanishes without each inner card."""


def attribute(
    engine: Engine, board: Mailbox, played: RootMove, best: RootMove, nodes: int, cards: Sequence[int]
) -> Attribution:
    """`played` and `best` come from one search of `board`, and `nodes` is for each of many more.

    The two cards that move are left out of `cards`: without one of them, its move would be no move at all.
    """
    now, mover = Facts(board), SUITS[board.mover()]
    rival = rival_who_gains(mover, played, best)
    worse, better = (now.after(line.moves[0]).board for line in (played, best))

    def lead_beyond_the_race(after: Mailbox) -> int:
        return _lead(engine.analyse(after, nodes=nodes).leads, mover, rival) - _race_lead(after, mover, rival)

    def gap_without(card: int) -> int:
        return lead_beyond_the_race(_without(better, card)) - lead_beyond_the_race(_without(worse, card))

    # Each search has its error, so the cards are measured against the mean of the long one and a short one.
    gap = (_race_and_rest(board, played, best)[1] + gap_without(EMPTY)) // 2
    moved = [card_of(line.moves[0]) for line in (played, best)]
    measured = (card for card in cards if RANK_OF[card] != _NINE and card not in moved)
    return Attribution(gap, {card: gap - gap_without(card) for card in measured})


def is_race(board: Mailbox, played: RootMove, best: RootMove) -> bool:
    """Whether counting the races explains most of the difference, which takes no further search."""
    race, rest = _race_and_rest(board, played, best)
    # A step that was not taken is the lesser lesson beside a turn lost on the grid, but a capture is not.
    is_capture = SUIT_OF[victim_of(played.moves[0])] in Facts(board).rivals
    return race > 0 and race >= rest and (is_capture or rest < 3 * TURN // 4)


def cause_of(engine: Engine, board: Mailbox, played: RootMove, best: RootMove, nodes: int) -> Cause:
    """What the explainer needs to know from the search. The arguments are those of `attribute`."""
    mover = SUITS[board.mover()]
    rival = rival_who_gains(mover, played, best)
    gain, loss = played.scores[rival] - best.scores[rival], best.scores[mover] - played.scores[mover]

    def weigh(cards: Sequence[int]) -> dict[int, float]:
        """A card that can't be measured gets what the others leave unexplained."""
        found = attribute(engine, board, played, best, nodes, cards)
        unexplained = found.position - max([0, *found.by_card.values()])
        return {card: found.by_card.get(card, unexplained) / TURN for card in cards}

    return Cause(is_race(board, played, best), weigh, SUITS.index(rival), gain >= max(MISTAKE, 2 * loss))


def _race_and_rest(board: Mailbox, played: RootMove, best: RootMove) -> tuple[int, int]:
    """The lead that the move played loses: the part that counting the races shows, and the rest."""
    now, mover = Facts(board), SUITS[board.mover()]
    rival = rival_who_gains(mover, played, best)
    worse, better = (now.after(line.moves[0]).board for line in (played, best))
    race = _race_lead(better, mover, rival) - _race_lead(worse, mover, rival)
    return race, _lead(best.leads, mover, rival) - _lead(played.leads, mover, rival) - race


def rival_who_gains(mover: str, played: RootMove, best: RootMove) -> str:
    """The one whose chances rise most by the move played or, if nobody's do, the nearest."""
    gains = {suit: played.scores[suit] - best.scores[suit] for suit in best.scores if suit != mover}
    gainer = max(gains, key=gains.__getitem__)
    return gainer if gains[gainer] >= _CLEAR_GAIN else max(gains, key=best.leads.__getitem__)


def _without(board: Mailbox, card: int) -> Mailbox:
    reduced = Mailbox(board.order, board.grid().replace(bytes([card]), bytes([EMPTY])))
    reduced.seat = board.seat
    return reduced


def _lead(leads: dict[str, int], suit: str, rival: str) -> int:
    """The engine gives the leader's lead over the second, and everyone else's over the leader."""
    return min(leads[suit], 0) - min(leads[rival], 0)


def _race_lead(board: Mailbox, suit: str, rival: str) -> int:
    return TURN * (race_length(board, SUITS.index(rival)) - race_length(board, SUITS.index(suit)))
