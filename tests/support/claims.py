"""Checks each kind of reason on the grid, with none of the engine's or the review's code."""

from math import inf
from typing import NamedTuple

from code9cli import Position

RANKS = "A23456789"


def grid_of(position):
    return {(ord(square[0]) - 97, int(square[1]) - 1): card for square, card in position.cards.items()}


def steps(position, card):
    ((x, y),) = [square for square, there in grid_of(position).items() if there == card]
    return min(x, y, 5 - x, 5 - y)


def race(position, suit):
    return sum(1 + steps(position, card) for card in position.cards.values() if card[1] == suit)


def explore(position, card):
    """The steps of the card's shortest way out, or else the set of cards that wall it in."""
    grid = grid_of(position)
    front = {square for square, there in grid.items() if there == card}
    assert front, f"{card} is not on the grid"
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


def way(position, card):
    """The steps out: none for a card that has gone, and endless for one that is shut in."""
    found = explore(position, card) if card in position.cards.values() else 0
    return found if isinstance(found, int) else inf


def walls(position, card):
    return explore(position, card) if way(position, card) == inf else set()


def distance(position, one, other):
    (x, y), (u, v) = (at for at, card in grid_of(position).items() if card in (one, other))
    return abs(x - u) + abs(y - v)


def can_shut(position, suit, card):
    order, grid = str(position).split(":")
    turned = Position(f"{order[order.index(suit) :]}{order[: order.index(suit)]}:{grid}")
    return way(position, card) < inf and any(walls(turned.play(move), card) for move in turned.legal_moves())


class Case(NamedTuple):
    """For what is good about a move, `best` is the move played."""

    now: Position
    played: str
    best: str
    earlier: tuple = ()
    sequel: tuple = ()
    """The rest of the better line."""

    @property
    def worse(self):
        return self.now.play(self.played)

    @property
    def better(self):
        return self.now.play(self.best)

    def is_own(self, card):
        return card[1] == self.now.turn

    def is_rivals(self, card):
        return card[1] in self.now.order[1:]

    def gain(self, move):
        return race(self.now, self.now.turn) - race(self.now.play(move), self.now.turn)

    def shuts(self, after, card):
        return way(self.now, card) < way(after, card) == inf

    def hinders(self, after, card):
        return way(self.now, card) < way(after, card) < inf

    def opens(self, after, card):
        return way(after, card) < way(self.now, card) == inf

    def eases(self, after, card):
        return way(after, card) < way(self.now, card) < inf

    def clears(self, wall, card):
        return self.is_own(card) and wall in walls(self.now, card) and self.best.endswith("x" + wall)

    def approaches(self, wall, card):
        mover = self.best[:2]
        can_take = RANKS.index(mover[0]) > RANKS.index(wall[0]) and mover[1] != wall[1]
        return wall in walls(self.now, card) and can_take and distance(self.better, mover, wall) == 1

    def answered(self):
        """The case of the reply to the move played."""
        return self._replace(now=self.worse)

    def ways_round(self, later, card):
        """The card's way out before and after each time that the better line has this move."""
        before = self.better
        for move in self.sequel:
            after = before.play(move)
            if move == later and before.turn == self.now.turn:
                yield way(before, card), way(after, card)
            before = after


