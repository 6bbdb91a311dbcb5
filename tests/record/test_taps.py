"""After any slips in a tapped game, found at any later move, the corrected record is the true game."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import code9cli as c9
from code9cli.play.game import with_move
from code9cli.record.edit.corrections import repairs_for_tap, swap_cards, swapped_grid, with_taps
from code9cli.record.edit.taps import Waiting, taps_of, waiting_in
from support import played

GAMES = st.builds(played, st.integers(0, 10_000), st.integers(2, 4), st.integers(2, 70))
LAYOUT = """2S 7C 4S 5H 3C 6S / 5C 8S 9D AD 4C 4H / AC 6C 6H 7D AH 7H / 2C AS 8H 6D 2H 3D /
    9H 3S 2D 3H 5D 5S / 9S 8C 9C 4D 7S 8D"""
TAPPED = """9Dx4S 6H-c5 8Sx5C AC-off 7DxAH 8HxAS 2S-off 2C-off 6Dx3H 8H-a3 8S-a4 3C-off 8Dx5S 5H-e6 6Sx5H
    6C-b5 AD-d6 4H-f6 6SxAD 6C-a5"""


def swapped(record, *pair):
    """As it is read back from its file."""
    return c9.loads(c9.dumps(with_taps(record, {}, swapped_grid(record.start, pair))))


def chosen(record):
    return [move for move in record.moves if move != "pass"]


@given(GAMES, st.integers())
def test_a_wrong_swap_and_the_swap_back_lose_no_move_and_no_result(true, seed):
    true = true.finish("draw") if true.result == "*" else true
    pair = Random(seed).sample(list(true.start.cards.values()), 2)
    back = swapped(swapped(true, *pair), *pair)
    assert (back.start, chosen(back), back.result, back.notes) == (true.start, chosen(true), true.result, {})


def test_the_later_taps_return_once_the_one_before_them_is_made_again():
    wrong = c9.loads(f'[Order "DHSC"] [Deal "{" ".join(LAYOUT.split())}"] {TAPPED} *')
    cut = swapped(wrong, "2D", "5S")
    assert (len(cut.moves), len(waiting_in(cut).taps)) == (12, 8)
    true = with_move(cut, "8Dx7S")
    assert (true.moves, true.notes) == ((*wrong.moves[:12], "8Dx7S", *wrong.moves[13:]), {})


def test_notes_follow_their_taps_and_those_of_waiting_ones_stay_as_text():
    game = c9.loads('[Seed "42"] [Order "DC"] {Hi.} 9Dx3C! 9CxAS? {Hm.} 9Dx5H *')
    assert swapped(game, "3C", "2H").notes == game.notes
    assert swapped(game, "9C", "AH").notes[1].comment == "(9CxAS? {Hm.} 9Dx5H)"


@pytest.mark.parametrize(
    ("moves", "taps"),
    [
        ("9Dx3C {[%cut e3-e2 d6-c6]} *", ("e3-e2", "d6-c6")),
        ("9Dx3C {[%cut e3-e2 d6-c6]} 9Cx5S *", ("d6-c6",)),
        ("9Dx3C {[%cut e3-e2 d6-c6]} 9Cx5S draw", ()),
        ("9Dx3C {[%cut the deck]} *", ()),
    ],
)
def test_the_taps_that_an_older_release_cut_are_still_waiting(moves, taps):
    assert waiting_in(c9.loads(f'[Seed "42"] [Order "DC"] {moves}')) == Waiting(taps)


def test_a_typed_swap_brings_back_the_taps_that_waited_for_it():
    game = c9.deal("42").play("9Dx3C", "9CxAS", "9Dx5H").finish("D-wins", "resignation")
    back = swap_cards(swapped(game, "9C", "AH"), ("9C", "AH")).record
    assert (taps_of(back), back.result) == (taps_of(game), "D-wins")


def test_a_refused_tap_leads_to_the_slip():
    assert (2, "9Cx5S") in repairs_for_tap(c9.deal("42").play("9Dx3C", "9CxAS"), "f2-e2")


def test_the_move_command_keeps_waiting_taps_through_an_undo_and_lets_them_back_in(code9):
    text = '[Seed "42"] [Order "DC"] 9Dx3C {[%cut a1-off d6-c6] [%cutresult draw]} *'
    undone = code9("move", "-", "--undo", stdin=text)
    assert undone.err == "removed: 1. 9Dx3C\n"
    game = c9.loads(code9("move", "-", "9Dx3C", "9Cx5S", stdin=undone.out).out)
    assert (game.moves, game.result, game.notes) == (("9Dx3C", "9Cx5S", "9Dx5H"), "draw", {})
