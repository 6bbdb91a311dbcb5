"""The built-in players and the levels of `play`. With the same dice, each plays the same moves."""

import re
from random import Random

from code9cli.arena.game import Player, RefereedGame
from code9cli.game.moves import is_exit
from code9cli.game.race import greedy_moves, race_length


def pick(dice: Random, moves: list[int]) -> int:
    """Not `choice`: only `random` is promised to give the same numbers in every Python."""
    return moves[int(dice.random() * len(moves))]


class RandomPlayer:
    def __init__(self, dice: Random) -> None:
        self._dice = dice

    def choose(self, game: RefereedGame) -> int:
        return pick(self._dice, game.board.legal_moves())


class GreedyPlayer:
    def __init__(self, dice: Random) -> None:
        self._dice = dice

    def choose(self, game: RefereedGame) -> int:
        return pick(self._dice, greedy_moves(game.board))


class EnginePlayer:
    """`seconds` cuts a search short on a slow machine, at the price of repeatable games."""

    def __init__(self, nodes: int, seconds: float | None = None) -> None:
        from code9cli.engine.engine import Engine

        self._engine = Engine()
        self._nodes = nodes
        self._seconds = seconds

    def choose(self, game: RefereedGame) -> int:
        return self._engine.choose(game.start, game.moves, nodes=self._nodes, seconds=self._seconds)


LEVELS = range(1, 7)
DEFAULT_LEVEL = 2
NODES = {3: 1, 4: 1, 5: 5_000, 6: 1_000_000}
"""The search of each level that has one. However few the nodes, every move is looked at once."""
MOST_SECONDS = 3.0
_COMPUTER = re.compile(r"computer(?::([0-9]))?", re.IGNORECASE)


def computer_name(level: int) -> str:
    return f"computer:{level}"


def level_of(name: str) -> int | None:
    """The level that a seat's name stands for, or None for a person."""
    found = _COMPUTER.fullmatch(name.strip())
    level = int(found[1] or DEFAULT_LEVEL) if found else None
    return level if level in LEVELS else None


def computer(level: int, dice: Random, seconds: float | None = MOST_SECONDS) -> Player:
    if level not in NODES:
        return Beginner(dice) if level == 1 else GreedyPlayer(dice)
    engine = EnginePlayer(NODES[level], seconds)
    return Distracted(engine, dice) if level == 3 else engine


class Distracted:
    """On most turns it only counts the race. That fills the wide gap between greedy and any search."""

    _LAPSES = 0.6

    def __init__(self, player: Player, dice: Random) -> None:
        self._player, self._dice = player, dice

    def choose(self, game: RefereedGame) -> int:
        return (GreedyPlayer(self._dice) if self._dice.random() < self._LAPSES else self._player).choose(game)


class Beginner:
    """Plays as a child does at first: likes to take a card off, never retreats, and sees nobody else."""

    _PURPOSE = 0.25  # the share of turns on which it does the obvious thing

    def __init__(self, dice: Random) -> None:
        self._dice = dice

    def choose(self, game: RefereedGame) -> int:
        board, suit = game.board, game.board.mover()
        now, races = race_length(board, suit), {}
        for move in board.legal_moves():
            origin = board.make(move)
            races[move] = race_length(board, suit)
            board.unmake(move, origin)
        exits = [move for move in races if is_exit(move)]
        onward = [move for move in races if races[move] < now]
        level = [move for move in races if races[move] <= now]
        if now <= 2 or self._dice.random() < self._PURPOSE:
            return pick(self._dice, exits or onward or level or list(races))
        return pick(self._dice, level or list(races))
