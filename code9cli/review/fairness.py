"""Finds deals that give no seat a clear lead and, for two, are unlikely to end in a draw."""

from collections.abc import Iterator
from functools import cache
from itertools import count

from code9cli.engine.chances import WHOLE, draw_chance
from code9cli.engine.engine import Engine
from code9cli.engine.evaluation import CERTAIN, Evaluator
from code9cli.engine.network import fitted_network
from code9cli.game.board import Mailbox
from code9cli.game.cards import SUITS
from code9cli.game.deal import seeded_deal

# All in thousandths.
_MARGINS = {2: 150, 3: 40, 4: 40}
"""The most by which any seat's chances may exceed an even share."""
_MAX_DRAW = 520
"""Many deals for two are level because nobody can win. Below this, more and more are a win for one suit."""
# Nodes, and the slack allowed to so short a search. Most deals fail at a glance, so only the few that pass
# one search are worth the next.
_GLANCE = (1, 10)
_SEARCHES = ((200, 10), (1_000, 0))


def fair_seed(seed: str, players: int) -> str:
    """The first of `seed`, `seed+1`, `seed+2` and so on whose deal is fair.

    The other deals of a batch have `/` where these have `+`, so no two of them can come to the same seed.
    """
    return next(candidate for candidate, board in _promising(seed, players) if _is_fair(board))


def _promising(seed: str, players: int) -> Iterator[tuple[str, Mailbox]]:
    """The candidates that look fair at a glance."""
    glancer = Engine()
    evaluator = Evaluator(_board_of(seed, players), fitted_network(players), 1)
    for number in count():
        candidate = f"{seed}+{number}" if number else seed
        board = _board_of(candidate, players)
        if (players > 2 or _looks_fair(evaluator, board)) and _passes(glancer, board, *_GLANCE):
            yield candidate, board


def _looks_fair(evaluator: Evaluator, board: Mailbox) -> bool:
    """So few deals for two are fair that even the shortest search of each would take too long."""
    evaluator.evaluate_with_draw(board)
    weaker = min(evaluator.chances[0], evaluator.chances[1]) * WHOLE // CERTAIN
    draw = draw_chance(weaker, evaluator.draw_share * WHOLE // CERTAIN)
    return WHOLE // 2 - weaker <= _MARGINS[2] and draw <= _MAX_DRAW


def _is_fair(board: Mailbox) -> bool:
    engine = Engine()  # a new one, so that a deal is fair or not whatever came before it
    return all(_passes(engine, board, nodes, slack) for nodes, slack in _SEARCHES)


def _passes(engine: Engine, board: Mailbox, nodes: int, slack: int) -> bool:
    found = engine.analyse(board, nodes=nodes)
    lead = max(found.scores.values()) - WHOLE // board.players
    return lead <= _MARGINS[board.players] + slack and (found.draw or 0) <= _MAX_DRAW + slack


def _board_of(seed: str, players: int) -> Mailbox:
    """The deal with its suits renamed, since an engine starts afresh for each order of play."""
    order, grid = seeded_deal(seed, players)
    return Mailbox(SUITS[:players], grid.translate(_renaming(order)))


@cache
def _renaming(order: str) -> bytes:
    suits = order + "".join(suit for suit in SUITS if suit not in order)
    return bytes(suits.index(SUITS[card // 9]) * 9 + card % 9 for card in range(36)).ljust(256)
