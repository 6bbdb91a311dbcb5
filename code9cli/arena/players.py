"""The built-in players. Each is made for one game; with the same dice it plays the same moves."""

from random import Random

from code9cli.arena.game import Game
from code9cli.game.greedy import greedy_moves


def pick(dice: Random, moves: list[int]) -> int:
    """Not `choice`: only `random` is promised to give the same numbers in every Python."""
    return moves[int(dice.random() * len(moves))]


class RandomPlayer:
    def __init__(self, dice: Random) -> None:
        self._dice = dice

    def choose(self, game: Game) -> int:
        return pick(self._dice, game.board.legal_moves())


class GreedyPlayer:
    def __init__(self, dice: Random) -> None:
        self._dice = dice

    def choose(self, game: Game) -> int:
        return pick(self._dice, greedy_moves(game.board))


class EnginePlayer:
    """`seconds` cuts a search short on a slow machine, at the price of repeatable games."""

    def __init__(self, nodes: int, seconds: float | None = None) -> None:
        from code9cli.engine import Engine

        self._engine = Engine()
        self._nodes = nodes
        self._seconds = seconds

    def choose(self, game: Game) -> int:
        return self._engine.choose(game.start, game.moves, nodes=self._nodes, seconds=self._seconds)
