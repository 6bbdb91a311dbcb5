"""Finds by search what makes one move worse than another: the race, or which card.

A card matters as far as the difference between the two moves vanishes when that card is taken off the grid.
This is how SARFA (Puri and others, 2020) explains moves in chess. Turns are in the engine's units.
"""

from typing import NamedTuple

from code9cli.engine.engine import Engine, RootMove
from code9cli.engine.evaluation import TURN
from code9cli.game.board import RANK_OF, SUIT_OF, Mailbox
from code9cli.game.cards import EMPTY, SUITS
from code9cli.game.moves import victim_of
from code9cli.game.race import race_length
from code9cli.review.explainer import Cause, cards_moved
from code9cli.review.facts import Facts
from code9cli.review.verdicts import MISTAKE

_NINE = 8
"""As a rank. Taking a 9 off would end the game."""
_NOISE = TURN // 3
_CLEAR_GAIN = 50
"""In thousandths of the chances."""


class Attribution(NamedTuple):
    """How much more lead over a rival the better move keeps than the move played, and why."""

    position: int
    """The part that counting the races does not show: cards that are held up, or let through."""
    by_card: dict[int, int]
    """How much of `position` vanishes without each inner card."""

    def main_cards(self) -> list[int]:
        """Those that explain half of `position`, and nearly as much as any other does. The most first."""
        most = max(self.by_card.values(), default=0)
        return self.cards_worth(max(3 * most // 4, self.position // 2, _NOISE))

    def cards_worth(self, turns: int) -> list[int]:
        cards = (card for card, share in self.by_card.items() if share >= turns)
        return sorted(cards, key=self.by_card.__getitem__, reverse=True)


def attribute(
    engine: Engine, board: Mailbox, played: RootMove, best: RootMove, nodes: int
) -> Attribution | None:
    """None if the race explains the difference, which takes no further search.

    `played` and `best` come from one search of `board`, and `nodes` is for each of many more.
    Only the cards of the mover and of that rival are measured.
    The two cards that move are left out: without one of them, its move would be no move at all.
    """
    now, mover = Facts(board), SUITS[board.mover()]
    rival = _rival_who_gains(mover, played, best)
    worse, better = (now.after(line.moves[0]).board for line in (played, best))
    race = _race_lead(better, mover, rival) - _race_lead(worse, mover, rival)
    rest = _lead(best.leads, mover, rival) - _lead(played.leads, mover, rival) - race
    # A step that was not taken is the lesser lesson beside a turn lost on the grid, but a capture is not.
    is_capture = SUIT_OF[victim_of(played.moves[0])] in now.rivals
    if race > 0 and race >= rest and (is_capture or rest < 3 * TURN // 4):
        return None

    def lead_beyond_the_race(after: Mailbox) -> int:
        return _lead(engine.analyse(after, nodes=nodes).leads, mover, rival) - _race_lead(after, mover, rival)

    def gap_without(card: int) -> int:
        return lead_beyond_the_race(_without(better, card)) - lead_beyond_the_race(_without(worse, card))

    # Each search has its error, so the cards are measured against the mean of the long one and a short one.
    gap, moved = (rest + gap_without(EMPTY)) // 2, cards_moved(played.moves[0], best.moves[0])
    cards = [
        card
        for card in now.inner_cards(board.mover(), SUITS.index(rival))
        if RANK_OF[card] != _NINE and card not in moved
    ]
    return Attribution(gap, {card: gap - gap_without(card) for card in cards})


def cause_of(engine: Engine, board: Mailbox, played: RootMove, best: RootMove, nodes: int) -> Cause:
    """What the explainer needs to know from the search. The arguments are those of `attribute`."""
    found = attribute(engine, board, played, best, nodes)
    if found is None:
        return Cause(is_race=True)
    main = found.main_cards()
    return Cause(
        main_cards=tuple(main),
        lesser_cards=tuple(card for card in found.cards_worth(_NOISE) if card not in main),
        were_most_moves_fine=_were_most_moves_fine(engine, board, played.moves[0], best.moves[0], nodes),
        helped_suit=_suit_helped(SUITS[board.mover()], played, best),
    )


def _were_most_moves_fine(engine: Engine, board: Mailbox, played: int, best: int, nodes: int) -> bool:
    """Whether at least half of the legal moves come nearer to the better move than to the one played."""
    lines = engine.analyse(board, nodes=nodes, lines=len(board.legal_moves())).lines
    leads = {line.moves[0]: line.leads[SUITS[board.mover()]] for line in lines}
    halfway = (leads[played] + leads[best]) // 2
    return leads[played] < leads[best] and 2 * sum(lead > halfway for lead in leads.values()) >= len(leads)


def _suit_helped(mover: str, played: RootMove, best: RootMove) -> int | None:
    rival = _rival_who_gains(mover, played, best)
    gain, loss = played.scores[rival] - best.scores[rival], best.scores[mover] - played.scores[mover]
    return SUITS.index(rival) if gain >= max(MISTAKE, 2 * loss) else None


def _rival_who_gains(mover: str, played: RootMove, best: RootMove) -> str:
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
