import pytest

from code9cli.engine.engine import Engine
from code9cli.engine.opponent_model import ALWAYS, estimate_racers
from code9cli.game.board import Mailbox
from code9cli.game.deal import seeded_deal
from code9cli.game.race import progress


def opening(players, rounds, dawdlers=(), seed="haste"):
    start = Mailbox(*seeded_deal(seed, players))
    board, moves = start.copy(), []
    for _ in range(rounds * players):
        pick = min if board.seat in dawdlers else max
        moves.append(pick(board.legal_moves(), key=lambda move: progress(board, move)))
        board.make(moves[-1])
    return start, moves, board


@pytest.mark.parametrize("players", [3, 4])
def test_rivals_who_keep_racing_are_more_and_more_expected_to(players):
    early, late = (list(estimate_racers(*opening(players, rounds)[:2])) for rounds in (0, 6))
    assert early == [0] + [ALWAYS // 3] * (players - 1)
    assert late[0] == 0
    assert all(ALWAYS // 2 < racers < ALWAYS for racers in late[1:])


def test_each_rival_is_judged_by_their_own_moves():
    _, racer, dawdler = estimate_racers(*opening(3, 5, dawdlers=[2])[:2])
    assert racer > ALWAYS // 2
    assert dawdler == 0


@pytest.mark.parametrize(
    ("players", "dawdlers", "differs"), [(3, (), True), (4, (), True), (4, (1, 2, 3), False)]
)
def test_only_play_among_racers_adapts(players, dawdlers, differs):
    def adapts(seed):
        start, moves, _ = opening(players, 5, dawdlers, seed)
        return Engine().choose(start, moves, nodes=300) != Engine().analyse(start, moves, nodes=300).best

    assert any(map(adapts, "abcdefghijkl")) == differs


def test_analyse_expects_racers_only_when_told_to():
    start, moves, _ = opening(3, 2)
    default, thinkers, racers = (
        Engine().analyse(start, moves, nodes=300, racers=rates)
        for rates in (None, [0, 0, 0], [0, ALWAYS, ALWAYS])
    )
    assert default == thinkers != racers
