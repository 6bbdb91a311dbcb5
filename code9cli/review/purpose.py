"""Reads off the grid what a good move does, for hints, puzzles and the moves that a review praises."""

from collections.abc import Iterator

from code9cli.game.board import SUIT_OF, Mailbox
from code9cli.game.cards import CARD_BY_NAME, CARD_NAMES, EMPTY, SUITS
from code9cli.game.moves import MOVE_NAMES, PASS, card_of, is_exit, victim_of
from code9cli.game.race import STEPS_LEFT, race_length
from code9cli.review.facts import SHUT_IN, Facts
from code9cli.review.reasons import Reason

_AGAINST_THE_LEADER = {
    "shuts": "blocks-leader",
    "blocks": "blocks-leader",
    "threatens": "guards-leader",
    "guards": "guards-leader",
    "declines": "declines-leader",
}
_PLAINEST_FIRST = (
    *("blocks-leader", "shuts", "opens", "escapes", "parries", "keeps"),
    *("declines-leader", "declines", "clears"),
    *("blocks", "shortens", "exits", "reaches", "steps", "approaches", "only-step", "advances"),
    *("guards-leader", "threatens", "guards", "holds", "supports", "waits"),
)
"""The kinds of reason, in the order in which they are preferred where the search has no preference."""
# The kinds of reason that say the same of a better move: if it changes a way out, and if it only prepares to.
_MISSED_CHANGES = {
    "opens": "missed-opening",
    "shortens": "missed-shortcut",
    "reaches": "to-the-edge",
    "steps": "missed-step",
    "shuts": "missed-shut",
    "blocks": "missed-hinder",
}
_MISSED_PREPARATIONS = {
    "clears": "missed-wall",
    "approaches": "missed-approach",
    "threatens": "missed-threat",
    "guards": "missed-guard",
}
_SLIGHT = ("supports", "waits")
"""These are said only of a move that does nothing else, whichever card they name."""


def purpose(
    board: Mailbox, move: int, instead: int = PASS, idea: str | None = None, card: str | None = None
) -> Reason:
    """The most important thing that a legal move does: of one `idea` and for one `card`, if it can.

    `instead` is a tempting move. To avoid that one's fault may be the point.
    """
    now = Facts(board)
    if move == PASS:
        return Reason("passes", ("pass",))
    if now.after(move).board.winner == board.mover():
        return Reason("wins", (MOVE_NAMES[move],))
    found = [*_for_own_cards(now, move), *_against_rivals(now, move), *_faults_avoided(now, move, instead)]
    found += _against_the_leader(now, found)

    def preference(reason: Reason) -> tuple[bool, bool, bool, int]:
        is_other_card = card is not None and reason.card != card
        is_other_idea = idea is not None and reason.idea != idea
        return reason.kind in _SLIGHT, is_other_idea, is_other_card, _PLAINEST_FIRST.index(reason.kind)

    return min(found, key=preference, default=Reason("least-harm", (MOVE_NAMES[move],)))


def missed_merit(now: Facts, best: int, played: int, card: int) -> Reason | None:
    """What the better move does at once for a card or against it, if the move played does less."""
    worse, is_own = now.after(played), SUIT_OF[card] == now.board.mover()
    gain = (worse.way(card) - now.after(best).way(card)) * (1 if is_own else -1)
    if best == PASS or not worse.has(card) or gain < 0:
        return None
    # A card seldom takes a way out that is long enough to be changed from further off than this.
    if not is_exit(best) and now.after(best).distance(card_of(best), card) > 2:
        return None
    merits_of = _for_own_card if is_own else _against_rivals_card
    anyway = set() if played == PASS else {merit.kind for merit in merits_of(now, played, card)}
    for merit in merits_of(now, best, card):
        words, wall = merit.named | {"best": MOVE_NAMES[best]}, merit.named.get("wall")
        if gain and merit.kind in _MISSED_CHANGES:
            is_open_anyway = merit.kind == "opens" and worse.way(card) < SHUT_IN
            return Reason.of(_MISSED_CHANGES["shortens" if is_open_anyway else merit.kind], words)
        if merit.kind in _MISSED_PREPARATIONS.keys() - anyway:
            is_needed = (
                CARD_BY_NAME[wall] in worse.walls(card)
                if wall
                else is_own or not worse.blocks(now.board.mover(), card)
            )
            if is_needed:
                return Reason.of(_MISSED_PREPARATIONS[merit.kind], words)
    return None


