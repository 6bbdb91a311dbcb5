"""Plays the games of the engine's benchmarks, on deals that the fitting never sees."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from statistics import fmean, stdev
from time import process_time

from code9cli.engine.engine import Engine
from code9cli.game.board import NOBODY, Board
from code9cli.game.deal import seeded_deal
from code9cli.game.race import greedy_moves
from code9cli.game.referee import Referee

Player = Callable[[Board, list[int], Board], int]
"""Given the start, the moves since and the present position, gives a move."""


def rotations(deal: int, players: int, seed: str = "unseen") -> Iterator[Board]:
    """The deal with each suit in turn moving first."""
    order, grid = seeded_deal(f"{seed}/{deal}", players)
    return (Board(order[first:] + order[:first], grid) for first in range(players))


def play(start: Board, seats: Sequence[Player]) -> list[float]:
    """Each seat's share of the game."""
    board, referee = start.copy(), Referee(start)
    moves: list[int] = []
    while not board.is_over():
        moves.append(seats[board.seat](start, moves, board))
        board.make(moves[-1])
        if referee.observe(board):
            break
    if board.winner == NOBODY:
        return [1 / board.players] * board.players
    return [float(board.suits[seat] == board.winner) for seat in range(board.players)]


def engine_player(nodes: int | None = None, seconds: float | None = None, fitted: bool = True) -> Player:
    """Its time is processor time, so that a busy machine does not weaken it."""
    engine = Engine(process_time) if fitted else Engine(process_time, lambda _: None)
    return lambda start, moves, _: engine.choose(start, moves, nodes=nodes, seconds=seconds)


def greedy_player(dice: Random) -> Player:
    return lambda _start, _moves, board: dice.choice(greedy_moves(board))


def match(players: int, deals: int, hero: Callable[[], Player], others: Callable[[], Player]) -> str:
    """The hero's score from every seat of every deal, with a 95% interval in which a deal is one sample."""
    by_deal, draws = [], 0
    for deal in range(deals):
        start = next(rotations(deal, players))
        shares = []
        for seat in range(players):
            seats = [others()] * players
            seats[seat] = hero()
            shares.append(play(start, seats)[seat])
        by_deal.append(fmean(shares))
        draws += sum(0 < share < 1 for share in shares)
    margin = 1.96 * stdev(by_deal) / deals**0.5
    return f"{fmean(by_deal):.1%} ± {margin * 100:.1f} in {deals * players} games, {draws} drawn"
