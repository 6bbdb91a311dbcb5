"""The draws that end a game which the program runs itself. Records of people's games have no such limit."""

from collections import Counter

from code9cli.game.board import Mailbox

REPETITIONS = 3
QUIET_ROUNDS = 30


class Referee:
    """Watches one game from `board`'s present position."""

    def __init__(self, board: Mailbox) -> None:
        self._seen: Counter[tuple[int, bytes]] = Counter()
        self._cards = -1
        self._quiet_plies = 0
        self.observe(board)

    def observe(self, board: Mailbox) -> str | None:
        """Call after every move. Returns the `Termination` that draws the game, if one does."""
        self._quiet_plies += 1
        if board.on_grid != self._cards:
            self._cards = board.on_grid
            self._quiet_plies = 0
            self._seen.clear()
        position = (board.seat, board.grid())
        self._seen[position] += 1
        if self._seen[position] >= REPETITIONS:
            return "repetition"
        if self._quiet_plies >= QUIET_ROUNDS * board.players:
            return "move-limit"
        return None
