"""Searches every position of a line, re-searches doubtful moves, and smooths the evaluations."""

from collections.abc import Callable, Sequence

from code9cli.engine.chances import WHOLE, apportion, without_certainty
from code9cli.engine.engine import Engine, SearchResult, Win, leads_knowing
from code9cli.engine.evaluation import TURN
from code9cli.engine.opponent_model import ALWAYS, estimate_racers
from code9cli.game.board import NOBODY
from code9cli.game.cards import SUITS
from code9cli.game.moves import MOVE_BY_NAME, is_exit
from code9cli.game.position import board_at
from code9cli.game.referee import QUIET_ROUNDS, Referee
from code9cli.record.record import Record
from code9cli.review.verdicts import BLUNDER, DUBIOUS, MISTAKE, Assessment, Verdict, total_loss_of

_RESEARCH_THRESHOLD = DUBIOUS // 2
# Efforts are multiples of the first search. Each position adds one to the spare effort for re-searches.
_RESEARCH_EFFORT = 3
_MISTAKE_EFFORT = 7
_INITIAL_SPARE_EFFORT = 10
_QUICK_SEARCH_DIVISOR = 8
_HOPELESS = 40
"""Below these chances, in thousandths, a rival can only be a kingmaker."""
_ROUNDS_OF_HISTORY = QUIET_ROUNDS + 1
# How far an assessment may differ from the next, beyond what the move between them gave away.
_SCORE_DRIFT = 25
_LEAD_DRIFT = TURN * 2 // 5


