"""Proves that a suit wins within so many of its own turns, against all the other players together.

It is a depth-limited AND/OR search with iterative deepening, a transposition table and the history
heuristic. A win is claimed only when every defence is answered, or `_is_unstoppable` shows that none
matters. All other pruning is of the attacker's lines, so it can miss a win but never invent one.
"""

# mypyc: compile

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.engine.search import MOVE_BITS, NO_MOVE, take_best
from code9cli.engine.state import MAX_PLIES, SUIT_KEYS, SearchState
from code9cli.game.board import MAX_MOVES, NOBODY, SUIT_OF, Mailbox
from code9cli.game.cards import GONE
from code9cli.game.moves import PASS, victim_of
from code9cli.game.race import STEPS_LEFT, progress, race_length

UNPROVEN: Final = 127
_MAX_DETOURS: Final = 6
_FEW_MOVES: Final = 2


@final
class Prover:
    """Works on the state's present position, and proves nothing once the state's budget is spent."""

    def __init__(self, state: SearchState, slots: i64) -> None:
        self.state = state
        self._last_slot: i64 = slots - 1
        self._table = vec[i64]([0] * (2 * slots))
        self._history = vec[i64]([0] * (PASS + 1))
        self._moves = vec[i64]([0] * (MAX_MOVES * (MAX_PLIES + 1)))
        self._attacker: i64 = 0
        self._expects_captures = False
        self._salt: i64 = 0

    def fewest_turns(self, suit: i64) -> i64:
        """The fewest turns in which the suit was proven to win, or UNPROVEN."""
        board = self.state.board
        if board.winner != NOBODY:
            return 0 if board.winner == suit else UNPROVEN
        race = race_length(board, suit)
        most = min(race + _MAX_DETOURS, MAX_PLIES // board.players - 1)
        self._set_attacker(suit, False)
        turns = self._first_win(race, most)
        if self._rival_may_have_to_capture():
            self._set_attacker(suit, True)
            sooner = self._first_win(1, min(most, turns - 1))
            if sooner != UNPROVEN:
                return sooner
            self._set_attacker(suit, False)
        return turns

    def winning_line(self, turns: i64) -> list[int]:
        """The main line of the win that `fewest_turns` has just proven, as far as the budget allows."""
        return self._line(turns, 0)

    def _set_attacker(self, suit: i64, expects_captures: bool) -> None:
        self._attacker = suit
        self._expects_captures = expects_captures
        self._salt = SUIT_KEYS[suit] >> 1 if expects_captures else SUIT_KEYS[suit]

    def _first_win(self, fewest: i64, most: i64) -> i64:
        for turns in range(fewest, most + 1):
            if self._wins(turns, 0):
                return turns
        return UNPROVEN

    def _rival_may_have_to_capture(self) -> bool:
        """Whether a rival might soon have no move but to capture the suit's cards, which helps it."""
        board = self.state.board
        for seat in range(board.players):
            if board.suits[seat] != self._attacker:
                harmless: i64 = 0
                for index in range(board.generate(board.suits[seat], self._moves, 0)):
                    if not self._captures_attacker(self._moves[index]):
                        harmless += 1
                if harmless <= _FEW_MOVES:
                    return True
        return False

    def _captures_attacker(self, move: i64) -> bool:
        return SUIT_OF[victim_of(move)] == self._attacker

    def _line(self, turns: i64, ply: i64) -> list[int]:
        state = self.state
        board = state.board
        if board.winner != NOBODY or (state.stopped and ply > 0):
            return []
        attacks = board.mover() == self._attacker
        start = ply * MAX_MOVES
        end = self._list_moves(start, self._probe() & MOVE_BITS)
        chosen: i64 = NO_MOVE
        for index in range(start, end):
            move = take_best(self._moves, index, end)
            origin = state.make(move)
            quick = self._wins(turns - 1, ply + 1)
            state.unmake(move, origin)
            # The attacker needs a move that wins in time. A defender wants one that delays the win.
            if quick == attacks:
                chosen = move
                break
        if chosen == NO_MOVE:
            if attacks:
                return []
            chosen = self._moves[start] & MOVE_BITS
        origin = state.make(chosen)
        line: list[int] = [chosen]
        line += self._line(turns - 1 if attacks else turns, ply + 1)
        state.unmake(chosen, origin)
        return line

    def _list_moves(self, start: i64, hash_move: i64) -> i64:
        board = self.state.board
        end = board.generate(board.mover(), self._moves, start)
        if end == start:
            self._moves[start] = PASS  # in a deadlock the turns just run out
            return start + 1
        for index in range(start, end):
            move = self._moves[index]
            priority = progress(board, move) * 1024 + self._history[move]
            if move == hash_move:
                priority = 1 << 20
            elif self._captures_attacker(move):
                priority -= 4096
            self._moves[index] = priority * 8192 + move
        return end

    def _wins(self, turns: i64, ply: i64) -> bool:
        state = self.state
        board = state.board
        if board.winner != NOBODY:
            return board.winner == self._attacker
        race = race_length(board, self._attacker)
        needed = STEPS_LEFT[board.squares[self._attacker * 9 + 8]] if self._expects_captures else race
        if needed > turns:
            return False
        if race <= turns and _is_unstoppable(board, self._attacker, race):
            return True

        entry = self._probe()
        hash_move = entry & MOVE_BITS
        too_few = (entry >> 13) & 127
        enough = entry >> 20
        if turns >= enough or turns <= too_few:
            return turns >= enough

        attacks = board.mover() == self._attacker
        wins = not attacks
        start = ply * MAX_MOVES
        end = self._list_moves(start, hash_move)
        for index in range(start, end):
            move = take_best(self._moves, index, end)
            if (
                attacks
                and not self._expects_captures
                and move != PASS
                and race - progress(board, move) >= turns
            ):
                continue
            if state.stopped:
                return False
            origin = state.make(move)
            wins = self._wins(turns - 1 if attacks else turns, ply + 1)
            state.unmake(move, origin)
            if wins == attacks:
                hash_move = move
                self._history[move] += (4096 - self._history[move]) >> 4
                break
            self._history[move] -= self._history[move] >> 4
        if wins:
            enough = turns
        elif state.stopped:
            return False
        else:
            too_few = turns
        key = state.key ^ self._salt
        slot = (key & self._last_slot) * 2
        self._table[slot] = key
        self._table[slot + 1] = enough << 20 | too_few << 13 | hash_move
        return wins

    def _probe(self) -> i64:
        """The table's entry: `turns that are enough << 20 | turns that are too few << 13 | best move`."""
        key = self.state.key ^ self._salt
        slot = (key & self._last_slot) * 2
        if self._table[slot] == key:
            return self._table[slot + 1]
        return UNPROVEN << 20 | NO_MOVE


def _is_unstoppable(board: Mailbox, suit: i64, race: i64) -> bool:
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


def _cards(board: Mailbox, suit: i64) -> i64:
    count: i64 = 0
    for card in range(suit * 9, suit * 9 + 9):
        if board.squares[card] != GONE:
            count += 1
    return count


def _fewest_possible(board: Mailbox, rival: i64) -> i64:
    """No fewer turns will do for a rival whose cards the winner never captures, though other rivals may."""
    if board.players == 2:
        return race_length(board, rival)
    # Each helper captures at most one card before each of the rival's turns, and the 9 goes by itself.
    helpers = board.players - 2
    nine = STEPS_LEFT[board.squares[rival * 9 + 8]]
    return max(nine, (nine + _cards(board, rival) - 1 + helpers) // (helpers + 1))
