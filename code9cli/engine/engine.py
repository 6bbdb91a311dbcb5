"""The engine: best moves, chances and proven wins.

    engine = Engine()                                    # one for each game or record
    found = engine.analyse(start, moves, nodes=100_000, lines=3, include=played)
    found.best, found.scores["H"], found.win, found.lines[0].moves, found.included
    move = engine.choose(start, moves, seconds=0.05)     # only the move, fitted to how the rivals play

`start` is a `Board`, which is never changed, and `moves` are the codes of the legal moves played from it.
From them the engine knows the repetitions and the quiet rounds that draw a game.

Effort is `nodes` (moves made), `seconds`, or whichever ends first. Every legal move is looked at once,
however small the effort. With `nodes` alone, the same calls on a new `Engine` give the same answers on any
machine and in both builds. An `Engine` remembers its earlier searches in tables of fixed size. Ctrl-C raises
`KeyboardInterrupt` at once and leaves the engine usable.

Scores are expected shares of the game in thousandths: a win is `WHOLE`, and a draw is shared equally. Only a
proven or finished game is given as `WHOLE`. See `results` for the fields, and `facts` for what can be said of
a position without a search.
"""

from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Final, NamedTuple

from code9cli.engine.alphabeta import AlphaBeta
from code9cli.engine.evaluation import Evaluator, apportion
from code9cli.engine.mcts import Mcts
from code9cli.engine.opponent_model import estimate_racers
from code9cli.engine.prover import UNPROVEN, Prover
from code9cli.engine.search import NO_MOVE, Candidate, Search
from code9cli.engine.state import SearchState
from code9cli.engine.weights import Weights, fitted_weights
from code9cli.game.board import NOBODY, Board
from code9cli.game.cards import SUITS

WHOLE: Final = 1000
"""What the players' scores add up to."""


class Win(NamedTuple):
    """`suit` wins in at most `turns` of its own turns, whatever all the others do together.

    The turns are counted from the position analysed. The proof rests on the rules alone, which know no draw
    by repetition.
    """

    suit: str
    turns: int


class Line(NamedTuple):
    """A legal move, the play expected after it, and what it is worth."""

    moves: tuple[int, ...]
    scores: dict[str, int]
    """Each player's expected score once the first move is played."""
    win: Win | None
    """What is proven once the first move is played. If the mover wins, that move is one of the turns."""


class Analysis(NamedTuple):
    lines: tuple[Line, ...]
    """Best first. Empty when the rules have ended the game."""
    included: Line | None
    """The line of the move given as `include`, searched as deeply as the best. It may be among `lines`."""
    scores: dict[str, int]
    """The best line's scores, or the result of a finished game."""
    win: Win | None
    """What is proven of the position, for any player. None in a finished game."""
    nodes: int

    @property
    def best(self) -> int | None:
        return self.lines[0].moves[0] if self.lines else None


