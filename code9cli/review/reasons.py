"""Reads off the grid what is wrong with a move, or what a good one does.

The search has already decided which move is better. Every reason is a fact about the position one or two
moves on, and the weights, in tenths of a turn, decide only which true thing is most worth saying.
"""

from collections.abc import Container, Iterator, Sequence

from code9cli.game.board import ADJACENT, RANK_OF, STEPS_TO_EDGE, SUIT_OF, Mailbox, outranks
from code9cli.game.cards import CARD_NAMES, EMPTY, GONE
from code9cli.game.moves import MOVE_NAMES, PASS, card_of, is_exit, victim_of
from code9cli.game.position import Position, position_of
from code9cli.game.race import NO_WAY, STEPS_LEFT, cards_left, progress, shut_in_by, steps_out
from code9cli.record.reason_texts import Reason

LONGEST_LINE = 8
"""How much of the better line a review writes, and so may speak of."""

_Weighed = tuple[int, Reason]
_MOST_WALLS_NAMED = 5
_SHUT_IN = 12
_NEXT_TO_LEAVE = 8


def why_wrong(
    board: Mailbox,
    played: Sequence[int],
    best: Sequence[int],
    rivals: Sequence[int],
    seen: Container[Position],
) -> Reason:
    """`played` and `best` are lines. `rivals` are the suits that gain, and `seen` counts only near a draw."""
    worse, better = _after(board, played[0]), _after(board, best[0])
    move, missed = MOVE_NAMES[played[0]], MOVE_NAMES[best[0]]
    if better.winner == board.mover():
        return Reason("missed-win", (missed,))
    if worse.is_deadlocked():
        return Reason("deadlock", (move,))
    if (position_of(worse) in seen) != (position_of(better) in seen):
        return (
            Reason("repeats", (move,)) if position_of(worse) in seen else Reason("missed-repeat", (missed,))
        )
    fork = _Fork(board, played, best, rivals)
    found = [*fork.race(), *fork.own_cards(), *fork.rivals_cards(), *fork.replies(), *fork.plans()]
    return max(found, key=lambda each: each[0])[1] if found else Reason("general", (missed,))


