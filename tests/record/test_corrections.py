import pytest

import code9cli as c9
from code9cli.record.edit.corrections import likely_slips, replace_moves, swap_cards
from support import played
from support.laws import check_round_trips

HEAD = '[Seed "42"] [Order "DC"] '
RESIGNED = '[Termination "resignation"] '


def game(moves, result="*", tags=""):
    return c9.loads(f"{HEAD}{tags}{moves} {result}")


@pytest.mark.parametrize(
    ("before", "moves", "after"),
    [
        ("9Dx3C 9CxAS {Slip.} 9Dx5H? {Last.}", {2: "9c-up"}, "9Dx3C 9Cx5S {Slip.} 9Dx5H? {Last.}"),
        ("9Dx3C 9CxAS (9Cx5S {idea}) 9Dx5H", {2: "9Cx5S"}, "9Dx3C 9Cx5S {idea} 9Dx5H"),
        ("9Dx3C 9CxAS ({Or} 9Cx5S 7DxAS) 9Dx5H", {2: "9Cx5S"}, "9Dx3C 9Cx5S {Or} 9Dx5H (7DxAS)"),
        ("9Dx3C 9CxAS (9Cx4H (9Cx5S {idea})) 9Dx5H", {2: "9Cx5S"}, "9Dx3C 9Cx5S {idea} (9Cx4H) 9Dx5H"),
        ("9Dx3C 9CxAS (9Cx5S {a}) (9Cx4H {b})", {"2.2": "9Cx5S"}, "9Dx3C 9CxAS (9Cx5S {a / b})"),
        ("9Dx3C 9CxAS (9Cx5S {a})", {"2.1": "9CxAS"}, "9Dx3C 9CxAS {a}"),
        ("9Dx3C 9CxAS {[%cost 5 dollars]}", {2: "9Cx5S"}, "9Dx3C 9Cx5S {[%cost 5 dollars]}"),
        ("{[%review x 1]} 9Dx3C {[%cost 5] Mine.} 9CxAS", {2: "9Cx5S"}, "9Dx3C {Mine.} 9Cx5S"),
        ("9Dx3C 9CxAS 9Dx5H 9Cx4S", {2: "9Cx5S", 4: "9Cx2S"}, "9Dx3C 9Cx5S 9Dx5H 9Cx2S"),
    ],
)
def test_a_replaced_move_keeps_the_later_ones_and_stands_once(before, moves, after):
    assert replace_moves(game(before), moves) == (game(after), None)


def test_a_side_line_that_becomes_illegal_moves_under_the_old_move_and_the_game_stays():
    before = game("9Dx3C 9Cx5S 9Dx5H {Main.} (7DxAS {Side.}) (7Dx4H)", "D-wins", RESIGNED)
    after = game("9Dx3C 9CxAS (9Cx5S 9Dx5H (7DxAS {Side.})) 9Dx5H {Main.} (7Dx4H)", "D-wins", RESIGNED)
    assert replace_moves(before, {2: "9CxAS"}) == (after, None)


def test_the_move_that_a_replacement_breaks_is_named_and_the_old_line_is_kept():
    record, broken = replace_moves(game("9Dx3C 9CxAS 9Dx5H {Last.}", "draw"), {1: "8DxAC"})
    assert record == game("8DxAC (9Dx3C 9CxAS 9Dx5H {Last.}) 9CxAS")
    assert (broken.ply, broken.move, broken.error.code) == (3, "9Dx5H", "not-adjacent")


def test_a_step_does_not_turn_into_a_capture():
    record, broken = replace_moves(game("6Dx5S 9CxAS 6D-d4"), {2: "4C-d4"})
    assert broken.error.message == "6D-d4 would now be 6Dx4C" and len(record.moves) == 2


def test_a_refused_move_points_at_the_slip_and_its_repairs():
    (slip,) = likely_slips(game("9Dx3C 9CxAS"), "7DxAS")
    assert (slip.ply, str(slip.why)) == (2, "AS was captured in round 1, with 9CxAS (ply 2)")
    assert sorted(slip.repairs) == ["9Cx4H", "9Cx5S"]
    assert likely_slips(game("9Dx3C 9CxAS"), "9Dx5H") == likely_slips(game(""), "word") == []


def test_a_swap_of_cards_that_took_no_part_keeps_the_moves_and_the_result():
    before = game("9Dx3C! {Good.} 9CxAS (9Cx5S)", "D-wins", RESIGNED)
    record, broken = swap_cards(before, ("ah", "f1"))
    assert (record.start.cards["a6"], record.start.cards["f1"], broken) == ("9H", "AH", None)
    assert (record.moves, record.notes, record.order) == (before.moves, before.notes, before.order)
    assert (record.result, record.tags) == ("D-wins", {"Termination": "resignation"})
    check_round_trips(record)


def test_moves_entered_by_squares_follow_the_swapped_cards():
    record, broken = swap_cards(game("9Dx3C 9CxAS (9Cx5S 9Dx5H) 9Dx5H"), ("3C", "5H"))
    assert (record.moves, broken) == (("9Dx5H", "9CxAS", "9Dx3C"), None)
    assert record.notes[2].variations[0].moves == ("9Cx5S", "9Dx3C")


def test_moves_that_no_reading_allows_stay_as_text():
    record, broken = swap_cards(game("9Dx3C 9CxAS? {Hm.} (9Cx5S) 9Dx5H", "draw"), ("9C", "AH"))
    assert (record.moves, record.result, broken.ply, broken.move) == (("9Dx3C",), "*", 2, "9CxAS")
    assert record.notes[1].comment == "(9CxAS? {Hm.} (9Cx5S) 9Dx5H)"


def test_a_game_from_a_position_gets_a_new_position_tag():
    record, _ = swap_cards(c9.deal(played(1, 3, 9).position), ("9H", "9S"))
    assert record.tags["Position"] == str(record.start)
    check_round_trips(record)


@pytest.mark.parametrize("pair", [("9D", "9d"), ("9D", "e6"), ("9D", "10D"), ("9D", ""), ("9D", "..")])
def test_a_swap_needs_two_cards(pair):
    with pytest.raises(c9.Code9Error):
        swap_cards(game(""), pair)