class Survey:
    """Works from the last position back, so that each search has the sequel to go on.

    `record` ends with the moves to judge, and `first` is the ply that they start from.
    """

    def __init__(self, record: Record, nodes: int, first: int = 0, engine: Engine | None = None) -> None:
        self._record, self._nodes, self._first = record, nodes, first
        self._spare_effort = _INITIAL_SPARE_EFFORT
        self._engine = engine or Engine()
        self._moves = [MOVE_BY_NAME[move] for move in record.moves]
        self.positions = list(record.positions())

    def run(self, on_position: Callable[[], None]) -> tuple[list[Assessment], list[Verdict]]:
        """The assessment at every ply from `first`, and a verdict on each move between them."""
        assessments, verdicts = [self._ending()], []
        on_position()
        for ply in reversed(range(self._first, len(self._moves))):
            verdicts.append(self._examine(ply, assessments[-1]))
            assessments.append(self._assessment_before(verdicts[-1], ply))
            on_position()
        assessments.reverse()
        verdicts.reverse()
        for at, verdict in enumerate(verdicts):
            win = _proven_after(assessments[at].win, verdict, self._is_forced(self._first + at))
            assessments[at + 1] = _with_proven_win(assessments[at + 1], win)
        return assessments, verdicts

    def _search(self, ply: int, nodes: int, lines: int = 1, only_racing: Sequence[str] = ()) -> SearchResult:
        """Rivals are modelled by their moves so far, as the engine does in play, but for `only_racing`."""
        # The draw rules look only so far back, and replaying all of a very long game would be slow.
        players = len(self._record.order)
        first = max(0, ply // players - _ROUNDS_OF_HISTORY) * players
        start, played = board_at(self.positions[first]), self._moves[ply] if ply < len(self._moves) else None
        moves = self._moves[first:ply]
        racers = list(estimate_racers(start, moves)) if players > 2 else []
        for suit in only_racing:
            racers[start.order.index(suit)] = ALWAYS
        return self._engine.analyse(start, moves, nodes=nodes, lines=lines, include=played, racers=racers)

    def _is_forced(self, ply: int) -> bool:
        return len(board_at(self.positions[ply]).legal_moves()) == 1

    def _ending(self) -> Assessment:
        order = self._record.order
        if self._was_stopped_as_drawn():
            even = apportion([1] * len(order), WHOLE)
            return Assessment(dict(zip(order, even, strict=True)), dict.fromkeys(order, 0), None, True, WHOLE)
        found, board = self._search(len(self._moves), self._nodes), board_at(self.positions[-1])
        win = found.win if board.winner == NOBODY else Win(SUITS[board.winner], 0)
        return Assessment(found.scores, found.leads, win, board.is_deadlocked(), _drawn_share(found))

    def _was_stopped_as_drawn(self) -> bool:
        if self._record.tags.get("Termination") not in ("repetition", "move-limit"):
            return False
        board = board_at(self._record.start)
        referee, ruling = Referee(board), None
        for move in self._moves:
            board.make(move)
            ruling = referee.observe(board)
        return ruling is not None

    def _examine(self, ply: int, after: Assessment) -> Verdict:
        mover = self.positions[ply].turn
        one_ply = self._search(ply, 1, lines=WHOLE)
        self._spare_effort += 1
        verdict = Verdict(mover, self._search(ply, self._nodes), after, _average_loss(one_ply, mover))
        fall = max(abs(verdict.found.scores[suit] - after.scores[suit]) for suit in after.scores)
        if len(one_ply.lines) > 1 and (verdict.rival_gain >= _RESEARCH_THRESHOLD or fall >= DUBIOUS):
            return self._without_kingmakers(ply, self._search_deeper(ply, verdict, lines=1))
        return self._search_deeper(ply, verdict, lines=2) if self._may_be_only_move(ply, verdict) else verdict

    def _without_kingmakers(self, ply: int, verdict: Verdict) -> Verdict:
        """Clears a move that is a mistake only if a rival with no chance left chooses to take sides."""
        after, best = verdict.after.scores, verdict.best.scores
        hopeless = [
            suit for suit in after if suit != verdict.mover and max(after[suit], best[suit]) < _HOPELESS
        ]
        if len(after) == 2 or not hopeless or verdict.loss < DUBIOUS:
            return verdict
        neutral = verdict._replace(found=self._search(ply, 2 * self._nodes, only_racing=hopeless))
        is_cleared = neutral.rival_gain < _RESEARCH_THRESHOLD and neutral.loss < _RESEARCH_THRESHOLD
        return neutral._replace(kingmaker=hopeless[0]) if is_cleared else verdict

    def _may_be_only_move(self, ply: int, verdict: Verdict) -> bool:
        # Taking a card off is what anyone would think of, so it earns no credit.
        if not verdict.is_best or is_exit(self._moves[ply]) or verdict.after.scores[verdict.mover] < BLUNDER:
            return False
        return verdict._replace(
            found=self._search(ply, self._nodes // _QUICK_SEARCH_DIVISOR + 1, 2)
        ).is_only_move

    def _search_deeper(self, ply: int, verdict: Verdict, lines: int) -> Verdict:
        """A move about to be called a mistake is always searched again, if need be at the others' expense."""
        fall = verdict.best.scores[verdict.mover] - verdict.after.scores[verdict.mover]
        is_mistake = verdict.mark in ("?", "??") or (verdict.mark == "?!" and fall >= MISTAKE)
        effort = _MISTAKE_EFFORT if is_mistake else max(1, min(self._spare_effort, _RESEARCH_EFFORT))
        self._spare_effort -= effort
        return verdict._replace(found=self._search(ply, effort * self._nodes, lines))

    def _assessment_before(self, verdict: Verdict, ply: int) -> Assessment:
        """What the search found, but no further from the next assessment than the move accounts for.

        Otherwise the chances would jump wherever one search sees further than its neighbour.
        """
        found, after, mover = verdict.found, verdict.after, verdict.mover
        scores, leads, drawn_share = found.scores, found.leads, _drawn_share(found)
        if "?" not in verdict.mark:
            drawn_share = drawn_share if after.win else (drawn_share + after.drawn_share) // 2
            most = min(_SCORE_DRIFT + max(verdict.rival_gain, verdict.loss), DUBIOUS - 10)
            is_fall = scores[mover] >= after.scores[mover] or len(scores) > 2
            shares = list(_towards(after.scores, scores, most if is_fall else _SCORE_DRIFT).values())
            scores = dict(zip(scores, without_certainty(apportion(shares, WHOLE), shares), strict=True))
            is_fall = leads[mover] >= after.leads[mover]
            leads = _towards(after.leads, leads, _LEAD_DRIFT + verdict.cost * is_fall)
        if after.win is not None and after.win.suit == mover:
            hindsight: Win | None = Win(mover, after.win.turns + 1)
        else:
            hindsight = after.win if self._is_forced(ply) else None
        smoothed = Assessment(scores, leads, drawn_share=drawn_share)
        return _with_proven_win(_with_proven_win(smoothed, found.win), hindsight)


def _drawn_share(found: SearchResult) -> int:
    return (found.draw or 0) * WHOLE // max(1, 2 * min(found.scores.values()))


def _average_loss(one_ply: SearchResult, mover: str) -> int:
    best, lines = one_ply.lines[0], one_ply.lines
    losses = (
        total_loss_of(best.leads[mover] - each.leads[mover], best.scores[mover] - each.scores[mover])
        for each in lines
    )
    return sum(losses) // len(lines)


def _towards(start: dict[str, int], goal: dict[str, int], most: int) -> dict[str, int]:
    """As far along the straight way as it can go with no suit's figure changing by more than `most`."""
    furthest = max(most, *(abs(goal[suit] - start[suit]) for suit in goal))
    return {suit: start[suit] + round((goal[suit] - start[suit]) * most / furthest) for suit in goal}


def _with_proven_win(assessment: Assessment, win: Win | None) -> Assessment:
    if (
        win is None
        or assessment.is_drawn
        or (assessment.win is not None and assessment.win.turns <= win.turns)
    ):
        return assessment
    scores = {suit: WHOLE if suit == win.suit else 0 for suit in assessment.scores}
    return Assessment(scores, leads_knowing(assessment.leads, win.suit), win)


def _proven_after(before: Win | None, verdict: Verdict, is_forced: bool) -> Win | None:
    """A proven win outlasts any move by the others, and any move of the winner's that was proven too."""
    outlasts = before is not None and (before.suit != verdict.mover or is_forced)
    win = min(filter(None, [before if outlasts else None, verdict.played.win]), default=None)
    return Win(win.suit, win.turns - 1) if win is not None and win.suit == verdict.mover else win
