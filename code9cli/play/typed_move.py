"""What a line typed at the prompt means as a move."""

from typing import NamedTuple

from code9cli.game.cards import CARD_NAMES, SQUARE_BY_NAME
from code9cli.game.errors import Fault
from code9cli.game.spelling import card_name, fold
from code9cli.game.wording import Phrase, one_of, quoted
from code9cli.notation.text_reader import read_moves
from code9cli.record.record import Record, board_after, walker_at
from code9cli.record.tags import check_text
from code9cli.record.tree import NO_NOTE, Note


class TypedMove(NamedTuple):
    move: str
    note: Note


def typed_move(record: Record, line: str) -> TypedMove:
    """Takes all that a record does, and spaces inside the move too. Raises a Fault that says what's wrong."""
    _refuse_lone_card(record, line)
    try:
        return _read(record, check_text(line))
    except Fault as fault:
        joined = "".join(word for word in line.split() if word.lower() not in ("to", "ke"))
        joined = joined.lower().replace("takes", "x") if "takes" in joined.lower() else joined
        if joined == line or fault.code != "bad-move":
            raise
        try:
            return _read(record, joined)
        except Fault as second:
            raise (fault if second.code == "bad-move" else second) from None


def _read(record: Record, text: str) -> TypedMove:
    walker = walker_at(record, None)
    read_moves(text, walker)
    if not walker.main.moves:
        raise Fault("bad-move", Phrase("{word} is not a move", word=quoted(text)))
    if len(walker.main.moves) > 1:
        raise Fault("several-moves", Phrase("type one move at a time"))
    return TypedMove(walker.main.moves[0], walker.main.closed_notes().get(1, NO_NOTE))


def _refuse_lone_card(record: Record, line: str) -> None:
    """A card or its square, and no more, asks where that card can go."""
    word = fold(line)
    if len(word) != 2:
        return
    square = SQUARE_BY_NAME.get(word.lower())
    card = (
        card_name(word)
        if square is None
        else CARD_NAMES[board_after(record, len(record.moves)).cells[square]]
    )
    if card and card != "..":
        moves = [move for move in record.position.legal_moves() if move.startswith(card)]
        if card[1] != record.position.turn:
            raise Fault("lone-card", Phrase("{card} is not one of your cards", card=card))
        if not moves:
            raise Fault("lone-card", Phrase("{card} can't move", card=card))
        raise Fault("lone-card", Phrase("{who} can play {moves}", who=card, moves=one_of(moves)))
