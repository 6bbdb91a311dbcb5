"""Generated games for the reading benchmark: ours, and chess for the peers."""

import random
from pathlib import Path

import code9cli as c9
from code9cli.game.board import Mailbox
from code9cli.game.cards import SUIT_NAMES
from code9cli.game.deal import seeded_deal
from code9cli.game.moves import CAPTURE, MOVE_NAMES, is_exit
from code9cli.record.record import start_record

CHESS_PLIES = 80
_NAMES = ["Ana", "Budi", "Zoë", "Dmitri", "Chen", "Farah"]


def write_code9(path: Path, games: int) -> int:
    """Distinct seeded games for two. Returns the moves."""
    moves = 0
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for number in range(games):
            record = _code9_game(f"benchmark/{number}")
            file.write(c9.dumps(record))
            moves += len(record.moves)
    return moves


def write_reviewed(path: Path, games: int, distinct: int = 100) -> None:
    """The same games with a review, repeated after `distinct`, since reviewing is slow."""
    texts = [c9.dumps(c9.annotate(_code9_game(f"benchmark/{each}"), nodes=50)) for each in range(distinct)]
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(texts[number % distinct] for number in range(games))


def _code9_game(seed: str) -> c9.Record:
    """Random moves that lean to exits and captures, which gives games of the natural length."""
    dice = random.Random(seed)
    order, grid = seeded_deal(seed, 2)
    board, moves = Mailbox(order, grid), []
    while len(moves) < 120 and (legal := board.legal_moves()):
        eager = [move for move in legal if is_exit(move)] or [move for move in legal if move & CAPTURE]
        move = dice.choice(eager if eager and dice.random() < 0.88 else legal)
        board.make(move)
        moves.append(MOVE_NAMES[move])
    names = {SUIT_NAMES[suit]: name for suit, name in zip(order, dice.sample(_NAMES, 2), strict=True)}
    return start_record({"Order": order, "Seed": seed} | names).play(*moves)


def write_chess(path: Path, games: int, distinct: int = 500) -> int:
    """Random games of 80 plies, repeated after `distinct`, since neither peer caches. Returns the moves."""
    texts = [_chess_game(number) for number in range(min(games, distinct))]
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(texts[number % len(texts)] for number in range(games))
    return games * CHESS_PLIES


def _chess_game(seed: int) -> str:
    import chess.pgn

    dice = random.Random(seed)
    board = chess.Board()
    while board.ply() < CHESS_PLIES:
        board.push(dice.choice(list(board.legal_moves)))
        if board.is_game_over():
            board.reset()
    game = chess.pgn.Game.from_board(board)
    game.headers["White"], game.headers["Black"] = dice.sample(_NAMES, 2)
    return game.accept(chess.pgn.StringExporter()) + "\n\n"
