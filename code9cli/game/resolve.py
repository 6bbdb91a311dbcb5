"""Resolves a typed move against a position: returns its code, or raises a Fault that names the rule."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from code9cli.game.board import ADJACENT, NOBODY, STEPS_TO_EDGE, SUIT_OF, Mailbox
from code9cli.game.cards import (
    CARD_BY_NAME,
    CARD_NAMES,
    DIRECTIONS,
    EMPTY,
    GONE,
    SQUARE_BY_NAME,
    SQUARE_NAMES,
    SUITS,
    neighbour,
)
from code9cli.game.errors import Fault
from code9cli.game.moves import CAPTURE, MOVE_NAMES, OFF, PASS, card_of, move_code
from code9cli.game.race import cards_left
from code9cli.game.spelling import NotAMove, WrittenMove, fold, parse_move, suit_before_rank
from code9cli.game.wording import Phrase, one_of, suit_phrase

_DIRECTIONS = {"up": Phrase("up"), "down": Phrase("down"), "left": Phrase("left"), "right": Phrase("right")}


def resolve(board: Mailbox, word: str) -> int:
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
            advice = Phrase("write {text}", text=one_of([MOVE_NAMES[move], MOVE_NAMES[other]]))
            raise _ambiguous(written, typed, advice)
    if written.target == "off":
        card = CARD_BY_NAME.get(_as_card(written.typed[:2]), card_of(move))
        if card != card_of(move) and written.typed[0] == SUITS[board.mover()] and board.squares[card] != GONE:
            advice = Phrase("for the card on that square, write {move}", move=MOVE_NAMES[move])
            raise _ambiguous(written, written.typed[:2], advice)
    return move


def _parse(board: Mailbox, word: str) -> WrittenMove:
    try:
        return parse_move(word)
    except NotAMove:
        from difflib import get_close_matches

        legal = {MOVE_NAMES[move].upper(): MOVE_NAMES[move] for move in board.legal_moves()}
        near = get_close_matches(fold(word).upper(), legal, n=2, cutoff=0.7)
        raise NotAMove(word, [legal[name] for name in near]) from None


def _ambiguous(written: WrittenMove, typed: str, advice: Phrase) -> Fault:
    message = Phrase(
        "{move} has two readings: {typed} may be the square {square} or the card {card}",
        move=written.typed,
        typed=typed,
        square=typed.lower(),
        card=_as_card(typed),
    )
    return Fault("ambiguous-move", message, advice)


def _as_card(typed: str) -> str:
    """The card that a square typed with a capital, such as `D6`, may have meant."""
    return typed[1].replace("1", "A") + typed[0] if typed[0] in "CD" and typed[1] in "123456" else ""


def _readings_as_cards(board: Mailbox, written: WrittenMove) -> list[tuple[str, int]]:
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


def _legal_reading(board: Mailbox, written: WrittenMove) -> int:
    if written.target == "pass":
        if board.is_legal(PASS):
            return PASS
        raise _refused_pass(board)
    source = written.source
    card = CARD_BY_NAME[source] if source in CARD_BY_NAME else board.cells[SQUARE_BY_NAME[source]]
    if card == EMPTY or board.squares[card] == GONE:
        raise _refused_card(board, written, card)
    if written.target == "off":
        if board.is_legal(move_code(card, OFF)):
            return move_code(card, OFF)
        raise _refused_exit(board, written, card)
    square = _target_square(board, card, written.target)
    if square != GONE:
        victim = board.cells[square]
        move = move_code(card, square if victim == EMPTY else CAPTURE + victim)
        if board.is_legal(move) and not (written.takes and victim == EMPTY):
            return move
    raise _refused_step(board, written, card, square)


def _target_square(board: Mailbox, card: int, target: str) -> int:
    if target in DIRECTIONS:
        return neighbour(board.squares[card], target)
    return SQUARE_BY_NAME[target] if target in SQUARE_BY_NAME else board.squares[CARD_BY_NAME[target]]


def _refused_pass(board: Mailbox) -> Fault:
    message = Phrase("{suit} cannot pass: only a player with no legal move does", suit=_mover(board))
    return _game_over(board) or _fault(board, "needless-pass", message)


def _refused_card(board: Mailbox, written: WrittenMove, card: int) -> Fault:
    """The fault for a card that can't move at all: the game is over, it is gone, or it is not its turn."""
    if over := _game_over(board):
        return over
    if card == EMPTY:
        return _fault(
            board, "empty-square", Phrase("there is no card on {square} to move", square=written.source)
        )
    name = CARD_NAMES[card]
    if board.squares[card] == GONE:
        return _fault(board, "card-gone", Phrase("{card} is no longer on the grid", card=name), card)
    advice = _options(board, EMPTY)
    if name[1] in board.order:
        message = Phrase("{card} cannot move now: it is {suit}' turn", card=name, suit=_mover(board))
        advice = Phrase("is a move by {suit} missing? {options}", suit=_mover(board), options=advice)
    else:
        message = Phrase("{card} cannot move: nobody plays {suit}", card=name, suit=suit_phrase(name[1]))
    fault = Fault("out-of-turn", message, advice)
    fault.cards = [card]
    return fault


