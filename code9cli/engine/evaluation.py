"""How well each player stands, from the cards left and their ways out."""

# mypyc: compile

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.engine.ways import EVERY_SQUARE, NO_WAY, way_length
from code9cli.game.board import STEPS_TO_EDGE, Board
from code9cli.game.cards import GONE

_SHARPNESS: Final = vec[i64]([1100, 1100, 1100, 1000, 750, 470, 310, 215, 160, 140])


@final
class Evaluator:
    def __init__(self) -> None:
        self.strengths = vec[i64]([0] * 4)
        self._at_least = vec[i64]([0] * 10)
        self._held = vec[i64]([0] * 4)

    def assess(self, board: Board) -> None:
        """Fill `strengths` for each seat of an unfinished game."""
        taken: i64 = 0
        for suit in range(4):
            self._held[suit] = 0
        for rank in range(8, -1, -1):
            for suit in range(4):
                bit: i64 = 1 << board.squares[suit * 9 + rank]
                taken |= bit
                self._held[suit] |= bit
            self._at_least[rank] = taken
        players: i64 = 0
        for seat in range(board.players):
            players |= self._held[board.suits[seat]]
        cards: i64 = 0
        for seat in range(board.players):
            own = board.suits[seat]
            mine = self._held[own]
            cost: i64 = 20 * ((seat - board.seat + board.players) % board.players)
            in_a_row = True
            lowest = True
            for order in range(9):
                square = board.squares[own * 9 + order]
                if square == GONE:
                    continue
                cards += 1
                steps = STEPS_TO_EDGE[square]
                cost += 100 + 37 * steps
                if steps == 0:
                    if in_a_row:
                        cost -= 22
                else:
                    in_a_row = False
                    passable = EVERY_SQUARE & ~self._at_least[order]
                    way = way_length(square, passable)
                    if way != NO_WAY:
                        cost += 44 * (way - steps)
                    else:
                        cost += 53 if way_length(square, passable | mine) != NO_WAY else 132
                        if way_length(square, passable | players & ~mine) != NO_WAY:
                            cost += 56
                        if lowest:
                            cost += 51
                lowest = False
            self.strengths[seat] = -cost
        sharpness = _SHARPNESS[cards // board.players]
        for seat in range(board.players):
            self.strengths[seat] = self.strengths[seat] * sharpness >> 7

    def lead(self, board: Board) -> i64:
        """The mover's strength less the other player's, in a game for two."""
        self.assess(board)
        return self.strengths[board.seat] - self.strengths[1 - board.seat]
