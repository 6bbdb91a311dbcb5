"""A bot that searches the plain race with code9cli.Board: searcher.py [PLIES]"""

import sys

import code9cli as c9

PLIES = int(sys.argv[1]) if sys.argv[1:] else 3


def lead(board: c9.Board, me: str, rivals: list[str], plies: int) -> float:
    """How much shorter my race is than any rival's, if they all do their worst."""
    if board.result.endswith("wins"):
        return (100 + plies) * (1 if board.result[0] == me else -1)
    if plies == 0 or board.result == "draw":
        return min(map(board.race, rivals)) - board.race(me)
    pick = max if board.turn == me else min
    return pick(after(board, move, me, rivals, plies) for move in board.legal_moves())


def after(board: c9.Board, move: str, me: str, rivals: list[str], plies: int) -> float:
    board.push(move)
    found = lead(board, me, rivals, plies - 1)
    board.pop()
    return found


for line in sys.stdin:
    match line.split():
        case ["c9i", *_]:
            print("ready searcher", flush=True)
        case ["go", word, _time, *moves]:
            position = c9.Position(word)
            board, (me, *rivals) = c9.Board(position), position.order
            best, move = max((after(board, move, me, rivals, PLIES), move) for move in moves)
            print(f"info plies {PLIES} lead {best}")
            print("move", move, flush=True)
        case ["quit"]:
            break
