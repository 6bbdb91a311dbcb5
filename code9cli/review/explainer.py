"""Reads off the grid what is wrong with a move, or what a good one does. It does no search.

Reviews, hints, puzzles and homework all take their reasons from here.
"""

from collections.abc import Container, Iterator, Sequence

from code9cli.game.board import SUIT_OF, Mailbox
from code9cli.game.cards import CARD_NAMES, EMPTY, SUITS
from code9cli.game.moves import MOVE_NAMES, PASS, card_of, is_exit, victim_of
from code9cli.game.position import Position, position_of
from code9cli.game.race import STEPS_LEFT, race_length
from code9cli.review.comparison import LOWEST_CARD_BONUS, SHUT_IN_WEIGHT, Comparison, Weighted, delay
from code9cli.review.facts import SHUT_IN, Facts
from code9cli.review.reasons import Reason

LONGEST_LINE = 8
"""How many moves of the better line a review writes, and so may speak of."""
_IDEA_BONUS = 15
"""What a fault gains in weight by being a case of the idea that a puzzle teaches."""
_AGAINST_THE_LEADER = {
    "shuts": "blocks-leader",
    "blocks": "blocks-leader",
    "threatens": "guards-leader",
    "guards": "guards-leader",
    "declines": "declines-leader",
}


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


def why_not(board: Mailbox, move: int, right: int, idea: str | None) -> Reason | None:
    """Why a move doesn't solve a puzzle, as a reason that has a `clue`. None if nothing shows on the grid."""
    now, rivals = Facts(board), _rivals(board)
    reason = why_wrong(board, [move], [right], rivals, ())
    if reason.mistake == "ending":
        return reason
    ideas = ("block", "no capture") if idea == "leader" else (idea,)
    found = [each for each in Comparison(now, [move], [right], rivals).reasons() if each[1].clue]
    return max(found, key=lambda each: each[0] + _IDEA_BONUS * (each[1].idea in ideas))[1] if found else None


def purpose(board: Mailbox, move: int, instead: int = PASS, idea: str | None = None) -> Reason:
    """The most important thing that a legal move does; of one idea, if it does any such thing.

    `instead` is a tempting move. To avoid that one's fault may be the point.
    """
    now = Facts(board)
    found = [*_for_own_cards(now, move), *_against_rivals(now, move), *_faults_avoided(now, move, instead)]
    found += _against_the_leader(board, found)
    if not found:
        return Reason("quiet", (MOVE_NAMES[move],))
    return max(found, key=lambda each: (each[1].kind == "wins", each[1].idea == idea, each[0]))[1]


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
        is_alone = all(other == move or now.progress(other) <= 0 for other in board.legal_moves())
        yield 5, Reason("only-step" if is_alone else "advances", (name,))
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


def _faults_avoided(now: Facts, move: int, instead: int) -> Iterator[Weighted]:
    after, rivals, victim = now.after(move), _rivals(now.board), victim_of(instead)
    if SUIT_OF[victim] in rivals and SUIT_OF[victim_of(move)] != SUIT_OF[victim]:
        turns = STEPS_LEFT[now.board.squares[victim]]
        yield 10 * turns, Reason("declines", (MOVE_NAMES[move], CARD_NAMES[victim], str(turns)))
    if instead == PASS or (wall := card_of(instead)) == card_of(move):
        return
    for card in (card for rival in rivals for card in after.inner_cards(rival)):
        is_kept = after.way(card) == SHUT_IN and wall in after.walls(card)
        if is_kept and now.change(now.after(instead), card) == "opened":
            yield SHUT_IN_WEIGHT, Reason("keeps", (MOVE_NAMES[move], CARD_NAMES[wall], CARD_NAMES[card]))


def _against_the_leader(board: Mailbox, merits: list[Weighted]) -> list[Weighted]:
    """With three or four, those of the merits that go against the one player who has the shortest race."""
    races = sorted((race_length(board, suit), SUITS[suit]) for suit in [board.mover(), *_rivals(board)])
    if board.players == 2 or races[0][0] == races[1][0]:
        return []
    return [
        (weight + 1, Reason(_AGAINST_THE_LEADER[merit.kind], merit.words[:2]))
        for weight, merit in merits
        if merit.kind in _AGAINST_THE_LEADER and merit.named["card"][1] == races[0][1]
    ]
