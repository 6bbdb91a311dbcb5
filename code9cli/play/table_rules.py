"""The rules of a table that several devices share: who may do what, and when. It knows no HTTP and no file.

1. A finished game is fixed: its moves, names and result. Only the host or all its people together can mend or
   reopen it, and the record then says so.
2. Nobody loses a move or a result without their yes. A host who plays is a player; one who doesn't may mend.
3. One question is open at a time. It can be withdrawn, and however it ends, everyone is told.
4. What was tapped can be had back: moves that a mend cut, and a seat that was given to the computer.
"""

from collections.abc import Iterable
from secrets import token_hex
from typing import NamedTuple

from code9cli.arena.players import computer_name
from code9cli.club.rounds import is_club_table
from code9cli.game.cards import SUIT_NAMES
from code9cli.game.position import make_position
from code9cli.game.wording import Phrase, all_of, suit_phrase
from code9cli.language import _, ngettext, worded
from code9cli.notation.undo import undo_ply, undone
from code9cli.play import table_actions as actions
from code9cli.play.devices import FREE, HOST, devices_of, holders, is_in_charge, suits_of, with_holders
from code9cli.play.game import undo_in_words, with_move
from code9cli.play.seating import person_name
from code9cli.record.edit.mending import swapped_grid
from code9cli.record.edit.retracing import Retraced, with_other_move, with_other_start
from code9cli.record.names import name_key
from code9cli.record.record import Record
from code9cli.record.results import result_of_giving_up
from code9cli.record.tags import CONTINUED_TAG
from code9cli.record.tree import note_at
from code9cli.view.display_names import display_name
from code9cli.view.story import result_in_words

NEXT_GAME_TAG = "NextGame"
_CHANGES_NAMED = 3


class NotAllowed(Exception):
    """The action is refused, and nothing has changed. The message is for the player."""


class NotNow(NotAllowed):
    """It would have been allowed a moment ago, or will be."""


class NotSure(NotAllowed):
    """The action must be asked for again, with `is_sure`."""


class Question(NamedTuple):
    id: str
    asker: str
    proposal: actions.Proposal
    waiting_for: frozenset[str]
    """Devices."""


class TableState(NamedTuple):
    record: Record
    question: Question | None = None
    notice: Phrase | None = None
    """For everyone at the table, until the next action."""


def act(state: TableState, device: str, action: actions.Action) -> TableState:
    """The table after a device's action. Raises NotAllowed, or Code9Error for a bad move, card or name."""
    record = state.record
    match action:
        case actions.Move(move):
            require_turn(record, device)
            return after_change(state, with_move(record, move))
        case actions.Resign(suit):
            _require(suit in suits_of(record, device), _("That is not your seat."))
            _require_in_play(record)
            result = result_of_giving_up(suit, "".join(record.order))
            return TableState(record.finish(result, "resignation"))
        case actions.Answer() | actions.Withdraw():
            return _answer(state, device, action)
        case actions.TakeSeat() | actions.FreeSeat() | actions.SeatComputer():
            _require_in_play(record)
            return after_change(state, _change_seat(record, device, action))
    if state.question:
        raise NotNow(_("Another question is waiting for its answer."))
    asked = frozenset(_who_must_agree(record, device, action) - {device})
    return _settle(record, Question(token_hex(4), device, action, asked))


def after_change(state: TableState, record: Record) -> TableState:
    """The table with another record. A question stays open only if the play and the seats are the same."""

    def subject(record: Record) -> object:
        return record.start, record.moves, record.result, holders(record)

    if subject(record) == subject(state.record):
        return state._replace(record=record)
    return TableState(
        record, None, state.question and Phrase("The game has moved on, so the question is off.")
    )


def names_at(record: Record, devices: Iterable[str]) -> object:
    """Who sits at these devices."""
    names = [
        name
        for device in sorted(devices)
        for name in [display_name(record, suit) for suit in suits_of(record, device)] or [_("The host")]
    ]
    return all_of(names)


