"""Finds deals that give no seat a clear lead."""

from itertools import count

from code9cli.engine.chances import WHOLE
from code9cli.engine.engine import Engine
from code9cli.game.board import NOBODY, Mailbox
from code9cli.game.cards import SUITS
from code9cli.game.deal import seeded_deal
from code9cli.game.referee import Referee

_MARGINS = {2: 150, 3: 40, 4: 40}
"""The most by which any seat's chances may exceed an even share, in thousandths."""
# Nodes, and the slack allowed to so short a search. Most deals are lopsided at a glance, so only the few
# that pass one search are worth the next.
_GLANCE = (1, 10)
_SEARCHES = ((200, 10), (1_000, 0))


def fair_seed(seed: str, players: int) -> str:
    """The first of `seed`, `seed+1`, `seed+2` and so on whose deal is level.

    The other deals of a batch have `/` where these have `+`, so no two of them can come to the same seed.
    """
    glancer = Engine()
    for number in count():
        candidate = f"{seed}+{number}" if number else seed
        board = _in_one_order(*seeded_deal(candidate, players))
        if _is_level(glancer, board, *_GLANCE):
            # A new engine, so that a deal is fair or not whatever came before it.
            searcher = Engine()
            is_level = all(_is_level(searcher, board, nodes, slack) for nodes, slack in _SEARCHES)
            if is_level and (players > 2 or _gets_won(board)):
                break
    return candidate


def _is_level(engine: Engine, board: Mailbox, nodes: int, slack: int) -> bool:
    lead = max(engine.analyse(board, nodes=nodes).scores.values()) - WHOLE // board.players
    return lead <= _MARGINS[board.players] + slack


def _gets_won(start: Mailbox) -> bool:
    """A level deal for two is often a stand-off, which a quick game shows."""
    engine, board, referee, moves = Engine(), start.copy(), Referee(start), list[int]()
    while not board.is_over():
        moves.append(engine.choose(start, moves, nodes=1))
        board.make(moves[-1])
        if referee.observe(board):
            return False
    return board.winner != NOBODY


def _in_one_order(order: str, grid: bytes) -> Mailbox:
    """The same deal with its suits renamed, since an engine starts afresh for each order of play."""
    suits = order + "".join(suit for suit in SUITS if suit not in order)
    renamed = bytes(suits.index(SUITS[card // 9]) * 9 + card % 9 for card in grid)
    return Mailbox(SUITS[: len(order)], renamed)
