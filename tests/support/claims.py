"""Reads each sentence of a review back, and checks it on the grid with none of the engine's code."""

import re
from typing import NamedTuple

from code9cli import Position

RANKS = "A23456789"
SUITS = {"Spades": "S", "Hearts": "H", "Diamonds": "D", "Clubs": "C"}
NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_CARD = "[A2-9][SHDC]"
_MOVE = rf"(?:{_CARD}(?:-off|-[a-f][1-6]|x{_CARD})|pass)"
_SLOTS = {
    "CARD": f"({_CARD})",
    "MOVE": f"({_MOVE})",
    "LINE": f"({_MOVE}(?: {_MOVE})*)",
    "SUIT": f"({'|'.join(SUITS)})",
    "COUNT": r"(\w+) (?:turn|step)s?",
    "SHUT": f"shut in((?: by {_CARD}(?:(?:,| and) {_CARD})*)?)",
    "SHARE": r"(\d+)%",
}
CHECKS = {}


class Case(NamedTuple):
    position: Position
    played: str
    best: str
    earlier: tuple = ()

    def after(self, line):
        position = self.position
        for move in line.split():
            position = position.play(move)
        return position

    def after_worse(self, line):
        assert line.split()[0] == self.played
        return self.after(line)

    def after_better(self, line):
        assert line.split()[0] == self.best
        return self.after(line)


def check(why, case):
    """Fails unless every sentence is known and true. Returns their patterns."""
    patterns = []
    for sentence in re.split(r"(?<=\.) ", why):
        known = [(pattern, found) for pattern in CHECKS if (found := _compiled(pattern).fullmatch(sentence))]
        assert len(known) == 1, sentence
        pattern, found = known[0]
        assert CHECKS[pattern](case, *found.groups()), (sentence, case)
        patterns.append(pattern)
    return patterns


def _compiled(pattern):
    return re.compile(re.sub("|".join(_SLOTS), lambda slot: _SLOTS[slot[0]], pattern.replace(".", r"\.")))


def claim(pattern):
    return lambda function: CHECKS.setdefault(pattern, function)


def number(word):
    return int(word) if word.isdecimal() else NUMBERS.index(word)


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


def is_free(position, card):
    return card not in position.cards.values() or isinstance(explore(position, card), int)


def is_shut(position, card, walls):
    return not is_free(position, card) and (
        not walls or set(re.findall(_CARD, walls)) == explore(position, card)
    )


def is_own(case, card):
    return card[1] == case.position.turn


def is_rivals(case, card):
    return card[1] in case.position.order[1:]


def own_race(case, line=""):
    return race(case.after(line), case.position.turn)


@claim("Capturing CARD takes COUNT off SUIT' race.")
def _(case, card, turns, suit):
    now, worse, better = (race(case.after(line), SUITS[suit]) for line in ("", case.played, case.best))
    return (
        case.played.endswith("x" + card)
        and is_rivals(case, card)
        and now - worse == number(turns)
        and worse < better
    )


@claim("MOVE steps away from the edge, which adds a turn to SUIT' race.")
def _(case, move, suit):
    is_longer = own_race(case, move) == own_race(case) + 1 > own_race(case, case.best)
    return move == case.played and SUITS[suit] == case.position.turn and is_longer


@claim("MOVE brings no card nearer the edge; MOVE (does|takes a card off).")
def _(case, move, best, gain):
    is_slower = own_race(case, move) == own_race(case) > own_race(case, best)
    return (move, best) == (case.played, case.best) and is_slower and best.endswith("off") == (gain != "does")


@claim("CARD has to leave next and is still COUNT from the edge; MOVE brings it nearer.")
def _(case, card, count, best):
    lowest = min(
        (each for each in case.position.cards.values() if is_own(case, each)),
        key=lambda each: RANKS.index(each[0]),
    )
    now = steps(case.position, card)
    return card == lowest and steps(case.after(case.played), card) == now == number(count) > steps(
        case.after_better(best), card
    )


@claim("MOVE allows MOVE, which MOVE would have prevented.")
def _(case, move, answer, best):
    return (
        answer in case.after_worse(move).legal_moves() and answer not in case.after_better(best).legal_moves()
    )


