"""Reads off the grid what is wrong with a move, or what a good one does. It does no search."""

from collections.abc import Container, Iterator, Sequence

from code9cli.game.board import SUIT_OF, Mailbox
from code9cli.game.cards import CARD_NAMES, EMPTY
from code9cli.game.moves import MOVE_NAMES, PASS, card_of, is_exit, victim_of
from code9cli.game.position import Position, position_of
from code9cli.review.comparison import LOWEST_CARD_BONUS, SHUT_IN_WEIGHT, Comparison, Weighted, delay
from code9cli.review.facts import Facts
from code9cli.review.reasons import Reason

LONGEST_LINE = 8
"""How many moves of the better line a review writes, and so may speak of."""


def why_wrong(
    board: Mailbox,
    played: Sequence[int],
    best: Sequence[int],
    rivals: Sequence[int],
    seen: Container[Position],
) -> Reason:
    """The main reason why the first move of the line `played` is worse than that of `best`.

    `rivals` are the suits that gain by it. `seen` holds the earlier positions, if repeating one matters.
    """
    now = Facts(board)
    worse, better = now.after(played[0]).board, now.after(best[0]).board
    move, missed = MOVE_NAMES[played[0]], MOVE_NAMES[best[0]]
    if better.winner == board.mover():
        return Reason("missed-win", (missed,))
    if worse.is_deadlocked():
        return Reason("deadlock", (move,))
    repeats = position_of(worse) in seen
    if repeats != (position_of(better) in seen):
        return Reason("repeats", (move,)) if repeats else Reason("missed-repeat", (missed,))
    found = Comparison(now, played[:LONGEST_LINE], best[:LONGEST_LINE], rivals).reasons()
    return found[0][1] if found else Reason("general", (missed,))


def purpose(board: Mailbox, move: int) -> Reason:
    """The most important thing that a legal move does."""
    now = Facts(board)
    found = [*_for_own_cards(now, move), *_against_rivals(now, move)]
    return max(found, key=lambda each: each[0])[1] if found else Reason("quiet", (MOVE_NAMES[move],))


def _rivals(board: Mailbox) -> list[int]:
    return [board.suits[seat] for seat in range(board.players) if seat != board.seat]


def _for_own_cards(now: Facts, move: int) -> Iterator[Weighted]:
    if move == PASS:
        return
    board, after, name, moved = now.board, now.after(move), MOVE_NAMES[move], card_of(move)
    if after.board.winner == board.mover():
        yield 1000, Reason("wins", (name,))
    if is_exit(move):
        yield 8, Reason("exits", (name,))
    elif now.progress(move) > 0:
        yield 5, Reason("advances", (name,))
    for card in now.inner_cards(board.mover()):
        yield from _threats_met(now, move, card)
        if card == moved:
            if after.way(card) == 0 or now.change(after, card) == "shorter":
                yield 7, Reason("steps" if after.way(card) else "reaches", (name, CARD_NAMES[card]))
        elif now.change(after, card) == "opened":
            weight = SHUT_IN_WEIGHT + LOWEST_CARD_BONUS * board.is_lowest(card)
            yield weight, Reason("opens", (name, CARD_NAMES[card]))
        elif now.change(after, card) == "shorter":
            yield 8, Reason("shortens", (name, CARD_NAMES[card]))
        elif (wall := now.wall_captured(move, card)) != EMPTY:
            yield 9, Reason("clears", (name, CARD_NAMES[wall], CARD_NAMES[card]))
        elif (wall := now.wall_attacked(move, card)) != EMPTY:
            yield 6, Reason("approaches", (name, CARD_NAMES[wall], CARD_NAMES[card]))


def _threats_met(now: Facts, move: int, card: int) -> Iterator[Weighted]:
    """A rival could have blocked the card, and after the move nobody can."""
    after, rivals = now.after(move), _rivals(now.board)
    if after.way(card) > now.way(card) or any(after.blocks(rival, card) for rival in rivals):
        return
    for block in (block for rival in rivals for block in now.blocks(rival, card)):
        if change := now.change(now.after(block), card):
            weight = 20 if change == "shut" else 9
            if card == card_of(move):
                yield weight, Reason("escapes", (MOVE_NAMES[move], CARD_NAMES[card]))
            else:
                yield weight, Reason("parries", (MOVE_NAMES[move], MOVE_NAMES[block], CARD_NAMES[card]))


def _against_rivals(now: Facts, move: int) -> Iterator[Weighted]:
    after, suit = now.after(move), now.board.mover()
    waits = now.progress(move) <= 0 and victim_of(move) == EMPTY
    for card in (card for rival in _rivals(now.board) for card in after.inner_cards(rival)):
        words, change = (MOVE_NAMES[move], CARD_NAMES[card]), now.change(after, card)
        if change in ("shut", "longer"):
            yield (
                delay(after, card) - delay(now, card) + 1,
                Reason("shuts" if change == "shut" else "blocks", words),
            )
        elif after.threat(suit, card) == "shut" != now.threat(suit, card):
            yield 4, Reason("threatens", words)
        elif after.threat(suit, card) and not now.blocks(suit, card):
            yield 3, Reason("guards", words)
        elif waits and now.walls(card) and any(SUIT_OF[wall] == suit for wall in after.walls(card)):
            yield 2, Reason("holds", words)
