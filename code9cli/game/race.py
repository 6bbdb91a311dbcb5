"""Distances to the edge: race lengths, shortest ways out, and the greedy choice of move.

A suit's *race* is its cards on the grid plus their steps to an edge. A card's *way out* leads to an edge over
empty squares and lower cards of any suit: it captures those of other suits, and its own leave before it does.
A card with no way out is *shut in*. Sets of squares are bitboards.
"""

# mypyc: compile

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.game.board import ADJACENT, RANK_OF, STEPS_TO_EDGE, Mailbox
from code9cli.game.cards import EMPTY, GONE
from code9cli.game.moves import CAPTURE, OFF, PASS, card_of, target_of

EVERY_SQUARE: Final = 0xFFFFFFFFF
EDGE: Final = 0b111111_100001_100001_100001_100001_111111
_FILE_A: Final = 0b000001_000001_000001_000001_000001_000001
_FILE_F: Final = _FILE_A << 5

NO_WAY: Final = -1

STEPS_LEFT: Final = vec[i64]([1 + STEPS_TO_EDGE[square] for square in range(36)] + [0])
"""The turns that a card on each square needs on an empty grid; none if it is GONE."""


def race_length(board: Mailbox, suit: i64) -> i64:
    turns: i64 = 0
    for card in range(suit * 9, suit * 9 + 9):
        turns += STEPS_LEFT[board.squares[card]]
    return turns


def progress(board: Mailbox, move: i64) -> i64:
    """What a legal move takes off the mover's race: 1, 0 or -1."""
    if move == PASS:
        return 0
    target = target_of(move)
    if target >= CAPTURE:
        target = board.squares[target - CAPTURE]
    elif target == OFF:
        target = GONE
    return STEPS_LEFT[board.squares[card_of(move)]] - STEPS_LEFT[target]


def greedy_moves(board: Mailbox) -> list[int]:
    """The legal moves that leave the mover the best lead in the race. A win comes before all."""
    mover = board.mover()
    rivals: list[int] = [board.suits[seat] for seat in range(board.players) if seat != board.seat]
    leads: dict[int, tuple[bool, int]] = {}
    for move in board.legal_moves():
        origin = board.make(move)
        nearest: int = min([race_length(board, rival) for rival in rivals])
        leads[move] = board.winner == mover, nearest - race_length(board, mover)
        board.unmake(move, origin)
    best = max(leads.values(), default=None)
    return [move for move, lead in leads.items() if lead == best]


def cards_left(board: Mailbox, suit: int) -> list[int]:
    """The suit's cards on the grid, in the order in which they must leave."""
    return [card for card in range(suit * 9, suit * 9 + 9) if board.squares[card] != GONE]


def around(squares: i64) -> i64:
    """The squares next to any of these."""
    sideways = (squares & ~_FILE_F) << 1 | (squares & ~_FILE_A) >> 1
    return (sideways | squares << 6 | squares >> 6) & EVERY_SQUARE


def way_length(square: i64, passable: i64) -> i64:
    """The fewest steps from `square` to an edge over `passable` squares, by flood fill, or NO_WAY."""
    reached: i64 = 1 << square
    steps: i64 = 0
    while reached & EDGE == 0:
        # No reached square is on an edge, so no shift wraps round a row.
        wider = reached | (reached << 1 | reached >> 1 | reached << 6 | reached >> 6) & passable
        if wider == reached:
            return NO_WAY
        reached = wider
        steps += 1
    return steps


def steps_out(board: Mailbox, card: i64) -> i64:
    """The length of a card's shortest way out: 0 on an edge or off the grid, and NO_WAY if it is shut in."""
    square = board.squares[card]
    return 0 if square == GONE else way_length(square, _passable(board, card))


def shut_in_by(board: Mailbox, card: i64) -> list[int]:
    """The cards that wall in a card with no way out; none if it has one."""
    if steps_out(board, card) != NO_WAY:
        return []
    passable = _passable(board, card)
    region: i64 = 1 << board.squares[card]
    border = ADJACENT[board.squares[card]]
    while border & passable != 0:
        region |= border & passable
        border = around(region) & ~region
    return [wall for wall in range(36) if border >> board.squares[wall] & 1]


def _passable(board: Mailbox, card: i64) -> i64:
    squares: i64 = 0
    for square in range(36):
        there = board.cells[square]
        if there == EMPTY or RANK_OF[there] < RANK_OF[card]:
            squares |= 1 << square
    return squares
