"""The built-in players and the levels of `play`. With the same seed, each plays the same moves."""

from random import Random

from code9cli.arena.game import Player, RefereedGame
from code9cli.game.board import MAX_MOVES
from code9cli.game.moves import card_of, is_exit, move_code
from code9cli.game.race import greedy_moves, progress, race_length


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


NODES = {3: 1, 4: 1, 5: 5_000, 6: 1_000_000}
"""The search of each level that has one. However few the nodes, every move is looked at once."""
MAX_SECONDS = 3.0


def computer(level: int, dice: Random, seconds: float | None = MAX_SECONDS) -> Player:
    if level not in NODES:
        return Beginner(dice) if level == 1 else Racer(dice)
    engine = EnginePlayer(NODES[level], seconds)
    return MixedPlayer(engine, dice) if level == 3 else engine


class Beginner:
    """Level 1. Likes to take a card off, never steps back by choice, and ignores the other suits."""

    _RACING_RATE = 0.25  # the share of turns on which it shortens its race

    def __init__(self, dice: Random) -> None:
        self._dice = dice

    def choose(self, game: RefereedGame) -> int:
        board, legal = game.board, game.board.legal_moves()
        exits = [move for move in legal if is_exit(move)]
        onward = [move for move in legal if progress(board, move) > 0]
        not_back = [move for move in legal if progress(board, move) >= 0]
        if race_length(board, board.mover()) <= 2 or self._dice.random() < self._RACING_RATE:
            return pick(self._dice, exits or onward or not_back or legal)
        return pick(self._dice, not_back or legal)


class Racer:
    """Level 2. Plays as `greedy` does until it gets stuck, and then lets the engine free its cards.

    While stuck, it puts no card back on a square that it has left, if it has any other move.
    """

    _PATIENCE = 3  # the turns without progress after which it is stuck

    def __init__(self, dice: Random) -> None:
        self._dice = dice

    def choose(self, game: RefereedGame) -> int:
        reversals = _reversals(game)
        greedy = [move for move in greedy_moves(game.board) if move not in reversals]
        if greedy and (len(reversals) < self._PATIENCE or progress(game.board, greedy[0]) > 0):
            return pick(self._dice, greedy)
        from code9cli.engine.engine import Engine

        lines = Engine().analyse(game.start, game.moves, nodes=1, lines=MAX_MOVES).lines
        return min((line.moves[0] for line in lines), key=reversals.count)


def _reversals(game: RefereedGame) -> list[int]:
    """The step that would undo each of the mover's moves since its race was last at a new low."""
    board, suit = game.start.copy(), game.board.mover()
    shortest, reversals = race_length(board, suit), list[int]()
    for move in game.moves:
        mover, origin = board.mover(), board.make(move)
        if race_length(board, suit) < shortest:
            shortest, reversals = race_length(board, suit), []
        elif mover == suit:
            reversals.append(move_code(card_of(move), origin))
    return reversals


class MixedPlayer:
    """Level 3. Plays as level 2 on most turns, which fills the wide gap between that and any search."""

    _RACING_RATE = 0.6

    def __init__(self, engine: Player, dice: Random) -> None:
        self._engine, self._dice = engine, dice

    def choose(self, game: RefereedGame) -> int:
        return (Racer(self._dice) if self._dice.random() < self._RACING_RATE else self._engine).choose(game)
