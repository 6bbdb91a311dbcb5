"""What the Table screen shows of a game, as the JSON that table_state.js receives."""

from contextlib import suppress

from code9cli.club.rounds import is_club_table
from code9cli.game.errors import Code9Error
from code9cli.language import _, worded
from code9cli.play import table_rules as rules
from code9cli.play.devices import FREE, holders, owned_by, suits_of
from code9cli.play.game import has_real_cards, needs_automatic_move
from code9cli.play.table_seats import names_of, person_in, stand_in
from code9cli.record.edit.taps import waiting_in
from code9cli.record.names import MAX_NAME_LENGTH, level_of
from code9cli.record.record import Record
from code9cli.record.result_only import REMARK, has_made_up_deal
from code9cli.record.results import winner_of
from code9cli.record.tags import CONTINUED_TAG, NEXT_GAME_TAG
from code9cli.serve.table import GameTable, version_of
from code9cli.view.display_names import seat_names
from code9cli.view.safe_text import visible
from code9cli.view.standings import games_won
from code9cli.view.story import result_in_words


def state_for(table: GameTable, device: str) -> dict[str, object]:
    """All that the screen shows, for one device."""
    record, names, mine = table.record, _names_shown(table.record), suits_of(table.record, device)
    sequel, may_correct = _linked_table(table, CONTINUED_TAG), rules.may_correct(record, device)
    turn = record.position.turn if record.result == "*" and not sequel else ""
    can_move = turn in mine and not needs_automatic_move(record)
    notice = table.state.notice or (REMARK if has_made_up_deal(record) else None)
    evening = [*table.earlier_games.values(), record]
    return {
        "version": version_of(record),
        "doneRequests": list(table.done_requests),
        "start": str(record.start),
        "moves": record.moves,
        "waiting": _waiting(record, names),
        "position": str(record.position),
        "legal": record.position.legal_moves() if can_move else [],
        "turn": turn,
        "winner": winner_of(record.result),
        "headline": _headline(record, names, mine) if not sequel else _("Carried on in a new record"),
        "players": [_player(record, suit, device) | {"name": names[suit]} for suit in record.order],
        "canUndo": rules.undo_target(record, device) is not None,
        "canUndoCorrection": may_correct and bool(table.state.before_corrections),
        "canCorrect": may_correct,
        "isClubTable": is_club_table(record),
        "hasRealCards": has_real_cards(record),
        "question": _question(table.state, device),
        "notice": notice and worded(notice),
        "problem": table.problem and table.problem.message,
        "sequel": sequel,
        "nextGame": _linked_table(table, NEXT_GAME_TAG),
        "score": games_won(evening) if len(evening) > 1 else "",
    }


def _names_shown(record: Record) -> dict[str, str]:
    names, people = seat_names(record), holders(record)
    for suit in record.order:
        person = visible(person_in(record, suit)[:MAX_NAME_LENGTH])
        if person and suit not in people:
            names[suit] = _("{name} (computer)", name=person)
        elif not person and people.get(suit) == FREE:
            names[suit] = _("Free seat")
    return names


def _player(record: Record, suit: str, device: str) -> dict[str, object]:
    holder, other = holders(record).get(suit), stand_in(record, suit)
    return {
        "suit": suit,
        "level": level_of(record.players.get(suit, "")),
        "person": visible(person_in(record, suit)[:MAX_NAME_LENGTH]),
        "standIn": other and worded(other),
        "isMine": holder == device,
        "isOwn": suit in owned_by(record, device),
        "isFree": holder == FREE,
    }


def _waiting(record: Record, names: dict[str, str]) -> dict[str, object]:
    taps, ending = waiting_in(record)
    result = ""
    if taps and ending:
        with suppress(Code9Error):
            result = result_in_words(record.finish(*ending), names)
    return {"taps": taps, "result": result}


def _headline(record: Record, names: dict[str, str], mine: list[str]) -> str:
    turn = record.position.turn
    if record.result != "*":
        return _("You win!") if mine == [winner_of(record.result)] else result_in_words(record, names)
    if holders(record).get(turn) == FREE:
        return (
            _("Waiting for {name}", name=names[turn])
            if person_in(record, turn)
            else _("Waiting for a player")
        )
    is_own = mine == [turn] and not stand_in(record, turn)
    return _("Your turn") if is_own else _("{name} to move", name=names[turn])


def _question(state: rules.TableState, device: str) -> dict[str, object] | None:
    if not (question := state.question):
        return None
    text, yes, taps, cards = rules.open_question_in_words(state, question)
    is_asked, others = device in question.waiting_for, names_of(state.record, question.waiting_for)
    return {
        "id": question.id,
        "text": text,
        "taps": taps,
        "cards": cards,
        "yes": yes if is_asked else "",
        "waitingFor": "" if is_asked else _("Waiting for {names}.", names=others),
        "isMine": device == question.asker,
    }


def _linked_table(table: GameTable, tag: str) -> str:
    """The address of the game that a tag names, if its file is still there."""
    id = table.folder.linked(table.record, tag)
    return id.url("/table") if id else ""
