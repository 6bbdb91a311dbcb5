import pytest

from code9cli.engine.evaluation import CERTAIN, Evaluator
from code9cli.engine.mcts import Mcts
from code9cli.engine.network import fitted_network
from code9cli.engine.state import SearchState
from code9cli.game.board import Mailbox
from code9cli.game.deal import seeded_deal

SMALL, LARGE = 3_000, 1_000_000


def searched(board, max_size, racers=0):
    state = SearchState(board, [])
    state.racers[1] = racers
    search = Mcts(Evaluator(board, fitted_network(board.players), 1), state, 1024, max_size)
    state.allow(3_000, lambda: False)
    search.begin(state, 2, [])
    search.run()
    return search, state


@pytest.mark.parametrize(("players", "racers"), [(3, 0), (4, 0), (3, 8)])
def test_a_full_tree_is_recycled_and_the_search_goes_on(players, racers):
    board = Mailbox(*seeded_deal("recycled", players))
    (small, state), (large, _) = searched(board, SMALL, racers), searched(board, LARGE, racers)
    assert state.nodes >= 3_000
    assert len(small._tree) < 2 * SMALL < large._size
    assert sorted(small.ranking()) == sorted(board.legal_moves())
    assert sum(small.visits().values()) > sum(large.visits().values()) / 2

    line, chances, _ = small.estimate(large.ranking()[0])
    assert chances == pytest.approx(large.estimate(large.ranking()[0])[1], abs=CERTAIN / 20)
    for move in line:
        assert board.is_legal(move)
        board.make(move)
