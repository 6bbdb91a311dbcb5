"""Turns what the search and the prover found into lines and scores."""

from code9cli.engine.calibration import calibrated
from code9cli.engine.chances import apportion
from code9cli.engine.proof import UNPROVEN, Prover
from code9cli.engine.results import WHOLE, Line, Win
from code9cli.engine.search import Candidate
from code9cli.game.board import NOBODY, Board
from code9cli.game.cards import SUITS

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
    board = prover.trail.board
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
    trail = prover.trail
    mover = SUITS[trail.board.mover()]
    origin = trail.make(line.moves[0])
    win = prove(prover, favourite(line) if loss is None else loss.suit)
    trail.unmake(line.moves[0], origin)
    if win is not None and win.suit == mover:
        win = Win(mover, win.turns + 1)
    win = min(filter(None, [win, loss]), default=None)
    return line if win is None else Line(line.moves, _won_by(trail.board, win.suit), win)
