"""Adds to code9cli/learn/puzzles.c9n until each idea has enough puzzles. Use the compiled build.

python tools/make_puzzles.py CACHE.jsonl
python tools/make_puzzles.py --recheck    # after a change to the engine: lists the moves that it now doubts
python tools/make_puzzles.py --explain    # after a change to the reasons: writes them again

The puzzles come from engine-played games. Those already there stay, since learners' progress names them:
delete one only if a better engine refutes it. Results are kept in the cache, so a run that is stopped carries
on. Delete the cache after a change to the engine or to review/.
"""

import json
import random
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import code9cli as c9
from code9cli.engine.chances import WHOLE
from code9cli.engine.engine import Engine
from code9cli.game.cards import RANKS, SUITS
from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES, is_exit
from code9cli.game.position import board_at
from code9cli.learn.course import rating_of
from code9cli.record.record import cut_after
from code9cli.review.diagnosis import diagnose_best_of
from code9cli.review.ideas import IDEAS
from code9cli.review.purpose import purpose
from code9cli.review.puzzles import MIN_GAP, REASON_NODES, only_move, puzzle_at, solvers_note
from code9cli.review.reasons import parse_reason

OUTPUT = Path(__file__).parent.parent / "code9cli/learn/puzzles.c9n"
PUZZLES_AN_IDEA = 28
PLAYING_NODES, DRAFT_NODES, CHECK_NODES = 1_000, 10_000, (100_000, 1_000_000)
MAX_PLIES = 30


class Layout(NamedTuple):
    """How a game starts. Fewer than 36 cards lie close together, so that they get in each other's way."""

    players: int
    cards_each: int
    other_cards: int


FOR_TWO = [
    Layout(2, 3, 2),
    Layout(2, 3, 5),
    Layout(2, 4, 6),
    Layout(2, 5, 10),
    Layout(2, 7, 13),
    Layout(2, 9, 18),
]
FOR_MORE = [Layout(3, 2, 2), Layout(3, 3, 3), Layout(3, 4, 3), Layout(4, 2, 0), Layout(4, 3, 0)]


class Cache:
    """Results by key, in a file of JSON lines."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("a+", encoding="utf-8")
        self._file.seek(0)
        self._results = dict(map(json.loads, self._file))

    def get(self, key: str, compute: Callable[[], Any]) -> Any:
        if key not in self._results:
            self._results[key] = compute()
            print(json.dumps([key, self._results[key]]), file=self._file, flush=True)
        return self._results[key]


def random_start(layout: Layout, dice: random.Random) -> c9.Position:
    suits = dice.sample(SUITS, 4)
    order, others = suits[: layout.players], suits[layout.players :]
    cards = [rank + suit for suit in order for rank in ["9", *dice.sample(RANKS[:-1], layout.cards_each - 1)]]
    cards += dice.sample([rank + suit for suit in others for rank in RANKS], layout.other_cards)
    dice.shuffle(cards)
    row, file = dice.uniform(1, 4), dice.uniform(1, 4)
    nearest = sorted(range(36), key=lambda at: abs(at // 6 - row) + abs(at % 6 - file) + dice.random())
    grid = dict(zip(nearest, cards, strict=False))
    return c9.Position("".join(order) + ":" + "".join(grid.get(at, "..") for at in range(36)))


def candidates(layout: Layout, seed: str) -> list[str]:
    """Plays a close game until it is decided, and returns the positions where one move seemed to win it."""
    dice, engine = random.Random(seed), Engine()
    starts = (random_start(layout, dice) for _ in count())
    position = next(
        start for start in starts if max(engine.analyse(board_at(start), nodes=1).scores.values()) < 750
    )
    board, moves, found = board_at(position), list[int](), {}
    while len(moves) < MAX_PLIES and (
        lines := engine.analyse(board, moves, nodes=PLAYING_NODES, lines=2).lines
    ):
        move, (best, second) = (
            lines[0].moves[0],
            (line.scores[position.turn] for line in (lines[0], lines[-1])),
        )
        if second > 950:
            break
        if best - second >= MIN_GAP and best > WHOLE * 1.2 / layout.players and not is_exit(move):
            found[str(position)] = None
        moves.append(move)
        position = position.play(MOVE_NAMES[move])
    return list(found)


def cached_puzzle(cache: Cache, position: str) -> c9.Record | None:
    def compute() -> str | None:
        puzzle = puzzle_at(c9.Position(position), DRAFT_NODES)
        return puzzle and c9.dumps(puzzle)

    text = cache.get(position, compute)
    return c9.loads(text) if text else None


def drafts(cache: Cache, layouts: list[Layout]) -> Iterator[tuple[str, c9.Record]]:
    """Puzzles by a short search, without end, each with the seed of its game."""
    for number in count():
        for layout in layouts:
            seed = "-".join(map(str, (*layout, number)))
            for position in cache.get(seed, lambda: candidates(layout, seed)):  # noqa: B023
                if puzzle := cached_puzzle(cache, position):
                    yield seed, puzzle


def checked(cache: Cache, puzzle: c9.Record) -> c9.Record | None:
    """The puzzle, cut before the first of the solver's moves that long searches don't confirm."""
    players, positions = len(puzzle.order), list(puzzle.positions())

    def stands(ply: int) -> bool:
        lines = (only_move(positions[ply], nodes) for nodes in CHECK_NODES)
        return all(line and MOVE_NAMES[line.moves[0]] == puzzle.moves[ply] for line in lines)

    for ply in range(0, len(puzzle.moves), players):
        if not cache.get(f"check {positions[ply]} {puzzle.moves[ply]}", lambda: stands(ply)):  # noqa: B023
            return cut_after(puzzle, ply - players + 1) if ply else None
    return puzzle


def margin(position: c9.Position, move: str, nodes: int) -> int:
    """By how much the move's chances beat those of the best other move, in thousandths."""
    found = Engine().analyse(board_at(position), nodes=nodes, lines=2, include=MOVE_BY_NAME[move])
    other = next(line for line in found.lines if line != found.included)
    return found.included.scores[position.turn] - other.scores[position.turn]


