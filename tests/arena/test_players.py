from itertools import groupby
from random import Random

import pytest

import code9cli as c9
from code9cli.arena.game import RefereedGame, play_out
from code9cli.arena.players import Beginner, GreedyPlayer, computer
from code9cli.game.moves import PASS, card_of
from code9cli.record.names import DEFAULT_LEVEL

# Hearts' ace is shut in by its own cards, and no move shortens their race.
SHUT_IN = "HS:..5H....7H9H/4HAH9C....../..9D......../....7D....../..8CAS6D..../....5C....9S"


def played(record, *players):
    game = RefereedGame(record)
    play_out(game, players)
    return game


def longest_shuffle(moves):
    """The most turns on end in which one card only goes between two squares."""
    repeats = (
        move == before != PASS and card_of(move) == card_of(between)
        for before, between, move in zip(moves, moves[1:], moves[2:], strict=False)
    )
    return 2 + max((len(list(run)) for is_repeat, run in groupby(repeats) if is_repeat), default=0)


@pytest.mark.parametrize("players", [2, 3])
def test_the_default_level_does_not_walk_a_card_to_and_fro_as_greedy_does(players):
    def longest(player):
        games = (
            played(c9.deal(str(seed), players=players), player, *[Beginner(Random(seed))] * (players - 1))
            for seed in range(25)
        )
        return max(longest_shuffle(game.moves[::players]) for game in games)

    assert longest(computer(DEFAULT_LEVEL, Random(0))) <= 3 < longest(GreedyPlayer(Random(0)))


@pytest.mark.parametrize("seed", range(5))
def test_the_default_level_frees_a_card_that_its_own_cards_shut_in(seed):
    record = c9.loads(f'[Position "{SHUT_IN}"] *')
    game = played(record, computer(DEFAULT_LEVEL, Random(seed)), GreedyPlayer(Random(seed)))
    assert "AH-off" in game.record().moves[: 2 * 7]


def test_a_player_who_only_counts_the_race_often_beats_the_default_level():
    games = (
        played(c9.deal(str(seed)), GreedyPlayer(Random(seed)), computer(DEFAULT_LEVEL, Random(seed)))
        for seed in range(60)
    )
    assert sum(game.board.winner == game.board.suits[0] for game in games) >= 18
