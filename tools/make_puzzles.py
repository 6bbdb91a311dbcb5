"""Makes the built-in puzzles, code9cli/learn/puzzles.c9n, from engine-played games, on the compiled build.

python tools/make_puzzles.py CACHE.jsonl

It takes about half an hour. Results are kept in the cache, so a run that is stopped carries on.
Delete the cache after a change to the engine or to review/.
"""

import json
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import code9cli as c9
from code9cli.engine.engine import WHOLE, Engine
from code9cli.game.cards import RANKS, SUITS
from code9cli.game.moves import MOVE_NAMES, is_exit
from code9cli.game.position import board_at
from code9cli.learn.course import rating_of
from code9cli.record.record import cut_after
from code9cli.review.puzzles import MIN_GAP, only_move, puzzle_at

OUTPUT = Path(__file__).parent.parent / "code9cli/learn/puzzles.c9n"
PUZZLES, FOR_THREE_OR_FOUR = 320, 50
PLAYING_NODES, DRAFT_NODES, CHECK_NODES = 1_000, 10_000, (100_000, 1_000_000)
MAX_PLIES = 30


class Layout(NamedTuple):
    """How a game starts. Fewer than 36 cards lie close together, so that they get in each other's way."""

    players: int
    cards_each: int
    other_cards: int


GAMES = {
    Layout(2, 2, 2): 300,
    Layout(2, 3, 2): 600,
    Layout(2, 3, 5): 600,
    Layout(2, 4, 6): 600,
    Layout(2, 5, 10): 600,
    Layout(2, 7, 13): 1000,
    Layout(2, 9, 18): 3000,
    Layout(3, 2, 2): 200,
    Layout(3, 3, 3): 600,
    Layout(3, 5, 5): 150,
    Layout(3, 9, 9): 100,
    Layout(4, 2, 0): 100,
    Layout(4, 3, 0): 100,
    Layout(4, 5, 0): 30,
}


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


def drafts(cache: Cache) -> Iterator[tuple[str, c9.Record]]:
    """Every puzzle by a short search, with the seed of its game."""
    for layout, games in GAMES.items():
        for number in range(games):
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


def traits(puzzle: c9.Record) -> list[str]:
    """What the collection should have an even spread of."""
    return [
        f"difficulty {puzzle.tags['Difficulty']}",
        puzzle.tags["Idea"],
        f"from {len(puzzle.start.cards) // 8 * 8} cards",
    ]


def selection(cache: Cache) -> list[c9.Record]:
    """Again and again takes the draft whose traits are rarest so far, if its game has given no puzzle yet."""
    waiting = [(seed, puzzle, traits(puzzle)) for seed, puzzle in drafts(cache)]
    chosen, counts = dict[str, c9.Record](), Counter[str]()
    while len(chosen) < PUZZLES:
        needs_more_players = len(chosen) < FOR_THREE_OR_FOUR
        suitable = (
            each
            for each in waiting
            if each[0] not in chosen and (len(each[1].order) > 2) == needs_more_players
        )
        draft = min(suitable, key=lambda each: sum(counts[trait] ** 2 for trait in each[2]))
        waiting.remove(draft)
        if puzzle := checked(cache, draft[1]):
            chosen[draft[0]] = puzzle.with_tags(Source=f"engine-played game {draft[0]}")
            counts.update(draft[2])
    print(*sorted(counts.items()), sep="\n")
    return sorted(chosen.values(), key=rating_of)


if __name__ == "__main__":
    OUTPUT.write_text("".join(map(c9.dumps, selection(Cache(Path(sys.argv[1]))))), encoding="utf-8")
