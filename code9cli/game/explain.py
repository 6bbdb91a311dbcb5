"""Why the board refused a move: which rule it breaks, and what could be played instead."""

from code9cli.game.board import ADJACENT, NOBODY, STEPS_TO_EDGE, Board
from code9cli.game.cards import CARD_BY_NAME, CARD_NAMES, EMPTY, GONE, SQUARE_NAMES, suit_name
from code9cli.game.errors import Fault, listed
from code9cli.game.moves import MOVE_NAMES
from code9cli.game.spelling import WrittenMove


def refused_pass(board: Board) -> Fault:
    message = f"{suit_name(board.mover())} cannot pass: only a player with no legal move does"
    return _game_over(board) or _fault(board, "needless-pass", message)


def refused_card(board: Board, written: WrittenMove, card: int) -> Fault:
    """For a move whose card is not on the grid. With a card on the grid, the faults that come before all."""
    if over := _game_over(board):
        return over
    if card == EMPTY:
        return _fault(board, "empty-square", f"there is no card on {written.source} to move")
    if board.squares[card] == GONE:
        return _fault(board, "card-gone", f"{CARD_NAMES[card]} is no longer on the grid", card)
    mover, owner = suit_name(board.mover()), suit_name(card // 9)
    if CARD_NAMES[card][1] not in board.order:
        return _fault(board, "out-of-turn", f"{CARD_NAMES[card]} cannot move: nobody plays {owner}")
    fault = Fault("out-of-turn", f"{CARD_NAMES[card]} cannot move now: it is {mover}' turn")
    fault.help = f"is a move by {mover} missing? {_options(board, EMPTY)}"
    return fault


def refused_exit(board: Board, written: WrittenMove, card: int) -> Fault:
    if not _may_move(board, card):
        return refused_card(board, written, card)
    name, square = CARD_NAMES[card], board.squares[card]
    if STEPS_TO_EDGE[square] > 0:
        message = f"{name} cannot leave from {SQUARE_NAMES[square]}: cards leave from an edge square"
        return _fault(board, "off-not-on-edge", message, card)
    lowest = next(other for other in range(card - card % 9, card) if board.squares[other] != GONE)
    message = f"{name} cannot leave before {CARD_NAMES[lowest]}: the lowest card of a suit goes first"
    return _fault(board, "off-out-of-order", message, card, lowest)


def refused_step(board: Board, written: WrittenMove, card: int, square: int) -> Fault:
    if not _may_move(board, card):
        return refused_card(board, written, card)
    name, origin = CARD_NAMES[card], board.squares[card]
    if square == GONE and written.target in CARD_BY_NAME:
        message = f"{name} cannot capture {written.target}: that card is no longer on the grid"
        return _fault(board, "card-gone", message, card, CARD_BY_NAME[written.target])
    if square == GONE:
        message = f"{name} cannot go {written.target} from {SQUARE_NAMES[origin]}: the grid ends there"
        return _fault(board, "not-adjacent", message, card)
    victim, place = board.cells[square], SQUARE_NAMES[square]
    if square == origin:
        return _fault(board, "not-adjacent", f"{name} already stands on {place}: name where it goes", card)
    if not ADJACENT[origin] >> square & 1:
        diagonal = abs(origin // 6 - square // 6) == abs(origin % 6 - square % 6) == 1
        rule = (
            "cards never move diagonally" if diagonal else "a card moves one square up, down, left or right"
        )
        goal = place if victim == EMPTY else f"{CARD_NAMES[victim]} on {place}"
        message = f"{name} on {SQUARE_NAMES[origin]} cannot reach {goal}: {rule}"
        return _fault(board, "not-adjacent", message, card, victim)
    if victim == EMPTY:
        return _fault(board, "capture-empty-square", f"{name} cannot capture on {place}: it is empty", card)
    refusal = f"{name} cannot capture {CARD_NAMES[victim]}"
    if victim // 9 == card // 9:
        return _fault(board, "capture-own-suit", f"{refusal}: it only takes other suits", card, victim)
    return _fault(board, "capture-too-high", f"{refusal}: it only takes lower cards", card, victim)


def _may_move(board: Board, card: int) -> bool:
    return card // 9 == board.mover() and not board.is_over()


def _game_over(board: Board) -> Fault | None:
    if not board.is_over():
        return None
    reason = "nobody can move" if board.winner == NOBODY else f"{suit_name(board.winner)} took the 9 off"
    return Fault("game-over", f"no move can follow the end of the game: {reason}")


def _fault(board: Board, code: str, message: str, *cards: int) -> Fault:
    fault = Fault(code, message, _options(board, cards[0] if cards else EMPTY))
    fault.cards = [card for card in cards if card != EMPTY]
    return fault


def _options(board: Board, card: int) -> str:
    """The card's legal moves or, if it has none, the player's."""
    legal = sorted(MOVE_NAMES[move] for move in board.legal_moves())
    if own := [move for move in legal if move.startswith(CARD_NAMES[card])]:
        return f"{CARD_NAMES[card]} can play {listed(own)}"
    shown = legal if len(legal) <= 7 else [*legal[:6], f"{len(legal) - 6} more"]
    return f"{suit_name(board.mover())} can play {listed(shown)}"
