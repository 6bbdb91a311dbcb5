"""Checks a review's English sentences against the grid, as a reader would. It uses only the public rules.

A sentence must also be true in what it implies: "X would have ..." says that the move played did not.
"""

import re
from itertools import accumulate, pairwise
from math import inf
from typing import NamedTuple

from code9cli import Position
from code9cli.record.tree import note_at

RANKS = "A23456789"
_PARTS = {
    "CARD": "([A2-9][SHDC])",
    "MOVE": "([A2-9][SHDC](?:-off|-[a-f][1-6]|x[A2-9][SHDC])|pass)",
    "SQUARE": "([a-f][1-6])",
    "SUIT": "(Spades|Hearts|Diamonds|Clubs)",
}
_OWNER = "(?:Spades'(?= .S)|Hearts'(?= .H)|Diamonds'(?= .D)|Clubs'(?= .C))"
VAGUE = re.compile(r"Nothing shows|least harm|^\S+ brings a card nearer")
"""Finds the sentences that name nothing to look at."""


def grid_of(position):
    return {(ord(square[0]) - 97, int(square[1]) - 1): card for square, card in position.cards.items()}


def steps(position, card):
    """To the nearest edge, on an empty grid."""
    ((x, y),) = [square for square, there in grid_of(position).items() if there == card]
    return min(x, y, 5 - x, 5 - y)


def gap(position, *cards):
    (x, y), (u, v) = (square for square, there in grid_of(position).items() if there in cards)
    return abs(x - u) + abs(y - v)


def race(position, suit):
    return sum(1 + steps(position, card) for card in position.cards.values() if card[1] == suit)


def explore(position, card):
    """The steps of the card's shortest way out, or else the set of cards that shut it in."""
    grid = grid_of(position)
    front = {square for square, there in grid.items() if there == card}
    seen, walls, length = set(front), set(), 0
    while front:
        if any({x, y} & {0, 5} for x, y in front):
            return length
        near = {(x + dx, y + dy) for x, y in front for dx, dy in ((0, 1), (0, -1), (1, 0), (-1, 0))} - seen
        front = {at for at in near if at not in grid or RANKS.index(grid[at][0]) < RANKS.index(card[0])}
        walls |= {grid[at] for at in near - front}
        seen |= near
        length += 1
    return walls


def way(position, card):
    """The steps out, or infinity for a card that is shut in. NaN, which fails every test, if it has gone."""
    found = explore(position, card) if card in position.cards.values() else float("nan")
    return inf if isinstance(found, set) else found


def walls(position, card):
    return explore(position, card) if way(position, card) == inf else set()


def wins_within(position, suit, turns):
    """By trying every move of every player, so only for a few turns."""
    if position.result != "*" or turns == 0:
        return position.result == f"{suit}-wins"
    is_own_turn = position.turn == suit
    outcomes = (
        wins_within(position.play(move), suit, turns - is_own_turn) for move in position.legal_moves()
    )
    return any(outcomes) if is_own_turn else all(outcomes)


def is_no_false_proof(position, suit, turns):
    """Longer proofs are beyond brute force, and rest on the engine's own tests."""
    return turns * len(position.order) > 4 or wins_within(position, suit, turns)


def with_turn(position, suit):
    order, grid = str(position).split(":")
    return Position(f"{order[order.index(suit) :]}{order[: order.index(suit)]}:{grid}")


def then(position, move):
    """After a move that may be made out of turn."""
    return with_turn(position, move[1]).play(move)


def options(position, suits):
    """The positions that any of the suits could reach, if it were their turn."""
    turned = [with_turn(position, suit) for suit in suits]
    return [each.play(move) for each in turned for move in each.legal_moves()]


def longest_way(position, suits, card):
    """The card's way out if one of the suits does its worst."""
    return max(way(position, card), *(way(each, card) for each in [position, *options(position, suits)]))


def shuts(before, after, card):
    return way(before, card) < way(after, card) == inf


def blocks(before, after, card):
    return way(before, card) < way(after, card)


def opens(before, after, card):
    return way(after, card) < way(before, card) == inf


def shortens(before, after, card):
    return way(after, card) < way(before, card) < inf


