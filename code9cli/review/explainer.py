"""Says why a move was wrong, from what the search has found and what shows on the grid.

Reviews, puzzles and homework all take their reasons from here. `purpose.py` does the same for a good move.
"""

from collections.abc import Container, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from code9cli.game.board import Mailbox
from code9cli.game.cards import CARD_NAMES, EMPTY
from code9cli.game.moves import MOVE_NAMES, card_of
from code9cli.game.position import Position, position_of
from code9cli.review.facts import Facts
from code9cli.review.harms import Harms
from code9cli.review.reasons import Reason
from code9cli.review.remedies import Remedies


class Cause(NamedTuple):
    """Where the difference between two moves lies. `attribution.py` measures it."""

    is_race: bool = False
    """Whether counting the races explains most of it."""
    main_cards: tuple[int, ...] = ()
    """The cards without which it would mostly vanish, the most important first."""
    lesser_cards: tuple[int, ...] = ()
    were_most_moves_fine: bool = False
    """If so, the cause is what the move played did, and not what the better move would have done."""
    helped_suit: int | None = None
    """With three or four, a rival who gains far more by the move than its player loses."""


def why_wrong(
    board: Mailbox, played: Sequence[int], best: Sequence[int], cause: Cause, seen: Container[Position] = ()
) -> Reason:
    """Why the first move of the line `played` is worse than that of `best`.

    `seen` holds the earlier positions, if repeating one matters.
    """
    now = Facts(board)
    found = _ending(now, played[0], best[0], seen) or next(_reasons(now, played, best, cause), None)
    if found is None and cause.main_cards:
        return Reason("matters", (CARD_NAMES[cause.main_cards[0]], MOVE_NAMES[best[0]]))
    return found or Reason("general", (MOVE_NAMES[best[0]],))


def why_not(board: Mailbox, played: Sequence[int], right: int, card: int = EMPTY) -> Reason | None:
    """Why a line doesn't solve a puzzle, without naming the `right` move. None if nothing shows on the grid.

    It needs no search, since the puzzle says which `card` it is about. Without one, the race comes first.
    """
    now = Facts(board)
    cause = Cause(is_race=True) if card == EMPTY else Cause(main_cards=(card,))
    clues = (reason.clue for reason in _reasons(now, played, [right], cause))
    ending = _ending(now, played[0], right, ())
    return ending.clue if ending else next(filter(None, clues), None)


def _ending(now: Facts, played: int, best: int, seen: Container[Position]) -> Reason | None:
    worse, better = now.after(played).board, now.after(best).board
    move, missed = MOVE_NAMES[played], MOVE_NAMES[best]
    if better.winner == now.board.mover():
        return Reason("missed-win", (missed,))
    if worse.is_deadlocked():
        return Reason("deadlock", (move,))
    repeats = position_of(worse) in seen
    if repeats != (position_of(better) in seen):
        return Reason("repeats", (move,)) if repeats else Reason("missed-repeat", (missed,))
    return None


def _reasons(now: Facts, played: Sequence[int], best: Sequence[int], cause: Cause) -> Iterator[Reason]:
    """All that could be said, the likeliest cause first."""
    harms, remedies = Harms(now, played, best), Remedies(now, played, best)
    main, lesser, moved = cause.main_cards, cause.lesser_cards, cards_moved(best[0], played[0])
    at_once, later = (
        partial(_about, harms, remedies, cause.were_most_moves_fine, is_at_once)
        for is_at_once in (True, False)
    )
    if cause.is_race:
        yield from harms.race_reasons()
    if cause.helped_suit is not None:
        yield from harms.missed_help(cause.helped_suit)
    # The refutation blocks the very card that the better move would have got away: that is evidence enough.
    if len(played) > 1:
        yield from at_once([card for card in cards_moved(best[0]) if any(harms.blocks_allowed(card))])
    yield from at_once(main)
    yield from (reason for reason in harms.race_reasons() if reason.kind == "gift")
    # That a rival merely gains time is hard to see on the grid, so it is left until the end.
    yield from (reason for reason in later(main) if reason.parts[-1].kind != "missed-delay")
    # That a card has left its shortest way is true of many moves, so what else there is comes first.
    yield from (reason for reason in at_once(moved) if reason.kind != "strays")
    yield from at_once([*lesser, *harms.users_of_the_square_left(), *moved])
    yield from remedies.offer()
    yield from harms.dead_end()
    yield from later(moved)
    yield from harms.race_reasons()
    # From here on, it is whatever else shows.
    yield from (reason for card in main for reason in remedies.support(card))
    for harm in (harm for card in main for harm in harms.time_gained(card)):
        yield harm._replace(remedy=remedies.after_harm(harm, None))
    yield from later(lesser)
    yield from at_once(now.inner_cards(*now.suits))
    yield from (reason for card in lesser for reason in remedies.support(card))


def cards_moved(*moves: int) -> list[int]:
    """The search can't measure a card that moves, so it is taken to matter if no other card does."""
    return [card for card in dict.fromkeys(map(card_of, moves)) if card != EMPTY]


def _about(
    harms: Harms, remedies: Remedies, were_most_moves_fine: bool, is_at_once: bool, cards: Sequence[int]
) -> Iterator[Reason]:
    """A reason for each card about which something shows: at once, or else only along the lines.

    Where most moves were fine, a card that is harmed comes before one that the better move merely helps.
    """
    postponed = []
    for card in cards:
        harm, remedy = next(harms.at_once(card), None), next(remedies.at_once(card), None)
        if bool(harm or remedy) != is_at_once:
            continue
        harm, remedy = harm or next(harms.later(card), None), remedy or next(remedies.later(card), None)
        if harm and were_most_moves_fine and harm.is_about_the_move_played:
            yield harm
        elif harm:
            yield harm._replace(remedy=remedies.after_harm(harm, remedy))
        elif remedy:
            reason = next((lead._replace(remedy=remedy) for lead in harms.lead_ins(card)), remedy)
            if were_most_moves_fine:
                postponed.append(reason)
            else:
                yield reason
    yield from postponed