class _Fork:
    """Two lines from one position."""

    def __init__(
        self, board: Mailbox, played: Sequence[int], best: Sequence[int], rivals: Sequence[int]
    ) -> None:
        self._board, self._played, self._best, self._rivals = board, played, best, rivals
        self._worse, self._better = _after(board, played[0]), _after(board, best[0])
        self._move, self._missed = MOVE_NAMES[played[0]], MOVE_NAMES[best[0]]
        self._own = cards_left(board, board.mover())
        self._theirs = [card for suit in rivals for card in cards_left(board, suit)]
        # The two lines' boards a round later: a difference that is gone by then is seldom the point.
        self._later = [_after(board, *line[: board.players + 1]) for line in (played, best)]

    def race(self) -> Iterator[_Weighed]:
        board, move, best = self._board, self._played[0], self._best[0]
        victim = victim_of(move)
        if SUIT_OF[victim] in self._rivals and victim != victim_of(best):
            turns = STEPS_LEFT[board.squares[victim]]
            if shut_in_by(board, victim):
                yield 10 * turns + 20, Reason("rescue", (CARD_NAMES[victim],))
            yield 10 * turns + 1, Reason("gift", (CARD_NAMES[victim], str(turns)))
        lost = progress(board, best) - progress(board, move)
        if lost > 0 and progress(board, move) < 0:
            yield 10 * lost, Reason("retreat", (self._move,))
        elif lost > 0:
            yield 10, Reason("missed-exit" if is_exit(best) else "idle", (self._move, self._missed))
        elif progress(board, best) > 0 and not is_exit(best) and card_of(best) != card_of(move):
            weight = 7 if board.is_lowest(card_of(best)) else 3
            yield weight, Reason("still-inside", (CARD_NAMES[card_of(best)], self._missed))
        elif is_exit(move):
            yield 0, Reason("could-wait", (self._move, self._missed))
        if best != PASS and progress(board, best) <= 0 <= steps_out(self._better, card_of(best)) < steps_out(
            board, card_of(best)
        ):
            arrives = steps_out(_after(board, *self._best[:LONGEST_LINE]), card_of(best)) == 0
            yield 6 * arrives, Reason("missed-detour", (CARD_NAMES[card_of(best)], self._missed))

    def own_cards(self) -> Iterator[_Weighed]:
        board, worse, better = self._board, self._worse, self._better
        for card in self._own:
            name, weight = CARD_NAMES[card], self._weight(card, 1)
            if _trouble(worse, card) > max(_trouble(board, card), _trouble(better, card)):
                if 0 < len(walls := shut_in_by(worse, card)) <= _MOST_WALLS_NAMED:
                    yield (
                        weight,
                        Reason("shuts-in", (self._move, name, *(CARD_NAMES[wall] for wall in walls))),
                    )
                elif walls or steps_out(worse, card) > steps_out(board, card):
                    yield weight, Reason("closes" if walls else "hinders", (self._move, name))
            elif _trouble(better, card) < min(_trouble(board, card), _trouble(worse, card)):
                if card != card_of(self._best[0]):
                    kind = "missed-opening" if shut_in_by(board, card) else "missed-shortcut"
                    yield weight, Reason(kind, (self._missed, name))
            elif shut_in_by(worse, card):
                yield from self._walls_left_standing(card)
            wall = victim_of(self._best[0])
            if _trouble(board, card) and _distance(board, card, wall) == 1 and RANK_OF[wall] >= RANK_OF[card]:
                yield 2, Reason("missed-capture", (name, CARD_NAMES[wall], self._missed))

    def _walls_left_standing(self, card: int) -> Iterator[_Weighed]:
        board, bonus = self._board, 3 * self._board.is_lowest(card)
        for kind, weight, wall_of in (
            ("missed-wall", 8, _wall_cleared),
            ("missed-approach", 6, _wall_approached),
        ):
            wall = wall_of(board, self._best[0], card)
            if (
                wall != EMPTY
                and wall != wall_of(board, self._played[0], card)
                and wall in shut_in_by(self._worse, card)
            ):
                yield weight + bonus, Reason(kind, (CARD_NAMES[card], CARD_NAMES[wall], self._missed))

    def rivals_cards(self) -> Iterator[_Weighed]:
        board, worse, better = self._board, self._worse, self._better
        for card in self._theirs:
            if GONE in (worse.squares[card], better.squares[card]):
                continue
            name, weight = CARD_NAMES[card], self._weight(card, -1)
            if _trouble(worse, card) < min(_trouble(board, card), _trouble(better, card)):
                yield weight, Reason("frees" if shut_in_by(board, card) else "eases", (self._move, name))
            elif _trouble(better, card) > max(_trouble(board, card), _trouble(worse, card)):
                yield (
                    weight,
                    Reason(
                        "missed-shut" if shut_in_by(better, card) else "missed-hinder", (self._missed, name)
                    ),
                )
            elif _threatens(better, board.mover(), card) and not _threatens(worse, board.mover(), card):
                yield 4, Reason("missed-threat", (self._missed, name))
            elif self._is_chasing(card):
                yield 1, Reason("missed-chase", (self._missed, name))

    def _is_chasing(self, card: int) -> bool:
        """Whether the better move gives up a turn to near an inner card that could not capture it."""
        board, chaser = self._board, card_of(self._best[0])
        is_fit = STEPS_LEFT[board.squares[card]] > 1 and RANK_OF[chaser] >= RANK_OF[card]
        is_nearer = 0 < _distance(self._better, chaser, card) < min(_distance(board, chaser, card), 4)
        return is_fit and is_nearer and progress(board, self._best[0]) <= 0

    def replies(self) -> Iterator[_Weighed]:
        """What the next player can do after the move, and could not after the better one."""
        if len(self._played) < 2 or self._played[1] == PASS:
            return
        reply, worse = self._played[1], self._worse
        after = _after(worse, reply)
        instead = _after(self._better, reply) if self._better.is_legal(reply) else self._better
        for card in self._own:
            if _trouble(after, card) > max(_trouble(worse, card), _trouble(instead, card)):
                kind = "allows-shut" if shut_in_by(after, card) else "allows-hinder"
                yield (
                    self._weight(card, 1, after, instead),
                    Reason(kind, (MOVE_NAMES[reply], CARD_NAMES[card])),
                )
        for card in self._theirs:
            if shut_in_by(worse, card) and shut_in_by(instead, card) and steps_out(after, card) > 0:
                yield (
                    self._weight(card, -1, after, instead),
                    Reason("allows-opening", (MOVE_NAMES[reply], CARD_NAMES[card])),
                )
        if instead is self._better:
            yield 2, Reason("allows", (MOVE_NAMES[reply], self._missed))

    def plans(self) -> Iterator[_Weighed]:
        """What the mover's next moves in the better line do, where the other line has nothing like it."""
        players = self._board.players
        for ply in range(players, min(len(self._best), LONGEST_LINE), players):
            before, instead = (
                _after(self._board, *self._best[:ply]),
                _after(self._board, *self._played[: ply + 1]),
            )
            after, later = _after(before, self._best[ply]), MOVE_NAMES[self._best[ply]]
            for card in self._own + self._theirs:
                was, now, otherwise = (_trouble(each, card) for each in (before, after, instead))
                words, weight = (self._missed, later, CARD_NAMES[card]), 3 if ply == players else 1
                if card in self._theirs and now > max(was, otherwise):
                    yield weight, Reason("plan-block", words)
                elif card in self._own and card != card_of(self._best[ply]) and now < min(was, otherwise):
                    yield weight, Reason("plan-opening", words)

    def _weight(
        self, card: int, sign: int, worse: Mailbox | None = None, better: Mailbox | None = None
    ) -> int:
        now = sign * (_trouble(worse or self._worse, card) - _trouble(better or self._better, card))
        later = sign * (_trouble(self._later[0], card) - _trouble(self._later[1], card))
        now += _NEXT_TO_LEAVE * (now == _SHUT_IN and self._board.is_lowest(card))
        return now if later > 0 else now // 3


