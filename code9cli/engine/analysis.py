"""The engine's front: shares the effort between search and proof."""

from collections.abc import Callable, Sequence
from time import perf_counter

from code9cli.engine.alarm import Clock, make_alarm
from code9cli.engine.crowd import Crowd
from code9cli.engine.duel import Duel
from code9cli.engine.evaluation import Evaluator
from code9cli.engine.findings import favourite, final_scores, prove, unproven_lines, with_proofs
from code9cli.engine.haste import rivals_haste
from code9cli.engine.proof import Prover
from code9cli.engine.results import Analysis
from code9cli.engine.search import NO_MOVE, Search
from code9cli.engine.trail import Trail
from code9cli.engine.weights import Weights, fitted_weights
from code9cli.game.board import Board
from code9cli.game.cards import SUITS

DEFAULT_NODES = 100_000
"""The effort when neither nodes nor seconds are given."""
_ENDLESS = 1 << 60
# The hundredths of the effort spent by the end of each search and of the proof after it. The first, short
# stage saves most of the effort in a game that is plainly won.
_STAGES = ((5, 12), (78, 94))


class Engine:
    """Searches the positions of one game.

    `clock` is what `seconds` are measured by. `weights` gives the evaluation for a number of players: it is
    there for fitting and benchmarks.
    """

    def __init__(
        self, clock: Clock = perf_counter, weights: Callable[[int], Weights | None] = fitted_weights
    ) -> None:
        self._weights = weights
        self._clock = clock
        self._tools: tuple[str, Search, Prover] | None = None

    def choose(
        self,
        start: Board,
        moves: Sequence[int] = (),
        *,
        nodes: int | None = None,
        seconds: float | None = None,
    ) -> int:
        """The best move against these rivals, at once if it is the only one.

        Raises ValueError if the game is over.
        """
        legal = Trail(start, moves).board.legal_moves()
        if not legal:
            raise ValueError("the game is over")
        if len(legal) == 1:
            return legal[0]
        return self.analyse(start, moves, nodes=nodes, seconds=seconds, adapt=True).lines[0].moves[0]

    def analyse(
        self,
        start: Board,
        moves: Sequence[int] = (),
        *,
        nodes: int | None = None,
        seconds: float | None = None,
        lines: int = 1,
        include: int | None = None,
        adapt: bool = False,
    ) -> Analysis:
        """Search the position after `moves` for its best `lines` moves, and for the worth of `include`.

        With `adapt`, a search for three or four expects rivals who have only raced so far to go on so.
        Raises ValueError if `include` is not legal there.
        """
        began = self._clock()
        if nodes is None:
            nodes = DEFAULT_NODES if seconds is None else _ENDLESS
        trail = Trail(start, moves)
        board = trail.board
        legal = board.legal_moves()
        if include is not None and include not in legal:
            raise ValueError("the move to include is not legal")
        if not legal:
            return Analysis((), None, final_scores(board), None, 0)
        if adapt and board.players > 2:
            trail.haste = rivals_haste(start, moves)

        def allow(hundredths: int) -> None:
            deadline = None if seconds is None else began + seconds * hundredths / 100
            trail.allow(min(nodes, _ENDLESS) * hundredths // 100, make_alarm(self._clock, deadline))

        lines = max(1, min(lines, len(legal)))
        search, prover = self._tools_for(trail)
        allow(100)
        search.begin(trail, lines, NO_MOVE if include is None else include)
        compares = lines > 1 or include is not None
        win = None
        for searched, proven in _STAGES:
            allow(searched)
            search.run()
            allow(proven)
            found = unproven_lines(board, search.candidates())
            win = win or prove(prover, favourite(found[0]))
            if win is not None and win.suit == SUITS[board.mover()] and not compares:
                break
        allow(100)
        if win is None and not (compares and any(map(favourite, found))):
            search.run()
            found = unproven_lines(board, search.candidates())
        scores = found[0].scores
        if win is not None or compares:
            found, win = with_proofs(prover, found, win)
        # The best line found may be a proven loss although the position is not.
        if win is not None or found[0].win is None:
            scores = found[0].scores
        included = next((line for line in found if line.moves[0] == include), None)
        return Analysis(tuple(found[:lines]), included, scores, win, trail.nodes)

    def _tools_for(self, trail: Trail) -> tuple[Search, Prover]:
        order = trail.board.order
        if self._tools is None or self._tools[0] != order:
            method = Duel if len(order) == 2 else Crowd
            self._tools = (
                order,
                method(Evaluator(trail.board, self._weights(len(order))), trail),
                Prover(trail),
            )
        _, search, prover = self._tools
        prover.trail = trail
        return search, prover
