"""Checks a review's English sentences against the grid, as a reader would. It uses only the public rules.

A sentence must also be true in what it implies: "X would have ..." says that the move played did not.
"""

import re
from itertools import accumulate, pairwise
from math import inf
from types import SimpleNamespace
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
VAGUE = re.compile(r"Nothing shows|^Watch|least harm|^\S+ brings a card nearer")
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


def moves_of(position, card):
    return [move for move in with_turn(position, card[1]).legal_moves() if move[:2] == card]


def needs(position, card, square):
    """Whether the card's way out is longer, or gone, with a 9 on an empty square."""
    return way(SimpleNamespace(cards=position.cards | {square: "9?"}), card) > way(position, card)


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

    def in_line(self, does, card):
        """One of the mover's later moves in the better line does it."""
        before = self.better
        for move in self.sequel:
            if before.turn == self.now.turn and does(before, before.play(move), card):
                return True
            before = before.play(move)
        return False

    def advances_any(self):
        return self.gain(self.best) > 0 and not self.best.endswith("off")

    def advances(self, card):
        return self.best[:2] == card != self.played[:2] and steps(self.better, card) < steps(self.now, card)

    @property
    def played_line(self):
        """The position before the move, after it, and after each move of the refutation."""
        return list(accumulate((self.played, *self.refutation), Position.play, initial=self.now))

    @property
    def better_line(self):
        return list(accumulate((self.best, *self.sequel), Position.play, initial=self.now))

    def left(self, card, square):
        return self.played[:2] == card and self.now.cards[square] == card and square not in self.worse.cards

    def replies(self, card, square=None):
        """The positions in which a rival's card has moved, to `square` if one is given."""
        moved = [then(self.worse, move) for move in moves_of(self.worse, card)]
        return [each for each in moved if square is None or each.cards.get(square) == card]

    def threat(self, does, rival, square, card):
        otherwise = longest_way(self.better, self.rivals, card)
        is_first = self.better.cards.get(square) == card
        return any(
            does(self.worse, after, card) and (is_first or not way(after, card) <= otherwise)
            for after in self.replies(rival, square)
        )

    def helpful_reply(self, does, rival, square, card):
        otherwise = min(way(each, card) for each in [self.better, *options(self.better, card[1])])
        return any(
            does(self.worse, after, card) and way(after, card) < otherwise
            for after in self.replies(rival, square)
        )

    def needs_vacated(self, moved, rival, square):
        """The rival can go to the square that the card has left, and could not after the better move."""
        could_anyway = any(
            then(self.better, move).cards.get(square) == rival
            for move in moves_of(self.better, rival)
            if move[2] == "-"
        )
        return self.left(moved, square) and self.replies(rival, square) and not could_anyway

    def in_refutation(self, does, rival, square, card):
        return any(
            move[:2] == rival and square in (None, where(after, rival)) and does(before, after, card)
            for move, (before, after) in zip(self.refutation, pairwise(self.played_line[1:]), strict=True)
        )

    def gets_out_by(self, card, square):
        passes = any(each.cards.get(square) == card for each in self.played_line)
        return passes and self.is_sooner_out(self.played_line, self.better_line, card)

    def is_sooner_out(self, line, other, card):
        """In `line` the card gets to the edge, and by then it has not in the `other`."""
        plies = next((ply for ply, each in enumerate(line) if way(each, card) == 0), None)
        return plies and all(way(each, card) > 0 for each in other[: plies + 1])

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
    r"Capturing THEIR takes (\d) turns? off SUIT' race": lambda c, card, turns, suit: (
        c.played.endswith("x" + card) and race(c.now, suit[0]) - race(c.worse, suit[0]) == int(turns)
    ),
    "Capturing THEIR rids SUIT of a card that was shut in": lambda c, card, suit: (
        c.played.endswith("x" + card) and suit[0] == card[1] and way(c.now, card) == inf
    ),
    "PLAYED steps away from the edge, and the card has to come back": lambda c: (
        c.gain(c.played) < 0 and way(c.worse, c.played[:2]) >= way(c.now, c.played[:2])
    ),
    "PLAYED brings no card nearer the edge; BEST takes one off": lambda c: (
        c.gain(c.played) <= 0 and c.best.endswith("off")
    ),
    "PLAYED brings no card nearer the edge; BEST does": lambda c: c.gain(c.played) <= 0 and c.advances_any(),
    "PLAYED brings no card nearer the edge": lambda c: c.gain(c.played) <= 0,
    "PLAYED could have waited": lambda c: c.played in with_turn(c.better, c.now.turn).legal_moves(),
    "OWN has to go the long way round, and BEST is a step along it": lambda c, card: (
        c.best[:2] == card and steps(c.now, card) < way(c.now, card) and c.only_better(shortens, card)
    ),
    "PLAYED takes OWN off its shortest way out": lambda c, card: (
        c.played[:2] == card and c.only_played(blocks, card)
    ),
    "BEST would have put OWN on the edge, where nobody can block it": lambda c, card: (
        c.advances(card)
        and steps(c.better, card) == 0
        and longest_way(c.worse, c.rivals, card) > way(c.worse, card)
    ),
    "OWN is still inside, and BEST brings it nearer the edge": Case.advances,
    "BEST would have taken OWN a step along its shortest way out": lambda c, card: (
        c.best[:2] == card and c.only_better(shortens, card)
    ),
    "PLAYED leaves OWN shut in by (.*)": lambda c, card, named: (
        c.only_played(shuts, card) and walls(c.worse, card) == set(re.findall(_PARTS["CARD"], named))
    ),
    "PLAYED closes the last way out for OWN": lambda c, card: c.only_played(shuts, card),
    "After PLAYED, OWN has to take a longer way out": lambda c, card: (
        c.only_played(blocks, card) and way(c.worse, card) < inf
    ),
    "Now THEIR can go to SQUARE and shut in OWN": lambda c, *words: c.threat(shuts, *words),
    "Now THEIR can go to SQUARE, in the way of OWN": lambda c, *words: c.threat(blocks, *words),
    r"OWN has left SQUARE\. Now THEIR can go there and shut in OWN": lambda c, moved, square, rival, card: (
        c.left(moved, square) and c.threat(shuts, rival, square, card)
    ),
    r"OWN has left SQUARE\. Now THEIR can go there, in the way of OWN": (
        lambda c, moved, square, rival, card: c.left(moved, square) and c.threat(blocks, rival, square, card)
    ),
    "Now THEIR can go to SQUARE and leave OWN with no move": lambda c, rival, square, card: (
        moves_of(c.worse, card) and not moves_of(c.replies(rival, square)[0], card)
    ),
    "BEST would have left THEIR with no move": lambda c, card: (
        moves_of(c.worse, card) and where(c.better, card) and not moves_of(c.better, card)
    ),
    "Now THEIR can head for SQUARE, to shut in OWN": lambda c, *words: c.in_refutation(shuts, *words),
    "Now THEIR can head for SQUARE, to block OWN": lambda c, *words: c.in_refutation(blocks, *words),
    r"OWN stood ready to capture CARD, which shuts in OWN\. Now it can't": lambda c, moved, wall, card: (
        can_capture(c.now, moved, wall)
        and not can_capture(c.worse, moved, wall)
        and wall in walls(c.worse, card)
    ),
    "BEST would have opened a way out for OWN": lambda c, card: (
        opens(c.now, c.better, card) and way(c.worse, card) == inf
    ),
    "BEST would have given OWN a shorter way out": lambda c, card: (
        way(c.better, card) < way(c.now, card) and shortens(c.worse, c.better, card)
    ),
    "OWN is shut in, and BEST would have cleared CARD from its way": lambda c, card, wall: (
        c.clears(wall, card) and wall in walls(c.worse, card)
    ),
    "OWN is shut in by CARD, which BEST would have gone after": lambda c, card, wall: (
        c.goes_after(wall, card) and wall in walls(c.worse, card)
    ),
    "BEST and later MOVE would have cleared a way for OWN": lambda c, later, card: (
        later in c.sequel and way(then(c.better, later), card) < way(c.now, card)
    ),
    r"OWN is shut in\. After BEST, MOVE can open a way out for it": lambda c, card, later: (
        later in c.sequel and c.in_line(opens, card) and way(c.now, card) == way(c.worse, card) == inf
    ),
    r"OWN was keeping THEIR in\. Now it can get out by SQUARE": lambda c, moved, card, square: (
        c.left(moved, square)
        and moved in walls(c.now, card)
        and needs(c.worse, card, square)
        and way(c.better, card) == inf
    ),
    r"OWN was keeping THEIR in\. Now it can go to SQUARE, and get out from there later": (
        lambda c, moved, card, square: (
            moved in walls(c.now, card)
            and c.needs_vacated(moved, card, square)
            and c.gets_out_by(card, square)
        )
    ),
    r"OWN was keeping THEIR in\. Now it can get moving, by SQUARE": lambda c, moved, card, square: (
        moved in walls(c.now, card) and c.needs_vacated(moved, card, square)
    ),
    r"OWN stood in the way of THEIR\. Now it has a shorter way out, by SQUARE": (
        lambda c, moved, card, square: (
            c.left(moved, square) and c.only_played(shortens, card) and needs(c.worse, card, square)
        )
    ),
    "OWN has left SQUARE, and now THEIR can use that square": lambda c, moved, square, card: c.needs_vacated(
        moved, card, square
    ),
    r"OWN has left SQUARE, so THEIR can go there without capturing it\. "
    "Being captured would have taken it off for free": lambda c, moved, square, card: (
        c.needs_vacated(moved, card, square) and can_capture(c.now, card, moved)
    ),
    r"OWN has left SQUARE\. Now THEIR can go there, which opens a way out for THEIR": (
        lambda c, moved, square, rival, card: (
            c.needs_vacated(moved, rival, square) and opens(c.worse, c.replies(rival, square)[0], card)
        )
    ),
    r"OWN has left SQUARE\. Now THEIR can go there, and make room for THEIR": (
        lambda c, moved, square, rival, card: (
            c.needs_vacated(moved, rival, square)
            and rival in walls(c.worse, card)
            and gap(c.worse, rival, card) == 1
        )
    ),
    r"OWN has left SQUARE\. From there THEIR can go after CARD, which shuts in THEIR": (
        lambda c, moved, square, rival, wall, card: (
            c.needs_vacated(moved, rival, square)
            and wall in walls(c.worse, card)
            and can_capture(c.replies(rival, square)[0], rival, wall)
        )
    ),
    r"OWN stood ready to block THEIR\. Now it can't": lambda c, moved, card: (
        any(blocks(c.now, then(c.now, move), card) for move in moves_of(c.now, moved))
        and not c.could_block(c.worse, card)
    ),
    "Now THEIR can reach the edge at SQUARE": lambda c, card, square: (
        c.helpful_reply(shortens, card, square, card) and steps(c.replies(card, square)[0], card) == 0
    ),
    "Now THEIR can go to SQUARE, on its way out": lambda c, card, square: c.helpful_reply(
        shortens, card, square, card
    ),
    "Now THEIR can get moving, by SQUARE": lambda c, card, square: (
        c.replies(card, square) and c.better.cards.get(square) == c.best[:2]
    ),
    "Now THEIR can move, and open a way out for THEIR": lambda c, rival, card: c.helpful_reply(
        opens, rival, None, card
    ),
    "Now THEIR can capture CARD, which shuts in THEIR": lambda c, rival, wall, card: (
        wall in walls(c.worse, card)
        and can_capture(c.worse, rival, wall)
        and not can_capture(c.better, rival, wall)
    ),
    "Now THEIR can head for the edge at SQUARE": lambda c, card, square: (
        c.is_sooner_out(c.played_line, c.better_line, card)
        and any(each.cards.get(square) == card and steps(each, card) == 0 for each in c.played_line)
    ),
    "Now THEIR has time to capture CARD, which shuts in THEIR": lambda c, rival, wall, card: (
        wall in walls(c.worse, card)
        and f"{rival}x{wall}" in c.refutation
        and f"{rival}x{wall}" not in c.sequel
    ),
    "Now SUIT have time to open a way out for THEIR, with THEIR": lambda c, suit, card, rival: (
        suit[0] == card[1]
        and c.in_refutation(opens, rival, None, card)
        and all(way(each, card) == inf for each in c.better_line[1:])
    ),
    "BEST would have taken SQUARE first": lambda c, square: c.better.cards.get(square) == c.best[:2],
    # The sentence before it is checked against both lines.
    "After BEST that would have taken longer": lambda c: bool(c.refutation),
    "BEST would have shut in THEIR": lambda c, card: c.only_better(shuts, card),
    "BEST would have stood in the way of THEIR": lambda c, card: (
        blocks(c.now, c.better, card) and not blocks(c.now, c.worse, card)
    ),
    "BEST would have been one move from shutting in THEIR": lambda c, card: (
        c.could_block(c.better, card, fully=True) and not c.could_block(c.worse, card, fully=True)
    ),
    "BEST would have been one move from blocking THEIR": lambda c, card: (
        c.could_block(c.better, card) and not c.could_block(c.worse, card)
    ),
    "BEST and later MOVE would have blocked THEIR": lambda c, later, card: (
        later in c.sequel and blocks(c.now, then(c.better, later), card)
    ),
    "BEST starts a plan to block THEIR, with OWN on SQUARE": lambda c, card, own, square: c.in_line(
        lambda before, after, card: blocks(before, after, card) and after.cards.get(square) == own, card
    ),
    "OWN is shut in, and BEST would have brought a higher card nearer to it": lambda c, card: (
        way(c.now, card) == way(c.worse, card) == inf
        and RANKS.index(c.best[0]) > RANKS.index(card[0])
        and gap(c.better, card, c.best[:2]) < gap(c.now, card, c.best[:2])
    ),
    "BEST starts OWN on its way to the edge at SQUARE": lambda c, card, square: (
        c.best[:2] == card
        and c.is_sooner_out(c.better_line, c.played_line, card)
        and any(where(each, card) == square and steps(each, card) == 0 for each in c.better_line)
    ),
    r"OWN is shut in\. After BEST, OWN can go on to capture CARD, which stands in its way": (
        lambda c, card, own, wall: (
            way(c.worse, card) == inf and wall in walls(c.better, card) and f"{own}x{wall}" in c.sequel
        )
    ),
    "PLAYED leads nowhere: with best play, OWN has to come back to SQUARE": lambda c, card, square: (
        c.left(card, square) and f"{card}-{square}" in c.refutation
    ),
    "Now THEIR can go to SQUARE, and get out from there later": lambda c, card, square: (
        c.replies(card, square) and c.gets_out_by(card, square)
    ),
    "After BEST it could go to SQUARE only by capturing, which would take a card off for free": (
        lambda c, square: (
            where(c.better, c.best[:2]) == square
            and any(where(each, c.best[:2]) is None for each in options(c.better, c.rivals))
        )
    ),
    "After BEST, expect OWN to be captured, so that it need not be taken off": lambda c, card: any(
        move.endswith("x" + card) for move in c.sequel
    ),
    "BEST would have helped SUIT to catch up with SUIT": lambda c, suit, leader: (
        {suit[0], leader[0]} <= set(c.rivals)
        and race(c.better, suit[0]) < race(c.worse, suit[0]) > race(c.now, leader[0])
    ),
    "Watch CARD in the play that follows, and compare the play after BEST": lambda c, card: (
        steps(c.now, card) > 0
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
    r"BEST leaves THEIR alone\. Capturing it would take (\d) turns? off SUIT' race": (
        lambda c, card, turns, suit: (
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
    "Another move wins at once": FAULTS["BEST would have won at once"],
    "Another move does more to get OWN to the edge": lambda c, card: way(c.better, card) < way(c.worse, card),
    "Another move does more to clear a way out for OWN": lambda c, card: (
        way(c.better, card) < way(c.worse, card)
        or any(c.clears(wall, card) or c.goes_after(wall, card) for wall in walls(c.worse, card))
        or FAULTS["OWN is shut in, and BEST would have brought a higher card nearer to it"](c, card)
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