def with_entered_result(record: Record, result: str) -> Record:
    """The result that a club's host enters or corrects, or with "*" clears. One that was played out stays."""
    _require(is_club_table(record) and CONTINUED_TAG not in record.tags, _("There is no such table."))
    _require(takes_entered_result(record), _("This game was played to its end. Mend it at its table."))
    return record.finish(result, None if result == "*" else "adjudication")


def takes_entered_result(record: Record) -> bool:
    return record.result == "*" or not record.moves or record.tags.get("Termination") == "adjudication"


def _require(is_allowed: object, message: str) -> None:
    if not is_allowed:
        raise NotAllowed(message)


def _require_in_play(record: Record) -> None:
    _require(record.result == "*" and CONTINUED_TAG not in record.tags, _("The game is over."))


def require_turn(record: Record, device: str) -> None:
    _require_in_play(record)
    _require(record.position.turn in suits_of(record, device), _("It is not your turn."))


def require_seat(record: Record, device: str) -> None:
    _require(suits_of(record, device), _("You are only watching this game."))


def require_in_charge(record: Record, device: str) -> None:
    _require(is_in_charge(record, device), _("Only the host can change this game."))


def undo_target(record: Record, device: str) -> int | None:
    """The ply that the device's Undo goes back to, or None if it has no Undo."""
    suits, is_over = suits_of(record, device), record.result != "*"
    if {CONTINUED_TAG, NEXT_GAME_TAG} & record.tags.keys() or (is_over and not _may_reopen(record, device)):
        return None
    if suits:
        return undo_ply(record, suits)
    return undo_ply(record, list(holders(record))) if is_over and device == HOST else None


def _may_reopen(record: Record, device: str) -> bool:
    """The computer can't be asked, and a club's results are the host's, so in those games a guest may not."""
    has_only_people = len(holders(record)) == len(record.order)
    is_alone = set(holders(record).values()) == {device}
    return device == HOST or ((has_only_people or not is_alone) and not is_club_table(record))


def _who_must_agree(record: Record, device: str, proposal: actions.Proposal) -> set[str]:
    """Raises NotAllowed if the device may not propose it."""
    suits = set(record.order)
    if isinstance(proposal, actions.OfferDraw):
        require_seat(record, device)
        _require_in_play(record)
    elif isinstance(proposal, actions.Undo):
        ply = undo_target(record, device)
        _require(ply is not None, _("There is no move of yours to take back."))
        if record.result == "*":
            moves = list(enumerate(record.moves))[ply:]
            suits = {record.order[index % len(record.order)] for index, move in moves if move != "pass"}
    else:
        require_in_charge(record, device)
        _require(
            record.result == "*" or _may_reopen(record, device), _("Only the host can change this game.")
        )
        _require_sure(record, proposal)
        if not suits_of(record, device):
            return set()
    # The host answers for a seat that is free.
    return {HOST if holder == FREE else holder for suit, holder in holders(record).items() if suit in suits}


def _answer(state: TableState, device: str, action: actions.Answer | actions.Withdraw) -> TableState:
    record, question, name = state.record, state.question, names_at(state.record, [device])
    if question and question.id == action.question:
        if isinstance(action, actions.Withdraw):
            if device == question.asker:
                return TableState(record, None, Phrase("{name} withdrew the question.", name=name))
        elif device in question.waiting_for:
            if not action.yes:
                return TableState(record, None, Phrase("{name} said no.", name=name))
            return _settle(record, question._replace(waiting_for=question.waiting_for - {device}))
    raise NotNow(_("There is nothing to answer now."))


def _settle(record: Record, question: Question) -> TableState:
    """Carries out the proposal, unless it still waits for someone."""
    if question.waiting_for:
        return TableState(record, question)
    proposal, name = question.proposal, names_at(record, [question.asker])
    if isinstance(proposal, actions.OfferDraw):
        return TableState(record.finish("draw"), None, Phrase("A draw is agreed."))
    if isinstance(proposal, actions.Undo):
        ply = undo_target(record, question.asker)
        assert ply is not None
        changed, notice = undone(record, ply), undo_in_words(record, ply)
    else:
        mended = _mended(record, proposal)
        changed, notice = mended.record, _mend_in_words(proposal, mended)
    if record.result != "*":
        remark = _("Changed after its end ({result}) for {name}:", result=result_in_words(record), name=name)
        changed = _with_remark(changed, f"{remark} {worded(notice)}")
    return TableState(changed, None, notice)


