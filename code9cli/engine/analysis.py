"""The engine's front: shares the effort between search and proof, and puts their findings together."""

from collections.abc import Sequence
from time import perf_counter

from code9cli.engine.alarm import Clock, make_alarm
from code9cli.engine.chances import apportion
from code9cli.engine.crowd import Crowd
from code9cli.engine.duel import Duel
from code9cli.engine.evaluation import Evaluator
from code9cli.engine.proof import UNPROVEN, Prover
from code9cli.engine.results import WHOLE, Analysis, Line, Win
from code9cli.engine.search import NO_MOVE, Candidate, Search
from code9cli.engine.trail import Trail
from code9cli.game.board import NOBODY, Board
from code9cli.game.cards import SUITS

DEFAULT_NODES = 100_000
"""The effort when neither nodes nor seconds are given."""
_ENDLESS = 1 << 60
_WORTH_PROVING = 700
# How much of the effort, in hundredths, is spent by the end of each stage.
_SEARCHED, _PROVEN, _ALL = 70, 92, 100


class Engine:
    """Searches the positions of one game. `clock` is what `seconds` are measured by."""

    def __init__(self, clock: Clock = perf_counter) -> None:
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
        """The best move, at once if it is the only one. Raises ValueError if the game is over."""
        legal = Trail(start, moves).board.legal_moves()
        if not legal:
            raise ValueError("the game is over")
        if len(legal) == 1:
            return legal[0]
        return self.analyse(start, moves, nodes=nodes, seconds=seconds).lines[0].moves[0]

    def analyse(
        self,
        start: Board,
        moves: Sequence[int] = (),
        *,
        nodes: int | None = None,
        seconds: float | None = None,
        lines: int = 1,
        include: int | None = None,
    ) -> Analysis:
        """Search the position after `moves` for its best `lines` moves, and for the worth of `include`.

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
            return Analysis((), None, _result(board), None, 0)

        def allow(hundredths: int) -> None:
            deadline = None if seconds is None else began + seconds * hundredths / 100
            trail.allow(min(nodes, _ENDLESS) * hundredths // 100, make_alarm(self._clock, deadline))

        lines = max(1, min(lines, len(legal)))
        search, prover = self._tools_for(trail)
        allow(_SEARCHED)
        search.begin(trail, lines, NO_MOVE if include is None else include)
        search.run()
        allow(_PROVEN)
        found = [_unproven(board, candidate) for candidate in search.candidates()]
        win = _prove(prover, _favourite(found[0]))
        allow(_ALL)
        if win is None and not any(map(_favourite, found[1:])):
            search.run()
            found = [_unproven(board, candidate) for candidate in search.candidates()]
        else:
            found, win = _with_proofs(prover, found, win)
        included = next((line for line in found if line.moves[0] == include), None)
        return Analysis(tuple(found[:lines]), included, found[0].scores, win, trail.nodes)

    def _tools_for(self, trail: Trail) -> tuple[Search, Prover]:
        order = trail.board.order
        if self._tools is None or self._tools[0] != order:
            method = Duel if len(order) == 2 else Crowd
            self._tools = order, method(Evaluator(), trail), Prover(trail)
        _, search, prover = self._tools
        prover.trail = trail
        return search, prover


def _result(board: Board) -> dict[str, int]:
    if board.winner != NOBODY:
        return _won_by(board, SUITS[board.winner])
    return dict(zip(board.order, apportion([1] * board.players, WHOLE), strict=True))


def _won_by(board: Board, winner: str) -> dict[str, int]:
    return {suit: WHOLE if suit == winner else 0 for suit in board.order}


def _unproven(board: Board, candidate: Candidate) -> Line:
    moves, shares = candidate
    scores = apportion(shares, WHOLE)
    if WHOLE in scores:
        _, runner_up = sorted((share, seat) for seat, share in enumerate(shares))[-2]
        scores[scores.index(WHOLE)] -= 1
        scores[runner_up] += 1
    return Line(tuple(moves), dict(zip(board.order, scores, strict=True)), None)


def _favourite(line: Line) -> str | None:
    return next((suit for suit, score in line.scores.items() if score >= _WORTH_PROVING), None)


def _prove(prover: Prover, suit: str | None) -> Win | None:
    if suit is None:
        return None
    turns = prover.fewest_turns(SUITS.index(suit))
    return None if turns == UNPROVEN else Win(suit, turns)


def _with_proofs(prover: Prover, found: list[Line], win: Win | None) -> tuple[list[Line], Win | None]:
    """The lines with what can be proven of each, best first, and what is then proven of the position."""
    board = prover.trail.board
    mover = SUITS[board.mover()]
    proven = {}
    loss = win if win is not None and win.suit != mover else None
    if win is not None and loss is None and (moves := prover.winning_line(board.mover(), win.turns)):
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
    trail = prover.trail
    mover = SUITS[trail.board.mover()]
    origin = trail.make(line.moves[0])
    win = _prove(prover, _favourite(line) if loss is None else loss.suit)
    trail.unmake(line.moves[0], origin)
    if win is not None and win.suit == mover:
        win = Win(mover, win.turns + 1)
    win = min(filter(None, [win, loss]), default=None)
    return line if win is None else Line(line.moves, _won_by(trail.board, win.suit), win)
