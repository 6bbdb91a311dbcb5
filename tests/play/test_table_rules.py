"""The host, guests, a watcher and the computer do anything in any order, and the rules of the table hold."""

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import code9cli as c9
from code9cli.play import table_actions as actions
from code9cli.play.devices import FREE, HOST, holders, seats_of, suits_of, with_holders
from code9cli.play.game import needs_automatic_move, with_move
from code9cli.play.table_actions import NotAllowed
from code9cli.play.table_rules import TableState, act, after_change, open_question_in_words
from code9cli.play.table_seats import person_in
from code9cli.record.edit.taps import taps_of, waiting_in
from code9cli.record.names import name_key
from support.profiles import examples

DEVICES = st.sampled_from([HOST, "ana", "budi", "watcher"])
NAMES = st.sampled_from(["", "Ana", "ana", "Citra", "P0", "P1", "a:b c", "computer:1"])
SEATS = st.integers(0, 3)


def play_of(record):
    return record.start, record.moves, record.result


def suits_that_lose_a_move(before, after):
    kept = len(after.moves) if after.moves == before.moves[: len(after.moves)] else 0
    lost = list(enumerate(before.moves))[kept if before.start == after.start else 0 :]
    suits = {before.order[ply % len(before.order)] for ply, move in lost if move != "pass"}
    return suits & holders(before).keys()


