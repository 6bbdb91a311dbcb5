"""The rules of a table that several devices share: who may do what, and when. It knows no HTTP and no file.

1. A finished game is fixed: its moves, names and result. Only the host or all its people together can correct
   or reopen it, and the record then says so.
2. Nobody loses a move or a result without their yes. A host who plays must ask too; one who only keeps score
   may correct the record. If a person is away and the host decides for them, the record says so.
3. One question is open at a time. It can be withdrawn, and however it ends, everyone is told.
4. No tap is lost: those that don't fit after a correction wait, until they fit or someone drops them.
5. A seat belongs to a person, as `table_seats.py` describes.
"""

from collections.abc import Collection
from secrets import token_hex
from typing import NamedTuple

from code9cli.club.rounds import is_club_table
from code9cli.game.wording import Phrase, all_of
from code9cli.language import _
from code9cli.play import table_actions as actions
from code9cli.play.devices import FREE, HOST, holders, is_in_charge, owned_by, seats_of, suits_of
from code9cli.play.game import with_move
from code9cli.play.table_actions import NotAllowed, NotNow, require
from code9cli.play.table_seats import change_seat, names_of, with_remark
from code9cli.play.table_words import Wording, outcome_in_words, question_in_words
from code9cli.record.edit.corrections import swapped_grid, with_taps
from code9cli.record.edit.taps import Waiting, taps_of, waiting_in, with_waiting
from code9cli.record.edit.undo import undo_ply, undone
from code9cli.record.record import Record
from code9cli.record.results import result_of_giving_up
from code9cli.record.tags import CONTINUED_TAG, NEXT_GAME_TAG
from code9cli.view.display_names import display_name
from code9cli.view.story import result_in_words

_CORRECTIONS_KEPT = 50


class Question(NamedTuple):
    id: str
    asker: str
    proposal: actions.Proposal
    waiting_for: frozenset[str]
    """Devices."""
    absent: tuple[str, ...]
    """The suits of people who are away, so that another device decides for them."""


class TableState(NamedTuple):
    record: Record
    question: Question | None = None
    notice: Phrase | None = None
    """For everyone at the table, until the next action."""
    before_corrections: tuple[Record, ...] = ()
    """For Undo: the record before each correction that nothing else has followed, the latest last."""


def act(state: TableState, device: str, action: actions.Action, present: Collection[str] = ()) -> TableState:
    """The table after a device's action. Raises NotAllowed, or Code9Error for a bad move, card or name.

    `present` are the devices that have the table open, and so could answer a question.
    """
    record = state.record
    if isinstance(action, actions.Move):
        require_turn(record, device)
        moved = after_change(state, with_move(record, action.move))
        return moved._replace(before_corrections=_remembered(state)) if waiting_in(record).taps else moved
    if isinstance(action, actions.Answer | actions.Withdraw):
        return _answer(state, device, action)
    if isinstance(action, actions.SeatChange):
        _require_in_play(record)
        changed = change_seat(record, device, action)
        state = after_change(state, changed.record)
        return state._replace(notice=changed.notice or state.notice)
    suits = _suits_concerned(state, device, action)
    answerers = {suit: _answerer(record, suit, device, present) for suit in suits}
    absent = tuple(suit for suit in suits if seats_of(record)[suit].owner not in ("", HOST, answerers[suit]))
    question = Question(token_hex(4), device, action, frozenset(answerers.values()) - {device}, absent)
    # Anyone may give up at any moment.
    if state.question and (question.waiting_for or not isinstance(action, actions.Resign)):
        raise NotNow(_("Another question is waiting for its answer."))
    return _settle(state, question)


def after_change(state: TableState, record: Record) -> TableState:
    """The table with another record. A question stays open only if the play and the seats are the same."""

    def subject(record: Record) -> object:
        return record.start, record.moves, record.result, waiting_in(record), holders(record)

    if record == state.record:
        return state
    # Undoing a correction puts back a whole record, and so would remove this change too.
    is_about_undo = state.question and isinstance(state.question.proposal, actions.UndoCorrection)
    if subject(record) == subject(state.record) and not is_about_undo:
        return TableState(record, state.question, state.notice)
    return TableState(
        record, None, state.question and Phrase("The game has moved on, so the question is off.")
    )


def open_question_in_words(state: TableState, question: Question) -> Wording:
    after = _carried_out(state, question.asker, question.proposal)
    return question_in_words(names_of(state.record, [question.asker]), question.proposal, state.record, after)


def _require_in_play(record: Record) -> None:
    require(record.result == "*" and CONTINUED_TAG not in record.tags, _("The game is over."))


def require_turn(record: Record, device: str) -> None:
    _require_in_play(record)
    require(record.position.turn in suits_of(record, device), _("It is not your turn."))


def require_seat(record: Record, device: str) -> None:
    require(suits_of(record, device), _("You are only watching this game."))


def require_in_charge(record: Record, device: str) -> None:
    require(is_in_charge(record, device), _("Only the host can change this game."))


def may_correct(record: Record, device: str) -> bool:
    return is_in_charge(record, device) and (record.result == "*" or _may_reopen(record, device))