def where(position, card):
    return next((square for square, there in position.cards.items() if there == card), None)


def is_lower(card, other):
    return RANKS.index(card[0]) < RANKS.index(other[0])


def route_in(line, card, is_whole=False):
    """The squares that the card moves to in a line of positions, by default only as far as the edge."""
    squares = [
        where(each, card)
        for each in (line if is_whole else line[: min(plies_to_edge(line, card) + 1, len(line))])
    ]
    return [square for before, square in pairwise(squares) if square not in (None, before)]


def exit_in(line, card):
    return next((where(each, card) for each in line if way(each, card) == 0), None)


def plies_to_edge(line, card):
    return next((ply for ply, each in enumerate(line) if way(each, card) == 0), inf)


def captor(moves, card):
    return next((move[:2] for move in moves if move.endswith("x" + card)), "")


def moves_of(position, card):
    return [move for move in with_turn(position, card[1]).legal_moves() if move[:2] == card]


def can_capture(position, card, victim):
    return f"{card}x{victim}" in with_turn(position, card[1]).legal_moves()


class Case(NamedTuple):
    """What the reader sees. For a good move, `best` is the move played."""

    now: Position
    played: str
    best: str
    earlier: tuple = ()
    sequel: tuple = ()
    """The rest of the better line."""
    refutation: tuple = ()

    @property
    def worse(self):
        return self.now.play(self.played)

    @property
    def better(self):
        return self.now.play(self.best)

    @property
    def rivals(self):
        return self.now.order[1:]

    def gain(self, move):
        return race(self.now, self.now.turn) - race(self.now.play(move), self.now.turn)

    def only_better(self, does, card):
        """The better move does it, and the move played does less."""
        sign = 1 if does in (shuts, blocks) else -1
        return does(self.now, self.better, card) and sign * way(self.better, card) > sign * way(
            self.worse, card
        )

    def only_played(self, does, card):
        return self._replace(played=self.best, best=self.played).only_better(does, card)

    def advances_any(self):
        return self.gain(self.best) > 0 and not self.best.endswith("off")

    @property
    def played_line(self):
        """The position before the move, after it, and after each move of the refutation."""
        return list(accumulate((self.played, *self.refutation), Position.play, initial=self.now))

    @property
    def better_line(self):
        return list(accumulate((self.best, *self.sequel), Position.play, initial=self.now))

    def left(self, card, square):
        return self.played[:2] == card and self.now.cards[square] == card and square not in self.worse.cards

    def line_for(self, card, is_easy):
        """The positions of the line in which the card should fare well, or of the other."""
        return self.better_line if (card[1] == self.now.turn) == is_easy else self.played_line

    def gets_out_by(self, card, square):
        return exit_in(self.line_for(card, True), card) == square

    def gets_in_the_way(self, other, square, card, does=None):
        """Where the card fares badly, the other goes to a square that it needs, or hems it in from there."""
        easy, hard = self.line_for(card, True), self.line_for(card, False)
        return any(
            where(before, other) != square == where(after, other)
            and way(after, card) > 0
            and (
                does(before, after, card)
                if does
                else any(square in route_in(easy, rank + card[1], True) for rank in RANKS)
                or square in route_in(easy, card)
                or blocks(before, after, card)
                or gap(after, other, card) == 1
            )
            for before, after in pairwise(hard)
        )

    def can_stop(self, other, square, card):
        """Not merely by standing where the card could capture it."""
        is_capturable = is_lower(other, card) and square in route_in(self.line_for(card, True), card)
        return self.gets_in_the_way(other, square, card) and not is_capturable

    def can_block(self, other, square, card, does=None):
        is_at_once = any(where(each, other) == square for each in self.played_line[: len(self.now.order) + 1])
        return (
            is_at_once
            and self.can_stop(other, square, card)
            and self.gets_in_the_way(other, square, card, does)
        )

    def uses_square_left(self, moved, card, square):
        is_still_there = self.better.cards.get(square) == moved
        return (
            self.left(moved, square) and is_still_there and square in route_in(self.played_line, card, True)
        )

    def keeps_from(self, moved, card, square):
        return self.uses_square_left(moved, card, square) and not is_lower(moved, card)

    def makes_room(self, other, card):
        """Where the card fares well, it goes to a square on which the other has stood."""
        line = self.line_for(card, True)
        return other != card and any(where(each, other) in route_in(line, card) for each in line)

    def must_capture(self, victim, card):
        """Where the card fares badly its owner captures the victim, which is never captured otherwise."""
        played, better = (self.played, *self.refutation), (self.best, *self.sequel)
        hard, easy = (played, better) if card[1] == self.now.turn else (better, played)
        is_players = victim[1] in self.now.order
        return is_players and captor(hard, victim)[1:] == card[1] and not captor(easy, victim)

    def is_inside_after(self, line, card, turns):
        return way(line[int(turns) * len(self.now.order)], card) > 0

    def could_block(self, position, card, fully=False):
        worst = longest_way(position, self.now.turn, card)
        return worst > way(position, card) and (worst == inf or not fully)

    def is_safe_now(self, card):
        was_threatened = longest_way(self.now, self.rivals, card) > way(self.now, card)
        return was_threatened and longest_way(self.better, self.rivals, card) <= way(self.better, card)

    def declines(self, card):
        could = any(move.endswith("x" + card) for move in self.now.legal_moves())
        return could and race(self.better, card[1]) == race(self.now, card[1])

    def leads(self, suit, card):
        others = (race(self.now, other) for other in self.now.order if other != suit[0])
        return suit[0] == card[1] and race(self.now, suit[0]) < min(others)

    def clears(self, wall, card):
        return wall in walls(self.now, card) and self.best.endswith("x" + wall)

    def goes_after(self, wall, card):
        is_new = not can_capture(self.now, self.best[:2], wall)
        return wall in walls(self.now, card) and can_capture(self.better, self.best[:2], wall) and is_new