class Table(RuleBasedStateMachine):
    @initialize(
        seats=st.lists(st.sampled_from([HOST, "ana", "budi", FREE, None]), min_size=1, max_size=3),
        present=st.sets(DEVICES),
    )
    def deal(self, seats, present):
        self.present = present
        seats = ["ana", *seats]
        record = c9.deal("42", players=[f"P{at}" if seat else "computer:1" for at, seat in enumerate(seats)])
        devices = {suit: seat for suit, seat in zip(record.order, seats, strict=True) if seat}
        self.state, self.agreed = TableState(with_holders(record, devices)), set()

    def suit(self, seat):
        return self.state.record.order[seat % len(self.state.record.order)]

    def act(self, device, action):
        before = self.state
        try:
            self.state = act(before, device, action, self.present)
        except (NotAllowed, c9.Code9Error):
            return
        is_answer = isinstance(action, actions.Answer)
        asker = before.question.asker if is_answer else device
        self.agreed = self.agreed | {device} if is_answer else self.agreed if before.question else {device}
        self.check(before, self.state, asker, before.question.proposal if is_answer else action)

    def check(self, before, after, asker, action):
        old, new = before.record, after.record
        is_scorekeeper = asker == HOST and not suits_of(old, HOST)
        is_correction_by_scorekeeper = is_scorekeeper and isinstance(action, actions.Correction)
        if isinstance(action, actions.Move):
            assert old.position.turn in suits_of(old, asker)
            assert new.moves[: len(old.moves)] == old.moves != new.moves
        elif isinstance(action, actions.Resign):
            assert action.suit in suits_of(old, asker) and new.moves == old.moves
            if new != old and (owner := seats_of(old)[action.suit].owner) not in {asker} | self.agreed:
                assert owner not in self.present and "was away" in new.notes[0].comment
        elif isinstance(action, actions.SeatChange):
            assert play_of(new) == play_of(old)
            self.check_seats(old, new, asker, action, after.notice)
        elif play_of(new) != play_of(old) and not is_correction_by_scorekeeper:
            losers = holders(old) if new.result != old.result else suits_that_lose_a_move(old, new)
            assert self.who_answers_for(old, losers) <= self.agreed
        if not isinstance(action, actions.Move | actions.Undo | actions.DropTaps | actions.UndoCorrection):
            assert len(taps_of(new)) == len(taps_of(old))
        if old.result != "*":
            assert (new.players, holders(new)) == (old.players, holders(old))
            is_traced = "Changed after its end" in c9.dumps(new) or isinstance(action, actions.UndoCorrection)
            assert play_of(new) == play_of(old) or is_traced
        if before.question and not after.question:
            assert after.notice or new.result != old.result
        if before.question and after.question:
            assert after.question.id == before.question.id

    def check_seats(self, old, new, device, action, notice):
        for suit, seat in seats_of(old).items():
            now = seats_of(new)[suit]
            if device not in (HOST, seat.owner) and suit in holders(old):
                assert now == seat or seat.device in (device, FREE)
            if seat.owner == seat.device != device and now.device != seat.device:
                assert notice
            if not isinstance(action, actions.TakeSeat):
                assert now.owner == seat.owner
            if isinstance(action, actions.Rename):
                assert (now, new.notes) == (seat, old.notes)
            elif person_in(old, suit) and name_key(person_in(new, suit)) != name_key(person_in(old, suit)):
                assert isinstance(action, actions.TakeSeat) and now.owner == device

    def who_answers_for(self, record, suits):
        """Each suit's own person if they can be asked, or else the device that plays it."""
        seats, there = [seats_of(record)[suit] for suit in suits], self.present | self.agreed
        return {seat.owner if seat.owner in there else seat.device for seat in seats} - {FREE}

    @rule(device=DEVICES, pick=st.integers(0, 50))
    def tap_a_move(self, device, pick):
        legal = self.state.record.position.legal_moves() or ["pass"]
        self.act(device, actions.Move(legal[pick % len(legal)]))

    @rule(pick=st.integers(0, 50))
    def move_in_turn(self, pick):
        record = self.state.record
        if needs_automatic_move(record) and not (self.state.question or waiting_in(record).taps):
            self.state = after_change(self.state, with_move(record, record.position.legal_moves()[0]))
        elif (device := holders(record).get(record.position.turn, FREE)) != FREE:
            self.tap_a_move(device, pick)

    @rule(
        device=DEVICES,
        action=st.sampled_from(
            [actions.Undo(), actions.OfferDraw(), actions.UndoCorrection(), actions.DropTaps()]
        ),
    )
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

    @rule(device=DEVICES, seat=SEATS, name=NAMES, kind=st.integers(0, 4))
    def change_a_seat(self, device, seat, name, kind):
        suit = self.suit(seat)
        changes = [actions.TakeSeat(suit, name), actions.TakeSeat("", name), actions.FreeSeat(suit)]
        self.act(device, [*changes, actions.SeatComputer(suit), actions.Rename(suit, name)][kind])

    @rule(device=DEVICES, pick=st.integers(0, 50), is_swap=st.booleans())
    def correct(self, device, pick, is_swap):
        taps = list(taps_of(self.state.record).items())
        if is_swap or not taps:
            self.act(device, actions.SwapCards(("9D", "AH")))
        else:
            self.act(device, actions.ReplaceTap(taps[pick % len(taps)][0], taps[pick // 7 % len(taps)][1]))

    @rule()
    def restart(self):
        self.state = TableState(c9.loads(c9.dumps(self.state.record)))

    @invariant()
    def the_record_reads_back_and_no_two_people_share_a_name(self):
        record = self.state.record
        names = [key for suit in record.order if (key := name_key(person_in(record, suit)))]
        assert c9.loads(c9.dumps(record)) == record and len(set(names)) == len(names) and holders(record)

    @invariant()
    def everyone_can_have_their_own_seat_back(self):
        record = self.state.record
        for suit, seat in seats_of(record).items() if record.result == "*" else ():
            if seat.owner:
                back = act(self.state, seat.owner, actions.TakeSeat(suit)).record
                assert (holders(back)[suit], back.players[suit]) == (seat.owner, person_in(record, suit))

    @invariant()
    def an_open_question_can_be_put_in_words(self):
        assert not self.state.question or open_question_in_words(self.state, self.state.question).text


TestTable = Table.TestCase
TestTable.settings = examples(100)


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


def after(state, *steps, present=()):
    for device, action in steps:
        state = act(state, device, action, present)
    return state


def first_moves(state, count):
    for _ in range(count):
        record = state.record
        state = act(
            state, holders(record)[record.position.turn], actions.Move(record.position.legal_moves()[0])
        )
    return state


@pytest.mark.parametrize(("device", "name"), [("citra", ""), ("citra", "P2"), ("another", "p2")])
def test_of_two_free_seats_whoever_comes_back_gets_their_own(device, name):
    state = first_moves(table_of("ana", "budi", "citra"), 3)
    _, second, third = state.record.order
    state = after(state, ("budi", actions.FreeSeat(second)), (HOST, actions.FreeSeat(third)))
    with pytest.raises(NotAllowed, match="Choose one"):
        act(state, "dewi", actions.TakeSeat(name="Dewi"))
    back = act(state, device, actions.TakeSeat(name=name)).record
    assert (suits_of(back, device), back.notes) == ([third], {})


def test_a_host_who_resigns_for_a_guest_asks_her_or_leaves_a_trace_that_undo_keeps():
    state = first_moves(table_of("ana", HOST), 2)
    state = after(state, (HOST, actions.FreeSeat("D")), (HOST, actions.TakeSeat("D")))
    assert str(state.notice) == "In round 2, P1 took over from P0."
    assert act(state, HOST, actions.Resign("D"), {"ana"}).question.waiting_for == {"ana"}
    state = act(state, HOST, actions.Resign("D"))
    assert str(state.notice) == "Decided by P1 while P0 was away: P0 has resigned."
    state = after(state, (HOST, actions.Undo()), (HOST, actions.Undo()))
    assert len(state.record.moves) == 1 and "P0 has resigned" in state.record.notes[0].comment


def test_a_guest_who_left_has_her_seat_and_her_name_back_from_the_computer():
    state = after(
        table_of("ana", "budi"), ("ana", actions.FreeSeat("D")), ("budi", actions.SeatComputer("D"))
    )
    record = act(state, "ana", actions.TakeSeat()).record
    assert (holders(record)["D"], record.players["D"]) == ("ana", "P0")


def test_no_question_waits_for_a_host_who_is_not_there():
    state = act(table_of("ana", "budi"), "ana", actions.FreeSeat("D"))
    with pytest.raises(NotAllowed, match="P0 is away"):
        act(state, "budi", actions.OfferDraw())
    for there in (HOST, "ana"):
        assert act(state, "budi", actions.OfferDraw(), {there}).question.waiting_for == {there}


def test_sitting_down_after_the_first_move_leaves_no_remark():
    state = act(first_moves(table_of("ana", FREE), 1), "budi", actions.TakeSeat(name="Budi"))
    assert state.record.notes == {}
    assert str(act(state, "ana", actions.Undo()).notice) == f"Took back {state.record.moves[0]}."


def test_a_question_names_and_marks_every_move_that_would_go():
    state = act(first_moves(table_of("ana", "budi", "citra"), 3), "ana", actions.Undo())
    words = open_question_in_words(state, state.question)
    assert words.text == f"P0 asks to take back 3 moves: {', '.join(state.record.moves)}."
    assert words.taps == list(taps_of(state.record).values())


def test_the_host_can_correct_a_guests_name_and_the_seat_stays_hers():
    state = act(table_of("ana", HOST), HOST, actions.Rename("D", "Anna"))
    assert (str(state.notice), suits_of(state.record, "ana")) == ("P0 is now called Anna.", ["D"])
