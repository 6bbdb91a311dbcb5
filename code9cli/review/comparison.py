"""Lists what is true of a move and not of a better one, each fact with a weight in tenths of a turn.

The search has already decided which move is better. The weights decide only which fact is worth saying.
"""

from collections.abc import Iterator, Sequence

from code9cli.game.board import SUIT_OF, destination
from code9cli.game.cards import CARD_NAMES, EMPTY, SUITS
from code9cli.game.moves import MOVE_NAMES, PASS, card_of, is_exit, victim_of
from code9cli.game.race import STEPS_LEFT, race_length
from code9cli.review.facts import SHUT_IN, Facts
from code9cli.review.reasons import Reason

Weighted = tuple[int, Reason]

SHUT_IN_WEIGHT = 12
LOWEST_CARD_BONUS = 8
"""A suit's lowest card holds up all its others."""
_MAX_WALLS_NAMED = 5


def delay(facts: Facts, card: int) -> int:
    """The weight of all that is in a card's way."""
    detour = facts.detour(card)
    return SHUT_IN_WEIGHT if detour == SHUT_IN else min(7 * detour, SHUT_IN_WEIGHT - 1)


class Comparison:
    """`played` and `best` are lines from `now`. `rivals` are the suits that gain by the move played."""

    def __init__(self, now: Facts, played: Sequence[int], best: Sequence[int], rivals: Sequence[int]) -> None:
        self._now, self._played, self._best, self._rivals = now, played, best, rivals
        self._worse, self._better = now.after(played[0]), now.after(best[0])
        self._move, self._missed = MOVE_NAMES[played[0]], MOVE_NAMES[best[0]]
        self._mover, self._players = now.board.mover(), now.board.players
        self._own = now.inner_cards(self._mover)
        self._theirs = [card for suit in rivals for card in now.inner_cards(suit)]

    def reasons(self) -> list[Weighted]:
        """Weightiest first."""
        found = [*self._captures(), *self._progress(), *self._replies(), *self._plans(), *self._outcomes()]
        found += [*self._offers(), *self._help_against_leader()]
        for card in self._own:
            found += self._progress_in_line(card)
            found += [*self._own_card(card), *self._walls(card), *self._threats_allowed(card)]
        for card in self._theirs:
            found += self._rivals_card(card)
        return sorted(found, key=lambda each: -each[0])

    def _captures(self) -> Iterator[Weighted]:
        victim, other = victim_of(self._played[0]), victim_of(self._best[0])
        if SUIT_OF[victim] not in list(self._now.board.suits)[: self._players] or victim == other:
            return
        squares = self._now.board.squares
        turns = STEPS_LEFT[squares[victim]]
        given_anyway = STEPS_LEFT[squares[other]] if SUIT_OF[other] == SUIT_OF[victim] else 0
        gains = SUIT_OF[victim] in self._rivals
        if gains and self._now.way(victim) == SHUT_IN:
            yield 10 * turns + 20, Reason("rescue", (CARD_NAMES[victim],))
        if turns > given_anyway:
            weight = 10 * (turns - given_anyway) + 1 if gains else 2
            yield weight, Reason("gift", (CARD_NAMES[victim], str(turns)))

    def _progress(self) -> Iterator[Weighted]:
        now, move, best = self._now, self._played[0], self._best[0]
        card, moved = card_of(best), card_of(move)
        lost = now.progress(best) - now.progress(move)
        # A step along a winding way out is progress too, whatever it does to the distance from the edge.
        if lost > 0 and self._worse.way(moved) >= now.way(moved):
            if now.progress(move) < 0:
                yield 10 * lost, Reason("retreat", (self._move,))
            else:
                yield 10, Reason("missed-exit" if is_exit(best) else "idle", (self._move, self._missed))
        if best == PASS or is_exit(best) or self._better.way(card) >= self._worse.way(card):
            return
        words = (CARD_NAMES[card], self._missed)
        if now.progress(best) > 0 and card != moved:
            weight = 7 if now.board.is_lowest(card) else 3
            if is_exit(move):
                yield weight, Reason("early-exit", (self._move, *words))
            else:
                yield (
                    weight,
                    Reason("missed-edge" if self._better.way(card) == 0 else "missed-advance", words),
                )
        elif now.change(self._better, card) == "shorter":
            yield 6 if now.after(*self._best).way(card) == 0 else 1, Reason("missed-step", words)

    def _own_card(self, card: int) -> Iterator[Weighted]:
        now, worse, better, name = self._now, self._worse, self._better, CARD_NAMES[card]
        if delay(worse, card) <= delay(better, card) or worse.way(card) <= better.way(card):
            return
        weight = self._weight(card, worse, better)
        match now.change(worse, card), now.change(better, card):
            case "shut", _ if len(walls := worse.walls(card)) <= _MAX_WALLS_NAMED:
                yield weight, Reason("shuts-in", (self._move, name, *(CARD_NAMES[wall] for wall in walls)))
            case "shut", _:
                yield weight, Reason("closes", (self._move, name))
            case "longer", _:
                yield weight, Reason("hinders", (self._move, name))
            case _, "opened":
                yield weight, Reason("missed-opening", (self._missed, name))
            case _, "shorter" if card != card_of(self._best[0]):
                yield weight, Reason("missed-shortcut", (self._missed, name))

    def _walls(self, card: int) -> Iterator[Weighted]:
        """The better move starts to free a card that is shut in, and the move played does not."""
        now, move, best = self._now, self._played[0], self._best[0]
        if self._worse.way(card) != SHUT_IN or now.wall_captured(move, card) != EMPTY:
            return
        bonus, wall = 3 * now.board.is_lowest(card), now.wall_captured(best, card)
        walls = self._worse.walls(card)
        if wall in walls:
            yield 8 + bonus, Reason("missed-wall", (CARD_NAMES[card], CARD_NAMES[wall], self._missed))
        elif (wall := now.wall_attacked(best, card)) in walls and wall != now.wall_attacked(move, card):
            yield 5 + bonus, Reason("missed-approach", (CARD_NAMES[card], CARD_NAMES[wall], self._missed))
        elif now.way(card) == SHUT_IN and now.comes_nearer(best, card) and not now.comes_nearer(move, card):
            yield 0, Reason("missed-support", (CARD_NAMES[card], self._missed))

    def _threats_allowed(self, card: int) -> Iterator[Weighted]:
        """A rival can block the card after the move played, and nobody can as badly after the better one."""
        worse, better, board = self._worse, self._better, self._worse.board
        rivals = [board.suits[(board.seat + turn) % self._players] for turn in range(self._players - 1)]
        blocks = [block for suit in rivals for block in worse.blocks(suit, card)]
        if not blocks:
            return
        others = [better.after(block) for suit in rivals for block in better.blocks(suit, card)]
        otherwise = max([better, *others], key=lambda facts: facts.way(card))
        for block in blocks:
            blocked = worse.after(block)
            change = worse.change(blocked, card)
            if change and blocked.way(card) > otherwise.way(card):
                kind = "threat-shut" if change == "shut" else "threat-hinder"
                is_expected = block in self._played[1 : self._players]
                weight = self._weight(card, blocked, otherwise) + 1 if is_expected else 2
                yield weight, Reason(kind, (MOVE_NAMES[block], CARD_NAMES[card]))

    def _rivals_card(self, card: int) -> Iterator[Weighted]:
        now, worse, better, name = self._now, self._worse, self._better, CARD_NAMES[card]
        if not (worse.has(card) and better.has(card)):
            return
        if delay(better, card) > delay(worse, card):
            weight = self._weight(card, better, worse)
            if kind := {"opened": "frees", "shorter": "eases"}.get(now.change(worse, card)):
                yield weight, Reason(kind, (self._move, name))
            elif kind := {"shut": "missed-shut", "longer": "missed-hinder"}.get(now.change(better, card)):
                yield weight, Reason(kind, (self._missed, name))
        elif delay(better, card) == delay(worse, card):
            threat, anyway = better.threat(self._mover, card), worse.blocks(self._mover, card)
            if threat == "shut" and not (anyway and worse.after(anyway[0]).way(card) == SHUT_IN):
                yield 4, Reason("missed-threat", (self._missed, name))
            elif threat and not anyway:
                yield 2, Reason("missed-guard", (self._missed, name))

    def _replies(self) -> Iterator[Weighted]:
        """The next player's expected reply helps their cards, as nothing would after the better move."""
        if len(self._played) < 2 or (reply := self._played[1]) == PASS or is_exit(reply):
            return
        worse, better, suit = self._worse, self._better, self._worse.board.mover()
        for card in worse.inner_cards(suit):
            change = worse.change(worse.after(reply), card)
            if change not in ("opened", "shorter") or not better.has(card):
                continue
            way, moves = worse.after(reply).way(card), better.moves_of(suit)
            if any(facts.way(card) <= way for facts in [better, *map(better.after, moves)]):
                continue
            if change == "opened":
                weight = self._weight(card, better, worse.after(reply))
                yield weight, Reason("allows-opening", (MOVE_NAMES[reply], CARD_NAMES[card]))
            elif not self._can_reach(card_of(reply), destination(worse.board, reply)):
                yield 2, Reason("missed-stop", (self._missed, MOVE_NAMES[reply], CARD_NAMES[card]))

    def _can_reach(self, card: int, square: int) -> bool:
        """Whether the card could get to the square straight after the better move, or does in its line."""
        better = self._better
        later = [self._now.after(*self._best[: ply + 1]) for ply in range(len(self._best))]
        later += map(better.after, better.moves_of(SUIT_OF[card]))
        return any(facts.board.squares[card] == square for facts in later)

    def _plans(self) -> Iterator[Weighted]:
        """The better move prepares one of the mover's later moves in its line, which opens or blocks."""
        now, worse, better = self._now, self._worse, self._better
        for ply in range(self._players, len(self._best), self._players):
            later = self._best[ply]
            if later not in better.moves_of(self._mover):
                continue
            # It must hold in the line, and also for a reader who plays just the two moves.
            before, after, alone = (
                now.after(*self._best[:ply]),
                now.after(*self._best[: ply + 1]),
                better.after(later),
            )
            instead = worse.after(later) if later in worse.moves_of(self._mover) else worse
            for card in self._own + self._theirs:
                changes = {before.change(after, card), now.change(alone, card), instead.change(alone, card)}
                words = (self._missed, MOVE_NAMES[later], CARD_NAMES[card])
                if card in self._theirs and changes <= {"shut", "longer"}:
                    yield 5 if ply == self._players else 3, Reason("plan-block", words)
                elif card in self._own and card != card_of(later) and changes <= {"opened", "shorter"}:
                    yield 5 if ply == self._players else 3, Reason("plan-opening", words)

    def _outcomes(self) -> Iterator[Weighted]:
        """The mover opens or blocks later in the better line, and nothing like it happens in the other."""
        now, best = self._now, self._best
        worse = [now.after(*self._played[: ply + 1]) for ply in range(len(self._played))]
        for ply in range(self._players, len(best), self._players):
            before, after = now.after(*best[:ply]), now.after(*best[: ply + 1])
            for card in self._own + self._theirs:
                change, words = before.change(after, card), (self._missed, CARD_NAMES[card])
                is_blocked = card in self._theirs and change in ("shut", "longer")
                if is_blocked and all(delay(each, card) < delay(after, card) for each in worse):
                    yield 2, Reason("line-block", words)
                is_opened = card in self._own and change == "opened"
                if is_opened and all(each.way(card) == SHUT_IN for each in [now, *worse]):
                    yield 2, Reason("line-opening", words)

    def _offers(self) -> Iterator[Weighted]:
        """A rival captures one of the mover's cards in the better line, and not in the other."""
        for ply, card in enumerate(map(victim_of, self._best)):
            if SUIT_OF[card] == self._mover and card not in map(victim_of, self._played):
                yield int(ply < self._players), Reason("line-offer", (self._missed, CARD_NAMES[card]))

    def _help_against_leader(self) -> Iterator[Weighted]:
        """With three or four, the better move captures a card of a rival who is behind the one who gains."""
        board, victim = self._now.board, victim_of(self._best[0])
        suit = SUIT_OF[victim]
        if suit in list(board.suits)[: self._players] and suit != SUIT_OF[victim_of(self._played[0])]:
            for leader in self._rivals:
                if race_length(board, leader) < race_length(board, suit):
                    words = (self._missed, CARD_NAMES[victim], f"9{SUITS[leader]}")
                    yield 1, Reason("missed-help", words)

    def _progress_in_line(self, card: int) -> Iterator[Weighted]:
        """The better line frees an inner card, or moves it on, sooner than the other does."""
        now, best, words = self._now, self._best, (self._missed, CARD_NAMES[card])
        walls = set(now.walls(card)) & set(self._worse.walls(card))
        for ply in range(self._players, len(best), self._players):
            after, instead = now.after(*best[: ply + 1]), now.after(*self._played[: ply + 1])
            if (wall := victim_of(best[ply])) in walls and instead.has(wall):
                yield 2, Reason("line-wall", (*words, CARD_NAMES[wall]))
            if card_of(best[ply]) == card and after.has(card) and instead.has(card):
                steps = [STEPS_LEFT[each.board.squares[card]] for each in (after, instead, now)]
                if steps[0] < min(steps[1:]):
                    yield int(card == card_of(best[0])), Reason("line-advance", words)

    def _weight(self, card: int, blocked: Facts, free: Facts) -> int:
        """For the difference in a card's delay. One that is gone a round later is seldom the point."""
        weight = delay(blocked, card) - delay(free, card)
        if weight == SHUT_IN_WEIGHT and self._now.board.is_lowest(card):
            weight += LOWEST_CARD_BONUS
        played, best = (
            delay(self._now.after(*line[: self._players + 1]), card) for line in (self._played, self._best)
        )
        lasts = played > best if card in self._own else best > played
        return weight if lasts else max(2, weight // 3)
