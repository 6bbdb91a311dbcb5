"""Searches every position of a game, and looks again at the moves that may deserve a mark."""

from collections.abc import Callable

from code9cli.engine.engine import Analysis, Engine, Win
from code9cli.game.board import NOBODY
from code9cli.game.cards import SUITS
from code9cli.game.moves import MOVE_BY_NAME, is_exit
from code9cli.game.position import board_at
from code9cli.game.referee import QUIET_ROUNDS, Referee
from code9cli.record.record import Record
from code9cli.review.outlook import Outlook, drawn, win_after, win_before
from code9cli.review.verdicts import BLUNDER, DUBIOUS, Turn

_IN_DOUBT = DUBIOUS // 2
# Efforts, as multiples of the first look. Each position adds one to the savings that second looks draw on.
_DEEPEST_LOOK = 4
_FIRST_SAVINGS = 8
_GLANCES_IN_A_LOOK = 8
_ROUNDS_REMEMBERED = QUIET_ROUNDS + 1


class Survey:
    """Works from the last position back, so that each search finds the sequel in the engine's table."""

    def __init__(self, record: Record, nodes: int) -> None:
        self._record = record
        self._nodes = nodes
        self._savings = _FIRST_SAVINGS
        self._engine = Engine()
        self._moves = [MOVE_BY_NAME[move] for move in record.moves]
        self.positions = list(record.positions())

    def run(self, on_position: Callable[[], None]) -> tuple[Outlook, list[Turn]]:
        """How the start stands, and every move of the main line."""
        outlook = self._ending()
        on_position()
        turns = []
        for ply in reversed(range(len(self._moves))):
            turns.append(self._examine(ply, outlook))
            outlook = turns[-1].before
            on_position()
        return outlook, _with_proofs_carried_on(outlook, turns[::-1])

    def _search(self, ply: int, nodes: int, lines: int = 1, include: int | None = None) -> Analysis:
        # The draw rules look only so far back, and replaying all of a very long game would be slow.
        players = len(self._record.order)
        first = max(0, ply // players - _ROUNDS_REMEMBERED) * players
        start = board_at(self.positions[first])
        return self._engine.analyse(start, self._moves[first:ply], nodes=nodes, lines=lines, include=include)

    def _ending(self) -> Outlook:
        if self._was_stopped_as_drawn():
            return drawn(self._record.order)
        found = self._search(len(self._moves), self._nodes)
        winner = board_at(self.positions[-1]).winner
        return Outlook(found.scores, found.win if winner == NOBODY else Win(SUITS[winner], 0))

    def _was_stopped_as_drawn(self) -> bool:
        if self._record.tags.get("Termination") not in ("repetition", "move-limit"):
            return False
        board = board_at(self._record.start)
        referee, ruling = Referee(board), None
        for move in self._moves:
            board.make(move)
            ruling = referee.observe(board)
        return ruling is not None

    def _examine(self, ply: int, after: Outlook) -> Turn:
        position, move = self.positions[ply], self._moves[ply]
        mover, is_forced = position.turn, len(position.legal_moves()) == 1
        hindsight = win_before(after.win, mover, is_forced)

        def judged(found: Analysis, known: Win | None) -> Turn:
            before = Outlook(found.scores, found.win).knowing(known).knowing(hindsight)
            return Turn(mover, move, is_forced, before, after, found)

        self._savings += 1
        turn = judged(self._search(ply, self._nodes), None)
        if is_forced:
            return turn
        fall = turn.before.scores[mover] - after.scores[mover]
        may_keep_a_win = turn.before.win is not None and fall > 0 and move != turn.best.moves[0]
        if fall >= _IN_DOUBT or may_keep_a_win:
            return judged(self._look_again(ply, lines=1), turn.before.win)
        if self._may_be_only_move(ply, turn):
            return judged(self._look_again(ply, lines=2), turn.before.win)
        return turn

    def _may_be_only_move(self, ply: int, turn: Turn) -> bool:
        # Taking a card off is what anyone would think of, so it earns no credit.
        if turn.move != turn.best.moves[0] or is_exit(turn.move) or turn.after.scores[turn.mover] < BLUNDER:
            return False
        glance = self._search(ply, self._nodes // _GLANCES_IN_A_LOOK + 1, lines=2)
        return turn._replace(found=glance).is_only_move

    def _look_again(self, ply: int, lines: int) -> Analysis:
        effort = min(self._savings, _DEEPEST_LOOK)
        self._savings -= effort
        return self._search(ply, effort * self._nodes, lines, include=self._moves[ply])


def _with_proofs_carried_on(outlook: Outlook, turns: list[Turn]) -> list[Turn]:
    """A proven win outlasts any move by the others, and any move of the winner's that was proven too."""
    carried = []
    for turn in turns:
        after = turn.after
        if outlook.win is not None and (outlook.win.suit != turn.mover or turn.is_forced):
            after = after.knowing(win_after(outlook.win, turn.mover))
        for line in (turn.best, turn.played):
            if line.moves[0] == turn.move:
                after = after.knowing(win_after(line.win, turn.mover))
        carried.append(turn._replace(before=outlook, after=after))
        outlook = after
    return carried