def recheck(puzzles: list[c9.Record]) -> None:
    for puzzle in puzzles:
        asked = list(zip(puzzle.positions(), puzzle.moves, strict=False))[:: len(puzzle.order)]
        for number, (position, move) in enumerate(asked, 1):
            if margin(position, move, CHECK_NODES[0]) < MIN_GAP:
                gap = margin(position, move, CHECK_NODES[1])
                if gap < MIN_GAP:
                    print(f"{puzzle.tags['Source']}: move {number}, {move}, leads by {gap / 10} points")


def explained_again(puzzle: c9.Record) -> c9.Record:
    """The puzzle with its moves and tags as they are, and with the reasons that a review would give now."""
    notes, positions = dict(puzzle.notes), list(puzzle.positions())
    for ply, note in puzzle.notes.items():
        if (stored := parse_reason(note.values.get("reason", ""))) and note.variations:
            board, right = board_at(positions[ply - 1]), MOVE_BY_NAME[puzzle.moves[ply - 1]]
            fault = diagnose_best_of(board, [MOVE_BY_NAME[note.variations[0].moves[0]]], right, REASON_NODES)
            notes[ply] = solvers_note(
                purpose(board, right, fault.played[0], stored.idea, fault.reason.card), fault
            )
    return replace(puzzle, notes=notes)


def add_puzzles(puzzles: list[c9.Record], cache: Cache) -> None:
    for idea in IDEAS:
        found = drafts(cache, FOR_MORE if idea == "leader" else FOR_TWO)
        while sum(each.tags["Idea"] == idea for each in puzzles) < PUZZLES_AN_IDEA:
            seed, draft = next(found)
            source = f"engine-played game {seed}"
            is_new = all(each.tags["Source"] != source and each.start != draft.start for each in puzzles)
            if draft.tags["Idea"] == idea and is_new and (puzzle := checked(cache, draft)):
                puzzles.append(puzzle.with_tags(Source=source))
                OUTPUT.write_text("".join(map(c9.dumps, sorted(puzzles, key=rating_of))), encoding="utf-8")


if __name__ == "__main__":
    if sys.argv[1] == "--recheck":
        recheck(list(c9.read(OUTPUT)))
    elif sys.argv[1] == "--explain":
        explained = [explained_again(puzzle) for puzzle in c9.read(OUTPUT)]
        OUTPUT.write_text("".join(map(c9.dumps, explained)), encoding="utf-8")
    else:
        add_puzzles(list(c9.read(OUTPUT)), Cache(Path(sys.argv[1])))
