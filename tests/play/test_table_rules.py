"""The host, guests, a watcher and the computer do anything in any order, and the rules of the table hold."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import code9cli as c9
from code9cli.play import table_actions as actions
from code9cli.play.devices import FREE, HOST, holders, suits_of, with_holders
from code9cli.play.game import needs_automatic_move, with_move
from code9cli.play.table_rules import NotAllowed, TableState, act, after_change
from code9cli.record.names import name_key

DEVICES = st.sampled_from([HOST, "ana", "budi", "watcher"])
NAMES = st.sampled_from(["", "Ana", "ana", "Citra", "computer:1"])
SEATS = st.integers(0, 3)


def play_of(record):
    return record.start, record.moves, record.result


def people_who_lose_a_move(before, after):
    kept = len(after.moves) if after.moves == before.moves[: len(after.moves)] else 0
    lost = list(enumerate(before.moves))[kept if before.start == after.start else 0 :]
    suits = {before.order[ply % len(before.order)] for ply, move in lost if move != "pass"}
    return {device for suit, device in holders(before).items() if suit in suits}


class Table(RuleBasedStateMachine):
    @initialize(seats=st.lists(st.sampled_from([HOST, "ana", "budi", FREE, None]), min_size=1, max_size=3))
    def deal(self, seats):
        seats = ["ana", *seats]
        record = c9.deal("42", players=[f"P{at}" if seat else "computer:1" for at, seat in enumerate(seats)])
        devices = {suit: seat for suit, seat in zip(record.order, seats, strict=True) if seat}
        self.state, self.agreed = TableState(with_holders(record, devices)), set()

    def suit(self, seat):
        return self.state.record.order[seat % len(self.state.record.order)]

    def act(self, device, action):
        before = self.state
        try:
            self.state = act(before, device, action)
        except (NotAllowed, c9.Code9Error):
            return
        is_answer = isinstance(action, actions.Answer)
        asker = before.question.asker if is_answer else device
        self.agreed = self.agreed | {device} if is_answer else self.agreed if before.question else {device}
        self.check(before, self.state, asker, before.question.proposal if is_answer else action)

    def check(self, before, after, asker, action):
        old, new = before.record, after.record
        people, is_scorekeeper = (
            set(holders(old).values()) - {FREE},
            asker == HOST and not suits_of(old, HOST),
        )
        is_mend_by_scorekeeper = is_scorekeeper and isinstance(action, actions.Mend)
        if isinstance(action, actions.Move):
            assert old.position.turn in suits_of(old, asker) and new.moves[:-1] == old.moves
        elif isinstance(action, actions.Resign):
            assert action.suit in suits_of(old, asker) and new.moves == old.moves
        elif isinstance(action, actions.SeatChange):
            assert play_of(new) == play_of(old)
        elif play_of(new) != play_of(old) and not is_mend_by_scorekeeper:
            losers = people if new.result != old.result else people_who_lose_a_move(old, new) - {FREE}
            assert losers <= self.agreed
        if old.result != "*":
            assert (new.players, holders(new)) == (old.players, holders(old))
            assert play_of(new) == play_of(old) or "Changed after its end" in c9.dumps(new)
        if asker != HOST:
            taken = [suit for suit, device in holders(old).items() if holders(new).get(suit) != device]
            assert {holders(old)[suit] for suit in taken} <= {asker, FREE}
        if before.question and not after.question:
            assert after.notice or new.result != old.result
        if before.question and after.question:
            assert after.question.id == before.question.id

    @rule(device=DEVICES, pick=st.integers(0, 50))
    def tap_a_move(self, device, pick):
        legal = self.state.record.position.legal_moves() or ["pass"]
        self.act(device, actions.Move(legal[pick % len(legal)]))

    @rule(pick=st.integers(0, 50))
    def move_in_turn(self, pick):
        record = self.state.record
        if needs_automatic_move(record) and not self.state.question:
            self.state = after_change(self.state, with_move(record, record.position.legal_moves()[0]))
        elif (device := holders(record).get(record.position.turn, FREE)) != FREE:
            self.tap_a_move(device, pick)

    @rule(device=DEVICES, action=st.sampled_from([actions.Undo(), actions.OfferDraw()]))
    def propose(self, device, action):
        self.act(device, action)

    @precondition(lambda self: self.state.question)
    @rule(device=DEVICES, answer=st.sampled_from([True, True, True, False, None]), is_stale=st.booleans())
    def answer(self, device, answer, is_stale):
        id = "old" if is_stale and answer else self.state.question.id
        self.act(device, actions.Withdraw(id) if answer is None else actions.Answer(id, answer))

    @precondition(lambda self: self.state.question)
    @rule()
    def agree(self):
        self.act(min(self.state.question.waiting_for), actions.Answer(self.state.question.id, True))

    @rule(device=DEVICES, seat=SEATS)
    def resign(self, device, seat):
        self.act(device, actions.Resign(self.suit(seat)))

    @rule(device=DEVICES, seat=SEATS, name=NAMES, kind=st.integers(0, 3))
    def change_a_seat(self, device, seat, name, kind):
        suit = self.suit(seat)
        changes = [actions.TakeSeat(suit, name), actions.TakeSeat("", name), actions.FreeSeat(suit)]
        self.act(device, [*changes, actions.SeatComputer(suit)][kind])

    @rule(device=DEVICES, pick=st.integers(0, 50), is_swap=st.booleans())
    def mend(self, device, pick, is_swap):
        record = self.state.record
        if is_swap or not record.moves:
            self.act(device, actions.SwapCards(("9D", "AH"), is_sure=True))
        else:
            legal = record.position_at(ply := pick % len(record.moves)).legal_moves()
            self.act(device, actions.ReplaceMove(ply + 1, legal[pick % len(legal)], is_sure=True))

    @rule()
    def restart(self):
        self.state = TableState(c9.loads(c9.dumps(self.state.record)))

    @invariant()
    def the_record_reads_back_and_no_two_people_share_a_name(self):
        record = self.state.record
        names = [key for suit in holders(record) if (key := name_key(record.players.get(suit, "")))]
        assert c9.loads(c9.dumps(record)) == record and len(set(names)) == len(names) and holders(record)


TestTable = Table.TestCase
TestTable.settings = settings(max_examples=100, stateful_step_count=40)


def table_of(*devices):
    record = c9.deal("42", players=[f"P{at}" if each else "computer:1" for at, each in enumerate(devices)])
    return TableState(with_holders(record, {s: d for s, d in zip(record.order, devices, strict=True) if d}))


def test_a_guest_cannot_take_back_a_loss_to_the_computer_but_the_host_can_offer_to():
    state = act(table_of("ana", None), "ana", actions.Resign("D"))
    with pytest.raises(NotAllowed):
        act(state, "ana", actions.Undo())
    state = act(state, HOST, actions.Undo())
    assert act(state, "ana", actions.Answer(state.question.id, True)).record.result == "*"


def test_a_guest_can_have_back_a_seat_that_she_gave_to_the_computer():
    state = act(table_of("ana", "budi"), "ana", actions.SeatComputer("D"))
    assert holders(act(state, "ana", actions.TakeSeat("D", "Ana")).record) == {"D": "ana", "C": "budi"}


def test_a_guest_can_fill_a_seat_that_nobody_took():
    for filling in (actions.SeatComputer("C"), actions.TakeSeat("C", "Budi")):
        assert FREE not in holders(act(table_of("ana", FREE), "ana", filling).record).values()


def test_two_who_sit_down_at_once_each_get_a_seat():
    state = table_of(FREE, FREE)
    for device in ("ana", "budi"):
        state = act(state, device, actions.TakeSeat(name=device))
    assert list(holders(state.record).values()) == ["ana", "budi"]
