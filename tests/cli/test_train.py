"""Puzzles, training on them, and the rules."""

import io
from importlib.resources import files
from pathlib import Path

import pytest

import code9cli as c9
from code9cli.play.exercises import _LESSONS, built_in
from support import claims

# Hearts lose the race unless the 9 stands in the ace's one way out.
GRID = "HS:9H........../9DAS9C....6H/..8C......7H/..........8H/............/..........9S"
BLOCK = f'[Hearts "Ana"] [Spades "Budi"] [Position "{GRID}"] '
MISSED = BLOCK + "6H-off AS-b6 *"


def puzzles(code9, *flags, text=MISSED):
    call = code9("puzzles", "--nodes", 3000, *flags, stdin=text)
    assert (
        call.status == 0 and code9("validate", "--strict", stdin=call.out or MISSED).err.count("error:") == 0
    )
    return list(c9.read(io.StringIO(call.out)))


def test_a_puzzle_is_an_ordinary_record_that_says_where_it_came_from(code9):
    first = puzzles(code9)[0]
    assert (first.start, first.moves[0]) == (c9.loads(MISSED).start, "9H-b6")
    assert [first.tags[name] for name in ("Theme", "Played", "Source")] == [
        "block",
        "6H-off",
        "game 1, ply 0",
    ]
    assert int(first.tags["Difficulty"]) > 1 and first.notes[1].values["why"] == "9H-b6 shuts in Spades' AS."


def test_a_player_gets_only_what_they_got_wrong(code9):
    assert len(puzzles(code9, "--player", "ana")) == 1
    assert (
        puzzles(code9, "--player", "Budi") == puzzles(code9, "--player", "Ana", text=BLOCK + "9H-b6 *") == []
    )


def test_an_exit_is_no_puzzle(code9):
    assert puzzles(code9, text='[Position "HS:9H' + "." * 68 + '9S"] *') == []


def test_the_lessons_and_puzzles_that_ship_can_be_solved(code9):
    exercises = list(built_in())
    moves = [move for each in exercises for move in each.solution.moves[:: len(each.solution.order)]]
    call = code9("train", stdin="\n".join(moves) + "\n")
    assert (
        call.out.split()[-9:]
        == f"Solved {len(exercises)} of {len(exercises)}, {len(exercises)} at the first try.".split()
    )
    assert len(exercises) > len(_LESSONS)


def test_the_reasons_of_the_puzzles_that_ship_are_true():
    for puzzle in c9.read(str(files("code9cli.play") / "puzzles.c9n")):
        move = puzzle.moves[0]
        assert claims.is_true(puzzle.notes[1].values["reason"], claims.Case(puzzle.start, move, move))


@pytest.mark.parametrize("lesson", range(len(_LESSONS)))
def test_a_lesson_has_one_best_move(lesson):
    solution = list(built_in())[lesson].solution
    best, *others = c9.analyse(solution.start, nodes=2000, lines=2).lines
    assert best.moves[0] == solution.moves[0] and all(other.lead["H"] < best.lead["H"] for other in others)


def test_a_wrong_try_is_explained_without_giving_the_answer_away(code9):
    Path("p.c9n").write_text(c9.dumps(puzzles(code9)[0]))
    out = " ".join(code9("train", "p.c9n", stdin="6h off\nhint\n").out.split())
    assert "Not 6H-off." in out and "Hint: move 9H." in out and "9H-b6" not in out.split("Not 6H-off")[1]
    out = " ".join(code9("train", "p.c9n", stdin="answer\n").out.split())
    assert "The answer was 9H-b6" in out and out.endswith("Solved 0 of 1, 0 at the first try.")


def test_a_game_is_trained_on_by_its_mistakes(code9):
    Path("g.c9n").write_text(MISSED)
    out = " ".join(code9("train", "g.c9n", "--player", "Ana", stdin="9h right\n").out.split())
    assert "At ply 1, 6H-off was played here." in out and out.endswith("Solved 1 of 1, 1 at the first try.")
    assert "nothing to train on" in code9("train", "g.c9n", "--player", "Budi").out


def test_the_rules_fit_the_terminal(code9, snapshot):
    out = code9("rules").out
    assert out == snapshot and max(map(len, out.splitlines())) <= 80 and "José Adrião" in out


def test_a_game_is_taken_up_from_the_middle_without_harm(code9):
    Path("g.c9n").write_text(MISSED)
    assert code9("play", "g.c9n", "--ply", 0, stdin="9h right\n").status == 0
    (copy,) = set(Path().glob("*.c9n")) - {Path("g.c9n")}
    assert Path("g.c9n").read_text() == MISSED and next(c9.read(copy)).moves[0] == "9H-b6"
