"""Two slips, found at any later move and corrected in either order, end as the true game with its result."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import code9cli as c9
from code9cli.play import table_actions as actions
from code9cli.play.devices import HOST
from code9cli.play.table_rules import TableState, act
from code9cli.record.edit.corrections import swap_cards
from code9cli.record.edit.taps import taps_of, waiting_in
from support import played
from support.profiles import examples


class Scorekeeper:
    """Taps a true game in at one screen. Every change goes through the record's text."""

    def __init__(self, true, dice, kinds):
        self.true, self.dice, self.taps = true, dice, list(taps_of(true).values())
        cards = dice.sample(list(true.start.cards.values()), 4)
        self.slips = [tuple(cards[at * 2 : at * 2 + 2]) for at, kind in enumerate(kinds) if kind == "swap"]
        self.will_mis_tap = dice.sample(range(len(self.taps)), kinds.count("tap"))
        self.state = TableState(swap_cards(c9.deal(true.start), *self.slips).record.with_tags(Mode="OTB"))

    @property
    def record(self):
        return self.state.record

    def act(self, action):
        state = act(self.state, HOST, action)
        self.state = state._replace(record=c9.loads(c9.dumps(state.record)))

    def moves_by_tap(self):
        while self.record.result == "*" and self.record.position.legal_moves() == ["pass"]:
            self.act(actions.Move("pass"))
        now = c9.deal(self.record.position)
        legal = now.position.legal_moves() if self.record.result == "*" else []
        return {taps_of(now.play(move))[1]: move for move in legal}

    def correct_a_slip(self):
        slip = self.slips.pop(self.dice.randrange(len(self.slips)))
        if isinstance(slip, tuple):
            correction = actions.SwapCards(slip)
        else:
            correction = actions.ReplaceTap(ply := list(taps_of(self.record))[slip], self.taps[slip])
            if ply == len(self.record.moves) + 1 and self.taps[slip] in self.moves_by_tap():
                correction = actions.Move(self.moves_by_tap()[self.taps[slip]])
        wrong = actions.SwapCards(tuple(self.dice.sample(list(self.true.start.cards.values()), 2)))
        for tried in self.dice.sample([correction, wrong], self.dice.randrange(3)):
            before = self.record
            self.act(tried)
            self.act(actions.UndoCorrection())
            assert self.record == before
        self.act(correction)

    def record_the_game(self):
        alertness = self.dice.choice([0, 0.1, 0.5])
        for index, tap in enumerate(self.taps):
            if self.slips and self.dice.random() < alertness:
                self.correct_a_slip()
            while waiting_in(self.record).taps or tap not in self.moves_by_tap():
                self.correct_a_slip()
            moves = self.moves_by_tap()
            if index in self.will_mis_tap and len(moves) > 1:
                tap = self.dice.choice(sorted(moves.keys() - {tap}))
                self.slips.append(index)
            self.act(actions.Move(moves[tap]))
        if self.true.result == "*":
            while self.record.result != "*":
                self.correct_a_slip()
            self.act(actions.Resign(self.true.order[0]))
        while self.slips:
            self.correct_a_slip()


def chosen(record):
    return [move for move in record.moves if move != "pass"]


@pytest.mark.parametrize("kinds", [("swap", "swap"), ("swap", "tap"), ("tap", "tap")])
@examples(25)
@given(st.builds(played, st.integers(0, 10_000), st.integers(2, 4), st.integers(4, 120)), st.integers())
def test_two_slips_end_as_the_true_game(kinds, true, seed):
    keeper = Scorekeeper(true, Random(seed), kinds)
    keeper.record_the_game()
    resigned = f"{true.order[1]}-wins" if len(true.order) == 2 else f"{true.order[0]}-loses"
    assert (keeper.record.start, chosen(keeper.record)) == (true.start, chosen(true))
    assert keeper.record.result == (resigned if true.result == "*" else true.result)
    assert "%cut" not in c9.dumps(keeper.record)


def cut_game():
    game = c9.deal("42").play("9Dx3C", "9CxAS", "9Dx5H").finish("D-wins", "resignation")
    return act(TableState(game), HOST, actions.SwapCards(("9C", "AH")))


def test_after_a_restart_undo_takes_back_a_move_but_keeps_every_tap():
    record = cut_game().record
    after = act(TableState(record), HOST, actions.Undo())
    assert waiting_in(after.record) == (("e6-d6", "e3-e2", "d6-c6"), ("D-wins", "resignation"))
    assert str(after.notice) == "Took back 9Dx3C."


def test_waiting_taps_can_be_dropped_one_by_one_or_all_with_their_result():
    state = cut_game()
    assert waiting_in(act(state, HOST, actions.DropTaps()).record) == ((), ())
    for ply in (3, 2):
        state = act(state, HOST, actions.DropTaps(ply))
    assert (state.record.moves, state.record.result) == (("9Dx3C",), "D-wins")