def undo_target(record: Record, device: str) -> int | None:
    """The ply that the device's Undo goes back to, or None if it has no Undo."""
    suits, is_over = suits_of(record, device), record.result != "*"
    if {CONTINUED_TAG, NEXT_GAME_TAG} & record.tags.keys() or (is_over and not _may_reopen(record, device)):
        return None
    if is_over and not suits:
        suits = list(holders(record)) if device == HOST else owned_by(record, device)
    return undo_ply(record, suits) if suits else None


def _may_reopen(record: Record, device: str) -> bool:
    """The computer can't be asked, and a club's results are the host's, so in those games a guest may not."""
    has_only_people = len(holders(record)) == len(record.order)
    is_alone = set(holders(record).values()) == {device}
    return device == HOST or ((has_only_people or not is_alone) and not is_club_table(record))


def _suits_concerned(state: TableState, device: str, proposal: actions.Proposal) -> list[str]:
    """Those whose people must agree. Raises NotAllowed if the device may not propose it."""
    record, people = state.record, list(holders(state.record))
    if isinstance(proposal, actions.Resign):
        require(proposal.suit in suits_of(record, device), _("That is not your seat."))
        _require_in_play(record)
        return [proposal.suit]
    if isinstance(proposal, actions.OfferDraw):
        require_seat(record, device)
        _require_in_play(record)
        return people
    if isinstance(proposal, actions.Undo):
        ply = undo_target(record, device)
        require(ply is not None, _("There is no move of yours to take back."))
        moves = list(enumerate(record.moves))[ply:]
        movers = {record.order[index % len(record.order)] for index, move in moves if move != "pass"}
        return [suit for suit in people if suit in movers or record.result != "*"]
    require(may_correct(record, device), _("Only the host can change this game."))
    return people if suits_of(record, device) else []


def _answerer(record: Record, suit: str, asker: str, present: Collection[str]) -> str:
    """The seat's own person if they are there, or else whoever moves for them, or else the host."""
    seat, there = seats_of(record)[suit], {asker, *present}
    if seat.owner in there:
        return seat.owner
    if seat.device != FREE:
        return seat.device
    if HOST not in there:
        raise NotAllowed(_("{name} is away, and so can't agree to that.", name=display_name(record, suit)))
    return HOST


def _answer(state: TableState, device: str, action: actions.Answer | actions.Withdraw) -> TableState:
    question, name = state.question, names_of(state.record, [device])
    if question and question.id == action.question:
        if isinstance(action, actions.Withdraw):
            if device == question.asker:
                return state._replace(
                    question=None, notice=Phrase("{name} withdrew the question.", name=name)
                )
        elif device in question.waiting_for:
            if not action.yes:
                return state._replace(question=None, notice=Phrase("{name} said no.", name=name))
            return _settle(state, question._replace(waiting_for=question.waiting_for - {device}))
    raise NotNow(_("There is nothing to answer now."))


def _settle(state: TableState, question: Question) -> TableState:
    """Carries out the proposal, unless it still waits for someone. One that can't be done is never asked."""
    record, proposal = state.record, question.proposal
    changed = _carried_out(state, question.asker, proposal)
    if question.waiting_for:
        return state._replace(question=question, notice=None)
    notice, name = outcome_in_words(proposal, record, changed), names_of(record, [question.asker])
    if isinstance(proposal, actions.UndoCorrection):
        return TableState(changed, None, notice, state.before_corrections[:-1])
    if question.absent:
        absent = all_of([display_name(record, suit) for suit in question.absent])
        notice = Phrase(
            "Decided by {name} while {absent} was away: {what}", name=name, absent=absent, what=notice
        )
        changed = with_remark(changed, notice)
    if record.result != "*":
        remark = Phrase("Changed after its end ({result}) for {name}: {what}")
        remark.values.update(result=result_in_words(record), name=name, what=notice)
        changed = with_remark(changed, remark)
    if isinstance(proposal, actions.Correction):
        return TableState(changed, None, notice, _remembered(state))
    is_plain_resignation = isinstance(proposal, actions.Resign) and not question.absent
    return TableState(changed, None, None if is_plain_resignation and changed.result != "*" else notice)


def _remembered(state: TableState) -> tuple[Record, ...]:
    return (*state.before_corrections, state.record)[-_CORRECTIONS_KEPT:]


def _carried_out(state: TableState, asker: str, proposal: actions.Proposal) -> Record:
    record = state.record
    waiting = waiting_in(record)
    match proposal:
        case actions.OfferDraw():
            return with_waiting(record, Waiting(waiting.taps, ("draw",)))
        case actions.Resign(suit):
            result = result_of_giving_up(suit, "".join(record.order))
            return with_waiting(record, Waiting(waiting.taps, (result, "resignation")))
        case actions.Undo():
            ply = undo_target(record, asker)
            assert ply is not None
            return undone(record, ply)
        case actions.SwapCards(cards):
            return with_taps(record, {}, swapped_grid(record.start, cards))
        case actions.ReplaceTap(ply, tap):
            require(ply in taps_of(record), _("There is no such move."))
            return with_taps(record, {ply: tap})
        case actions.DropTaps(ply):
            is_waiting = 0 < ply - len(record.moves) <= len(waiting.taps) if ply else waiting.taps
            require(is_waiting, _("There is no such move."))
            return with_taps(record, {ply: None}) if ply else with_waiting(record, Waiting())
    require(state.before_corrections, _("There is no correction to take back."))
    return state.before_corrections[-1]
