from itertools import cycle
from random import Random

import pytest

import code9cli as c9
from code9cli.arena.game import RefereedGame, play_out
from code9cli.arena.players import Beginner, GreedyPlayer, RandomPlayer, computer
from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES
from code9cli.game.race import race_length
from code9cli.record.names import LEVELS, level_of

EMPTY_ROWS = "/............" * 4
CORNERS = c9.loads(f'[Position "HS:9H..........{EMPTY_ROWS}/..........9S"] *')
TO_AND_FRO = ["9H-b6", "9S-e1", "9H-a6", "9S-f1"]


class Script:
    def __init__(self, moves):
        self.moves = cycle(moves)

    def choose(self, game):
        return MOVE_BY_NAME[next(self.moves)]


def finished(record, players):
    game = RefereedGame(record)
    play_out(game, players)
    return game.record()


def test_the_third_occurrence_draws():
    record = finished(CORNERS, [Script(TO_AND_FRO)] * 2)
    assert (len(record.moves), record.result, record.tags["Termination"]) == (8, "draw", "repetition")


def test_moves_already_in_the_record_count_but_are_not_ruled_on():
    assert len(finished(CORNERS.play(*TO_AND_FRO), [Script(TO_AND_FRO)] * 2).moves) == 8
    assert not RefereedGame(CORNERS.play(*TO_AND_FRO * 2)).is_over()


def test_thirty_quiet_rounds_draw():
    hearts = Script(f"9H-{square}" for square in ["b6", "c6", "d6", "d5", "c5", "b5", "a5", "a6"])
    spades = Script(f"9S-{square}" for square in ["e1", "d1", "d2", "e2", "f2", "f1"])
    record = finished(CORNERS, [hearts, spades])
    assert (len(record.moves), record.result, record.tags["Termination"]) == (60, "draw", "move-limit")


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_win(level):
    for seed in range(5 if level < 3 else 1):
        assert MOVE_NAMES[computer(level, Random(seed), 0.2).choose(RefereedGame(CORNERS))] == "9H-off"


def test_the_beginner_never_retreats_by_choice():
    def check(game):
        move, suit = beginner.choose(game), game.board.mover()
        races = {}
        for legal in game.board.legal_moves():
            board = game.board.copy()
            board.make(legal)
            races[legal] = race_length(board, suit)
        assert races[move] <= max(race_length(game.board, suit), min(races.values()))

    beginner = Beginner(Random(1))
    for seed in range(5):
        game = RefereedGame(c9.deal(str(seed)))
        while not game.is_over():
            check(game)
            game.make(beginner.choose(game))


def test_the_beginner_stands_between_random_and_greedy():
    def wins(rival):
        records = (finished(c9.deal(str(n)), [Beginner(Random(n)), rival(Random(n))]) for n in range(40))
        return sum(record.result == f"{record.order[0]}-wins" for record in records)

    assert wins(GreedyPlayer) < 14
    assert wins(RandomPlayer) > 26


def test_a_name_gives_the_level():
    names = ["computer", "Computer:5", "computer:0", "computer:7", "Ana", "my computer"]
    assert [level_of(name) for name in names] == [2, 5, None, None, None, None]