# By kind: which move each of its words must be, if any, and what must be true.
FAULTS = {
    "missed-win": ("best", lambda c, best: c.better.result == f"{c.now.turn}-wins"),
    "deadlock": ("played", lambda c, move: c.worse.result == "draw"),
    "repeats": ("played", lambda c, move: c.worse in c.earlier),
    "missed-repeat": ("best", lambda c, best: c.better in c.earlier),
    "gift": (
        "",
        lambda c, card, turns: (
            c.is_rivals(card)
            and c.played.endswith("x" + card)
            and race(c.now, card[1]) - race(c.worse, card[1]) == int(turns)
        ),
    ),
    "rescue": (
        "",
        lambda c, card: c.is_rivals(card) and c.played.endswith("x" + card) and walls(c.now, card),
    ),
    "retreat": ("played", lambda c, move: c.gain(move) < 0),
    "missed-exit": ("played best", lambda c, move, best: c.gain(move) == 0 and best.endswith("off")),
    "idle": ("played best", lambda c, move, best: c.gain(move) == 0 < c.gain(best)),
    "shuts-in": (
        "played",
        lambda c, move, card, *named: (
            c.is_own(card) and c.shuts(c.worse, card) and walls(c.worse, card) == set(named)
        ),
    ),
    "hinders": ("played", lambda c, move, card: c.is_own(card) and way(c.now, card) < way(c.worse, card)),
    "allows-shut": (
        "",
        lambda c, reply, card: c.is_own(card) and c.answered().shuts(c.worse.play(reply), card),
    ),
    "allows-hinder": (
        "",
        lambda c, reply, card: c.is_own(card) and c.answered().hinders(c.worse.play(reply), card),
    ),
    "still-inside": (
        "- best",
        lambda c, card, best: best[:2] == card != c.played[:2] and steps(c.better, card) < steps(c.now, card),
    ),
    "missed-opening": ("best", lambda c, best, card: c.is_own(card) and c.opens(c.better, card)),
    "missed-shortcut": ("best", lambda c, best, card: c.is_own(card) and c.eases(c.better, card)),
    "missed-wall": (
        "- - best",
        lambda c, card, wall, best: c.clears(wall, card) and wall in walls(c.worse, card),
    ),
    "missed-approach": ("- - best", lambda c, card, wall, best: c.is_own(card) and c.approaches(wall, card)),
    "frees": ("played", lambda c, move, card: c.is_rivals(card) and c.opens(c.worse, card)),
    "eases": ("played", lambda c, move, card: c.is_rivals(card) and c.eases(c.worse, card)),
    "missed-capture": (
        "- - best",
        lambda c, card, wall, best: (
            c.is_own(card)
            and best.endswith("x" + wall)
            and distance(c.now, card, wall) == 1
            and RANKS.index(wall[0]) >= RANKS.index(card[0])
        ),
    ),
    "missed-chase": (
        "best",
        lambda c, best, card: (
            c.is_rivals(card)
            and steps(c.now, card) > 0
            and distance(c.better, best[:2], card) < distance(c.now, best[:2], card)
        ),
    ),
    "closes": ("played", lambda c, move, card: c.is_own(card) and c.shuts(c.worse, card)),
    "could-wait": ("played best", lambda c, move, best: move.endswith("off")),
    "missed-detour": (
        "- best",
        lambda c, card, best: (
            best[:2] == card and c.eases(c.better, card) and way(c.now, card) > steps(c.now, card)
        ),
    ),
    "plan-opening": (
        "best",
        lambda c, best, later, card: (
            c.is_own(card) and any(after < before for before, after in c.ways_round(later, card))
        ),
    ),
    "plan-block": (
        "best",
        lambda c, best, later, card: (
            c.is_rivals(card) and any(after > before for before, after in c.ways_round(later, card))
        ),
    ),
    "allows-opening": (
        "",
        lambda c, reply, card: c.is_rivals(card) and c.answered().opens(c.worse.play(reply), card),
    ),
    "missed-shut": ("best", lambda c, best, card: c.is_rivals(card) and c.shuts(c.better, card)),
    "missed-hinder": ("best", lambda c, best, card: c.is_rivals(card) and c.hinders(c.better, card)),
    "missed-threat": (
        "best",
        lambda c, best, card: c.is_rivals(card) and can_shut(c.better, c.now.turn, card),
    ),
    "allows": (
        "- best",
        lambda c, reply, best: reply in c.worse.legal_moves() and reply not in c.better.legal_moves(),
    ),
    "general": ("best", lambda c, best: best != c.played),
}
MERITS = {
    "wins": lambda c: c.better.result == f"{c.now.turn}-wins",
    "shuts": lambda c, card: c.is_rivals(card) and c.shuts(c.better, card),
    "blocks": lambda c, card: c.is_rivals(card) and c.hinders(c.better, card),
    "opens": lambda c, card: c.is_own(card) and c.opens(c.better, card),
    "escapes": lambda c, card: (
        c.best[:2] == card and any(can_shut(c.now, suit, card) for suit in c.now.order[1:])
    ),
    "clears": Case.clears,
    "approaches": Case.approaches,
    "threatens": lambda c, card: c.is_rivals(card) and can_shut(c.better, c.now.turn, card),
    "exits": lambda c: c.best.endswith("off"),
    "advances": lambda c: c.gain(c.best) > 0,
    "holds": lambda c, card: c.is_rivals(card) and any(map(c.is_own, walls(c.better, card))),
    "waits": lambda c: c.gain(c.best) <= 0,
}


def is_true(reason, case):
    kind, *words = str(reason).split()
    if kind in MERITS:
        return words[0] == case.best and MERITS[kind](case, *words[1:])
    moves, holds = FAULTS[kind]
    named = zip(moves.split(), words, strict=False)
    return all(which == "-" or word == getattr(case, which) for which, word in named) and holds(case, *words)
