"""Lists the harms of a move: what it does or allows, for one card, that a better move would not.

Each list starts with the fact that is easiest to see on the grid. The search says which card to ask about.
"""

from collections.abc import Iterator, Sequence

from code9cli.game.board import SUIT_OF, destination, outranks
from code9cli.game.cards import CARD_NAMES, EMPTY, GONE, SQUARE_NAMES
from code9cli.game.moves import PASS, card_of, is_exit, move_code, victim_of
from code9cli.review.comparison import Comparison
from code9cli.review.facts import SHUT_IN, Facts
from code9cli.review.reasons import Reason

_MAX_WALLS_NAMED = 4
_LONGEST_USEFUL_WAY = 3
"""A card seldom takes a longer way than this: a shorter one gets opened first."""
_ROUNDS_IN_SIGHT = 5
"""What happens later than this in a line is hard to put down to its first move."""


class Harms(Comparison):
    def at_once(self, card: int) -> Iterator[Reason]:
        """Those that show after the move, or after the replies to it."""
        if SUIT_OF[card] == self._mover:
            yield from self._own_card_hindered(card)
            yield from self.blocks_allowed(card)
            yield from self._attack_given_up(card)
        elif self._worse.has(card) and self._better.has(card):
            yield from self._rivals_card_let_through(card)
            for reply in self._replies():
                if card_of(reply) == card:
                    yield from self._reply_moves_it(card, reply)
                elif SUIT_OF[card_of(reply)] == SUIT_OF[card]:
                    yield from self._reply_helps_it(card, reply)
            yield from self._guard_given_up(card)
        elif self._better.has(card) and self._now.way(card) == SHUT_IN:
            yield Reason("rescue", (CARD_NAMES[card],))
        elif self._better.has(card):
            yield from (reason for reason in self.race_reasons() if reason.kind == "gift")

    def later(self, card: int) -> Iterator[Reason]:
        """Those that show only further on in the refutation."""
        if SUIT_OF[card] == self._mover:
            yield from self._blocked_later(card)
        elif self._is_near(card):
            yield from self.time_gained(card)

    def time_gained(self, card: int) -> Iterator[Reason]:
        """What a rival has time to do for their card in the refutation, wherever on the grid that is."""
        if SUIT_OF[card] != self._mover and self._worse.has(card) and self._better.has(card):
            yield from self._gets_out_later(card)
            yield from self._wall_captured_later(card)

    def lead_ins(self, card: int) -> Iterator[Reason]:
        """Why there was no hurry for the move played. It leads in to a remedy for `card`."""
        now, worse, move = self._now, self._worse, self._played[0]
        helps_a_card = any(worse.way(own) < now.way(own) for own in now.inner_cards(self._mover))
        yield from self.dead_end()
        if is_exit(move) and move in self._better.moves_of(self._mover):
            yield Reason("can-wait", (self._move,))
        elif SUIT_OF[card] == self._mover and now.progress(move) <= 0 and not helps_a_card:
            yield Reason("no-progress", (self._move,))

    def blocks_allowed(self, card: int) -> Iterator[Reason]:
        """A reply blocks a card of the mover's, as it could not after the better move.

        Either no block would then be as bad, or the card would have been first to the reply's square.
        """
        now, worse, better = self._now, self._worse, self._better
        replies = [reply for reply in self._replies() if reply not in self._best[1 : self._players]]
        squares = [destination(worse.board, reply) for reply in replies]
        for reply in sorted(worse.blocks_by(now.rivals, card), key=lambda block: block not in replies):
            square, change = destination(worse.board, reply), worse.change(worse.after(reply), card)
            is_first = better.board.squares[card] == square and better.way(card) < worse.way(card)
            if not change or not (reply in replies or (is_first and square in squares)):
                continue
            otherwise = [better, *map(better.after, better.blocks_by(now.rivals, card))]
            is_worse = all(each.way(card) < worse.after(reply).way(card) for each in otherwise)
            if is_worse or is_first:
                words = (CARD_NAMES[card_of(reply)], SQUARE_NAMES[square], CARD_NAMES[card])
                kind = "shut" if change == "shut" else "block"
                if (
                    square == self._vacated
                    and self._moved != card
                    and not outranks(card_of(reply), self._moved)
                ):
                    yield Reason(f"vacated-{kind}", (CARD_NAMES[self._moved], *words))
                else:
                    yield Reason(f"can-{kind}", words)
        yield from self._left_with_no_move(card)

    def users_of_the_square_left(self) -> list[int]:
        """The rivals' cards that reply by going to the square which the move played has left."""
        return [card_of(reply) for reply in self._replies() if self._uses_the_square_left(reply)]

    def dead_end(self) -> Iterator[Reason]:
        """In the refutation the card that moved soon goes back, and in the better line no card does."""
        if self._goes_back(self._played, 0) and not any(
            self._goes_back(self._best, ply) for ply in range(0, len(self._best), self._players)
        ):
            yield Reason("comes-back", (self._move, CARD_NAMES[self._moved], SQUARE_NAMES[self._vacated]))

    def _goes_back(self, line: Sequence[int], ply: int) -> bool:
        """Whether the next move of the card that moves at `ply` takes it back to where it stood."""
        card, soon = card_of(line[ply]), ply + _ROUNDS_IN_SIGHT * self._players
        if card == EMPTY:
            return False
        origin = self._now.after(*line[:ply]).board.squares[card]
        later = next((move for move in line[ply + 1 : soon] if card_of(move) == card), None)
        return later == move_code(card, origin)

    def _is_near(self, card: int) -> bool:
        """Whether either move is made near enough to a card for a reader to see the connection."""
        ends = ((self._now, self._moved), (self._better, card_of(self._best[0])))
        return any(
            other != EMPTY and facts.has(other) and facts.has(card) and facts.distance(other, card) <= 2
            for facts, other in ends
        )

    def _replies(self) -> list[int]:
        """The refutation's first move by each rival, if a reader could play it straight after the move.

        Without a refutation, any move of a rival's will do.
        """
        if len(self._played) == 1:
            return [move for rival in self._now.rivals for move in self._worse.moves_of(rival)]
        replies = (reply for reply in self._played[1 : self._players] if reply != PASS)
        return [reply for reply in replies if reply in self._worse.moves_of(SUIT_OF[card_of(reply)])]

    def _own_card_hindered(self, card: int) -> Iterator[Reason]:
        worse, words = self._worse, (self._move, CARD_NAMES[card])
        if worse.detour(card) <= self._better.detour(card) or worse.way(card) <= self._better.way(card):
            return
        match self._now.change(worse, card):
            case "shut" if len(walls := worse.walls(card)) <= _MAX_WALLS_NAMED:
                yield Reason("shuts-in", (*words, *(CARD_NAMES[wall] for wall in walls)))
            case "shut":
                yield Reason("closes", words)
            case "longer" if card == self._moved:
                yield Reason("strays", words)
            case "longer" if self._now.way(card) <= _LONGEST_USEFUL_WAY:
                yield Reason("hinders", words)

    def _left_with_no_move(self, card: int) -> Iterator[Reason]:
        """A card that is shut in may still have room to move, and a reply takes the last of it."""
        worse, better = self._worse, self._better
        if worse.way(card) != SHUT_IN or not worse.can_move(card) or not better.can_move(card):
            return
        for reply in self._replies():
            is_anyway = reply in better.moves_of(SUIT_OF[card_of(reply)]) and not better.after(
                reply
            ).can_move(card)
            if worse.after(reply).has(card) and not worse.after(reply).can_move(card) and not is_anyway:
                square = SQUARE_NAMES[destination(worse.board, reply)]
                yield Reason("can-trap", (CARD_NAMES[card_of(reply)], square, CARD_NAMES[card]))

    def _attack_given_up(self, card: int) -> Iterator[Reason]:
        """The card that moved could have captured one of the cards that shut this one in."""
        for wall in self._worse.walls(card):
            could = self._now.can_capture(self._moved, wall) and self._better.can_capture(self._moved, wall)
            is_used = len(self._best) == 1 or wall in map(victim_of, self._best[:: self._players])
            if (
                could
                and is_used
                and not any(victim_of(move) == wall for move in self._worse.moves_of(self._mover))
            ):
                yield Reason("gives-up-wall", (CARD_NAMES[self._moved], CARD_NAMES[wall], CARD_NAMES[card]))

    def _rivals_card_let_through(self, card: int) -> Iterator[Reason]:
        now, worse, better = self._now, self._worse, self._better
        change = now.change(worse, card)
        squares = {after.board.squares[card] for _before, _move, after in self._in_sight()}
        goes_another_way = len(squares) > 1 and self._vacated not in squares
        if change in ("opened", "shorter") and better.way(card) > worse.way(card) and not goes_another_way:
            words = (CARD_NAMES[self._moved], CARD_NAMES[card], SQUARE_NAMES[self._vacated])
            if change == "shorter":
                yield Reason("makes-way", words)
            elif better.way(card) == SHUT_IN:
                yield Reason("lets-out", words)

    def _reply_moves_it(self, card: int, reply: int) -> Iterator[Reason]:
        """The reply gets the card on its way, as it could not after the better move."""
        now, worse, better, name = self._now, self._worse, self._better, CARD_NAMES[card]
        square, way = destination(worse.board, reply), worse.after(reply).way(card)
        if square == GONE:
            return
        plies = self._plies_to_edge(self._played, card)
        is_sooner = plies < min(len(self._played), self._plies_to_edge(self._best, card))
        gets_out = is_sooner and card_of(self._played[plies]) == card
        place, moved = SQUARE_NAMES[square], CARD_NAMES[self._moved]
        if self._uses_the_square_left(reply) and self._moved in now.walls(card):
            kind = "lets-out-later" if gets_out and better.way(card) == SHUT_IN else "lets-move"
            yield Reason(kind, (moved, name, place))
        elif self._uses_the_square_left(reply):
            yield Reason(
                "spares-capture" if outranks(card, self._moved) else "vacated-step", (moved, place, name)
            )
        elif way < worse.way(card) and way < self._shortest_way_otherwise(card):
            yield Reason("can-step" if way else "can-reach", (name, place))
        elif square == destination(now.board, self._best[0]) and reply not in better.moves_of(SUIT_OF[card]):
            yield Reason("can-leave-later" if gets_out and way else "can-move", (name, place))

    def _reply_helps_it(self, card: int, reply: int) -> Iterator[Reason]:
        """The reply is by another card of its suit, and does for it what could not be done otherwise."""
        worse, after, helper = self._worse, self._worse.after(reply), card_of(reply)
        name, rival, moved = CARD_NAMES[card], CARD_NAMES[helper], CARD_NAMES[self._moved]
        opens = worse.change(after, card) == "opened"
        if self._uses_the_square_left(reply):
            square, wall = SQUARE_NAMES[self._vacated], worse.wall_attacked(reply, card)
            makes_room = helper in worse.walls(card) and worse.distance(helper, card) == 1
            if outranks(helper, self._moved) and (opens or wall != EMPTY or makes_room):
                yield Reason("spares-capture", (moved, square, rival))
            elif opens:
                yield Reason("vacated-open", (moved, rival, square, name))
            elif wall != EMPTY:
                yield Reason("vacated-attack", (moved, rival, square, CARD_NAMES[wall], name))
            elif makes_room:
                yield Reason("vacated-room", (moved, rival, square, name))
        elif opens and after.way(card) < self._shortest_way_otherwise(card):
            yield Reason("can-open", (rival, name))
        elif (wall := worse.wall_captured(reply, card)) != EMPTY and not self._better.can_capture(
            helper, wall
        ):
            yield Reason("can-clear", (rival, CARD_NAMES[wall], name))

    def _uses_the_square_left(self, reply: int) -> bool:
        is_there = destination(self._worse.board, reply) == self._vacated != GONE
        return is_there and reply not in self._better.moves_of(SUIT_OF[card_of(reply)])

    def _shortest_way_otherwise(self, card: int) -> int:
        """The best that a rival could do for their card with one move, after the better move."""
        better = self._better
        return min(each.way(card) for each in [better, *map(better.after, better.moves_of(SUIT_OF[card]))])

    def _guard_given_up(self, card: int) -> Iterator[Reason]:
        """The card that moved could have blocked this one, and after the better move it still could."""
        blockers = [map(card_of, each.blocks(self._mover, card)) for each in (self._now, self._better)]
        if all(self._moved in each for each in blockers) and not self._worse.blocks(self._mover, card):
            yield Reason("gives-up-guard", (CARD_NAMES[self._moved], CARD_NAMES[card]))

    def _in_sight(self) -> Iterator[tuple[Facts, int, Facts]]:
        return self._now.along(self._played[: _ROUNDS_IN_SIGHT * self._players + 1])

    def _blocked_later(self, card: int) -> Iterator[Reason]:
        """A rival blocks the card in the refutation, worse than it ever is in the better line."""
        at_worst = max(after.detour(card) for _before, _move, after in self._now.along(self._best))
        for before, move, after in self._in_sight():
            change = before.change(after, card)
            is_block = SUIT_OF[card_of(move)] != self._mover and change in ("shut", "longer")
            if (
                is_block
                and move not in self._best
                and after.detour(card) > max(at_worst, self._worse.detour(card))
            ):
                words = (CARD_NAMES[card_of(move)], SQUARE_NAMES[destination(before.board, move)])
                yield Reason("will-shut" if change == "shut" else "will-block", (*words, CARD_NAMES[card]))

    def _gets_out_later(self, card: int) -> Iterator[Reason]:
        """A rival's card gets a way out in the refutation and not in the better line, or gets out sooner."""
        stays_shut_in = all(
            after.way(card) == SHUT_IN for _before, _move, after in self._now.along(self._best)
        )
        is_sooner = self._plies_to_edge(self._played, card) + self._players <= self._plies_to_edge(
            self._best, card
        )
        for before, move, after in self._in_sight():
            helper = card_of(move)
            if SUIT_OF[helper] != SUIT_OF[card] or not after.has(card):
                continue
            if stays_shut_in and self._worse.way(card) == SHUT_IN and before.change(after, card) == "opened":
                yield Reason("will-open", (CARD_NAMES[helper], CARD_NAMES[card]))
            elif helper == card and is_sooner and after.way(card) == 0:
                yield Reason("will-reach", (CARD_NAMES[card], SQUARE_NAMES[after.board.squares[card]]))

    def _wall_captured_later(self, card: int) -> Iterator[Reason]:
        """A rival captures a card that shuts theirs in, in the refutation and not in the better line."""
        walls = set(self._worse.walls(card)) - set(map(victim_of, self._best))
        for before, move, _after in self._in_sight():
            if (
                SUIT_OF[card_of(move)] == SUIT_OF[card]
                and (wall := before.wall_captured(move, card)) in walls
            ):
                yield Reason("will-clear", (CARD_NAMES[card_of(move)], CARD_NAMES[wall], CARD_NAMES[card]))
