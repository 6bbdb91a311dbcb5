"""The engine's entry point: divides a budget between the search and the prover, and reports the result.

    engine = Engine()                                    # one for each game or record
    found = engine.analyse(start, moves, nodes=100_000, lines=3, include=played)
    move = engine.choose(start, moves, seconds=0.05)     # only the move, using the opponent model

`start` is a `Mailbox`, which is never changed, and `moves` are the codes of the legal moves played from it.

The budget is `nodes` (moves made), `seconds`, or whichever ends first. Every legal move is evaluated,
however small the budget. With `nodes` alone, the same calls on a new `Engine` give the same answers on any
machine and in both builds. Ctrl-C raises `KeyboardInterrupt` at once, and leaves the engine usable.
"""

from collections.abc import Callable, Sequence
from time import perf_counter
from typing import NamedTuple

from code9cli.engine.alphabeta import AlphaBeta
from code9cli.engine.chances import WHOLE, apportion, calibrated, draw_chance
from code9cli.engine.evaluation import CERTAIN, TURN, Evaluator
from code9cli.engine.mcts import Mcts
from code9cli.engine.network import Network, fitted_network
from code9cli.engine.opponent_model import estimate_racers
from code9cli.engine.prover import UNPROVEN, Prover
from code9cli.engine.search import Search
from code9cli.engine.state import SearchState
from code9cli.game.board import NOBODY, Mailbox
from code9cli.game.cards import SUITS

_DEFAULT_NODES = 100_000
_UNLIMITED = 1 << 60
_MAX_SLOTS = 1 << 20
_NODES_A_SECOND = 1_000_000
"""Only sizes the tables: making larger ones would use up a short clock."""
_PROOF_THRESHOLD = 820
"""The raw score from which a proof is worth looking for."""
# The percentage of the budget spent by the end of each search, and of the proof attempt after it.
_STAGES = ((5, 12), (78, 94))


class Win(NamedTuple):
    """`suit` wins in at most `turns` of its own turns, whatever all the others do together.

    The turns are counted from the position analysed. The proof rests on the rules alone, which know no draw
    by repetition.
    """

    suit: str
    turns: int


class RootMove(NamedTuple):
    """A legal move's principal variation, and the evaluation after that move."""

    moves: tuple[int, ...]
    scores: dict[str, int]
    """Each suit's chances, out of WHOLE. A draw is shared equally."""
    leads: dict[str, int]
    """How much sooner each suit gets out than its nearest rival, in units of which TURN make a turn."""
    win: Win | None
    """If the mover wins, the first move is one of the turns."""
    raw_scores: dict[str, int]
    """The search's own `scores`, before calibration. Training learns from these."""
    draw: int | None = None
    """The chance of a draw, out of WHOLE. None with three or four, for whom it is not predicted."""


class SearchResult(NamedTuple):
    lines: tuple[RootMove, ...]
    """Best first. Empty when the rules have ended the game."""
    included: RootMove | None
    """The line of the move given as `include`, searched as deeply as the best. It may be among `lines`."""
    scores: dict[str, int]
    """The best line's, or the result of a finished game."""
    leads: dict[str, int]
    win: Win | None
    """What is proven of the position, for any player. None in a finished game."""
    nodes: int
    draw: int | None = None
    """As in the best line, or the result of a finished game."""

    @property
    def best(self) -> int | None:
        return self.lines[0].moves[0] if self.lines else None