Clock = Callable[[], float]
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
        legal = SearchState(start, moves).board.legal_moves()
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
        state = SearchState(start, moves)
        board = state.board
        legal = board.legal_moves()
        if include is not None and include not in legal:
            raise ValueError("the move to include is not legal")
        if not legal:
            return Analysis((), None, final_scores(board), None, 0)
        if adapt and board.players > 2:
            state.racers = estimate_racers(start, moves)

        def allow(hundredths: int) -> None:
            deadline = None if seconds is None else began + seconds * hundredths / 100
            state.allow(min(nodes, _ENDLESS) * hundredths // 100, make_alarm(self._clock, deadline))

        lines = max(1, min(lines, len(legal)))
        search, prover = self._tools_for(state)
        allow(100)
        search.begin(state, lines, NO_MOVE if include is None else include)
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
        return Analysis(tuple(found[:lines]), included, scores, win, state.nodes)

    def _tools_for(self, state: SearchState) -> tuple[Search, Prover]:
        order = state.board.order
        if self._tools is None or self._tools[0] != order:
            method = AlphaBeta if len(order) == 2 else Mcts
            self._tools = (
                order,
                method(Evaluator(state.board, self._weights(len(order))), state),
                Prover(state),
            )
        _, search, prover = self._tools
        prover.state = state
        return search, prover


_WORTH_PROVING = 830


def final_scores(board: Board) -> dict[str, int]:
    if board.winner != NOBODY:
        return _won_by(board, SUITS[board.winner])
    return dict(zip(board.order, apportion([1] * board.players, WHOLE), strict=True))


def _won_by(board: Board, winner: str) -> dict[str, int]:
    return {suit: WHOLE if suit == winner else 0 for suit in board.order}


def unproven_lines(board: Board, candidates: list[Candidate]) -> list[Line]:
    return [_unproven(board, candidate) for candidate in candidates]


def _unproven(board: Board, candidate: Candidate) -> Line:
    moves, shares = candidate
    scores = apportion(calibrated(shares), WHOLE)
    if WHOLE in scores:
        _, runner_up = sorted((share, seat) for seat, share in enumerate(shares))[-2]
        scores[scores.index(WHOLE)] -= 1
        scores[runner_up] += 1
    return Line(tuple(moves), dict(zip(board.order, scores, strict=True)), None)


def favourite(line: Line) -> str | None:
    """The suit, if any, that is so far ahead that a proof is worth looking for."""
    return next((suit for suit, score in line.scores.items() if score >= _WORTH_PROVING), None)


def prove(prover: Prover, suit: str | None) -> Win | None:
    if suit is None:
        return None
    turns = prover.fewest_turns(SUITS.index(suit))
    return None if turns == UNPROVEN else Win(suit, turns)


def with_proofs(prover: Prover, found: list[Line], win: Win | None) -> tuple[list[Line], Win | None]:
    """The lines with what can be proven of each, best first, and what is then proven of the position."""
    board = prover.state.board
    mover = SUITS[board.mover()]
    proven = {}
    loss = win if win is not None and win.suit != mover else None
    if win is not None and loss is None and (moves := prover.winning_line(win.turns)):
        proven[moves[0]] = Line(tuple(moves), _won_by(board, mover), win)
    for line in found:
        if line.moves[0] not in proven:
            proven[line.moves[0]] = _prove_line(prover, line, loss)

    def merit(line: Line) -> tuple[int, int]:
        turns = 0 if line.win is None else line.win.turns
        return -line.scores[mover], turns if line.scores[mover] == WHOLE else 0

    ranked = sorted(proven.values(), key=merit)
    best = ranked[0].win
    return ranked, best if best is not None and best.suit == mover else loss


def _prove_line(prover: Prover, line: Line, loss: Win | None) -> Line:
    state = prover.state
    mover = SUITS[state.board.mover()]
    origin = state.make(line.moves[0])
    win = prove(prover, favourite(line) if loss is None else loss.suit)
    state.unmake(line.moves[0], origin)
    if win is not None and win.suit == mover:
        win = Win(mover, win.turns + 1)
    win = min(filter(None, [win, loss]), default=None)
    return line if win is None else Line(line.moves, _won_by(state.board, win.suit), win)


# The hundredths of each seat's distance from an even share that hold, when the leader has 0, 10 ... 100%.
# They are read from benchmarks/engine_chances.py: see docs/engine.md.
_HOLDS = {
    2: (75, 75, 75, 75, 75, 75, 75, 80, 86, 92, 100),
    3: (40, 40, 40, 40, 40, 48, 64, 80, 93, 100, 100),
    4: (50, 50, 50, 50, 58, 74, 92, 100, 100, 100, 100),
}


def calibrated(shares: list[int]) -> list[int]:
    """Numbers in proportion to the corrected shares."""
    players, total = len(shares), sum(shares)
    tenth, rest = divmod(max(shares) * 10, total + 1)
    below, above = _HOLDS[players][tenth : tenth + 2]
    holds = below * (total - rest) + above * rest
    return [share * players * holds + total * (100 * total - holds) for share in shares]


def make_alarm(clock: Clock, deadline: float | None) -> Callable[[], bool]:
    def has_rung() -> bool:
        return deadline is not None and clock() >= deadline

    return has_rung
