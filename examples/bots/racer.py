"""A bot on the code9cli library. It looks one move ahead, and minds which of its cards are walled in."""

import sys

import code9cli as c9

RANKS = "A23456789"
FILES = "abcdef"


def race(cards: dict[str, str], suit: str) -> float:
    """Roughly how many turns the suit needs: one for each card and each step, and more for each wall."""
    turns = 0.0
    for square, card in cards.items():
        if card[1] == suit:
            file, row = FILES.index(square[0]), int(square[1])
            lanes = [
                [f"{other}{row}" for other in FILES[:file]],
                [f"{other}{row}" for other in FILES[file + 1 :]],
                [f"{square[0]}{other}" for other in range(1, row)],
                [f"{square[0]}{other}" for other in range(row + 1, 7)],
            ]
            turns += 1 + min(sum(cost(card, cards.get(step)) for step in lane) for lane in lanes)
    return turns


def cost(card: str, in_the_way: str | None) -> float:
    is_wall = in_the_way is not None and RANKS.index(in_the_way[0]) >= RANKS.index(card[0])
    return 1.8 if is_wall else 0.6


def choose(position: c9.Position) -> str:
    me, *rivals = position.order

    def lead(move: str) -> float:
        cards = position.play(move).cards
        return min(race(cards, rival) for rival in rivals) - race(cards, me)

    return max(position.legal_moves(), key=lead)


for line in sys.stdin:
    match line.split():
        case ["c9i", *_]:
            print("ready racer", flush=True)
        case ["go", word, *_]:
            print("move", choose(c9.Position(word)), flush=True)
        case ["quit"]:
            break
