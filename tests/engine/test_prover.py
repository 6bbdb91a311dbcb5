"""Proofs against brute force, which uses neither the engine nor the fast board."""

from functools import cache
from random import Random

import pytest

from code9cli.engine.chances import WHOLE
from code9cli.engine.engine import Engine, Win
from code9cli.engine.prover import UNPROVEN, Prover
from code9cli.engine.state import SearchState
from code9cli.game.board import Mailbox
from code9cli.game.cards import EMPTY, SUITS
from code9cli.game.grid import format_position, parse_position
from code9cli.game.moves import MOVE_NAMES
from support import naive_rules

successors = cache(naive_rules.successors)
FORCED_CAPTURE = "HS:9H8S......../9D........../......2C..../....3CAH4C../......5C..../..........9S"


@cache
def wins(word, suit, turns):
    order, grid = word.split(":")
    for player in order:
        if "9" + player not in grid:
            return player == suit
    after = successors(word).values() if turns else ()
    if order[0] == suit:
        return any(wins(each, suit, turns - 1) for each in after)
    return bool(after) and all(wins(each, suit, turns) for each in after)


def fewest_turns(word, suit, most):
    return next((turns for turns in range(most + 1) if wins(word, suit, turns)), None)


def small_position(seed, players):
    """A few cards crowded together, so that they block and capture each other."""
    dice = Random(seed)
    order = "".join(dice.sample(SUITS, players))
    suits = [SUITS.index(suit) for suit in order]
    cards = [suit * 9 + 8 for suit in suits]
    cards += dice.sample([suit * 9 + rank for suit in suits for rank in range(8)], 2)
    idle = [suit * 9 + rank for suit in range(4) if suit not in suits for rank in (3, 8)]
    cards += dice.sample(idle, min(len(idle), 3))
    grid = [EMPTY] * 36
    for card, square in zip(cards, dice.sample([0, 1, 2, 6, 7, 8, 12, 13, 14], len(cards)), strict=True):
        grid[square] = card
    return format_position(order, bytes(grid))


def proven_turns(word, suit, nodes=20_000):
    state = SearchState(Mailbox(*parse_position(word)), [])
    state.allow(nodes, lambda: False)
    turns = Prover(state, 4096).fewest_turns(SUITS.index(suit))
    return None if turns == UNPROVEN else turns


@pytest.mark.parametrize(("players", "positions", "most"), [(2, 40, 4), (3, 40, 3), (4, 30, 2)])
def test_short_wins_are_those_of_brute_force(players, positions, most):
    proofs = 0
    for seed in range(positions):
        word = small_position(seed, players)
        for suit in word[:players]:
            turns = proven_turns(word, suit, nodes=3_000)
            if turns is not None and turns > most:
                turns = None
            assert turns == fewest_turns(word, suit, most), (word, suit)
            proofs += turns is not None
    assert proofs > positions // 3


def test_a_forced_capture_shortens_the_race():
    assert fewest_turns(FORCED_CAPTURE, "S", 2) == 1
    found = Engine().analyse(Mailbox(*parse_position(FORCED_CAPTURE)), nodes=2_000)
    assert found.win == found.lines[0].win == Win("S", 1)
    assert found.scores == {"H": 0, "S": WHOLE}


def test_rivals_may_shorten_each_others_races():
    # Spades need 2 turns and Hearts 3, but Diamonds can capture Hearts' ace.
    word = "DHS:AH2H......../3D........../....9D....../............/............/9H....8S..9S"
    assert not wins(word, "S", 2)
    assert proven_turns(word, "S") is None


@pytest.mark.parametrize("nodes", [100, 300, 3000])
@pytest.mark.parametrize("players", [2, 3])
def test_every_claim_of_an_analysis_is_true(players, nodes):
    claims = 0
    for seed in range(25):
        word = small_position(seed, players)
        found = Engine().analyse(Mailbox(*parse_position(word)), nodes=nodes, lines=3)
        assert (WHOLE in found.scores.values()) == (found.win is not None) or not found.lines
        if found.win is not None and found.win.turns <= 4:
            assert wins(word, *found.win), word
            claims += 1
        for line in found.lines:
            if line.win is not None and line.win.turns <= 4:
                after = successors(word)[MOVE_NAMES[line.moves[0]]]
                assert wins(after, line.win.suit, line.win.turns - (line.win.suit == word[0])), word
                claims += 1
    assert claims >= 5


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_proven_win_is_played_out_in_time(players):
    played = 0
    for seed in range(12):
        board = Mailbox(*parse_position(small_position(seed, players)))
        engine, dice = Engine(), Random(seed)
        win = engine.analyse(board, nodes=500).win
        if win is None:
            continue
        turns = 0
        while not board.is_over():
            attacks = SUITS[board.mover()] == win.suit
            board.make(engine.choose(board, nodes=500) if attacks else dice.choice(board.legal_moves()))
            turns += attacks
            assert turns <= win.turns
        assert board.result() == win.suit + "-wins"
        played += 1
    assert played > 3