# PLAYED and BEST must be those moves, OWN a card of the mover's, and THEIR a rival's, perhaps after its suit.
# Each check gets the case, and then the sentence's cards and its other moves and words.
FAULTS = {
    "BEST would have won at once": lambda c: c.better.result == f"{c.now.turn}-wins",
    "After PLAYED nobody can move, and the game is drawn": lambda c: c.worse.result == "draw",
    "PLAYED goes back to an earlier position, which heads for a draw": lambda c: c.worse in c.earlier,
    "BEST would have repeated a position, and headed for a draw": lambda c: c.better in c.earlier,
    r"Capturing THEIR helps SUIT: it saves them (\d) turns?": lambda c, card, suit, turns: (
        c.played.endswith("x" + card) and race(c.now, suit[0]) - race(c.worse, suit[0]) == int(turns)
    ),
    r"BEST captures one of their cards too, but saves them only (\d) turns?": lambda c, turns: (
        race(c.now, c.played[-1]) - race(c.better, c.played[-1]) == int(turns)
    ),
    "Capturing THEIR helps SUIT: it was shut in, and now need not get out": lambda c, card, suit: (
        c.played.endswith("x" + card) and suit[0] == card[1] and way(c.now, card) == inf
    ),
    "PLAYED steps away from the edge, and the card has to come back": lambda c: (
        c.gain(c.played) < 0 and way(c.worse, c.played[:2]) >= way(c.now, c.played[:2])
    ),
    "PLAYED brings no card nearer the edge; BEST takes one off": lambda c: (
        c.gain(c.played) <= 0 and c.best.endswith("off")
    ),
    "PLAYED brings no card nearer the edge; BEST does": lambda c: c.gain(c.played) <= 0 and c.advances_any(),
    "PLAYED wastes a turn: it neither brings a card nearer the edge nor clears a way": lambda c: (
        c.gain(c.played) <= 0
    ),
    "PLAYED leads nowhere: with best play, OWN has to come back to SQUARE": lambda c, card, square: (
        c.left(card, square) and f"{card}-{square}" in c.refutation
    ),
    "PLAYED could have waited": lambda c: (
        c.played in c.sequel or where(c.better, c.played[:2]) == where(c.now, c.played[:2])
    ),
    r"After PLAYED, OWN does not reach the edge for at least (\d+) turns": lambda c, *words: (
        c.is_inside_after(c.played_line[1:], *words)
    ),
    r"After BEST, THEIR is held up for (\d+) turns or more": lambda c, *words: c.is_inside_after(
        c.better_line[1:], *words
    ),
    "After PLAYED, OWN takes longer to get out, by SQUARE": lambda c, card, square: (
        exit_in(c.played_line, card) == square
        and plies_to_edge(c.played_line, card) > plies_to_edge(c.better_line, card)
    ),
    "BEST would have put OWN on the edge, where nobody can block it": lambda c, card: (
        c.best[:2] == card and way(c.better, card) == 0 < way(c.worse, card)
    ),
    "BEST brings OWN straight to the edge": lambda c, card: way(c.better, card) == 0 < way(c.now, card),
    "BEST starts OWN on its way, and it gets out by SQUARE": lambda c, card, square: (
        c.best[:2] == card and c.gets_out_by(card, square)
    ),
    "BEST gets to SQUARE first, and OWN gets out by SQUARE": lambda c, first, card, square: (
        where(c.better, card) == first and c.gets_out_by(card, square)
    ),
    "BEST captures THEIR before it can get in the way": lambda c, rival: (
        c.best.endswith("x" + rival) and route_in(c.played_line, rival, True)
    ),
    "BEST gets OWN moving at once": lambda c, card: c.best[:2] == card,
    "BEST would have taken OWN a step along its shortest way out": lambda c, card: (
        c.best[:2] == card and c.only_better(shortens, card)
    ),
    "OWN now stands on SQUARE, where OWN needs to go": lambda c, moved, square, card: (
        where(c.worse, moved) == square != where(c.now, moved)
        and square in route_in(c.better_line, card)
        and is_lower(card, moved)
    ),
    "BEST starts to clear a way for OWN, out by SQUARE": lambda c, card, square: (
        "x" in c.best
        and where(c.better, c.best[:2]) in route_in(c.better_line, card)
        and c.gets_out_by(card, square)
    ),
    "PLAYED closes the last way out for OWN": lambda c, card: c.only_played(shuts, card),
    "After PLAYED, OWN has to take a longer way out": lambda c, card: (
        c.only_played(blocks, card) and way(c.worse, card) < inf
    ),
    "Now THEIR can go to SQUARE and shut in OWN": lambda c, *words: c.can_block(*words, shuts),
    "Now THEIR can go to SQUARE, in the way of OWN": Case.can_block,
    "Now THEIR can get to SQUARE, which OWN needs in order to make room for OWN": (
        lambda c, rival, square, helper, card: (
            square in route_in(c.played_line, rival, True)
            and square in route_in(c.better_line, helper, True)
            and not is_lower(rival, helper)
        )
    ),
    "Now THEIR has time to get to SQUARE, in the way of OWN": Case.can_stop,
    "Now THEIR gets to SQUARE and keeps stepping in the way of OWN": lambda c, rival, square, card: (
        c.gets_in_the_way(rival, square, card)
        and not exit_in(c.played_line, card)
        and len(route_in(c.played_line, rival, True)) > 1
    ),
    "Now THEIR can get to SQUARE, in the way of OWN[.] Capturing .. would only help its owner": (
        lambda c, rival, square, card: c.gets_in_the_way(rival, square, card) and is_lower(rival, card)
    ),
    "After PLAYED, getting OWN out means capturing THEIR, which helps its owner": lambda c, card, victim: (
        c.must_capture(victim, card)
    ),
    "BEST makes room for OWN, which then gets out by SQUARE": lambda c, card, square: (
        c.makes_room(c.best[:2], card) and c.gets_out_by(card, square)
    ),
    "After BEST, OWN gets out by SQUARE": Case.gets_out_by,
    "After BEST, OWN makes room, and OWN gets out by SQUARE": lambda c, other, card, square: (
        c.makes_room(other, card) and c.gets_out_by(card, square)
    ),
    "After BEST, OWN clears a way for OWN by capturing ([^.]*)[.] That way leads out by SQUARE": (
        lambda c, other, card, named, square: (
            all(captor((c.best, *c.sequel), wall) == other for wall in re.findall(_PARTS["CARD"], named))
            and c.makes_room(other, card)
            and c.gets_out_by(card, square)
        )
    ),
    "BEST would have opened a way out for OWN": lambda c, card: (
        opens(c.now, c.better, card) and way(c.worse, card) == inf
    ),
    "BEST would have given OWN a shorter way out": lambda c, card: (
        way(c.better, card) < min(way(c.now, card), way(c.worse, card))
    ),
    "OWN is shut in, and BEST would have cleared CARD from its way": lambda c, card, wall: (
        c.clears(wall, card) and wall in walls(c.worse, card)
    ),
    "OWN is shut in by CARD, which BEST would have gone after": lambda c, card, wall: (
        c.goes_after(wall, card) and wall in walls(c.worse, card)
    ),
    r"OWN was keeping THEIR in\. Now it can get out by SQUARE": lambda c, moved, card, square: (
        c.keeps_from(moved, card, square) and moved in walls(c.now, card) and c.gets_out_by(card, square)
    ),
    r"OWN stood in the way of THEIR\. Now it can get out by SQUARE": lambda c, moved, card, square: (
        c.keeps_from(moved, card, square) and c.gets_out_by(card, square)
    ),
    r"OWN was keeping THEIR from SQUARE\. Now it can go there, and get out by SQUARE": (
        lambda c, moved, card, square, last: c.keeps_from(moved, card, square) and c.gets_out_by(card, last)
    ),
    r"OWN was keeping THEIR in\. Now it can get moving, by SQUARE": lambda c, moved, card, square: (
        c.keeps_from(moved, card, square) and moved in walls(c.now, card)
    ),
    r"OWN has left SQUARE, where THEIR would have had to capture it\. "
    "A captured card need not be taken off": lambda c, moved, square, card: (
        c.uses_square_left(moved, card, square) and is_lower(moved, card)
    ),
    r"OWN has left SQUARE\. Now THEIR can go there, and clear a way for THEIR": (
        lambda c, moved, square, rival, card: (
            c.keeps_from(moved, rival, square)
            and (
                route_in(c.played_line, card)
                or any(way(after, card) < way(before, card) for before, after in pairwise(c.played_line))
            )
        )
    ),
    "Now THEIR can reach the edge at SQUARE": lambda c, card, square: (
        c.gets_out_by(card, square) and len(route_in(c.played_line, card)) == 1
    ),
    "Now THEIR can get moving, by SQUARE": lambda c, card, square: route_in(c.played_line, card)[0] == square,
    "Now THEIR can go to SQUARE, and get out by SQUARE": lambda c, card, square, last: (
        route_in(c.played_line, card)[0] == square and c.gets_out_by(card, last)
    ),
    "Now THEIR can go to SQUARE, which makes room for THEIR": lambda c, rival, square, card: any(
        where(before, rival) != square == where(after, rival) and way(after, card) < way(before, card)
        for before, after in pairwise(c.played_line)
    ),
    "After BEST, CARD gets to SQUARE and keeps stepping in the way of THEIR": lambda c, other, square, card: (
        c.gets_in_the_way(other, square, card)
        and not exit_in(c.better_line, card)
        and len(route_in(c.better_line, other, True)) > 1
    ),
    "Now THEIR can walk to the edge at SQUARE": Case.gets_out_by,
    "Now THEIR can make room for THEIR, which gets out by SQUARE": lambda c, rival, card, square: (
        c.makes_room(rival, card) and c.gets_out_by(card, square)
    ),
    "BEST would have shut in THEIR": lambda c, card: c.only_better(shuts, card),
    "BEST would have stood in the way of THEIR": lambda c, card: c.only_better(blocks, card),
    "BEST would have been one move from shutting in THEIR": lambda c, card: (
        c.could_block(c.better, card, fully=True) and not c.could_block(c.worse, card, fully=True)
    ),
    "BEST would have been one move from blocking THEIR": lambda c, card: (
        c.could_block(c.better, card) and not c.could_block(c.worse, card)
    ),
    "BEST would have got to SQUARE first": lambda c, square: (
        c.better.cards.get(square) == c.best[:2]
        and any(each.cards.get(square, c.now.turn * 2)[1] in c.rivals for each in c.played_line[2:])
    ),
    "BEST gets to SQUARE first, and so holds up THEIR": lambda c, square, card: c.can_stop(
        c.best[:2], square, card
    ),
    "After BEST, CARD gets to SQUARE in time to block THEIR": Case.can_stop,
    "After BEST, CARD gets to SQUARE, in the way of THEIR[.] Capturing .. would only help its owner": (
        lambda c, other, square, card: c.gets_in_the_way(other, square, card) and is_lower(other, card)
    ),
    "After BEST, THEIR captures OWN, which then need not be taken off": lambda c, rival, card: (
        captor(c.sequel, card) == rival
    ),
    "After BEST, SUIT capture OWN to get THEIR out, and a captured card need not be taken off": (
        lambda c, suit, victim, card: suit[0] == card[1] and c.must_capture(victim, card)
    ),
    "BEST captures THEIR, which saves SUIT time and so helps them to catch up with SUIT": (
        lambda c, card, suit, leader: (
            leader[0] in c.rivals
            and race(c.better, suit[0]) < race(c.worse, suit[0]) > race(c.now, leader[0])
        )
    ),
    "Nothing shows on the grid yet, but BEST leads to a better game": lambda c: c.best != c.played,
}
MERITS = {
    "BEST wins": lambda c: c.better.result == f"{c.now.turn}-wins",
    "BEST shuts in THEIR": lambda c, card: shuts(c.now, c.better, card),
    "BEST stands in the way of THEIR": lambda c, card: blocks(c.now, c.better, card),
    "BEST is one move from shutting in THEIR": lambda c, card: c.could_block(c.better, card, fully=True),
    "BEST is one move from blocking THEIR": lambda c, card: c.could_block(c.better, card),
    "BEST waits, and keeps THEIR shut in": lambda c, card: (
        c.gain(c.best) <= 0 and any(wall[1] == c.now.turn for wall in walls(c.better, card))
    ),
    "BEST opens a way out for OWN": lambda c, card: opens(c.now, c.better, card),
    "BEST gives OWN a shorter way out": lambda c, card: shortens(c.now, c.better, card),
    "BEST clears CARD from the way of OWN": Case.clears,
    "BEST goes after CARD, which shuts in OWN": Case.goes_after,
    "BEST gets away before OWN can be blocked": lambda c, card: c.best[:2] == card and c.is_safe_now(card),
    "BEST is in time: otherwise MOVE could block OWN": lambda c, reply, card: (
        blocks(c.now, then(c.now, reply), card) and c.is_safe_now(card)
    ),
    "BEST takes your lowest card off": lambda c: c.best.endswith("off"),
    "BEST puts OWN on the edge, where nobody can block it": lambda c, card: (
        steps(c.better, card) == 0 < steps(c.now, card)
    ),
    "BEST takes OWN a step along its shortest way out": lambda c, card: (
        c.best[:2] == card and shortens(c.now, c.better, card)
    ),
    "BEST brings a card nearer the edge": lambda c: c.advances_any(),
    "BEST is the only one that shortens your race": lambda c: (
        [move for move in c.now.legal_moves() if c.gain(move) > 0] == [c.best]
    ),
    r"BEST leaves THEIR alone\. Capturing it would save SUIT (\d) turns?": (
        lambda c, card, suit, turns: (
            c.declines(card) and (suit[0], int(turns)) == (card[1], 1 + steps(c.now, card))
        )
    ),
    "BEST leaves OWN where it keeps THEIR shut in": lambda c, wall, card: (
        c.best[:2] != wall and wall in walls(c.now, card) & walls(c.better, card)
    ),
    "SUIT have the shortest race, and BEST gets in the way of THEIR": lambda c, suit, card: (
        c.leads(suit, card) and blocks(c.now, c.better, card)
    ),
    "SUIT have the shortest race, and BEST is one move from blocking THEIR": lambda c, suit, card: (
        c.leads(suit, card) and c.could_block(c.better, card)
    ),
    r"SUIT have the shortest race\. Capturing THEIR would shorten it, and BEST does not": (
        lambda c, suit, card: c.leads(suit, card) and c.declines(card)
    ),
    "BEST brings a higher card nearer to OWN, which is shut in": lambda c, card: (
        way(c.better, card) == inf
        and RANKS.index(c.best[0]) > RANKS.index(card[0])
        and gap(c.better, card, c.best[:2]) < gap(c.now, card, c.best[:2])
    ),
    r"BEST is a waiting move\. It leaves every way out as long as it was": lambda c: all(
        way(c.now, card) == way(c.better, card) for card in c.now.cards.values() if card[1] in c.now.order
    ),
    "BEST gains nothing at once, but it does the least harm": lambda c: c.gain(c.best) <= 0,
    "You have no move, so pass": lambda c: c.now.legal_moves() == ["pass"],
}
# What a puzzle says of a wrong move. Each holds if a sentence that names the better move would.
CLUES = {
    "You have another move that wins at once": FAULTS["BEST would have won at once"],
    "PLAYED brings no card nearer the edge": lambda c: c.gain(c.played) <= 0,
    "Another move does more to get OWN to the edge": lambda c, card: way(c.better, card) < way(c.worse, card),
    "Another move does more to clear a way out for OWN": lambda c, card: (
        way(c.better, card) < way(c.worse, card)
        or any(c.clears(wall, card) or c.goes_after(wall, card) for wall in walls(c.worse, card))
    ),
    "Another move does more to hold up THEIR": lambda c, card: (
        way(c.better, card) > way(c.worse, card)
        or longest_way(c.better, c.now.turn, card) > longest_way(c.worse, c.now.turn, card)
        or (moves_of(c.worse, card) and not moves_of(c.better, card))
    ),
}
FAR_BEHIND = re.compile(r"(\w+) are far behind, but what they do may decide who wins\.")