def _refused_exit(board: Mailbox, written: WrittenMove, card: int) -> Fault:
    if not _may_move(board, card):
        return _refused_card(board, written, card)
    name, square = CARD_NAMES[card], SQUARE_NAMES[board.squares[card]]
    if STEPS_TO_EDGE[board.squares[card]] > 0:
        message = Phrase(
            "{card} cannot leave from {square}: cards leave from an edge square", card=name, square=square
        )
        return _fault(board, "off-not-on-edge", message, card)
    lowest = cards_left(board, board.mover())[0]
    message = Phrase(
        "{card} cannot leave before {lowest}: the lowest card of a suit goes first",
        card=name,
        lowest=CARD_NAMES[lowest],
    )
    return _fault(board, "off-out-of-order", message, card, lowest)


def _refused_step(board: Mailbox, written: WrittenMove, card: int, square: int) -> Fault:
    if not _may_move(board, card):
        return _refused_card(board, written, card)
    origin = board.squares[card]
    victim = CARD_BY_NAME.get(written.target, EMPTY) if square == GONE else board.cells[square]
    target = written.target if square == GONE else SQUARE_NAMES[square]
    if square == GONE and victim != EMPTY:
        code, rule = "card-gone", Phrase("{card} cannot capture {victim}: that card is no longer on the grid")
    elif square == GONE:
        code, rule = "not-adjacent", Phrase("{card} cannot go {target} from {origin}: the grid ends there")
    elif square == origin:
        code, rule = "not-adjacent", Phrase("{card} already stands on {origin}: name where it goes")
    elif abs(origin // 6 - square // 6) == abs(origin % 6 - square % 6) == 1:
        code, rule = (
            "not-adjacent",
            Phrase("{card} on {origin} cannot reach {goal}: cards never move diagonally"),
        )
    elif not ADJACENT[origin] >> square & 1:
        code = "not-adjacent"
        rule = Phrase(
            "{card} on {origin} cannot reach {goal}: a card moves one square up, down, left or right"
        )
    elif victim == EMPTY:
        code, rule = "capture-empty-square", Phrase("{card} cannot capture on {target}: it is empty")
    elif SUIT_OF[victim] == SUIT_OF[card]:
        code, rule = "capture-own-suit", Phrase("{card} cannot capture {victim}: it only takes other suits")
    else:
        code, rule = "capture-too-high", Phrase("{card} cannot capture {victim}: it only takes lower cards")
    goal = target if victim == EMPTY else Phrase("{card} on {square}", card=CARD_NAMES[victim], square=target)
    rule.values.update(
        card=CARD_NAMES[card],
        origin=SQUARE_NAMES[origin],
        target=_DIRECTIONS.get(target, target),
        victim=CARD_NAMES[victim],
        goal=goal,
    )
    return _fault(board, code, rule, card, victim)


def _may_move(board: Mailbox, card: int) -> bool:
    return card // 9 == board.mover() and not board.is_over()


def _mover(board: Mailbox) -> Phrase:
    return suit_phrase(SUITS[board.mover()])


def _game_over(board: Mailbox) -> Fault | None:
    if not board.is_over():
        return None
    if board.winner == NOBODY:
        return game_over(Phrase("nobody can move"))
    return game_over(Phrase("{suit} took the 9 off", suit=suit_phrase(SUITS[board.winner])))


def game_over(reason: Phrase) -> Fault:
    return Fault("game-over", Phrase("no move can follow the end of the game: {reason}", reason=reason))


def _fault(board: Mailbox, code: str, message: Phrase, *cards: int) -> Fault:
    fault = Fault(code, message, _options(board, cards[0] if cards else EMPTY))
    fault.cards = [card for card in cards if card != EMPTY]
    return fault


def _options(board: Mailbox, card: int) -> Phrase:
    """The card's legal moves or, if it has none, the player's."""
    legal = sorted(MOVE_NAMES[move] for move in board.legal_moves())
    if own := [move for move in legal if move.startswith(CARD_NAMES[card])]:
        return Phrase("{who} can play {moves}", who=CARD_NAMES[card], moves=one_of(own))
    shown = legal if len(legal) <= 7 else [*legal[:6], Phrase("{number} more", number=len(legal) - 6)]
    return Phrase("{who} can play {moves}", who=_mover(board), moves=one_of(shown))


def card_history(fault: Fault, moves: Sequence[str], players: int) -> Iterator[tuple[int, Phrase]]:
    """For each card of an illegal move, the last ply that involved it, and a sentence that says so.

    A move that was written down wrongly is often legal, and only shows when its card is next used.
    """
    for card in dict.fromkeys(CARD_NAMES[card] for card in fault.cards if fault.code != "out-of-turn"):
        for index in reversed(range(len(moves))):
            move = moves[index]
            if card in (move[:2], move[3:]):
                if move[3:] == card:
                    text = Phrase("{card} was captured in round {round}, with {move} (ply {ply})")
                elif move[3:] == "off":
                    text = Phrase("{card} left in round {round}, with {move} (ply {ply})")
                else:
                    text = Phrase("{card} last moved in round {round}, with {move} (ply {ply})")
                text.values.update(card=card, round=index // players + 1, move=move, ply=index + 1)
                yield index + 1, text
                break
