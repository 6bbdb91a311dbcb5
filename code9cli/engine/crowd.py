"""The search for three or four players: a Monte Carlo tree in which each plays for themselves."""

# mypyc: compile

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from code9cli.engine.chances import CERTAIN, odds_behind, share_out
from code9cli.engine.evaluation import Evaluator
from code9cli.engine.haste import ALWAYS, appeal, leading_rival
from code9cli.engine.search import NO_MOVE, Candidate, Search
from code9cli.engine.trail import MOST_PLIES, Trail
from code9cli.engine.tree import BRANCH_SIZE, BRANCHES, CHILD, MEAN, MOVE, PRIOR, ROOT, UNVISITED, Tree
from code9cli.game.board import MOST_MOVES, NOBODY
from code9cli.game.moves import PASS

_WINNING_LEAD: Final = 1 << 20


@final
class Crowd(Search):
    def __init__(self, evaluator: Evaluator, trail: Trail) -> None:
        self._evaluator = evaluator
        self._trail = trail
        self._tree = Tree()
        self._moves = vec[i64]([0] * MOST_MOVES)
        self._shares = vec[i64]([0] * 4)
        self._outcome = vec[i64]([0] * 4)
        self._lines: i64 = 1
        self._include: i64 = NO_MOVE

    def begin(self, trail: Trail, lines: i64, include: i64) -> None:
        self._trail = trail
        self._lines = lines
        self._include = include
        self._tree.size = 0
        self._weigh(self._add_position(0))
        for branch in self._shown(self._tree.by_visits(ROOT)):
            self._follow(ROOT, branch, 0)

    def run(self) -> None:
        tree = self._tree
        compares = self._lines > 1 or self._include != NO_MOVE
        while not self._trail.stopped and not tree.is_full():
            if compares and tree.visits(ROOT) & 15 == 0:
                self._level_up()
            self._follow(ROOT, tree.select(ROOT, self._trail.board.seat), 0)

    def candidates(self) -> list[Candidate]:
        tree = self._tree
        by_mean = sorted([(-tree.cells[at + MEAN], at) for at in self._shown(tree.by_visits(ROOT))])
        found = []
        for branch in self._shown([at for _, at in by_mean]):
            child = tree.cells[branch + CHILD]
            shares: list[int] = [tree.mean(child, seat) for seat in range(self._trail.board.players)]
            found.append((tree.expected_line(branch), shares))
        return found

    def _shown(self, ranked: list[int]) -> list[int]:
        return [
            branch
            for place, branch in enumerate(ranked)
            if place < self._lines or self._tree.cells[branch + MOVE] == self._include
        ]

    def _level_up(self) -> None:
        """Give the moves to be compared as many visits as the favourite."""
        tree = self._tree
        shown = self._shown(tree.by_visits(ROOT))
        most = tree.branch_visits(shown[0])
        for branch in shown:
            while tree.branch_visits(branch) < most and not self._trail.stopped and not tree.is_full():
                self._follow(ROOT, branch, 0)

    def _follow(self, node: i64, branch: i64, ply: i64) -> None:
        """Go down to a new position, leave its worth in `_outcome`, and count that on the way back."""
        trail, tree = self._trail, self._tree
        seat = trail.board.seat
        move = tree.cells[branch + MOVE]
        child = tree.cells[branch + CHILD]
        origin = trail.make(move)
        if child == UNVISITED:
            child = self._add_position(ply + 1)
            tree.cells[branch + CHILD] = child
        self._visit(child, ply + 1)
        trail.unmake(move, origin)
        tree.cells[branch + MEAN] = tree.mean(child, seat)
        tree.count(node, self._outcome)

    def _visit(self, node: i64, ply: i64) -> None:
        trail, tree = self._trail, self._tree
        seat = trail.board.seat
        if tree.is_leaf(node):
            self._appraise(seat, trail.is_drawn() or trail.board.is_deadlocked(), self._outcome)
            tree.count(node, self._outcome)
        elif (trail.key + tree.visits(node) * 7) & ALWAYS - 1 < trail.haste[seat]:
            self._follow(node, self._hasty_branch(node), ply)
        elif tree.is_weighed(node):
            self._follow(node, tree.select(node, seat), ply)
        else:
            self._weigh(node)

    def _hasty_branch(self, node: i64) -> i64:
        """One of the moves that a racer likes best. They are taken in turn, and the key shuffles them."""
        trail, tree = self._trail, self._tree
        leader = leading_rival(trail.board)
        best: i64 = -(1 << 60)
        chosen: i64 = 0
        for index in range(tree.branch_count(node)):
            branch = node + BRANCHES + index * BRANCH_SIZE
            merit = appeal(trail.board, tree.cells[branch + MOVE], leader) * (1 << 40)
            merit += (trail.key >> index & 255) - tree.branch_visits(branch) * 256
            if merit > best:
                best = merit
                chosen = branch
        return chosen

    def _add_position(self, ply: i64) -> i64:
        board, tree = self._trail.board, self._tree
        count: i64 = 0
        if board.winner == NOBODY and not (ply > 0 and self._trail.is_drawn()) and ply < MOST_PLIES:
            count = board.generate(board.mover(), self._moves, 0)
            if count == 0 and not board.is_deadlocked():
                self._moves[0] = PASS
                count = 1
        return tree.add_position(self._moves, count)

    def _weigh(self, node: i64) -> None:
        """Judge each move of the present position, which is worth what the mover's best one is worth."""
        trail, cells = self._trail, self._tree.cells
        first = node + BRANCHES
        count = self._tree.branch_count(node)
        mover = trail.board.seat
        best: i64 = -_WINNING_LEAD
        for index in range(count):
            branch = first + index * BRANCH_SIZE
            move = cells[branch + MOVE]
            origin = trail.make(move)
            lead = self._appraise(mover, trail.is_drawn(), self._shares)
            trail.unmake(move, origin)
            cells[branch + PRIOR] = lead
            if cells[branch + CHILD] == UNVISITED:
                cells[branch + MEAN] = self._shares[mover]
            if lead > best:
                best = lead
                for seat in range(trail.board.players):
                    self._outcome[seat] = self._shares[seat]
        # The priors are a softmax of the leads.
        total: i64 = 0
        for index in range(count):
            at = first + index * BRANCH_SIZE + PRIOR
            cells[at] = odds_behind((best - cells[at]) * 5 >> 2)
            total += cells[at]
        for index in range(count):
            at = first + index * BRANCH_SIZE + PRIOR
            cells[at] = cells[at] * CERTAIN // total
        self._tree.count(node, self._outcome)

    def _appraise(self, mover: i64, drawn: bool, shares: vec[i64]) -> i64:
        """Fill `shares` for the present position. Returns the seat `mover`'s lead over its best rival."""
        board = self._trail.board
        if board.winner != NOBODY:
            for seat in range(board.players):
                shares[seat] = CERTAIN if board.suits[seat] == board.winner else 0
            return _WINNING_LEAD
        strengths = self._evaluator.strengths
        if drawn:
            for seat in range(board.players):
                strengths[seat] = 0
        else:
            self._evaluator.assess(self._trail)
        share_out(strengths, board.players, shares)
        rival: i64 = -_WINNING_LEAD
        for seat in range(board.players):
            if seat != mover:
                rival = max(rival, strengths[seat])
        return strengths[mover] - rival