def claim_in(sentence, case):
    """The pattern that the sentence fits, its check and its words. None if it names a wrong move or suit."""
    own, theirs = case.now.turn, "".join(case.rivals)
    parts = _PARTS | {"PLAYED": case.played, "BEST": case.best, "OWN": f"([A2-9]{own})"}
    parts["THEIR"] = rf"(?:{_OWNER} )?([A2-9][{theirs}])"
    for pattern, check in (FAULTS | MERITS | CLUES).items():
        if match := re.fullmatch(
            re.sub("|".join(parts), lambda name: parts[name[0]], pattern) + r"\.", sentence
        ):
            return pattern, check, match.groups()
    return None


def is_true(text, case):
    """Of one claim, or of two in a row."""
    if claim := claim_in(text, case):
        return bool(claim[1](case, *claim[2]))
    ends = [match.end() for match in re.finditer(r"\. ", text)]
    return any(is_true(text[: end - 1], case) and is_true(text[end:], case) for end in ends)


def is_true_in_words(sentence, case):
    """For a puzzle's sentence, which spells its cards out, and gives only the card of a rival's threat."""

    def card(rank, suit):
        return rank[0].upper() + suit[0].upper()

    sentence = re.sub(r"(?:[Tt]he|[Yy]our) (ace|\d) of (\w+)", lambda words: card(*words.groups()), sentence)
    sentence = re.sub(r"(\w+)' (ace|\d)\b", lambda words: f"{words[1]}' {card(words[2], words[1])}", sentence)
    sentence = re.sub("[Tt]hat move", case.played, re.sub("[Tt]his move", case.best, sentence))
    if not (reply := re.search(r"otherwise (..) ", sentence)):
        return is_true(sentence, case)
    moves = moves_of(case.now, reply[1])
    return any(is_true(sentence[: reply.start(1)] + move + sentence[reply.end(1) :], case) for move in moves)


def false_reasons(record):
    """The plies of a reviewed record whose reason is not true."""
    positions, players = list(record.positions()), len(record.order)
    for ply, move in enumerate(record.moves, 1):
        values = note_at(record, ply).values
        if "why" not in values:
            continue
        if behind := FAR_BEHIND.fullmatch(values["why"]):
            if players == 2 or note_at(record, ply).chances[behind[1][0]] > 0.05:
                yield ply
            continue
        best, *sequel = values.get("best", move).split()
        refutation = tuple(values.get("refutation", "").split())
        case = Case(positions[ply - 1], move, best, tuple(positions[:ply]), tuple(sequel), refutation)
        if not is_true(values["why"], case):
            yield ply