def purpose(board: Mailbox, move: int) -> Reason:
    """The most telling thing that a legal move does."""
    return max(_purposes(board, move), key=lambda each: each[0])[1]


def _purposes(board: Mailbox, move: int) -> Iterator[_Weighed]:
    after, name, suit = _after(board, move), MOVE_NAMES[move], board.mover()
    rivals = [board.suits[seat] for seat in range(board.players) if seat != board.seat]
    yield 0, Reason("waits", (name,))
    if after.winner == suit:
        yield 1000, Reason("wins", (name,))
    if progress(board, move) > 0:
        yield 8, Reason("exits" if is_exit(move) else "advances", (name,))
        if any(_threatens(board, rival, card_of(move)) for rival in rivals):
            yield 20, Reason("escapes", (name, CARD_NAMES[card_of(move)]))
    for card in cards_left(board, suit):
        if card != card_of(move) and shut_in_by(board, card):
            if not shut_in_by(after, card):
                yield (
                    _SHUT_IN + _NEXT_TO_LEAVE * board.is_lowest(card),
                    Reason("opens", (name, CARD_NAMES[card])),
                )
            elif (wall := _wall_cleared(board, move, card)) != EMPTY:
                yield 9, Reason("clears", (name, CARD_NAMES[wall], CARD_NAMES[card]))
            elif (wall := _wall_approached(board, move, card)) != EMPTY:
                yield 6, Reason("approaches", (name, CARD_NAMES[wall], CARD_NAMES[card]))
    for card in (card for rival in rivals for card in cards_left(after, rival)):
        words = (name, CARD_NAMES[card])
        if (harm := _trouble(after, card) - _trouble(board, card)) > 0:
            yield harm + 1, Reason("shuts" if shut_in_by(after, card) else "blocks", words)
        elif _threatens(after, suit, card) and not _threatens(board, suit, card):
            yield 4, Reason("threatens", words)
        elif any(SUIT_OF[wall] == suit for wall in shut_in_by(after, card)):
            yield 2, Reason("holds", words)


def _after(board: Mailbox, *moves: int) -> Mailbox:
    board = board.copy()
    for move in moves:
        board.make(move)
    return board


def _distance(board: Mailbox, one: int, other: int) -> int:
    """In steps on an empty grid; 0 unless both are cards on the grid."""
    if EMPTY in (one, other) or GONE in (board.squares[one], board.squares[other]):
        return 0
    (row, file), (far_row, far_file) = divmod(board.squares[one], 6), divmod(board.squares[other], 6)
    return abs(row - far_row) + abs(file - far_file)


def _trouble(board: Mailbox, card: int) -> int:
    """What is in a card's way, beyond its distance from the edge."""
    steps = steps_out(board, card)
    if steps != NO_WAY:
        return min(7 * (steps - STEPS_TO_EDGE[board.squares[card]]), 11) if steps else 0
    return _SHUT_IN


def _threatens(board: Mailbox, suit: int, card: int) -> bool:
    """Whether the suit, if it were to move, could shut in a card that now has a way out."""
    if steps_out(board, card) <= 0:
        return False
    turned = board.copy()
    turned.seat = list(board.suits).index(suit)
    return any(shut_in_by(_after(turned, move), card) for move in turned.legal_moves())


def _wall_cleared(board: Mailbox, move: int, card: int) -> int:
    """The wall round a card that the move captures, or EMPTY."""
    return victim_of(move) if victim_of(move) in shut_in_by(board, card) else EMPTY


def _wall_approached(board: Mailbox, move: int, card: int) -> int:
    """A wall round a card that the moving card could capture after this move and not before, or EMPTY."""
    if move == PASS or is_exit(move):
        return EMPTY
    mover = card_of(move)
    newly_near = ADJACENT[_after(board, move).squares[mover]] & ~ADJACENT[board.squares[mover]]
    walls = (wall for wall in shut_in_by(board, card) if newly_near >> board.squares[wall] & 1)
    return next((wall for wall in walls if outranks(mover, wall)), EMPTY)
