"""Puzzles, training on them, and the rules."""

import io
import os
from pathlib import Path

import code9cli as c9
from code9cli.learn.progress import ProgressFile
from support.terminal import ENTER, Terminal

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
    assert [first.tags[name] for name in ("Idea", "Played", "Source")] == [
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


def test_the_built_in_puzzles_can_be_filtered(code9):
    blocks = code9("filter", "--tag", "Idea=block", "--count", stdin=code9("puzzles", "--builtin").out)
    assert int(blocks.out) > 10 and code9("puzzles", "--builtin", "g.c9n").status == 2


def test_a_wrong_try_is_explained_without_giving_the_answer_away(code9):
    Path("p.c9n").write_text(c9.dumps(puzzles(code9)[0]))
    out = code9("train", "p.c9n", stdin="6h off\n").out
    assert "Not 6 of hearts off." in out and "9 of hearts right" not in out
    assert "Move your 9 of hearts." in code9("train", "p.c9n", stdin="hint\nhint\n").out
    out = code9("train", "p.c9n", stdin="answer\n").out
    assert "The answer is 9 of hearts right" in out and "The idea: Blocking." in out
    assert out.endswith("Solved 0 of 1, 0 at the first try.\n")


def test_a_game_is_trained_on_by_its_mistakes(code9):
    Path("g.c9n").write_text(MISSED)
    out = code9("train", "g.c9n", "--player", "Ana", stdin="9h right\n").out
    assert "The move in the game was 6 of hearts off." in out
    assert out.endswith("Solved 1 of 1, 1 at the first try.\n")
    assert "nothing to train on" in code9("train", "g.c9n", "--player", "Budi").out


def test_an_idea_or_a_start_that_does_not_exist_is_named(code9):
    assert "1. Lesson: Opening a way out" in code9("train", "--idea", "Way-Out").out
    assert "there is no idea called 'luck'" in code9("train", "--idea", "luck").err
    assert "There is no exercise 9999: the last is" in code9("train", "--start", 9999).out


def test_a_person_is_remembered_and_a_script_is_not(code9):
    progress = Path(os.environ["CODE9_HOME"], "progress.json")
    assert (
        "Solved 1 of 1" in code9("train", "--learner", "Ana", stdin="9h off\n").out and not progress.exists()
    )
    with Terminal("code9 train") as terminal:
        terminal.wait_for("What is your name?")
        terminal.send("Ana", ENTER)
        terminal.wait_for("Hearts>")
        terminal.send("9h off", ENTER)
        screen = terminal.wait_for("Press Enter for the next one")
        assert "Correct: 9 of hearts off." in screen and "2. Lesson" not in screen
        terminal.send("quit", ENTER)
        assert terminal.wait_for_exit() == 0
    with Terminal("code9 train") as terminal:
        terminal.wait_for("Press Enter for Ana")
        terminal.send(ENTER)
        terminal.wait_for("A card steps one square")
    assert "Take yours off" in code9("train", "--learner", "Ana").out
    assert "The rules 1/7" in " ".join(code9("train", "--progress").out.split())


def test_a_miss_is_remembered_though_the_learner_quits(code9):
    Path("p.c9n").write_text(BLOCK + '[Idea "block"] 9H-b6 *')
    with Terminal("code9 train p.c9n --learner Ana") as terminal:
        terminal.wait_for("Ana>")
        terminal.send("6h off", ENTER)
        terminal.wait_for("Press Enter to try again")
        terminal.send("quit", ENTER)
        assert terminal.wait_for_exit() == 0
    with Terminal("code9 train p.c9n --learner Ana") as terminal:
        terminal.wait_for("Ana>")
        terminal.send("9h right", ENTER)
        assert "doesn't count yet" in " ".join(terminal.wait_for("0 at the first try").split())
    assert "To practise: Blocking" in code9("train", "--progress").out


def test_a_learner_is_renamed_but_never_onto_another(code9):
    file = ProgressFile()
    for name in ("Anna", "Budi"):
        file.update(name, lambda learner: learner.lessons.append("leave"))
    assert "Anna is now called Ana." in code9("train", "--learner", "Anna", "--rename", "Ana").out
    assert "already a learner called 'budi'" in code9("train", "--learner", "Ana", "--rename", "budi").err
    assert "no learner is called 'Anna'" in code9("train", "--learner", "Anna", "--rename", "Eka").err
    assert "goes with --learner" in code9("train", "--rename", "Eka").err
    assert {each.name: each.lessons for each in file.learners()} == {"Ana": ["leave"], "Budi": ["leave"]}


def test_two_learners_are_joined_and_one_is_removed(code9):
    file = ProgressFile()
    for name, lesson in (("Anna", "leave"), ("Ana", "step"), ("Test", "step")):
        file.update(name, lambda learner, lesson=lesson: learner.lessons.append(lesson))
    assert "no learner is called 'Eka'" in code9("train", "--learner", "Anna", "--join", "Eka").err
    assert code9("train", "--learner", "Anna", "--join", "ana").status == 0
    assert code9("train", "--learner", "Test", "--remove").status == 0
    assert {each.name: each.lessons for each in file.learners()} == {"Ana": ["step", "leave"]}


def test_the_rules_fit_the_terminal(code9, snapshot):
    out = code9("rules").out
    assert out == snapshot and max(map(len, out.splitlines())) <= 80 and "José Adrião" in out


def test_a_game_is_taken_up_from_the_middle_without_harm(code9):
    Path("g.c9n").write_text(MISSED)
    assert code9("play", "g.c9n", "--ply", 0, stdin="9h right\n").status == 0
    (copy,) = set(Path().glob("*.c9n")) - {Path("g.c9n")}
    assert Path("g.c9n").read_text() == MISSED and next(c9.read(copy)).moves[0] == "9H-b6"
