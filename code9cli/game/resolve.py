"""Turns a move as written into the legal move that it means, or into the reason why there is none."""

from contextlib import suppress
from difflib import get_close_matches

from code9cli.game import explain
from code9cli.game.board import Board
from code9cli.game.cards import CARD_BY_NAME, DIRECTIONS, EMPTY, GONE, SQUARE_BY_NAME, SUITS, neighbour
from code9cli.game.errors import Fault, listed
from code9cli.game.moves import CAPTURE, MOVE_NAMES, OFF, PASS
from code9cli.game.spelling import MOVE_FORMS, WrittenMove, fold, parse_move, suit_before_rank


def resolve(board: Board, word: str) -> int:
    """The code of the legal move that `word` names. Raises a Fault otherwise."""
    written = _parse(board, word)
    try:
        move = _legal_reading(board, written)
    except Fault:
        for typed, _ in _readings_as_cards(board, written):
            raise suit_before_rank(typed) from None
        raise
    for typed, other in _readings_as_cards(board, written):
        if other != move:
            raise _ambiguous(written, typed, f"write {MOVE_NAMES[move]} or {MOVE_NAMES[other]}")
    if written.typed.endswith("off"):
        card = CARD_BY_NAME.get(_as_card(written.typed[:2]), move >> 7)
        if card != move >> 7 and written.typed[0] == SUITS[board.mover()] and board.squares[card] != GONE:
            raise _ambiguous(
                written, written.typed[:2], f"for the card on that square, write {MOVE_NAMES[move]}"
            )
    return move


def _parse(board: Board, word: str) -> WrittenMove:
    try:
        return parse_move(word)
    except Fault as fault:
        legal = {MOVE_NAMES[move].upper(): MOVE_NAMES[move] for move in board.legal_moves()}
        near = get_close_matches(fold(word).upper(), legal, n=2, cutoff=0.7)
        if fault.code == "bad-move" and near and fault.help.startswith(MOVE_FORMS):
            fault.help = f"did you mean {listed([legal[name] for name in near])}?"
        raise


def _ambiguous(written: WrittenMove, typed: str, advice: str) -> Fault:
    message = f"{written.typed} has two readings: {typed} may be the square {typed.lower()} or the card"
    return Fault("ambiguous-move", f"{message} {_as_card(typed)}", advice)


def _as_card(typed: str) -> str:
    """The card that a square typed with a capital, such as `D6`, may be a slip for."""
    return typed[1].replace("1", "A") + typed[0] if typed[0] in "CD" and typed[1] in "123456" else ""


def _readings_as_cards(board: Board, written: WrittenMove) -> list[tuple[str, int]]:
    """The legal moves meant if squares typed with a capital were cards with the suit first."""
    first, last = written.typed[:2], written.typed[-2:]
    source, target = _as_card(first), _as_card(last) if written.takes else ""
    candidates = [
        (first, source, written.target),
        (last, written.source, target),
        (first, source, target),
    ]
    readings = []
    for typed, new_source, new_target in candidates:
        if new_source and new_target:
            with suppress(Fault):
                reading = written._replace(source=new_source, target=new_target)
                readings.append((typed, _legal_reading(board, reading)))
    return readings


def _legal_reading(board: Board, written: WrittenMove) -> int:
    if written.target == "pass":
        if board.is_legal(PASS):
            return PASS
        raise explain.refused_pass(board)
    source = written.source
    card = CARD_BY_NAME[source] if source in CARD_BY_NAME else board.cells[SQUARE_BY_NAME[source]]
    if card == EMPTY or board.squares[card] == GONE:
        raise explain.refused_card(board, written, card)
    if written.target == "off":
        if board.is_legal(card << 7 | OFF):
            return card << 7 | OFF
        raise explain.refused_exit(board, written, card)
    square = _target_square(board, card, written.target)
    if square != GONE:
        victim = board.cells[square]
        move = card << 7 | (square if victim == EMPTY else CAPTURE + victim)
        if board.is_legal(move) and not (written.takes and victim == EMPTY):
            return move
    raise explain.refused_step(board, written, card, square)


def _target_square(board: Board, card: int, target: str) -> int:
    if target in DIRECTIONS:
        return neighbour(board.squares[card], target)
    return SQUARE_BY_NAME[target] if target in SQUARE_BY_NAME else board.squares[CARD_BY_NAME[target]]