def _mended(record: Record, mend: actions.Mend) -> Retraced:
    if isinstance(mend, actions.SwapCards):
        start = make_position("".join(record.order), swapped_grid(record.start, mend.cards))
        return with_other_start(record, start)
    _require(1 <= mend.ply <= len(record.moves), _("There is no such move."))
    return with_other_move(record, mend.ply, mend.move)


def _require_sure(record: Record, mend: actions.Mend) -> None:
    if (ply := _mended(record, mend).cut_from) and not mend.is_sure:
        raise NotSure(
            ngettext(
                "Then {move} in round {round} is against the rules, so the game goes back {number} move.",
                "Then {move} in round {round} is against the rules, so the game goes back {number} moves.",
                len(record.moves) - ply + 1,
                move=record.moves[ply - 1],
                round=(ply - 1) // len(record.order) + 1,
            )
        )


def _mend_in_words(mend: actions.Mend, mended: Retraced) -> Phrase:
    if isinstance(mend, actions.SwapCards):
        done = Phrase("{one} and {other} have changed places.", one=mend.cards[0], other=mend.cards[1])
    else:
        done = Phrase("An earlier move was changed to {move}.", move=mend.move)
    changes: list[Phrase | str] = [
        Phrase("{old} is now {new}", old=old, new=new) for old, new in mended.changed
    ]
    if len(changes) > _CHANGES_NAMED:
        changes[_CHANGES_NAMED - 1 :] = [Phrase("{number} more have changed", number=len(changes) - 2)]
    return Phrase("{done} So {changes}.", done=done, changes=all_of(changes)) if changes else done


def _change_seat(record: Record, device: str, change: actions.SeatChange) -> Record:
    people, mine = holders(record), suits_of(record, device)
    free = [suit for suit, holder in people.items() if holder == FREE]
    suit = change.suit or next(iter(free), "")
    _require(suit, _("Someone else has taken that seat."))
    _require(suit in record.order, _("That is not your seat."))
    is_own = device in (HOST, devices_of(record)[suit])
    if isinstance(change, actions.FreeSeat):
        _require(is_own and suit in people, _("That is not your seat."))
        keeps_name = record.moves or is_club_table(record)
        return _with_seat(record, suit, record.players.get(suit, "") if keeps_name else "", FREE)
    if isinstance(change, actions.SeatComputer):
        is_allowed = is_own or is_in_charge(record, device) or (suit in free and mine)
        _require(is_allowed and (device == HOST or not is_club_table(record)), _("That is not your seat."))
        _require(people.keys() - {suit}, _("At least one seat must be a person's."))
        lender = devices_of(record)[suit]
        return _with_seat(record, suit, computer_name(change.level), device if lender == FREE else lender)
    if suit in free:
        is_only_player = set(people.values()) <= {device, FREE} and not is_club_table(record)
        _require(device == HOST or not mine or is_only_player, _("You already have a seat."))
    elif suit in people:
        _require(suit in mine, _("Someone else has taken that seat."))
    else:
        _require(is_own or is_in_charge(record, device), _("That is not your seat."))
    old = record.players.get(suit, "") if suit in people else ""
    others = [name for other, name in record.players.items() if other != suit]
    typed = "" if is_club_table(record) and old else change.name
    return _with_seat(record, suit, person_name(typed, old or worded(suit_phrase(suit)), others), device)


def _with_seat(record: Record, suit: str, name: str, device: str) -> Record:
    seated = with_holders(record.with_tags(**{SUIT_NAMES[suit]: name or None}), {suit: device})
    if not record.moves or name_key(name) == name_key(record.players.get(suit, "")):
        return seated
    # The old name leaves the tags, so a comment keeps who made the moves so far.
    old, new = display_name(record, suit), display_name(seated, suit)
    return _with_remark(seated, _("Until here, {old} played in the seat of {new}.", old=old, new=new))


def _with_remark(record: Record, remark: str) -> Record:
    last = len(record.moves)
    return record.annotate(last, comment=f"{note_at(record, last).comment} {remark}".strip())