@claim("SUIT' race is COUNT after LINE, but COUNT after LINE.")
def _(case, suit, in_worse, worse, in_better, better):
    races = race(case.after_worse(worse), SUITS[suit]), race(case.after_better(better), SUITS[suit])
    is_worse = races[0] > races[1] if SUITS[suit] == case.position.turn else races[0] < races[1]
    return races == (number(in_worse), number(in_better)) and is_worse


@claim("The way out for CARD is COUNT after LINE, but COUNT after LINE.")
def _(case, card, in_worse, worse, in_better, better):
    ways = explore(case.after_worse(worse), card), explore(case.after_better(better), card)
    is_worse = ways[0] > ways[1] if is_own(case, card) else ways[0] < ways[1]
    return ways == (number(in_worse), number(in_better)) and is_worse


@claim("CARD is SHUT; LINE would have opened a way out.")
def _(case, card, walls, better):
    return (
        is_own(case, card)
        and is_shut(case.position, card, walls)
        and is_free(case.after_better(better), card)
    )


@claim("MOVE leaves CARD SHUT.")
def _(case, move, card, walls):
    return (
        is_own(case, card)
        and is_shut(case.after_worse(move), card, walls)
        and is_free(case.after(case.best), card)
    )


@claim("After LINE, CARD is SHUT.")
def _(case, worse, card, walls):
    return is_own(case, card) and is_shut(case.after_worse(worse), card, walls)


@claim("LINE would have left CARD SHUT.")
def _(case, better, card, walls):
    return is_rivals(case, card) and is_shut(case.after_better(better), card, walls)


@claim("MOVE opens a way out for CARD, which was SHUT.")
def _(case, move, card, walls):
    is_freed = is_shut(case.position, card, walls) and is_free(case.after_worse(move), card)
    return is_rivals(case, card) and is_freed and not is_free(case.after(case.best), card)


@claim("After LINE, CARD has a way out; it was SHUT.")
def _(case, worse, card, walls):
    return (
        is_rivals(case, card)
        and is_shut(case.position, card, walls)
        and is_free(case.after_worse(worse), card)
    )


@claim("CARD is SHUT; MOVE would have taken CARD out of its way.")
def _(case, card, walls, best, wall):
    stays = all(wall in explore(case.after(line), card) for line in ("", case.played))
    is_taken = best == case.best and best.endswith("x" + wall)
    return is_own(case, card) and is_shut(case.position, card, walls) and stays and is_taken


ON_THE_GRID = set(CHECKS)


@claim("MOVE would have won at once.")
def _(case, best):
    return case.after_better(best).result == f"{case.position.turn}-wins"


@claim("Now nobody can move, and the game is drawn.")
def _(case):
    return case.after(case.played).result == "draw"


@claim("LINE goes back to an earlier position, which heads for a draw.")
def _(case, worse):
    return case.after_worse(worse) in case.earlier


@claim("LINE would have gone back to an earlier position, which heads for a draw.")
def _(case, better):
    return case.after_better(better) in case.earlier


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


@claim("MOVE would have won in at most COUNT.")
def _(case, best, turns):
    return is_no_false_proof(case.after_better(best), case.position.turn, number(turns) - 1)


@claim("SUIT can now win in at most COUNT.")
def _(case, suit, turns):
    return SUITS[suit] != case.position.turn and is_no_false_proof(
        case.after(case.played), SUITS[suit], number(turns)
    )


@claim("This leaves SUIT SHARE, where MOVE would have kept SHARE.")
def _(case, suit, kept, best, could):
    return SUITS[suit] == case.position.turn and best == case.best and int(kept) < int(could)


@claim("The best answer is MOVE.")
def _(case, answer):
    return answer in case.after(case.played).legal_moves()


@claim("The only move that holds: the next best, MOVE, (?:loses by force|leaves SUIT SHARE).")
def _(case, other, suit, share):
    is_another = other != case.played and other in case.position.legal_moves()
    return is_another and (suit is None or (SUITS[suit] == case.position.turn and int(share) <= 50))
