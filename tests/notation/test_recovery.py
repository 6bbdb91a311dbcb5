"""`validate` reports every fault that can be known, and none that an earlier one may have caused."""

import json
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import code9cli as c9
from code9cli.notation.reader import Reader
from code9cli.notation.recovery import all_findings
from support import played

H = '[Seed "42"] [Order "DC"] '


def errors(text):
    found = (each.diagnostic for reading in Reader(iter([text]), "") for each in all_findings(reading))
    return [each.code for each in found if each.severity == "error"]


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        (H + "9Dx3C (9D-a1 9C-a1) 9Cx9H *", ["not-adjacent", "not-adjacent"]),
        (H + "9D-a1 9C-a1 9D-a2 *", ["not-adjacent"]),
        (H + "[Event Club] 9D-a1 *", ["bad-tag", "not-adjacent"]),
        (H + "9Dx3C!!! 9C-a1 *", ["bad-mark", "not-adjacent"]),
        (H + "9Dx3C (7DxAS 9CxAS 9Dx5H *", ["unclosed-variation"]),
        ('[Sede "42"] [Order "DC"] 9Dx3C 9CxAS *', ["no-deal"]),
    ],
)
def test_further_faults(text, codes):
    assert errors(text) == codes


@given(st.integers(0, 1000), st.integers())
def test_one_wrong_or_missing_move_gives_one_error_at_most(number, seed):
    dice, game = Random(seed), played(number, 2 + number % 3, 30)
    moves = list(game.moves)
    moves[dice.randrange(len(moves))] = dice.choice(["", "9D-a1", "oops", dice.choice(moves)])
    assert len(errors(f'[Position "{game.start}"] {" ".join(moves)} *')) <= 1


def test_validate_gives_each_range_in_a_markdown_documents_own_lines(code9):
    Path("a.md").write_text(f"# A\n\n> ```c9n\n> {H}9Dx3C (9D-a1)\n> 9Cx9H *\n> ```\n")
    found = map(json.loads, code9("validate", "a.md", "--format", "json").out.splitlines())
    places = [[each[key] for key in ("line", "column", "end_line", "end_column")] for each in found]
    assert places == [[4, 35, 4, 40], [5, 3, 5, 8]]


def test_a_no_break_space_between_values_is_no_comment():
    assert c9.loads(H + "9Dx3C {[%a 1]\xa0[%b 2]\xa0} *").notes[1].comment == ""


def test_one_slip_with_a_bracket_gives_one_error_at_most():
    text = """[Event "Club night"]\n[Order "D C"]\n[Clubs "Budi"]\n[Seed "42"]\n\n{Opening.}
        1. 9Dx3C! {[%eval D:50 C:50] Good; or is it?} 9CxAS (1... 9Cx5S {Idea.} 2. 7DxAS (2. 9Dx5H))
        2. 9Dx5H (2. 9Dx8C) 5CxAD *"""
    assert errors(text) == []
    slips = (
        text[:at] + typed + text[at + lost :]
        for at in range(len(text))
        for typed in ["", *'[]{}()"']
        for lost in (0, 1)
    )
    assert [slip for slip in slips if len(errors(slip)) > 1] == []


@pytest.mark.parametrize("move", ["9D..", "9Dx..", "e6..", "9D-..", "..x3C", "9D (..-off)"])
def test_the_sign_for_an_empty_square_is_no_card(move):
    assert errors(f"{H}{move} *") == ["bad-move"]
    with pytest.raises(c9.IllegalMove):
        c9.deal("42").play(move)