def _for_own_cards(now: Facts, move: int) -> Iterator[Reason]:
    if is_exit(move):
        yield Reason("exits", (MOVE_NAMES[move],))
    elif now.progress(move) > 0:
        is_alone = all(other == move or now.progress(other) <= 0 for other in now.board.legal_moves())
        yield Reason("only-step" if is_alone else "advances", (MOVE_NAMES[move],))
    for card in now.inner_cards(now.board.mover()):
        yield from _threats_met(now, move, card)
        yield from _for_own_card(now, move, card)


def _for_own_card(now: Facts, move: int, card: int) -> Iterator[Reason]:
    after, name = now.after(move), MOVE_NAMES[move]
    words, change = (name, CARD_NAMES[card]), now.change(after, card)
    if card == card_of(move):
        if after.way(card) == 0 or change == "shorter":
            yield Reason("steps" if after.way(card) else "reaches", words)
    elif change in ("opened", "shorter"):
        yield Reason("opens" if change == "opened" else "shortens", words)
    elif (wall := now.wall_captured(move, card)) != EMPTY:
        yield Reason("clears", (name, CARD_NAMES[wall], CARD_NAMES[card]))
    elif (wall := now.wall_attacked(move, card)) != EMPTY:
        yield Reason("approaches", (name, CARD_NAMES[wall], CARD_NAMES[card]))
    elif now.way(card) == after.way(card) == SHUT_IN and now.comes_nearer(move, card):
        yield Reason("supports", words)


def _threats_met(now: Facts, move: int, card: int) -> Iterator[Reason]:
    """A rival could have blocked the card, and after the move nobody can."""
    after = now.after(move)
    if after.way(card) > now.way(card) or after.blocks_by(now.rivals, card):
        return
    for block in now.blocks_by(now.rivals, card):
        if now.change(now.after(block), card) and card == card_of(move):
            yield Reason("escapes", (MOVE_NAMES[move], CARD_NAMES[card]))
        elif now.change(now.after(block), card):
            yield Reason("parries", (MOVE_NAMES[move], MOVE_NAMES[block], CARD_NAMES[card]))


def _against_rivals(now: Facts, move: int) -> Iterator[Reason]:
    after = now.after(move)
    for card in after.inner_cards(*now.rivals):
        yield from _against_rivals_card(now, move, card)
    inner = [*now.inner_cards(*now.suits), card_of(move)]
    if _is_waiting(now, move) and all(after.way(card) == now.way(card) for card in inner):
        yield Reason("waits", (MOVE_NAMES[move],))


def _against_rivals_card(now: Facts, move: int, card: int) -> Iterator[Reason]:
    after, suit = now.after(move), now.board.mover()
    words, change = (MOVE_NAMES[move], CARD_NAMES[card]), now.change(after, card)
    if change in ("shut", "longer"):
        yield Reason("shuts" if change == "shut" else "blocks", words)
    elif after.threat(suit, card) == "shut" != now.threat(suit, card):
        yield Reason("threatens", words)
    elif after.threat(suit, card) and not now.blocks(suit, card):
        yield Reason("guards", words)
    elif (
        _is_waiting(now, move)
        and now.walls(card)
        and any(SUIT_OF[wall] == suit for wall in after.walls(card))
    ):
        yield Reason("holds", words)


def _is_waiting(now: Facts, move: int) -> bool:
    return now.progress(move) <= 0 and victim_of(move) == EMPTY


def _faults_avoided(now: Facts, move: int, instead: int) -> Iterator[Reason]:
    after, victim = now.after(move), victim_of(instead)
    if SUIT_OF[victim] in now.rivals and SUIT_OF[victim_of(move)] != SUIT_OF[victim]:
        turns = STEPS_LEFT[now.board.squares[victim]]
        yield Reason("declines", (MOVE_NAMES[move], CARD_NAMES[victim], str(turns)))
    if instead == PASS or (wall := card_of(instead)) == card_of(move):
        return
    for card in after.inner_cards(*now.rivals):
        if wall in after.walls(card) and now.change(now.after(instead), card) == "opened":
            yield Reason("keeps", (MOVE_NAMES[move], CARD_NAMES[wall], CARD_NAMES[card]))


def _against_the_leader(now: Facts, merits: list[Reason]) -> list[Reason]:
    """With three or four, those of the merits that go against the one player who has the shortest race."""
    races = sorted((race_length(now.board, suit), SUITS[suit]) for suit in now.suits)
    if len(races) == 2 or races[0][0] == races[1][0]:
        return []
    return [
        Reason(_AGAINST_THE_LEADER[merit.kind], merit.words[:2])
        for merit in merits
        if merit.kind in _AGAINST_THE_LEADER and merit.named["card"][1] == races[0][1]
    ]