class Engine:
    """Searches the positions of one game, and keeps its tables between searches.

    `clock` measures `seconds`. `networks` gives the evaluation for a number of players.
    """

    _evaluator: Evaluator
    _search: Search
    _prover: Prover

    def __init__(
        self, clock: Callable[[], float] = perf_counter, networks: Callable[[int], Network] = fitted_network
    ) -> None:
        self._networks = networks
        self._clock = clock
        self._order, self._slots = "", 0

    def choose(
        self,
        start: Mailbox,
        moves: Sequence[int] = (),
        *,
        nodes: int | None = None,
        seconds: float | None = None,
    ) -> int:
        """The best move against these rivals, at once if it is the only one.

        With three or four, it expects rivals who have only raced so far to go on so. Raises ValueError if
        the game is over.
        """
        state = SearchState(start, moves)
        legal = state.board.legal_moves()
        if not legal:
            raise ValueError("the game is over")
        if len(legal) == 1:
            return legal[0]
        if start.players > 2:
            state.racers = estimate_racers(start, moves)
        return self._analyse(state, nodes, seconds, 1, None, is_playing=True).lines[0].moves[0]

    def analyse(
        self,
        start: Mailbox,
        moves: Sequence[int] = (),
        *,
        nodes: int | None = None,
        seconds: float | None = None,
        lines: int = 1,
        include: int | None = None,
        racers: Sequence[int] | None = None,
    ) -> SearchResult:
        """Search the position after `moves` for its best `lines` moves, and for the move `include`.

        With three or four, `racers` says how often each seat only races: see `opponent_model`. By default
        nobody does. Raises ValueError if `include` is not legal there.
        """
        state = SearchState(start, moves)
        for seat, rate in enumerate(racers or ()):
            state.racers[seat] = rate
        return self._analyse(state, nodes, seconds, lines, include, is_playing=False)

    def visits(self) -> dict[int, int]:
        """For training the policy head: how often the last search for three or four tried each move."""
        return self._search.visits() if isinstance(self._search, Mcts) else {}

    def _analyse(
        self,
        state: SearchState,
        nodes: int | None,
        seconds: float | None,
        lines: int,
        include: int | None,
        is_playing: bool,
    ) -> SearchResult:
        # `is_late` must not hold `self`, or a cycle would keep a dropped engine's large tables alive.
        clock = self._clock
        began, board = clock(), state.board
        budget = min(nodes or (_DEFAULT_NODES if seconds is None else _UNLIMITED), _UNLIMITED)
        legal, mover = board.legal_moves(), SUITS[board.mover()]
        if include is not None and include not in legal:
            raise ValueError("the move to include is not legal")
        self._prepare(state, budget if seconds is None else min(budget, int(seconds * _NODES_A_SECOND) + 1))
        if not legal:
            return self._finished(state)

        def allow(percent: int) -> None:
            # This stays plain Python: entering it is what lets a compiled loop see Ctrl-C.
            def is_late() -> bool:
                return seconds is not None and clock() >= began + seconds * percent / 100

            state.allow(budget * percent // 100, is_late)

        search, lines = self._search, max(1, min(lines, len(legal)))
        compared = [] if include is None else [include]
        allow(100)
        search.begin(state, lines, compared)
        win, proof = None, list[int]()
        for searched, proven in _STAGES:
            allow(searched)
            search.run()
            allow(proven)
            favourite = _favourite(self._line(search.ranking()[0]))
            if win is None and (favourite == mover or not is_playing):
                win = self._prove(favourite)
                if win is not None and win.suit == mover:
                    proof = self._prover.winning_line(win.turns)
                    compared += proof[:1]
        allow(100)
        if win is None and not (favourite and (compared or lines > 1)):
            search.run()

        ranking = search.ranking()
        found = [self._line(move) for move in ranking if move in compared or move in ranking[:lines]]
        if board.players == 2 and not is_playing:
            found = [line._replace(draw=self._draw(state, line)) for line in found]
        best = found[0]
        if win is not None or compared or lines > 1:
            found, win = self._with_proofs(found, win, proof)
        # The best line found may be a proven loss although the position is not.
        if win is not None or found[0].win is None:
            best = found[0]
        included = next((line for line in found if line.moves[0] == include), None)
        shown = tuple(found[:lines])
        return SearchResult(shown, included, best.scores, best.leads, win, state.nodes, best.draw)

    def _prepare(self, state: SearchState, nodes: int) -> None:
        """Tables grow with the budget, so that a small search is quick to set up."""
        board, slots = state.board, min(1 << nodes.bit_length() + 1, _MAX_SLOTS)
        if self._order != board.order or self._slots < slots:
            self._order = ""  # until all is ready, in case Ctrl-C comes first
            network = self._networks(board.players)
            if board.players == 2:
                self._evaluator = Evaluator(board, network, slots)
                self._search = AlphaBeta(self._evaluator, state, slots)
            else:
                self._evaluator = Evaluator(board, network, 1)  # the tree is its cache
                self._search = Mcts(self._evaluator, state, slots)
            self._prover = Prover(state, slots // 2)
            self._order, self._slots = board.order, slots
        self._prover.state = state

    def _finished(self, state: SearchState) -> SearchResult:
        board, evaluator = state.board, self._evaluator
        evaluator.evaluate(state, board.winner == NOBODY)
        chances = apportion(list(evaluator.chances)[: board.players], WHOLE)
        leads = _leads(board.order, list(evaluator.turns)[: board.players])
        draw = 2 * min(chances) if board.players == 2 else None
        return SearchResult((), None, dict(zip(board.order, chances, strict=True)), leads, None, 0, draw)

    def _line(self, move: int) -> RootMove:
        moves, chances, turns = self._search.estimate(move)
        scores = dict(zip(self._order, calibrated(chances), strict=True))
        raw_scores = dict(zip(self._order, apportion(chances, WHOLE), strict=True))
        return RootMove(tuple(moves), scores, _leads(self._order, turns), None, raw_scores)

    def _draw(self, state: SearchState, line: RootMove) -> int:
        """The network is asked all along the line, since the mean of its answers is better than any one."""
        origins, shares = [], []
        for move in line.moves:
            origins.append(state.make(move))
            shares.append(self._draw_share(state))
        for move in reversed(line.moves):
            state.unmake(move, origins.pop())
        return draw_chance(min(line.scores.values()), sum(shares) * WHOLE // (len(shares) * CERTAIN))

    def _draw_share(self, state: SearchState) -> int:
        if state.board.winner != NOBODY:
            return 0
        if state.is_drawn() or state.board.is_deadlocked():
            return CERTAIN
        self._evaluator.evaluate_with_draw(state.board)
        return self._evaluator.draw_share

    def _prove(self, suit: str | None) -> Win | None:
        if suit is None:
            return None
        turns = self._prover.fewest_turns(SUITS.index(suit))
        return None if turns == UNPROVEN else Win(suit, turns)

    def _with_proofs(
        self, found: list[RootMove], win: Win | None, proof: list[int]
    ) -> tuple[list[RootMove], Win | None]:
        """The lines with what can be proven of each, best first, and what is then proven of the position."""
        mover = SUITS[self._prover.state.board.mover()]
        loss = win if win is not None and win.suit != mover else None
        proven = [
            _won(line._replace(moves=tuple(proof)), win)
            if win is not None and line.moves[0] in proof[:1]
            else self._with_proof(line, loss)
            for line in found
        ]

        def order(line: RootMove) -> tuple[int, int]:
            """The quickest win first and a proven loss last. Otherwise the search's order stands."""
            return (1, 0) if line.win is None else (0, line.win.turns) if line.win.suit == mover else (2, 0)

        proven.sort(key=order)
        best = proven[0].win
        return proven, best if best is not None and best.suit == mover else loss

    def _with_proof(self, line: RootMove, loss: Win | None) -> RootMove:
        state = self._prover.state
        mover = SUITS[state.board.mover()]
        origin = state.make(line.moves[0])
        win = self._prove(_favourite(line) if loss is None else loss.suit)
        state.unmake(line.moves[0], origin)
        if win is not None and win.suit == mover:
            win = Win(mover, win.turns + 1)
        win = min(filter(None, [win, loss]), default=None)
        return line if win is None else _won(line, win)


def _favourite(line: RootMove) -> str | None:
    """The suit, if any, that is so far ahead that a proof is worth looking for."""
    return next((suit for suit, score in line.raw_scores.items() if score >= _PROOF_THRESHOLD), None)


def _won(line: RootMove, win: Win) -> RootMove:
    scores = {suit: WHOLE if suit == win.suit else 0 for suit in line.scores}
    draw = None if line.draw is None else 0
    return RootMove(line.moves, scores, leads_knowing(line.leads, win.suit), win, scores, draw)


def leads_knowing(leads: dict[str, int], winner: str) -> dict[str, int]:
    """Leads that agree with a proof: the winner is at least a ply ahead."""
    ply = TURN // len(leads)
    return {suit: max(lead, ply) if suit == winner else min(lead, -ply) for suit, lead in leads.items()}


def _leads(order: str, turns: list[int]) -> dict[str, int]:
    first, second = sorted(turns)[:2]
    return {suit: (second if own == first else first) - own for suit, own in zip(order, turns, strict=True)}
