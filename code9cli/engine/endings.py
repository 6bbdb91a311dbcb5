"""Wins that need no search."""

# mypyc: compile

from mypy_extensions import i64

from code9cli.engine.ways import STEPS_LEFT, race_length
from code9cli.game.board import Board
from code9cli.game.cards import GONE


def walks_home(board: Board, suit: i64, race: i64) -> bool:
    """Whether the suit has only to take its cards off, and no rival can possibly finish first.

    Nothing can stop a card on an edge from leaving, and capturing it only saves the suit a turn.
    `race` is the suit's `race_length`.
    """
    if race != _cards(board, suit):
        return False
    rival_turns = race
    seat = board.seat
    for _ in range(board.players):
        rival = board.suits[seat]
        if rival == suit:
            rival_turns -= 1  # those who sit after the suit get a turn fewer
        elif _fewest_possible(board, rival) <= rival_turns:
            return False
        seat = (seat + 1) % board.players
    return True


def _cards(board: Board, suit: i64) -> i64:
    count: i64 = 0
    for card in range(suit * 9, suit * 9 + 9):
        if board.squares[card] != GONE:
            count += 1
    return count


def _fewest_possible(board: Board, rival: i64) -> i64:
    """No fewer turns will do for a rival whose cards the winner never captures, though other rivals may."""
    if board.players == 2:
        return race_length(board, rival)
    # Each helper captures at most one card before each of the rival's turns, and the 9 goes by itself.
    helpers = board.players - 2
    nine = STEPS_LEFT[board.squares[rival * 9 + 8]]
    return max(nine, (nine + _cards(board, rival) - 1 + helpers) // (helpers + 1))
