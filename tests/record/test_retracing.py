"""After any one mis-tap or swapped pair, found at any later move, the mended record is the true game."""

from itertools import islice
from random import Random

from hypothesis import given
from hypothesis import strategies as st

import code9cli as c9
from code9cli.record.edit.mending import swap_cards
from code9cli.record.edit.retracing import repairs_for, with_other_move, with_other_start
from support import played

DEAL = "6H 7H 9S 2C 9H 2S / 3H 7D 8H 7S 8S 8C / 5S 3C 4H 2D 4D 7C / 4C 6D 2H 5H 4S 8D / AH AD 9C 6C 3S 3D / "
TRUE = c9.loads(
    f'[Order "DHCS"] [Deal "{DEAL}9D AC 6S AS 5D 5C"] 7Dx3H AH-off 6CxAS 2S-off AD-a2 5H-d2 9C-b2 8Sx4D '
    "AD-off 2H-c2 6Cx5H 8Sx7C 6Dx4C 4Hx3C 8C-e5 7Sx2C 2D-d5 9H-f6 6Cx3S 4S-e4 5D-d1 9H-f5 9Cx2H *"
)
GAMES = st.builds(played, st.integers(0, 10_000), st.integers(2, 4), st.integers(2, 70))


def squares(position, move):
    places = {card: square for square, card in position.cards.items()}
    return places[move[:2]], places.get(move[3:], move[3:])


def tapped_on(record, true, first):
    """The record after each of the true game's taps from a ply, for as long as the screen takes them."""
    yield record
    for position, move in islice(zip(true.positions(), true.moves, strict=False), first, None):
        while record.position.legal_moves() == ["pass"]:
            record = record.play("pass")
        if move != "pass":
            legal = {squares(record.position, each): each for each in record.position.legal_moves()}
            if squares(position, move) not in legal:
                return
            yield (record := record.play(legal[squares(position, move)]))


def is_true_so_far(mended, slipped, true):
    def chosen(record):
        return [move for move in record.moves if move != "pass"]

    is_whole = len(chosen(mended)) == len(chosen(slipped))
    return is_whole and (mended.start, mended.moves) == (true.start, true.moves[: len(mended.moves)])


def mis_tapped(true, ply, move):
    return list(tapped_on(c9.deal(true.start).play(*true.moves[: ply - 1], move), true, ply))


@given(GAMES, st.integers())
def test_one_mis_tap_is_mended_to_the_true_game(true, seed):
    dice = Random(seed)
    ply = dice.choice([ply for ply, move in enumerate(true.moves, 1) if move != "pass"])
    for slipped in mis_tapped(true, ply, dice.choice(true.position_at(ply - 1).legal_moves())):
        mended = with_other_move(slipped, ply, true.moves[ply - 1])
        assert is_true_so_far(mended.record, slipped, true) and mended.cut_from is None


@given(GAMES, st.integers())
def test_one_swapped_pair_is_mended_to_the_true_game(true, seed):
    wrong = swap_cards(c9.deal(true.start), tuple(Random(seed).sample(list(true.start.cards.values()), 2)))
    for slipped in tapped_on(wrong.record, true, 0):
        assert is_true_so_far(with_other_start(slipped, true.start).record, slipped, true)


@given(GAMES, st.integers())
def test_a_wrong_swap_and_the_swap_back_lose_no_move(true, seed):
    wrong = swap_cards(c9.deal(true.start), tuple(Random(seed).sample(list(true.start.cards.values()), 2)))
    stored = c9.loads(c9.dumps(with_other_start(true, wrong.record.start).record))
    assert is_true_so_far(with_other_start(stored, true.start).record, true, true)


def test_a_move_that_changes_its_meaning_is_named():
    assert with_other_move(mis_tapped(TRUE, 10, "2H-d3")[-1], 10, "2H-c2").changed[-1] == ("9C-c2", "9Cx2H")
    assert ("9Hx8C", "9H-f6") in with_other_move(mis_tapped(TRUE, 15, "8C-f6")[-1], 15, "8C-e5").changed


def test_a_refused_tap_leads_to_the_slip():
    assert (2, "9Cx5S") in repairs_for(c9.deal("42").play("9Dx3C", "9CxAS"), "f2-e2")
